"""A check from start to finish: the pool, the roll, and what its symbols leave behind."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from sixmeters.rules.dice import Side
from sixmeters.rules.events import Roll
from sixmeters.rules.genesys.encounter import MINOR, MODERATE, Encounter
from sixmeters.rules.genesys.narrative import FORMIDABLE, Outcome, Pool, skill_dice
from sixmeters.rules.genesys.spending import announce, suffer
from sixmeters.rules.genesys.state import Hacker, Results, Runner


@dataclass(slots=True)
class Check:
    label: str
    ranks: int
    difficulty: int
    challenge: int = 0
    harder: Mapping[str, int] = field(default_factory=dict)  # added Difficulty dice, by cause
    setbacks: Mapping[str, int] = field(default_factory=dict)
    online: bool = True  # whether damage to the system and the rig hinders it


@dataclass(slots=True)
class Rolled:
    outcome: Outcome
    rolls: list[Roll]
    broken: str | None = None  # the ice that this check broke


def side_of(who: Hacker) -> Side:
    return Side.RUNNERS if isinstance(who, Runner) else Side.DEFENDERS


def burn_steps(successes: int) -> int:
    return 1 + (successes - 1) // 2


def pool_for(game: Encounter, who: Hacker, check: Check) -> tuple[Pool, list[tuple[str, int]]]:
    """The dice, and each cause that added some."""
    seat = game.seat(who)
    harder, setbacks = dict(check.harder), {**check.setbacks, "earlier threat": seat.setback}
    if check.online:
        damage = {
            "damaged system": game.net.damage,
            "damaged rig": who.rig_damage if isinstance(who, Runner) else 0,
        }
        setbacks |= {cause: 1 for cause, steps in damage.items() if steps == MINOR}
        harder |= {cause: 1 for cause, steps in damage.items() if steps >= MODERATE}
    difficulty = check.difficulty + sum(harder.values())
    if game.options.cap_difficulty:
        difficulty = max(check.difficulty, min(difficulty, FORMIDABLE - check.challenge))
    pool = Pool(
        *skill_dice(who.intellect, check.ranks),
        seat.boost,
        check.challenge,
        difficulty,
        sum(setbacks.values()),
    )
    causes = [
        ("Boost for earlier advantage", seat.boost),
        *((f"Difficulty for {cause}", count) for cause, count in harder.items()),
        *((f"Setback for {cause}", count) for cause, count in setbacks.items()),
        *((f"talents: {name.replace('_', ' ')}", count) for name, count in who.talents.items()),
    ]
    return pool.modified(**who.talents), [(cause, count) for cause, count in causes if count]


@contextmanager
def checking(game: Encounter, who: Hacker, check: Check, against: Runner | None = None) -> Iterator[Rolled]:
    """Rolls, lets the caller settle success or failure, and then deals with the other symbols."""
    pool, causes = pool_for(game, who, check)
    dice = pool.dice()
    thrown = game.table.dice.roll(dice, check.label, who.name, side_of(who))
    faces = [die.shows(face) for die, face in zip(dice, thrown, strict=True)]
    outcome = Outcome.of(faces)
    seat = game.seat(who)
    seat.boost = seat.setback = 0
    seat.unspent = None
    rolled = Rolled(outcome, [Roll(check.label, who.name, faces, causes, str(outcome))])
    yield rolled
    target = against.name if against else None
    suffer(game, who, Results(max(0, -outcome.advantage), outcome.despairs, against=target))
    still_playing = who.jacked_in if isinstance(who, Runner) else game.sysop and game.present()
    if still_playing and (outcome.advantage > 0 or outcome.triumphs):
        seat.unspent = Results(max(0, outcome.advantage), outcome.triumphs, rolled.broken, target)
        announce(game, who, seat.unspent)
