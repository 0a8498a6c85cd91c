"""Listing solutions, as the command's ``enumerate`` does."""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._batch import batch, batch_of_one
from ._labels import labels
from ._options import LIST_LIMIT, RULES, TIMEOUT
from ._records import Records
from ._types import Cages, Grids, Names, Puzzle, Puzzles, Regions, RulesEach, Status


@dataclass(slots=True, eq=False)
class Listed:
    """What `solutions` found.

    Attributes:
        status: As for `solve`.
        solutions: The solutions in ascending order, as an array of shape (N, size, size).
        cut: Whether the limit or the timeout ended the list early.
        rules: The rules under which this holds.
    """

    status: Status
    solutions: Grids
    cut: bool
    rules: str


@dataclass(slots=True, eq=False)
class ListedBatch:
    """The fields of `Listed` for each puzzle."""

    statuses: Names
    solutions: list[Grids]
    cut: NDArray[np.bool_]
    rules: Names


def solutions(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    limit: int | None = LIST_LIMIT,
    timeout: float | None = TIMEOUT,
) -> Listed:
    """List the solutions of a puzzle, from the smallest.

    Args:
        puzzle: As for `solve`.
        rules: As for `solve`.
        size: As for `solve`.
        regions: As for `solve`.
        cages: As for `solve`.
        limit: Stop after this many. 0 or None sets no limit.
        timeout: As for `solve`.
    """
    found = _list(batch_of_one(puzzle, rules, size, regions, cages), limit, timeout, 1)
    return Listed(found.statuses[0], found.solutions[0], found.cut.item(), found.rules[0])


def solutions_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    limit: int | None = LIST_LIMIT,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> ListedBatch:
    """Do `solutions` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions, cages)
    return _list(given, limit, timeout, _options.threads(threads))


def _list(
    given: _native.Batch, limit: int | None, timeout: float | None, threads: int
) -> ListedBatch:
    most = _options.whole("limit", limit, sys.maxsize) if limit else None
    lists = _native.solutions_batch(given, most, timeout, threads)
    statuses, cells, cut, rules = zip(*lists, strict=True) if lists else ((),) * 4
    grids = [it.reshape(-1, *given.grids.shape[1:]) for it in cells]
    return ListedBatch(labels(statuses), grids, np.array(cut, np.bool_), labels(rules))
