"""What the game's moments set off: cues for the room's equipment, and sounds for the wall display."""

import os
from collections.abc import Collection
from functools import partial
from pathlib import Path, PureWindowsPath

from sixmeters.rules.events import MOMENTS
from sixmeters.rules.spec import fold, spelt
from sixmeters.scenario.checking import checked, named, parsed
from sixmeters.scenario.report import Report
from sixmeters.scenario.room import effects
from sixmeters.scenario.room.forms import CueForm
from sixmeters.scenario.room.model import Cue, RelayPulse
from sixmeters.scenario.sites import Sites
from sixmeters.scenario.source import Node

SOUND_FILES = (".mp3", ".ogg", ".wav", ".m4a", ".flac")
_PULSE_MS = 500


def moment(written: str) -> str:
    return {"unsafejackout": "unsafe", "safejackout": "safe"}.get(fold(written)) or spelt(written, MOMENTS)


def read_cues(
    section: Node,
    peers: effects.Peers,
    sites: Sites,
    runners: Collection[str],
    devices: Collection[str],
    report: Report,
) -> dict[str, Cue]:
    def one_of(known: Collection[str], written: str | None, node: Node) -> str | None:
        return written and parsed(partial(spelt, known=known), written, node.line, report)

    cues = {}
    for name, node in named(section, "cues", report).items():
        if (form := checked(CueForm, node, name, report)) is None:
            continue
        if not form.do:
            report.error(node.line, f"the cue {name} needs something to `do`")
        when = [parsed(moment, each, node["when"].line, report) for each in form.when or [name]]
        at = one_of(
            [*sites.architectures, *sites.access_points], form.at if sites.complete else None, node["at"]
        )
        sent, pulses = [], []
        for kind, each, where in effects.forms(node["do"], report):
            if not each.relay:
                sent.append(effects.effect(kind, each, where, peers, report))
                continue
            points = [
                point for point, spec in sites.access_points.items() if at in (None, point, spec.architecture)
            ]
            if not each.via and len(points) > 1:
                report.error(
                    where.line, f"say whose relay this is: add `via:` with one of {', '.join(points)}"
                )
            point = one_of(sites.access_points, each.via or points[0], where["via"])
            pulses.append(RelayPulse(point or "", each.relay, each.lasts or _PULSE_MS))
        cues[name] = Cue(
            tuple(filter(None, when)),
            one_of(runners, form.runner, node["runner"]) if runners else None,
            one_of({*devices, *sites.operated}, form.device, node["device"]),
            at,
            tuple(sent),
            tuple(pulses),
        )
    return cues


def read_sounds(section: Node, folder: Path | None, report: Report) -> dict[str, Path]:
    sounds = {}
    for written, node in named(section, "sounds", report).items():
        when = parsed(moment, written, node.line, report)
        file = parsed(partial(_sound_file, folder or Path()), node.plain(), node.line, report)
        if when and file:
            sounds[when] = file
            if folder and not os.path.isfile(file):
                report.warn(node.line, f"there is no file {file}, so this moment will be silent")
    return sounds


def _sound_file(folder: Path, written: object) -> Path:
    path = PureWindowsPath(str(written).strip())  # which takes either kind of slash
    if path.suffix.lower() not in SOUND_FILES or not str(path).isprintable():
        raise ValueError(f"{written} is not a sound: name a file that ends in {', '.join(SOUND_FILES)}")
    if path.anchor or ".." in path.parts:
        raise ValueError(f"{written} must lie beside the scenario, or in a folder beside it")
    return folder.joinpath(*path.parts)
