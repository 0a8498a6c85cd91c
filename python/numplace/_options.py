"""The command's defaults, and checks of the options that are whole numbers."""

import operator
import os


class AssumedRules(str):
    """Rules that nobody named, and that therefore yield to a puzzle's own."""


RULES: str = AssumedRules("diagonal")
TIMEOUT = 10.0
LIMIT = 1_000_000
LIST_LIMIT = 1_000

_MOST_THREADS = 1024


def whole(name: str, value: int, most: int = 2**64 - 1, least: int = 0) -> int:
    """Return an integer of any type as an int, if it is from ``least`` to ``most``."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: {value!r} is not an integer") from None
    if not least <= number <= most:
        raise ValueError(f"{name}: {number} is not from {least} to {most}")
    return number


def size(value: int) -> int:
    """Return the number of rows of a board."""
    return whole("size", value, most=16, least=4)


def threads(value: int | None) -> int:
    """Return a number of threads, in which 0 means all cores."""
    return 0 if value is None else whole("threads", value, _MOST_THREADS)


def seed(value: int | None) -> int:
    """Return the seed, or a random one. Forked processes do not draw the same."""
    return int.from_bytes(os.urandom(8), "little") if value is None else whole("seed", value)
