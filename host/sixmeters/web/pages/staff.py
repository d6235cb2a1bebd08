"""The page of whoever minds the room: check, start, hint, open and reset, at one architecture at a time."""

import time

from sixmeters.game import master, routing
from sixmeters.game.inputs import Command
from sixmeters.rules.moves import GM, Refused, parse_move
from sixmeters.web import preshow, shapes
from sixmeters.web.pages.page import NOT_HERE, Page, Request
from sixmeters.web.shapes import Json

_VERBS = ("start", "hint", "operate", "reset")
_SURVEY_EVERY_S = 1


class Staff(Page):
    origin = ""  # where a phone finds the pages
    _survey: Json
    _surveyed_at = -float("inf")

    def picture(self) -> Json:
        world, here = self.world, self.architecture
        devices = master.devices(world, here)
        return {
            "title": world.scenario.name,
            "origin": self.origin,
            "at": here,
            "group": world.sites[here].group,
            "goals": shapes.goals(world, here, named=True),
            "hints": {
                "prepared": world.scenario.architectures[here].hints,
                "given": list(world.sites[here].hints),
            },
            "devices": [{"name": name, "on": world.is_on(name)} for name in devices],
            "decks": {name: self.keys.path("deck", name) for name in world.present(here)},
            "wall": self.keys.path("wall", here),
        }

    def live(self) -> Json:
        if time.monotonic() - self._surveyed_at >= _SURVEY_EVERY_S:
            self._survey, self._surveyed_at = self.survey(), time.monotonic()
        return {
            **self._survey,
            "clock": shapes.clock(self.world, self.architecture),
            "wantsHint": self.architecture in self.backstage.wants_hint,
        }

    def survey(self) -> Json:
        """The sections that cover the whole venue, which cost too much to make at every heartbeat."""
        return {
            "check": [finding._asdict() for finding in preshow.check(self.backstage)],
            "sites": [self._glance(name) for name in self.world.scenario.architectures],
        }

    def _glance(self, name: str) -> Json:
        world = self.world
        away = [point for point in world.access_points(name) if not world.online.get(point)]
        return {
            "name": name,
            "phase": shapes.phase(world, name),
            "left": world.time_left_ms(name),
            "inside": world.jacked_in(name),
            "away": away if world.with_props else [],
            "wantsHint": name in self.backstage.wants_hint,
            "wantsDice": bool(world.sites[name].progress.waiting),
        }

    async def take(self, request: Request) -> Json | None:
        if request.do != "move" or parse_move(request.text, routing.verbs(self.world, GM)).verb not in _VERBS:
            raise Refused(NOT_HERE)
        self.play(Command(GM, request.text, self.architecture, request.id))
        self.survey_soon()
        return None

    def survey_soon(self) -> None:
        self._surveyed_at = -float("inf")
