"""`sixmeters relay`: carries the bytes of the props on this computer to the broker and back, and no more."""

import re
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from sixmeters.bridges.broker import Broker, Login
from sixmeters.bridges.names import slug
from sixmeters.bridges.relayed import BYTES_PER_SECOND, cost
from sixmeters.bridges.topics import Topics
from sixmeters.link.ports import Ports, find_props
from sixmeters.rate import Rate

_POLL_S = 0.5


class Relay:
    def __init__(self, login: Login, prefix: str, name: str, say: Callable[[str], None]) -> None:
        self._login, self._topics, self._name, self._say = login, Topics(prefix), slug(name), say
        self._writers: dict[str, Callable[[bytes], None]] = {}  # by the topic that feeds each
        self._rates: dict[str, Rate] = {}  # by port

    def run(self, named: Sequence[str]) -> None:
        """Until it is interrupted. With no ports named it finds props on USB."""
        client_id = f"sixmeters-{slug(self._topics.prefix)}-relay-{self._name}"
        self._broker = Broker(
            self._login, client_id, [self._topics.relay(self._name, "+", "down")], self._take
        )
        told: str | None = "connecting"
        with closing(self._broker), closing(Ports(self)) as ports:
            while True:
                ports.keep(named or find_props())
                time.sleep(_POLL_S)
                self._broker.poke()
                if (why := self._broker.why_down) != told:
                    told = why
                    self._say(f"No broker: {why}." if why else f"Relaying as {self._name}.")

    def _topic(self, port: str, way: str) -> str:
        return self._topics.relay(self._name, slug(re.sub(r"^/dev/", "", port)), way)

    def _take(self, topic: str, data: bytes) -> bool:
        if write := self._writers.get(topic):
            write(data)
        return write is not None

    def opened(self, port: str, write: Callable[[bytes], None]) -> None:
        self._writers[self._topic(port, "down")] = write
        # Enough for the host to see a flood, and too little to hold up the other props on its connection.
        self._rates[port] = Rate(2 * BYTES_PER_SECOND)
        self._say(f"Opened {port}.")

    def received(self, port: str, data: bytes) -> None:
        if self._rates[port].allows(cost(data)):
            self._broker.publish(self._topic(port, "up"), data)

    def closed(self, port: str, why: str) -> None:
        self._writers.pop(self._topic(port, "down"), None)
        self._say(why)
