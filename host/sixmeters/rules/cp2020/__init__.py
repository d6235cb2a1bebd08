"""Cyberpunk 2020: a run on a datafortress."""

from sixmeters.rules.cp2020.ruleset import Cyberpunk2020

RULESET = Cyberpunk2020
