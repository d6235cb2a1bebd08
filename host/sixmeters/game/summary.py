"""A game's events and its outcome as plain JSON, for `play --json` and for bridges."""

from dataclasses import asdict
from typing import Any

from sixmeters.game.journal import Entry
from sixmeters.game.world import World
from sixmeters.rules.events import Event, Kind


def event_json(entry: Entry, event: Event) -> dict[str, Any]:
    """Without the event's secret."""
    return {
        **event.detail,
        "event": event.kind.value,
        "architecture": entry.architecture,
        "clock_ms": entry.clock_ms,
        "runner": event.runner,
        "text": event.text,
        "rolls": [asdict(roll) for roll in event.rolls],
    }


def summary_json(world: World, entries: list[Entry]) -> dict[str, Any]:
    events = [event for entry in entries if not entry.undone_by for event in entry.events]
    sites = [world.sites[name] for name in world.scenario.architectures]
    has_goals = any(architecture.goals for architecture in world.scenario.architectures.values())
    return {
        "event": "summary",
        "refused": sum(event.kind is Kind.REFUSED for event in events),
        "operated": [event.detail["device"] for event in events if event.kind is Kind.OPERATED],
        "goals": [" ".join(goal) for site in sites for goal in site.progress.goals],
        "won": has_goals and not any(map(world.goals_left, world.scenario.architectures)),
        "runners": {
            name: {
                **world.view(name).summary,
                "jacked_in": world.seats[name].run.jacked_in,
                "last_exit": world.seats[name].run.last_exit,
            }
            for name in world.scenario.runners
        },
    }
