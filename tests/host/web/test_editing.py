import asyncio

import pytest

from sixmeters.errors import UserError
from sixmeters.game.inputs import Command
from sixmeters.scenario.load import parse_scenario
from sixmeters.web.editing import ScenarioFile, stamp, with_runner
from tests.host.web.helpers import example, scenario, twin

FLOORS = "architecture: [File DV6]\n"
WRITTEN = {
    "block": f"system: red\nrunners:\n  Ash:  # lead\n    badge: 04123456\n"
    f"    interface: 4\n    hp: 30\n\n# Floors\n{FLOORS}",
    "last, no newline": f"system: red\n{FLOORS}Runners:\n    Ash: {{Tag: ASH00001, interface: 4, hp: 30}}",
    "list": f"system: red\nrunners:\n- name: Ash\n  interface: 4\n  hp: 30\n{FLOORS}",
    "merge": f"system: red\nrunners:\n  Bo: &stock {{interface: 4, hp: 30}}\n"
    f"  Ash:\n    <<: *stock\n{FLOORS}",
}


@pytest.mark.parametrize("text", WRITTEN.values(), ids=WRITTEN)
@pytest.mark.parametrize("name", ["Wren", "no", "007", "#1 *Zoë* {x}"])
def test_a_new_runner_has_anothers_sheet_but_not_their_kit_and_no_other_line_changes(text, name):
    edited = with_runner(text, f" {name} ", like="Ash")
    runners = parse_scenario(edited).runners
    assert (runners[name].sheet, runners[name].badge, runners[name].tag) == (runners["Ash"].sheet, None, None)
    rest = iter(edited.splitlines())
    assert all(line in rest for line in text.splitlines())


@pytest.mark.parametrize(
    ("text", "name", "why"),
    [
        (example("demo"), "GHOST", "already a runner"),
        (example("demo"), " ", "a name"),
        (scenario(), "Wren", "editor"),
    ],
    ids=["taken", "blank", "one line"],
)
def test_a_runner_who_cannot_be_added_is_explained(text, name, why):
    with pytest.raises(UserError, match=why):
        with_runner(text, name, like="Ghost")


@pytest.mark.parametrize(
    ("old", "new", "based_on", "why"),
    [
        ("hp: 35", "hp: many", example("demo"), r"demo.yaml:\d+: "),
        ("Ghost:", "Spook:", example("demo"), "Ghost is jacked in"),
        ("hp: 35", "hp: 40", "what the file said an hour ago", "has changed since"),
    ],
    ids=["unsound", "does not fit", "edited elsewhere"],
)
def test_an_edit_that_is_refused_changes_neither_the_file_nor_the_game(tmp_path, old, new, based_on, why):
    path, text = tmp_path / "demo.yaml", example("demo")
    path.write_text(text)
    game = twin(text)
    game.command(Command("Ghost", "jack in"))
    with pytest.raises(UserError, match=why):
        asyncio.run(ScenarioFile(game, path).save(text.replace(old, new), stamp(based_on)))
    assert (path.read_text(), game.scenario.source, list(tmp_path.iterdir())) == (text, text, [path])


def test_a_virtual_room_keeps_its_access_points(tmp_path):
    path, text = (
        tmp_path / "s.yaml",
        "system: red\nrunners: {A: {interface: 4, hp: 9}}\narchitecture: [File]\n",
    )
    path.write_text(text + "access_points: [Desk]")
    with pytest.raises(UserError, match="start `serve` again"):
        asyncio.run(ScenarioFile(twin(text), path, virtual=True).reload())
