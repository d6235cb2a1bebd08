"""A virtual wearable, and the runner who carries it about."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from sixmeters.virtual.circuit.machine import Machine
from sixmeters.virtual.device import Device
from sixmeters.virtual.floor import Floor, Place, clear_dbm

if TYPE_CHECKING:
    from sixmeters.virtual.recording import Reading

# A lithium-polymer cell at a light load, as percent and volts.
_DISCHARGE = ((0, 3.30), (5, 3.50), (10, 3.65), (20, 3.72), (50, 3.83), (80, 4.02), (100, 4.20))
_DIVIDER = 2


class _Playback:
    """A reading holds until the next, unless that is late by half the recording's usual interval."""

    def __init__(self, readings: Sequence["Reading"], start_ms: int) -> None:
        self._readings = readings
        self._times = [start_ms + reading.t_ms - readings[0].t_ms for reading in readings]
        self._holds_ms = 1.5 * median([b - a for a, b in pairwise(self._times)] or [0])
        self._last = next((reading for reading in reversed(readings) if reading.cm is not None), None)

    def measure(self, now_ms: int) -> tuple[int, int] | None:
        index = max(bisect_right(self._times, now_ms) - 1, 0)
        reading = self._last if now_ms > self._times[-1] else self._readings[index]
        in_gap = index + 1 < len(self._times) and now_ms - self._times[index] > self._holds_ms
        if reading is None or reading.cm is None or in_gap:
            return None
        return reading.cm, round(clear_dbm(reading.cm / 100) if reading.dbm is None else reading.dbm)


class VirtualTag(Device):
    def __init__(self, machine: Machine, address: str, at: Place, now_ms: Callable[[], int]) -> None:
        super().__init__(machine)
        self.address = address
        self.covered = False  # no poll reaches it
        self._now_ms = now_ms
        self.at = at
        self._battery = 100.0
        self.battery = 100

    @property
    def at(self) -> Place:
        return self._place(self._now_ms())

    @at.setter
    def at(self, place: Place) -> None:
        self._go(place, place, 0)

    def _place(self, now_ms: int) -> Place:
        gone_ms = max(now_ms - self._set_off_ms, 0)
        if gone_ms >= self._takes_ms:
            return self._to
        (x, y), (to_x, to_y), part = self._from, self._to, gone_ms / self._takes_ms
        return x + (to_x - x) * part, y + (to_y - y) * part

    def walk(self, to: Place, speed: float = 1.2) -> int:
        """Sets off in a straight line at `speed` m/s, and gives the milliseconds that it will take."""
        if speed <= 0:
            raise ValueError("a walk needs a speed above zero")
        self._go(self.at, to, math.ceil(math.dist(self.at, to) / speed * 1000))
        return self._takes_ms

    def _go(self, start: Place, to: Place, takes_ms: int) -> None:
        self._from, self._to, self._set_off_ms, self._takes_ms = start, to, self._now_ms(), takes_ms
        self._playback: _Playback | None = None

    def play(self, readings: Sequence["Reading"]) -> None:
        """Takes distances from a recording, whose first reading is now, until the tag is moved again."""
        self._playback = _Playback(readings, self._now_ms()) if readings else None

    @property
    def battery(self) -> float:
        """Percent. At 0 the tag is off."""
        return self._battery

    @battery.setter
    def battery(self, percent: float) -> None:
        if not 0 <= percent <= 100:
            raise ValueError("a battery holds from 0 to 100 percent")
        (low, low_volts), (high, high_volts) = next(p for p in pairwise(_DISCHARGE) if percent <= p[1][0])
        volts = low_volts + (high_volts - low_volts) * (percent - low) / (high - low)
        self.machine.apply("battery", "volts", volts / _DIVIDER)
        if not percent:
            self.machine.power_off()
        elif not self._battery:
            self.reboot()
        self._battery = percent

    @property
    def buzzing(self) -> bool:
        return bool(self.machine.sense("buzzer", "level"))

    def answer(
        self, floor: Floor, anchor: Place, network: bytes, address: bytes, payload: bytes, us: int
    ) -> tuple[bytes, int, int] | None:
        """The reply, centimetres and dBm for a poll from that place, or None."""
        if self.covered or not self._battery:
            return None
        if self._playback:
            measured = self._playback.measure(us // 1000)
        else:
            measured = floor.measure(self.address, anchor, self._place(us // 1000), us // 1000)
        if measured is None:
            return None
        reply = self.machine.radio.answer(network, address, payload, measured[1], us)
        return None if reply is None else (reply, *measured)
