import json
import sys

import pytest

from tests.host.cli.process import Process

SITES = """
system: red
dice: none
runners:
  Ace: {interface: 7, hp: 30}
  Rookie: {interface: 1, hp: 30}
architectures:
  Bank: {architecture: [Password DV8, File Ledger], goals: read Ledger}
  Shed: {architecture: [File]}
"""


@pytest.fixture
def odds(tmp_path):
    (tmp_path / "sites.yaml").write_text(SITES)

    def run(*options, terminal=False):
        with Process("odds", tmp_path / "sites.yaml", "--runs", 10, *options, terminal=terminal) as process:
            return process.wait(), process.output

    return run


def test_json_is_one_object_with_the_figures_and_their_intervals(odds):
    status, output = odds("--architecture", "bank", "--seed", 7, "--json")
    figures = json.loads(output)
    assert (status, figures.pop("intervals")["success"]) == (
        0,
        [pytest.approx(10 / (10 + 1.96**2), abs=1e-4), 1],
    )
    assert figures == {
        "runs": 10,
        "architecture": "Bank",
        "runners": ["Ace", "Rookie"],
        "seed": 7,
        "success": 1,
        "flatline": 0,
        "rounds": 1,
        "rounds_90": 1,
        "endings": [{"how": "success", "where": "", "runs": 10}],
    }


def test_one_runner_can_be_weighed_alone_and_the_table_says_where_they_stick(odds):
    _, output = odds("--architecture", "Bank", "--runner", "rookie")
    assert "10 runs by Rookie" in output
    assert "Success     0.0%  (95% interval 0.0% to 27.8%)" in output
    assert "100.0%  gave up at 1 Password DV8" in output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_progress(odds):
    assert "Playing" in odds("--architecture", "Shed", terminal=True)[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "give --architecture, one of Bank, Shed"),
        (["--architecture", "Bnk"], "did you mean Bank?"),
        (["--architecture", "Bank", "--runner", "Acer"], "did you mean Ace?"),
        (["--runs", "0"], "--runs"),
    ],
)
def test_a_bad_option_is_named(odds, options, message):
    status, output = odds(*options)
    assert (status, message in output) == (2, True)
