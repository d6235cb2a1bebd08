"""The four colours, and what a system of each does with its successes."""

from enum import StrEnum
from typing import NamedTuple

from sixmeters.rules.sr2.damage import Level


class Colour(StrEnum):
    BLUE = "Blue"
    GREEN = "Green"
    ORANGE = "Orange"
    RED = "Red"


class Response(NamedTuple):
    notify: bool = False
    stun: Level = Level.NONE
    physical: Level = Level.NONE
    deck: Level = Level.NONE


COLOUR_MODIFIERS = {Colour.BLUE: 1, Colour.GREEN: 0, Colour.ORANGE: -1, Colour.RED: -2}
OFF_THE_BLUE_TABLE = 6  # successes for which the printed table gives no result

_M, _S, _D = Level.MODERATE, Level.SERIOUS, Level.DEADLY
# Each row stands under the fewest successes that reach it.
_TABLES = {
    Colour.BLUE: {
        2: Response(notify=True),
        4: Response(notify=True, stun=_M),
    },
    Colour.GREEN: {
        2: Response(notify=True),
        4: Response(notify=True, stun=_M),
        6: Response(notify=True, stun=_M, deck=_M),
    },
    Colour.ORANGE: {
        1: Response(stun=_M),
        3: Response(stun=_M, deck=_M),
        5: Response(stun=_S, deck=_M),
        7: Response(physical=_M, deck=_S),
    },
    Colour.RED: {
        1: Response(stun=_M),
        2: Response(stun=_M, deck=_M),
        3: Response(stun=_S, deck=_M),
        4: Response(physical=_M, deck=_S),
        5: Response(physical=_S, deck=_S),
        6: Response(physical=_S, deck=_D),
    },
}


def look_up(colour: Colour, successes: int) -> Response:
    reached = [row for fewest, row in _TABLES[colour].items() if successes >= fewest]
    return reached[-1] if reached else Response()


def grade(rating: int) -> str:
    return "low" if rating < 5 else "moderate" if rating < 7 else "high" if rating < 12 else "top-tier"
