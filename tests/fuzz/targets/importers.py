"""Tables of floors and Foundry's exports. What is imported must open; a refusal must be about the file."""

import json

from sixmeters.errors import UserError
from sixmeters.scenario.importers import import_file
from sixmeters.scenario.load import load_scenario
from tests.fuzz.helpers import assert_plain, saved
from tests.host.scenario.importers.test_foundry import BLACK_ICE, floor
from tests.host.scenario.importers.test_table import FORMS

QUICK_RUNS = 15
_BRANCHED = (
    "Floor,Branch,Contents,DV,Notes\n1,,Password (tide),8,\n2,,File (Memo),6,The word is tide\n"
    '3,a,"Control Node (door, lamp)",10,loud\n3,b,Mastiff + Gnat,,\n4,b.c,Pasword,,\n4,b,Imp,,\n'
)


def seeds():
    floors = [
        floor("1a", "password", "6", description="Roll 2: Password DV6"),
        floor("2a", BLACK_ICE, description="Roll 5: Raven x2"),
        floor("2b", "file", "8", description="<p>Fish &amp; chips</p>"),
        {"depth": 3, "branch": "a.b", "content": "demon", "dv": None, "iceName": "Imp"},
    ]
    export = json.dumps({"name": "Depot", "type": "netarch", "system": {"floors": floors}})
    return [text.encode() for text in (*FORMS.values(), _BRANCHED, export)]


def check(data):
    try:
        scenario, guesses = import_file(saved(data))
    except UserError as error:
        refusal = str(error)
    else:
        assert_plain("\n".join([scenario, *guesses]))
        load_scenario(saved(scenario.encode()))
        return True
    assert_plain(refusal)
    for cure in ("as YAML", "in quotes", "needs quotes", "not a key", "after the colon", "control character"):
        assert cure not in refusal, f"the importer wrote a bad scenario: {refusal}"
    return False
