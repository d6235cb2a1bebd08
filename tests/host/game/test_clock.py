import pytest

from sixmeters.game.game import Game
from sixmeters.game.inputs import Command
from sixmeters.game.journal import Journal
from sixmeters.rules.dice import NoSuchFace
from tests.host.rig import KENNEL, scenario


def kinds(game):
    return [(entry.architecture, event.kind) for entry in game.journal.entries() for event in entry.events]


def test_time_that_is_due_at_a_site_is_played_before_its_next_move():
    sites = {name: {"architecture": KENNEL, "time_limit": "5 s"} for name in ("Bank", "Shed")}
    game = Game(scenario(architectures=sites), Journal(), 1, with_props=False)
    game.command(Command("GM", "start"))
    game.advance(5000, at_once=False)
    game.command(Command("Ghost", "jack in Shed"))
    assert kinds(game)[2:] == [("Shed", "time_up"), ("Shed", "refused")]
    assert [game.catch_up(), game.catch_up()] == [True, False]
    assert kinds(game)[4:] == [("Bank", "time_up")]


def test_an_input_that_met_an_impossible_given_face_works_when_it_comes_again():
    game = Game(scenario(), Journal(), 1, dice=[11], with_props=False)
    game.command(Command("Ghost", "jack in"))
    with pytest.raises(NoSuchFace):
        game.command(Command("Ghost", "pathfinder"))
    [entry] = game.command(Command("Ghost", "pathfinder"))
    assert 1 <= entry.dice[0] <= 10
