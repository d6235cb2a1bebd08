import click

from sixmeters.bundled import EXAMPLES
from sixmeters.cli import play


@click.command()
@click.pass_context
def command(context: click.Context) -> None:
    """Watch a short run on the virtual prop, through to an unsafe Jack Out."""
    context.invoke(play.command, scenario=EXAMPLES / "demo.yaml", moves=EXAMPLES / "demo.moves", seed=1)
