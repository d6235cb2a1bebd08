import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accesspoint.lights import CUES, LOOKS
from tests.firmware.lights.helpers import WHITE, Prop, luminance, milliamps, most_transitions, saturated_red

HARSH = ("ffffff", "000000", "ff0000", "00ff00", "0000ff", "ff0101", "808080")


def meddle(prop, seed, pace, flash=None):
    """Random scenes, cues, themes and frame times. A low pace changes something in most passes."""
    dice, lights = random.Random(seed), prop.lights
    for _ in range(250):
        move = dice.randrange(pace)
        if move == 0:
            lights.scene(dice.choice(LOOKS), dice.randrange(-2, 50), dice.randrange(-1, 6))
            lights.edge = dice.randrange(101)
        elif move == 1:
            lights.cue(dice.choice(CUES) if seed % 2 else dice.choice(CUES[:-2]))
        elif move == 2:
            lights.cue("tap")
        elif move == 3:
            colours = (*HARSH, f"{dice.getrandbits(24):06x}")
            theme = {name: dice.choice(colours) for name in LOOKS + CUES}
            lights.restyle(theme, dice.random() < 0.9 if flash is None else flash)
        prop.step(dice.choice((0, 1, 5, 19, 20, 20, 21, 40, 40, 90, dice.randrange(300))))


props = st.fixed_dictionaries(
    {
        "length": st.sampled_from((1, 2, 3, 8, 30, 59, 60, 61, 144, 300)) | st.integers(1, 300),
        "order": st.sampled_from(("GRB", "RGB", "BGR", "GRBW", "RGBW")),
        "brightness": st.just(100) | st.integers(1, 100),
        "budget": st.just(20000) | st.integers(0, 1500),
    }
)


@given(props, st.integers(0, 10**6), st.sampled_from((4, 8, 40)))
def test_any_sequence_keeps_to_the_flash_and_current_limits(build, seed, pace):
    prop = Prop(**build)
    meddle(prop, seed, pace)
    peak = 255 * build["brightness"] // 100
    assert most_transitions(prop.strip.sent, luminance((peak, peak, peak, 0))) <= 6
    for _, pixels in prop.strip.sent:
        assert milliamps(pixels) <= max(build["budget"], build["length"])
        assert not any(map(saturated_red, set(pixels)))
        assert max(map(max, pixels)) <= peak


def test_the_judge_sees_halves_that_flash_out_of_phase():
    on, off = (255, 255, 255, 0), (0, 0, 0, 0)
    sent = [(step * 110, [on, off] if step % 2 else [off, on]) for step in range(30)]
    assert most_transitions(sent, WHITE) == 10


@pytest.mark.parametrize("every", [20, 100, 160, 180])
def test_a_strobe_made_of_themes_is_slowed_but_not_frozen(every):
    prop = Prop()
    prop.lights.scene("fault")
    for step in range(4000 // every):
        prop.lights.restyle({"fault": "ffffff" if step % 2 else "000000"}, True)
        prop.film(every)
    assert most_transitions(prop.strip.sent, WHITE) <= 6
    assert most_transitions([frame for frame in prop.strip.sent if frame[0] > 2000], WHITE) >= 4


@pytest.mark.parametrize("seed", range(4))
def test_no_flash_mode_has_no_flash_at_all(seed):
    prop = Prop()
    prop.lights.restyle({}, False)
    meddle(prop, seed, 8, flash=False)
    assert len(prop.strip.sent) > 50
    assert most_transitions(prop.strip.sent, WHITE) == 0


def test_no_flash_mode_fades_in_even_the_alarm():
    prop = Prop()
    prop.lights.restyle({}, False)
    prop.lights.cue("unsafe")
    brightest = [max(frame) for frame in prop.film(5000)]
    assert max(brightest[:15]) < max(brightest) / 5


@pytest.mark.parametrize("seed", range(8))
def test_a_tap_shows_at_once_while_the_limiter_is_busy(seed):
    prop, dice = Prop(), random.Random(seed)
    for _ in range(5):
        for _ in range(26):
            prop.lights.cue(dice.choice(CUES[1:-2]))
            prop.lights.scene(dice.choice(LOOKS))
            prop.step(40)
        prop.lights.cue("tap")
        prop.step(0)
        assert luminance(prop.pixels[30]) > 0.8 * WHITE
        assert luminance(prop.pixels[38]) == 0


def test_a_tight_budget_dims_the_look_and_then_gives_the_light_back():
    tight, ample = Prop(budget=200), Prop()
    for prop in (tight, ample):
        prop.lights.scene("won")
        prop.film(1000)
    assert 120 < milliamps(tight.pixels) <= 200 < milliamps(ample.pixels)
    for prop in (tight, ample):
        prop.lights.scene("over")
        prop.film(4000)
    assert tight.pixels == ample.pixels


def test_a_tap_shows_at_once_in_no_flash_mode():
    prop = Prop()
    prop.lights.restyle({}, False)
    prop.lights.scene("won")
    prop.film(2000)
    prop.lights.cue("tap")
    prop.step(0)
    assert luminance(prop.pixels[30]) > 0.08 * WHITE
    assert luminance(prop.pixels[38]) == 0
