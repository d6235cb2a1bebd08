from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from sixmeters.rules.spec import AnyCase, Duration, Name, Names, Spec, duration_ms, find, fold, spelt


class Door(Spec):
    label: Name = "door"
    stays_open: Duration = 0
    keys: Names = Field(default_factory=list)
    swings: Annotated[Literal["in", "out"], AnyCase] = Field("in", alias="opens_to")


def test_case_and_separators_do_not_tell_names_apart():
    assert {fold(name) for name in ("Eye-Dee", "eye dee", "EYEDEE", "eye_dee", " Eye\u00a0Dee")} == {"eyedee"}


@pytest.mark.parametrize(
    "typed", ["cafe\u0301's 9-5", "Café’s 9–5", "ｃａｆé's ９-５", "ca\u00adfé's\u200b 9-5"]
)
def test_a_name_is_the_same_from_any_keyboard(typed):
    assert fold(typed) == "café's95"


def test_find_gives_the_known_spelling():
    assert find("range-upgrade", ["Armor", "Range Upgrade"]) == "Range Upgrade"
    assert find("range", ["Armor", "Range Upgrade"]) is None


def test_an_unknown_name_gets_the_closest_or_else_the_choices():
    with pytest.raises(ValueError, match=r"^Helhound: did you mean Hellhound\?$"):
        spelt("Helhound", iter(["Asp", "Hellhound"]))
    with pytest.raises(ValueError, match=r"^Zebra: choose from Asp, Hellhound$"):
        spelt("Zebra", ["Asp", "Hellhound"])


@pytest.mark.parametrize(
    ("text", "ms"),
    [
        ("12 s", 12_000),
        ("12", 12_000),
        ("12 Seconds", 12_000),
        ("250ms", 250),
        ("10min", 600_000),
        ("1,5 hours", 5_400_000),
        ("2 days", 172_800_000),
    ],
)
def test_durations(text, ms):
    assert duration_ms(text) == ms


@pytest.mark.parametrize("text", ["", "soon", "-3 s", "3 parsecs", "1e9 s", "1,000 s", "10:00"])
def test_what_is_not_a_duration_says_how_to_write_one(text):
    with pytest.raises(ValueError, match="write it like 12 s"):
        duration_ms(text)


def test_keys_and_choices_match_in_any_spelling():
    door = Door.model_validate({"Stays-Open": "2 s", "OPENS TO": " Out", "Label": " hatch "})
    assert (door.stays_open, door.swings, door.label) == (2000, "out", "hatch")


def test_names_are_a_list_or_one_line():
    assert Door.model_validate({"keys": "brass, iron; bone,"}).keys == ["brass", "iron", "bone"]
    assert Door.model_validate({"keys": ["brass, old", 7]}).keys == ["brass, old", "7"]


@pytest.mark.parametrize(
    "data", [{"hinge": "left"}, {"label": "a\x1b[2J"}, {"label": " "}, {"label": "x" * 81}]
)
def test_unknown_keys_and_unprintable_names_are_refused(data):
    with pytest.raises(ValidationError):
        Door.model_validate(data)
