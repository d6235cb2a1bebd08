"""Tests of the demo scenario, to copy for your own. Run them with: pytest examples

The first also runs on a real board, with --prop=PORT. docs/testing.md explains the rest.
"""

TO_THE_CRANE = ["run Crowbar", "backdoor", "down", "end", "down", "password undertow", "down"]
GOOD_LUCK = [9] * 10


def test_taking_the_crane_opens_the_container(netrun):
    run = netrun.start("demo.yaml", dice=GOOD_LUCK)
    run.tap()
    run.play(*TO_THE_CRANE, "control")
    assert run.prop.relays == (False, False)
    run.play("operate container lock")
    assert run.prop.relays == (True, False)
    assert run.events("won")


def test_walking_away_locks_it_again_and_raises_the_alarm(netrun):
    run = netrun.start("demo.yaml", dice=GOOD_LUCK)
    run.tap()
    run.play(*TO_THE_CRANE, "control", "operate container lock")
    run.walk(7.5)
    assert run.runner("Ghost")["last_exit"] == "unsafe"
    assert run.prop.relays == (False, False)
    assert any(red > 2 * (green + blue) for red, green, blue in run.prop.pixels)
    assert [line.body["what"] for line in run.lines("event")] == ["tap", "in", "left"]


def test_a_dead_radio_ends_the_run_without_harm(netrun):
    run = netrun.start("demo.yaml")
    run.tap()
    run.prop.inject("radio-dead")
    run.advance(40)
    assert run.events("lost")
    assert (run.runner()["jacked_in"], run.runner()["hp"]) == (False, 35)
