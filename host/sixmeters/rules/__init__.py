"""Game rules: pure, with dice and time passed in. Each folder here is one game and exports `RULESET`."""

import importlib
import pkgutil

from sixmeters.errors import UserError, did_you_mean
from sixmeters.rules.protocol import AnyRuleset


def systems() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def ruleset_for(system: str) -> type[AnyRuleset]:
    name = system.strip().casefold()
    if name not in systems():
        raise UserError(f"{system}: {did_you_mean(system, systems())}")
    ruleset: type[AnyRuleset] = importlib.import_module(f"{__name__}.{name}").RULESET
    return ruleset
