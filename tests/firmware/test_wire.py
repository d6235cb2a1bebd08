import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accesspoint import wire

BODIES = st.dictionaries(st.text(max_size=5), st.integers() | st.text(max_size=8) | st.booleans(), max_size=4)


def framed(text):
    return b"%s *%08x\n" % (text, zlib.crc32(text))


def test_a_line_is_readable_and_ends_in_its_crc():
    assert wire.encode("ack", {"boot": "b", "n": 7}) == framed(b'ack {"boot":"b","n":7}')


@given(st.lists(BODIES, max_size=4), st.integers(1, 40))
def test_messages_survive_any_splitting(bodies, size):
    data, decoder = b"".join(wire.encode("beat", body) for body in bodies), wire.Decoder()
    got = [message for at in range(0, len(data), size) for message in decoder.feed(data[at : at + size])]
    assert got == [("beat", body) for body in bodies]


def test_no_flipped_bit_gets_through():
    line = wire.encode("ack", {"n": 7})
    for at in range(len(line) - 1):
        for bit in range(8):
            broken = line[:at] + bytes([line[at] ^ 1 << bit]) + line[at + 1 :]
            assert wire.Decoder().feed(broken) == []


@pytest.mark.parametrize(
    "junk",
    [
        b"AT+CGMI\r\n",
        b'ack {"n":\n',
        b"\xff\xfe\n",
        b"x" * 50_000 + b"\n",
        framed(b"ack [1]"),
        framed(b"ack"),
        framed(b"ack {\xff}"),
        framed(b"ack " + b"[" * 1000),
        framed(b'ack {"n":"%s"}' % (b"x" * 1024)),
        framed(b"who {}").replace(b"\n", b" " * 1024 + b"x\n"),
    ],
    ids=range(10),
)
def test_junk_is_skipped_and_the_next_line_is_read(junk):
    decoder = wire.Decoder()
    assert decoder.feed(junk[:-1]) + decoder.feed(b"\n" + framed(b"who {}")) == [("who", {})]
    assert decoder.skipped == 1


def test_a_serial_monitors_line_ending_is_accepted():
    assert wire.Decoder().feed(framed(b"who {}").replace(b"\n", b"\r\n")) == [("who", {})]


def test_a_line_over_the_cap_is_never_sent():
    with pytest.raises(ValueError, match="1024"):
        wire.encode("want", {"x": "y" * 1024})
