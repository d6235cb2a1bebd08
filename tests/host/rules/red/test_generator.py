from collections import Counter
from random import Random
from statistics import fmean

import pytest

from sixmeters.rules.packs import pack_names, read_pack
from sixmeters.rules.red import RULESET
from sixmeters.rules.red.generator import roll_floors
from sixmeters.scenario.load import parse_scenario
from tests.host.rules.red.helpers import Game

PACKAGE = "sixmeters.rules.red"
# Each entry is its own roll, so that the dice can be read back.
NUMBERED = {
    "lobby": [f"File L{roll}" for roll in range(1, 7)],
    "basic": [f"File {roll}" for roll in range(3, 19)],
}


def walk(line):
    for floor in line:
        yield floor
        for branch in floor.branches:
            yield from walk(branch)


@pytest.fixture(scope="module")
def mains():
    random = Random(1)
    return [roll_floors(NUMBERED, "basic", random) for _ in range(2000)]


def test_floors_number_3d6_and_each_7_or_more_on_a_d10_adds_a_branch(mains):
    totals = [len(list(walk(main))) for main in mains]
    assert (min(totals), max(totals), fmean(totals)) == (3, 18, pytest.approx(10.5, abs=0.25))
    roomy = [main for main, total in zip(mains, totals, strict=True) if total >= 7]
    branches = Counter(sum(len(floor.branches) for floor in main) for main in roomy)
    assert [branches[count] / len(roomy) for count in range(3)] == pytest.approx([0.6, 0.24, 0.096], abs=0.04)


def test_two_lobby_floors_come_before_any_fork_and_the_rest_are_rolled_on_3d6(mains):
    for main in mains:
        assert all(("L" in floor.entry) == (floor.depth <= 2) for floor in walk(main))
        assert not main[0].branches
    rolls = Counter(floor.entry for main in mains for floor in walk(main) if floor.depth > 2)
    assert rolls["File 10"] / rolls.total() == pytest.approx(27 / 216, abs=0.01)
    assert rolls["File 18"] / rolls.total() == pytest.approx(1 / 216, abs=0.002)


def test_one_floor_alone_is_the_bottom_so_small_architectures_drop_branches(mains):
    for main in mains:
        depths = [floor.depth for floor in walk(main)]
        assert depths.count(max(depths)) == 1


@pytest.mark.parametrize("pack", pack_names(PACKAGE))
def test_ice_and_passwords_do_not_repeat_within_the_lobby_or_the_body(pack):
    for seed in range(100):
        floors = list(walk(roll_floors(read_pack(PACKAGE, pack)["tables"], "standard", Random(seed))))
        kept = [
            (each.depth > 2, each.entry) for each in floors if not each.entry.startswith(("File", "Control"))
        ]
        assert len(kept) == len(set(kept))


@pytest.mark.parametrize("pack", pack_names(PACKAGE))
def test_a_packs_tables_name_only_its_own_entries(pack):
    tables = read_pack(PACKAGE, pack)["tables"]
    assert [len(tables[name]) for name in ("lobby", *RULESET.difficulties)] == [6, 16, 16, 16, 16]
    floors = [entry for name in ("lobby", *RULESET.difficulties) for entry in tables[name]]
    game = Game(str([*floors, *tables["demon"].values()]), rules=f"{{packs: {pack}}}", **tables["runner"])
    assert len(game.places("GM")) == 74


@pytest.mark.parametrize("difficulty", RULESET.difficulties)
def test_a_new_scenario_loads_with_no_warning_also_with_its_comments_taken_up(difficulty):
    for seed in range(5):
        text = RULESET.generate(difficulty, Random(seed))
        assert text == RULESET.generate(difficulty, Random(seed))
        assert parse_scenario(text).warnings == ()
        for key in ("pace:", "badge:", "tag:", "demons:", "  - demon:", "    triggers:"):
            text = text.replace(f"# {key}", key)
        assert parse_scenario(text).round_ms == 12_000
