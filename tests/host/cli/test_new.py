import pytest
from click.testing import CliRunner

from sixmeters.cli import main
from sixmeters.rules import ruleset_for, systems
from sixmeters.scenario.load import parse_scenario


def new(*flags):
    return CliRunner().invoke(main, ["new", *flags], catch_exceptions=False)


@pytest.mark.parametrize("system", systems())
def test_every_difficulty_gives_a_commented_scenario_with_no_warning(system):
    for seed, difficulty in enumerate(ruleset_for(system).difficulties):
        text = new("--system", system.upper(), "--difficulty", difficulty.upper(), "--seed", str(seed)).stdout
        scenario = parse_scenario(text)
        assert (scenario.system, scenario.warnings) == (system, ())
        assert "# " in text


def test_the_seed_decides():
    assert new("--seed", "1").stdout == new("--seed", "1").stdout != new("--seed", "2").stdout


@pytest.mark.parametrize(
    ("flag", "typed", "meant"), [("--system", "rad", "red"), ("--difficulty", "basik", "basic")]
)
def test_a_slip_gets_a_suggestion(flag, typed, meant):
    result = new(flag, typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"did you mean {meant}?" in result.stderr
