"""What the `netrun` fixture gives a test."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sixmeters.testing._record import Record
from sixmeters.testing._run import Run

if TYPE_CHECKING:
    from sixmeters.scenario.model import Scenario
    from sixmeters.testing._host import Host, Setting

_EVENTS_REPORTED = 20


class Netrun:
    """Starts and replays games. A scenario is a file or YAML text, and files are found beside the test."""

    def __init__(self, folder: Path, ports: Sequence[str], ask: Callable[[str], None]) -> None:
        self._folder, self._ports, self._ask = folder, ports, ask
        self._hosts: list[Host] = []

    def start(self, scenario: str | PathLike[str], *, dice: Sequence[int] = (), seed: int = 0) -> Run:
        """A new game, with its props ready and each runner 1 m from the first.

        `dice` are the first faces in the order in which they are rolled, and `seed` decides all else.
        """
        setting: Setting
        if self._ports:
            from sixmeters.testing._board import Board

            self._close()  # a board plays one game at a time
            setting = Board(self._load(scenario), seed, dice, self._ports, self._ask)
        else:
            from sixmeters.testing._virtual import Virtual

            setting = Virtual(self._load(scenario), seed, dice)
        self._hosts.append(setting)
        setting.connect()
        return Run(setting)

    def replay(
        self, scenario: str | PathLike[str], wire_log: str | PathLike[str], *, same: bool = True
    ) -> Record:
        """Plays a wire log's last game again. With `same`, the test fails if it now goes otherwise."""
        __tracebackhide__ = True
        from sixmeters.testing._replay import Replay

        replay = Replay(self._folder / wire_log, self._load(scenario))
        self._hosts.append(replay)
        replay.play()
        record = Record(replay)
        if same and (difference := replay.difference(record.events())):
            raise AssertionError(difference)
        return record

    def _load(self, scenario: str | PathLike[str]) -> "Scenario":
        from sixmeters.scenario.load import load_scenario, parse_scenario

        if isinstance(scenario, str) and ("\n" in scenario or scenario.startswith("{")):
            return parse_scenario(scenario, folder=self._folder)
        return load_scenario(self._folder / scenario)

    def _story(self) -> str:
        events = [event for host in self._hosts for event in Record(host).events()]
        return "\n".join(f"{event.kind}: {event.text}" for event in events[-_EVENTS_REPORTED:])

    def _close(self) -> None:
        while self._hosts:
            self._hosts.pop().close()
