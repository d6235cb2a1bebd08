"""Writing files that a pulled plug or a full disk must not leave half done."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import click

from sixmeters.errors import UserError


def app_folder() -> Path:
    return Path(click.get_app_dir("sixmeters"))


def write_through(path: Path, data: bytes) -> None:
    """Returns once the bytes are on the device, and not merely in the system's cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, data: bytes) -> None:
    """Whatever happens, the file holds either all of its old bytes or all of these."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    try:
        write_through(draft, data)
        with suppress(OSError):  # there is no file yet, or its drive has no permissions
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
