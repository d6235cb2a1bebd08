"""Wraps the loop: a crash makes the outputs safe, reaches the host, and ends in a reset."""

import os
import traceback

from accesspoint import wire

try:
    from collections.abc import Callable
    from typing import TYPE_CHECKING
except ImportError:
    TYPE_CHECKING = False
if TYPE_CHECKING:
    from accesspoint.app import App
    from accesspoint.ports import Port

WATCHDOG_S = 1.5

_REPEAT_MS = 500
_REPEATS = 6
_TRACE_CHARACTERS = 450  # fits a line even if every one must be escaped
_TICKS_MASK = (1 << 29) - 1  # not from adafruit_ticks: its absence may be the crash to report


class Guard:
    def __init__(
        self,
        build: "Callable[[str], App]",
        port: "Port",
        clock: "Callable[[], int]",
        feed: "Callable[[], None]",
        reset: "Callable[[], None]",
    ) -> None:
        self._port = port
        self._clock = clock
        self._feed = feed
        self._reset = reset
        self._boot = os.urandom(4).hex()
        self._report = b""
        self._unsent = b""
        self._sent_at = 0
        self._repeats = 0
        self.app: App | None = None
        try:
            self.app = build(self._boot)
        except Exception as error:
            self._crashed(error)

    def step(self) -> None:
        self._feed()
        if self._report or not self.app:
            self._repeat_report()
            return
        try:
            self.app.step()
        except Exception as error:
            self.app.outputs.release()
            self._crashed(error)

    def _crashed(self, error: Exception) -> None:
        trace = "".join(traceback.format_exception(error))[-_TRACE_CHARACTERS:]
        trace = "".join(c if " " <= c <= "~" or c == "\n" else "?" for c in trace)
        # The first newline ends whatever line the crash tore.
        self._report = self._unsent = b"\n" + wire.encode("crash", {"boot": self._boot, "trace": trace})
        self._sent_at = self._clock()

    def _repeat_report(self) -> None:
        now = self._clock()
        if (now - self._sent_at) & _TICKS_MASK >= _REPEAT_MS:
            self._sent_at = now
            self._unsent = self._unsent or self._report
            self._repeats += 1
            # A prop that cannot even start stays up: resets would snatch away the drive that needs mending.
            if self.app and self._repeats >= _REPEATS:
                self._reset()
        if self._port.in_waiting:
            self._port.read(wire.MAX_LINE)
        if self._unsent:
            self._unsent = self._unsent[self._port.write(self._unsent) or 0 :]
