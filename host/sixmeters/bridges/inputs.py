"""What the room tells the game, played as the game master's moves."""

from collections.abc import Callable

from sixmeters.bridges.names import slug
from sixmeters.errors import UserError
from sixmeters.game.game import Game, refusal
from sixmeters.game.inputs import Command
from sixmeters.rules.moves import GM
from sixmeters.scenario.model import Scenario
from sixmeters.scenario.room.inputs import STANDING
from sixmeters.scenario.room.model import RoomInput

PER_SECOND = 3  # for each input


def by_slug(scenario: Scenario) -> dict[str, RoomInput]:
    """An input of the scenario's takes the place of a standing one with its name."""
    standing = {verb: RoomInput((verb,)) for verb in STANDING}
    return standing | {slug(name): each for name, each in scenario.room.inputs.items()}


def play(
    game: Game, warn: Callable[[str], None], given: RoomInput, architecture: str | None = None
) -> str | None:
    """Why a move was refused, if one was. The rest are played all the same.

    `warn` hears of a move that never reached the journal, since the game master would not see it.
    """
    why = None
    for line in given.moves:
        try:
            why = refusal(game.command(Command(GM, line, given.architecture or architecture))) or why
        except UserError as error:
            why = str(error)
            warn(f"the room's '{line}' was not played: {why}")
    return why
