"""The types that signatures share."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Puzzle: TypeAlias = ArrayLike
Puzzles: TypeAlias = ArrayLike | Iterable[Puzzle]
Regions: TypeAlias = ArrayLike | Iterable[ArrayLike | None]
"""A jigsaw's map or, in a batch, a map for each puzzle."""
Cages: TypeAlias = str | Iterable[Mapping[str, object]] | Iterable["Cages | None"]
"""A killer's cages or, in a batch, those of each puzzle."""
RulesEach: TypeAlias = str | Iterable[str | None]
"""The rules of all the puzzles of a batch, or of each."""
Lone: TypeAlias = tuple[Puzzle, int, str | None, Regions | None, str | None]
"""A single puzzle with its size, rules, regions and cages."""

Grid: TypeAlias = NDArray[np.uint8]
"""An array of shape (size, size), with 0 for a blank."""
Grids: TypeAlias = NDArray[np.uint8]
"""An array of shape (N, size, size), with 0 for a blank."""
Candidates: TypeAlias = NDArray[np.bool_]
"""A flag for each row, column and digit, after an axis for the puzzles of a batch."""
Names: TypeAlias = NDArray[np.object_]
"""A string or None for each puzzle."""

Status: TypeAlias = Literal["unique", "multiple", "solved", "unsolvable", "conflict", "timeout"]
CheckStatus: TypeAlias = Status | Literal["wrong-answer", "no-answer", "not-minimal"]
