"""Getting in and out: the host's half of fair play. The prop decides range; this applies what it says."""

from dataclasses import replace

from accesspoint.wire import LEASE_MS, MAX_WATCHES
from sixmeters.errors import did_you_mean
from sixmeters.game import referee
from sixmeters.game.inputs import Report
from sixmeters.game.state import Watch
from sixmeters.game.step import Step
from sixmeters.game.world import World
from sixmeters.rules.events import Kind
from sixmeters.rules.moves import JACK_IN, Move, Refused
from sixmeters.rules.spec import find

_WHY_NOT = {
    "far": "you are out of range",
    "silent": "your tag does not answer: is it switched on and uncovered?",
    "seldom": "your tag was barely heard: keep it uncovered, and tap again",
    "wall": "there is a wall between you and the access point",
    "battery": "your tag's battery is low: ask for another tag",
    "radio": "the access point's radio is not working",
}
_CLEAR_CM = 50  # further inside the limit than noise could explain


def choose_access_point(world: World, runner: str, said: str) -> str:
    """The one that was named, else the one that the runner last used or can see from where they are."""
    lit = [name for name in world.scenario.access_points if not world.is_dark(name)]
    if said:
        if found := find(said, lit):
            return found
        raise Refused(f"{said}: {did_you_mean(said, lit)}")
    seat = world.seats[runner]
    near = [name for name in world.access_points(seat.architecture) if name in lit]
    if not near:
        raise Refused("no access point has been found here")
    return seat.run.access_point if seat.run.access_point in near else near[0]


def entry_barred(world: World, runner: str, access_point: str) -> str | None:
    """The room's reasons against a Jack In. The rules may have others, and the prop has the last word."""
    seat, spec = world.seats[runner], world.scenario.access_points[access_point]
    wait_ms = seat.run.cool_until_ms - world.sites[spec.architecture].clock_ms
    if seat.run.jacked_in:
        return f"you are already jacked in, at {seat.run.access_point}"
    if world.is_dark(access_point):
        return "this access point has not been found"
    if why := world.closed(spec.architecture):
        return why
    if seat.architecture == spec.architecture and wait_ms > 0:
        return f"your deck must cool down for {-(-wait_ms // 1000)} s more"
    if seat.overrule in ("out", "wall"):
        return _WHY_NOT["far" if seat.overrule == "out" else "wall"]
    return _watch_barred(world, runner, access_point) if world.needs_watch(runner) else None


def _watch_barred(world: World, runner: str, access_point: str) -> str | None:
    others = [name for name in world.watched_at(access_point) if name != runner]
    if world.scenario.access_points[access_point].dock:
        return "the dock is taken" if others else None if world.badge(runner) else "you have no badge"
    if len(others) >= MAX_WATCHES:
        return f"this access point takes {MAX_WATCHES} runners at most"
    if not (tag := world.tag(runner)):
        return "you have no tag: the game master can lend you one"
    for name in world.scenario.runners:
        if name != runner and world.seats[name].watch and world.tag(name) == tag:
            return f"{name} is using your tag"
    return None


def request_entry(step: Step, runner: str, access_point: str) -> None:
    """A tap is only a request: nobody enters until their tag has answered from within range."""
    world = step.world
    if why := entry_barred(world, runner, access_point):
        raise Refused(why)
    seat = step.seat(runner)
    before = replace(seat, run=replace(seat.run))
    _arrive(step, runner)
    if seat.watch and seat.watch.access_point == access_point:
        return  # already asking
    for action in world.scenario.ruleset.actions(world.table(step.architecture), runner):
        if action.move.verb == JACK_IN and action.barred:
            world.seats.put(runner, before)  # they stay where their round is running
            raise Refused(action.barred)
    if world.needs_watch(runner):
        _watch(step, runner, Watch("", access_point, "asking"))
    else:
        referee.act(step, runner, Move(JACK_IN, access_point))


def _arrive(step: Step, runner: str) -> None:
    seat = step.seat(runner)
    if seat.architecture == step.architecture:
        return
    waiting = step.world.sites[seat.architecture].progress.waiting
    if waiting and any(call.actor == runner for call in (waiting.call, *waiting.behind)):
        raise Refused(f"you still have dice to roll at {seat.architecture}")
    seat.architecture, seat.since = step.architecture, step.number
    seat.watch, seat.run.cool_until_ms = None, 0


def _watch(step: Step, runner: str, watch: Watch) -> None:
    position = list(step.world.scenario.runners).index(runner)
    watch.id = f"{step.journal.facts['id']}-{step.number}-{position}"
    step.seat(runner).watch = watch


