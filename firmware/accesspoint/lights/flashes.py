"""Counts flashes. A turn is a change of luminance against the last one, by a threshold or more."""

MAX_TURNS = 6  # three flashes
_WINDOW_MS = 1020  # a second, and a frame to spare for a write that reaches the strip late
_WRAP = (1 << 29) - 1  # a turn that is exactly one wrap old counts as recent, which errs on the safe side


class FlashMeter:
    """Follows the luminance of several areas, each with its own threshold. They start black."""

    def __init__(self, thresholds: "list[int]") -> None:
        self._thresholds = thresholds
        self._extremes = [0] * len(thresholds)  # the farthest that each went since its last turn
        self._headings = [-1] * len(thresholds)
        self._turns = [[-_WINDOW_MS] * MAX_TURNS for _ in thresholds]  # their times, oldest first
        self._now = 0
        self._wary_ms = 0  # while this runs, some area may be out of turns

    def passed(self, ms: int) -> None:
        self._now = (self._now + ms) & _WRAP
        self._wary_ms = max(0, self._wary_ms - ms)

    def allows(self, areas: "list[int]", count: int, lumas: "list[int]", urgent: bool) -> bool:
        """Whether the first `count` areas may take these lumas. The last turn is kept for what is urgent."""
        if not self._wary_ms:
            return True
        extremes, headings, thresholds = self._extremes, self._headings, self._thresholds
        for index in range(count):
            area = areas[index]
            if (extremes[area] - lumas[area]) * headings[area] >= thresholds[area]:
                age = (self._now - self._turns[area][0 if urgent else 1]) & _WRAP
                if age < _WINDOW_MS:
                    return False
        return True

    def note(self, areas: "list[int]", count: int, lumas: "list[int]") -> None:
        extremes, headings, thresholds = self._extremes, self._headings, self._thresholds
        for index in range(count):
            area = areas[index]
            back = (extremes[area] - lumas[area]) * headings[area]
            if back < 0:
                extremes[area] = lumas[area]
            elif back >= thresholds[area]:
                extremes[area] = lumas[area]
                headings[area] = -headings[area]
                turns = self._turns[area]
                turns.pop(0)
                turns.append(self._now)
                if (self._now - turns[1]) & _WRAP < _WINDOW_MS:
                    self._wary_ms = _WINDOW_MS
