"""What a sensible decker would do next."""

from dataclasses import replace

from sixmeters.rules.events import REACH_THE_END
from sixmeters.rules.moves import END, JACK_IN, JACK_OUT, Move
from sixmeters.rules.sr2.layout import Task
from sixmeters.rules.sr2.moves import TASK
from sixmeters.rules.sr2.run import Run
from sixmeters.rules.sr2.state import Decker

WORTH_A_TRY = 0.05  # below this chance, another response costs more than the try is worth


def advise(run: Run, decker: Decker) -> Move | None:
    if decker.name in run.table.frozen or decker.out_of_action:
        return None
    task = _next_task(run, decker)
    worth_it = task is not None and _is_worth_it(run, decker, task)
    if not decker.jacked_in:
        return Move(JACK_IN) if worth_it or (task and decker.name not in run.net.at) else None
    if not (task and worth_it):
        return Move(JACK_OUT)
    return Move(END) if decker.acted or decker.shock_ms else Move(TASK, task.title)


def _next_task(run: Run, decker: Decker) -> Task | None:
    layout, goals = run.layout, run.table.goals
    last = layout.tasks[-1]
    wanted = [task for task in layout.tasks if any(deed in goals for deed in layout.deeds(task))]
    aimless = not (goals or run.net.has_goals) and decker.name not in run.net.done.get(last.title, ())
    if aimless or REACH_THE_END in goals:
        wanted.append(last)
    known = run.known_tasks()
    steps = [next(step for step in reversed(layout.route(task)) if step in known) for task in wanted]
    # Whatever moves no counter goes first, while it is still easy.
    return min(steps, key=lambda task: not (task.legal or run.has_done(decker, task)), default=None)


def _is_worth_it(run: Run, decker: Decker, task: Task) -> bool:
    rested = replace(decker, shock_ms=0)
    return run.has_done(decker, task) or run.task_check(rested, task.title).chance() >= WORTH_A_TRY
