"""A pytest plugin for testing a scenario on a virtual prop or a real one. docs/testing.md is its manual.

Tests ask for the `netrun` fixture, and need these names only for annotations. pytest imports this package
in every project on the machine, so the game and the virtual room are imported only when a test starts one.
"""

from sixmeters.testing._netrun import Netrun
from sixmeters.testing._record import Event, Line, Record
from sixmeters.testing._run import Prop, Run

__all__ = ["Event", "Line", "Netrun", "Prop", "Record", "Run"]
