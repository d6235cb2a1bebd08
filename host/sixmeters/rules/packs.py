"""Packs: a game's programs, ICE and tables as YAML files in its `packs` folder, read before play begins."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import AfterValidator
from ruamel.yaml import YAML

from sixmeters.rules.spec import find, spelt

Sections = dict[str, dict[str, Any]]


def pack_names(package: str) -> list[str]:
    """The packs that are there: any of them may have been deleted."""
    names = (file.name for file in files(package).joinpath("packs").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def installed(package: str) -> AfterValidator:
    """Checks one of the names under `packs:`."""
    return AfterValidator(lambda name: spelt(name, pack_names(package)))


@cache
def read_pack(package: str, name: str) -> Sections:
    """One pack's entries, by section and name. Callers share the result and must not change it."""
    text = files(package).joinpath("packs", f"{name}.yaml").read_text("utf-8")
    sections: Sections = YAML(typ="safe").load(text)
    return sections


def read_packs(package: str, names: Iterable[str]) -> Sections:
    return merge(read_pack(package, name) for name in names)


def lay_over(known: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A scenario's entries. One that has the name of a `known` entry keeps the keys that it does not give."""
    entries = {}
    for name, entry in own.items():
        if (same := find(str(name), known)) and isinstance(entry, dict):
            entry = {key: was for key, was in known[same].items() if not find(key, map(str, entry))} | entry
        entries[same or name] = entry
    return entries


def merge(packs: Iterable[Sections]) -> Sections:
    """Later packs add entries, and replace earlier entries of the same name."""
    merged: Sections = {}
    for pack in packs:
        for section, entries in pack.items():
            known = merged.setdefault(section, {})
            for name, entry in entries.items():
                known[find(name, known) or name] = entry
    return merged
