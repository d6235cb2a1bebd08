"""What people type at a prompt, in a moves file or after `--dice`."""

import re
from pathlib import Path

from sixmeters.errors import UserError

PROMPT_VERBS = ("help", "look", "quit")
_MOST_BYTES = 1_000_000


def without_comment(line: str) -> str:
    """A `#` inside a word is part of it, since a password may hold one."""
    return re.sub(r"(^|\s)#.*", "", line).strip()


def read_moves(path: Path) -> list[tuple[int, str]]:
    """Each move with the number of its line."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise UserError(f"{path}: a moves file is at most 1 MB")
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text: save it as UTF-8") from error
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    return [(number, move) for number, line in enumerate(lines, 1) if (move := without_comment(line))]


def read_dice(said: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", said)
    for face in faces:
        if not re.fullmatch(r"[1-9][0-9]?", face):
            raise UserError(f"--dice: {face} is not a face of a die. Give whole numbers, such as 7,9,4.")
    return [int(face) for face in faces]
