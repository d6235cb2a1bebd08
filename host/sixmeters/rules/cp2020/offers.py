"""A move on offer, with what it does and why it may be barred: one truth for listing and playing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sixmeters.rules.moves import Action, Move, Refused
from sixmeters.rules.spec import fold


@dataclass(slots=True)
class Offer:
    verb: str
    label: str
    play: Callable[..., None]  # takes the typed text if the offer `asks`
    subject: str = ""
    target: str = ""
    barred: str | None = None
    takes_action: bool = False
    asks: str | None = None

    @property
    def move(self) -> Move:
        return Move(self.verb, f"{self.subject} on {self.target}" if self.target else self.subject)

    @property
    def action(self) -> Action:
        return Action(self.move, self.label, "1 action" if self.takes_action else "", self.barred, self.asks)

    def perform(self, text: str) -> None:
        if self.asks:
            self.play(text)
        else:
            self.play()

    def named_in_full(self, typed: str) -> bool:
        links = ("", "on", "at", "against") if self.target else ("",)
        return any(typed == fold(self.subject + link + self.target) for link in links)

    def text_after_subject(self, argument: str) -> str | None:
        words = argument.split()
        for count in range(len(words) + 1):
            if fold("".join(words[:count])).rstrip(":") == fold(self.subject).rstrip(":"):
                return " ".join(words[count:])
        return None


def choose(offers: Iterable[Offer], move: Move, otherwise: str) -> tuple[Offer, str]:
    """The offer that a move means and any text typed after it. What is not in doubt may be left out."""
    offers = list(offers)
    if not offers:
        raise Refused(otherwise)
    for offer in sorted((each for each in offers if each.asks), key=lambda each: -len(each.subject)):
        if (text := offer.text_after_subject(move.argument)) is not None:
            return _unless_barred(offer), text
    typed = fold(move.argument)
    meant = [offer for offer in offers if offer.named_in_full(typed)]
    meant = meant or [offer for offer in offers if typed in ("", fold(offer.subject))]
    meant = meant or [offer for offer in offers if offer.barred and _starts_with(typed, offer)]
    open_now = [offer for offer in meant if not offer.barred]
    if len(open_now) == 1 or (meant and not open_now):
        return _unless_barred((open_now or meant)[0]), ""
    choices = open_now or [offer for offer in offers if not offer.barred]
    if not choices:
        raise Refused(otherwise)
    raise Refused(f"Choose from: {', '.join(str(offer.move) for offer in choices)}.")


def _starts_with(typed: str, offer: Offer) -> bool:
    return not offer.target and typed.startswith(fold(offer.subject))


def _unless_barred(offer: Offer) -> Offer:
    if offer.barred:
        raise Refused(offer.barred)
    return offer
