"""Calls the ruleset: hands it dice, takes back a call that stops half way, and waits for real dice."""

import logging
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby
from random import Random

from sixmeters.errors import UserError
from sixmeters.game.consequences import follow
from sixmeters.game.state import Call, Waiting
from sixmeters.game.step import Step
from sixmeters.rules.dice import AwaitingThrow, Dice, Die, Side, Throw
from sixmeters.rules.events import Event, Kind
from sixmeters.rules.moves import GM, JACK_IN, Move, Refused
from sixmeters.rules.protocol import AnyRuleset, AnyTable

ROLL = "roll"

log = logging.getLogger(__name__)


def act(step: Step, actor: str, move: Move) -> None:
    make(step, Call("act", actor, move.verb, move.argument))


def cut_off(step: Step, runner: str, harm: bool) -> None:
    step.seat(runner).watch = None
    make(step, Call("cut_off", runner, harm=harm))


def make(step: Step, call: Call) -> None:
    """Makes the call now or, while dice are awaited, in its turn."""
    inside = step.world.jacked_in(step.architecture)
    call.frozen = [name for name in inside if name != call.actor and step.world.is_frozen(name)]
    if not (waiting := step.site.progress.waiting):
        _begin(step, call)
    elif call.method == "elapse" and waiting.behind and waiting.behind[-1].method == "elapse":
        waiting.behind[-1].ms += call.ms
    else:
        waiting.behind.append(call)


def roll(step: Step, actor: str, said: str) -> None:
    """Takes the faces of real dice. With none said, the computer throws them."""
    waiting = step.site.progress.waiting
    if not waiting:
        raise Refused("no dice are awaited")
    if not may_throw(waiting.throw, actor, step.world.scenario.runners):
        raise Refused("these dice are not yours to roll")
    dice = waiting.throw.dice
    words = re.findall(r"[^\s,;]+", said)
    if len(words) > len(dice):
        raise Refused(f"that is {len(words)} dice, and the roll is {describe(dice)}")
    random = Random(f"{waiting.seed}/{step.number}")
    faces = [_face(word, die) for word, die in zip(words, dice, strict=False)]
    faces = faces or [random.randint(1, die.sides) for die in dice]
    step.site.progress.waiting = None
    step.undoable = True
    _attempt_aloud(step, waiting.call, waiting.seed, waiting.thrown + faces, waiting.told)
    for call in waiting.behind:
        if still := step.site.progress.waiting:
            still.behind.append(call)
        else:
            _attempt_aloud(step, call, _seed(step, call), [], 0)


def may_throw(throw: Throw, actor: str, runners: Collection[str]) -> bool:
    if actor not in runners:
        return actor == GM or throw.side is Side.DEFENDERS
    return throw.side is Side.RUNNERS and (throw.by == actor or throw.by not in runners)


def describe(dice: tuple[Die, ...]) -> str:
    """Such as `3 d6`, or `2 Ability, 1 Difficulty`, in the order in which faces are said."""
    return ", ".join(f"{len(list(same))} {name}" for name, same in groupby(die.name for die in dice))


def _face(word: str, die: Die) -> int:
    for face in range(1, die.sides + 1):
        if word == str(face) or (die.symbols and sorted(word.lower()) == sorted(die.shows(face).lower())):
            return face
    if word == "0" and die.sides == 10 and not die.symbols:
        return 10  # as it is printed on most ten-sided dice
    shown = ", ".join(dict.fromkeys(die.symbols)) or f"1 to {die.sides}"
    raise Refused(f"{word} is not a face of the {die.name}, which shows {shown}")


def _seed(step: Step, call: Call) -> str:
    site = step.site
    site.calls += call.method != "elapse"
    when = site.clock_ms if call.method == "elapse" else ""
    return f"{step.journal.facts['seed']}/{step.architecture}/{site.group}/{site.calls}/{when}"


def _begin(step: Step, call: Call) -> None:
    calls = step.site.calls
    try:
        _attempt(step, call, _seed(step, call), [], 0)
    except Refused:
        step.site.calls = calls  # a refusal costs nothing, not even the next roll
        raise


def _attempt_aloud(step: Step, call: Call, seed: str, thrown: list[int], told: int) -> None:
    """For a call whose input is long past, so that nobody else is there to report its refusal."""
    try:
        _attempt(step, call, seed, thrown, told)
    except Refused as refusal:
        step.runner = call.actor if call.actor in step.world.scenario.runners else None
        step.refuse(refusal)


def _attempt(step: Step, call: Call, seed: str, thrown: list[int], told: int) -> None:
    world, scenario = step.world, step.world.scenario
    if call.method == "cut_off" and not world.seats[call.actor].run.jacked_in:
        return
    dice = Dice(Random(seed) if scenario.luck else None, step.given_dice, scenario.real_dice, thrown)
    table = world.table(step.architecture, dice, call.frozen)
    net, runners = world.nets.snapshot(step.architecture), [*map(world.runners.snapshot, table.runners)]
    world.nets.edit(step.architecture)
    for name in table.runners:
        world.runners.edit(name)
    try:
        _call(scenario.ruleset, table, call)
    except Exception as stop:
        world.nets.restore(net)
        for runner in runners:
            world.runners.restore(runner)
        if isinstance(stop, AwaitingThrow):
            _wait(step, Waiting(call, stop.throw, seed, thrown, len(table.events)), table.events[told:])
            return
        if call.verb == JACK_IN and call.actor in table.runners and not world.seats[call.actor].run.jacked_in:
            step.seat(call.actor).watch = None
        if isinstance(stop, Refused | UserError):
            raise
        # A live game must outlast a fault in one rule.
        log.exception("%s failed", call)
        step.tell(Kind.FAULT, f"The rules broke down ({type(stop).__name__}), so nothing has changed.")
        return
    del step.given_dice[: dice.given_used]
    step.faces += dice.faces
    routine = call.method in ("elapse", "end_round") and all(
        event.kind is Kind.NOTE for event in table.events
    )
    step.undoable |= not routine
    if call.method == "act" and step.site.round_left_ms is None:
        step.site.round_left_ms = scenario.round_ms
    for position, event in enumerate(table.events):
        event.told = position < told
        follow(step, event, call)


def _call(rules: AnyRuleset, table: AnyTable, call: Call) -> None:
    match call.method:
        case "act":
            rules.act(table, call.actor, Move(call.verb, call.argument))
        case "cut_off":
            rules.cut_off(table, call.actor, call.harm)
        case "end_round":
            rules.end_round(table)
        case "elapse":
            rules.elapse(table, call.ms)


def _wait(step: Step, waiting: Waiting, so_far: list[Event]) -> None:
    step.site.progress.waiting = waiting
    step.undoable = True
    # Nothing has happened yet, so no light or door may follow, but people need to know what they roll for.
    step.events += [replace(event, kind=Kind.NOTE, detail={}, deed=None) for event in so_far]
    throw = waiting.throw
    runner = throw.by if throw.by in step.world.scenario.runners else None
    text = f"{throw.by}: roll {describe(throw.dice)} for {throw.label}."
    for die in dict.fromkeys(die for die in throw.dice if die.symbols):
        text += f" {die.name}: {' '.join(dict.fromkeys(die.symbols))}."
    step.events.append(Event(Kind.THROW, text, runner, hidden=throw.side is Side.DEFENDERS))
