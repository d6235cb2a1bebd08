from types import SimpleNamespace

import pytest

from accesspoint.lights import CUES, Piezo


@pytest.fixture
def pwm():
    return SimpleNamespace(frequency=440, duty_cycle=1)


def listen(piezo, pwm, ms):
    heard = []
    for _ in range(ms // 10):
        heard.append(pwm.frequency if pwm.duty_cycle else 0)
        piezo.passed(10)
    return tuple(heard)


def test_each_cue_has_its_own_tune_which_ends(pwm):
    piezo, tunes = Piezo(pwm), set()
    for cue in (*CUES, "edge", "lost"):
        piezo.cue(cue)
        tune = listen(piezo, pwm, 4000)
        assert tune[0]
        assert not any(tune[350 if cue == "unsafe" else 100 :])
        tunes.add(tune)
    assert len(tunes) == len(CUES) + 2


def test_it_is_silent_at_boot_and_for_unknown_names(pwm):
    piezo = Piezo(pwm)
    piezo.cue("disco")
    assert not any(listen(piezo, pwm, 100))


def test_nothing_cuts_the_alarm_short(pwm):
    piezo = Piezo(pwm)
    piezo.cue("unsafe")
    piezo.cue("tap")
    assert all(listen(piezo, pwm, 2500))


def test_a_slow_pass_leaves_no_note_sounding(pwm):
    piezo = Piezo(pwm)
    piezo.cue("goal")
    piezo.passed(60000)
    assert pwm.duty_cycle == 0
