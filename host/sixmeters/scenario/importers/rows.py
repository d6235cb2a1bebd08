"""A floor as another tool wrote it down, before anything is made of it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Row:
    where: str  # how a message names it, such as "line 4"
    depth: int | None  # counted from the top of the architecture, on any branch
    branch: str
    contents: str
    dv: str = ""
    notes: str = ""


@dataclass
class Listing:
    name: str
    rows: list[Row] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
