"""Windows gives a pipe its old code page, and a Raspberry Pi may have no locale at all."""

import os
import subprocess
import sys

import pytest

SCENARIO = """\
name: Łódź
system: red
runners:
  Żaneta: {interface: 6, hp: 30}
architecture: [password: żółw]
"""


def run(folder, *arguments, typed=""):
    (folder / "s.yaml").write_text(SCENARIO, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "sixmeters", *arguments, "s.yaml"],
        input=typed.encode(),
        capture_output=True,
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode("cp1252")


@pytest.mark.parametrize("verb", [["play"], ["odds", "--runs", "2"], ["serve", "--no-prop", "--port", "0"]])
def test_a_name_that_the_terminal_cannot_show_stops_nothing(tmp_path, verb):
    assert "?ód?" in run(tmp_path, *verb, typed="quit\n")


def test_piped_moves_are_utf_8_like_a_moves_file(tmp_path):
    said = run(tmp_path, "play", "--json", typed="\ufeffŻaneta: tap\r\npassword żółw\r\n")
    assert '"event": "progress"' in said
    assert '"event": "denied"' not in said
