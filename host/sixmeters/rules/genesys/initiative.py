"""The optional roll for who goes first in an encounter."""

from sixmeters.rules.events import Kind, Roll
from sixmeters.rules.genesys.checks import side_of
from sixmeters.rules.genesys.encounter import Encounter
from sixmeters.rules.genesys.narrative import Outcome, Pool, skill_dice
from sixmeters.rules.genesys.state import Hacker, Runner


def sysop_goes_first(game: Encounter, runner: Runner, sysop: Hacker) -> bool:
    """Simple checks, ranked by successes and then advantage. The runner wins a tie."""
    theirs, first = _roll(game, runner, prepared=True)
    defence, second = _roll(game, sysop, prepared=game.visit(runner).spotted)
    sooner = (defence.successes, defence.advantage) > (theirs.successes, theirs.advantage)
    game.tell(runner, Kind.NOTE, f"{(sysop if sooner else runner).name} goes first.", [first, second])
    return sooner


def _roll(game: Encounter, who: Hacker, prepared: bool) -> tuple[Outcome, Roll]:
    label = f"initiative ({'Cool' if prepared else 'Vigilance'})"
    skill = (who.presence, who.cool) if prepared else (who.willpower, who.vigilance)
    dice = Pool(*skill_dice(*skill)).dice()
    thrown = game.table.dice.roll(dice, label, who.name, side_of(who), listed=False)
    faces = [die.shows(face) for die, face in zip(dice, thrown, strict=True)]
    outcome = Outcome.of(faces)
    return outcome, Roll(label, who.name, faces, [], str(outcome))
