"""Mistakes that other netrunning tools have shipped."""

import pytest

from tests.host.rules.red.helpers import HIT, QUICK, Game


def test_ice_does_not_roll_for_initiative_and_needs_nobody_in_the_queue():
    game = Game("[Wisp]").play("jack in; end")
    assert game.rolls("Initiative") == []
    assert game.rollers("Attack") == ["Wisp"]


def test_a_speed_booster_adds_to_the_speed_check_and_not_to_initiative():
    game = Game("[empty, Wisp]", programs="Speedy Gonzalvez", ref=6, others={"Pal": {}})
    game.play("jack in; run Speedy Gonzalvez; Pal: jack in; down")
    assert game.totals("Initiative") == [11, 11]
    assert game.totals("Speed") == [14, 9]


@pytest.mark.parametrize(
    ("attacker", "target", "dice"),
    [("Sword", "Wisp", 3), ("Sword", "Worm", 2), ("Banhammer", "Wisp", 2), ("Banhammer", "Worm", 3)],
)
def test_sword_and_banhammer_roll_the_dice_for_their_target(attacker, target, dice):
    game = Game("[Wisp]", programs=attacker, crew="red", others={"Foe": {"crew": "blue", "programs": "Worm"}})
    game.play("jack in; Foe: jack in; Foe: run Worm").play(f"run {attacker} {target}", *HIT)
    assert [len(roll.faces) for roll in game.rolls("Damage")] == [dice]


def test_armor_softens_a_programs_damage():
    foe = {"crew": "blue", "programs": "Hellbolt"}
    game = Game("[empty]", programs="Armor", others={"Foe": foe}).play("jack in; run Armor; Foe: jack in")
    assert game.play("Foe: run Hellbolt", *HIT, 6, 3)["hp"] == 35


def test_boosters_stack():
    game = Game("[Password DV15, File]", programs="Worm x2").play("jack in; run Worm; run Worm; backdoor")
    assert game.totals("Backdoor") == [16]


def test_a_demon_defends_with_its_interface_and_not_its_combat_number():
    game = Game("[Imp]").play("jack in; zap")
    assert game.rolls("Defence")[0].modifiers == [("Interface", 3)]
    assert game.rez("Imp") == 10


def test_a_slide_is_rolled_against_the_ice_and_not_the_floors_dv():
    game = Game("[File DV30 + Skunk, empty]").play("jack in; slide down")
    assert (game.totals("Slide"), game.totals("Perception"), game["floor"]) == ([12], [7], 2)


def test_saving_a_file_costs_no_action():
    game = Game("[File Payroll DV6]", interface=1).play("jack in; cloak; copy")
    assert game["saved"] == ["Payroll"]


def test_a_floor_holds_several_ice():
    game = Game("[Raven + Wisp + Hellhound]").play("jack in", *QUICK * 3)
    assert list(game.threats()) == ["Raven", "Wisp", "Hellhound"]


def test_an_architecture_has_several_branches_and_branches_of_branches():
    game = Game("[{branches: [[File], [{branches: [[File]]}, File]]}, empty, empty, empty]")
    assert set(game.places("GM")) == {"1", "2", "3", "4", "2a", "2b", "3b", "3c"}
    assert game.play("jack in; down b; down 3c").places().keys() == {"1", "2b", "3c"}


def test_the_player_is_not_shown_the_whole_map():
    game = Game("[File, Password DV8, Hellhound]")
    assert game.places() == {}
    assert game.play("jack in").places() == {"1": "File 1"}
    assert "Hellhound" not in repr((game.view(), game.rules.actions(game.table, "Ghost"), game.log()))
