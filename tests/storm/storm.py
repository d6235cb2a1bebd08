"""One game in the storm. The same seed gives the same game, faults and all."""

import heapq
import traceback
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.storm.oracle import Oracle
from tests.storm.people import Player, game_master
from tests.storm.plan import Plan
from tests.storm.venue import STEP_MS, Venue
from tests.storm.weather import Weather

GAME_MS = 120_000
_CLOSE_LOOK_MS = 100


@dataclass
class Outcome:
    seed: int
    faults: Counter
    tally: Counter
    broken: str = ""  # the promise
    story: str = ""


def play(seed, within=None):
    plan = Plan(seed)
    with TemporaryDirectory(dir=within) as folder, closing(Venue(plan, seed, Path(folder))) as venue:
        oracle = venue.witness = Oracle(plan, venue)
        weather = Weather(venue, Random(f"weather {seed}"), oracle.note)
        scripts = [*weather.scripts(), game_master(plan, venue, Random(f"gm {seed}"))]
        for person in plan.people:
            player = Player(person, venue, oracle.floor, oracle, Random(f"{person.name} {seed}"))
            scripts += [player.script(), player.deck()]
        outcome = Outcome(seed, weather.faults, oracle.tally)
        try:
            _run(venue, oracle, scripts, Random(seed))
        except Exception as error:
            outcome.broken = getattr(error, "promise", "nothing raises")
            why = str(error) if hasattr(error, "promise") else traceback.format_exc()
            outcome.story = "\n".join(
                [f"Seed {seed}: {plan}", *oracle.trace, f"{venue.now_ms:>7} BROKEN: {why}"]
            )
        oracle.tally["seconds"] = venue.now_ms // 1000
        return outcome


def _run(venue, oracle, scripts, random):
    venue.start_host()
    due = [(0, position) for position in range(len(scripts))]
    while venue.now_ms < GAME_MS:
        while due[0][0] <= venue.now_ms:
            position = due[0][1]
            heapq.heapreplace(due, (venue.now_ms + max(next(scripts[position]), STEP_MS), position))
        oracle.look(closely=venue.now_ms % _CLOSE_LOOK_MS == 0)
        venue.step(clock_first=random.random() < 0.5)
    if venue.game:
        venue.kill_host()  # so that the oracle reads the journal once more
