"""Rating and explaining."""

import math
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._input import to_array, to_array_batch
from ._labels import labels
from ._options import RULES, TIMEOUT
from ._types import Grids, Names, Puzzle, Puzzles, Status

# The puzzles that are explained at once. After Ctrl-C, their steps must be freed in a moment.
_PART = 512


@dataclass(slots=True)
class Rated:
    """What `rate` found. Only a puzzle with one solution has a rating.

    Attributes:
        status: As for `solve`. After a ``timeout``, the rating is a lower bound.
        rating: That of the hardest step, from 1.0 to 11.9. A full grid rates 0.0.
        level: ``easy`` up to 1.5, ``medium`` to 3.0, ``hard`` to 6.2, ``expert`` to 7.5, and then
            ``extreme``.
        technique: The name of the hardest step's technique.
    """

    status: Status
    rating: float | None
    level: str | None
    technique: str | None


@dataclass(slots=True, eq=False)
class RatedBatch:
    """The fields of `Rated` for each puzzle. An absent rating is NaN."""

    statuses: Names
    ratings: NDArray[np.float64]
    levels: Names
    techniques: Names


def rate(puzzle: Puzzle, *, rules: str = RULES, timeout: float | None = TIMEOUT) -> Rated:
    """Rate a puzzle on the scale of Sudoku Explainer. Equivalent puzzles rate alike.

    The arguments are those of `solve`.
    """
    batch = _rate(to_array(puzzle)[np.newaxis], rules, timeout, threads=1)
    return Rated(batch.statuses[0], only(batch.ratings), batch.levels[0], batch.techniques[0])


def rate_batch(
    puzzles: Puzzles,
    *,
    rules: str = RULES,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> RatedBatch:
    """Do `rate` for each puzzle, on ``threads`` threads or else on every core."""
    return _rate(
        to_array_batch(puzzles, threads=threads), rules, timeout, _options.threads(threads)
    )


def _rate(grids: Grids, rules: str, timeout: float | None, threads: int) -> RatedBatch:
    statuses, (ratings, levels, techniques) = _native.rate_batch(grids, rules, timeout, threads)
    return RatedBatch(labels(statuses), ratings, labels(levels), labels(techniques))


def only(ratings: NDArray[np.float64]) -> float | None:
    """Return the rating in a batch of one."""
    return None if math.isnan(rating := ratings.item()) else rating


@dataclass(slots=True)
class Step:
    """One deduction. It prints as its text.

    Rows and columns count from 0, so that they index an array. The text counts from ``r1c1``.

    Attributes:
        rating: How hard the step is.
        technique: The name of its technique.
        cells: The row and column of each cell in its pattern or chain.
        placements: The row, column and digit of what it places.
        removals: The same for the candidates that it removes.
        text: A sentence with the reason and the conclusion, and then the links of a chain.
    """

    rating: float
    technique: str
    cells: tuple[tuple[int, int], ...]
    placements: tuple[tuple[int, int, int], ...]
    removals: tuple[tuple[int, int, int], ...]
    text: str

    def __str__(self) -> str:
        """Return the text."""
        return self.text


@dataclass(slots=True)
class Explained:
    """What `explain` found. Only a puzzle with one solution has steps.

    Attributes:
        status: As for `solve`. After a ``timeout``, the steps end early.
        steps: The steps, in order.
    """

    status: Status
    steps: list[Step]


@dataclass(slots=True, eq=False)
class ExplainedBatch:
    """The fields of `Explained` for each puzzle."""

    statuses: Names
    steps: list[list[Step]]


def explain(
    puzzle: Puzzle, *, rules: str = RULES, steps: int | None = None, timeout: float | None = TIMEOUT
) -> Explained:
    """Find the steps by which a person can solve a puzzle. The hardest has the puzzle's rating.

    Args:
        puzzle: A string, an array or nested lists: see `to_array`.
        rules: As for `solve`.
        steps: Stop after this many, as for a hint. 0 or None sets no limit.
        timeout: As for `solve`.
    """
    batch = explain_batch([to_array(puzzle)], rules=rules, steps=steps, timeout=timeout, threads=1)
    return Explained(batch.statuses[0], batch.steps[0])


def explain_batch(
    puzzles: Puzzles,
    *,
    rules: str = RULES,
    steps: int | None = None,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> ExplainedBatch:
    """Do `explain` for each puzzle, on ``threads`` threads or else on every core."""
    grids, workers = to_array_batch(puzzles, threads=threads), _options.threads(threads)
    most = _options.whole("steps", steps, sys.maxsize) if steps else None
    statuses, paths = [], []
    # Even with no puzzles, there is one call to check the options.
    for first in range(0, len(grids) or 1, _PART):
        part = grids[first : first + _PART]
        for status, path in _native.explain_batch(part, rules, most, timeout, workers):
            statuses.append(status)
            paths.append([Step(*fields) for fields in path])
    return ExplainedBatch(labels(statuses), paths)
