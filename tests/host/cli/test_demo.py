import sys

import pytest

from tests.host.cli.process import Process
from tests.host.cli.test_serve import status


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_at_a_terminal_the_demo_opens_the_virtual_room_in_a_browser_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", f"'{sys.executable}' -c 'import sys; print(*sys.argv)' opening %s")
    with Process("demo", terminal=True, cwd=tmp_path) as demo:
        url = demo.expect(r"opening (\S+)\s")[1]
        assert (url.endswith("/room/"), status(url)) == (True, 200)
        demo.type("quit")
        assert demo.wait() == 0
    assert list(tmp_path.iterdir()) == []
