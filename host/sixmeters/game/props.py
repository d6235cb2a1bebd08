"""What a prop can tell the game: that it is there, and what touched it."""

from sixmeters.game import kit, playing, presence, referee
from sixmeters.game.inputs import Connection, Hello, Report
from sixmeters.game.state import Prop
from sixmeters.game.step import Step
from sixmeters.rules.events import Kind
from sixmeters.rules.moves import JACK_OUT, Move, Refused, parse_move

_MISREADS = {
    "phone": "a phone shows a new id at every tap: use a badge or a sticker",
    "two": "two cards were on the reader: tap one at a time",
}


def greet(step: Step, hello: Hello) -> None:
    known = step.world.props[hello.access_point]
    if (known.id, known.boot) == (hello.prop, hello.boot):
        return
    step.world.props.put(hello.access_point, Prop(hello.prop, hello.boot))
    if known.id == hello.prop:
        step.tell_gm(Kind.FAULT, f"The prop at {hello.access_point} has restarted.")
    presence.rewatch(step, step.world.watched_at(hello.access_point))


def connect(step: Step, connection: Connection) -> None:
    name = connection.access_point
    if not connection.up:
        step.tell_gm(Kind.FAULT, f"The prop at {name} is not answering: check its cable.", access_point=name)
        return
    step.tell_gm(Kind.NOTE, f"Prop {step.world.props[name].id} is ready at {name}.", access_point=name)
    if step.architecture in step.world.held:
        # What happened while the host was away has landed. From here on this is a pause like any other.
        presence.rewatch(step, step.world.watched_at(name))
    presence.ask_again(step, name)


def report(step: Step, event: Report, stale: bool) -> None:
    step.world.props.edit(event.access_point).last_event = event.n
    step.access_point = event.access_point
    if event.watch:
        presence.ranged(step, event)
    elif stale:
        return
    elif event.what == "tap":
        _tap(step, event.access_point, event.uid)
    elif event.what == "misread":
        step.access_point = None  # the prop has shown its own refusal
        raise Refused(_MISREADS.get(event.why, "the reader could not read that"))
    elif event.what == "switch":
        _switch(step, event.access_point, event.closed)


def _tap(step: Step, access_point: str, uid: str) -> None:
    world = step.world
    if runner := kit.badge_holder(world, uid):
        step.runner = runner
        if runner in world.jacked_in_at(access_point):
            _jack_out(step, runner)
        else:
            presence.request_entry(step, runner, access_point)
    elif line := world.scenario.cards.get(uid):
        _card(step, access_point, line)
    else:
        kit.enrol_tapped(step, uid)


def _jack_out(step: Step, runner: str) -> None:
    # Not `is_frozen`: a tap that waited on the prop counts, though the cable or the host was away.
    watch = step.world.seats[runner].watch
    if step.site.paused or (step.architecture in step.world.held and not watch):
        raise Refused("the game is paused")
    if step.world.is_leaving(runner):
        raise Refused(f"your link is already cut, and {playing.awaiting_dice(step.world, step.architecture)}")
    if step.world.needs_watch(runner) and not (watch and watch.state == "in"):
        raise Refused(playing.FROZEN)
    referee.act(step, runner, Move(JACK_OUT))


def _card(step: Step, access_point: str, line: str) -> None:
    """A card plays for whoever jacked in here last."""
    if not (inside := step.world.jacked_in_at(access_point)):
        raise Refused("jack in with your badge before you play a card")
    step.runner = inside[-1]
    playing.play(step, step.runner, parse_move(line, step.world.scenario.ruleset.verbs))
    step.tell_gm(
        Kind.NOTE, f"{step.runner} played the card '{line}'.", access_point=access_point, accepted=True
    )


def _switch(step: Step, access_point: str, closed: bool) -> None:
    text = f"The switch at {access_point} {'closed' if closed else 'opened'}."
    step.tell_gm(Kind.NOTE, text, access_point=access_point, switch=closed)
    if closed and step.world.scenario.access_points[access_point].dock:
        for runner in step.world.jacked_in_at(access_point):
            step.runner = runner
            _jack_out(step, runner)
