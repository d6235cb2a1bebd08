"""What a scenario says of the prop on the bench: where it stands, and which tags it will meet."""

from sixmeters.errors import UserError, did_you_mean
from sixmeters.rules.spec import find, fold
from sixmeters.scenario.model import Scenario


def places_for(scenario: Scenario, prop: str) -> list[str]:
    """The access point that names this prop, or else all that name none."""
    points = scenario.access_points
    own = [name for name, point in points.items() if point.prop and fold(point.prop) == fold(prop)]
    return own or [name for name, point in points.items() if not point.prop]


def spelt_place(scenario: Scenario, asked: str) -> str:
    if name := find(asked, scenario.access_points):
        return name
    raise UserError(f"No access point is called {asked!r}: {did_you_mean(asked, scenario.access_points)}")


def the_place(scenario: Scenario, prop: str, asked: str | None) -> str:
    places = places_for(scenario, prop)
    if asked:
        places = [name for name in places if name == spelt_place(scenario, asked)]
    if not places:
        where = spelt_place(scenario, asked) if asked else "any access point"
        raise UserError(
            f"This is the prop {prop}, and the scenario does not put it at {where}. "
            "Plug in the right prop, or change the access point's `prop`."
        )
    if len(places) > 1:
        raise UserError(f"Say where this prop stands with --access-point: {', '.join(places)}.")
    return places[0]


def tags_of(scenario: Scenario) -> list[str]:
    return [*(runner.tag for runner in scenario.runners.values() if runner.tag), *scenario.tags]
