"""From readings at known places to an access point's range offset and signal floor."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, median_low

from sixmeters.errors import UserError
from sixmeters.scenario.values import MAX_OFFSET_CM

MARGIN_DB = 2  # under the weakest spot in the room: a wall let through is better than a wrong Jack Out
DOUBTFUL_CM = 30  # a mark that disagrees with the others by this much is worth a word
_WORST_CM = 100


@dataclass(frozen=True)
class Spot:
    """The answers from one place. A mark is a spot whose true distance is known."""

    name: str
    cms: Sequence[int]
    dbms: Sequence[int]
    true_cm: int | None = None
    walled: bool = False

    @property
    def error_cm(self) -> float:
        assert self.true_cm is not None
        return median(self.cms) - self.true_cm

    # A tenth of the readings at each end are let go, since the gate is not swayed by stray ones either.
    @property
    def weakest_dbm(self) -> int:
        return sorted(self.dbms)[len(self.dbms) // 10]

    @property
    def strongest_dbm(self) -> int:
        return sorted(self.dbms, reverse=True)[len(self.dbms) // 10]

    @property
    def usual_dbm(self) -> int:
        return median_low(self.dbms)


@dataclass(frozen=True)
class Floor:
    """`dbm` is None if no floor can bar a spot behind a wall and spare all those in the room."""

    dbm: int | None
    barred: list[Spot]
    missed: list[Spot]
    weakest: Spot  # in the room


def marks_of(spots: Sequence[Spot]) -> list[Spot]:
    return [spot for spot in spots if spot.true_cm is not None and spot.cms]


def find_offset(spots: Sequence[Spot]) -> int:
    """The median of the marks' errors, so that one mark with something in its path does not move it."""
    marks = marks_of(spots)
    if len(marks) < 2:
        raise UserError("An offset needs readings from at least two marks. Nothing was stored.")
    offset_cm = -round(median(mark.error_cm for mark in marks))
    astray = [mark for mark in marks if abs(mark.error_cm + offset_cm) > _WORST_CM]
    if 2 * len(astray) >= len(marks) or abs(offset_cm) > MAX_OFFSET_CM:
        errors = ", ".join(f"{mark.error_cm:+.0f} cm at {mark.name}" for mark in marks)
        raise UserError(
            f"No offset explains these errors: {errors}. Measure the marks again, from antenna to antenna, "
            "and keep the path clear. Nothing was stored."
        )
    return offset_cm


def weakest_in_room(spots: Sequence[Spot]) -> Spot | None:
    in_room = (spot for spot in spots if spot.dbms and not spot.walled)
    return min(in_room, key=lambda spot: spot.weakest_dbm, default=None)


def find_floor(spots: Sequence[Spot]) -> Floor | None:
    """None unless there are signal strengths from both sides of a wall."""
    weakest, walled = weakest_in_room(spots), [spot for spot in spots if spot.dbms and spot.walled]
    if not (weakest and walled):
        return None
    highest_dbm = weakest.weakest_dbm - MARGIN_DB
    barred = [spot for spot in walled if spot.strongest_dbm < highest_dbm]
    missed = [spot for spot in walled if spot.strongest_dbm >= highest_dbm]
    if not barred:
        return Floor(None, barred, missed, weakest)
    # Where the gap is wide, the floor goes in the middle of it.
    middle_dbm = (weakest.weakest_dbm + max(spot.strongest_dbm for spot in barred)) // 2
    return Floor(min(highest_dbm, middle_dbm), barred, missed, weakest)


def explain_offset(spots: Sequence[Spot], offset_cm: int) -> str:
    left = {mark.name: mark.error_cm + offset_cm for mark in marks_of(spots)}
    worst = max(left, key=lambda name: abs(left[name]))
    text = f"The offset is {offset_cm:+} cm. With it, no mark is more than {abs(left[worst]):.0f} cm out."
    if abs(left[worst]) > DOUBTFUL_CM:
        text += f" That is a lot: check the mark at {worst}, and what stands in its path."
    return text


def explain_floor(floor: Floor) -> str:
    in_room = f"{floor.weakest.weakest_dbm} dBm in the room ({floor.weakest.name})"
    missed = ", ".join(f"{spot.name} ({spot.strongest_dbm} dBm)" for spot in floor.missed)
    instead = "Shorten the range, move the prop away from that wall, or leave it to the game master."
    if floor.dbm is None:
        return (
            f"The two sides cannot be told apart. The signal falls to {in_room}, and is about as strong at "
            f"{missed}. A floor would throw out honest runners, so there is none. {instead}"
        )
    text = f"The signal floor is {floor.dbm} dBm, under the {in_room}. "
    if not floor.missed:
        return text + "It bars every spot that you tried behind a wall."
    count = f"{len(floor.barred)} of the {len(floor.barred) + len(floor.missed)}"
    return (
        text + f"It bars {count} spots behind a wall. These cannot be told from the room: {missed}. {instead}"
    )
