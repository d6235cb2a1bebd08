import atexit
import gc

import click

from sixmeters.errors import UserError


@click.command()
@click.argument("scenarios", metavar="SCENARIO...", nargs=-1, required=True)
def command(scenarios: tuple[str, ...]) -> None:
    """Report every problem in scenarios, each with its line.

    The exit status is 2 if one of them cannot be played. Warnings alone leave it 0.
    """
    from sixmeters.scenario.load import load_scenario

    atexit.register(gc.freeze)  # collecting garbage on the way out would take a sixth of the time
    refusals = []
    for path in scenarios:
        try:
            warnings = load_scenario(path).warnings
        except UserError as error:
            refusals.append(str(error))
        else:
            verdict = "playable, with the warnings above" if warnings else "ok"
            click.echo("\n".join([*warnings, f"{path}: {verdict}"]))
    if refusals:
        raise UserError("\n".join(refusals))
