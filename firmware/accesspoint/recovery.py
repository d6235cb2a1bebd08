"""Counts restarts from safe mode, so that they cannot loop. Flash is written only at start-up."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_RESTARTS = 8  # between two power-ons

# The record is three bytes: this mark, the count, and whether any was a brownout. Blank memory has no mark.
_MARK = 0x6D


def try_again(nvm: "Any", brownout: bool) -> bool:
    """Counts one more restart, unless there have been too many."""
    count = nvm[1] if nvm[0] == _MARK else 0
    if count >= MAX_RESTARTS:
        return False
    nvm[0:3] = bytes((_MARK, count + 1, brownout or browned_out(nvm)))
    return True


def browned_out(nvm: "Any") -> bool:
    return bool(nvm[0] == _MARK and nvm[2])


def forget(nvm: "Any") -> None:
    if nvm[0] == _MARK:
        nvm[0:3] = bytes(3)
