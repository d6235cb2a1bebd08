"""A limit on what a peer may send us."""

import time


class Rate:
    """Allows `per_second`, and a second's worth in one burst."""

    def __init__(self, per_second: float) -> None:
        self._per_second = self._left = per_second
        self._then = time.monotonic()

    def allows(self, cost: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._per_second, self._left + (now - self._then) * self._per_second)
        self._then = now
        if self._left < cost:
            return False
        self._left -= cost
        return True
