"""Numbers that no runner can beat in a game without dice, where a failed check fails for ever."""

from collections.abc import Collection, Iterator

from sixmeters.rules.dice import D10, Dice, Side
from sixmeters.rules.red.catalog import Catalog
from sixmeters.rules.red.floors import Holds
from sixmeters.rules.red.layout import Layout
from sixmeters.rules.red.sheet import Sheet
from sixmeters.rules.spec import Problem

_CHECKS = {Holds.PASSWORD: "Backdoor", Holds.FILE: "Eye-Dee", Holds.NODE: "Control"}


def dead_ends(catalog: Catalog, layout: Layout, sheets: Collection[Sheet]) -> Iterator[Problem]:
    hurdles = [
        (layout.path_to(floor), _CHECKS[floor.holds], floor.dv)
        for floor in layout.plan.floors.values()
        if floor.dv is not None and not floor.word
    ]
    hurdles += [(("viruses", name), "Virus", virus.dv) for name, virus in layout.viruses.items()]
    [middle] = Dice(None).roll([D10], "", "", Side.RUNNERS)
    best = {
        check: middle + max(_most_added(catalog, sheet, check) for sheet in sheets)
        for check in (*_CHECKS.values(), "Virus")
    }
    for path, check, dv in hurdles:
        if best[check] <= dv:
            message = f"without dice nobody can beat DV {dv}: the best {check} check comes to {best[check]}"
            yield Problem(path, f"{message}. Lower the dv, or raise an `interface`")


def _most_added(catalog: Catalog, sheet: Sheet, check: str) -> int:
    """With every Booster that the runner owns, and all their LUCK."""
    owned = [
        *sheet.spares,
        *(name for deck in (sheet, *sheet.other_decks.values()) for name in deck.programs),
    ]
    boosts = (
        catalog.programs[name].boost.get(check.lower(), 0) for name in owned if name in catalog.programs
    )
    return sheet.interface + sheet.luck + sum(boosts)
