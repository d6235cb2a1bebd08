"""Cyberpunk RED netrunning: docs/red.md is the guide, and docs/red-rulings.md lists our rulings."""

from sixmeters.rules.red.ruleset import Red

RULESET = Red
