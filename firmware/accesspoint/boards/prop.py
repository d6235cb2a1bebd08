"""Puts a prop together from its wiring and its settings."""

from binascii import crc32

import adafruit_pixelbuf
import neopixel
import pwmio

from accesspoint import VERSION, wire
from accesspoint.app import App
from accesspoint.boards.wiring import Wiring
from accesspoint.drivers.pn532 import PN532
from accesspoint.drivers.ryuw122 import Anchor
from accesspoint.lights import Lights, Piezo
from accesspoint.outputs import Outputs, Switch
from accesspoint.shapes import MAX_NAME, is_name

try:
    from collections.abc import Callable
    from typing import TYPE_CHECKING, Any
except ImportError:
    TYPE_CHECKING = False
if TYPE_CHECKING:
    from accesspoint.ports import Port

BUDGET_MA = 150  # what a 500 mA USB port has left for the strip, after the board, reader and radio

_ORDERS = ("GRB", "RGB", "BGR", "BRG", "GBR", "RBG", "GRBW", "RGBW")
_FAULTS_IN_HELLO = 5  # more might not fit the line


class _NoStrip(adafruit_pixelbuf.PixelBuf):
    """The lights still draw without a strip, for the picture in the heartbeat."""

    def _transmit(self, buffer: bytearray) -> None:
        pass


def _lights(wiring: Wiring, dimmed: bool) -> "tuple[Lights, bool]":
    settings = wiring.settings
    count = settings.number("PIXELS", 60, 1, 150)
    order = settings.choice("ORDER", _ORDERS)
    brightness = settings.number("BRIGHTNESS", 50, 1, 100)
    budget_ma = settings.number("BUDGET_MA", BUDGET_MA, 20, 10_000)
    strip = wiring.open(
        lambda pin: neopixel.NeoPixel(pin, count, brightness=1.0, auto_write=False, pixel_order=order),
        "strip",
    )
    pixels = _NoStrip(count, byteorder=order, auto_write=False) if strip is None else strip
    return Lights(pixels, brightness, budget_ma // 2 if dimmed else budget_ma), strip is not None


def _piezo(pin: "Any") -> Piezo:
    return Piezo(pwmio.PWMOut(pin, frequency=2000, duty_cycle=0, variable_frequency=True))


def _reader(wiring: Wiring) -> "PN532 | None":
    spi, select = wiring.spi(), wiring.output("reader_cs", True)
    return PN532(spi, select, wiring.output("reader_reset")) if spi and select else None


def _radio(wiring: Wiring, name: str) -> "Anchor | None":
    uart = wiring.uart()
    if not uart:
        return None
    address = f"{crc32(name.encode()):08X}"
    return Anchor(uart, wiring.output("radio_reset"), wiring.settings.network(), address)


def assemble(
    wiring: Wiring, port: "Port", clock: "Callable[[], int]", boot: str, cpu: str, dimmed: bool = False
) -> App:
    """`dimmed` halves the strip's current, as after a brownout."""
    settings = wiring.settings
    name = settings.text("ID", cpu)
    if not is_name(name):
        settings.fault("ID", f"must be at most {MAX_NAME} plain characters")
        name = cpu

    reader, radio = _reader(wiring), _radio(wiring, name)
    lights, lit = _lights(wiring, dimmed)
    contact, piezo = wiring.contact("switch"), wiring.open(_piezo, "piezo")
    # Last, so that a relay whose pin is also given to a busy line is the part that is left out.
    relays = [wiring.output("relay1"), wiring.output("relay2")]
    settings.flag("CONSOLE")  # boot.py obeys it, but cannot report a bad value

    names = ("reader", "radio", "strip", "relay1", "relay2", "switch", "piezo")
    parts = (reader, radio, lit, relays[0], relays[1], contact, piezo)
    hello = {
        "prop": name,
        "boot": boot,
        "wire": wire.VERSION,
        "firmware": VERSION,
        "board": wiring.board,
        "parts": [name for name, part in zip(names, parts) if part],
    }
    if settings.faults:
        hello["faults"] = settings.faults[:_FAULTS_IN_HELLO]
    return App(
        port=port,
        clock=clock,
        hello=hello,
        reader=reader,
        radio=radio,
        lights=lights,
        piezo=piezo,
        outputs=Outputs(relays),
        switch=Switch(contact) if contact else None,
    )
