"""The problems found in one file, each with its line."""

from sixmeters.errors import UserError
from sixmeters.rules.spec import fold

_MOST_SHOWN = 100
_LONGEST_MESSAGE = 500
_JOINERS = "\u200c\u200d"  # emoji and Persian need them
_UNSEEN = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\ufeff")  # what comes along from a web page


def one_line(text: str) -> str:
    """Somebody's text, made safe for a terminal or a comment."""
    words = " ".join(text.translate(_UNSEEN).split())
    return "".join(char if char.isprintable() or char in _JOINERS else "?" for char in words)


class Report:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._found: list[tuple[int, str]] = []
        self.failed = False

    def error(self, line: int, message: str) -> None:
        self._found.append((line, message))
        self.failed = True

    def warn(self, line: int, message: str) -> None:
        self._found.append((line, f"warning: {message}"))

    def explain(self, cures: dict[str, str]) -> None:
        """Gives each `NAME: choose from ...` a better cure, if `cures` has one under that name, folded."""
        for at, (line, message) in enumerate(self._found):
            name = message.partition(": ")[0]
            if cure := cures.get(fold(name)):
                self._found[at] = line, f"{name} {cure}"

    def lines(self) -> list[str]:
        found = sorted(dict.fromkeys(self._found), key=lambda each: each[0])
        lines = [f"{self._origin}:{line}: {_shortened(message)}" for line, message in found[:_MOST_SHOWN]]
        if len(found) > _MOST_SHOWN:
            lines.append(f"{self._origin}: and {len(found) - _MOST_SHOWN} more")
        return [one_line(line) for line in lines]

    def refusal(self) -> UserError:
        return UserError("\n".join(self.lines()))

    def stop(self, line: int, message: str) -> UserError:
        """For a problem beyond which nothing can be read."""
        self.error(line, message)
        return self.refusal()


def _shortened(message: str) -> str:
    # The cure comes last, so the middle goes.
    half = _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"
