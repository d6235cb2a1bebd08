from contextlib import ExitStack, closing

import pytest

from tests.host.bridges.peers import Mosquitto, Watcher


@pytest.fixture
def keep():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def broker(keep, tmp_path):
    return keep(Mosquitto(tmp_path))


@pytest.fixture
def watcher(keep, broker):
    return keep(Watcher(broker))
