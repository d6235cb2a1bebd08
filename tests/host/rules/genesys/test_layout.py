import pytest

from sixmeters.errors import UserError
from sixmeters.rules.events import Deed
from sixmeters.scenario.load import parse_scenario

VAULT = "{subsystems: [{name: Vault}]}"


def read(architecture=VAULT, sheet="intellect: 3, icebreakers: Prybar", rules="{}"):
    lines = ["system: genesys", f"runners: {{Ghost: {{{sheet}}}}}", f"architecture: {architecture}"]
    return parse_scenario("\n".join([*lines, f"rules: {rules}"]))


@pytest.mark.parametrize(
    "architecture",
    [
        "{subsystems: [{name: Vault, ice: [Shutter, Nag Screen], commands: [{operate: door}]}]}",
        "{Sub-Systems: [{Name: Vault, ICE: 'shutter; nag-screen', Commands: Operate door}]}",
        "{subsystems: [{name: Vault, ice: 'Shutter, Nag Screen', commands: {operate: door, maneuvers: 1}}]}",
        "{subsystems: {Vault: {ice: [Shutter, Nag Screen], commands: [operate door]}}}",
        "[{name: Vault, ice: [Shutter, Nag Screen], commands: [operate door]}]",
    ],
)
def test_a_system_can_be_written_in_several_ways(architecture):
    (vault,) = read(architecture).architectures["main"].layout.subsystems
    assert (vault.name, vault.ice) == ("Vault", ["Shutter", "Nag Screen"])
    assert [command.deed for command in vault.commands] == [Deed("operate", "door")]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"architecture": "{subsystems: [{name: A, ice: Shuter}]}"}, "Shutter"),
        ({"architecture": "{subsystems: [{name: A}, {name: a}]}"}, "two sub-systems"),
        ({"architecture": "{subsystems: [{name: A, behind: B}, {name: B}]}"}, "not an earlier sub-system"),
        ({"architecture": "{subsystems: [{name: A, commands: [open door]}]}"}, "operate DEVICE or read FILE"),
        ({"architecture": "{subsystems: [{name: A, commands: [{text: Hi}]}]}"}, "either operate"),
        ({"architecture": "{subsystems: [{name: A, commands: [read X, operate x]}]}"}, "two commands"),
        ({"architecture": "{security: Avrage, subsystems: [{name: A}]}"}, "Average"),
        ({"architecture": "{sysop: {name: gm, intellect: 2}, subsystems: [{name: A}]}"}, "cannot be GM"),
        ({"sheet": "intellect: 3, icebreakers: Prybarr"}, "Prybar"),
        ({"sheet": "hacking: 2"}, "intellect"),
        ({"rules": "{packs: [origin]}"}, "original"),
        ({"rules": "{ice: {Moat: {type: wall, strength: 2}}}"}, "barrier"),
        ({"rules": "{spends: {Odd: {symbol: threat, effect: expose}}}"}, "by: runner"),
    ],
)
def test_a_mistake_is_named(keys, message):
    with pytest.raises(UserError, match=message):
        read(**keys)


def test_a_runner_with_no_icebreakers_is_warned():
    assert "no icebreakers" in str(read(sheet="intellect: 3").warnings)
