"""What the game stores beside a ruleset's own state. Undo restores `Progress` and `Run`, and nothing else."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Literal

from sixmeters.rules.dice import Throw

VERSION = 1  # a new field with a default needs no new version


@dataclass
class Call:
    """One call of the ruleset, in a form that can wait for real dice and be made again."""

    method: Literal["act", "cut_off", "end_round", "elapse"]
    actor: str = ""
    verb: str = ""
    argument: str = ""
    harm: bool = False
    ms: int = 0
    frozen: list[str] = field(default_factory=list)


@dataclass
class Waiting:
    """A call that stopped for real dice, and those that came in behind it."""

    call: Call
    throw: Throw
    seed: str
    thrown: list[int]
    told: int  # how many of the call's events have been shown
    behind: list[Call] = field(default_factory=list)


@dataclass
class Progress:
    goals: list[tuple[str, str]] = field(default_factory=list)  # those reached
    won_at_ms: int | None = None
    devices: list[str] = field(default_factory=list)  # those not at rest
    found: list[str] = field(default_factory=list)  # hidden access points, of any architecture
    waiting: Waiting | None = None


@dataclass
class Site:
    """One architecture, for one group of players."""

    group: int = 1
    started: bool = False
    paused: bool = False
    clock_ms: int = 0
    added_ms: int = 0
    round_left_ms: int | None = None  # None while nobody needs rounds
    hints: list[str] = field(default_factory=list)
    calls: int = 0  # seeds the dice, so that a move made again after an undo rolls afresh
    undo_floor: int = 0  # undo does not reach back to this entry, a reset or a reload
    progress: Progress = field(default_factory=Progress)


@dataclass
class Watch:
    id: str
    access_point: str
    state: Literal["asking", "finding", "in", "lost"]
    heard: bool = False  # the tag has answered from inside under this id


@dataclass
class Run:
    jacked_in: bool = False
    access_point: str | None = None  # where they are in, or last were
    last_exit: Literal["safe", "unsafe"] | None = None
    cool_until_ms: int = 0


@dataclass
class Seat:
    """One runner's place in the room and the kit that they carry."""

    architecture: str
    since: int = 0  # the entry that brought them to it
    badge: str | None = None  # enrolled or lent in play: these replace the scenario's
    tag: str | None = None
    enrolling: bool = False
    deck_key: str = field(default_factory=lambda: token_urlsafe(16))
    overrule: Literal["in", "out", "wall"] | None = None  # the game master's word on their range
    watch: Watch | None = None
    entered: int = 0  # the entry of their latest Jack In
    run: Run = field(default_factory=Run)


@dataclass
class Prop:
    """The prop at one access point, and how far its events have been journalled."""

    id: str = ""
    boot: str = ""
    last_event: int = 0
