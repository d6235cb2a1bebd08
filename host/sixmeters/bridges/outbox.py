"""A bridge that sends messages one at a time, in order, and catches up after an outage."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from sixmeters.bridges.bridge import Bridge, Down
from sixmeters.bridges.names import Message
from sixmeters.scenario.room.model import Peer

FRESH_S = 2.0  # a one-shot that has waited longer is dropped
_MOST_WAITING = 2000


class Failed(Exception):
    """The message went out, and was refused or not answered. It may have had its effect."""

    def __init__(self, why: str, try_again: bool = True) -> None:
        super().__init__(why)
        self.try_again = try_again  # if it is state


class Outbox(Bridge):
    check_s = 2.0

    def __init__(self, name: str, peer: Peer) -> None:
        super().__init__(name, peer)
        self._state: dict[str, Sequence[Message]] = {}  # the latest change last
        self._waiting: dict[str | int, tuple[Message, float] | None] = {}  # keys of state, and one-shots
        self._failed: list[str] = []
        self._numbers = count()
        self._news = asyncio.Event()
        self._sending = False

    @abstractmethod
    async def reach(self) -> None:
        """Raises Down, or an OSError, unless the peer is there."""

    @abstractmethod
    async def send(self, message: Message) -> None:
        """Raises Down only if the message certainly did not leave."""

    def hold(self, key: str, messages: Sequence[Message], again: bool = False) -> None:
        if again or self._state.get(key) != messages:
            self._state.pop(key, None)
            self._waiting.pop(key, None)
            self._state[key], self._waiting[key] = messages, None
            self._news.set()

    def fire(self, message: Message) -> None:
        if len(self._waiting) < _MOST_WAITING + len(self._state):
            self._waiting[next(self._numbers)] = (message, time.monotonic() + FRESH_S)
            self._news.set()

    @property
    def busy(self) -> bool:
        return bool(self.up and (self._waiting or self._sending))

    def send_state_again(self) -> None:
        # What already waits keeps its place, or a pulse could end before it began.
        self._waiting = {key: None for key in self._state if key not in self._waiting} | self._waiting
        self._news.set()

    async def run(self) -> None:
        self._waiting = {key: shot for key, shot in self._waiting.items() if not _is_stale(shot)}
        await self.reach()
        self.up = True
        self.send_state_again()
        while True:
            await self._send_until(time.monotonic() + self.check_s)
            await self.reach()
            while self._failed:
                self._waiting.setdefault(self._failed.pop())

    async def _send_until(self, end: float) -> None:
        while (left := end - time.monotonic()) > 0:
            if self._waiting:
                await self._send_next()
                await asyncio.sleep(0)  # a long queue must let the game have its turn
                continue
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._news.wait()

    async def _send_next(self) -> None:
        key = next(iter(self._waiting))
        shot = self._waiting.pop(key)
        if _is_stale(shot):
            self.complain("late", "it is so slow that a cue was dropped")
            return
        self._sending = True
        try:
            if shot:
                await self._deliver([shot[0]], shot[0].effect.address, is_state=False)
            else:
                await self._deliver(self._state[str(key)], str(key), is_state=True)
        except Down:
            self._waiting = {key: shot} | self._waiting
            raise
        finally:
            self._sending = False

    async def _deliver(self, messages: Sequence[Message], about: str, is_state: bool) -> None:
        """State that was not taken is a fault for as long as it stays so."""
        taken = True
        for message in messages:
            try:
                await self.send(message)
            except Failed as failure:
                taken = False
                self.complain(about, f"{message.effect.address}: {failure}", lasting=is_state)
                if is_state and failure.try_again:
                    self._failed.append(about)
        if taken:
            self.mended(about)


def _is_stale(shot: tuple[Message, float] | None) -> bool:
    return shot is not None and shot[1] < time.monotonic()
