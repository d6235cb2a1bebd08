"""The strip and the piezo, which tell the story without a screen. See docs/lights.md."""

from .director import Lights
from .palette import CUES, LOOKS
from .piezo import Piezo

__all__ = ["CUES", "LOOKS", "Lights", "Piezo"]
