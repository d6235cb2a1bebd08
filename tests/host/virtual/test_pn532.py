"""The reader's model against the frames in NXP's manual, with no driver of ours in between."""

import pytest

from sixmeters.virtual.circuit.clock import Clock
from sixmeters.virtual.circuit.pn532 import PN532

ACK = bytes.fromhex("00 00 FF 00 FF 00")
VERSION = "00 00 FF 02 FE D4 02 2A 00"
NORMAL_MODE = "00 00 FF 05 FB D4 14 01 14 01 02 00"
LIST_ONE = "00 00 FF 04 FC D4 4A 01 00 E1 00"
LIST_TWO = "00 00 FF 04 FC D4 4A 02 00 E0 00"
NO_RETRIES = "00 00 FF 06 FA D4 32 05 FF 01 00 F5 00"
CARD = bytes.fromhex("04A1B2C3")


def flip(data):
    return bytes(int(f"{byte:08b}"[::-1], 2) for byte in data)


class Bus:
    def __init__(self, awake=True):
        self.clock = Clock()
        self.chip = PN532(self.clock)
        self.hertz, self.mode = 1_000_000, 0
        if awake:
            self.transfer(b"")
            self.wait(10)

    def wait(self, ms):
        self.clock.us += ms * 1000

    def transfer(self, data):
        self.chip.select_pin(True)
        got = self.chip.transfer(flip(data), self.hertz, self.mode)
        self.chip.select_pin(False)
        return flip(got)[1:]

    def write(self, frame):
        self.transfer(b"\x01" + bytes.fromhex(frame))

    def ready(self):
        return self.transfer(b"\x02\x00") == b"\x01"

    def read(self, count):
        return self.transfer(b"\x03" + bytes(count))

    def reply(self):
        """The data of the frame that is ready, or None."""
        if not self.ready():
            return None
        frame = self.read(64)
        assert (frame[3] + frame[4]) % 256 == sum(frame[5 : 6 + frame[3]]) % 256 == 0
        return frame[5 : 5 + frame[3]].hex(" ").upper()

    def command(self, frame):
        self.write(frame)
        self.wait(2)
        assert self.read(6) == ACK
        self.wait(50)
        return self.reply()


@pytest.fixture
def bus():
    bus = Bus()
    assert bus.command(NORMAL_MODE) == "D5 15"
    return bus


def test_the_version_comes_after_an_ack_and_neither_at_once(bus):
    bus.write(VERSION)
    assert not bus.ready()
    bus.wait(1)
    assert bus.read(6) == ACK
    assert not bus.ready()
    bus.wait(2)
    assert bus.read(13) == bytes.fromhex("00 00 FF 06 FA D5 03 32 01 06 07 E8 00")


@pytest.mark.parametrize("frame", ["00 00 FF 02 FD D4 02 2A 00", "00 00 FF 02 FE D4 02 2B 00", "00 00 FF 02"])
def test_a_damaged_frame_gets_no_ack(bus, frame):
    bus.write(frame)
    bus.wait(50)
    assert not bus.ready()


def test_an_unknown_command_gets_the_error_frame(bus):
    assert bus.command("00 00 FF 02 FE D4 03 29 00") == "7F"


@pytest.mark.parametrize(("hertz", "mode"), [(8_000_000, 0), (1_000_000, 3)])
def test_only_mode_0_up_to_5_mhz_is_heard(bus, hertz, mode):
    bus.hertz, bus.mode = hertz, mode
    bus.write(VERSION)
    bus.hertz, bus.mode = 1_000_000, 0
    bus.wait(50)
    assert not bus.ready()


def test_the_frame_that_wakes_it_is_lost():
    bus = Bus(awake=False)
    bus.wait(100)
    bus.write(VERSION)
    bus.wait(50)
    assert not bus.ready()
    assert bus.command(VERSION) == "D5 03 32 01 06 07"


def test_there_is_no_field_before_normal_mode():
    bus = Bus()
    bus.chip.present(CARD)
    assert bus.command(LIST_ONE) is None


def test_by_default_it_waits_for_a_card_for_ever(bus):
    assert bus.command(LIST_ONE) is None
    bus.wait(60_000)
    bus.chip.present(CARD)
    assert not bus.ready()
    bus.wait(20)
    assert bus.reply() == "D5 4B 01 01 00 04 08 04 04 A1 B2 C3"


def test_an_ack_from_the_host_ends_the_search(bus):
    bus.command(LIST_ONE)
    bus.write(ACK.hex())
    bus.chip.present(CARD)
    bus.wait(50)
    assert not bus.ready()


def test_a_card_that_is_still_selected_misses_one_try(bus):
    bus.command(NO_RETRIES)
    bus.chip.present(CARD)
    assert [bus.command(LIST_ONE)[:8] for _ in range(3)] == ["D5 4B 01", "D5 4B 00", "D5 4B 01"]


def test_a_phone_and_a_sticker_are_listed_together(bus):
    bus.chip.present(bytes.fromhex("08112233"))
    bus.chip.present(bytes.fromhex("04112233445566"))
    sticker, phone = "01 00 44 00 07 04 11 22 33 44 55 66", "02 00 04 20 04 08 11 22 33 05 78 80 70 02"
    assert bus.command(LIST_TWO) == f"D5 4B 02 {sticker} {phone}"


def test_what_is_left_unread_of_a_frame_is_lost(bus):
    bus.write(VERSION)
    bus.wait(5)
    bus.read(6)
    bus.read(5)
    assert bus.read(8) == bytes(8)
