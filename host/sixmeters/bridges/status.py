"""The game as other programs see it."""

from typing import Any

from sixmeters.game.world import World

PHASES = ("ready", "running", "paused", "won", "over")


def phase(world: World, architecture: str) -> str:
    site = world.sites[architecture]
    if site.progress.won_at_ms is not None:
        return "won"
    if world.is_over(architecture):
        return "over"
    if world.is_paused(architecture):
        return "paused"
    return "running" if site.started else "ready"


def of_access_point(world: World, access_point: str) -> dict[str, Any]:
    architecture = world.scenario.access_points[access_point].architecture
    left_ms = world.time_left_ms(architecture)
    return {
        "access_point": access_point,
        "architecture": architecture,
        "phase": phase(world, architecture),
        "runners": world.jacked_in_at(access_point),
        "goals_left": len(world.goals_left(architecture)),
        "seconds_left": None if left_ms is None else -(-left_ms // 1000),
    }
