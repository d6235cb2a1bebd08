"""What a hit does to a netrunner or a Program."""

from dataclasses import dataclass
from enum import Enum, auto

from sixmeters.rules.dice import D6, Side
from sixmeters.rules.events import Kind
from sixmeters.rules.red.catalog import Amount, Effect
from sixmeters.rules.red.nodes import release_node
from sixmeters.rules.red.scene import Check, Scene
from sixmeters.rules.red.state import Copy, Drain, Hunter, Runner

HOUR_MS = 3_600_000
ONE_D6 = Amount((D6,), 0)


class Means(Enum):
    ICE = auto()
    PROGRAM = auto()
    ZAP = auto()


@dataclass(slots=True)
class Blow:
    name: str  # as its victim reads it
    side: Side
    means: Means
    effect: Effect
    hunter: Hunter | None = None
    witness: Runner | None = None  # the netrunner behind it, who learns what it did


def blow_of(scene: Scene, ice: Hunter) -> Blow:
    effect = scene.catalog.ice[ice.name].effect
    return Blow(ice.label, scene.side(ice), Means.ICE, effect, ice, scene.witness(scene.netrunner(ice.owner)))


def exposed_programs(scene: Scene, runner: Runner) -> list[Copy | Hunter]:
    """What anti-program ICE can strike: all that the runner has running and not derezzed."""
    own_ice = [ice for ice in scene.net.hunters.values() if ice.owner == runner.name and ice.rez]
    return [*(copy for copy, _ in scene.working(runner)), *own_ice]


def random_program(scene: Scene, runner: Runner) -> Copy | Hunter | None:
    programs = exposed_programs(scene, runner)
    return programs[scene.table.dice.pick(len(programs))] if programs else None


def suffer(scene: Scene, blow: Blow, runner: Runner) -> bool:
    """The effect lands with no roll to hit. True if it forces the runner out."""
    effect = blow.effect
    if effect.anti_program:
        if program := random_program(scene, runner):
            damage_program(scene, blow, program)
        return False
    _wreck_deck(scene, blow, runner)
    if effect.brain:
        _damage_brain(scene, blow, effect.brain, runner)
    _afflict_body(scene, blow, runner)
    _hamper(scene, blow, runner)
    if effect.eject and any(part.anchored for part in scene.hardware(runner)):
        scene.tell(runner, Kind.NOTE, f"{blow.name} tries to throw you out, but your deck holds the line.")
        return False
    return effect.eject


def hurt(scene: Scene, runner: Runner, amount: int, text: str, *checks: Check) -> None:
    penalty = runner.wound_penalty
    runner.hp -= amount
    if scene.options.at_zero_hp == "eject":
        runner.hp = max(0, runner.hp)
    text += f" You have {runner.hp} HP."
    if runner.wound_penalty != penalty and runner.hp > 0:
        text += " You are seriously wounded: -2 to every check."
    elif runner.wound_penalty != penalty and scene.options.at_zero_hp == "book":
        text += " You are dying: -4 to every check, and each turn could be your last."
    scene.tell(runner, Kind.HURT, text, *checks, damage=amount, hp=runner.hp)


def _damage_brain(scene: Scene, blow: Blow, amount: Amount, runner: Runner) -> None:
    working = scene.working(runner)
    shield = next((copy for copy, program in working if program.block), None)
    if shield and blow.means is Means.PROGRAM:
        shield.rez = 0
        if blow.witness:
            scene.tell(blow.witness, Kind.DENIED, f"{runner.name}'s {shield.name} takes the hit instead.")
        scene.tell(runner, Kind.NOTE, f"Your {shield.name} takes the hit from {blow.name} and shatters.")
        return
    rolled = scene.amount(amount, "Damage", blow.name, blow.side)
    soaked = [(copy.name, -program.soak) for copy, program in working if program.soak]
    damage = max(0, rolled.total + sum(less for _, less in soaked))
    rolled.roll.modifiers += soaked
    rolled.roll.result = str(damage)
    if blow.witness:
        scene.tell(blow.witness, Kind.PROGRESS, f"{runner.name} takes {damage} damage.", rolled)
    if not damage:
        scene.tell(runner, Kind.NOTE, f"Your defences soak up all that {blow.name} throws at you.", rolled)
        return
    if runner.hp < 1:
        runner.death_penalty += 1
    hurt(scene, runner, damage, f"{blow.name} sears your brain for {damage}.", rolled)


def _wreck_deck(scene: Scene, blow: Blow, runner: Runner) -> None:
    effect, pick = blow.effect, scene.table.dice.pick
    if effect.derez_defender and (
        up := [copy for copy, program in scene.working(runner) if program.defender]
    ):
        copy = up[pick(len(up))]
        copy.rez = 0
        scene.tell(runner, Kind.HURT, f"{blow.name} knocks out your {copy.name}.", program=copy.name)
    if effect.destroy:
        programs = scene.catalog.programs
        if held := [
            copy for copy in runner.deck.programs if effect.destroy == "any" or copy.name in programs
        ]:
            _destroy(scene, blow, runner, held[pick(len(held))])


