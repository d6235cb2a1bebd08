"""A scenario that is edited in the middle of a game."""

from tests.host.rules.red.helpers import SLOW, Game


def edited(game, floors, **sheet):
    new = Game(floors, **sheet)
    new.table.net = new.rules.new_net(new.layout, game.table.net)
    new.table.runners["Ghost"] = new.rules.new_runner(
        "Ghost", new.sheets["Ghost"], game.table.runners["Ghost"]
    )
    return new


def test_wounds_place_open_locks_and_a_chase_are_kept():
    game = Game("[Password DV5, Asp + Wisp]", programs="Worm, Armor")
    game.play("jack in; backdoor; run Armor; down; zap Wisp", 5, *SLOW, *SLOW, 6)
    game = edited(game, "[Password DV9, Asp + Wisp, File]", hp=50, programs="Worm, Armor, Sword")
    assert (game["hp"], game["floor"], game.rez("Wisp")) == (48, 2, 10)
    assert game.programs() == [("Armor", "running"), ("Sword", "ready")]
    assert game.play("up; down; down").threats() == {"Asp": "chasing you", "Wisp": "chasing you"}


def test_a_runner_whose_floor_node_and_foes_were_removed_can_play_on_from_the_top():
    layout = (
        "{floors: [empty, Control Node DV5 + Wisp], demons: Imp, netrunners: {Sysop: {interface: 1, hp: 9}}}"
    )
    game = edited(Game(layout).play("jack in; down; control; operate; end"), "[File Note]")
    assert (game.places(), game.threats()) == ({"1": "Note"}, {})
    assert game.play("end; copy; jack out")["saved"] == ["Note"]
