"""The room as a scenario describes it, once checked."""

from dataclasses import dataclass, field
from typing import Literal

Protocol = Literal["mqtt", "http", "osc", "qlab", "sacn", "listen"]


@dataclass(frozen=True)
class Peer:
    """The far end of one bridge. A value that begins with $ names a variable of the environment."""

    protocol: Protocol
    address: str
    user: str | None = None
    secret: str | None = None  # a password, passcode or token
    prefix: str = "sixmeters"
    ca: str | None = None
    home_assistant: bool = True
    universe: int = 1
    priority: int = 100


@dataclass(frozen=True)
class Effect:
    """One thing to send. `address` is a topic, a path or an OSC address."""

    bridge: str
    address: str = ""
    send: str | None = None
    retain: bool = False
    method: str | None = None
    levels: tuple[tuple[int, int], ...] = ()  # DMX channels, from 1, with their levels
    lasts_ms: int = 1000  # for levels that a cue raises


@dataclass(frozen=True)
class RelayPulse:
    access_point: str
    relay: int
    ms: int


@dataclass(frozen=True)
class Cue:
    when: tuple[str, ...]  # moments, of rules.events.MOMENTS
    runner: str | None
    device: str | None
    at: str | None  # an architecture or an access point
    effects: tuple[Effect, ...]
    pulses: tuple[RelayPulse, ...]


@dataclass(frozen=True)
class RoomInput:
    moves: tuple[str, ...]  # the game master's
    architecture: str | None = None
    topic: str | None = None
    payload: str | None = None
    switch_closed: bool | None = None
    access_point: str | None = None  # whose switch


@dataclass(frozen=True)
class Room:
    peers: dict[str, Peer] = field(default_factory=dict)
    cues: dict[str, Cue] = field(default_factory=dict)
    inputs: dict[str, RoomInput] = field(default_factory=dict)
