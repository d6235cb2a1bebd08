"""What is carried about the room: the runners' badges and tags, the pool of tags, and cards."""

from sixmeters.rules.moves import GM, NoSuchMove, parse_move
from sixmeters.rules.protocol import AnyRuleset
from sixmeters.rules.spec import fold
from sixmeters.scenario import values
from sixmeters.scenario.checking import checked, named, note, parsed, salvaged
from sixmeters.scenario.forms import RunnerForm
from sixmeters.scenario.model import Runner
from sixmeters.scenario.report import Report
from sixmeters.scenario.source import Node


def read_runners(section: Node, ruleset: AnyRuleset | None, report: Report) -> dict[str, Runner]:
    if not section.value:
        report.error(section.line, "the scenario needs `runners`, with at least one runner under it")
    runners = {}
    owners: dict[tuple[str, str], str] = {}
    for name, node in named(section, "runners", report).items():
        if fold(name) == fold(GM) or ":" in name:
            report.error(node.line, f"{name}: a runner's name cannot be {GM} or contain a colon")
        carried, rest = node.split(RunnerForm.model_fields)
        form = salvaged(RunnerForm, carried, name, report)
        for key, value in (("badge", form.badge), ("tag", form.tag)):
            if value and (owner := owners.setdefault((key, value), name)) != name:
                report.warn(node[key].line, f"{name} has the same {key} as {owner}: give each their own")
        if ruleset is None:
            continue
        sheet = checked(ruleset.sheet_model, rest, name, report, ruleset, RunnerForm.model_fields)
        if sheet is not None:
            note(ruleset.review_sheet(sheet), rest, report)
            runners[name] = Runner(form.badge, form.tag, sheet)
    return runners


def read_pool(written: list[str], section: Node, runners: dict[str, Runner], report: Report) -> list[str]:
    owners = {runner.tag: name for name, runner in runners.items()}
    pool = []
    for position, text in enumerate(written):
        line = section.nearest([position]).line
        if (tag := parsed(values.tag, text, line, report)) is None:
            continue
        if tag in owners:
            report.warn(line, f"the tag {tag} belongs to {owners[tag]}, so it will not be lent")
        elif tag in pool:
            report.warn(line, f"the tag {tag} is in the pool twice")
        else:
            pool.append(tag)
    return pool


def read_cards(
    section: Node, ruleset: AnyRuleset | None, runners: dict[str, Runner], report: Report
) -> dict[str, str]:
    if section.value and not isinstance(section.value, dict):
        report.error(section.line, "write each card as its id and its move, like `04A2245B: down`")
        return {}
    owners = {runner.badge: name for name, runner in runners.items()}
    cards = {}
    for written, node in named(section, "cards", report).items():
        uid = parsed(values.uid, written, node.line, report) or written
        if uid in owners:
            report.error(node.line, f"the card {written} is {owners[uid]}'s badge: use another card")
        elif uid in cards:
            report.error(node.line, f"the card {written} is given twice: keep one")
        elif not isinstance(node.value, str):
            report.error(node.line, f"the card {written} needs one move, such as down")
        elif ruleset is not None:
            try:
                cards[uid] = str(parse_move(node.value, ruleset.verbs))
            except NoSuchMove as error:
                report.error(node.line, str(error))
    return cards
