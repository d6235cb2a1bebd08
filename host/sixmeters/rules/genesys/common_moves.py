"""Moves that runners and sysops make alike."""

from functools import partial

from sixmeters.rules.events import Kind
from sixmeters.rules.genesys.checks import Check, burn_steps, checking
from sixmeters.rules.genesys.encounter import DESTROYED, MAJOR, Encounter
from sixmeters.rules.genesys.layout import Command
from sixmeters.rules.genesys.narrative import DAUNTING
from sixmeters.rules.genesys.offers import Menu
from sixmeters.rules.genesys.state import Hacker, Runner
from sixmeters.rules.moves import Move


def offer_trade(menu: Menu) -> None:
    turn = menu.turn
    if not (turn.acted or turn.slowed) and turn.manoeuvres < 2:
        label = "Give up your action to make a second manoeuvre without strain"
        menu.action(Move("trade action"), label, partial(_trade, menu))


def _trade(menu: Menu) -> None:
    menu.turn.traded = True
    menu.game.tell(menu.who, Kind.NOTE, f"{menu.who.name} gives up an action for a second manoeuvre.")


def offer_command(menu: Menu, command: Command, barred: str | None = None) -> None:
    game, who = menu.game, menu.who
    verb, name = command.deed
    if game.net.damage >= MAJOR:
        barred = "The system is too damaged to take commands."
    label = f"{verb.title()} {name}"
    if not isinstance(who, Runner) and name in game.net.held:
        label = f"Put {name} back as it was"
    if command.manoeuvres > 1:
        label += f" (step {game.seat(who).paid.get(name, 0) + 1} of {command.manoeuvres})"
    if menu.turn.free_commands:
        menu.incidental(Move("enact command", name), label, partial(_enact_freely, menu, command), barred)
    else:
        menu.manoeuvre(Move("enact command", name), label, partial(_enact, game, who, command), barred)


def _enact_freely(menu: Menu, command: Command) -> None:
    menu.turn.free_commands -= 1
    _enact(menu.game, menu.who, command)


def _enact(game: Encounter, who: Hacker, command: Command) -> None:
    name, paid = command.deed.name, game.seat(who).paid
    steps = paid.pop(name, 0) + 1
    if steps < command.manoeuvres:
        paid[name] = steps
        game.tell(who, Kind.PROGRESS, f"{who.name} works on {name}: step {steps} of {command.manoeuvres}.")
    elif not isinstance(who, Runner) and name in game.net.held:
        game.release(name)
    elif command.operate:
        game.net.held[name] = who.name
        deed = command.deed if isinstance(who, Runner) else None
        game.tell(
            who, Kind.OPERATED, f"{who.name} operates {name}. {command.text}".strip(), deed=deed, device=name
        )
    elif isinstance(who, Runner):
        who.files[name] = command.text
        game.tell(
            who,
            Kind.PROGRESS,
            f"{who.name} reads {name}. {command.text}".strip(),
            deed=command.deed,
            file=name,
        )


def offer_burn(menu: Menu) -> None:
    barred = "There is nothing left to burn." if menu.game.net.damage >= DESTROYED else None
    label = "Burn System: damage it, which hinders everyone in it"
    menu.action(Move("burn system"), label, partial(_burn, menu.game, menu.who), barred)


def _burn(game: Encounter, who: Hacker) -> None:
    with checking(game, who, Check("Burn System", who.hacking, DAUNTING)) as rolled:
        if rolled.outcome.succeeded:
            game.burn_system(who, burn_steps(rolled.outcome.successes), rolled.rolls)
        else:
            game.tell(who, Kind.DENIED, f"The system shrugs off {who.name}'s attack.", rolled.rolls)


def offer_repair(menu: Menu) -> None:
    """A runner mends their rig, and a sysop the system."""
    who = menu.who
    what, steps = ("rig", who.rig_damage) if isinstance(who, Runner) else ("system", menu.game.net.damage)
    if steps:
        barred = f"The {what} is beyond repair." if steps >= DESTROYED else None
        menu.action(
            Move("repair"), f"Repair the {what}", partial(_repair, menu.game, who, what, steps), barred
        )


def _repair(game: Encounter, who: Hacker, what: str, steps: int) -> None:
    check = Check("Repair", max(who.hacking, who.sysops), difficulty=steps, online=False)
    with checking(game, who, check) as rolled:
        if not rolled.outcome.succeeded:
            game.tell(who, Kind.DENIED, f"{who.name} fails to repair the {what}.", rolled.rolls)
            return
        if isinstance(who, Runner):
            who.rig_damage = 0
        else:
            game.net.damage = 0
        game.tell(who, Kind.PROGRESS, f"{who.name} repairs the {what}.", rolled.rolls)
