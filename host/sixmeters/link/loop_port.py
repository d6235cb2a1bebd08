"""A port whose listener lives on an event loop.

Where it can, the loop reads and writes the port itself. Each hop between threads costs more than the answer
does, and a host that falls behind then leaves the bytes with the system instead of queueing them.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import serial

from sixmeters.link.ports import Listener, Port

_MOST_UNSENT = 8192


class LoopPort(Port):
    """Make it and close it on the loop. Its thread still opens and closes the port, which can block."""

    def __init__(self, name: str, listener: Listener) -> None:
        self._loop, self._direct = asyncio.get_running_loop(), listener
        self._fd: int | None = None
        self._unsent = b""
        self._over = threading.Event()
        super().__init__(name, _Posted(self._loop, listener))

    def close(self) -> None:
        super().close()
        self._let_go()

    def _carry(self, port: serial.Serial) -> None:
        if sys.platform == "win32" or type(port) is not serial.Serial:
            super()._carry(port)
            return
        self._over.clear()
        if not self._closing.is_set():
            self._loop.call_soon_threadsafe(self._take, port.fileno())
            self._over.wait()
        if not self._closing.is_set():
            raise OSError("it has gone: check the cable")

    def _take(self, fd: int) -> None:
        if not self._closing.is_set():
            self._fd, self._unsent = fd, b""
            self._loop.add_reader(fd, self._read, fd)
            self._direct.opened(self.name, self._write)

    def _let_go(self) -> None:
        if self._fd is not None:
            self._loop.remove_reader(self._fd)
        self._fd = None
        self._over.set()

    def _read(self, fd: int) -> None:
        try:
            data = os.read(fd, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._direct.received(self.name, data)
        else:
            self._let_go()

    def _write(self, line: bytes) -> None:
        if len(self._unsent) < _MOST_UNSENT:  # all that matters is sent again
            self._unsent += line
        if self._fd is not None:
            with suppress(OSError):  # the next read finds out, if the port is really gone
                self._unsent = self._unsent[os.write(self._fd, self._unsent) :]


class _Posted:
    def __init__(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        self._post, self._listener = loop.call_soon_threadsafe, listener

    def opened(self, port: str, write: Callable[[bytes], None]) -> None:
        self._post(self._listener.opened, port, write)

    def received(self, port: str, data: bytes) -> None:
        taken = threading.Event()
        self._post(self._listener.received, port, data)
        self._post(taken.set)
        taken.wait(0.25)  # so that a flood cannot pile up

    def closed(self, port: str, why: str) -> None:
        self._post(self._listener.closed, port, why)
