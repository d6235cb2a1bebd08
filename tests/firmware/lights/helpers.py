"""A strip that records its bytes, and a judge of them that shares nothing with the limiter."""

from fractions import Fraction

from adafruit_pixelbuf import PixelBuf

from accesspoint.lights import Lights


class Strip(PixelBuf):
    """NeoPixel's own pixel buffer, sending to a list instead of a pin."""

    def __init__(self, length, order):
        super().__init__(length, byteorder=order, brightness=1.0, auto_write=False)
        self.now = 0
        self.sent = []  # (ms, [(r, g, b, w), ...])

    def _transmit(self, buffer):
        order = self.byteorder
        channels = [buffer[order.index(c) :: len(order)] if c in order else bytes(len(self)) for c in "RGBW"]
        self.sent.append((self.now, list(zip(*channels, strict=True))))


class Prop:
    def __init__(self, length=60, order="GRB", brightness=100, budget=20000):
        self.strip = Strip(length, order)
        self.lights = Lights(self.strip, brightness, budget)

    @property
    def pixels(self):
        return self.strip.sent[-1][1]

    def step(self, ms):
        self.strip.now += ms
        return self.lights.passed(ms)

    def film(self, ms, step=20):
        """The greyscale picture, 0 to 1, after each step."""
        frames = []
        for _ in range(ms // step):
            self.step(step)
            frames.append([luminance(pixel) / WHITE for pixel in self.pixels])
        return frames


def luminance(pixel):
    """Relative luminance times WHITE. An LED's light is linear in its byte."""
    red, green, blue, white = pixel
    return 2126 * red + 7152 * green + 722 * blue + 10000 * white


WHITE = luminance((255, 255, 255, 0))


def milliamps(pixels):
    return len(pixels) + Fraction(20 * sum(map(sum, pixels)), 255)


def saturated_red(pixel):
    red, green, blue, _ = pixel
    return red > 0 and 5 * red >= 4 * (red + green + blue)


def transitions(times, values, white):
    """When the values have risen or fallen by a tenth of white, each time against the time before."""
    found, since, last = [], [], None
    for time, value in zip(times, values, strict=True):
        if since and value == since[-1]:
            continue
        since.append(value)
        rose, fell = 10 * (value - min(since)) >= white, 10 * (max(since) - value) >= white
        if (rose and last != "rise") or (fell and last != "fall"):
            found.append(time)
            since, last = [value], "rise" if rose and last != "rise" else "fall"
    return found


def most_transitions(sent, white):
    """The most in any one second: of any pixel, quarter or half, or of the whole strip."""
    times = [time for time, _ in sent]
    frames = [[luminance(pixel) for pixel in pixels] for _, pixels in sent]
    length = len(frames[0])
    areas = {(pixel, pixel + 1) for pixel in range(length)}
    areas |= {(i * length // parts, (i + 1) * length // parts) for parts in (1, 2, 4) for i in range(parts)}
    most = 0
    for start, stop in areas:
        if start < stop:
            found = transitions(times, [sum(frame[start:stop]) for frame in frames], white * (stop - start))
            for first in found:
                most = max(most, sum(first <= time <= first + 1000 for time in found))
    return most
