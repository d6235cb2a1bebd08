import importlib
import json
import pkgutil
from dataclasses import asdict

import click
from rich.console import Console
from rich.table import Table

from sixmeters import bench
from sixmeters.bench import Figure, Unavailable

_NAMES = [module.name for module in pkgutil.iter_modules(bench.__path__) if not module.name.startswith("_")]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(names: tuple[str, ...], as_json: bool) -> None:
    """Measure speed and memory beside their targets. All of it takes some minutes on a quiet machine."""
    figures: list[Figure] = []
    for name in names or _NAMES:
        click.echo(f"Measuring {name}...", err=True)
        try:
            figures.extend(importlib.import_module(f"{bench.__name__}.{name}").measure())
        except Unavailable as why:
            click.echo(f"Not measured: {why}", err=True)
    if as_json:
        click.echo(json.dumps([asdict(figure) | {"met": figure.met} for figure in figures], indent=1))
        return
    table = Table("Figure", "Measured", "Target", "", "Note", box=None)
    for figure in figures:
        bound = "at least" if figure.at_least else "at most"
        target = "" if figure.target is None else f"{bound} {figure.target:g}"
        verdict = "" if figure.target is None else "met" if figure.met else "MISSED"
        table.add_row(figure.name, f"{figure.value:.4g} {figure.unit}", target, verdict, figure.note)
    Console(markup=False, highlight=False, width=None if Console().is_terminal else 160).print(table)
