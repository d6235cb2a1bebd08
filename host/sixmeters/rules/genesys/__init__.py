"""Genesys network encounters: runners break ice with narrative dice while a sysop hunts them."""

from sixmeters.rules.genesys.ruleset import Genesys

RULESET = Genesys
