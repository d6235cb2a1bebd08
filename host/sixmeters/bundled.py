"""Where the firmware and the examples lie: inside an installed wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_TOP = _PACKAGE if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parent.parent

FIRMWARE = _TOP / "firmware"
EXAMPLES = _TOP / "examples"
