"""`sixmeters` in a process of its own, typed at and listened to."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path


class Process:
    def __init__(self, *arguments, terminal=False, cwd=Path(__file__).parents[3]):
        command = [sys.executable, "-u", "-m", "sixmeters", *map(str, arguments)]
        if terminal:
            self._keys, theirs = os.openpty()
            self._screen, ends = self._keys, (theirs, theirs)
        else:
            (their_in, self._keys), (self._screen, their_out) = os.pipe(), os.pipe()
            ends = their_in, their_out
        env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {
            "TERM": "xterm-256color"
        }
        self.process = subprocess.Popen(
            command, stdin=ends[0], stdout=ends[1], stderr=ends[1], cwd=cwd, env=env
        )
        for end in set(ends):
            os.close(end)
        self.output, self._read_to = "", 0
        self._news = threading.Condition()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        with suppress(OSError):
            while data := os.read(self._screen, 4096):
                with self._news:
                    self.output += data.decode(errors="replace")
                    self._news.notify_all()

    def type(self, line):
        os.write(self._keys, line.encode() + b"\n")

    def expect(self, pattern, seconds=60):
        """The next match, after the last one that was expected."""
        search = re.compile(pattern).search
        with self._news:
            match = self._news.wait_for(lambda: search(self.output, self._read_to), seconds)
        assert match, f"no {pattern!r} in:\n{self.output}"
        self._read_to = match.end()
        return match

    def wait(self):
        status = self.process.wait(30)
        self._listener.join(5)
        return status

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.wait()
        for end in {self._keys, self._screen}:
            os.close(end)
