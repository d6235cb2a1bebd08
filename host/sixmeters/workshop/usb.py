"""What is plugged in: boards in their bootloaders, CircuitPython's drives, and its serial ports."""

import os
import re
import string
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from typing import TypeVar

from adafruit_board_toolkit.circuitpython_serial import repl_comports
from serial.tools.list_ports import comports

from sixmeters.link.ports import find_props
from sixmeters.workshop.boards import Chip

Found = TypeVar("Found")

_MOUNTED_UNDER = ("/media/*", "/media/*/*", "/run/media/*/*", "/mnt", "/mnt/*", "/Volumes/*")
_ESP_LOADERS = {(0x303A, 0x1001), (0x303A, 0x0009)}  # the ROM, over USB-Serial/JTAG and over USB-OTG
_LOOK_EVERY_S = 0.25


@dataclass(frozen=True)
class Loader:
    """A board that waits for an image: an ESP32-S3 on a port, or an RP2040 as a drive."""

    chip: Chip
    place: str

    def __str__(self) -> str:
        return f"an {self.chip} in its bootloader at {self.place}"


@dataclass(frozen=True)
class Running:
    """A board that runs CircuitPython, as the boot_out.txt on its drive describes it."""

    drive: Path
    version: str
    board_id: str
    uid: str

    def __str__(self) -> str:
        return f"{self.board_id or 'a board'} with CircuitPython {self.version} at {self.drive}"


def mounts() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    return [Path(path) for place in _MOUNTED_UNDER for path in sorted(glob(place)) if os.path.ismount(path)]


def _peek(path: Path) -> str:
    try:
        with path.open(encoding="ascii", errors="replace") as file:
            return file.read(1000)
    except OSError:
        return ""


def running_at(drive: Path) -> Running | None:
    text = _peek(drive / "boot_out.txt")
    version, board_id, uid = (
        found[1] if (found := re.search(pattern, text)) else ""
        for pattern in (r"CircuitPython (\d{1,3}\.[\w.+-]+)", r"Board ID:([\w.-]+)", r"UID:(\w+)")
    )
    return Running(drive, version, board_id, uid) if version else None


def running() -> list[Running]:
    return [board for drive in mounts() if (board := running_at(drive))]


def loaders() -> list[Loader]:
    drives = [drive for drive in mounts() if "Board-ID: RPI-RP2" in _peek(drive / "INFO_UF2.TXT")]
    ports = [port.device for port in comports() if (port.vid, port.pid) in _ESP_LOADERS]
    return [Loader("RP2040", str(drive)) for drive in drives] + [Loader("ESP32-S3", port) for port in ports]


def data_ports() -> list[str]:
    return find_props()


def console_ports() -> list[str]:
    return [port.device for port in repl_comports()]


def wait_for(look: Callable[[], Found], seconds: float) -> Found:
    """What `look` gives as soon as that is anything, or when the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(_LOOK_EVERY_S)
    return found
