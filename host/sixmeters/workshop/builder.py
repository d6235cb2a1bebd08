"""The hands and eyes that `doctor` needs beside the prop: a person's, or those of a virtual room."""

from typing import TYPE_CHECKING, Protocol

import click

from sixmeters.workshop.connection import Connection

if TYPE_CHECKING:
    from sixmeters.virtual.prop import VirtualProp

COLOURS = ("red", "green", "blue")


class Builder(Protocol):
    def offer_badge(self) -> bool:
        """Whether a badge is on its way to the reader."""

    def colour(self) -> str:
        """What the strip shows: one of COLOURS, `mixed` or `dark`."""

    def allow_pulse(self, relay: int) -> bool: ...
    def saw_pulse(self, relay: int) -> bool: ...


class Person:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _confirm(self, question: str, default: bool | None) -> bool:
        with self._connection.kept_alive():
            return click.confirm(question, default)

    def offer_badge(self) -> bool:
        if at_hand := self._confirm("Have you a badge to tap?", True):
            click.echo("Hold it to the reader. If it lies there already, lift it for two seconds first.")
        return at_hand

    def colour(self) -> str:
        choices = click.Choice([*COLOURS, "mixed", "dark"], case_sensitive=False)
        with self._connection.kept_alive():
            return str(click.prompt("What colour is the strip?", type=choices))

    def allow_pulse(self, relay: int) -> bool:
        return self._confirm(f"Switch relay {relay} on for a second? Whatever it drives will move.", False)

    def saw_pulse(self, relay: int) -> bool:
        return self._confirm(f"Did relay {relay} click?", None)


class VirtualBuilder:
    def __init__(self, prop: "VirtualProp", badge: str = "04A2245BC16E80") -> None:
        self._prop = prop
        self._badge = badge

    def offer_badge(self) -> bool:
        self._prop.present(self._badge)
        return True

    def colour(self) -> str:
        lit = [name for diode, name in enumerate(COLOURS) if any(pixel[diode] for pixel in self._prop.pixels)]
        return "mixed" if len(lit) > 1 else lit[0] if lit else "dark"

    def allow_pulse(self, relay: int) -> bool:
        return True

    def saw_pulse(self, relay: int) -> bool:
        return self._prop.relays[relay - 1]
