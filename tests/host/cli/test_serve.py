import json
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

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
    return Process("serve", scenario, "--dice", FIVES, "--port", 0, *flags, cwd=scenario.parent)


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


def status(url):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request("GET", urlsplit(url).path)
        return connection.getresponse().status


def test_with_no_keyboard_it_serves_on_and_ready_boots_to_a_fresh_game_with_the_same_console(scenario):
    with serve(scenario, "--no-prop") as host:
        console, deck = (urlsplit(host.expect(rf"{page}: (\S+)\s")[1]).path for page in ("Console", "deck"))
        host.type("jack in")
        host.expect("The game has started")
    command = [sys.executable, "-m", "sixmeters", "serve", scenario, "--no-prop", "--ready", "--port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=scenario.parent, text=True, **pipes) as unit:
        try:
            url = next(line for line in unit.stdout if line.startswith("Console: ")).split()[1]
            assert (urlsplit(url).path, status(url), status(urljoin(url, deck))) == (console, 200, 403)
            assert unit.poll() is None
        finally:
            unit.terminate()


def test_a_port_in_use_is_explained_before_a_journal_is_begun(scenario):
    other = socket.create_server(("127.0.0.1", 0))
    with other, serve(scenario, "--no-prop", "--port", other.getsockname()[1]) as host:
        host.expect("is in use or barred")
        assert host.wait() == 2
    assert list(scenario.parent.iterdir()) == [scenario]


def test_a_virtual_game_that_is_resumed_with_its_seed_still_hears_its_prop(scenario):
    flags = "--virtual", "--journal", "kept.journal", "--seed", 1
    with serve(scenario, *flags) as host:
        host.expect("is ready")
        host.type("tap")
        host.expect("The game has started")
    with serve(scenario, *flags) as host:
        host.expect("is ready")
        host.type("resume")
        host.expect("signal is back")
