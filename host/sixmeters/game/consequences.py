"""What the ruleset's events mean for the room: who is in, devices, hidden access points and goals."""

from sixmeters.game.state import Call
from sixmeters.game.step import Step
from sixmeters.rules.events import Deed, Event, Kind
from sixmeters.rules.moves import JACK_IN
from sixmeters.rules.spec import find


def follow(step: Step, event: Event, call: Call | None = None) -> None:
    step.events.append(event)
    runner = event.runner if event.runner in step.world.scenario.runners else None
    progress = step.site.progress
    if event.kind is Kind.JACKED_IN and runner:
        _entered(step, runner, call.argument if call and call.verb == JACK_IN else None)
    elif event.kind is Kind.JACKED_OUT and runner:
        _exited(step, runner, event.detail["safe"])
    elif event.kind in (Kind.OPERATED, Kind.RELEASED):
        _switched(step, event)
    elif event.kind is Kind.FOUND and event.detail["access_point"] not in progress.found:
        progress.found.append(event.detail["access_point"])
    if event.deed:
        _achieved(step, event.deed)


def start(step: Step) -> None:
    if not step.site.started:
        step.site.started = True
        step.tell(Kind.STARTED, "The game has started.")


def _entered(step: Step, runner: str, access_point: str | None) -> None:
    seat = step.seat(runner)
    seat.run.jacked_in, seat.entered = True, step.number
    seat.run.access_point = access_point or step.world.access_points(step.architecture)[0]
    start(step)


def _exited(step: Step, runner: str, safe: bool) -> None:
    seat = step.seat(runner)
    seat.watch = None
    seat.run.jacked_in = False
    seat.run.last_exit = "safe" if safe else "unsafe"
    cool_down_ms = step.world.scenario.architectures[step.architecture].cool_down_ms
    seat.run.cool_until_ms = step.site.clock_ms + cool_down_ms


def _switched(step: Step, event: Event) -> None:
    devices = step.world.scenario.devices
    if (name := find(event.detail["device"], devices)) is None:
        return  # a device that is not declared is only announced
    on = step.site.progress.devices
    if event.kind is Kind.OPERATED and devices[name].mode != "pulse" and name not in on:
        on.append(name)
    elif event.kind is Kind.RELEASED and devices[name].mode == "held" and name in on:
        on.remove(name)


def _achieved(step: Step, deed: Deed) -> None:
    left = step.world.goals_left(step.architecture)
    if deed not in left:
        return
    step.site.progress.goals.append((deed.verb, deed.name))
    step.tell(Kind.GOAL, f"Goal reached: {deed.verb} {deed.name}.", goal=f"{deed.verb} {deed.name}")
    if len(left) == 1:
        step.site.progress.won_at_ms = step.site.clock_ms
        step.tell(Kind.WON, "Every goal is reached.")
