"""Fresh runners and defences, and what they keep when the scenario is edited."""

from dataclasses import replace
from itertools import count
from math import ceil

from sixmeters.rules.red.catalog import Catalog
from sixmeters.rules.red.changes import Does, ice_id
from sixmeters.rules.red.floors import Floor
from sixmeters.rules.red.layout import DemonSpec, Layout
from sixmeters.rules.red.sheet import DeckSheet, Sheet
from sixmeters.rules.red.state import Copy, Deck, Hunter, Net, Run, Runner, Turn
from sixmeters.rules.spec import fold

MAIN_DECK = "Main"


def net_actions(interface: int) -> int:
    return 2 + (interface - 1) // 3


def new_runner(name: str, sheet: Sheet, old: Runner | None) -> Runner:
    serials = count()
    decks: dict[str, DeckSheet] = {MAIN_DECK: sheet, **sheet.other_decks}
    hp = sheet.max_hp
    runner = Runner(
        name=name,
        interface=sheet.interface,
        max_hp=hp,
        hp=hp,
        body=sheet.body or min(10, max(2, (hp - 10) // 5)),
        stats={"INT": sheet.intelligence, "REF": sheet.ref, "DEX": sheet.dex, "MOVE": sheet.move},
        max_luck=sheet.luck,
        luck=sheet.luck,
        goggles=sheet.goggles,
        crew=sheet.crew and fold(sheet.crew),
        knows=[fold(word) for word in sheet.knows],
        decks=[
            Deck(
                title,
                deck.deck + deck.cyberarm,
                int(deck.bodyweight_suit),
                [Copy(program, name, next(serials)) for program in deck.programs],
                list(deck.hardware),
            )
            for title, deck in decks.items()
        ],
        spares=list(sheet.spares),
        turn=Turn(net_actions(sheet.interface)),
    )
    return _carry_over(old, runner) if old else runner


def _carry_over(old: Runner, new: Runner) -> Runner:
    """The new sheet's numbers and gear, with the old wounds, place, and state of each Program."""
    serials = count(next_serial(old))
    for deck in new.decks:
        was = next((each for each in old.decks if each.name == deck.name), Deck("", 0, 0, [], []))
        owned = [*was.programs, *was.backups, *was.destroyed]
        wanted, deck.programs = deck.programs, []
        for copy in wanted:
            kept = next((each for each in owned if each.name == copy.name), None)
            if kept:
                owned.remove(kept)
            pile = deck.backups if kept in was.backups else deck.destroyed if kept in was.destroyed else None
            (deck.programs if pile is None else pile).append(kept or replace(copy, serial=next(serials)))
    new.decks.sort(key=lambda deck: deck.name != old.deck.name)
    hp = old.hp if old.hp < 1 else max(1, new.max_hp - (old.max_hp - old.hp))
    luck = max(0, new.max_luck - (old.max_luck - old.luck))
    sheet = "interface max_hp body stats max_luck goggles crew knows decks spares".split()  # noqa: SIM905
    return replace(
        old,
        hp=hp,
        luck=luck,
        staked=min(old.staked, luck),
        refit=None,
        turn=replace(old.turn, actions=min(old.turn.actions, new.turn.actions)),
        **{key: getattr(new, key) for key in sheet},
    )


def next_serial(runner: Runner) -> int:
    copies = (copy for deck in runner.decks for copy in (*deck.programs, *deck.backups, *deck.destroyed))
    return max((copy.serial for copy in copies), default=-1) + 1


def new_net(layout: Layout, catalog: Catalog, old: Net | None) -> Net:
    net = Net(layout.plan.depth) if old is None else replace(old)
    rivals, net.rivals = net.rivals, {}
    for name, sheet in layout.netrunners.items():
        rival = net.rivals[name] = new_runner(name, sheet, rivals.get(name))
        rival.rival = True
    net.depth = _depth(layout, net)
    net.hunters = _hunters(layout, catalog, net)
    for rival in net.rivals.values():
        if rival.name not in rivals:
            take_post(layout, net, rival)
    if old:
        _keep_play(layout, catalog, old, net)
    return net


def _keep_play(layout: Layout, catalog: Catalog, old: Net, net: Net) -> None:
    floors = layout.plan.floors
    gone = old.rivals.keys() - net.rivals.keys()
    for key, was in old.hunters.items():
        fresh = net.hunters.get(key)
        if was.floor not in floors or was.owner in gone:
            continue
        if fresh and fresh.name == was.name and was.label:
            net.hunters[key] = replace(was, rez=min(was.rez, fresh.rez))
        elif was.owner and was.name in catalog.ice:
            net.hunters[key] = was
    for hunter in net.hunters.values():
        if hunter.prey in gone:
            hunter.prey, hunter.waiting = None, True
    nodes = {node.id for node in layout.plan.nodes}
    net.holds = {floor: hold for floor, hold in old.holds.items() if floor in nodes and hold.by not in gone}
    net.roused = [key for key in old.roused if key in net.hunters]
    net.initiative = {name: roll for name, roll in old.initiative.items() if name not in gone}


def reset(layout: Layout, catalog: Catalog, net: Net) -> None:
    """The defences stand again as they were built, but for what Viruses have changed."""
    net.depth = _depth(layout, net)
    net.hunters = _hunters(layout, catalog, net)
    net.opened, net.tripped, net.roused, net.to_act = [], [], [], []
    net.initiative = {}
    net.hunters_due = False
    for rival in net.rivals.values():
        stop_programs(rival)
        rival.turn = Turn(net_actions(rival.interface))
        rival.fire = rival.lost_actions = 0
        if rival.hp > 0:
            take_post(layout, net, rival)


def stop_programs(runner: Runner) -> None:
    for copy in (*runner.deck.programs, *runner.deck.backups):
        copy.running = copy.spent = False


def take_post(layout: Layout, net: Net, rival: Runner) -> None:
    post = _within(layout.plan.named(layout.netrunners[rival.name].floor or "") or layout.plan.bottom, net)
    rival.run = Run(post, list(layout.plan.floors), list(layout.plan.floors))


def changed(net: Net, does: Does, what: str = "") -> bool:
    """Whether a Virus makes this change."""
    for virus in net.viruses.values():
        if any(change.does is does and change.what == what for change in virus.changes):
            return True
    return False


def demon_id(position: int) -> str:
    return f"demon#{position}"


def demon_nodes(layout: Layout, spec: DemonSpec | None) -> list[Floor]:
    named = [layout.plan.named(name) for name in spec.nodes] if spec else []
    return [node for node in named if node] or layout.plan.nodes


def switched_off(net: Net, hunter: Hunter) -> bool:
    erased = not hunter.demon and hunter.owner is None and changed(net, Does.ERASE_ICE)
    return erased or changed(net, Does.SWITCH_OFF, hunter.id)


def _depth(layout: Layout, net: Net) -> int:
    return ceil(layout.plan.depth / 2) if changed(net, Does.HALVE_FLOORS) else layout.plan.depth


def _within(floor: Floor, net: Net) -> str:
    return floor.path[: net.depth][-1]


def _hunters(layout: Layout, catalog: Catalog, net: Net) -> dict[str, Hunter]:
    hunters = []
    for floor in layout.plan.floors.values():
        for position, name in enumerate(floor.ice if floor.depth <= net.depth else ()):
            stats = catalog.ice.get(name) or catalog.demons[name]
            hunters.append(
                Hunter(ice_id(floor.id, position), name, floor.id, stats.rez, name in catalog.demons)
            )
    for position, spec in enumerate(layout.demons):
        home = layout.plan.named(spec.floor) if spec.floor else next(iter(demon_nodes(layout, spec)), None)
        post = _within(home or layout.plan.bottom, net)
        hunters.append(
            Hunter(demon_id(position), spec.demon, post, catalog.demons[spec.demon].rez, demon=True)
        )
    for hunter in hunters if net.viruses else ():
        if switched_off(net, hunter):
            hunter.rez = 0
    return {hunter.id: hunter for hunter in hunters}
