"""What a device or a cue sends, and through which bridge."""

from collections.abc import Iterator, Mapping
from functools import partial

from accesspoint.wire import MAX_PULSE_MS
from sixmeters.rules.spec import spelt
from sixmeters.scenario.checking import checked, parsed
from sixmeters.scenario.report import Report
from sixmeters.scenario.room import addresses
from sixmeters.scenario.room.forms import EffectForm
from sixmeters.scenario.room.model import Effect, Peer
from sixmeters.scenario.source import Node

MOST_EFFECTS = 32
_CARRIERS = {"mqtt": ("mqtt",), "http": ("http",), "osc": ("osc", "qlab"), "dmx": ("sacn",)}
_KEYS = {
    "mqtt": {"send", "retain"},
    "http": {"send", "method"},
    "osc": {"send"},
    "dmx": {"lasts"},
    "relay": {"lasts"},
}

Peers = Mapping[str, Peer | None]


def forms(section: Node, report: Report) -> Iterator[tuple[str, EffectForm, Node]]:
    """Each effect with its kind. A lone one needs no dash."""
    nodes = section.value if isinstance(section.value, list) else [section] if section.value else []
    if len(nodes) > MOST_EFFECTS:
        report.error(section.line, f"a list may have at most {MOST_EFFECTS} effects")
    for node in nodes:
        if (form := checked(EffectForm, node, "an effect", report)) is None:
            continue
        if len(kinds := [kind for kind in _KEYS if getattr(form, kind) is not None]) != 1:
            report.error(node.line, f"an effect has one of {', '.join(_KEYS)}: put a dash before each")
            continue
        for stray in sorted(form.model_fields_set - {kinds[0], "via", *_KEYS[kinds[0]]}):
            report.error(node[stray].line, f"{stray} means nothing to {kinds[0]}: remove it")
        if form.relay and (form.lasts or 0) > MAX_PULSE_MS:
            report.error(node["lasts"].line, f"a relay's pulse lasts at most {MAX_PULSE_MS} ms")
        yield kinds[0], form, node


def read_state(section: Node, peers: Peers, report: Report) -> tuple[Effect, ...]:
    """The effects of a device that is on, or at rest."""
    found = []
    for kind, form, node in forms(section, report):
        if kind == "relay":
            report.error(node.line, "a device's `relay` stands beside `on` and `rest`, not under them")
        elif form.lasts is not None:
            report.error(node["lasts"].line, "a device's levels last as long as its state: remove this")
        else:
            found.append(effect(kind, form, node, peers, report))
    return tuple(found)


def effect(kind: str, form: EffectForm, node: Node, peers: Peers, report: Report) -> Effect:
    if form.send:
        parsed(addresses.with_placeholders, form.send, node["send"].line, report)
    elif kind == "mqtt":
        report.error(node.line, "an MQTT message needs something to `send`: many props ignore an empty one")
    return Effect(
        parsed(partial(_bridge, kind, peers), form.via, node.line, report) or "",
        form.mqtt or form.http or form.osc or "",
        form.send,
        form.retain,
        form.method and form.method.upper(),
        form.dmx or (),
        form.lasts or Effect.lasts_ms,
    )


def _bridge(kind: str, peers: Peers, via: str | None) -> str:
    able = [name for name, peer in peers.items() if peer and peer.protocol in _CARRIERS[kind]]
    if None in peers.values():
        return ""  # the bridge that is meant may be the one that has been reported
    if not able:
        raise ValueError(f"this needs a bridge: add one with `{_CARRIERS[kind][0]}:` under `bridges`")
    if via is None and len(able) > 1:
        raise ValueError(f"several bridges could carry this: add `via:` with one of {', '.join(able)}")
    return spelt(via, able) if via else able[0]
