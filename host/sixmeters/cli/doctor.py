"""`sixmeters doctor`: what is wrong with a prop, and what to do about it."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from textwrap import fill

import click

from sixmeters.cli import _workshop
from sixmeters.scenario.load import load_scenario
from sixmeters.scenario.model import Scenario
from sixmeters.workshop.builder import Person, VirtualBuilder
from sixmeters.workshop.connection import Connection, NoProp, ports_to_try
from sixmeters.workshop.doctor import Finding, examine, fault
from sixmeters.workshop.places import tags_of

_COLOURS = {"ok": "green", "FAULT": "red", "skip": "yellow"}
_INDENT = " " * 16


@click.command()
@_workshop.prop_option
@_workshop.virtual_option
@click.option("--tag", "tags", type=_workshop.Address(), multiple=True, help="Check this tag. Repeatable.")
@click.option(
    "--scenario",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Check the prop against this scenario and, without --tag, all of its tags.",
)
def command(port: str | None, virtual: bool, tags: tuple[str, ...], path: Path | None) -> None:
    """Check a prop part by part, and say how to mend each fault.

    At a terminal it also has you tap a badge and look at the strip, and asks before it switches a relay.
    The exit status is 1 if there is a fault.
    """
    _workshop.only_one_prop(port, virtual)
    scenario = load_scenario(path) if path else None
    if faults := _show(_virtual(tags, scenario) if virtual else _real(port, tags, scenario)):
        click.echo(f"\n{faults} fault{'s' * (faults > 1)} found.")
        sys.exit(1)
    click.echo("\nNo fault found.")


def _virtual(tags: tuple[str, ...], scenario: Scenario | None) -> Iterator[Finding]:
    tags = tags or (() if scenario else (_workshop.VIRTUAL_TAG,))
    room = _workshop.virtual_room([*tags, *(tags_of(scenario) if scenario else ())], scenario)
    builder = VirtualBuilder(next(iter(room.props.values())))
    return examine(partial(_workshop.connect, None, room), lambda _: builder, tags, scenario)


def _real(port: str | None, tags: tuple[str, ...], scenario: Scenario | None) -> Iterator[Finding]:
    try:
        ports = [port] if port else ports_to_try()
    except NoProp as problem:
        yield fault(problem.part, problem.cause, problem.cure)
        return
    builder = Person if sys.stdin.isatty() else lambda _: None
    for name in ports:
        yield from examine(partial(Connection, name), builder, tags, scenario)


def _show(findings: Iterable[Finding]) -> int:
    faults = 0
    for finding in findings:
        lines = finding.text.splitlines() + ([f"Cure: {finding.cure}"] if finding.cure else [])
        text = "\n".join(
            fill(line, 100, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False)
            for line in lines
        )
        verdict = click.style(f"{finding.verdict:5}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict} {finding.part:9} {text.lstrip()}")
        faults += finding.verdict == "FAULT"
    return faults
