"""Checks a part of the file against a model, and words what pydantic finds for a game master."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, RootModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from sixmeters.errors import did_you_mean
from sixmeters.rules.spec import Name, Problem, fold
from sixmeters.scenario.report import Report
from sixmeters.scenario.source import Node

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value")

_ENOUGH_KEYS = 30  # to tell which kind of mapping this is
_MAPPING = "must be keys with values, each on its own line like `key: value`"
_WORDING = {
    "int": "must be a whole number",
    "float": "must be a number",
    "bool": "must be yes or no",
    "string_type": "must be plain text: put it in quotes if it has a colon or brackets",
    "string_too_long": "may have at most {max_length} characters",
    "string_too_short": "cannot be empty",
    "string_pattern_mismatch": "has characters that do not belong there",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "too_long": "may have at most {max_length} entries",
    "too_short": "needs {min_length} or more entries",
    "list": "must be a list, with a dash and a space before each entry",
    "tuple": "must be a list, with a dash and a space before each entry",
    "dict": _MAPPING,
    "model": _MAPPING,
}


def checked(
    model: type[Model],
    node: Node,
    what: str,
    report: Report,
    context: object = None,
    beside: Iterable[str] = (),
) -> Model | None:
    """`beside` has the other keys that may stand in the same mapping, for suggestions."""
    try:
        return model.model_validate({} if node.value is None else node.plain(), context=context)
    except ValidationError as failure:
        for error in failure.errors():
            keys = _keys_near(model, error, node) if error["type"] == "extra_forbidden" else []
            if len(error["loc"]) == 1:
                keys += beside
            report.error(node.nearest(error["loc"]).line, _worded(error, node, what, keys))
        return None


def salvaged(model: type[Model], node: Node, what: str, report: Report, beside: Iterable[str] = ()) -> Model:
    """For a model whose keys all have defaults. A bad key falls back on its own, so checking can go on."""
    if (whole := checked(model, node, what, report, beside=beside)) is not None:
        return whole
    keys = [field.alias or name for name, field in model.model_fields.items()]
    good = [key for key in keys if checked(model, node.split([key])[0], what, Report(""))]
    return model.model_validate(node.split(good)[0].plain() or {})


def parsed(parse: Callable[[Any], Value], written: object, line: int, report: Report) -> Value | None:
    try:
        return parse(written)
    except ValueError as error:
        report.error(line, str(error))
        return None


def named(node: Node, what: str, report: Report) -> dict[str, Node]:
    """A section's entries by name: from a mapping, a list of names, or a list of mappings with `name`."""
    entries: dict[str, tuple[str, Node]] = {}
    for written, entry in _entries(node):
        try:
            name = _names().validate_python(written)
        except ValidationError:
            report.error(entry.line, f"each of the {what} needs a name, of at most 80 characters on one line")
            continue
        if (first := entries.setdefault(fold(name), (name, entry))[1]) is not entry:
            report.error(entry.line, f"{name} is already given on line {first.line}: keep one")
    return dict(entries.values())


def note(problems: Iterable[Problem], node: Node, report: Report) -> None:
    for problem in problems:
        (report.error if problem.fatal else report.warn)(node.nearest(problem.path).line, problem.message)


@cache
def _names() -> TypeAdapter[str]:
    return TypeAdapter(Name)


def _entries(node: Node) -> Iterator[tuple[object, Node]]:
    if isinstance(node.value, dict):
        yield from node.value.items()
    elif isinstance(node.value, str):
        yield from ((name, Node(node.line)) for name in node.value.split(","))
    for item in node.value if isinstance(node.value, list) else ():
        if isinstance(item.value, str):
            yield item.value, Node(item.line)
        elif isinstance(item.value, dict) and len(item.value) == 1 and not item.child("name"):
            yield from item.value.items()
        else:
            yield item["name"].value, item.split(["name"])[1]


def _worded(error: ErrorDetails, node: Node, what: str, keys: list[str]) -> str:
    kind, facts, path = error["type"], error.get("ctx", {}), error["loc"]
    if kind == "value_error":
        return str(facts["error"])
    if kind == "extra_forbidden":
        return _unknown_key(str(path[-1]), keys)
    subject = _subject(node, path) or what
    if kind == "missing":
        return f"{subject} needs `{path[-1]}`"
    written = error["input"]
    if kind in ("literal_error", "enum"):
        choices = facts["expected"].replace("'", "").replace(" or ", ", ").split(", ")
        return f"{subject} cannot be {written}: {did_you_mean(str(written), choices)}"
    wording = _WORDING.get(kind) or _WORDING.get(kind.partition("_")[0])
    if wording is None:
        return f"{subject}: {error['msg']}"
    quoted = f", not {written}" if isinstance(written, str | int) and not kind.startswith("string") else ""
    return f"{subject} {wording.format_map(facts)}{quoted}"


def _unknown_key(key: str, known: list[str]) -> str:
    if ":" in key:
        return f"{key}: put a space after the colon"
    return f"{key} is not a key here: {did_you_mean(key, known)}"


def _subject(node: Node, path: Iterable[str | int]) -> str:
    """The last key on a path that the author wrote."""
    subject = ""
    for step in path:
        if child := node.child(step):
            node = child
            subject = step if isinstance(step, str) else "this entry"
    return subject


def _keys_near(model: type[BaseModel], error: ErrorDetails, node: Node) -> list[str]:
    """The keys of the mapping in which an unknown one stands."""
    path = error["loc"][:-1]
    models = list(_models_in(model))
    # A bare list in place of a mapping stands for its first key.
    steps = (next(iter(model.model_fields)), *path) if isinstance(node.value, list) else path
    for step in steps:
        fields = [f for each in models for name, f in each.model_fields.items() if step in (name, f.alias)]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    siblings = node.nearest(path).value
    written = {fold(key) for key in islice(siblings, _ENOUGH_KEYS)} if isinstance(siblings, dict) else set()
    choices = [[field.alias or name for name, field in each.model_fields.items()] for each in models]
    return max(choices, key=lambda keys: sum(fold(key) in written for key in keys), default=[])


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        for argument in get_args(annotation):
            yield from _models_in(argument)
    elif issubclass(annotation, RootModel):
        yield from _models_in(annotation.model_fields["root"].annotation)
    else:
        yield annotation
