"""The types that signatures share."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Puzzle: TypeAlias = ArrayLike
Puzzles: TypeAlias = ArrayLike | Iterable[Puzzle]

Grid: TypeAlias = NDArray[np.uint8]
"""An array of shape (9, 9), with 0 for a blank."""
Grids: TypeAlias = NDArray[np.uint8]
"""An array of shape (N, 9, 9), with 0 for a blank."""
Names: TypeAlias = NDArray[np.object_]
"""A string or None for each puzzle."""

Status: TypeAlias = Literal["unique", "multiple", "solved", "unsolvable", "conflict", "timeout"]
