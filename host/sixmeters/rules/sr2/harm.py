"""Damage to deckers and decks, and the exits that it forces."""

from sixmeters.rules.dice import Side
from sixmeters.rules.events import Kind
from sixmeters.rules.sr2.checks import Check
from sixmeters.rules.sr2.damage import TRACK, Level
from sixmeters.rules.sr2.responses import Response
from sixmeters.rules.sr2.run import Run
from sixmeters.rules.sr2.state import Decker

CRASH_SHOCK_MS = 30_000


def hits(response: Response) -> list[tuple[str, Level]]:
    """In the order in which they are resisted: the decker first."""
    tracks = {"stun": response.stun, "physical": response.physical, "deck": response.deck}
    return [(track, level) for track, level in tracks.items() if level]


def code(run: Run, track: str, level: Level) -> str:
    """Such as `6S stun`."""
    return f"{run.layout.security.rating}{level.letter} {'to the deck' if track == 'deck' else track}"


def suffer(run: Run, decker: Decker, response: Response, resist: bool = True) -> None:
    if response.notify:
        run.notify()
    for track, level in hits(response):
        result = _resistance(run, decker, track, level).make(run.table.dice) if resist else None
        boxes = level.resisted(result.successes if result else 0).boxes
        mark(decker, track, boxes)
        who = f"{decker.name}'s deck" if track == "deck" else decker.name
        if boxes:
            what = f"{boxes} box{'' if boxes == 1 else 'es'} of {'damage' if track == 'deck' else track}"
            text = f"{who} takes {what}{' damage' if track == 'physical' else ''}."
            run.tell(decker, Kind.HURT, text, result, track=track, boxes=boxes)
        else:
            run.tell(decker, Kind.NOTE, f"{who} shrugs it off.", result)
    drop_if_spent(run, decker)


def _resistance(run: Run, decker: Decker, track: str, level: Level) -> Check:
    parts = [("Power", run.layout.security.rating)]
    if track == "deck":
        attribute, pool = "Bod", decker.persona["bod"]
        parts.append(("Hardening", -run.decks[decker.deck].hardening))
    elif track == "stun" and run.options.resist_stun_with == "willpower":
        attribute, pool = "Willpower", decker.willpower
    else:
        attribute, pool = "Body", decker.body
    return Check(f"{attribute} against {code(run, track, level)}", decker.name, Side.RUNNERS, pool, parts)


def mark(decker: Decker, track: str, boxes: int) -> None:
    if track == "deck":
        decker.deck_damage = min(decker.deck_damage + boxes, TRACK)
    elif track == "physical":
        decker.physical += boxes
    else:
        decker.physical += max(decker.stun + boxes - TRACK, 0)
        decker.stun = min(decker.stun + boxes, TRACK)


def drop_if_spent(run: Run, decker: Decker) -> None:
    """Ten boxes on any track end the run."""
    if not (decker.jacked_in and (state := decker.out_of_action)):
        return
    if decker.deck_damage >= TRACK:
        decker.shock_ms = max(decker.shock_ms, CRASH_SHOCK_MS)
    if decker.physical >= TRACK:
        run.tell(decker, Kind.FLATLINED, f"{decker.name} flatlines.")
    run.leave(decker, False, f"{decker.name} is dumped, and is {state}.")


def tear_away(run: Run, decker: Decker) -> None:
    """Our house rule for being cut off."""
    cost = run.options.cut_off
    decker.shock_ms = max(decker.shock_ms, cost.shock)
    suffer(run, decker, Response(cost.notify, cost.stun, cost.physical, cost.deck), cost.resist)
    if decker.jacked_in:
        shock = ", and dump shock sets in" if cost.shock else ""
        run.leave(decker, False, f"{decker.name}'s link is torn away{shock}.")
