"""Runs `sixmeters prop` with stand-ins for Blinka's modules, wired to the virtual prop's PN532.

The first argument is a folder. Each output's level is a file there, which outlives the process as a Pi's pin
does. The file `card` lays a card on the reader, `hang` and `crash` strike once, and `no-root` bars the strip.
"""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from sixmeters.cli import main
from sixmeters.virtual.circuit import busio, pins
from sixmeters.virtual.circuit.boards import Board
from sixmeters.virtual.circuit.pn532 import PN532

folder = Path(sys.argv.pop(1))


class RealClock:
    us = property(lambda _: time.monotonic_ns() // 1000, lambda *_: None)


def keep(name, data):
    (folder / f"{name}.new").write_bytes(data)
    (folder / f"{name}.new").replace(folder / name)


def struck(name):
    if found := (folder / name).exists():
        (folder / name).unlink()
    return found


def select(low):
    if struck("hang"):
        time.sleep(600)
    if struck("crash"):
        raise OSError("the bus fell over")
    if (folder / "card").exists():
        reader.present(bytes.fromhex("04A1B2C3"))
    reader.select_pin(low)


class DigitalInOut(pins.DigitalInOut):
    def __init__(self, pin):
        pin.claimed = False  # Blinka lets a pin be opened twice
        super().__init__(pin)

    @pins.DigitalInOut.value.setter
    def value(self, value):
        pins.DigitalInOut.value.fset(self, value)
        if self._pin.number in (23, 24):
            keep(self._pin.name, b"%d" % value)
            keep("pid", b"%d" % os.getpid())


def neopixel_write(_, buffer):
    if (folder / "no-root").exists():
        raise RuntimeError("NeoPixel support requires running with sudo, please try again!")
    keep("strip", buffer)


clock = RealClock()
reader = PN532(clock)
header = {f"D{n}": pins.Pin(f"D{n}", n, Board({}, esp32=True), clock) for n in range(28)}
for name, number in {"SCK": 11, "MOSI": 10, "MISO": 9, "TX": 14, "RX": 15}.items():
    header[name] = header[f"D{number}"]
    header[name].chip = (reader, name.lower())
header["D5"].listener, header["D6"].listener = select, reader.reset_pin

sys.modules.update(
    board=SimpleNamespace(board_id=os.environ.get("BOARD", "RASPBERRY_PI_4B"), **header),
    busio=SimpleNamespace(SPI=busio.SPI),
    digitalio=SimpleNamespace(DigitalInOut=DigitalInOut, Direction=pins.Direction, Pull=pins.Pull),
    microcontroller=SimpleNamespace(Pin=pins.Pin),
    neopixel_write=SimpleNamespace(neopixel_write=neopixel_write),
    pwmio=SimpleNamespace(PWMOut=pins.PWMOut),
)
main()