def rewatch(step: Step, runners: list[str]) -> None:
    """After a reboot, pause or undo a runner is frozen until heard inside, and unharmed if found outside."""
    world = step.world
    for runner in runners:
        step.seat(runner).watch = None
    for runner in runners:
        seat = world.seats[runner]
        access_point, architecture = seat.run.access_point, seat.architecture
        paused = world.sites[architecture].paused or (architecture in world.held and not step.resumes)
        if paused or not (seat.run.jacked_in and access_point and world.needs_watch(runner)):
            continue
        # A prop rejects a watch that it cannot keep, and that would stop everybody there.
        if why := _watch_barred(world, runner, access_point):
            cure = f"Mend that and say 'follow {runner}', or say 'in range {runner}'."
            step.tell(Kind.LOST, f"{runner} is frozen, as the prop cannot watch them ({why}). {cure}", runner)
        else:
            _watch(step, runner, Watch("", access_point, "finding"))


def terms(world: World) -> dict[str, object]:
    """What each watched runner is held to. If an edit changes it, they must be found afresh."""
    held_to: dict[str, object] = {}
    for name, spec in world.scenario.access_points.items():
        for runner in world.watched_at(name):
            ranging = world.tag(runner), spec.range_cm, spec.offset_cm, spec.floor_dbm
            held_to[runner] = world.badge(runner) if spec.dock else ranging
    return held_to


def roll(step: Step, actor: str, said: str) -> None:
    """Takes real dice. A Jack In that waited for them may have lost its watch to a reboot, pause or undo."""
    world = step.world
    before = world.jacked_in(step.architecture)
    referee.roll(step, actor, said)
    entered = [name for name in world.jacked_in(step.architecture) if name not in before]
    rewatch(step, [name for name in entered if not world.seats[name].watch])


def ranged(step: Step, report: Report) -> None:
    """Applies the prop's word on one watch. A watch that has ended, or was never ours, counts for nothing."""
    for runner in step.world.watched_at(report.access_point):
        watch = step.world.seats[runner].watch
        if watch and watch.id == report.watch:
            step.runner = runner
            step.seat(runner)
            (_answer if watch.state == "asking" else _apply)(step, runner, watch, report)


def ask_again(step: Step, access_point: str) -> None:
    """Where a tag answered while its prop was off line, the runner may since have given up and gone."""
    for runner in step.world.watched_at(access_point):
        watch = step.world.seats[runner].watch
        if watch and watch.state == "asking" and watch.heard:
            _watch(step, runner, Watch("", access_point, "asking"))


def _metres(report: Report) -> str:
    return "" if report.cm is None else f" ({report.cm / 100:.1f} m)"


def _answer(step: Step, runner: str, watch: Watch, report: Report) -> None:
    """Only fresh news lets a runner in: nobody may be jacked in, and thrown out, behind their back."""
    world = step.world
    if report.what in ("refused", "left", "gone"):
        step.seat(runner).watch = None
        step.access_point = None  # the prop has shown its own refusal
        why = {"left": "far", "gone": "silent"}.get(report.what, report.why)
        if world.scenario.access_points[watch.access_point].dock:
            raise Refused("lay your badge on the dock")
        if why == "far" and report.cm and report.cm < world.limit_cm(runner, watch.access_point) - _CLEAR_CM:
            why = "seldom"  # too few answers to be sure of, as from a tag that was just switched on
        raise Refused(_WHY_NOT.get(why, why) + (_metres(report) if why == "far" else ""))
    if report.what != "in":
        return
    watch.heard = True
    if closed := world.closed(step.architecture):
        step.seat(runner).watch = None
        raise Refused(closed)
    if not world.online.get(watch.access_point):
        return
    if report.age > LEASE_MS:
        ask_again(step, watch.access_point)
    else:
        watch.state = "in"
        referee.act(step, runner, Move(JACK_IN, watch.access_point))


def _apply(step: Step, runner: str, watch: Watch, report: Report) -> None:
    dock = step.world.scenario.access_points[report.access_point].dock
    match report.what:
        case "in":
            watch.state, watch.heard = "in", True
            step.tell(Kind.RESUMED, f"{runner}'s signal is back.", runner)
        case "lost":
            watch.state = "lost"
            step.tell(Kind.LOST, f"{runner}'s signal is lost. They are frozen until it is back.", runner)
        case "left":
            how = "lifted their badge off the dock" if dock else f"walked out of range{_metres(report)}"
            step.tell(Kind.NOTE, f"{runner} {how}.", runner)
            referee.cut_off(step, runner, harm=watch.heard and not report.fault)
        case "gone":
            step.tell(Kind.NOTE, f"{runner}'s signal did not come back, so the run ends.", runner)
            harm = step.world.scenario.lost_is_unsafe and watch.heard and not report.fault
            referee.cut_off(step, runner, harm)
