"""A table of floors: saved from a spreadsheet, written in Markdown or wiki markup, or pasted from a page."""

import csv
import io
import re
from collections.abc import Iterator

from sixmeters.errors import UserError
from sixmeters.scenario.importers.rows import Listing, Row

Lines = list[tuple[int, list[str]]]  # each row's line number and cells

_HEADINGS = {
    "floor": ("floor", "floors", "floorno", "floornumber", "level", "depth", "no", "number", "#"),
    "contents": ("contents", "content", "floorcontents", "type", "floortype", "encounter", "result", "what"),
    "dv": ("dv", "dvs", "difficulty", "difficultyvalue"),
    "branch": ("branch", "path"),
    "notes": ("notes", "note", "description", "details", "text", "comment", "comments"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_FLOOR = re.compile(r"(?:floor|level|f|#)? ?(\d{1,3})(?:[.,]0+|st|nd|rd|th)?[ .-]?\(?([a-z])?[.:)]?")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"\*\*|__|'{2,}|`|</?\w+ ?/?>")


def read_table(text: str, origin: str) -> Listing:
    text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    readings = [[(n, cells) for n, cells in reading if any(cells)] for reading in _readings(text)]
    for lines in readings:
        for position, (_, cells) in enumerate(lines):
            if columns := _header(cells, origin):
                return _listing(lines[position + 1 :], columns)
    numbered = ([(n, c) for n, c in lines if _floor(c[0]) and any(c[1:])] for lines in readings)
    if not (lines := max(numbered, key=len)):
        raise UserError(f"{origin}: found no floors: a table needs the headings Floor, Contents and DV")
    listing = _listing(lines, {"floor": 0, "contents": 1, "dv": 2, "notes": 3})
    listing.guesses.insert(0, "there are no headings: read the numbered lines as Floor, Contents and DV")
    return listing


def _readings(text: str) -> Iterator[Lines]:
    """The table, split in each way in which one might have been written."""
    if re.search(r"^ *\{\|", text, re.MULTILINE):
        yield _wiki(text)
    for delimiter in "\t;,":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            yield [(reader.line_num, [_clean(cell) for cell in cells]) for cells in reader]
        except csv.Error:
            continue
    lines = list(enumerate(text.split("\n"), 1))
    yield [(n, [_clean(cell) for cell in _between_bars(line)]) for n, line in lines if "|" in line]
    # With only spaces between the columns, a DV stays with the contents, where it is understood too.
    yield [(n, [_clean(cell) for cell in line.split(maxsplit=1)]) for n, line in lines]


def _between_bars(line: str) -> list[str]:
    line = line.strip()
    bar = "||" if line.startswith("||") else "|"
    return line.removeprefix(bar).split(bar)


def _wiki(text: str) -> Lines:
    lines: Lines = [(1, [])]
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(("{|", "|-", "|}", "|+")):
            lines.append((number + 1, []))
        elif line.startswith(("|", "!")):
            # A cell's attributes stand before a single bar.
            lines[-1][1].extend(_clean(cell.rpartition("|")[2]) for cell in re.split(r"\|\||!!", line[1:]))
    return lines


def _clean(cell: str) -> str:
    cell = " ".join(_EMPHASIS.sub(" ", cell).split())
    return cell if cell.strip("-–—:= ") else ""


def _header(cells: list[str], origin: str) -> dict[str, int] | None:
    columns: dict[str, int] = {}
    for position, cell in enumerate(cells):
        if column := _COLUMNS.get(re.sub(r"\([^()]*\)|[^a-z]", "", cell.lower()) or cell):
            columns.setdefault(column, position)
    if "contents" not in columns and "notes" in columns:
        columns["contents"] = columns.pop("notes")
    if "contents" not in columns and {"floor", "dv"} <= columns.keys():
        raise UserError(f"{origin}: the table has no column called Contents: rename the one that has them")
    return columns if "contents" in columns and len(columns) > 1 else None


def _floor(cell: str) -> re.Match[str] | None:
    return _FLOOR.fullmatch(cell.lower())


def _listing(lines: Lines, columns: dict[str, int]) -> Listing:
    listing = Listing("")
    for number, cells in lines:
        cell = dict.fromkeys(_HEADINGS, "") | {
            key: cells[at] for key, at in columns.items() if at < len(cells)
        }
        if cell["contents"].lower() in _HEADINGS["contents"]:
            continue  # the headings again, as on a second page
        floor = _floor(cell["floor"])
        if not floor and (cell["floor"] or not cell["contents"]):
            listing.guesses.append(f"line {number}: left out, as it is not a floor: {' '.join(cells)}")
            continue
        branch = cell["branch"].lower() or (floor and floor[2]) or ""
        depth = int(floor[1]) if floor else None
        listing.rows.append(Row(f"line {number}", depth, branch, cell["contents"], cell["dv"], cell["notes"]))
    return listing
