"""Our topics, all under one prefix."""

from dataclasses import dataclass

from sixmeters.bridges.names import slug


@dataclass(frozen=True)
class Topics:
    prefix: str

    @property
    def status(self) -> str:
        return f"{self.prefix}/status"

    @property
    def event(self) -> str:
        return f"{self.prefix}/event"

    def command(self, name: str) -> str:
        return f"{self.prefix}/set/{name}"

    def point(self, access_point: str, leaf: str) -> str:
        return f"{self.prefix}/point/{slug(access_point)}/{leaf}"

    def device(self, device: str) -> str:
        return f"{self.prefix}/device/{slug(device)}/state"

    def relay(self, relay: str, port: str, way: str) -> str:
        """`relay` and `port` are slugs or wildcards. `way` is up, to the host, or down."""
        return f"{self.prefix}/relay/{relay}/{port}/{way}"
