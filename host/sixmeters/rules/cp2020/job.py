"""The job itself, at a CPU: the Menu's file commands, file locks and remotes."""

from collections.abc import Iterator
from functools import partial

from sixmeters.rules.cp2020 import breach, connection
from sixmeters.rules.cp2020.entries import Class, Effect
from sixmeters.rules.cp2020.fortress import File, Remote
from sixmeters.rules.cp2020.offers import Offer
from sixmeters.rules.cp2020.scene import Scene
from sixmeters.rules.cp2020.state import Hacker
from sixmeters.rules.events import Deed, Kind
from sixmeters.rules.spec import find

FILE_VERBS = ("read", "copy", "edit", "erase")


def files_here(scene: Scene, runner: Hacker, erased: bool = False) -> list[File]:
    run = scene.net.runs.get(runner.name)
    files = [file for file in scene.fortress.files if run and file.cpu == run.place]
    return [file for file in files if (file.name in scene.net.erased) == erased]


def _remotes_here(scene: Scene, runner: Hacker) -> list[Remote]:
    run = scene.net.runs.get(runner.name)
    return [remote for remote in scene.fortress.remotes if run and remote.cpu == run.place]


def is_locked(scene: Scene, file: File) -> bool:
    return file.lock is not None and file.name not in scene.net.unlocked


def cannot_work(scene: Scene, runner: Hacker) -> str | None:
    down = scene.net.runs[runner.name].place in scene.net.crashed
    return scene.pinned_down(runner) or ("This CPU is down for now." if down else None)


def file_offers(verb: str, scene: Scene, runner: Hacker) -> Iterator[Offer]:
    for file in files_here(scene, runner):
        barred = cannot_work(scene, runner)
        if is_locked(scene, file):
            barred = barred or f"{file.name} is locked: crack the lock first."
        if verb == "copy":
            barred = barred or _cannot_copy(scene, runner, file)
        play = partial(_use_file, scene, runner, verb, file)
        asks = "new text" if verb == "edit" else None
        yield Offer(verb, f"{verb.capitalize()} {file.name}", play, file.name, barred=barred, asks=asks)


def _cannot_copy(scene: Scene, runner: Hacker, file: File) -> str | None:
    if file.name in scene.net.runs[runner.name].carrying:
        return "You have a copy already."
    if file.mu > (free := scene.free_mu(runner)):
        return f"It needs {file.mu} MU and your deck has {free} free: unload something."
    return None


def _use_file(scene: Scene, runner: Hacker, verb: str, file: File, new_text: str = "") -> None:
    net, name = scene.net, file.name
    text = net.edited.get(name, file.text)
    if verb == "read":
        scene.open_dossier(runner).read[name] = text
        told = f"{runner.name} reads {name} ({file.type})" + (f": {text}" if text else ".")
    elif verb == "copy":
        net.runs[runner.name].carrying.append(name)
        scene.open_dossier(runner).read[name] = text
        told = f"{runner.name} copies {name} to the deck."
    elif verb == "edit":
        net.edited[name] = new_text or text
        told = f"{runner.name} edits {name}."
    else:
        net.erased.append(name)
        told = f"{runner.name} erases {name}."
    scene.tell(runner.name, Kind.PROGRESS, told, deed=Deed(verb, name))


def lock_offers(scene: Scene, runner: Hacker, name: str) -> Iterator[Offer]:
    for file in files_here(scene, runner):
        if is_locked(scene, file):
            label, play = f"Crack {file.name}'s lock with {name}", partial(_unlock, scene, runner, name, file)
            yield Offer("run", label, play, name, file.name, cannot_work(scene, runner), takes_action=True)


def _unlock(scene: Scene, runner: Hacker, name: str, file: File) -> None:
    won, rolls = breach.against_barrier(scene, runner, name, "lock", file.lock or 0)
    if won:
        scene.net.unlocked.append(file.name)
        scene.tell(runner.name, Kind.PROGRESS, f"{name} unlocks {file.name}.", rolls)
    else:
        scene.tell(runner.name, Kind.DENIED, f"The lock on {file.name} holds.", rolls)


def operate_offers(scene: Scene, runner: Hacker) -> Iterator[Offer]:
    """Picks the strongest Controller for the player. A remote that they hold needs no roll."""
    for remote in _remotes_here(scene, runner):
        device, barred = remote.device, cannot_work(scene, runner)
        if scene.net.holders.get(device) == runner.name:
            play = partial(_operate, scene, runner, device)
            yield Offer("operate", f"Operate {device} again", play, device, barred=barred)
            continue
        controllers = scene.of_class(runner.usable(), Class.CONTROLLER)
        fitting = [name for name in controllers if find(remote.kind, scene.programs[name].controls)]
        if not fitting:
            barred = barred or f"You have no program that controls this kind of remote ({remote.kind})."
        play = partial(_control, scene, runner, max(fitting, key=runner.strength, default=""), device)
        yield Offer("operate", f"Operate {device}", play, device, barred=barred, takes_action=True)


def controller_offers(scene: Scene, runner: Hacker, name: str) -> Iterator[Offer]:
    for remote in _remotes_here(scene, runner):
        if find(remote.kind, scene.programs[name].controls):
            device = remote.device
            label, play = f"Take over {device} with {name}", partial(_control, scene, runner, name, device)
            yield Offer("run", label, play, name, device, cannot_work(scene, runner), takes_action=True)


def _control(scene: Scene, runner: Hacker, name: str, device: str) -> None:
    won, rolls = scene.roll_under(runner, name, runner.strength(name))
    if not won:
        scene.tell(runner.name, Kind.DENIED, f"{name} cannot get hold of {device}. Try again.", rolls)
        return
    scene.net.holders[device] = None if scene.programs[name].effect is Effect.AUTOPILOT else runner.name
    scene.tell(runner.name, Kind.CONTROL, f"{name} takes over {device}.", rolls)
    _operate(scene, runner, device)


def _operate(scene: Scene, runner: Hacker, device: str) -> None:
    text = f"{runner.name} operates {device}."
    scene.tell(runner.name, Kind.OPERATED, text, deed=Deed("operate", device), device=device)


def let_go_offers(scene: Scene, runner: Hacker) -> Iterator[Offer]:
    for device, holder in scene.net.holders.items():
        if holder == runner.name:
            yield Offer("stop", f"Let go of {device}", partial(connection.release, scene, device), device)
