import json
import sys
import time

import pytest

from tests.host.cli.process import Process
from tests.host.rig import GHOST, KENNEL

FIVES = ",".join("5" * 50)


@pytest.fixture
def scenario(tmp_path):
    path = tmp_path / "kennel.yaml"
    path.write_text(json.dumps({"system": "red", "runners": {"Ghost": GHOST}, "architecture": KENNEL}))
    return path


def serve(scenario, *flags):
    return Process("serve", scenario, "--dice", FIVES, *flags, cwd=scenario.parent)


def metres_away(prop):
    prop.type("show")
    return float(prop.expect(r"GHOST001 (\S+) m")[1])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_a_run_over_a_real_pty_outlives_a_pulled_cable_and_a_killed_host(scenario):
    with Process("virtual", "--tag", GHOST["tag"]) as prop:
        port = prop.expect(r"^(\S+)\n")[1]
        with serve(scenario, "--prop", port) as host:
            host.expect("is ready")
            prop.type("unplug")
            host.expect("not answering")
            prop.type("plug")
            host.expect("is ready")
            prop.type(f"tap {GHOST['badge']}")
            host.expect("The game has started")
            host.type("down")
            host.expect("Hellhound")
        prop.type("walk 9")
        while metres_away(prop) < 8.5:
            time.sleep(0.2)
        with serve(scenario, "--prop", port) as host:
            host.expect("walked out of range")
            host.type("look")
            host.expect("HP 30/40")
            host.type("quit")
            assert host.wait() == 0
            assert "Traceback" not in host.output


def test_a_virtual_game_takes_moves_in_the_room_at_the_terminal(scenario):
    with serve(scenario, "--virtual") as host:
        host.expect("is ready")
        host.type("dance")
        host.expect("is not a move")
        host.type("tap")
        host.expect("The game has started")
        host.type("stand 7")
        host.expect("walked out of range")
        host.process.terminate()
        assert host.wait() == 0 or sys.platform == "win32"


def test_a_missing_port_is_explained_and_the_game_master_can_play_on(scenario):
    with serve(scenario, "--prop", scenario.parent / "no-port") as host:
        host.expect("no-port: ")
        host.type("jack in")
        host.expect("off line")
        host.type("in range Ghost")
        host.type("jack in")
        host.expect("The game has started")
