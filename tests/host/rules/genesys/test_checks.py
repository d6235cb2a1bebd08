"""Exact odds, by playing a move once for each thing that its own pool can show."""

import json
from fractions import Fraction
from math import prod

import pytest

from tests.host.rules.genesys.helpers import PERSON, Game, faces_by_tally

GATES = "{ice: {Two: {type: barrier, strength: 2}, Four: {type: code gate, strength: 4}}}"


def outside(**keys):
    return Game(**keys).play("jack in")


def result(game):
    return next(roll.result for event in game.table.events for roll in event.rolls)


def has_access(game):
    return game["access"]


def broke(game):
    return game.ice().state.startswith("down")


def facing(ice, icebreaker=None):
    game = Game(ice, rules=GATES).facing()
    return game.play(f"activate {icebreaker}") if icebreaker else game


def being_traced():
    return Game(sheet={"intellect": 4}).inside().hunted()


def succeeded_with_threat(game):
    return has_access(game) and "threat" in result(game)


def was_traced(game):
    return any(event.rolls for event in game.events("threat"))


CASES = {
    "aa_dd": (lambda: outside(sheet={"intellect": 2, "hacking": 0}), "access", "AADD", has_access),
    "ppa_dd": (outside, "access", "PPADD", has_access),
    "ppa_ddd_bs": (
        lambda: outside(security="Hard", sheet={"talents": {"boost": 1, "setback": 1}}),
        "access",
        "PPABDDDS",
        has_access,
    ),
    "break_4_with_2": (lambda: facing("Four", "Hairpin"), "break", "PPADD", broke),
    "break_4_bare": (lambda: facing("Four"), "break", "PPADD", broke),
    "break_2_with_3": (lambda: facing("Two", "Prybar"), "break", "PPADD", broke),
    "trace_opposed": (being_traced, "Sy: trace", "PPACCDD", was_traced),
    "lockout_no_trace": (
        lambda: Game().inside().hunted(),
        "Sy: lockout",
        "PPADDDDD",
        lambda g: not g["access"],
    ),
    "burn_two_steps": (
        lambda: Game(sheet={"intellect": 4, "hacking": 3}, sysop=PERSON).inside(),
        "burn system",
        "PPPADDDD",
        lambda game: game.meter("System damage") >= 2,
    ),
    "triumph": (being_traced, "Sy: trace", "PPACCDD", lambda game: "Triumph" in result(game)),
    "success_with_threat": (outside, "access", "PPADD", succeeded_with_threat),
}


@pytest.fixture
def exact(shared):
    rows = json.loads((shared / "rules/odds.json").read_text("utf-8"))["genesys"]
    return {row["id"]: Fraction(row["exact"]) for row in rows}


def test_every_known_probability_has_a_case(exact):
    assert exact.keys() == CASES.keys()


@pytest.mark.parametrize("case", CASES)
def test_the_engine_gives_the_exact_probability(exact, case):
    set_up, move, pool, happened = CASES[case]
    game = set_up()
    start = game.stored()
    assert game.play(move).pool == pool
    dice = game.table.dice.throws[-1][1]
    hits = 0
    for shown, (_, ways) in faces_by_tally(dice).items():
        game.restore(start)
        game.table.events.clear()
        hits += ways * happened(game.play(move, shown))
    assert Fraction(hits, prod(die.sides for die in dice)) == exact[case]
