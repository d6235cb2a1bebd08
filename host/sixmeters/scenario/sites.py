"""Architectures, with their goals and access points."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from sixmeters.errors import did_you_mean
from sixmeters.rules.dice import Dice
from sixmeters.rules.events import REACH_THE_END, Deed
from sixmeters.rules.protocol import AnyRuleset, Table
from sixmeters.rules.spec import find, fold
from sixmeters.scenario.checking import checked, named, note, salvaged
from sixmeters.scenario.forms import AccessPointForm, SiteForm
from sixmeters.scenario.model import AccessPoint, Architecture, Runner
from sixmeters.scenario.report import Report
from sixmeters.scenario.source import Node

# Fixed, so that a scenario can be renamed without orphaning its journal.
LONE_ARCHITECTURE = "main"
LONE_ACCESS_POINT = "access point"

_ROOM_TO_LEAVE_CM = 50
_MOST_MINUTES = 120  # a bare time limit up to this was probably meant as minutes


@dataclass
class Sites:
    architectures: dict[str, Architecture] = field(default_factory=dict)
    access_points: dict[str, AccessPoint] = field(default_factory=dict)
    operated: dict[str, str] = field(default_factory=dict)  # each device, and the first to operate it
    written: dict[str, Node] = field(default_factory=dict)  # each architecture's layout in the file
    complete: bool = True  # every layout could be read


def read_sites(lone: Node, several: Node, ruleset: AnyRuleset | None, report: Report) -> Sites:
    """`lone` has the keys of an architecture that stand at the top level."""
    nodes = named(several, "architectures", report)
    if nodes and isinstance(lone.value, dict):
        for key in lone.plain():
            report.error(lone[key].line, f"with `architectures`, {key} belongs under one of them")
    sites = Sites()
    for name, node in (nodes or {LONE_ARCHITECTURE: lone}).items():
        what = name if nodes else "the scenario"
        form = salvaged(SiteForm, node, what, report)
        points = named(node["access_points"], "access points", report)
        for point, entry in (points or {name if nodes else LONE_ACCESS_POINT: Node(node.line)}).items():
            _add_access_point(sites, point, name, entry, report)
        if not form.architecture:
            report.error(node["architecture"].line, f"{what} needs an `architecture`, with something in it")
        elif ruleset is not None:
            _add_architecture(sites, name, form, node, ruleset, report)
        sites.complete &= name in sites.architectures
    return sites


def review_crew(
    sites: Sites, runners: dict[str, Runner], ruleset: AnyRuleset, luck: bool, report: Report
) -> None:
    """What is wrong only with these runners in these architectures."""
    for name, architecture in sites.architectures.items():
        layout, node = architecture.layout, sites.written[name]
        if not luck:
            sheets = [runner.sheet for runner in runners.values()]
            note(ruleset.review_without_dice(layout, sheets), node, report)
        if report.failed:
            continue  # a layout with a fault cannot be set up
        for defender in ruleset.defenders(Table(layout, ruleset.new_net(layout), {}, Dice(None))):
            if find(defender, runners):
                report.error(node.line, f"{defender} is both a runner and a defender: rename one")


def _add_architecture(
    sites: Sites, name: str, form: SiteForm, node: Node, ruleset: AnyRuleset, report: Report
) -> None:
    if form.time_limit == 0:
        report.error(node["time_limit"].line, "a time limit of 0 leaves no time: leave it out to have none")
    elif (
        form.time_limit
        and (bare := str(node["time_limit"].value).strip()).isdecimal()
        and int(bare) <= _MOST_MINUTES
    ):
        report.warn(node["time_limit"].line, f"a bare {bare} counts seconds: write {bare} min or {bare} s")
    layout = checked(ruleset.layout_model, node["architecture"], "architecture", report, ruleset)
    if layout is None:
        return
    sites.written[name] = node["architecture"]
    note(ruleset.review_layout(layout), node["architecture"], report)
    deeds = sorted({*ruleset.deeds(layout), REACH_THE_END})
    for deed in deeds:
        if deed.verb == "operate":
            sites.operated.setdefault(deed.name, name)
    goals = [_goal(text, line, deeds, report) for text, line in _written_goals(node["goals"])]
    sites.architectures[name] = Architecture(
        layout, tuple(dict.fromkeys(goals)), form.time_limit, form.cool_down, tuple(form.hints)
    )


def _written_goals(node: Node, verb: str = "") -> Iterator[tuple[str, int]]:
    """`read: Payroll`, `read: [Payroll, Rota]` and `read Payroll` all come out as plain text."""
    if isinstance(node.value, list):
        for item in node.value:
            yield from _written_goals(item, verb)
    elif isinstance(node.value, dict):
        for key, item in node.value.items():
            yield from _written_goals(item, f"{verb} {key}")
    elif text := f"{verb} {node.value or ''}".strip():
        yield text, node.line


def _goal(text: str, line: int, deeds: Collection[Deed], report: Report) -> Deed:
    possible = {f"{deed.verb} {deed.name}": deed for deed in deeds}
    if found := find(text, possible):
        return possible[found]
    report.warn(line, f"the goal `{text}` cannot be reached here: {did_you_mean(text, possible)}")
    verb, _, name = text.partition(" ")
    return Deed(verb.casefold(), name)


def _add_access_point(sites: Sites, name: str, architecture: str, node: Node, report: Report) -> None:
    form = salvaged(AccessPointForm, node, name, report)
    for other, point in sites.access_points.items():
        if fold(other) == fold(name):
            report.error(node.line, f"{point.architecture} has an access point called {name} too: rename one")
        elif form.prop and point.prop and form.prop.casefold() == point.prop.casefold():
            report.error(node["prop"].line, f"the prop {form.prop} already stands at {other}")
    range_is_bad = node["range"].value is not None and "range" not in form.model_fields_set
    if form.room and not form.dock and not range_is_bad and form.range + _ROOM_TO_LEAVE_CM > form.room:
        report.warn(
            node["range"].line,
            f"a range of {form.range / 100:g} m is too long for this room, whose longest walk is "
            f"{form.room / 100:.1f} m: nobody could step out of it, so shorten it or use `dock: yes`",
        )
    sites.access_points[name] = AccessPoint(
        architecture, form.prop, form.range, form.dock, form.hidden, form.offset, form.signal_floor
    )
