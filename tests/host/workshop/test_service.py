import shlex
from pathlib import Path

from sixmeters.cli import serve

UNIT = Path(__file__).parents[3] / "deploy" / "sixmeters@.service"


def test_the_systemd_unit_gives_serve_options_that_it_has():
    (line,) = (line for line in UNIT.read_text().splitlines() if line.startswith("ExecStart="))
    _, verb, *words = shlex.split(line.replace("${SCENARIO}", "game.yaml"))
    context = serve.command.make_context(verb, words)
    assert (verb, context.params["lan"]) == ("serve", True)
