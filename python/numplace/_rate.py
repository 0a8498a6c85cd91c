"""Rating."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._batch import batch, batch_of_one
from ._labels import labels
from ._options import RULES, TIMEOUT
from ._records import Records
from ._types import Names, Puzzle, Puzzles, Regions, RulesEach, Status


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


def rate(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    timeout: float | None = TIMEOUT,
) -> Rated:
    """Rate a puzzle on the scale of Sudoku Explainer. Equivalent puzzles rate alike.

    The arguments are those of `solve`, but the scale is defined for size 9 only.
    """
    rated = _rate(batch_of_one(puzzle, rules, size, regions), timeout, threads=1)
    return Rated(rated.statuses[0], only(rated.ratings), rated.levels[0], rated.techniques[0])


def rate_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> RatedBatch:
    """Do `rate` for each puzzle, on ``threads`` threads or else on every core."""
    return _rate(batch(puzzles, rules, size, threads, regions), timeout, _options.threads(threads))


def _rate(given: _native.Batch, timeout: float | None, threads: int) -> RatedBatch:
    statuses, (ratings, levels, techniques) = _native.rate_batch(given, timeout, threads)
    return RatedBatch(labels(statuses), ratings, labels(levels), labels(techniques))


@dataclass(slots=True)
class Opening:
    """What `rate_opening` found: the two figures that forums quote beside the rating.

    Attributes:
        status: As for `rate`.
        ep: The rating of the hardest step up to the first placement.
        ed: The rating of the first step.
    """

    status: Status
    ep: float | None
    ed: float | None


@dataclass(slots=True, eq=False)
class OpeningBatch:
    """The fields of `Opening` for each puzzle. An absent rating is NaN."""

    statuses: Names
    ep: NDArray[np.float64]
    ed: NDArray[np.float64]


def rate_opening(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    timeout: float | None = TIMEOUT,
) -> Opening:
    """Rate how hard a puzzle is to begin. The arguments are those of `rate`."""
    [status], ep, ed = _native.rate_opening_batch(
        batch_of_one(puzzle, rules, size, regions), timeout, 1
    )
    return Opening(status, only(ep), only(ed))


def rate_opening_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> OpeningBatch:
    """Do `rate_opening` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions)
    statuses, ep, ed = _native.rate_opening_batch(given, timeout, _options.threads(threads))
    return OpeningBatch(labels(statuses), ep, ed)


def only(ratings: NDArray[np.float64]) -> float | None:
    """Return the rating in a batch of one."""
    return None if math.isnan(rating := ratings.item()) else rating
