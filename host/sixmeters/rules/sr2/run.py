"""One call's hold on a system and its deckers: what is known, who holds which device, and leaving."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sixmeters.rules.dice import Side
from sixmeters.rules.events import Deed, Event, Kind
from sixmeters.rules.moves import GM
from sixmeters.rules.protocol import AtTable, Table
from sixmeters.rules.sr2.checks import Check, Result
from sixmeters.rules.sr2.damage import level_of
from sixmeters.rules.sr2.layout import Layout, Task
from sixmeters.rules.sr2.options import Deck, Options
from sixmeters.rules.sr2.responses import COLOUR_MODIFIERS
from sixmeters.rules.sr2.state import Decker, Net

Sr2Table = Table[Layout, Net, Decker]


@dataclass(slots=True)
class Run(AtTable[Layout, Net, Decker]):
    table: Sr2Table
    options: Options
    decks: Mapping[str, Deck]

    @property
    def expecting(self) -> bool:
        return self.layout.expecting if self.net.expecting is None else self.net.expecting

    def tell(
        self,
        decker: Decker | None,
        kind: Kind,
        text: str,
        result: Result | None = None,
        deed: Deed | None = None,
        **detail: Any,
    ) -> None:
        event = Event(kind, text, decker.name if decker else None, detail=detail, deed=deed)
        if result:
            event.rolls.append(result.roll)
            event.detail |= result.detail
        self.table.events.append(event)

    def known_tasks(self) -> list[Task]:
        def known(task: Task) -> bool:
            earlier = self.layout.before(task)
            return earlier is None or earlier.title in self.net.done or task.title in self.net.done

        return list(filter(known, self.layout.tasks))

    def has_done(self, decker: Decker, task: Task) -> bool:
        return any(name in (decker.name, GM) for name in self.net.done.get(task.title, ()))

    def task_check(self, decker: Decker, label: str) -> Check:
        parts = [
            ("rating", self.layout.security.rating),
            ("deck", self.decks[decker.deck].modifier),
            ("wounds", level_of(decker.stun) + level_of(decker.physical)),
            ("deck damage", int(level_of(decker.deck_damage)) if self.options.deck_wounds else 0),
            ("dump shock", 2 if decker.shock_ms else 0),
            ("tally", self.net.tally),
            ("earlier tasks", self.net.tasks),
            ("operators on watch", 2 if self.expecting else 0),
        ]
        return Check(label, decker.name, Side.RUNNERS, decker.pool, parts)

    def response_check(self, decker: Decker, successes: int) -> Check:
        security = self.layout.security
        parts = [
            ("persona", sum(decker.persona[rating] for rating in ("masking", "evasion", "sensors")) // 3),
            (security.colour.value, COLOUR_MODIFIERS[security.colour]),
            ("earlier tasks", -self.net.tasks),
            ("decker's successes", successes),
        ]
        return Check("its response", f"{security} system", Side.DEFENDERS, security.rating, parts)

    def operate(self, device: str, decker: Decker | None, text: str) -> None:
        deed = self.layout.operating(device)
        holder, holders = decker.name if decker else GM, self.net.held.setdefault(deed.name, [])
        if holder not in holders:
            holders.append(holder)
        self.tell(decker, Kind.OPERATED, text, deed=deed, device=deed.name)

    def let_go(self, holder: str) -> None:
        for device, holders in list(self.net.held.items()):
            if holders == [holder]:
                del self.net.held[device]
                self.tell(None, Kind.RELEASED, f"Nothing holds {device} now.", device=device)
            elif holder in holders:
                holders.remove(holder)

    def notify(self) -> None:
        self.net.notified = True
        self.tell(None, Kind.THREAT, "The authorities have been notified.", notified=True)
        if self.layout.alarm:
            self.operate(self.layout.alarm, None, f"The system sets off {self.layout.alarm}.")

    def leave(self, decker: Decker, safe: bool, text: str) -> None:
        decker.jacked_in = False
        self.tell(decker, Kind.JACKED_OUT, text, safe=safe)
        self.let_go(decker.name)
