"""The `sixmeters` command. Each file here is one verb and defines `command`; `_files` are shared parts."""

import importlib
import pkgutil
from typing import Any

import click

from sixmeters.errors import UserError


class _Verbs(click.Group):
    """Imports only the verb that is asked for, so that a command starts quickly."""

    def _modules(self) -> dict[str, str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return {name.rstrip("_"): name for name in names if not name.startswith("_")}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (modules := self._modules()):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{modules[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(str(error), err=True)
            ctx.exit(2)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sixmeters")
def main() -> None:
    """A NET access point that players can touch. Try `sixmeters demo` first."""
