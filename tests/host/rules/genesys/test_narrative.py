import pytest

from sixmeters.rules.genesys import narrative
from sixmeters.rules.genesys.narrative import Outcome, Pool, skill_dice
from tests.host.rules.genesys.helpers import Game


@pytest.mark.parametrize(
    ("die", "faces"),
    [
        (narrative.BOOST, "-, -, s, sa, aa, a"),
        (narrative.SETBACK, "-, -, f, f, h, h"),
        (narrative.ABILITY, "-, s, s, ss, a, a, sa, aa"),
        (narrative.DIFFICULTY, "-, f, ff, h, h, h, hh, fh"),
        (narrative.PROFICIENCY, "-, s, s, ss, ss, a, sa, sa, sa, aa, aa, T"),
        (narrative.CHALLENGE, "-, f, f, ff, ff, h, h, fh, fh, hh, hh, X"),
    ],
)
def test_the_faces_of_each_die(die, faces):
    assert [die.shows(face + 1) for face in range(die.sides)] == faces.split(", ")


@pytest.mark.parametrize(
    ("intellect", "ranks", "dice"), [(3, 2, (2, 1)), (2, 3, (2, 1)), (2, 0, (0, 2)), (4, 4, (4, 0))]
)
def test_the_lesser_of_characteristic_and_ranks_is_proficiency(intellect, ranks, dice):
    assert skill_dice(intellect, ranks) == dice


@pytest.mark.parametrize(
    ("pool", "changes", "result"),
    [
        (Pool(1, 2), {"upgrade": 1}, Pool(2, 1)),
        (Pool(2, 0), {"upgrade": 1}, Pool(2, 1)),
        (Pool(2, 0), {"upgrade": 2}, Pool(3, 0)),
        (Pool(2, 1), {"downgrade": 1}, Pool(1, 2)),
        (Pool(0, 2), {"downgrade": 1}, Pool(0, 2)),
        (Pool(difficulty=2), {"upgrade_difficulty": 1}, Pool(challenge=1, difficulty=1)),
        (Pool(), {"upgrade_difficulty": 1}, Pool(difficulty=1)),
        (Pool(challenge=1), {"downgrade_difficulty": 3}, Pool(difficulty=1)),
        (Pool(2, 0), {"upgrade": 1, "downgrade": 1}, Pool(1, 2)),  # the other order would give two yellow
        (Pool(), {"setback": 2, "remove_setback": 1}, Pool(setback=1)),
        (Pool(setback=1), {"remove_setback": 2}, Pool()),
    ],
)
def test_dice_are_added_upgraded_downgraded_and_then_removed(pool, changes, result):
    assert pool.modified(**changes) == result


def test_talents_change_every_check():
    game = Game(sheet={"talents": {"boost": 1, "upgrade": 1, "upgrade difficulty": 1}})
    assert game.play("jack in; access").pool == "PPPBCD"


@pytest.mark.parametrize(
    ("faces", "reading"),
    [
        ("s", "1 success"),
        ("s f", "failure"),
        ("ss sa fh hh", "2 successes, 2 threat"),
        ("aa a fh", "failure, 2 advantage"),
        ("T", "1 success, 1 Triumph"),
        ("T ss s", "4 successes, 1 Triumph"),
        ("s X", "failure, 1 Despair"),
        ("T f", "failure, 1 Triumph"),
        ("T X", "failure, 1 Triumph, 1 Despair"),
        ("ss X", "1 success, 1 Despair"),
        ("", "failure"),
    ],
)
def test_symbols_cancel_but_triumph_and_despair_stay(faces, reading):
    assert str(Outcome.of(faces.split())) == reading
