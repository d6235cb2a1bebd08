from itertools import combinations, groupby

import pytest

from accesspoint.lights import CUES, LOOKS
from tests.firmware.lights.helpers import WHITE, Prop, most_transitions

ALL_WHITE = dict.fromkeys(LOOKS + CUES, "ffffff")


def showing(name, theme=None, depth=2, threat=0, **build):
    prop = Prop(**build)
    prop.lights.restyle(theme or {}, True)
    prop.lights.scene(name, depth, threat)
    prop.lights.cue(name)
    return prop


def shape(film):
    """Which pixels are bright at each moment, for this film: neither hue nor brightness counts."""
    top = max(map(max, film))
    return {(t, i) for t, frame in enumerate(film) for i, grey in enumerate(frame) if grey > top / 5}


@pytest.mark.parametrize("theme", [{}, ALL_WHITE], ids=["own colours", "one colour"])
@pytest.mark.parametrize("length", [16, 60])
def test_looks_and_cues_are_pairwise_distinct_in_greyscale(theme, length):
    shapes = {name: shape(showing(name, theme, length=length).film(2000)) for name in LOOKS + CUES}
    for a, b in combinations(shapes, 2):
        assert len(shapes[a] ^ shapes[b]) > 0.3 * len(shapes[a] | shapes[b]), (a, b)


@pytest.mark.parametrize("name", [name for name in LOOKS + CUES if name != "dark"])
def test_each_moves_and_leaves_the_limiter_nothing_to_hold_back(name):
    prop = showing(name, threat=3)
    film = prop.film(5200)
    assert len({tuple(frame) for frame in film}) > 1
    assert most_transitions(prop.strip.sent, WHITE) <= 5
    for ms in range(100, 5200, 140):  # a prop that jumps straight there has had no flash to limit
        fresh = showing(name, threat=3)
        fresh.step(20)
        assert fresh.film(ms - 20, ms - 20) == [film[ms // 20 - 1]], ms


@pytest.mark.parametrize("depth", range(19))
def test_the_floors_can_be_counted(depth):
    frame = showing("in", {"threat": "000000"}, depth=depth, threat=1).film(20)[0]
    assert sum(lit for lit, _ in groupby(grey > 0 for grey in frame)) == depth + 1


def test_ice_closes_in_with_the_threat():
    def front(threat):
        film = showing("in", {"in": "000000"}, threat=threat).film(2000)
        return min((i for frame in film for i, grey in enumerate(frame) if grey), default=60)

    assert 60 == front(0) > front(1) > front(2) > front(3)


def test_the_link_shrinks_toward_the_edge():
    def link(edge):
        prop = showing("edge", {"edge": "000000"})
        prop.lights.edge = edge
        return sum(grey > 0 for grey in prop.film(20)[0])

    assert link(0) > link(30) > link(70) > link(100) > 0


@pytest.mark.parametrize("length", [1, 5, 12, 60, 300])
@pytest.mark.parametrize("look", [look for look in LOOKS if look != "dark"])
def test_the_picture_is_bright_enough_for_a_screen_when_the_strip_is_dim(look, length):
    prop = showing(look, length=length, brightness=5)
    prop.film(500)
    picture = bytes.fromhex(prop.lights.picture())
    assert len(picture) == 36
    assert max(picture) > 100
    assert any(map(any, prop.pixels))
