"""The game as other programs see it."""

from typing import Any

from sixmeters.game.world import World


def of_access_point(world: World, access_point: str) -> dict[str, Any]:
    architecture = world.scenario.access_points[access_point].architecture
    left_ms = world.time_left_ms(architecture)
    return {
        "access_point": access_point,
        "architecture": architecture,
        "phase": world.phase(architecture),
        "runners": world.jacked_in_at(access_point),
        "goals_left": len(world.goals_left(architecture)),
        "seconds_left": None if left_ms is None else -(-left_ms // 1000),
    }
