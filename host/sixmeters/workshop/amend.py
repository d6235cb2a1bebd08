"""Stores keys of an access point in a scenario file, and leaves every other character as it was typed."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from sixmeters.errors import UserError
from sixmeters.rules.spec import fold
from sixmeters.scenario.load import load_scenario, parse_scenario
from sixmeters.scenario.model import Scenario
from sixmeters.workshop.files import replace_file

_MOST_EDITS = 8  # for one key: a few to make room for it, and one to write it
_NO_PLACE = "its layout leaves no plain place for the keys"


@dataclass
class _Piece:
    """A value and where it stands in the text. A mapping's items are its keys and values in turn."""

    kind: str  # text, alias, list or mapping
    start: int
    end: int
    column: int
    value: str = ""
    flow: bool = False
    items: "list[_Piece]" = field(default_factory=list)

    def entry(self, name: str) -> "tuple[_Piece, _Piece] | None":
        pairs = zip(self.items[::2], self.items[1::2], strict=True) if self.kind == "mapping" else ()
        return next((pair for pair in pairs if fold(pair[0].value) == fold(name)), None)


class _Stuck(Exception):
    """The file's form leaves no place for the key."""


def _keys(offset_cm: int, floor_dbm: int | None) -> dict[str, str | None]:
    return {"offset": f"{offset_cm} cm", "signal_floor": None if floor_dbm is None else f"{floor_dbm} dBm"}


def store_calibration(path: Path, access_point: str, offset_cm: int, floor_dbm: int | None) -> None:
    """The file is read afresh, since it may have been edited during the walk."""
    keys = _keys(offset_cm, floor_dbm)
    try:
        before, whole = load_scenario(path), path.read_bytes().decode()
        text = whole.removeprefix("\ufeff")
        mark = whole.removesuffix(text)
        if not os.access(path, os.W_OK):
            raise _Stuck("the file is read-only")
        if not (point := before.access_points.get(access_point)):
            raise _Stuck("the access point is no longer in it")
        for key, value in keys.items():
            if value or point.floor_dbm is not None:
                text = _with(text, [point.architecture, "access_points", access_point, key], value)
        wanted = before.access_points | {
            access_point: replace(point, offset_cm=offset_cm, floor_dbm=floor_dbm)
        }
        _check(text, path, replace(before, access_points=wanted))
        replace_file(path, (mark + text).encode())
    except (_Stuck, UserError, YAMLError) as why:
        lines = "".join(f"\n  {key}: {value or 'null'}" for key, value in keys.items())
        raise UserError(
            f"{path} is unchanged: {why}.\nWrite these under {access_point} yourself:{lines}"
        ) from None


def _check(text: str, path: Path, wanted: Scenario) -> None:
    try:
        after = parse_scenario(text, str(path), path.parent)
    except UserError:
        raise _Stuck(_NO_PLACE) from None
    if replace(after, source=wanted.source, ruleset=wanted.ruleset, warnings=wanted.warnings) != wanted:
        raise _Stuck("an anchor or alias would carry the change to another part of it")


def _with(text: str, path: list[str], value: str | None) -> str:
    """`path` starts with the architecture's name, which a file with only one does not have."""
    for _ in range(_MOST_EDITS):
        stream = iter(YAML(typ="base", pure=True).parse(text.replace("\u00a0", " ")))  # as `compose` does
        pieces = (_read(event, stream) for event in stream if isinstance(event, events.NodeEvent))
        root = next(piece for piece in pieces if piece.kind == "mapping")
        several = root.entry("architectures")
        steps = ["architectures", *path] if several and several[1].items else path[1:]
        edited = _Editor(text, as_json=root.flow).put(root, steps, value)
        if edited == text:
            return text
        text = edited
    raise _Stuck(_NO_PLACE)


