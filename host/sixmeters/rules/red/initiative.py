"""The order of netrunners in a round. Black ICE and Demons never roll: they go on top."""

from sixmeters.rules.events import Kind
from sixmeters.rules.red.scene import Scene
from sixmeters.rules.red.state import Runner


def join_queue(scene: Scene, runner: Runner) -> None:
    """Nobody rolls while alone, or on the clock, where all act at once."""
    queue = scene.net.initiative
    for name in (runner.name, *(name for name, rival in scene.net.rivals.items() if not rival.dead)):
        queue.setdefault(name, None)
    if len(queue) == 1 or scene.table.round_ms:
        return
    order = [(name, total) for name, total in queue.items() if total is not None]
    for name in [name for name, total in queue.items() if total is None]:
        if each := scene.netrunner(name):
            modifiers = [("REF", each.stat("REF")), *scene.luck(each)]
            check = scene.d10("Initiative", name, scene.side(each), modifiers, listed=False)
            scene.tell(each, Kind.NOTE, f"Your initiative is {check.total}.", check)
            ahead = sum(total > check.total for _, total in order)
            tied = sum(total == check.total for _, total in order)
            order.insert(ahead + (scene.table.dice.pick(tied + 1) if tied else 0), (name, check.total))
    scene.net.initiative = dict(order)
