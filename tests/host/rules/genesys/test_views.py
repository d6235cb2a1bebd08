from tests.host.rules.genesys.helpers import COMPUTER, Game


def test_a_runner_learns_of_nothing_that_they_have_not_met():
    game = Game("Shutter, Hornet", password="wren").play("jack in")

    def known():
        return f"{game.view()} {game.rules.actions(game.table, 'Ghost')} {game.log()}"

    assert not [secret for secret in ("Vault", "wren", "Shutter") if secret in known()]
    game.play("access; enter Vault", "s")
    assert "Shutter" in known()
    assert not [secret for secret in ("Hornet", "door", "Memo") if secret in known()]


def test_a_sysop_sees_only_the_runners_who_are_spotted():
    game = Game().facing()
    assert [place.who for place in game.view("GM").places] == [[], ["Ghost"]]
    assert "Ghost" not in f"{game.view('Sy')} {game.rules.actions(game.table, 'Sy')}"
    assert game.hunted().view("Sy").places[1].who == ["Ghost"]


def test_the_strip_deepens_with_access_and_each_subsystem():
    game = Game()
    moves = ["jack in", "GM: admit Ghost", "enter Lobby", "enter Vault", "jack out"]
    assert [game.play(move).view().depth for move in moves] == [0, 1, 2, 3, 0]


def test_the_strips_danger_rises_with_ice_and_traces():
    game = Game("Shutter").inside()
    moves = ["enter Lobby", "enter Vault", "GM: set traces Ghost 1", "GM: set traces Ghost 3", "jack out"]
    assert [game.play(move).view().danger for move in moves] == [0, 1, 2, 3, 0]


def test_a_run_is_told_in_the_shared_events():
    game = Game("Hornet").play("jack in; access; enter Vault", "s").next_round().play("break").next_round()
    game.play("break; operate door; jack out", "sssss")
    assert [event.kind for event in game.table.events if event.kind != "note"] == [
        *("jacked_in", "progress", "moved", "threat", "denied", "hurt"),
        *("progress", "control", "operated", "released", "jacked_out"),
    ]


def test_the_sysops_own_fortunes_do_not_reach_the_runner_or_the_strip():
    for game in Game(), Game(sysop=COMPUTER):
        game.inside().play("GM: set damage system 2").table.events.clear()
        game.play("end; Sy: repair" if game.rules.defenders(game.table) else "end", "s")
        (repair,) = (event for event in game.table.events if event.rolls)
        assert (repair.kind, repair.shown_to("Ghost")) == ("note", False)
