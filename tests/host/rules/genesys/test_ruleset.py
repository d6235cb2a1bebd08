import pytest

from tests.host.rules.genesys.helpers import Game


@pytest.mark.parametrize(
    ("rules", "harm", "cost"),
    [
        ("{}", True, (3, 0, 1, "unsafe")),
        ("{}", False, (0, 0, 0, "safe")),
        ("{cut_off: {wounds: 2, traces: 2}}", True, (0, 2, 2, "unsafe")),
        ("{cut_off: None}", True, (0, 0, 0, "unsafe")),
    ],
)
def test_the_house_rule_for_being_cut_off(rules, harm, cost):
    game = Game(rules=rules).facing().play("operate door")
    game.rules.cut_off(game.table, "Ghost", harm)
    assert (game["strain"], game["wounds"], game["traces"], game["last_exit"]) == cost
    assert (game["jacked_in"], game["access"], game.devices("released")) == (False, False, ["door"])


def test_a_cut_off_that_knocks_a_runner_out_is_one_exit():
    game = Game().inside().play("GM: set strain Ghost 10")
    game.rules.cut_off(game.table, "Ghost", True)
    assert len(game.events("jacked_out")) == 1
    assert "out cold" in game.refusal("jack in")


@pytest.mark.parametrize(("ice", "track", "harm"), [("Hornet", "strain", 3), ("Guillotine", "wounds", 4)])
@pytest.mark.parametrize("over", [0, 1])
def test_a_runner_drops_only_past_a_threshold(ice, track, harm, over):
    game = Game(ice).facing().play(f"GM: set {track} Ghost {12 - harm + over}; break", "a")
    assert game["jacked_in"] == (not over)
    assert len(game.events("flatlined")) == (over and track == "wounds")
    assert ("spend Momentum" in game.open_moves()) == (not over)


def test_an_edited_scenario_keeps_the_state_of_play():
    game = Game("Shutter, Hornet").facing().play("break; GM: set strain Ghost 4", "ssss")
    layout = game.read_layout(
        {"subsystems": [{"name": "Vault", "ice": "Shutter", "commands": "operate door"}]}
    )
    game.table.layout, game.table.net = layout, game.rules.new_net(layout, game.table.net)
    game.table.runners["Ghost"] = game.rules.new_runner("Ghost", game.sheet, game.table.runners["Ghost"])
    assert (game.in_the_vault, game["strain"]) == (True, 4)


def test_the_game_master_opens_ice_by_its_name_or_its_subsystem():
    game = Game("Shutter, Hornet, Bouncer").facing()
    assert game.play("GM: open Shutter").open_moves()[0] == "break ice Hornet"
    assert game.play("GM: open Vault").in_the_vault


def test_the_game_master_restores_a_runner():
    game = Game().inside().hunted(3).play("GM: set wounds Ghost 20; GM: restore Ghost; jack in")
    assert (game["wounds"], game["traces"], game["jacked_in"]) == (0, 0, True)


@pytest.mark.parametrize("move", ["set strain Ghost", "set damage Ghost 5", "set wounds Ghost -1"])
def test_an_overrule_needs_a_number_in_range(move):
    assert "a number from 0 to" in Game().refusal(f"GM: {move}")
