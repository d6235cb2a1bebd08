"""What a Virus can change, as a scenario or the game master words it: `hold door`, `open 4`."""

from dataclasses import dataclass
from enum import StrEnum

from sixmeters.rules.moves import NoSuchMove, parse_move
from sixmeters.rules.red.floors import Holds, Plan
from sixmeters.rules.spec import find, spelt

MAX_CHANGES = 2


class Does(StrEnum):
    SAY = "say"
    HOLD = "hold"
    OPEN = "open"
    BREAK = "break"
    SWITCH_OFF = "switch off"
    ROTATE_PASSWORDS = "rotate passwords"
    ERASE_ICE = "erase ice"
    HALVE_FLOORS = "halve floors"


_NEEDS = {
    Does.SAY: "a message",
    Does.HOLD: "a device",
    Does.OPEN: "the floor of a Password",
    Does.BREAK: "a Control Node",
    Does.SWITCH_OFF: "the name or floor of some ICE",
}


@dataclass(frozen=True, slots=True)
class Change:
    does: Does
    what: str = ""


def parse_change(phrase: object) -> Change:
    if isinstance(phrase, dict) and len(phrase) == 1:
        phrase = "{} {}".format(*next(iter(phrase.items())))
    try:
        verb, what = parse_move(str(phrase), Does)
    except NoSuchMove:
        raise ValueError(f"a change is one short line that starts with one of: {', '.join(Does)}") from None
    does = Does(verb)
    if does in _NEEDS and not what:
        raise ValueError(f"{does} needs {_NEEDS[does]} after it")
    return Change(does, what if does in _NEEDS else "")


def pinned(change: Change, plan: Plan) -> Change:
    """The change with its device spelt as on its node, its floor's id, or its ICE's id. Else a ValueError."""
    does, what = change.does, change.what
    floor = plan.named(what)
    if does is Does.HOLD:
        return Change(does, spelt(what, plan.devices))
    if does is Does.SWITCH_OFF:
        for each in plan.floors.values():
            for position, name in enumerate(each.ice):
                if each is floor or find(what, [name]):
                    return Change(does, ice_id(each.id, position))
    elif does not in (Does.OPEN, Does.BREAK):
        return change
    elif floor and floor.holds is (Holds.PASSWORD if does is Does.OPEN else Holds.NODE):
        return Change(does, floor.id)
    raise ValueError(f"{does} needs {_NEEDS[does]} in this architecture, and {what} is not that")


def ice_id(floor: str, position: int) -> str:
    return f"{floor}#{position}"
