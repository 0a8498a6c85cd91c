"""What a file of puzzles holds."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ._types import Candidates, Grids, Names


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


@dataclass(slots=True, frozen=True)
class Notice:
    """Something that may be meant, such as a puzzle in a comment. It prints as its message.

    Attributes:
        message: The source, the line and the cause.
        line: The line, counted from 1.
    """

    message: str
    line: int

    def __str__(self) -> str:
        """Return the message."""
        return self.message


@dataclass(slots=True, eq=False)
class Records:
    """What `read` found, in the file's order.

    Every batch function takes it whole, and then honours its size, rules, regions, cages and marks.

    Attributes:
        puzzles: The givens, with 0 for a blank.
        answers: The answer given with each puzzle, unverified. An absent one is all zeros.
        lines: The line on which each puzzle starts, counted from 1.
        damage: With ``errors="collect"``, the damaged records. They are in none of the arrays.
        notices: What the reader passed over.
        rules: The rules of each puzzle.
        regions: The number of each cell's region, from 1, or zeros for a puzzle that has boxes.
            None if there is no jigsaw.
        marks: The digits that each cell allows, as from `candidates`. None if no puzzle has pencil
            marks.
        illegible: With ``answer_field``, whether each answer is something other than a grid.
        cages: Each puzzle's cages as text, or None. None if there is no killer.
    """

    puzzles: Grids
    answers: Grids
    lines: NDArray[np.int64]
    damage: list[MalformedError]
    notices: list[Notice] = field(default_factory=list)
    rules: Names | None = None
    regions: Grids | None = None
    marks: Candidates | None = None
    illegible: NDArray[np.bool_] | None = None
    cages: Names | None = None
