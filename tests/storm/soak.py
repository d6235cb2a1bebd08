"""The long storm: python -m tests.storm.soak. See docs/testing.md."""

import os
import signal
import sys
import time
from collections import Counter
from functools import partial
from itertools import count
from multiprocessing import Pool
from secrets import randbelow
from tempfile import TemporaryDirectory

import click

from tests.storm.storm import play


@click.command()
@click.option("--faults", "wanted", default=100_000, show_default=True, help="Stop after this many.")
@click.option("--first", type=int, help="The first game's seed; the others follow it. [default: random]")
@click.option("--seed", type=int, help="Play only this game, and tell its story if it fails.")
@click.option("--jobs", default=os.cpu_count(), help="Processes. [default: one for each core]")
def soak(wanted, first, seed, jobs):
    """Plays games in the storm, and prints the seed of each that breaks a promise."""
    if seed is not None:
        story = play(seed).story
        click.echo(story or f"Seed {seed} holds.")
        sys.exit(bool(story))
    first = randbelow(10**9) if first is None else first
    faults, tally, failed, began, shown = Counter(), Counter(), [], time.monotonic(), 0
    with TemporaryDirectory() as folder, Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for games, outcome in enumerate(_outcomes(pool, first, jobs, folder), 1):
            faults += outcome.faults
            tally += outcome.tally
            if outcome.broken:
                failed.append(outcome.seed)
                click.echo(f"Seed {outcome.seed} fails: {outcome.story.rpartition('BROKEN: ')[2]}")
            done = faults.total() >= wanted
            if done or time.monotonic() - shown > 10:
                shown = time.monotonic()
                click.echo(f"{faults.total():,} of {wanted:,} faults, {games} games, {shown - began:.0f} s")
            if done:
                break
    for counts in faults, tally:
        click.echo("".join(f"\n{number:>9,} {name}" for name, number in sorted(counts.items())))
    click.echo(f"\nSeeds {first} to {outcome.seed}: {len(failed)} failed.")
    if failed:
        sys.exit(f"For a game's story: python -m tests.storm.soak --seed {failed[0]}")


def _outcomes(pool, first, jobs, folder):
    for start in count(first, 50 * jobs):  # in batches, since a pool reads all of its work at once
        yield from pool.imap(partial(play, within=folder), range(start, start + 50 * jobs))


if __name__ == "__main__":
    soak()
