"""Every row of every table, played through the game."""

import pytest

from tests.host.rules.sr2.decking import PLAIN_DECK, Decking, dice

M, S, D = 3, 6, 10
# Colour, successes, notified, and boxes of stun, physical and deck damage.
RESPONSES = [
    ("Blue", (0, 1), False, 0, 0, 0),
    ("Blue", (2, 3), True, 0, 0, 0),
    ("Blue", (4, 5), True, M, 0, 0),
    ("Blue", (6, 9), True, M, 0, 0),
    ("Green", (0, 1), False, 0, 0, 0),
    ("Green", (2, 3), True, 0, 0, 0),
    ("Green", (4, 5), True, M, 0, 0),
    ("Green", (6, 9), True, M, 0, M),
    ("Orange", (0,), False, 0, 0, 0),
    ("Orange", (1, 2), False, M, 0, 0),
    ("Orange", (3, 4), False, M, 0, M),
    ("Orange", (5, 6), False, S, 0, M),
    ("Orange", (7, 9), False, 0, M, S),
    ("Red", (0,), False, 0, 0, 0),
    ("Red", (1,), False, M, 0, 0),
    ("Red", (2,), False, M, 0, M),
    ("Red", (3,), False, S, 0, M),
    ("Red", (4,), False, 0, M, S),
    ("Red", (5,), False, 0, S, S),
    ("Red", (6, 9), False, 0, S, D),
]


@pytest.mark.parametrize(("colour", "counts", "notified", "stun", "physical", "deck"), RESPONSES)
def test_responses(colour, counts, notified, stun, physical, deck):
    for successes in counts:
        run = Decking(f"{colour}-9", faces=dice(0, 2) + dice(successes, 9)).play("task")
        assert (*run.facts("notified"), *run.tracks()) == (notified, stun, physical, deck)
        assert set(run.targets()[2:]) <= {9}, "the rating is the Power"


@pytest.mark.parametrize(("colour", "target"), [("Blue", 7), ("Green", 6), ("Orange", 5), ("Red", 4)])
def test_colours(colour, target):
    run = Decking(f"{colour}-3", {"evasion": 6, "masking": 6, "sensors": 6}).play("task")
    assert run.targets() == [3, target]


@pytest.mark.parametrize(
    ("names", "mpcp", "hardening", "modifier", "persona"),
    [
        (["Radio Shack PCD-100", "radio shack"], 2, 0, 4, 1),
        (["Allegiance Alpha"], 3, 1, 2, 2),
        (["Sony CTY-360", "Sony"], 6, 3, 1, 4),
        (["Fuchi Cyber-4", "Fuchi-4"], 6, 3, 0, 4),
        (["Fuchi Cyber-6", "Fuchi 6"], 8, 4, -1, 6),
        (["Fuchi Cyber-7", "fuchi7"], 10, 4, -2, 7),
        (["Fairlight Excalibur"], 12, 5, -4, 9),
    ],
)
def test_stock_decks(names, mpcp, hardening, modifier, persona):
    for name in names:
        run = Decking("Green-9", {"deck": name}, faces=dice(0, 2) + dice(6, 9)).play("task")
        task, response, _, deck = run.checks()
        assert (task[1], response[1], deck[:2]) == (9 + modifier, max(persona, 2), (persona, 9 - hardening))
        scenario = run.game.scenario
        assert scenario.ruleset.decks[scenario.runners["Eddie"].sheet.deck].mpcp == mpcp


@pytest.mark.parametrize("track", ["stun", "physical"])
@pytest.mark.parametrize(("boxes", "modifier"), list(enumerate([0, 1, 1, 2, 2, 2, 3, 3, 3, 3])))
def test_wound_modifiers(track, boxes, modifier):
    assert Decking().play(f"set {track} {boxes}; task").targets()[0] == 6 + modifier


def test_every_modifier_adds_up():
    rules = {"decks": {"Plain": PLAIN_DECK | {"modifier": -1}}}
    run = Decking("Green-5", rules=rules, system={"expecting": "yes"})
    run.play("set stun 3; set physical 1; set tally 4; set tasks 2; task")
    assert run.targets()[0] == 5 - 1 + 2 + 1 + 4 + 2 + 2
    assert sum(value for _, value in run.of("denied")[0].rolls[0].modifiers) == 15


@pytest.mark.parametrize(("karma", "pool"), [(0, 6), (1, 7), (2, 7), (3, 8), (4, 8)])
def test_the_pool_is_skill_and_half_the_karma_rounded_up_and_the_task_pool(karma, pool):
    run = Decking(sheet={"computer": 4, "karma_pool": karma, "task_pool": 2}).play("task")
    assert run.checks()[0][0] == pool


@pytest.mark.parametrize(
    ("ratings", "grade"),
    [((1, 4), "low"), ((5, 6), "moderate"), ((7, 10, 11), "high"), ((12, 40), "top-tier")],
)
def test_grades(ratings, grade):
    for rating in ratings:
        assert Decking(f"Red-{rating}").view().threats[0].state == f"{grade} security"
