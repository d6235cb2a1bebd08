"""Packs: a game's programs, ICE and tables as YAML files in its `packs` folder, read before play begins."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from sixmeters.rules.spec import find

Sections = dict[str, dict[str, Any]]


def pack_names(package: str) -> list[str]:
    """The packs that are there: any of them may have been deleted."""
    names = (file.name for file in files(package).joinpath("packs").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


@cache
def read_pack(package: str, name: str) -> Sections:
    """One pack's entries, by section and name. Callers share the result and must not change it."""
    text = files(package).joinpath("packs", f"{name}.yaml").read_text("utf-8")
    sections: Sections = YAML(typ="safe").load(text)
    return sections


def merge(packs: Iterable[Sections]) -> Sections:
    """Later packs add entries, and replace earlier entries of the same name."""
    merged: Sections = {}
    for pack in packs:
        for section, entries in pack.items():
            known = merged.setdefault(section, {})
            for name, entry in entries.items():
                known[find(name, known) or name] = entry
    return merged
