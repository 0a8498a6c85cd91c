"""Reading files of puzzles."""

import os
from dataclasses import dataclass
from typing import IO, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Grids

# Each block takes the interpreter lock, which a busy thread gives up only every 5 ms.
_BLOCK = 4 << 20


class MalformedError(ValueError):
    """A damaged record. The message names the source, the line and the cause.

    Attributes:
        line: The line of the damage, counted from 1.
    """

    def __init__(self, message: str, line: int) -> None:
        """Keep both arguments, so that the error can be pickled."""
        super().__init__(message, line)
        self.line = line

    def __str__(self) -> str:
        """Return the message."""
        return str(self.args[0])


@dataclass(slots=True, eq=False)
class Records:
    """What `read` found, in the file's order.

    Attributes:
        puzzles: The puzzles, with 0 for a blank.
        answers: The answer given with each puzzle, unverified. An absent one is all zeros.
        lines: The line on which each puzzle starts, counted from 1.
        damage: With ``errors="collect"``, the damaged records. They are in none of the arrays.
    """

    puzzles: Grids
    answers: Grids
    lines: NDArray[np.int64]
    damage: list[MalformedError]


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    input_format: str = "auto",
    answers_follow: bool = False,
    errors: Literal["raise", "collect"] = "raise",
) -> Records:
    """Read a file of puzzles, in any layout and encoding that the command reads.

    Args:
        source: A path or an open file. It may be compressed with gzip.
        input_format: ``auto``, or only one of ``numplace``, ``line``, ``grid``, ``csv`` and
            ``jsonl``.
        answers_follow: Take a full grid that follows a puzzle for its answer.
        errors: ``raise`` stops at the first damaged record, and ``collect`` lists them all.

    Raises:
        MalformedError: At a damaged puzzle or answer, unless they are collected.
        OSError: If the file cannot be read to its end.
    """
    if errors not in ("raise", "collect"):
        raise ValueError(f"errors: unknown name {errors!r}; choose from raise, collect")
    if isinstance(source, str | bytes | os.PathLike):
        # Unbuffered, a pipe gives what it has without waiting for a whole block.
        with open(source, "rb", buffering=0) as file:
            return read(
                file, input_format=input_format, answers_follow=answers_follow, errors=errors
            )

    def next_block() -> bytes:
        block = source.read(_BLOCK)
        return block.encode(errors="surrogateescape") if isinstance(block, str) else block

    puzzles, answers, lines, faults = _native.read(
        next_block, input_format, answers_follow, errors == "raise"
    )
    name = getattr(source, "name", None)
    prefix = (
        f"{os.fsdecode(name)}: " if name and isinstance(name, str | bytes | os.PathLike) else ""
    )
    damage = [MalformedError(prefix + message, line) for line, message in faults]
    if damage and errors == "raise":
        raise damage[0]
    if answers is None:
        answers = np.zeros(puzzles.shape, np.uint8)
    return Records(puzzles.reshape(-1, 9, 9), answers.reshape(-1, 9, 9), lines, damage)
