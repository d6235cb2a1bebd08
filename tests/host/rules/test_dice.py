from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixmeters.errors import UserError
from sixmeters.rules.dice import D6, D10, AwaitingThrow, Dice, Die, Side, Throw

GHOST = ("a test", "Ghost", Side.RUNNERS)
ICE = ("a bite", "Hellhound", Side.DEFENDERS)


def awaited(roll, *arguments):
    with pytest.raises(AwaitingThrow) as stop:
        roll(*arguments)
    return stop.value.throw


def test_a_die_shows_its_number_or_its_symbols():
    assert (D10.shows(10), Die("Boost", 2, ("-", "sa")).shows(2)) == ("10", "sa")


def test_seeded_dice_repeat_and_are_fair():
    first, second = (Dice(Random(1)).roll([D10] * 5000, *GHOST) for _ in range(2))
    assert first == second
    assert sorted(counts := Counter(first)) == list(range(1, 11))
    assert all(abs(count - 500) < 85 for count in counts.values())  # four standard deviations


def test_given_faces_come_first_and_are_counted():
    dice = Dice(None, [10, 1])
    assert dice.roll([D10], *GHOST) + dice.roll([D6, D6], *ICE) == dice.faces == [10, 1, 3]
    assert dice.given_used == 2


def test_an_unlisted_roll_and_a_pick_leave_the_given_faces_alone():
    dice = Dice(None, [9])
    assert (dice.roll([D10], *GHOST, listed=False), dice.pick(4), dice.roll([D10], *GHOST)) == ([5], 0, [9])


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_given_face_must_be_on_the_die(face):
    with pytest.raises(UserError, match=f"gives {face} for a test, but a d6 shows 1 to 6"):
        Dice(None, [face]).roll([D6], *GHOST)
    with pytest.raises(UserError, match="a d6 shows 1 to 6"):
        Dice(None, [6, face]).roll_open_ended(D6, 1, *GHOST)


def test_only_the_side_with_real_dice_is_asked_and_only_for_the_dice_still_missing():
    dice = Dice(None, ask=[Side.RUNNERS], thrown=[8])
    assert dice.roll([D6], *ICE) == [3]
    assert awaited(dice.roll, [D10, D6, D6], *GHOST) == Throw(*GHOST, (D6, D6))


def test_given_faces_spare_a_real_throw():
    assert Dice(None, [2], [Side.RUNNERS], [5]).roll([D6, D6], *GHOST) == [2, 5]


def test_nobody_is_asked_for_a_pick_or_for_no_dice():
    dice = Dice(Random(1), ask=list(Side))
    assert {dice.pick(3) for _ in range(60)} == {0, 1, 2}
    assert dice.roll([], *GHOST) == dice.roll_open_ended(D6, 0, *GHOST) == []


def test_given_open_ended_faces_finish_one_die_before_the_next():
    dice = Dice(None, [6, 6, 2, 4, 6, 1, 5])
    assert dice.roll_open_ended(D6, 3, *GHOST) == [14, 4, 7]
    assert (dice.given_used, dice.faces) == (6, [6, 6, 2, 4, 6, 1])


def test_given_faces_may_run_out_in_the_middle_of_a_die():
    assert Dice(None, [2, 6]).roll_open_ended(D6, 3, *GHOST) == [2, 9, 3]


def test_real_open_ended_dice_are_thrown_as_a_pool_and_then_its_sixes():
    def roll(*thrown):
        return Dice(None, ask=[Side.RUNNERS], thrown=thrown).roll_open_ended(D6, 3, *GHOST)

    assert awaited(roll) == Throw(*GHOST, (D6,) * 3)
    assert awaited(roll, 6, 2, 6) == Throw("a test, each 6 again", "Ghost", Side.RUNNERS, (D6,) * 2)
    assert awaited(roll, 6, 2, 6, 1, 6).dice == (D6,)
    assert roll(6, 2, 6, 1, 6, 4) == [7, 2, 16]


@given(st.integers(), st.integers(0, 30), st.lists(st.integers(1, 6), max_size=10))
def test_an_open_ended_die_never_rests_on_its_top_face_and_no_face_is_lost(seed, count, faces):
    dice = Dice(Random(seed), faces)
    totals = dice.roll_open_ended(D6, count, *GHOST)
    assert len(totals) == count
    assert all(total % 6 for total in totals)
    assert sum(totals) == sum(dice.faces)


def test_nobody_is_asked_to_throw_again_a_six_that_is_already_enough():
    def roll(enough, *thrown):
        return Dice(None, ask=[Side.RUNNERS], thrown=thrown).roll_open_ended(D6, 2, *GHOST, enough)

    assert roll(6, 6, 2) == [6, 2]
    assert awaited(roll, 7, 6, 2).dice == (D6,)
    assert roll(7, 6, 2, 6) == [12, 2]
