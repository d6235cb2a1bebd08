"""Goes through a prop part by part, and gives a cause and a cure for whatever is wrong."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from statistics import median
from typing import Literal

from accesspoint import VERSION
from accesspoint.ranging import FLAT_PERCENT
from sixmeters.link.messages import Hello, Polled, PropEvent
from sixmeters.scenario.model import Scenario
from sixmeters.workshop import usb
from sixmeters.workshop.builder import COLOURS, Builder
from sixmeters.workshop.connection import Connection, NoProp, console_instead
from sixmeters.workshop.places import places_for, tags_of

_TAP_MS = 15_000
_SURVEY_MS = 2000
_SHOW_MS = 1500  # outlasts the cue of a tap
_PULSE_MS = 1000
_LOW_PERCENT = 30
_FEWEST_ANSWERS = 0.7  # recordings of a moving tag miss one poll in ten
_MISREADS = {
    "phone": ("That was a phone, whose id changes at every tap.", "Use an NFC card or sticker."),
    "two": ("There were two cards at once.", "Take the badge out of its wallet."),
}


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "FAULT", "skip"]
    part: str
    text: str
    cure: str = ""


def fault(part: str, cause: str, cure: str) -> Finding:
    return Finding("FAULT", part, cause, cure)


def examine(
    connect: Callable[[], Connection],
    find_builder: Callable[[Connection], Builder | None],
    tags: Sequence[str] = (),
    scenario: Scenario | None = None,
) -> Iterator[Finding]:
    """Without a builder, the steps that need hands or eyes are skipped."""
    try:
        with closing(connect()) as connection:
            hello = connection.greet()
            if connection.name in usb.console_ports():
                problem = console_instead(connection.name)
                yield fault("port", problem.cause, problem.cure)
            else:
                yield Finding("ok", "port", f"Prop {hello.prop} answers on {connection.name}.")
            yield from _self_report(hello)
            connection.take_charge()
            yield from _Examination(connection, hello, find_builder(connection), scenario).parts(tags)
    except NoProp as problem:
        yield fault(problem.part, problem.cause, problem.cure)


def _self_report(hello: Hello) -> Iterator[Finding]:
    if hello.firmware == VERSION:
        yield Finding("ok", "versions", f"Firmware {VERSION} and wire {hello.wire}, on {hello.board}.")
    else:
        yield fault(
            "versions",
            f"The prop has firmware {hello.firmware}, and this Sixmeters comes with {VERSION}.",
            "Run `sixmeters flash --drive PATH`.",
        )
    for sentence in hello.faults:
        if "no module named" in sentence.lower():
            yield fault("firmware", sentence, "A library is missing: run `sixmeters flash --drive PATH`.")
        else:
            yield fault("settings", sentence, "Correct settings.toml on the board's drive, and reset it.")
    if hello.dimmed:
        yield fault(
            "power",
            "The supply dipped and restarted the board, which has dimmed its strip.",
            "Use a short cable or a powered hub, or lower SIXMETERS_BUDGET_MA. Then cut the power once.",
        )


class _Examination:
    def __init__(
        self, connection: Connection, hello: Hello, builder: Builder | None, scenario: Scenario | None
    ) -> None:
        self._connection = connection
        self._hello = hello
        self._builder = builder
        self._scenario = scenario
        self._places = places_for(scenario, hello.prop) if scenario else []

    def parts(self, tags: Sequence[str]) -> Iterator[Finding]:
        if self._scenario:
            yield self._place()
        yield self._reader()
        yield (radio := self._radio(needed=bool(tags)))
        if radio.verdict == "ok":
            yield from self._tags(tags)
        yield self._strip()
        for relay in (1, 2):
            yield self._relay(relay)
        yield self._switch()

    def _place(self) -> Finding:
        if self._places:
            return Finding("ok", "scenario", f"This prop can stand at: {', '.join(self._places)}.")
        return fault(
            "scenario",
            "Every access point names another prop.",
            f"Write `prop: {self._hello.prop}` under one of them, or change the board's SIXMETERS_ID.",
        )

    def _left_out(self, part: str, pins: str, needed: bool) -> Finding:
        if not needed:
            return Finding("skip", part, "It is not set up.")
        return fault(
            part,
            "It is needed, and the settings leave it out.",
            f"Remove or correct {pins} in settings.toml, and reset the board.",
        )

    def _reader(self) -> Finding:
        if "reader" not in self._hello.parts:
            return self._left_out("reader", "SIXMETERS_PIN_READER_CS, _SCK, _MOSI and _MISO", needed=True)
        if self._connection.beat.health.get("reader") != "ok":
            # From the board's side a wrong switch, a loose wire and a dead chip look alike.
            return fault(
                "reader",
                "The reader does not answer. Most often its switches are not set to SPI.",
                "Set them as the table on the module says, and cut the power once. If they were right, check "
                "its supply, SCK, MOSI, MISO, select and reset wires. If those are too, try another reader.",
            )
        if not (self._builder and self._builder.offer_badge()):
            return Finding("ok", "reader", "The reader answers. No badge was tried.")
        for event in self._connection.listen(_TAP_MS):
            if isinstance(event, PropEvent) and event.what == "tap":
                return Finding("ok", "reader", f"It read the badge {self._badge(event.uid)}.")
            if isinstance(event, PropEvent) and event.why in _MISREADS:
                return fault("reader", *_MISREADS[event.why])
        return fault(
            "reader",
            f"The reader answers, but saw no badge in {_TAP_MS // 1000} s.",
            "Use a 13.56 MHz NTAG or MIFARE badge, not a 125 kHz fob, and keep metal away from the antenna.",
        )

    def _badge(self, uid: str) -> str:
        written = ":".join(uid[at : at + 2] for at in range(0, len(uid), 2))
        if not self._scenario:
            return written
        owners = {runner.badge: name for name, runner in self._scenario.runners.items()} | {
            card: f"the card for {move}" for card, move in self._scenario.cards.items()
        }
        return f"{written} ({owners.get(uid, 'not in the scenario')})"

    def _radio(self, needed: bool) -> Finding:
        docks = [self._scenario.access_points[name].dock for name in self._places if self._scenario]
        if docks and all(docks) and not needed:
            return Finding("skip", "radio", "A dock needs none.")
        if "radio" not in self._hello.parts:
            return self._left_out("radio", "SIXMETERS_PIN_RADIO_TX and _RX", needed or bool(docks))
        if self._connection.beat.health.get("radio") == "ok":
            return Finding("ok", "radio", "The radio answers.")
        return fault(
            "radio",
            "The radio is silent, even after a reset.",
            "The board's TX goes to the radio's RXD and RX to TXD: try swapping them. Check its NRST wire "
            'and its 3.3 V. On a dock, which has no radio, set SIXMETERS_PIN_RADIO_TX = "none".',
        )

    def _tags(self, asked: Sequence[str]) -> Iterator[Finding]:
        tags = asked or (tags_of(self._scenario) if self._scenario else [])
        if not tags:
            yield Finding("skip", "tag", "Name one with --tag ADDRESS.")
        for address in tags:
            polls = list(self._connection.survey(address, _SURVEY_MS))
            if any(poll.cm is not None for poll in polls):
                yield _range(address, polls)
                yield _battery(address, polls)
            else:
                yield self._silent_tag(address)

    def _silent_tag(self, address: str) -> Finding:
        for other in sorted({address.upper(), address.lower()} - {address}):
            if any(poll.cm is not None for poll in self._connection.survey(other, _SURVEY_MS)):
                return fault(
                    "tag", f"{address} is the wrong address, but {other} answers.", "Keep to its letter case."
                )
        return fault(
            "tag",
            f"{address} does not answer: it is the wrong address, or off, flat or on another network.",
            "Switch it on, charge it and bring it near. In its settings.toml, SIXMETERS_TAG must be that "
            "address and SIXMETERS_NETWORK the same as the prop's. A tag that keeps buzzing three times "
            "has a bad setting or a silent radio.",
        )

    def _strip(self) -> Finding:
        if "strip" not in self._hello.parts:
            return self._left_out("strip", "SIXMETERS_PIN_STRIP", needed=False)
        if not self._builder:
            return Finding("skip", "strip", "Somebody must look at it: run this at a terminal.")
        seen = []
        for colour in ("00ff00", "0000ff"):  # the prop never shows a pure red
            self._connection.want("won", theme={"won": colour})  # the look that lights every pixel
            self._connection.wait(_SHOW_MS)
            seen.append(self._builder.colour())
            if seen[-1] not in COLOURS:
                break
        self._connection.want()
        return _colours(seen)

    def _relay(self, relay: int) -> Finding:
        part, setting = f"relay {relay}", f"SIXMETERS_PIN_RELAY{relay}"
        if f"relay{relay}" not in self._hello.parts:
            devices = self._scenario.devices.values() if self._scenario else ()
            needed = any(device.relay == relay and device.access_point in self._places for device in devices)
            return self._left_out(part, setting, needed)
        if not (self._builder and self._builder.allow_pulse(relay)):
            return Finding("skip", part, "It was not switched.")
        self._connection.pulse(relay, _PULSE_MS)
        self._connection.wait(_PULSE_MS // 2)
        clicked = self._builder.saw_pulse(relay)
        self._connection.wait(_PULSE_MS, lambda: not any(self._connection.beat.outputs))
        if clicked:
            return Finding("ok", part, "It switches.")
        return fault(
            part,
            "The relay did not switch.",
            "Check its own supply, that this shares a ground with the board, and that it switches on a high "
            f'3.3 V input. If there is no relay, set {setting} = "none".',
        )

    def _switch(self) -> Finding:
        if "switch" not in self._hello.parts:
            return self._left_out("switch", "SIXMETERS_PIN_SWITCH", needed=False)
        return Finding("ok", "switch", f"It reads {'closed' if self._connection.beat.switch else 'open'}.")


def _range(address: str, polls: Sequence[Polled]) -> Finding:
    distances = [poll.cm for poll in polls if poll.cm is not None]
    heard = (
        f"{address} answered {len(distances)} of {len(polls)} polls, from {median(distances) / 100:.1f} m."
    )
    if len(distances) >= _FEWEST_ANSWERS * len(polls):
        return Finding("ok", "tag", heard)
    return fault(
        "tag", heard, "Keep metal and the battery off both antennas, and let no other prop poll this tag."
    )


def _battery(address: str, polls: Sequence[Polled]) -> Finding:
    charges = [poll.battery for poll in polls if poll.battery is not None]
    if not charges:
        return Finding("skip", "battery", f"{address} does not report its charge.")
    percent = charges[-1]
    if percent >= _LOW_PERCENT:
        return Finding("ok", "battery", f"{address} has {percent} %.")
    outlook = "no Jack In is allowed on it" if percent < FLAT_PERCENT else "it may not last a game"
    return fault(
        "battery",
        f"{address} has {percent} %: {outlook}.",
        "Charge it. If it is charged, check the two resistors between the battery and its pin.",
    )


def _colours(seen: Sequence[str]) -> Finding:
    """`seen` is what green and then blue looked like: the first and the last byte for a GRB strip."""
    if "dark" in seen:
        return fault(
            "strip",
            "The strip stays dark.",
            "Feed data into the end marked DIN. Check its 5 V, its ground and the level shifter.",
        )
    if "mixed" in seen or len(set(seen)) == 1:
        return fault(
            "strip",
            "One colour was sent, and the strip shows others.",
            'If its pixels have a white diode set SIXMETERS_ORDER = "GRBW", and if not take the W out. '
            "If it flickers, check the level shifter and the ground.",
        )
    (middle,) = set(COLOURS) - set(seen)
    order = "".join(colour[0].upper() for colour in (seen[0], middle, seen[1]))
    if order == "GRB":
        return Finding("ok", "strip", "It shows the right colours.")
    return fault(
        "strip",
        f"Green shows as {seen[0]} and blue as {seen[1]}: the colour order is wrong.",
        f'Set SIXMETERS_ORDER = "{order}". If it is set already, remove it and run this again.',
    )