def _read(event: Any, stream: Iterator[Any]) -> _Piece:
    piece = _Piece("text", event.start_mark.index, event.end_mark.index, event.start_mark.column)
    if isinstance(event, events.AliasEvent):
        piece.kind = "alias"
    elif isinstance(event, events.ScalarEvent):
        piece.value = "" if event.value in ("~", "null") and not event.style else event.value
    else:
        piece.kind = "list" if isinstance(event, events.SequenceStartEvent) else "mapping"
        piece.flow = bool(event.flow_style)
        while not isinstance(event := next(stream), events.CollectionEndEvent):
            piece.items.append(_read(event, stream))
        if piece.kind == "mapping":
            for key, item in zip(piece.items[::2], piece.items[1::2], strict=True):
                if item.start == item.end:  # the parser may put an empty value at the next token
                    item.start = item.end = key.end
        piece.end = event.end_mark.index if piece.flow else piece.items[-1].end
    return piece


class _Editor:
    """Each call makes one small edit towards the goal, or none once that is reached."""

    def __init__(self, text: str, as_json: bool) -> None:
        self._text = text
        self._as_json = as_json

    def _write(self, word: str | None) -> str:
        plain = word and re.fullmatch(r"-?\w[\w .-]*", word) and not self._as_json
        return word if word and plain else json.dumps(word, ensure_ascii=False)

    def _splice(self, start: int, end: int, new: str) -> str:
        return self._text[:start] + new + self._text[end:]

    def _swap(self, piece: _Piece, new: str) -> str:
        if piece.start < piece.end:
            return self._splice(piece.start, piece.end, new)
        colon = re.compile(r"(?:[ \t\u00a0]*:)?").match(self._text, piece.end)
        assert colon
        return self._splice(piece.end, colon.end(), f": {new}")

    def _line_after(self, piece: _Piece, column: int, line: str) -> str:
        rest = re.compile(r"[^\r\n]*").match(self._text, len(self._text[: piece.end].rstrip()))
        assert rest
        newline = "\r\n" if "\r\n" in self._text else "\n"
        return self._splice(rest.end(), rest.end(), newline + " " * column + line)

    def _add(self, mapping: _Piece, key: str, value: str) -> str:
        if not mapping.flow:
            return self._line_after(mapping, mapping.items[0].column, f"{self._write(key)}: {value}".rstrip())
        if self._text[mapping.end - 1] != "}":
            raise _Stuck(_NO_PLACE)
        at, entry = mapping.end - 1, f"{self._write(key)}: {value or '{}'}"
        if mapping.items and mapping.items[-1].start < mapping.items[-1].end:
            at, entry = mapping.items[-1].end, f", {entry}"
        elif mapping.items:
            at, entry = mapping.items[0].start, f"{entry}, "
        return self._splice(at, at, entry)

    def put(self, mapping: _Piece, path: list[str], value: str | None) -> str:
        name, *deeper = path
        if not (entry := mapping.entry(name)):
            return self._add(mapping, name, "" if deeper else self._write(value))
        key, held = entry
        if not deeper:
            return self._swap(held, self._write(value))
        if held.start == held.end and not mapping.flow:
            return self._line_after(key, key.column + 2, f"{self._write(deeper[0])}:")
        return self._put_into(held, deeper, value)

    def _put_into(self, held: _Piece, path: list[str], value: str | None) -> str:
        if held.kind == "mapping":
            return self.put(held, path, value)
        if held.kind == "alias":
            return self._swap(held, f"{{<<: {self._text[held.start : held.end]} }}")
        if held.kind == "list" and held.items:
            return self._put_into_list(held, path, value)
        if held.value:  # names with commas between them
            names = (self._write(name.strip()) for name in held.value.split(","))
            return self._swap(held, f"[{', '.join(names)}]")
        return self._swap(held, "{}")

    def _put_into_list(self, names: _Piece, path: list[str], value: str | None) -> str:
        for item in names.items:
            if item.kind == "text" and fold(item.value) == fold(path[0]):
                return self._swap(item, f"{{{self._write('name')}: {self._write(item.value)}}}")
            if (name := item.entry("name")) and fold(name[1].value) == fold(path[0]):
                return self.put(item, path[1:], value)
            if not name and item.entry(path[0]):
                return self.put(item, path, value)
        raise _Stuck(_NO_PLACE)
