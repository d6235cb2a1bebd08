"""The examples and tables of docs/wire.md and docs/firmware.md."""

import json
import re
import subprocess
import sys
import time
import tomllib
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from accesspoint.pins import PI_PINS, PINS, TAG_PINS
from sixmeters.link.messages import read
from sixmeters.virtual.circuit.boards import PICO, TAG_FEATHER
from sixmeters.virtual.ports import SocketPort
from sixmeters.virtual.room import Room
from tests.firmware.helpers import Bench

DOCS = Path(__file__).parents[2] / "docs"
WIRE, FIRMWARE = ((DOCS / name).read_text("utf-8") for name in ("wire.md", "firmware.md"))
MEASURED = {"boot", "age", "strip", "cm", "dbm", "firmware"}


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def message(line):
    text, crc = line[len("host: ") :].rsplit(" *", 1)
    assert crc == f"{zlib.crc32(text.encode()):08x}"
    kind, body = text.split(" ", 1)
    return kind, json.loads(body)


def unmeasured(value):
    if isinstance(value, dict):
        return {key: None if key in MEASURED else unmeasured(each) for key, each in value.items()}
    return [unmeasured(each) for each in value] if isinstance(value, list) else value


def test_the_prop_says_what_the_run_in_the_docs_says():
    bench = Bench(start_ms=0, board=PICO, settings={"SIXMETERS_ID": "lobby"})
    bench.answering = False
    tag = bench.add_tag("GHOST001", (2, 0))
    for line in example(WIRE, "text").splitlines():
        if "taps" in line:
            bench.prop.present("04A1B2C3")
        elif "walks" in line:
            tag.walk((8, 0))
        elif line.startswith("host"):
            kind, body = message(line)
            bench.send(kind, **{key: body[key] for key in body.keys() - {"boot", "beat"}})
        else:
            kind, body = message(line)
            bench.heard.clear()
            bench.until(lambda kind=kind: kind in dict(bench.heard), 5000)
            uncounted = {"n": None} if kind == "beat" else {}
            assert unmeasured(dict(bench.heard)[kind]) | uncounted == unmeasured(body) | uncounted


@pytest.mark.parametrize("line", re.findall("^prop: .*", WIRE, re.MULTILINE), ids=lambda line: line[-8:])
def test_our_host_takes_each_of_the_props_lines(line):
    assert read(*message(line))


def test_the_host_in_the_docs_plays_a_run():
    room = Room()
    prop, tag = room.add_prop("lobby"), room.add_tag("GHOST001", (5, 0))
    room.advance(2000)
    with closing(SocketPort(prop)) as port:
        host = subprocess.Popen(
            [sys.executable, "-c", example(WIRE, "python"), port.name], stdout=subprocess.PIPE
        )

        def until(happened):
            deadline = time.monotonic() + 60
            while not happened():
                assert time.monotonic() < deadline
                time.sleep(0.002)
                room.advance(10)
                port.pump()

        try:
            prop.present("04A1B2C3")
            until(lambda: prop.relays[0])
            tag.walk((8, 0))
            until(lambda: prop.machine.program.app._status()["rev"] == "3")
        finally:
            host.kill()
            said = host.communicate()[0].split()
    assert (said, prop.relays) == ([b"tap", b"in", b"left"], (False, False))


def test_the_pin_tables_are_the_pin_maps():
    rows = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in FIRMWARE.splitlines()]
    maps = [*PINS.values(), PI_PINS]
    assert {row[0]: row[2:] for row in rows if len(row) == 6 and row[0] in PI_PINS} == {
        role: [pins[role] for pins in maps] for role in PI_PINS
    }
    assert all([role, pin] in rows for role, pin in TAG_PINS[TAG_FEATHER].items())


def test_the_example_settings_have_no_fault():
    bench = Bench(start_ms=100, settings=tomllib.loads(example(FIRMWARE, "toml")))
    assert (bench.hello["prop"], "faults" in bench.hello, len(bench.prop.pixels)) == ("lobby", False, 30)
