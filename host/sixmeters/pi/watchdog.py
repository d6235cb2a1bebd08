"""A board's watchdog and reset, made of processes: the loop runs in a child, which must keep feeding."""

import multiprocessing
import os
import select
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess

from accesspoint.guard import WATCHDOG_S

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")

_START_S = 30  # no output can be on before the first feed
_STOP_S = 0.3
_RESTART_S = 0.5

Loop = Callable[[Callable[[], None]], None]


def _fork(work: Callable[[], None]) -> BaseProcess:
    def child() -> None:
        for name in STOP_SIGNALS:  # a terminal signals both processes, and the parent decides
            signal.signal(getattr(signal, name), signal.SIG_IGN)
        work()

    # Forked, because importing Blinka anew would take longer than an output may stay on.
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    return process


def _end(process: BaseProcess, patience_s: float) -> None:
    process.join(patience_s)
    process.kill()
    process.join()


def _feeding(loop: Loop, mouth: int, spoon: int) -> None:
    def feed() -> None:
        os.write(spoon, b".")

    os.close(mouth)
    with suppress(BrokenPipeError):
        loop(feed)


def _one_boot(loop: Loop) -> None:
    mouth, spoon = os.pipe()
    process = _fork(partial(_feeding, loop, mouth, spoon))
    patience_s = _STOP_S
    try:
        os.close(spoon)
        within_s: float = _START_S
        while select.select([mouth], [], [], within_s)[0] and os.read(mouth, 4096):
            within_s = WATCHDOG_S
        patience_s = 0
    finally:
        os.close(mouth)
        _end(process, patience_s)


def keep_running(loop: Loop, make_safe: Callable[[], None], say: Callable[[str], None]) -> None:
    """Restarts `loop(feed)` whenever it hangs or ends, with `make_safe` between, until interrupted."""
    while True:
        try:
            _one_boot(loop)
        finally:
            _end(_fork(make_safe), _START_S)
        say("The prop hung or crashed, and is starting again.")
        time.sleep(_RESTART_S)