def _afflict_body(scene: Scene, blow: Blow, runner: Runner) -> None:
    effect = blow.effect
    if effect.fire > runner.fire and not any(part.fireproof for part in scene.hardware(runner)):
        runner.fire = effect.fire
        text = f"Your deck bursts into flame: {effect.fire} HP a turn until you put it out."
        scene.tell(runner, Kind.HURT, text, fire=True)
    for stat in effect.drain:
        lost = scene.amount(ONE_D6, f"{stat} lost", blow.name, blow.side)
        runner.drains.append(Drain(stat, lost.total, HOUR_MS))
        text = f"{blow.name} saps your {stat} to {runner.stat(stat)} for an hour."
        scene.tell(runner, Kind.HURT, text, lost, stat=stat)


def _hamper(scene: Scene, blow: Blow, runner: Runner) -> None:
    effect, run = blow.effect, runner.run
    if effect.lose_actions:
        runner.lost_actions += effect.lose_actions
        scene.tell(runner, Kind.THREAT, f"{blow.name} fogs your mind: your next turn may be shorter.")
    if effect.pin_next_turn:
        run.pinned = max(run.pinned, 2 if runner.turn.open else 1)
        text = f"{blow.name} grips you: no going deeper and no safe Jack Out until your next turn ends."
        scene.tell(runner, Kind.THREAT, text)
    if effect.pin_rounds:
        rounds = scene.amount(effect.pin_rounds, "Rounds stuck", blow.name, blow.side)
        run.pinned = max(run.pinned, rounds.total)
        text = (
            f"{blow.name} sticks you fast: no going deeper and no safe Jack Out. Turns to go: {run.pinned}."
        )
        scene.tell(runner, Kind.THREAT, text, rounds)
    if effect.slide_penalty and blow.hunter and blow.hunter.marked is None:
        blow.hunter.marked = runner.name
        text = f"{blow.name} marks you: -{effect.slide_penalty} to slip away from anything until it is down."
        scene.tell(runner, Kind.THREAT, text)


def damage_program(scene: Scene, blow: Blow, target: Copy | Hunter) -> None:
    effect = blow.effect
    amount = effect.damage_ice if isinstance(target, Hunter) else effect.damage_programs
    if amount is None:
        return
    damage = scene.amount(amount, "Damage", blow.name, blow.side)
    target.rez = max(0, target.rez - damage.total)
    owner = scene.netrunner(target.owner)
    name = target.label if isinstance(target, Hunter) else target.name
    outcome = f"and has {target.rez} REZ left" if target.rez else "and falls apart"
    if blow.witness:
        text = f"{name} takes {damage.total} {outcome}."
        scene.tell(blow.witness, Kind.PROGRESS, text, damage, target=name, rez=target.rez)
    if owner:
        text = f"Your {name} takes {damage.total} from {blow.name} {outcome}."
        scene.tell(owner, Kind.HURT, text, damage, program=target.name)
    if target.rez:
        return
    if isinstance(target, Hunter):
        fall(scene, target)
    if owner and effect.destroys:
        for copy in [copy for copy in owner.deck.programs if copy.id == target.id]:
            _destroy(scene, blow, owner, copy)


def stand_down(scene: Scene, hunter: Hunter) -> None:
    """It leaves the initiative queue."""
    hunter.prey = hunter.quarry = None
    if hunter.id in scene.net.roused:
        scene.net.roused.remove(hunter.id)


def fall(scene: Scene, hunter: Hunter) -> None:
    """It is derezzed: whatever was sent at it has nothing more to do, and a Demon drops its nodes."""
    hunter.rez = 0
    for each in scene.net.hunters.values():
        if each is hunter or each.quarry == hunter.id:
            stand_down(scene, each)
    for floor in [floor for floor, hold in scene.net.holds.items() if hold.by == hunter.id]:
        release_node(scene, floor)


def deactivate(scene: Scene, copy: Copy) -> None:
    copy.running = False
    if ice := scene.net.hunters.get(copy.id):
        fall(scene, ice)
        del scene.net.hunters[ice.id]
        for runner in scene.netrunners():
            if ice.id in runner.run.met:
                runner.run.met.remove(ice.id)


def _destroy(scene: Scene, blow: Blow, runner: Runner, copy: Copy) -> None:
    deactivate(scene, copy)
    deck = runner.deck
    deck.programs.remove(copy)
    kept = copy.name in scene.catalog.programs and any(part.backup for part in scene.hardware(runner))
    (deck.backups if kept else deck.destroyed).append(copy)
    text = f"{blow.name} erases {copy.name} from your deck." + (" You have a backup." if kept else "")
    scene.tell(runner, Kind.HURT, text, destroyed=copy.name)
