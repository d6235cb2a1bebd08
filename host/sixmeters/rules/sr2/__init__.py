"""Shadowrun 2e quick decking: each task is one roll by the decker, then one by the system."""

from sixmeters.rules.sr2.ruleset import QuickDecking

RULESET = QuickDecking
