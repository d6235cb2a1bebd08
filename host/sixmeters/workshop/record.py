"""Saves a survey as a recording that `range replay` reads."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sixmeters.errors import UserError
from sixmeters.link.messages import Polled

_HEADER = "run,t_ms,measured_m,rssi_dbm\n"


def save(path: Path, polls: Iterable[Polled]) -> Iterator[Polled]:
    """Yields each poll once its row is in the file, so that a walk that is cut short is kept."""
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(_HEADER)
            for poll in polls:
                metres = "" if poll.cm is None else f"{poll.cm / 100:.2f}"
                file.write(f"r0,{poll.t},{metres},{'' if poll.dbm is None else poll.dbm}\n")
                file.flush()
                yield poll
    except FileExistsError:
        raise UserError(f"{path} exists already: give the recording another name.") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
