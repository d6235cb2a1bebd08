import runpy
from pathlib import Path

from PIL import Image, ImageSequence

from tests.firmware.lights.helpers import WHITE, most_transitions

IMAGES = Path(__file__).parents[3] / "docs" / "images"


def test_the_animation_is_small_and_each_strip_in_it_keeps_to_the_flash_limit():
    layout = runpy.run_path(str(IMAGES / "render_looks.py"))
    pitch, margin = layout["PITCH"], layout["MARGIN"]
    linear = [round(255 * (byte / 255) ** 2.2) for byte in range(256)]
    with Image.open(IMAGES / "looks.gif") as gif:
        frames = [(frame.info["duration"], frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert (IMAGES / "looks.gif").stat().st_size < 1_000_000

    for column, rows in enumerate((layout["SCENES"], layout["CUES"])):
        left = margin + column * layout["COLUMN"] + layout["LABEL"]
        for row in range(1, len(rows) + 1):
            sent, now = [], 0
            for duration, image in frames + frames[:30]:  # on past the point where it loops
                pixels = [image.getpixel((left + i * pitch, margin + row * layout["ROW"])) for i in range(60)]
                sent.append((now, [(linear[r], linear[g], linear[b], 0) for r, g, b in pixels]))
                now += duration
            assert len({tuple(pixels) for _, pixels in sent}) > 1
            assert most_transitions(sent, WHITE) <= 6, rows[row - 1]
