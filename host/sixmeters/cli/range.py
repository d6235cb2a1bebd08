"""`sixmeters range`: recordings of a tag's distance."""

import json
from pathlib import Path

import click

from sixmeters.errors import UserError, did_you_mean


@click.group()
def command() -> None:
    """Work with recordings of a tag's distance."""


def _centimetres(_context: click.Context, _option: click.Parameter, metres: float) -> int:
    from sixmeters.scenario.model import MAX_RANGE_CM, MIN_RANGE_CM

    if not MIN_RANGE_CM <= metres * 100 <= MAX_RANGE_CM:  # click's own range lets nan through
        raise click.BadParameter(
            f"give a distance from {MIN_RANGE_CM // 100} to {MAX_RANGE_CM // 100} metres"
        )
    return round(metres * 100)


@command.command("replay")
@click.argument("trace", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line a run instead of a table.")
@click.option(
    "--plot",
    "picture",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw to a PNG, SVG or PDF file.",
)
@click.option("--run", "only", metavar="NAME", help="Replay only this run.")
@click.option(
    "--limit",
    "limit_cm",
    default=6.0,
    callback=_centimetres,
    metavar="M",
    help="The range in metres, from 2 to 8; 6 unless given.",
)
@click.option(
    "--floor",
    type=click.IntRange(-120, -1),
    metavar="DBM",
    help="A weaker signal counts as coming through a wall.",
)
def replay_command(
    trace: Path, as_json: bool, picture: Path | None, only: str | None, limit_cm: int, floor: int | None
) -> None:
    """Put a recording through the firmware's gate.

    TRACE is a CSV file with the columns run,t_ms,measured_m and, for --floor, rssi_dbm.
    """
    from sixmeters.virtual.recording import read_recording
    from sixmeters.workshop.replay import changes, replay, table

    runs = read_recording(trace)
    if only is not None:
        if only not in runs:
            raise UserError(f"{trace}: no run is named {only!r}; {did_you_mean(only, runs)}")
        runs = {only: runs[only]}
    if floor is not None and all(reading.dbm is None for run in runs.values() for reading in run):
        raise UserError(f"{trace}: --floor needs signal strengths in a column named rssi_dbm")
    decisions = {name: replay(run, limit_cm, floor) for name, run in runs.items()}

    if picture:
        from sixmeters.workshop.plot import MAX_RUNS, plot

        plot(picture, runs, decisions, limit_cm)
        if len(runs) > MAX_RUNS:
            click.echo(
                f"Drew the first {MAX_RUNS} of {len(runs)} runs; pick another with --run NAME.", err=True
            )
    if as_json:
        for name, decided in decisions.items():
            click.echo(json.dumps({"run": name, "changes": changes(decided)}))
    else:
        click.echo(table(decisions))
