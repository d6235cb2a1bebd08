"""Each architecture's latest events, for the pages' logs."""

from collections import defaultdict, deque
from dataclasses import asdict
from itertools import count, takewhile
from typing import Any, NamedTuple

from sixmeters.game.journal import Entry, Journal
from sixmeters.rules.events import Event, Kind

_KEPT = 200
_READ_BACK = 2000  # entries, after a restart


class Line(NamedTuple):
    number: int
    entry: Entry
    event: Event

    def json(self, with_secret: bool = False) -> dict[str, Any]:
        event, entry = self.event, self.entry
        return {
            "n": self.number,
            "entry": entry.number,
            "clock": entry.clock_ms,
            "kind": event.moments[0],
            "moments": event.moments,
            "text": event.text,
            "runner": event.runner,
            "rolls": [asdict(roll) for roll in event.rolls],
            "told": event.told,
            "undone": bool(entry.undone_by),
            "undoes": event.detail["entry"] if event.kind is Kind.UNDONE else None,
            **({"secret": event.secret} if with_secret else {}),
        }


class Feed:
    def __init__(self, journal: Journal) -> None:
        self._lines: dict[str, deque[Line]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._numbers = count(1)
        for entry in journal.entries(after=max(0, journal.last - _READ_BACK)):
            self.add(entry)

    def add(self, entry: Entry) -> None:
        lines = self._lines[entry.architecture]
        for event in entry.events:
            if event.kind is Kind.RESET:
                lines.clear()  # the next group must not read the last one's answers
            elif event.kind is Kind.UNDONE:
                for line in lines:
                    if line.entry.number == event.detail["entry"]:
                        line.entry.undone_by = entry.number
            lines.append(Line(next(self._numbers), entry, event))

    def since(self, architecture: str, number: int) -> list[Line]:
        return [*takewhile(lambda line: line.number > number, reversed(self._lines[architecture]))][::-1]
