"""Damage levels and the ten-box condition monitors."""

from enum import IntEnum

TRACK = 10


class Level(IntEnum):
    NONE = 0
    LIGHT = 1
    MODERATE = 2
    SERIOUS = 3
    DEADLY = 4

    @property
    def boxes(self) -> int:
        return (0, 1, 3, 6, TRACK)[self]

    @property
    def letter(self) -> str:
        return self.name[0]

    def resisted(self, successes: int) -> "Level":
        return Level(max(self - successes // 2, 0))


def level_of(boxes: int) -> Level:
    """How bad a track is. Up to Serious, this is also what it adds to target numbers."""
    return max(level for level in Level if boxes >= level.boxes)
