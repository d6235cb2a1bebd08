"""All of a game's bridges: starts them, keeps them running, and keeps their faults to themselves."""

import asyncio
import logging
import time
from dataclasses import replace

from sixmeters.bridges import inputs
from sixmeters.bridges.bridge import Bridge, Down, Health, explain
from sixmeters.bridges.dmx import DmxBridge
from sixmeters.bridges.http import HttpBridge
from sixmeters.bridges.listener import Listener
from sixmeters.bridges.mqtt import MqttBridge
from sixmeters.bridges.osc import OscBridge
from sixmeters.bridges.qlab import QlabBridge
from sixmeters.bridges.show import Show
from sixmeters.errors import UserError, did_you_mean
from sixmeters.game.game import Game
from sixmeters.game.journal import Entry
from sixmeters.link.switchboard import Switchboard
from sixmeters.scenario.room.addresses import PLACEHOLDERS
from sixmeters.scenario.room.model import Peer

RETRY_S = 0.5
_PARTING_S = 1.0
_SENDERS: dict[str, type[Bridge]] = {
    "http": HttpBridge,
    "osc": OscBridge,
    "qlab": QlabBridge,
    "sacn": DmxBridge,
}

log = logging.getLogger(__name__)


class Bridges:
    def __init__(self, game: Game, switchboard: Switchboard, takes_relays: bool) -> None:
        self.lan = False  # whether incoming HTTP may come from other computers; set it before `run`
        self._game, self._switchboard, self._takes_relays = game, switchboard, takes_relays
        self._bridges: dict[str, Bridge] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._show = Show(game, switchboard, self._bridges)
        self._told: dict[str, str] = {}

    def health(self) -> list[Health]:
        return [bridge.health() for bridge in self._bridges.values()]

    def cues(self) -> list[str]:
        return list(self._game.scenario.room.cues)

    def test(self, cue: str) -> None:
        """Fires a cue for real, with `test` for every placeholder. The game is not touched."""
        if cue not in (cues := self._game.scenario.room.cues):
            raise UserError(f"{cue} is not a cue: {did_you_mean(cue, cues)}")
        effects = cues[cue].effects
        down = sorted({each.bridge for each in effects if self._bridges[each.bridge].up is False})
        sent = replace(cues[cue], effects=tuple(each for each in effects if each.bridge not in down))
        self._show.fire(sent, dict.fromkeys(PLACEHOLDERS, "test"))
        if down:
            raise UserError(f"The cue {cue} was not sent through {', '.join(down)}: see why it is down.")

    async def run(self) -> None:
        """Runs until it is cancelled, and then takes a moment to put the room to rest."""
        self._fit()
        self._game.listeners.append(self._hear)
        try:
            while True:
                await asyncio.sleep(1)
                self._warn_of_changes()
        finally:
            self._game.listeners.remove(self._hear)
            await self._part()

    def _warn_of_changes(self) -> None:
        for name, state, detail in self.health():
            now = detail if state == "down" else ""
            if self._told.get(name, "") != now:
                self._switchboard.warn(f"Bridge {name}: {now or 'it is back'}.")
            self._told[name] = now

    async def _part(self) -> None:
        self._show.rest_unlatched()
        for bridge in self._bridges.values():
            bridge.part()
        end = time.monotonic() + _PARTING_S
        try:
            while any(bridge.busy for bridge in self._bridges.values()) and time.monotonic() < end:
                await asyncio.sleep(0.02)
        finally:
            for task in self._tasks.values():
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _fit(self) -> None:
        """Gives the scenario its bridges, and keeps those that an edit has left alone."""
        peers = self._game.scenario.room.peers
        leaving, before = [], dict(self._bridges)
        for name, bridge in list(self._bridges.items()):
            if peers.get(name) != bridge.peer:
                del self._bridges[name]
                leaving.append(self._tasks.pop(name))
                leaving[-1].cancel()
        for name, peer in peers.items():
            if name not in self._bridges:
                bridge = self._bridges[name] = self._bridge(name, peer)
                if isinstance(bridge, MqttBridge) and isinstance(old := before.get(name), MqttBridge):
                    bridge.succeed(old)
                self._tasks[name] = asyncio.create_task(_keep_running(bridge, leaving))
        self._show.hold_all()

    def _bridge(self, name: str, peer: Peer) -> Bridge:
        if peer.protocol == "mqtt":
            return MqttBridge(name, peer, self._game, self._switchboard if self._takes_relays else None)
        if peer.protocol == "listen":
            return Listener(name, peer, self._game, self.lan)
        return _SENDERS[peer.protocol](name, peer)

    def _hear(self, entry: Entry) -> None:
        try:
            if entry.is_reload:
                self._fit()
            self._take_switch(entry)
            self._show.follow(entry)
            for bridge in self._bridges.values():
                bridge.show(entry)
        except Exception:
            log.exception("the bridges failed on entry %s", entry.number)

    def _warn(self, text: str) -> None:
        self._switchboard.warn(f"A prop's switch: {text}")

    def _take_switch(self, entry: Entry) -> None:
        if not any("switch" in event.detail for event in entry.events):
            return
        for given in self._game.scenario.room.inputs.values():
            here = given.access_point in (None, entry.input["access_point"])
            if (
                given.switch_closed == entry.input["closed"]
                and here
                and given.architecture in (None, entry.architecture)
            ):
                # A listener may give the game no input, so this waits for the entry to finish.
                asyncio.get_running_loop().call_soon(
                    inputs.play, self._game, self._warn, given, entry.architecture
                )


async def _keep_running(bridge: Bridge, after: list[asyncio.Task[None]]) -> None:
    if after:
        await asyncio.wait(after)  # they may hold its port, or have an `offline` still to say
    while True:
        try:
            await bridge.run()
        except (Down, OSError) as error:
            bridge.up, bridge.why_down = False, explain(error)
        except Exception as error:
            if bridge.why_down != (why := f"it broke down ({type(error).__name__})"):
                log.exception("the bridge %s failed", bridge.name)
            bridge.up, bridge.why_down = False, why
        await asyncio.sleep(RETRY_S)
