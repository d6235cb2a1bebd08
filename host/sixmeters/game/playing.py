"""The moves of runners and defenders: what the room bars, before the rules have their say."""

from dataclasses import replace

from sixmeters.game import presence, referee
from sixmeters.game.state import Call
from sixmeters.game.step import Step
from sixmeters.game.world import World
from sixmeters.rules.dice import Side
from sixmeters.rules.moves import END, GM, JACK_IN, Action, Move, Refused

FROZEN = "your signal is lost: stand near the access point with your tag uncovered"


def barred(world: World, architecture: str, actor: str) -> str | None:
    """Why this actor can make no move at all."""
    if why := world.closed(architecture):
        return why
    if why := awaiting_dice(world, architecture):
        return why
    if actor in world.scenario.runners and world.is_frozen(actor):
        away = not world.online.get(world.seats[actor].run.access_point or "")
        return "the access point is off line, and your run waits for it" if away else FROZEN
    return None


def awaiting_dice(world: World, architecture: str) -> str | None:
    if not (waiting := world.sites[architecture].progress.waiting):
        return None
    if waiting.throw.side is Side.DEFENDERS:
        return "the game master must roll first"
    return f"{waiting.throw.by} must first roll for {waiting.throw.label}"


def play(step: Step, actor: str, move: Move) -> None:
    world = step.world
    if move.verb == referee.ROLL:
        presence.roll(step, actor, move.argument)
    elif why := barred(world, step.architecture, actor):
        raise Refused(why)
    elif move.verb == END and world.scenario.round_ms:
        raise Refused("the clock ends each round")
    elif move.verb == JACK_IN and actor in world.scenario.runners:
        access_point = presence.choose_access_point(world, actor, move.argument)
        if why := _entry_barred(world, actor, access_point):
            raise Refused(why)
        presence.request_entry(step, actor, access_point)
    else:
        referee.act(step, actor, move)
        if world.scenario.round_ms and not step.site.started:
            # No clock runs yet, so nothing else would give back the actions that a Jack In needs.
            referee.make(step, Call("end_round"))


def _entry_barred(world: World, runner: str, access_point: str) -> str | None:
    if world.needs_watch(runner) and not world.online.get(access_point):
        return "the access point is off line"
    return presence.entry_barred(world, runner, access_point)


def throw_action(world: World, architecture: str, actor: str) -> list[Action]:
    waiting = world.sites[architecture].progress.waiting
    if not waiting or not referee.may_throw(waiting.throw, actor, world.scenario.runners):
        return []
    throw = waiting.throw
    whose = f"{throw.by}: " if actor == GM else ""
    return [Action(Move(referee.ROLL), f"{whose}Roll for {throw.label}", asks=referee.describe(throw.dice))]


def actions(world: World, architecture: str, actor: str) -> list[Action]:
    offered = throw_action(world, architecture, actor)
    room_bars = barred(world, architecture, actor)
    for action in world.scenario.ruleset.actions(world.table(architecture), actor):
        if action.move.verb == END and world.scenario.round_ms:
            continue
        why = room_bars or action.barred
        if action.move.verb == JACK_IN and actor in world.scenario.runners and not why:
            try:
                why = _entry_barred(world, actor, presence.choose_access_point(world, actor, ""))
            except Refused as refusal:
                why = str(refusal)
        offered.append(replace(action, barred=why))
    return offered
