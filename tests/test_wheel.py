"""What `pip install` gives must work away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

CHECKOUT = Path(__file__).parents[1]


def test_the_wheel_plays_the_demo_with_its_own_firmware_and_examples(tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert tops == {"accesspoint", "sixmeters"}

    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True
        ).stdout

    where = run("-c", "from sixmeters.bundled import FIRMWARE; print(FIRMWARE)")
    assert Path(where.strip()).is_relative_to(tmp_path)
    assert "walked out of range" in run("-m", "sixmeters", "demo")
