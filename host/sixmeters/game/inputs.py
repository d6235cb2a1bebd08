"""All that can happen to a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    """A move by a runner, a defender or the game master."""

    actor: str
    line: str
    architecture: str | None = None  # for the game master and defenders, where there are several
    id: str | None = None  # a command that comes twice with one id counts once


@dataclass(frozen=True)
class Hello:
    """A prop has taken its place at an access point."""

    access_point: str
    prop: str
    boot: str


@dataclass(frozen=True)
class Connection:
    """A prop has fallen silent, or is there and has handed over all that it had queued."""

    access_point: str
    up: bool


@dataclass(frozen=True)
class Report:
    """One of a prop's numbered events: see docs/wire.md."""

    access_point: str
    n: int
    what: str
    age: int = 0
    uid: str = ""
    watch: str = ""
    why: str = ""
    cm: int | None = None
    fault: bool = False
    closed: bool = False


@dataclass(frozen=True)
class Tick:
    architecture: str
    ms: int


@dataclass(frozen=True)
class Reload:
    """The scenario was edited."""

    architecture: str
    source: str


Input = Command | Hello | Connection | Report | Tick | Reload
