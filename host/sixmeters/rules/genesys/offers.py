"""A move on offer together with what it does, so that the buttons and the rules cannot disagree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sixmeters.errors import did_you_mean
from sixmeters.rules.genesys.encounter import Encounter
from sixmeters.rules.genesys.state import Hacker, Runner
from sixmeters.rules.moves import END, JACK_IN, JACK_OUT, Action, Move, Refused
from sixmeters.rules.spec import fold

STRAIN_FOR_A_MANOEUVRE = 2
Play = Callable[[], None]


class Offer(NamedTuple):
    action: Action
    play: Play


def choose(offers: Sequence[Offer], move: Move, otherwise: str) -> Offer:
    """The offer that a move means, if it is open. A target can be left out where there is only one."""
    matches = [each for each in offers if each.action.move.verb == move.verb]
    if not matches:
        raise Refused(otherwise)
    targets = [each.action.move.argument for each in matches]
    if move.argument and any(targets):
        matches = _named(matches, move)
        if not matches:
            raise Refused(f"{move.argument}: {did_you_mean(move.argument, targets)}")
    elif move.argument and not matches[0].action.asks and move.verb not in (JACK_IN, JACK_OUT, END):
        raise Refused(f"Write `{move.verb}` with nothing after it.")
    open_now = [each for each in matches if not each.action.barred]
    if not open_now:
        raise Refused(matches[0].action.barred)
    if len({each.action.move for each in open_now}) > 1:
        raise Refused(f"Say which: {', '.join(each.action.move.argument for each in open_now)}.")
    return open_now[0]


def _named(offers: list[Offer], move: Move) -> list[Offer]:
    """Part of a name will do, except where a slip would work the wrong real device."""
    said = fold(move.argument)
    exact = [each for each in offers if fold(each.action.move.argument) == said]
    if exact or move.verb == "enact command":
        return exact
    return [each for each in offers if said in fold(each.action.move.argument)]


def awaited(game: Encounter) -> list[str]:
    """Who must still end their turn before the round goes on."""
    if game.net.sysops_turn:
        return [game.sysop.name] if game.sysop and game.present() else []
    return [each.name for each in game.present() if not game.visit(each).turn.ended]


class Menu:
    """Gathers one actor's offers, and charges each move its share of the turn."""

    def __init__(self, game: Encounter, who: Hacker) -> None:
        self.game = game
        self.who = who
        self.turn = game.seat(who).turn
        self.offers: list[Offer] = []
        self.waiting = self._why_waiting()

    def _why_waiting(self) -> str | None:
        game = self.game
        if game.table.round_ms is not None:
            return None
        if not isinstance(self.who, Runner):
            return None if game.net.sysops_turn else "It is the runners' turn."
        if self.turn.ended or game.net.sysops_turn:
            return "Wait for the others." if awaited(game) else "Your turn is over: end it again to play on."
        return None

    def anytime(self, move: Move, label: str, play: Play, barred: str | None = None, cost: str = "") -> None:
        self.offers.append(Offer(Action(move, label, cost, barred), play))

    def incidental(
        self, move: Move, label: str, play: Play, barred: str | None = None, cost: str = ""
    ) -> None:
        self.anytime(move, label, play, self.waiting or barred, cost or "free")

    def action(self, move: Move, label: str, play: Play, barred: str | None = None) -> None:
        turn = self.turn

        def act() -> None:
            turn.acted = True
            play()

        if turn.acted:
            barred = barred or "You have used this turn's action."
        elif turn.slowed and turn.manoeuvres:
            barred = barred or "You are slowed: an action or a manoeuvre this turn, not both."
        self.incidental(move, label, act, barred, "action")

    def manoeuvre(self, move: Move, label: str, play: Play, barred: str | None = None) -> None:
        turn, who = self.turn, self.who
        strain = STRAIN_FOR_A_MANOEUVRE if turn.manoeuvres and not turn.traded else 0

        def make() -> None:
            turn.manoeuvres += 1
            if strain:
                self.game.hurt(who, strain)
            play()

        if turn.manoeuvres >= 2:
            barred = barred or "You have made both of this turn's manoeuvres."
        elif turn.slowed and (turn.acted or turn.manoeuvres):
            barred = barred or "You are slowed: one action or one manoeuvre is all this turn."
        elif who.strain + strain > who.strain_threshold:
            barred = barred or "The strain of a second manoeuvre would knock you out."
        self.incidental(
            move, label, make, barred, f"manoeuvre and {strain} strain" if strain else "manoeuvre"
        )
