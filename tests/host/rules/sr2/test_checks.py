"""Exact odds, found by putting every possible throw through the engine's own checks."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from sixmeters.rules.dice import Dice, Side
from sixmeters.rules.moves import Move
from sixmeters.rules.protocol import Table
from sixmeters.rules.sr2.checks import Check
from tests.host.rules.sr2.decking import dice, scenario


def check(pool, target):
    return Check("a task", "Eddie", Side.RUNNERS, pool, [("rating", target)])


def ways_to_fall(sixes):
    """A die's runs of faces, with their weights. After `sixes` sixes, what follows one more cannot matter."""
    ways = {(*[6] * n, face): 6 ** (sixes - n) for n in range(sixes + 1) for face in range(1, 6)}
    return ways | {(*[6] * (sixes + 1), 1): 1}


UP_TO_7 = ways_to_fall(0)
FROM_7_TO_13 = {(2,): 30} | {faces: 1 for faces in ways_to_fall(1) if faces[0] == 6}  # 1 to 5 fail alike


def spread(outcome, pool, ways=UP_TO_7):
    weights = Counter()
    for throw in combinations_with_replacement(ways, pool):
        orders = factorial(pool) // prod(map(factorial, Counter(throw).values()))
        weights[outcome(sum(throw, ()))] += orders * prod(map(ways.get, throw))
    return {result: Fraction(weight, weights.total()) for result, weight in weights.items()}


def successes(pool, target, ways=UP_TO_7):
    return spread(lambda faces: check(pool, target).make(Dice(None, faces)).successes, pool, ways)


@cache
def mall():
    sheet = {"computer": 8, "body": 4, "deck": "Fuchi-4", "bod": 4}
    return scenario("Orange-6", sheet | dict.fromkeys(("masking", "evasion", "sensors"), 3))


def after_a_task(faces):
    setup = mall()
    rules, layout = setup.ruleset, setup.architectures["main"].layout
    eddie = rules.new_runner("Eddie", setup.runners["Eddie"].sheet)
    table = Table(layout, rules.new_net(layout), {"Eddie": eddie}, Dice(None, faces + dice(0, 8)))
    for verb in "jack in", "task":
        rules.act(table, "Eddie", Move(verb))
    return eddie


def orange_rows(deckers_successes):
    """Each row is known by the damage that it does, unresisted."""
    rows = {(0, 0): "0", (3, 0): "1-2", (3, 3): "3-4", (6, 3): "5-6"}

    def row(faces):
        eddie = after_a_task(dice(deckers_successes, 8) + faces)
        return rows[eddie.stun, eddie.deck_damage]

    return spread(row, 6, UP_TO_7 if deckers_successes < 6 else FROM_7_TO_13)


def whole_first_task():
    chances = Counter()
    for count, chance in successes(8, 6).items():
        for row, then in orange_rows(count).items():
            chances[row] += chance * then
    return chances


STRUCK = dice(2, 8) + dice(5, 6)  # 6S stun and 6M to the deck
CASES = {
    "8_dice_tn6": lambda: successes(8, 6),
    "8_dice_tn8": lambda: successes(8, 8, FROM_7_TO_13),
    "8_dice_tn13": lambda: successes(8, 13, FROM_7_TO_13),
    "tn7_equals_tn6": lambda: 1 - successes(8, 7)[0],
    "tn_floor": lambda: successes(1, 0)[1],
    "all_ones_3": lambda: spread(lambda faces: check(3, 4).make(Dice(None, faces)).fumble, 3)[True],
    "orange6_tn4": lambda: orange_rows(2),
    "eddie_first_task": whole_first_task,
    "resist_6S_4_dice": lambda: spread(lambda faces: after_a_task(STRUCK + faces).stun, 4),
    "deck_6M_bod4_h3": lambda: spread(lambda faces: after_a_task(STRUCK + dice(0, 4) + faces).deck_damage, 4),
}


def test_the_checks_give_the_independently_computed_odds(shared):
    expected = json.loads((shared / "rules/odds.json").read_text("utf-8"))["sr2"]
    assert {case["id"] for case in expected} == set(CASES)
    for case in expected:
        found = CASES[case["id"]]()
        if "exact" in case:
            assert found == Fraction(case["exact"]), case["id"]
        else:
            exact = {key: Fraction(each["exact"]) for key, each in case["distribution"].items()}
            assert {str(key): chance for key, chance in found.items()} == exact, case["id"]


@pytest.mark.parametrize("target", range(-1, 20))
def test_the_chance_that_players_are_shown_is_the_true_one(target):
    assert check(2, target).chance() == pytest.approx(float(1 - successes(2, target, ways_to_fall(3))[0]))


@pytest.mark.parametrize(
    ("faces", "target", "count"),
    [
        ((5, 5), 6, 0),  # dice are never summed
        ((6, 6, 6, 5, 1), 2, 1),  # one success a die, however high
        ((6, 1, 6, 2), 8, 1),  # a 1 on a second roll adds 1
        ((6, 1, 6, 6, 1), 7, 2),
        ((1, 2), -3, 1),  # a first 1 always fails
    ],
)
def test_the_rules_of_six_and_one(faces, target, count):
    assert check(2, target).make(Dice(None, faces)).successes == count
