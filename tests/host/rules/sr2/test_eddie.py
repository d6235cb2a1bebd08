"""The quick decking rule's own worked example: Slippery Eddie against a mall's Orange-6."""

import pytest

from tests.host.rules.sr2.decking import Decking, dice

EDDIES_DICE = (6, 2, 6, 2, 4, 4, 4, 2, 1, 1)
THE_MALLS_DICE = (6, 4, 6, 4, 6, 3, 6, 1, 6, 1, 2)


def first_task(persona=3, then=(), body=6):
    sheet = {"computer": 5, "karma_pool": 3, "task_pool": 1, "deck": "Fuchi-4", "body": body}
    sheet |= dict.fromkeys(("masking", "evasion", "sensors"), persona)
    system = {"tasks": ["operate mall security", "read Paydata"]}
    faces = (*EDDIES_DICE, *THE_MALLS_DICE, *then)
    return Decking("Orange-6", sheet, system=system, faces=faces).play("task mall security")


@pytest.mark.parametrize(("persona", "systems_target"), [(3, 4), (4, 5)])
def test_security_goes_off_and_the_mall_strikes_back(persona, systems_target):
    run = first_task(persona)
    assert run.checks()[:2] == [(8, 6, 2), (6, systems_target, 5)]
    assert run.of("progress")[0].rolls[0].faces == ["8", "8", "4", "4", "4", "2", "1", "1"]
    assert [event.detail["device"] for event in run.of("operated")] == ["mall security"]
    (response,) = run.of("threat")
    assert response.rolls[0].faces == ["10", "10", "9", "7", "7", "2"]
    assert "6S stun and 6M to the deck" in response.text
    assert run.facts("notified") == (False,)


@pytest.mark.parametrize(("successes", "boxes"), list(enumerate([6, 6, 3, 3, 1, 1, 0])))
def test_he_resists_the_stun_at_6(successes, boxes):
    run = first_task(then=dice(successes, 6))
    assert run.checks()[2] == (6, 6, successes)
    assert run.facts("stun") == (boxes,)


@pytest.mark.parametrize(("successes", "boxes"), list(enumerate([3, 3, 1, 1, 0])))
def test_his_deck_resists_at_3(successes, boxes):
    run = first_task(then=dice(0, 6) + dice(successes, 4))
    assert run.checks()[3] == (4, 3, successes)
    assert run.facts("deck_damage") == (boxes,)


@pytest.mark.parametrize(("resisted", "target"), [(6, 12), (0, 15)])
@pytest.mark.parametrize(("successes", "systems_target"), [(0, 2), (1, 2), (2, 3)])
def test_a_second_task_is_far_harder(resisted, target, successes, systems_target):
    run = first_task(then=dice(resisted, 6) + dice(0, 4) + dice(successes, 8)).play("task Paydata")
    assert run.targets() == [target, systems_target]
