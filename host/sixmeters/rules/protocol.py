"""The one protocol through which the rest of Sixmeters plays any game.

A ruleset does no I/O, reads no clock and keeps nothing between calls. All that changes is in a `Table`'s
`net` and `runners`: dataclasses of plain values, which the game stores as JSON. A call changes them in place
and appends to `events`. If it raises, the game puts back what it had stored, so a call may stop anywhere:
that is how a refusal costs nothing, and how any game waits for real dice without knowing of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel

from sixmeters.rules.dice import Dice
from sixmeters.rules.events import Deed, Event
from sixmeters.rules.moves import Action, Move
from sixmeters.rules.spec import Problem, Spec
from sixmeters.rules.view import View

Layout = TypeVar("Layout", bound=BaseModel)  # an architecture as the scenario describes it
Sheet = TypeVar("Sheet", bound=Spec)  # a runner as the scenario describes them
Net = TypeVar("Net")  # an architecture's state
Runner = TypeVar("Runner")  # a runner's state, which follows them from site to site


@dataclass(slots=True)
class Table(Generic[Layout, Net, Runner]):
    """One architecture and the runners at it, jacked in or not. One who is out may come or go at any time."""

    layout: Layout
    net: Net
    runners: dict[str, Runner]
    dice: Dice
    round_ms: int | None = None  # None: the game goes by turns
    frozen: Collection[
        str
    ] = ()  # lost runners: they make no moves, nothing harms them, nobody waits for them
    goals: Sequence[Deed] = ()  # those not yet reached
    access_points: Mapping[str, int | None] = field(default_factory=dict)  # how hard each is to find
    events: list[Event] = field(default_factory=list)


class AtTable(Generic[Layout, Net, Runner]):
    """For the class in which a game keeps one call's table."""

    __slots__ = ()
    table: Table[Layout, Net, Runner]

    @property
    def net(self) -> Net:
        return self.table.net

    @property
    def layout(self) -> Layout:
        return self.table.layout


class Ruleset(ABC, Generic[Layout, Sheet, Net, Runner]):
    title: ClassVar[str]
    # What a scenario may say. Sheets and layouts are validated with the ruleset as pydantic's context.
    options_model: ClassVar[type[Spec]]  # `rules:`; every key has a default
    sheet_model: ClassVar[type[Spec]]  # one of `runners:`, less its badge and tag
    layout_model: ClassVar[type[BaseModel]]  # `architecture:`
    difficulties: ClassVar[Sequence[str]]  # easiest first; the second is the default
    plays_without_dice: ClassVar[bool] = False  # whether middling faces make a sensible game
    # What the journal stores. A new field with a default needs no new version.
    net_type: ClassVar[type[Any]]
    runner_type: ClassVar[type[Any]]
    state_version: ClassVar[int] = 1
    # Each verb with a line of help. `verbs` has jack in, jack out and end, and the defenders' moves too.
    verbs: ClassVar[Mapping[str, str]]
    overrules: ClassVar[Mapping[str, str]]  # the game master's

    @abstractmethod
    def __init__(self, options: Any) -> None:
        """Takes an instance of `options_model`, and reads the packs that it names."""

    @classmethod
    @abstractmethod
    def generate(cls, difficulty: str, random: Random) -> str:
        """A good random scenario, as commented YAML."""

    @classmethod
    def migrate(cls, kind: str, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Brings a stored `net` or `runner` from an earlier `state_version` up to this one."""
        return state

    def review_layout(self, layout: Layout) -> Iterable[Problem]:
        return ()

    def review_sheet(self, sheet: Sheet) -> Iterable[Problem]:
        return ()

    def review_without_dice(self, layout: Layout, sheets: Collection[Sheet]) -> Iterable[Problem]:
        """What none of these runners, of whom there is at least one, can do under `dice: none`."""
        return ()

    @abstractmethod
    def deeds(self, layout: Layout) -> Collection[Deed]:
        """All that can be done here, with `operate` for each device. Any game has REACH_THE_END."""

    @abstractmethod
    def new_net(self, layout: Layout, old: Net | None = None) -> Net:
        """A fresh architecture. After the scenario was edited, it keeps what still applies of `old`."""

    @abstractmethod
    def new_runner(self, name: str, sheet: Sheet, old: Runner | None = None) -> Runner:
        """A runner with a full turn. If their sheet was edited, they keep the wounds and place of `old`."""

    def defenders(self, table: Table[Layout, Net, Runner]) -> Sequence[str]:
        """The actors, such as a sysop, whom a person plays."""
        return ()

    @abstractmethod
    def actions(self, table: Table[Layout, Net, Runner], actor: str) -> list[Action]:
        """What a runner, a defender or the GM may do now. A runner who is out is offered `jack in`."""

    @abstractmethod
    def act(self, table: Table[Layout, Net, Runner], actor: str, move: Move) -> None:
        """Plays a move, or raises Refused. The game has checked the range, and names the access point
        as the argument of `jack in`. On the clock it never passes on `end`."""

    @abstractmethod
    def end_round(self, table: Table[Layout, Net, Runner]) -> None:
        """On the clock only: every turn ends, the defenders act and every runner's turn starts afresh."""

    @abstractmethod
    def elapse(self, table: Table[Layout, Net, Runner], ms: int) -> None:
        """Time passes for whatever lasts minutes or hours: on the clock all of it, by turns only a `wait`."""

    @abstractmethod
    def cut_off(self, table: Table[Layout, Net, Runner], runner: str, harm: bool) -> None:
        """The link to a runner who is in is cut, whatever holds them: unsafely, or at no cost at all."""

    @abstractmethod
    def view(self, table: Table[Layout, Net, Runner], viewer: str) -> View:
        """What a runner may know, with nothing hidden in it. The GM and the defenders see it all."""

    @abstractmethod
    def suggest(self, table: Table[Layout, Net, Runner], actor: str) -> Move | None:
        """A sensible, legal next move towards the goals (else the end) and then out, `end` included.
        None: this actor has finished or given up, or it is not their turn."""


AnyRuleset = Ruleset[Any, Any, Any, Any]
AnyTable = Table[Any, Any, Any]
