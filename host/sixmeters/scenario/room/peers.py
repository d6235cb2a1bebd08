"""The `bridges` of a scenario: whom it talks to."""

from functools import partial
from pathlib import Path
from typing import get_args

from sixmeters.scenario.checking import checked, named, parsed
from sixmeters.scenario.report import Report
from sixmeters.scenario.room import addresses
from sixmeters.scenario.room.forms import BridgeForm
from sixmeters.scenario.room.model import Peer, Protocol
from sixmeters.scenario.source import Node

MOST_BRIDGES = 64
_KEYS: dict[Protocol, set[str]] = {
    "mqtt": {"user", "password", "prefix", "ca", "home_assistant"},
    "http": {"token"},
    "osc": set(),
    "qlab": {"passcode"},
    "sacn": {"universe", "priority"},
    "listen": {"token"},
}


def read_peers(section: Node, folder: Path, report: Report) -> dict[str, Peer | None]:
    """None stands for a bridge that could not be read, so that effects do not report it again."""
    nodes = named(section, "bridges", report)
    if len(nodes) > MOST_BRIDGES:
        report.error(section.line, f"a scenario may have at most {MOST_BRIDGES} bridges")
    peers = {name: _peer(name, node, folder, report) for name, node in nodes.items()}
    first: dict[tuple[str, str], str] = {}
    for name, peer in peers.items():
        if peer and peer.protocol == "mqtt" and peer.address:
            twin = first.setdefault((peer.address.lower(), peer.prefix), name)
            if twin != name:
                report.error(
                    nodes[name].line, f"{name} and {twin} would push each other off their broker: keep one"
                )
    return peers


def _peer(name: str, node: Node, folder: Path, report: Report) -> Peer | None:
    if (form := checked(BridgeForm, node, name, report)) is None:
        return None
    protocols: list[Protocol] = [each for each in get_args(Protocol) if getattr(form, each) is not None]
    if len(protocols) != 1:
        report.error(node.line, f"the bridge {name} needs exactly one of {', '.join(get_args(Protocol))}")
        return None
    protocol = protocols[0]
    for stray in sorted(form.model_fields_set - {protocol, *_KEYS[protocol]}):
        report.error(node[stray].line, f"{stray} means nothing to a bridge of {protocol}: remove it")
    address = parsed(partial(_address, protocol), str(getattr(form, protocol)), node[protocol].line, report)
    if protocol == "listen" and not form.token:
        report.error(node.line, f"{name} takes calls, so it needs a token, like `token: $SIXMETERS_TOKEN`")
    if form.password and not form.user:
        report.error(node["password"].line, "a password needs a `user`")
    if form.ca and address and not address.lower().startswith(("mqtts://", "$")):
        report.error(node["ca"].line, "a certificate is for TLS: write the broker as mqtts://HOST")
    return Peer(
        protocol,
        address or "",
        form.user,
        form.password or form.passcode or form.token,
        form.prefix,
        form.ca and str(folder / form.ca),
        form.home_assistant,
        form.universe,
        form.priority,
    )


def _address(protocol: Protocol, written: str) -> str:
    if written.startswith("$"):
        return addresses.variable(written)
    if protocol != "listen":
        addresses.endpoint(protocol, written)
    return written.strip()
