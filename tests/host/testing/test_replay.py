import json
import re
from pathlib import Path

import pytest

from sixmeters.errors import UserError
from tests.host.cli.process import Process
from tests.host.rig import GHOST, KENNEL, WRAITH

STORED = Path(__file__).parents[2] / "fixtures/v1"


def red(**keys):
    return json.dumps({"system": "red", "runners": {"Ghost": GHOST}, "architecture": KENNEL, **keys})


@pytest.fixture
def log(netrun, tmp_path):
    """Ghost meets the Hellhound and walks out, and its 2d6 take them from 40 HP to 30."""
    run = netrun.start(red(), dice=[5] * 4)
    run.play("tap", "down", "stand 9")
    run.save_wire_log(tmp_path / "walk.log")
    return tmp_path / "walk.log"


def story(record):
    return [(event.kind, event.text, event.detail) for event in record.events()]


def test_a_game_on_the_clock_replays_to_the_last_die_and_millisecond(netrun, tmp_path):
    scenario = red(pace="3 s", time_limit="20 min", runners={"Ghost": GHOST | {"hp": 200}, "Wraith": WRAITH})
    run = netrun.start(scenario, seed=7)
    run.play("Ghost: tap", "Wraith: tap", "Ghost: down", "wait 7", "unplug", "Wraith: stand 8", "plug")
    run.play("reboot", "GM: undo", "Ghost: zap", "Ghost: cover", "wait 1 h")
    run.save_wire_log(tmp_path / "game.log")
    assert {"hurt", "undone", "lost", "time_up"} <= {event.kind for event in run.events()}
    assert story(netrun.replay(scenario, tmp_path / "game.log")) == story(run)


def test_a_scenario_that_now_plays_otherwise_fails_at_the_first_difference(netrun, log):
    tame = red(architecture=["File DV6", "File DV6"])
    with pytest.raises(AssertionError, match=r"walk\.log:\d+: the replay differs.\n  logged: .*Hellhound"):
        netrun.replay(tame, log)
    assert netrun.replay(tame, log, same=False).runner()["hp"] == 40


def test_a_live_game_replays_through_a_kill_of_its_host(netrun, tmp_path):
    (tmp_path / "kennel.yaml").write_text(red())
    serve = ["serve", "kennel.yaml", "--port", 0, "--dice", "5,5,5,5", "--wire-log", "live.log", "--prop"]
    with Process("virtual", "--tag", GHOST["tag"]) as prop:
        port = prop.expect(r"(\S+)\r?\n")[1]
        with Process(*serve, port, cwd=tmp_path) as host:
            host.expect("is ready")
            prop.type(f"tap {GHOST['badge']}")
            host.expect("You jack in")
            host.type("down")
            host.expect("Hellhound")
        with Process(*serve, port, cwd=tmp_path) as host:
            host.expect("is ready")
            host.type("GM: resume")
            host.expect("signal is back")
            prop.type("walk 9")
            host.expect("walked out")
    again = netrun.replay(tmp_path / "kennel.yaml", tmp_path / "live.log")
    assert (again.runner()["hp"], again.runner()["last_exit"]) == (30, "unsafe")


def test_a_log_of_the_first_release_still_replays(netrun):
    again = netrun.replay(red(), STORED / "walk-out.wire.log")
    assert (again.runner()["hp"], again.runner()["last_exit"]) == (30, "unsafe")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: b"# Friday, the second group\n\n" + text + b"\n\n",
        lambda text: text[:-20],
        lambda text: text[: len(text) // 2] + b"\n" + text,
        lambda text: text + b"99999 weather {}\n",
    ],
    ids=["from Notepad", "with a comment", "torn", "after another game", "with a later word"],
)
def test_a_log_replays_however_it_was_kept(netrun, log, saved):
    log.write_bytes(saved(log.read_bytes()))
    assert netrun.replay(red(), log).runner()["hp"] == 30


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (r"\A", "system: red\n", "is not a wire log"),
        ('"format": 1', '"format": 2', "written by a later Sixmeters"),
        ('"new"', '"resumed"', "from the beginning"),
        ('"new"', '"carried"', "from the beginning"),
        ('"seed": 0', '"seed": "lucky"', r"walk\.log:1: this 'start' line is damaged"),
        ('"left"', '"lft"', r"walk\.log:\d+: this 'from' line is damaged"),
        ('"actor": "Ghost"', '"actor": "Gost"', r"walk\.log:\d+: .*Gost"),
    ],
)
def test_a_log_that_cannot_be_replayed_says_why(netrun, log, old, new, message):
    log.write_text(re.sub(old, new, log.read_text()))
    with pytest.raises(UserError, match=message):
        netrun.replay(red(), log)


def test_a_replay_stops_where_the_scenario_was_edited(netrun, log):
    log.write_text(re.sub(r"(?m)^(\d+) move", r"\1 edit\n\1 move", log.read_text()))
    with pytest.warns(UserWarning, match="edited here"):
        assert netrun.replay(red(), log).runner()["floor"] == 1
