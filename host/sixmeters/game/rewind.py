"""State from elsewhere: undo, the next group's reset, an earlier game's runners, an edited scenario."""

from sixmeters.errors import UserError
from sixmeters.game import presence
from sixmeters.game.journal import Record
from sixmeters.game.state import Prop, Seat, Site
from sixmeters.game.step import Step
from sixmeters.game.world import World
from sixmeters.rules.events import Kind
from sixmeters.rules.moves import Refused
from sixmeters.scenario.model import Scenario


def undo_point(step: Step, changes: list[Record]) -> list[Record]:
    """What must be put back to undo a step that made these changes."""
    world = step.world
    runners = dict.fromkeys(record.name for record in changes if record.kind in ("runner", "seat"))
    records = [world.sites.stored(step.architecture), world.nets.stored(step.architecture)]
    records += [shelf.stored(name) for name in runners for shelf in (world.runners, world.seats)]
    return [record for record in records if record]


def undo(step: Step) -> None:
    world = step.world
    latest = step.journal.last_undoable(step.architecture)
    if not latest or latest[0].number <= step.site.undo_floor:
        raise Refused("there is nothing to undo")
    if world.is_over(step.architecture):
        raise Refused("time is up: add time first")  # else a runner is put back into a game that has ended
    entry, records = latest
    won_at_ms = step.site.progress.won_at_ms
    here = [name for name in world.present(step.architecture) if world.seats[name].since <= entry.number]
    runs = {record.name: world.seats.read(record).run for record in records if record.kind == "seat"}
    for name, run in runs.items():
        if run.jacked_in and name not in here:
            raise Refused(f"{name} has been to another architecture since")
    for record in records:
        if record.kind == "site":
            step.site.progress = world.sites.read(record).progress
        elif record.kind == "net":
            world.nets.restore(record)
        elif record.kind == "runner" and record.name in here:
            world.runners.restore(record)
            step.seat(record.name).run = runs[record.name]
    if won_at_ms is not None and step.site.progress.won_at_ms is None:
        step.site.added_ms += step.site.clock_ms - won_at_ms  # the timer stood still while the game was won
    step.undoes = entry.number
    step.site.round_left_ms = world.scenario.round_ms
    presence.rewatch(step, world.present(step.architecture))
    what = entry.events[0] if entry.events else None
    step.tell(Kind.UNDONE, "The game master took back the last step.", entry=entry.number)
    step.events[-1].secret = what.text if what else ""


def reset(step: Step, keep_runners: bool) -> None:
    """Badges and tags stay with their holders. Everything else is as the scenario says."""
    world, name = step.world, step.architecture
    scenario, rules = world.scenario, world.scenario.ruleset
    if keep_runners:
        table = world.table(name)
        world.nets.edit(name)
        for runner in world.present(name):
            world.runners.edit(runner)
        for runner in world.jacked_in(name):
            rules.cut_off(table, runner, harm=False)
    for runner in world.present(name):
        old = world.seats[runner]
        seat = Seat(name, badge=old.badge, tag=old.tag)
        if keep_runners:
            seat.deck_key = old.deck_key
        else:
            world.runners.put(runner, rules.new_runner(runner, scenario.runners[runner].sheet))
        world.seats.put(runner, seat)
    world.nets.put(name, rules.new_net(scenario.architectures[name].layout))
    world.sites.put(name, Site(group=step.site.group + step.site.started, undo_floor=step.number))
    step.resumes = True
    step.tell(Kind.RESET, "Ready for the next group.")


def carry(world: World, earlier: World) -> None:
    """Brings on, with their wounds and kit, the runners of an earlier game who are in this one too."""
    scenario = world.scenario
    if earlier.scenario.system != scenario.system:
        raise UserError(f"Runners of {earlier.scenario.system} cannot be carried into {scenario.system}.")
    for name in scenario.runners.keys() & earlier.scenario.runners.keys():
        seat = earlier.seats[name]
        if seat.run.jacked_in:
            earlier.scenario.ruleset.cut_off(earlier.table(seat.architecture), name, harm=False)
        sheet = scenario.runners[name].sheet
        world.runners.put(name, scenario.ruleset.new_runner(name, sheet, earlier.runners[name]))
        world.seats.edit(name).badge, world.seats.edit(name).tag = seat.badge, seat.tag


def why_not_reload(world: World, edited: Scenario) -> str | None:
    if edited.system != world.scenario.system:
        return f"this game is {world.scenario.system}, and the scenario is now {edited.system}"
    for architecture in world.scenario.architectures:
        if world.sites[architecture].progress.waiting:
            return "dice are awaited"
        for runner in world.jacked_in(architecture):
            spec = edited.access_points.get(world.seats[runner].run.access_point or "")
            if runner not in edited.runners or not spec or spec.architecture != architecture:
                return f"{runner} is jacked in, so they and their access point must stay"
    return None


def refit(step: Step, edited: Scenario) -> None:
    """Puts an edited scenario in the place of the one that is being played."""
    world, terms = step.world, presence.terms(step.world)
    playing = [name for name in world.scenario.architectures if not world.is_over(name)]
    world.scenario = edited
    fit(world, step.number)
    presence.rewatch(step, [name for name, now in presence.terms(world).items() if now != terms.get(name)])
    for name in playing:
        if (architecture := edited.architectures.get(name)) and world.is_over(name):
            # Only the clock ends a game, so it is left a moment in which to do so.
            site = world.sites.edit(name)
            site.added_ms = site.clock_ms + 1 - (architecture.time_limit_ms or 0)


def fit(world: World, entry: int) -> None:
    """Gives everything that the scenario names a state, keeping what still applies of any that it had."""
    scenario, rules = world.scenario, world.scenario.ruleset
    for name, architecture in scenario.architectures.items():
        site = world.sites.get(name) or Site()
        site.undo_floor = entry
        site.progress.devices = [device for device in site.progress.devices if device in scenario.devices]
        if not scenario.round_ms:
            site.round_left_ms = None
        elif site.started and site.round_left_ms is None:
            site.round_left_ms = scenario.round_ms
        world.sites.put(name, site)
        world.nets.put(name, rules.new_net(architecture.layout, world.nets.get(name)))
    for name in scenario.access_points:
        world.props.put(name, world.props.get(name) or Prop())
    first = next(iter(scenario.architectures))
    for name, runner in scenario.runners.items():
        seat = world.seats.get(name) or Seat(first)
        if seat.architecture not in scenario.architectures:
            seat.architecture = first
        if not seat.run.jacked_in:
            seat.watch = None
        world.seats.put(name, seat)
        world.runners.put(name, rules.new_runner(name, runner.sheet, world.runners.get(name)))
