"""Turns the game's entries into effects: the state of devices, and cues."""

import asyncio
import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from secrets import token_hex

from sixmeters.bridges.bridge import Bridge
from sixmeters.bridges.names import Message
from sixmeters.game.game import Game
from sixmeters.game.journal import Entry
from sixmeters.link import wants
from sixmeters.link.switchboard import Switchboard
from sixmeters.rules.events import Event, Kind
from sixmeters.rules.spec import find
from sixmeters.scenario.model import Scenario
from sixmeters.scenario.room.model import Cue, Effect

LATE_MS = 5000  # an exit that waited this long on its prop sounds no alarm
_CUE_GAP_S = 0.35  # so that a cue for lights stays under three flashes a second


class Show:
    def __init__(self, game: Game, switchboard: Switchboard, bridges: Mapping[str, Bridge]) -> None:
        self._game, self._switchboard, self._bridges = game, switchboard, bridges
        self._on: set[str] = set()
        self._held: set[tuple[str, str]] = set()  # bridge and device
        self._pulsing: dict[str, asyncio.TimerHandle] = {}
        self._fired: dict[tuple[object, ...], float] = {}  # until when each is not repeated
        self._scenario = game.scenario

    def hold_all(self) -> None:
        """For bridges that are new, or a scenario that is."""
        devices = self._game.scenario.devices
        self._rest_deleted()
        for bridge, device in self._held:
            if bridge in self._bridges and device not in devices:
                self._bridges[bridge].hold(f"device {device}", [])
        self._on = self._game.world.devices_on()
        self._hold(sorted(devices, key=self._on.__contains__))

    def _rest_deleted(self) -> None:
        """A device that is edited away must not be left on for ever."""
        old, self._scenario = self._scenario, self._game.scenario
        kept = {name for name, peer in old.room.peers.items() if self._scenario.room.peers.get(name) == peer}
        for name in (self._on | self._pulsing.keys()) & (old.devices.keys() - self._scenario.devices.keys()):
            rest = [effect for effect in old.devices[name].rest if effect.bridge in kept]
            self._fire(rest, _device_words(old, name))

    def follow(self, entry: Entry) -> None:
        scenario = self._game.scenario
        on = self._game.world.devices_on()
        changed, self._on = on ^ self._on, on
        self._hold(sorted(changed & scenario.devices.keys(), key=on.__contains__))
        if any(event.kind in (Kind.RESET, Kind.UNDONE) for event in entry.events):
            points = self._game.world.access_points(entry.architecture)
            here = [name for name, device in scenario.devices.items() if device.access_point in points]
            self._hold(
                sorted((name for name in here if name not in changed), key=on.__contains__), again=True
            )
        late = entry.input.get("what") == "left" and entry.input["age"] > LATE_MS
        for event in entry.events:
            if event.kind is Kind.OPERATED:
                self._pulse(find(event.detail["device"], scenario.devices))
            for name, cue in scenario.room.cues.items():
                if not late and (words := self._words_if_due(cue, entry, event)):
                    self.fire(self._without_repeats(name, cue, words), words)

    def rest_unlatched(self) -> None:
        """When the host stops. A latched prize stays open."""
        devices = self._game.scenario.devices
        held = [name for name in devices if name in self._on and devices[name].mode == "held"]
        self._on -= set(held)
        self._hold(held)
        for name in list(self._pulsing):
            self._end_pulse(name)

    def fire(self, cue: Cue, words: Mapping[str, str]) -> None:
        self._fire(cue.effects, words)
        for pulse in cue.pulses:
            self._switchboard.pulse(pulse.access_point, token_hex(6), pulse.relay, pulse.ms)

    def _fire(self, effects: Iterable[Effect], words: Mapping[str, str]) -> None:
        for effect in effects:
            self._bridges[effect.bridge].fire(Message(effect, words))

    def _hold(self, devices: Collection[str], again: bool = False) -> None:
        for name in devices:
            device = self._game.scenario.devices[name]
            effects = device.on if name in self._on else device.rest
            words = _device_words(self._game.scenario, name)
            self._held |= {(effect.bridge, name) for effect in effects}
            for key, bridge in self._bridges.items():
                if (key, name) in self._held:
                    messages = [Message(effect, words) for effect in effects if effect.bridge == key]
                    bridge.hold(f"device {name}", messages, again)

    def _pulse(self, name: str | None) -> None:
        if name is None or (device := self._game.scenario.devices[name]).mode != "pulse":
            return
        if timer := self._pulsing.get(name):
            timer.cancel()
        on = [replace(effect, lasts_ms=device.pulse_ms) for effect in device.on]
        self._fire(on, _device_words(self._game.scenario, name))
        self._pulsing[name] = asyncio.get_running_loop().call_later(
            device.pulse_ms / 1000, self._end_pulse, name
        )

    def _end_pulse(self, name: str) -> None:
        self._pulsing.pop(name).cancel()
        self._hold({name} & self._game.scenario.devices.keys(), again=True)

    def _without_repeats(self, name: str, cue: Cue, words: Mapping[str, str]) -> Cue:
        """One `start` at six sites is one fanfare, but a message that differs by its words is news."""
        now = time.monotonic()
        recent = {key: until for key, until in self._fired.items() if until > now}
        sent = {effect: (name, effect, *Message(effect, words).used) for effect in cue.effects}
        keys = [*sent.values(), (name,)]
        self._fired = dict.fromkeys(keys, now + _CUE_GAP_S) | recent
        return replace(
            cue,
            effects=tuple(effect for effect in cue.effects if sent[effect] not in recent),
            pulses=() if (name,) in recent else cue.pulses,
        )

    def _words_if_due(self, cue: Cue, entry: Entry, event: Event) -> dict[str, str] | None:
        if not any(moment in cue.when for moment in event.moments) or cue.runner not in (None, event.runner):
            return None
        if event.hidden and event.kind is not Kind.FAULT:
            return None
        device = event.detail.get("device", "")
        places = wants.places(self._game.world, entry.architecture, event)
        if (cue.device and not find(device, [cue.device])) or cue.at not in (
            None,
            entry.architecture,
            *places,
        ):
            return None
        return {
            "runner": event.runner or "",
            "architecture": entry.architecture,
            "access_point": places[0] if places else "",
            "device": device,
            "event": event.moments[0],
            "text": event.text,
        }


def _device_words(scenario: Scenario, name: str) -> dict[str, str]:
    point = scenario.devices[name].access_point
    return {"device": name, "access_point": point, "architecture": scenario.access_points[point].architecture}
