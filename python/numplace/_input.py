"""Puzzles in the forms that people hold them."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._types import Grid, Grids, Puzzle, Puzzles

# The puzzles that are converted at once. They stay in the cache between their check and their copy,
# and signals and other threads get a turn after them.
_PART = 2048


def to_array(puzzle: Puzzle, *, size: int = 9) -> Grid:
    """Return a puzzle as a new (size, size) array of uint8, with 0 for a blank.

    Every function takes a puzzle in these forms, here at size 9:

    - A string of 81 cells, in which a blank is a space or one of ``.0-_*xX?``. Digits above 9
      are ``A`` to ``G``. The cells may also have spaces or commas between them.
    - A string of several lines, in any layout that `read` accepts.
    - An integer array of shape (9, 9) or (81,), or lists of those shapes. A masked cell is blank.

    The functions that take ``rules`` also take these, which a grid cannot hold:

    - Pencil marks: 729 characters, a framed grid, or a boolean array as from `candidates`.
    - A string that has rules, regions or cages of its own, such as ``givens|regions|flag``.

    Raises:
        ValueError: If it is anything else. The message names the cell at fault.
    """
    return _native.parse(puzzle, _options.size(size))


def to_array_batch(puzzles: Puzzles, *, size: int = 9, threads: int | None = None) -> Grids:
    """Return puzzles as a new (N, size, size) array of uint8, with 0 for a blank.

    Every batch function takes puzzles in these forms, here at size 9:

    - An array of shape (N, 9, 9) or (N, 81), of any integer type and layout.
    - Any iterable of what `to_array` takes, such as a column of pandas, polars or PyArrow.
    - A table of one of those libraries, with a row for each puzzle and a column for each cell.

    Raises:
        ValueError: If it is anything else. The message gives the index of the puzzle at fault.
    """
    return to_grids(puzzles, _options.size(size), _options.threads(threads), None)


def to_string(puzzle: Puzzle, *, size: int = 9) -> str:
    """Return a grid with a character a cell and ``.`` for a blank, or pencil marks on one line."""
    return _native.to_string(puzzle, _options.size(size))


def to_string_batch(puzzles: Puzzles, *, size: int = 9, threads: int | None = None) -> list[str]:
    """Do `to_string` for each grid."""
    symbols = bytes.maketrans(bytes(range(17)), b".123456789ABCDEFG")
    grids = to_array_batch(puzzles, size=size, threads=threads)
    return [grid.tobytes().translate(symbols).decode() for grid in grids]


def to_grids(puzzles: Puzzles, size: int, threads: int, extras: _native.Extras | None) -> Grids:
    """Return the givens, and put all else in ``extras``. Without those, all else is refused."""
    items: list[Any] | tuple[Any, ...] | NDArray[Any]
    if is_table(puzzles):
        items = unmasked(puzzles)
        if items.dtype != bool or items.shape[1:] != (size, size, size):
            return _from_array(items, size, threads)
    else:
        items = puzzles if isinstance(puzzles, list | tuple | np.ndarray) else to_list(puzzles)
    grids = np.empty((len(items), size, size), np.uint8)
    for first in range(0, len(grids), _PART):
        part = slice(first, first + _PART)
        _native.parse_into(items[part], grids[part], first, extras)
    return grids


def is_table(batch: object) -> bool:
    """Whether a batch has several axes. Iterating over a data frame would give its columns."""
    return len(getattr(batch, "shape", [0])) != 1


def unmasked(table: object) -> NDArray[Any]:
    """Return a table as an array in which a masked cell is blank: 0, or any of its candidates."""
    array = np.asanyarray(table)
    return np.asarray(array.filled(array.dtype == bool) if hasattr(array, "filled") else array)


def is_absent(item: object) -> bool:
    """Whether an item of a column is a gap: None, NaN, NA, masked, or an empty string."""
    if isinstance(item, str):
        return not item.strip()
    is_nan = isinstance(item, float) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ in ("NAType", "MaskedConstant")


def to_list(items: object) -> list[Any]:
    """Return the rows of a batch. Unlike ``list``, let signals and threads in between them."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError(f"a batch holds many puzzles, and this is one {type(items).__name__}")
    if is_table(items):
        return list(unmasked(items))
    # A PyArrow array would give scalars of its own types.
    return items.to_pylist() if hasattr(items, "to_pylist") else [item for item in items]  # noqa: C416


def _from_array(array: NDArray[Any], size: int, threads: int) -> Grids:
    if array.shape[1:] not in ((size, size), (size * size,)):
        is_numeric = array.dtype.kind in "biuf"
        raise ValueError(
            f"shape {array.shape}, where a batch has (N, {size}, {size}) or (N, {size * size}); "
            + (
                "another size needs size="
                if is_numeric
                else "if a column has the puzzles, pass that column"
            )
        )
    grids = np.empty((len(array), size, size), np.uint8)
    is_plain = array.dtype == np.uint8 and array.flags.c_contiguous
    if is_plain and len(array) > _PART and _native.copy_digits(array, grids, threads):
        return grids
    for first in range(0, len(grids), _PART):
        part, target = array[first : first + _PART], grids[first : first + _PART]
        if part.dtype.kind in "iu" and part.min() >= 0 and part.max() <= size:
            target.reshape(part.shape)[...] = part
        else:
            # This finds the cell at fault. Only an array of objects can pass.
            _native.parse_into(part, target, first, None)
    return grids
