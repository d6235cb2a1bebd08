"""Renders looks.gif from the bytes that the firmware sends to a strip: python docs/images/render_looks.py"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from accesspoint.lights import CUES, LOOKS, Lights

PIXELS = 60
FRAME_MS, FRAMES = 40, 102
PITCH, ROW, LABEL, MARGIN = 6, 26, 78, 14
COLUMN = LABEL + PIXELS * PITCH + MARGIN
GROUND, UNLIT, TEXT = (8, 9, 16), 26, (170, 182, 204)

SCENES = [(look, 0, 0) for look in LOOKS if look != "dark"]
SCENES[1:2] = [("in", 3, 0), ("in", 6, 2)]


class Strip(list[int]):
    def fill(self, colour: int) -> None:
        self[:] = [colour] * len(self)

    def show(self) -> None:
        self.shown = list(self)


def on_screen(colour: int) -> tuple[int, ...]:
    """An LED's light is linear in its byte, and a screen's is not."""
    return tuple(max(UNLIT, round(255 * (byte / 255) ** (1 / 2.2))) for byte in colour.to_bytes(3))


def film(look: str, depth: int = 0, threat: int = 0, cue: str = "") -> list[list[int]]:
    strip = Strip([0] * PIXELS)
    lights = Lights(strip, 100, 4000)
    lights.scene(look, depth, threat)
    frames = []
    for frame in range(FRAMES):
        lights.edge = 100 * frame // FRAMES
        if frame == 0 or (frame == FRAMES // 2 and lights.look == "dark"):
            lights.cue(cue)
        lights.passed(FRAME_MS)
        frames.append(strip.shown)
    return frames


def render() -> list[Image.Image]:
    looks = [("in, ICE" if scene[2] else scene[0], film(*scene)) for scene in SCENES]
    cues = [(cue, film("dark", cue=cue)) for cue in CUES]
    font = ImageFont.load_default(13)
    images = [Image.new("RGB", (2 * COLUMN + MARGIN, (len(cues) + 2) * ROW), GROUND) for _ in range(FRAMES)]
    for frame, image in enumerate(images):
        draw = ImageDraw.Draw(image)
        for column, (title, rows) in enumerate((("LOOKS", looks), ("CUES", cues))):
            left = MARGIN + column * COLUMN
            draw.text((left, MARGIN), title, (0, 255, 208), font)
            for row, (label, frames) in enumerate(rows, 1):
                top = MARGIN + row * ROW
                draw.text((left, top - 2), label, TEXT, font)
                for pixel, colour in enumerate(frames[frame]):
                    x = left + LABEL + pixel * PITCH
                    draw.rectangle((x, top, x + PITCH - 2, top + 12), on_screen(colour))
    return images


def save(images: list[Image.Image], path: Path) -> None:
    """One palette for all frames, so that nothing shimmers."""
    colours = sorted({colour for image in images for _, colour in image.getcolors(4096)})
    swatch = Image.new("RGB", (len(colours), 1))
    swatch.putdata(colours)
    palette = swatch.quantize(255)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    save(render(), Path(__file__).with_name("looks.gif"))
