"""One input on its way through the game, until it becomes an entry of the journal."""

from dataclasses import dataclass, field
from typing import Any

from sixmeters.game.journal import Journal
from sixmeters.game.state import Seat, Site
from sixmeters.game.world import World
from sixmeters.rules.events import Event, Kind
from sixmeters.rules.moves import Refused


@dataclass
class Step:
    world: World
    journal: Journal
    architecture: str
    given_dice: list[int]  # what is left of `--dice`
    events: list[Event] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    undoable: bool = False
    undoes: int | None = None
    resumes: bool = False  # the game master's word ends the wait after a fault
    # Whom a refusal is shown to.
    runner: str | None = None
    access_point: str | None = None

    @property
    def number(self) -> int:
        return self.journal.last + 1

    @property
    def site(self) -> Site:
        return self.world.sites.edit(self.architecture)

    def seat(self, runner: str) -> Seat:
        return self.world.seats.edit(runner)

    def tell(self, kind: Kind, text: str, runner: str | None = None, **detail: Any) -> None:
        self.events.append(Event(kind, text, runner, detail=detail))

    def tell_gm(self, kind: Kind, text: str, **detail: Any) -> None:
        self.events.append(Event(kind, text, detail=detail, hidden=True))

    def refuse(self, refusal: Refused) -> None:
        detail = {"access_point": self.access_point} if self.access_point else {}
        text = str(refusal)[:1].upper() + str(refusal)[1:].rstrip(".")
        text += "" if text.endswith(("?", "!")) else "."
        self.events.append(Event(Kind.REFUSED, text, self.runner, detail=detail, hidden=not self.runner))
