"""The radio's model against its command guide, with no driver of ours in between."""

import pytest

from sixmeters.virtual.circuit.clock import Clock
from sixmeters.virtual.circuit.ryuw122 import RYUW122

POLL = "AT+ANCHOR_SEND=TAG00001,1,P"


class Pair:
    """An anchor and a tag, 70 cm apart."""

    def __init__(self):
        self.clock = Clock()
        self.anchor, self.tag = RYUW122(self.clock, self.air), RYUW122(self.clock, None)
        assert self.hear(self.anchor, 1000) == self.hear(self.tag, 0) == ["+READY"]
        assert self.say(self.anchor, "AT+MODE=1") == self.say(self.tag, "AT+ADDRESS=TAG00001") == ["+OK"]

    def air(self, network, address, payload, us):
        reply = self.tag.answer(network, address, payload, -72, us)
        return None if reply is None else (reply, 70, -72)

    def hear(self, module, ms):
        self.clock.us += ms * 1000
        return module.read(115200).decode().split("\r\n")[:-1]

    def say(self, module, line, ms=100, end="\r\n", baud=115200):
        module.write((line + end).encode(), baud)
        return self.hear(module, ms)


@pytest.fixture
def pair():
    return Pair()


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("AT", "+OK"),
        ("AT+ADDRESS?", "+ADDRESS=DAVID123"),
        ("MODE?", "+ERR=2"),
        ("AT+ADDRESS=SHORT", "+ERR=3"),
        ("AT+CHANNEL=7", "+ERR=3"),
        ("AT+CAL=-101", "+ERR=3"),
        ("AT+ANCHOR_SEND=TAG00001,0,", "+ERR=3"),
        ("AT+ANCHOR_SEND=TAG00001,2,P", "+ERR=3"),
        ("AT+ANCHOR_SEND=TAG00001,13,THIRTEENBYTES", "+ERR=3"),
        ("AT+TAG_SEND=1,P", "+ERR=4"),
        ("AT+WARP=9", "+ERR=5"),
    ],
)
def test_replies(pair, line, reply):
    assert pair.say(pair.anchor, line) == [reply]


def test_a_bare_newline_and_a_hasty_command_are_error_1(pair):
    assert pair.say(pair.anchor, "AT", end="\n") == ["+ERR=1"]
    assert pair.say(pair.anchor, "AT\r\nAT") == ["+OK", "+ERR=1"]


def test_it_is_deaf_at_another_baud_rate_and_after_storing_a_setting(pair):
    assert pair.say(pair.anchor, "AT", baud=9600) == []
    assert pair.say(pair.anchor, "AT+RSSI=1", ms=10) == ["+OK"]
    assert pair.say(pair.anchor, "AT") == []


def test_an_exchange_takes_about_65_ms(pair):
    pair.say(pair.anchor, "AT+RSSI=1")
    pair.say(pair.tag, "AT+TAG_SEND=3,a,b")
    assert pair.say(pair.anchor, POLL, ms=62) == ["+OK"]
    assert pair.hear(pair.anchor, 4) == ["+ANCHOR_RCV=TAG00001,3,a,b,70 cm,-72"]
    assert pair.hear(pair.tag, 0) == ["+TAG_RCV=1,P"]


@pytest.mark.parametrize("change", ["AT+NETWORKID=ELSEWHER", "AT+CHANNEL=9", "AT+TAG_SEND=5,HELLO"])
def test_a_tag_that_does_not_match_gives_only_silence(pair, change):
    pair.say(pair.tag, "AT+TAG_SEND=1,T")
    assert pair.say(pair.tag, change) == ["+OK"]
    assert pair.say(pair.anchor, POLL, ms=1000) == ["+OK"]


@pytest.mark.parametrize(
    ("unloaded", "second"),
    [
        ("silent", []),
        ("empty", ["+ANCHOR_RCV=TAG00001,0,,70 cm"]),
        ("repeat", ["+ANCHOR_RCV=TAG00001,1,T,70 cm"]),
    ],
)
def test_each_account_of_a_tag_that_is_loaded_once(pair, unloaded, second):
    pair.tag.unloaded = unloaded
    pair.say(pair.tag, "AT+TAG_SEND=1,T")
    assert pair.say(pair.anchor, POLL) == ["+OK", "+ANCHOR_RCV=TAG00001,1,T,70 cm"]
    assert pair.say(pair.anchor, POLL) == ["+OK", *second]


@pytest.mark.parametrize(("low_ms", "heard"), [(1, []), (5, ["+READY", "+MODE=1"])])
def test_beside_an_esp32_it_is_mute_until_reset_and_keeps_its_settings(pair, low_ms, heard):
    radio = pair.anchor
    radio.needs_late_reset = True
    radio.uart_set_up()
    assert pair.say(radio, "AT") == []
    radio.reset_pin(True)
    pair.hear(radio, low_ms)
    radio.reset_pin(False)
    assert pair.hear(radio, 1000) + pair.say(radio, "AT+MODE?") == heard
