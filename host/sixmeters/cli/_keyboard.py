"""The terminal of a live game: the game master types moves while the props play on."""

import asyncio
import sys
import threading
from contextlib import suppress

from sixmeters.cli._screen import Screen
from sixmeters.cli._typed import PROMPT_VERBS, without_comment
from sixmeters.errors import UserError
from sixmeters.game import routing
from sixmeters.venue.live import Venue
from sixmeters.virtual import stage


async def take_moves(venue: Venue, screen: Screen) -> None:
    """Returns on `quit`. With no keyboard, as under systemd, the game goes on until it is stopped."""
    lines: asyncio.Queue[str] = asyncio.Queue()
    threading.Thread(target=_read, args=(asyncio.get_running_loop(), lines), daemon=True).start()
    room_verbs = stage.VERBS if venue.stage else {}
    world = venue.game.world
    while True:
        if not (line := without_comment(await lines.get())):
            continue
        try:
            command, move = routing.read_line(world, line, [*room_verbs, *PROMPT_VERBS])
            if move.verb == "quit":
                return
            if move.verb == "help":
                screen.show_help(command.actor, command.architecture, room_verbs)
            elif move.verb == "look":
                screen.show_strips(venue.switchboard)
                for runner in world.scenario.runners:
                    screen.show_runner(runner, with_files=True)
            else:
                await venue.do(command, move)
        except UserError as error:
            screen.say(f"  {error}", "yellow")


def _read(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str]) -> None:
    # Unbuffered, because Python aborts at exit if a thread still holds the lock of a buffered stdin.
    with (
        suppress(OSError, RuntimeError, AttributeError),
        open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys,
    ):
        for line in keys:
            loop.call_soon_threadsafe(lines.put_nowait, line.decode(sys.stdin.encoding, "replace"))
