"""How long `sixmeters odds` takes."""

import subprocess
import sys
import time
from collections.abc import Iterator

from sixmeters.bench import Figure, Unavailable
from sixmeters.bundled import EXAMPLES

_CLINIC = EXAMPLES.parent / "tests" / "acceptance" / "clinic.yaml"


def _seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def measure() -> Iterator[Figure]:
    if not _CLINIC.is_file():
        raise Unavailable("needs tests/acceptance/clinic.yaml: run it from a checkout")
    odds = _seconds("-m", "sixmeters", "odds", str(_CLINIC), "--runs", "10000", "--seed", "1")
    yield Figure("odds, 10,000 runs of the clinic", odds, "s", target=10, note="with start-up")
