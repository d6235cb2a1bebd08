"""A limit on what a peer may send us."""

import time


class Rate:
    """Allows `per_second`, and at once a `burst`, which is otherwise a second's worth."""

    def __init__(self, per_second: float, burst: float | None = None) -> None:
        self._per_second = per_second
        self._burst = self._left = burst or per_second
        self._then = time.monotonic()

    def allows(self, cost: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._then) * self._per_second)
        self._then = now
        if self._left < cost:
            return False
        self._left -= cost
        return True
