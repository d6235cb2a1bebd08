"""Changes to an input that keep most of its form, and so get further into a parser than flipped bits do."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGETS = sorted(path.stem for path in Path(__file__).with_name("targets").glob("*.py"))

_NUMBERS = "0 1 -1 2 3 7 11 41 101 255 999 -999 65536 999999 1.5 1,5 1e9 1e999 1_0 +1 007 NaN ² ٣ ½ ①"
_SHAPES = 'null true no none ~ [] {} [[]] [1] [{}] {"a":1} "" "\\u0000" "\\ud800" "\\u009b" \' " # : , - * \\'
_WORDS = "GM main x0 x99 0d6 99d99 d6 DV0 {0} %s İ ß \u00a0 \u2028 \u200b \x1b \x9b 👩\u200d💻"
AWKWARD = [word.encode() for word in f"{_NUMBERS} {_SHAPES} {_WORDS}".split(" ")]
AWKWARD += [b"", b" ", b"\r", b"\n", b"\t", b"\0", b"\xff", b"9" * 30, b"9" * 150, b"x" * 81, b"999999 d"]

_PARTS = [
    re.compile(rb"-?\d+"),
    re.compile(rb"\w+"),
    re.compile(rb'"[^"\n]*"|(?<=[:,|] )[^,\]}\n]+|(?<=[:,;])[^,;\]}\n]+'),  # a value or a cell
    re.compile(rb"\[[^\[\]]*\]|\{[^{}]*\}|(?<=: ).+"),  # several of them
    re.compile(rb".*\n"),
    re.compile(rb"[^\s]+\Z"),
    re.compile(rb"(?s)."),
]


class Mutator:
    def __init__(self, seeds):
        self._known = {
            part: sorted({found for seed in seeds for found in part.findall(seed)}) for part in _PARTS
        }

    def mutate(self, data, random):
        for _ in range(random.choice((1, 1, 2, 4))):
            data = self._once(data, random)
        return data

    def _once(self, data, random):
        part = random.choice(_PARTS)
        if not (found := list(part.finditer(data))):
            return data + random.choice(AWKWARD)
        old = random.choice(found)
        odd, near, far = random.choice(AWKWARD), random.choice(found)[0], self._known[part] or AWKWARD
        if len(old[0]) > 2 and random.random() < 0.15:
            return data.replace(old[0], random.choice((odd, near, old[0] + odd)))  # as when a name is changed
        cut = random.randrange(len(old[0]))
        inside = old[0][:cut] + random.choice((odd, b" ")) + old[0][cut + 1 :]
        choices = (odd, odd, odd, near, random.choice(far), old[0] + near, old[0] + b" " + odd, inside, b"")
        return data[: old.start()] + random.choice(choices) + data[old.end() :]
