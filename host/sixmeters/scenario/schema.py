"""The scenario format as a JSON Schema, for editors. It knows each key's usual spelling only."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from accesspoint.lights import CUES, LOOKS
from sixmeters.rules import ruleset_for, systems
from sixmeters.rules.events import MOMENTS
from sixmeters.rules.spec import find
from sixmeters.scenario.forms import AccessPointForm, DeviceForm, DiceForm, RunnerForm, ScenarioForm, SiteForm
from sixmeters.scenario.room.forms import BridgeForm, CueForm, EffectForm, InputForm

Schema = dict[str, Any]

_TEXT = {"type": ["string", "number", "boolean"]}


class _AsTyped(GenerateJsonSchema):
    """An editor takes 0451 for a number and `yes` for text. The loader takes either for both."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return dict(_TEXT)

    def bool_schema(self, schema: core_schema.BoolSchema) -> JsonSchemaValue:
        return {"enum": [True, False, "yes", "no", "on", "off"]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        # Defaults are in the program's units, which are not those that an author types.
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def scenario_schema(system: str | None = None) -> Schema:
    names = systems() if system is None else [find(system, systems()) or system]
    definitions: Schema = {}
    games = {name: _game(name, definitions) for name in names}
    schema = _model(ScenarioForm, "", definitions)
    site = _model(SiteForm, "", definitions)
    site["properties"]["access_points"] |= _named(_model(AccessPointForm, "", definitions))
    site["properties"]["goals"] |= {"type": ["array", "object", "string"]}
    keys = schema["properties"] = schema["properties"] | site["properties"]
    keys["system"] |= {"enum": names}
    keys["dice"] |= {"anyOf": [{"enum": ["auto", "ask", "none"]}, _model(DiceForm, "", definitions)]}
    _room(keys, definitions)
    keys["architectures"] |= _named(site)
    keys["cards"] |= {"type": "object", "additionalProperties": _TEXT}
    keys["theme"] |= {"properties": dict.fromkeys((*LOOKS, *CUES), _TEXT), "additionalProperties": False}
    return schema | {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Sixmeters scenario",
        "required": ["system", "runners"],
        "allOf": [
            {"if": {"properties": {"system": {"const": name}}, "required": ["system"]}, "then": game}
            for name, game in games.items()
        ],
        "$defs": definitions,
    }


def _room(keys: Schema, definitions: Schema) -> None:
    definitions["effect"] = _model(EffectForm, "", definitions)
    effect = {"$ref": "#/$defs/effect"}
    effects = {"anyOf": [effect, {"type": "array", "items": effect}]}
    device, cue = _model(DeviceForm, "", definitions), _model(CueForm, "", definitions)
    for entry in (device["properties"]["on"], device["properties"]["rest"], cue["properties"]["do"]):
        entry |= effects
    keys["devices"] |= _named(device)
    keys["cues"] |= _named(cue)
    keys["bridges"] |= _named(_model(BridgeForm, "", definitions))
    keys["inputs"] |= _named(_model(InputForm, "", definitions))
    keys["sounds"] |= {"properties": dict.fromkeys(MOMENTS, _TEXT), "additionalProperties": _TEXT}


def _game(system: str, definitions: Schema) -> Schema:
    rules = ruleset_for(system)
    runner = _model(rules.sheet_model, system, definitions)
    runner["properties"] |= _model(RunnerForm, system, definitions)["properties"]
    layout = {"architecture": _model(rules.layout_model, system, definitions)}
    entries: Schema = {}
    options = _model(rules.options_model, f"{system}.rules", entries)
    for name, entry in entries.items():
        entry.pop("required", None)  # an entry of a pack is changed by giving some of its keys
        definitions[name] = entry
    return {
        "properties": {
            **layout,
            "rules": options,
            "runners": _named(runner),
            "architectures": _named({"type": "object", "properties": layout}),
        }
    }


def _model(model: type[BaseModel], system: str, definitions: Schema) -> Schema:
    """Adds the models inside it to `definitions`, apart from those of other games."""
    schema = model.model_json_schema(ref_template=f"#/$defs/{system}.{{model}}", schema_generator=_AsTyped)
    definitions |= {f"{system}.{name}": inner for name, inner in schema.pop("$defs", {}).items()}
    schema.pop("title", None)
    return schema


def _named(entry: Schema) -> Schema:
    """Entries by name, or a list of names or of entries that have a `name`."""
    listed = entry | {"properties": entry["properties"] | {"name": _TEXT}}
    by_name = {"additionalProperties": {"anyOf": [entry, {"type": "null"}]}}
    return {
        "type": ["object", "array", "string"],
        **by_name,
        "items": {"anyOf": [listed, _TEXT, {"type": "object", "maxProperties": 1, **by_name}]},
    }
