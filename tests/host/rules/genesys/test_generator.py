import json
from random import Random

import pytest
from click.testing import CliRunner

from sixmeters.cli import odds
from sixmeters.rules.genesys import RULESET
from sixmeters.scenario.load import parse_scenario


@pytest.mark.parametrize("difficulty", RULESET.difficulties)
def test_a_generated_scenario_is_sound_with_the_original_pack_alone(difficulty):
    for seed in range(5):
        text = RULESET.generate(difficulty, Random(seed)) + "rules: {packs: [original]}\n"
        assert parse_scenario(text).warnings == ()


def test_the_easiest_can_be_lost_and_the_hardest_won(tmp_path):
    def success(difficulty):
        path = tmp_path / f"{difficulty}.yaml"
        path.write_text(RULESET.generate(difficulty, Random(0)), "utf-8")
        result = CliRunner().invoke(odds.command, [str(path), "--runs", "60", "--seed", "1", "--json"])
        return json.loads(result.stdout)["success"]

    assert 0.1 < success("deadly") < success("easy") < 0.9
