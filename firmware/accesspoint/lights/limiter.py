"""The only way to the strip. A frame is dimmed to the current budget, then shown whole or held back whole."""

from .canvas import CELLS
from .flashes import FlashMeter
from .palette import WHITE_LUMA, Palette

try:
    from typing import Any
except ImportError:
    pass

_CHANNEL_MA = 20  # one colour of one pixel at 255
_IDLE_MA = 1  # a dark pixel
_FULL_GAIN = 32
_RECOVERY_MS = 160  # for each step of gain: slow, so that dimming does not pump
_STRETCHES = ((0, 1), (1, 2), (2, 3), (3, 4), (0, 2), (2, 4), (0, 4))  # in quarters of the strip


class Limiter:
    """Takes `size` shades a frame: one for each pixel or, on a long strip, for each run of pixels."""

    def __init__(self, strip: "Any", palette: Palette, budget_ma: int) -> None:
        pixels = len(strip)
        size = self.size = min(pixels, CELLS)
        self._strip = strip
        self._palette = palette
        self._firsts = [cell * pixels // size for cell in range(size + 1)]
        self._widths = [self._firsts[cell + 1] - self._firsts[cell] for cell in range(size)]
        self._quarters = [(4 * cell + 3) // size for cell in range(size)]

        self._allowance = max(0, budget_ma - pixels * _IDLE_MA) * 255 // _CHANNEL_MA
        self._gain = _FULL_GAIN
        self._rested_ms = 0

        # What the strip shows.
        self._colours = [0] * size
        self._loads = [0] * size
        self._lumas = [0] * size
        self._load = 0
        self._quarter_lumas = [0] * 4

        # The frame on trial. The meter's areas are the cells, then the stretches.
        self._changed = [0] * (size + len(_STRETCHES))
        self._count = 0
        self._shades = [0] * size
        self._trial_lumas = [0] * len(self._changed)
        areas = [1] * size + [last * pixels // 4 - first * pixels // 4 for first, last in _STRETCHES]
        self._meter = FlashMeter([max(1, area * palette.peak * WHITE_LUMA // 10) for area in areas])

        strip.fill(0)  # a strip keeps its last picture through a reset
        strip.show()

    def show(self, shades: "list[int]", elapsed_ms: int, urgent: bool) -> bool:
        """False if the frame would be one flash too many, and the last one stays."""
        self._meter.passed(elapsed_ms)
        self._recover(elapsed_ms)
        load = self._try(shades)
        while load > self._allowance:
            self._dim(load)
            load = self._try(shades)
        if not self._count:
            return True
        areas = self._measure()
        if not self._meter.allows(self._changed, areas, self._trial_lumas, urgent):
            return False
        self._meter.note(self._changed, areas, self._trial_lumas)
        self._load = load
        self._write()
        return True

    def _recover(self, ms: int) -> None:
        if self._gain == _FULL_GAIN or self._load * 5 > self._allowance * 4:
            self._rested_ms = 0
            return
        self._rested_ms += ms
        if self._rested_ms >= _RECOVERY_MS:
            self._rested_ms = 0
            self._gain += 1

    def _dim(self, load: int) -> None:
        """Load goes roughly with the square of the gain. At no gain there is no load, so dimming ends."""
        fits = self._allowance * self._gain * self._gain // load
        self._gain -= 1
        while self._gain * self._gain > fits:
            self._gain -= 1

    def _try(self, shades: "list[int]") -> int:
        """Lists the cells that would change at this gain, and returns the load that would result."""
        colours, loads = self._palette.colours, self._palette.loads
        shown, shown_loads, widths = self._colours, self._loads, self._widths
        changed, trial, gain, load = self._changed, self._shades, self._gain, self._load
        dimmed = gain < _FULL_GAIN
        count = cell = 0
        for shade in shades:
            if dimmed:
                shade = shade * gain >> 10 << 5 | shade & 31
            if colours[shade] != shown[cell]:
                load += (loads[shade] - shown_loads[cell]) * widths[cell]
                trial[cell] = shade
                changed[count] = cell
                count += 1
            cell += 1  # noqa: SIM113 (enumerate allocates)
        self._count = count
        return load

    def _measure(self) -> int:
        """Finds the luminance of each changed cell and of each stretch. Returns how many areas that is."""
        lumas, shown, widths, quarters = self._palette.lumas, self._lumas, self._widths, self._quarters
        changed, shades, trial = self._changed, self._shades, self._trial_lumas
        size, count = self.size, self._count
        for quarter in range(4):
            trial[size + quarter] = self._quarter_lumas[quarter]
        for index in range(count):
            cell = changed[index]
            luma = trial[cell] = lumas[shades[cell]]
            trial[size + quarters[cell]] += (luma - shown[cell]) * widths[cell]
        trial[size + 4] = trial[size] + trial[size + 1]
        trial[size + 5] = trial[size + 2] + trial[size + 3]
        trial[size + 6] = trial[size + 4] + trial[size + 5]
        for stretch in range(len(_STRETCHES)):
            changed[count + stretch] = size + stretch
        return count + len(_STRETCHES)

    def _write(self) -> None:
        colours, loads, strip = self._palette.colours, self._palette.loads, self._strip
        shown, shown_loads, shown_lumas = self._colours, self._loads, self._lumas
        changed, shades, trial, firsts = self._changed, self._shades, self._trial_lumas, self._firsts
        long = firsts[-1] > self.size
        for index in range(self._count):
            cell = changed[index]
            shade = shades[cell]
            colour = shown[cell] = colours[shade]
            shown_loads[cell] = loads[shade]
            shown_lumas[cell] = trial[cell]
            if long:
                for pixel in range(firsts[cell], firsts[cell + 1]):
                    strip[pixel] = colour
            else:
                strip[cell] = colour
        for quarter in range(4):
            self._quarter_lumas[quarter] = trial[self.size + quarter]
        strip.show()
