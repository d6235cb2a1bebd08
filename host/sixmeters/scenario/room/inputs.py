"""What the room may tell the game."""

from functools import partial

from sixmeters.rules.moves import NoSuchMove, parse_move
from sixmeters.rules.protocol import AnyRuleset
from sixmeters.rules.spec import find, spelt
from sixmeters.scenario.checking import checked, named, parsed
from sixmeters.scenario.report import Report
from sixmeters.scenario.room import addresses
from sixmeters.scenario.room.effects import Peers
from sixmeters.scenario.room.forms import InputForm
from sixmeters.scenario.room.model import RoomInput
from sixmeters.scenario.sites import Sites
from sixmeters.scenario.source import Node

# Every room has these without naming them.
STANDING = ("start", "pause", "resume", "reset", "hint", "release")
# The game master's moves that an input may play, beside its game's overrules.
VERBS = (
    *STANDING,
    "add time",
    "operate",
    "rest",
    "reveal",
    "win",
    "in range",
    "out of range",
    "wall",
    "follow",
)


def read_inputs(
    section: Node, peers: Peers, sites: Sites, ruleset: AnyRuleset | None, report: Report
) -> dict[str, RoomInput]:
    inputs = {}
    for name, node in named(section, "inputs", report).items():
        if (form := checked(InputForm, node, name, report)) is None:
            continue
        if not form.do:
            report.error(node.line, f"the input {name} needs a move to `do`, like `do: start`")
        if form.mqtt and not any(peer is None or peer.protocol == "mqtt" for peer in peers.values()):
            report.error(node["mqtt"].line, "this needs a bridge: add one with `mqtt:` under `bridges`")
        if form.mqtt and addresses.PLACEHOLDER.search(form.mqtt):
            report.error(node["mqtt"].line, "an input's topic is written out in full, with no braces")
        if form.payload and not form.mqtt:
            report.error(node["payload"].line, "a payload needs an `mqtt` topic to come on")
        moves = [parsed(partial(_move, ruleset), line, node["do"].line, report) for line in form.do]
        architecture, access_point = _place(form.at, sites, node["at"], report)
        inputs[name] = RoomInput(
            tuple(filter(None, moves)),
            architecture,
            form.mqtt,
            form.payload,
            None if form.switch is None else form.switch == "closed",
            access_point,
        )
    return inputs


def _move(ruleset: AnyRuleset | None, line: str) -> str | None:
    if ruleset is None:
        return None
    verbs = [*VERBS, *ruleset.overrules]
    try:
        return str(parse_move(line, verbs))
    except NoSuchMove as error:
        close = str(error).partition(": ")[2]
        cure = close if close.startswith("did you") else f"begin with one of {', '.join(verbs)}"
        raise ValueError(f"the room cannot play '{line}': {cure}") from None


def _place(written: str | None, sites: Sites, node: Node, report: Report) -> tuple[str | None, str | None]:
    if written is None or not sites.complete:
        return None, None
    if point := find(written, sites.access_points):
        return sites.access_points[point].architecture, point
    places = [*sites.architectures, *sites.access_points]
    return parsed(partial(spelt, known=places), written, node.line, report), None
