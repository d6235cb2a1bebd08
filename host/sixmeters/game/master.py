"""The game master's moves in any game. They take the same path as a player's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from sixmeters.errors import did_you_mean
from sixmeters.game import consequences, kit, playing, presence, referee, rewind
from sixmeters.game.state import Call
from sixmeters.game.step import Step
from sixmeters.game.world import World
from sixmeters.rules.events import Deed, Event, Kind
from sixmeters.rules.moves import GM, Action, Move, Refused
from sixmeters.rules.spec import duration_ms, find


def split_runner(world: World, said: str) -> tuple[str | None, str]:
    """The runner whom these words begin with, and the rest. A lone runner need not be named."""
    words, runners = said.split(), world.scenario.runners
    for count in range(len(words), 0, -1):
        if runner := find(" ".join(words[:count]), runners):
            return runner, " ".join(words[count:])
    return (next(iter(runners)) if len(runners) == 1 else None), said


def devices(world: World, architecture: str) -> list[str]:
    """Those that can be operated from this architecture, and those wired to its props."""
    scenario = world.scenario
    deeds = scenario.ruleset.deeds(scenario.architectures[architecture].layout)
    here = world.access_points(architecture)
    wired = [name for name, device in scenario.devices.items() if device.access_point in here]
    return sorted({*wired, *(deed.name for deed in deeds if deed.verb == "operate")})


def _one_of(said: str, known: list[str]) -> str:
    if found := find(said, known) if said or len(known) != 1 else known[0]:
        return found
    raise Refused(f"{said or 'say which'}: {did_you_mean(said, known)}")


def _runner_and_rest(step: Step, said: str) -> tuple[str, str]:
    runner, rest = split_runner(step.world, said)
    return runner or _one_of(said, list(step.world.scenario.runners)), rest


def _runner(step: Step, said: str) -> str:
    return _one_of(said, list(step.world.scenario.runners))


def _duration_ms(said: str) -> int:
    try:
        return duration_ms(said)
    except ValueError as error:
        raise Refused(str(error)) from error


def _start(step: Step, said: str) -> None:
    if step.world.is_paused(step.architecture):
        _resume(step, said)
    elif step.site.started:
        raise Refused("the game has already started")
    consequences.start(step)


def _pause(step: Step, said: str) -> None:
    if step.site.paused:
        raise Refused("the game is already paused")
    step.site.paused = True
    presence.rewatch(step, step.world.present(step.architecture))
    step.tell(Kind.PAUSED, "The game is paused. Nobody is harmed for stepping away.")


def _resume(step: Step, said: str) -> None:
    world = step.world
    if not world.is_paused(step.architecture):
        raise Refused("the game is not paused")
    step.site.paused, step.resumes = False, True
    # A watch that outlived a restart stands: its prop may yet hand over an exit.
    presence.rewatch(step, [name for name in world.present(step.architecture) if not world.seats[name].watch])
    step.tell(Kind.RESUMED, "The game goes on.")


def _reset(step: Step, said: str) -> None:
    if said.lower() not in ("", "keep"):
        raise Refused("say 'reset', or 'reset keep' to carry the runners on as they are")
    rewind.reset(step, keep_runners=bool(said))


def _add_time(step: Step, said: str) -> None:
    if step.world.time_left_ms(step.architecture) is None:
        raise Refused("there is no time limit")
    ms = _duration_ms(said.removeprefix("-"))
    left = step.world.time_left_ms(step.architecture) or 0
    step.site.added_ms += max(-ms, min(0, 1 - left)) if said.startswith("-") else ms
    step.tell(Kind.NOTE, f"The game master {'took off' if said.startswith('-') else 'added'} {ms // 1000} s.")


def _wait(step: Step, said: str) -> None:
    referee.make(step, Call("elapse", ms=_duration_ms(said)))


def _hint(step: Step, said: str) -> None:
    prepared = step.world.scenario.architectures[step.architecture].hints
    if said.isdecimal() and 1 <= int(said) <= len(prepared):
        said = prepared[int(said) - 1]
    elif prepared and said.isdecimal() and len(said) <= 2:  # a longer number may be a lock's code
        raise Refused(f"the scenario's hints are numbered 1 to {len(prepared)}")
    if not (text := said or next((hint for hint in prepared if hint not in step.site.hints), "")):
        raise Refused("the scenario has no more hints: say your own after 'hint'")
    step.site.hints.append(text)
    step.tell(Kind.HINT, text)


def _operate(step: Step, said: str) -> None:
    device = _one_of(said, devices(step.world, step.architecture))
    text = f"The game master operates {device}."
    step.undoable = True
    consequences.follow(
        step, Event(Kind.OPERATED, text, detail={"device": device}, deed=Deed("operate", device))
    )


def _rest(step: Step, said: str) -> None:
    device = _one_of(said, devices(step.world, step.architecture))
    if device in step.site.progress.devices:
        step.site.progress.devices.remove(device)
    step.undoable = True
    step.tell(Kind.RELEASED, f"{device} is back at rest.", device=device)


def _release(step: Step, said: str) -> None:
    for device in list(step.site.progress.devices):
        _rest(step, device)
    step.tell_gm(Kind.NOTE, "Every output is at rest.")


def _win(step: Step, said: str) -> None:
    if not (left := step.world.goals_left(step.architecture)):
        raise Refused("no goal is left to reach")
    step.undoable = True
    for goal in left:
        if goal.verb == "operate":
            _operate(step, goal.name)
        else:
            text = f"The game master grants the goal: {goal.verb} {goal.name}."
            consequences.follow(step, Event(Kind.NOTE, text, deed=goal))


def _reveal(step: Step, said: str) -> None:
    name = _one_of(said, [name for name in step.world.scenario.access_points if step.world.is_dark(name)])
    step.undoable = True
    consequences.follow(
        step, Event(Kind.FOUND, f"Access point found: {name}.", detail={"access_point": name})
    )


def _overrule_range(word: Literal["in", "out", "wall"] | None, means: str) -> Callable[[Step, str], None]:
    def overrule(step: Step, said: str) -> None:
        runner = _runner(step, said)
        step.seat(runner).overrule = word
        step.tell(Kind.NOTE, f"By the game master's word {runner} {means}.", runner)
        if word in ("out", "wall"):
            referee.cut_off(step, runner, harm=True)
        else:
            presence.rewatch(step, [runner])

    return overrule


class Verb(NamedTuple):
    do: Callable[[Step, str], None]
    help: str
    scope: Literal["everywhere", "runner", "architecture"] = "architecture"  # where it goes, unless told


VERBS = {
    "start": Verb(_start, "start the clock and let runners in", "everywhere"),
    "pause": Verb(_pause, "stop the clock and every move", "everywhere"),
    "resume": Verb(_resume, "go on after a pause or a restart", "everywhere"),
    "undo": Verb(lambda step, said: rewind.undo(step), "take back the last step"),
    "reset": Verb(_reset, "ready for the next group; 'reset keep' carries the runners on", "everywhere"),
    "add time": Verb(_add_time, "TIME: more on the clock, or less with a minus sign"),
    "wait": Verb(_wait, "TIME: let that much pass in the story, at once", "everywhere"),
    "hint": Verb(_hint, "[NUMBER or TEXT]: give the next hint, that one, or your own"),
    "operate": Verb(_operate, "DEVICE: work it as a runner would"),
    "rest": Verb(_rest, "DEVICE: put it back to rest"),
    "release": Verb(_release, "put every device back to rest", "everywhere"),
    "win": Verb(_win, "grant every goal, operating those that are devices"),
    "reveal": Verb(_reveal, "ACCESS POINT: light a hidden one"),
    "in range": Verb(_overrule_range("in", "is in range"), "RUNNER: whatever the prop says", "runner"),
    "out of range": Verb(_overrule_range("out", "is out of range"), "RUNNER: throws them out", "runner"),
    "wall": Verb(_overrule_range("wall", "is behind a wall"), "RUNNER: throws them out", "runner"),
    "follow": Verb(
        _overrule_range(None, "is ranged by the prop"), "RUNNER: the prop decides again", "runner"
    ),
    "enrol": Verb(
        lambda step, said: kit.enrol(step, *_runner_and_rest(step, said)),
        "RUNNER [BADGE]: give them that badge, or the next one tapped",
        "runner",
    ),
    "lend": Verb(
        lambda step, said: kit.lend(step, *_runner_and_rest(step, said)),
        "RUNNER [TAG]: lend that tag, or a free one",
        "runner",
    ),
    "return": Verb(
        lambda step, said: kit.take_back(step, _runner(step, said)), "RUNNER: take it back", "runner"
    ),
    "revoke": Verb(
        lambda step, said: kit.revoke(step, _runner(step, said)), "RUNNER: end their link", "runner"
    ),
    referee.ROLL: Verb(
        lambda step, said: presence.roll(step, GM, said), "[FACES]: enter real dice, for anybody"
    ),
}


def overrule(step: Step, move: Move) -> None:
    if move.verb in VERBS:
        VERBS[move.verb].do(step, move.argument)
    elif why := playing.awaiting_dice(step.world, step.architecture):
        raise Refused(why)
    else:
        referee.act(step, GM, move)


def actions(world: World, architecture: str) -> list[Action]:
    """The game's own overrules. Those of VERBS are the same in every game, so a page lays them out itself."""
    overrules = world.scenario.ruleset.actions(world.table(architecture), GM)
    if why := playing.awaiting_dice(world, architecture):
        overrules = [replace(action, barred=why) for action in overrules]
    return playing.throw_action(world, architecture, GM) + overrules
