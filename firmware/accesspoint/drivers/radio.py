"""What the prop needs of a ranging radio. Another module is one file with a subclass of `Radio`."""

from accesspoint.drivers import STARTING

# What a poll tells the tag.
NOTHING = "."
EDGE = "E"
HIT = "H"
THROWN_OUT = "U"


class Answer:
    def __init__(self, tag: str, cm: int, dbm: "int | None", battery: "int | None") -> None:
        self.tag = tag
        self.cm = cm
        self.dbm = dbm
        self.battery = battery


class Radio:
    health = STARTING
    free = False  # whether it can take a poll now

    def poll(self, tag: str, news: str) -> None:
        """Starts one exchange, which carries one character to the tag. `free` is false until it ends."""
        raise NotImplementedError

    def passed(self, ms: int) -> "Answer | None":
        """Called in every pass, and never waits. Gives a tag's answer once it has come."""
        raise NotImplementedError
