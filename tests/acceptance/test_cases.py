"""Each case of cases.toml through `sixmeters play`."""

import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from sixmeters.cli import main

HERE = Path(__file__).parent
CASES = tomllib.loads((HERE / "cases.toml").read_text("utf-8"))


def scenario_of(case, folder):
    if "scenario" in case:
        return HERE / case["scenario"]
    sheet = json.dumps({"interface": 7, "hp": 40, **case.get("runner", {})})
    lines = ["system: red", "runners:", f"  Ghost: {sheet}", "architecture:"]
    path = folder / "case.yaml"
    path.write_text("\n".join(lines + [f"  - {floor}" for floor in case["floors"]]), "utf-8")
    return path


@pytest.mark.parametrize("name", CASES)
def test_case(name, tmp_path):
    case = CASES[name]
    dice = " ".join(map(str, [*case.get("dice", []), *[5] * 100]))
    arguments = ["play", str(scenario_of(case, tmp_path)), "--dice", dice, "--seed", "1", "--json"]
    result = CliRunner().invoke(main, arguments, input=case["moves"].replace("; ", "\n"))
    assert result.exit_code == 0, result.output
    summary = json.loads(result.stdout.splitlines()[-1])
    outcome = summary | summary["runners"]["Ghost"]
    expected = {"event": "summary", "refused": 0, **case["expect"]}
    assert {key: outcome[key] for key in expected} == expected
