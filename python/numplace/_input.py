"""Puzzles in the forms that people hold them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._types import Grid, Grids, Puzzle, Puzzles

# The puzzles that are converted at once. They stay in the cache between their check and their copy,
# and signals and other threads get a turn after them.
_PART = 2048


def to_array(puzzle: Puzzle) -> Grid:
    """Return a puzzle as a new (9, 9) array of uint8, with 0 for a blank.

    Every function takes a puzzle in these forms:

    - A string of 81 cells, in which a blank is a space or one of ``.0-_*xX``.
    - A string of several lines, in any layout that `read` accepts.
    - An integer array of shape (9, 9) or (81,), or lists of those shapes.

    Raises:
        ValueError: If it is anything else. The message names the cell at fault.
    """
    return _native.parse(puzzle)


def to_array_batch(puzzles: Puzzles, *, threads: int | None = None) -> Grids:
    """Return puzzles as a new (N, 9, 9) array of uint8, with 0 for a blank.

    Every batch function takes puzzles in these forms:

    - An array of shape (N, 9, 9) or (N, 81), of any integer type and layout.
    - Any iterable of what `to_array` takes, such as a column of pandas, polars or PyArrow.
    - A table of one of those libraries, with a row for each puzzle and a column for each cell.

    Raises:
        ValueError: If it is anything else. The message gives the index of the puzzle at fault.
    """
    # Iterating over a table would give its columns. Those of polars and PyArrow have no ``ndim``.
    if len(getattr(puzzles, "shape", [0])) != 1:
        return _from_array(np.asarray(puzzles), _options.threads(threads))
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise ValueError(f"a batch holds many puzzles, and this is one {type(puzzles).__name__}")
    items = puzzles if isinstance(puzzles, list | tuple | np.ndarray) else _to_list(puzzles)
    grids = np.empty((len(items), 9, 9), np.uint8)
    for first in range(0, len(grids), _PART):
        _native.parse_into(items[first : first + _PART], grids[first : first + _PART], first)
    return grids


def to_string(puzzle: Puzzle) -> str:
    """Return a puzzle or a solution as 81 characters, with ``.`` for a blank."""
    return _native.to_string(puzzle)


def to_string_batch(puzzles: Puzzles, *, threads: int | None = None) -> list[str]:
    """Do `to_string` for each puzzle."""
    marks = bytes.maketrans(bytes(range(10)), b".123456789")
    return [
        grid.tobytes().translate(marks).decode()
        for grid in to_array_batch(puzzles, threads=threads)
    ]


def _to_list(items: Iterable[object]) -> list[object]:
    """Unlike ``list``, let signals and other threads in between the items."""
    return [item for item in items]  # noqa: C416


def _from_array(array: NDArray[Any], threads: int) -> Grids:
    if array.shape[1:] not in ((9, 9), (81,)):
        hint = (
            "" if array.dtype.kind in "biuf" else "; if a column has the puzzles, pass that column"
        )
        raise ValueError(f"shape {array.shape}, where a batch has (N, 9, 9) or (N, 81){hint}")
    grids = np.empty((len(array), 9, 9), np.uint8)
    is_plain = array.dtype == np.uint8 and array.flags.c_contiguous
    if is_plain and len(array) > _PART and _native.copy_digits(array, grids, threads):
        return grids
    for first in range(0, len(grids), _PART):
        part, target = array[first : first + _PART], grids[first : first + _PART]
        if part.dtype.kind in "iu" and part.min() >= 0 and part.max() <= 9:
            target.reshape(part.shape)[...] = part
        else:
            # This finds the cell at fault. Only an array of objects can pass.
            _native.parse_into(part, target, first)
    return grids
