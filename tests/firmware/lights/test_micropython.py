import shutil
import subprocess
from pathlib import Path

import pytest

import accesspoint

# The heap is locked while frames are drawn, so any allocation raises MemoryError.
SCRIPT = """
import gc, micropython, sys
sys.path.insert(0, sys.argv[1])
from accesspoint.lights import CUES, LOOKS, Lights

class Strip(list):
    shows = 0
    def fill(self, colour):
        pass
    def show(self):
        Strip.shows += 1

def play(lights, name, frames):
    before = gc.mem_alloc()
    micropython.heap_lock()
    lights.scene(name, 7, 2)
    lights.cue(name)
    for _ in range(frames):
        lights.passed(20)
    micropython.heap_unlock()
    return gc.mem_alloc() - before

grown = 0
for length, budget, flash in ((60, 9000, True), (8, 60, True), (300, 700, True), (60, 200, False)):
    lights = Lights(Strip([0] * length), 100, budget)
    lights.restyle({}, flash)
    for frames in (260, 2):
        for name in LOOKS + CUES:
            grown += play(lights, name, frames)
print(grown, Strip.shows, len(lights.picture()))
"""


def test_drawing_allocates_nothing(tmp_path):
    micropython = shutil.which("micropython")
    if not micropython:
        pytest.skip("needs MicroPython: micromamba install -c conda-forge micropython")
    script = tmp_path / "draw.py"
    script.write_text(SCRIPT)
    firmware = Path(accesspoint.__file__).parents[1]
    result = subprocess.run([micropython, script, firmware], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    grown, shows, digits = map(int, result.stdout.split())
    assert (grown, digits) == (0, 72)
    assert shows > 1000
