"""Prints from a thread of its own, so that a terminal cannot freeze a live game.

A terminal stops taking text after Ctrl-S, over a dead SSH link, or while Windows has text selected.
"""

import atexit
import queue
import threading
import time
from contextlib import suppress

from rich.console import Console, RenderableType

_MOST_WAITING = 10_000  # the journal has what is dropped
_PARTING_S = 2


class Printer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._waiting: queue.SimpleQueue[tuple[RenderableType, bool] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._print_all, name="printer", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def print(self, what: RenderableType, soft_wrap: bool = True) -> None:
        if self._waiting.qsize() < _MOST_WAITING:
            self._waiting.put((what, soft_wrap))

    def _finish(self) -> None:
        self._waiting.put(None)
        self._thread.join(_PARTING_S)

    def _print_all(self) -> None:
        for what, soft_wrap in iter(self._waiting.get, None):
            time.sleep(0.001)  # the game's answer to its prop goes first
            with suppress(OSError, UnicodeError):  # the game goes on without its terminal
                self._console.print(what, soft_wrap=soft_wrap)
