"""Solving and counting."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._batch import batch, batch_of_one, lone
from ._labels import labels
from ._options import LIMIT, RULES, TIMEOUT
from ._records import Records
from ._types import Cages, Grid, Grids, Names, Puzzle, Puzzles, Regions, RulesEach, Status


@dataclass(slots=True, eq=False)
class Solved:
    """What `solve` found.

    Attributes:
        status: ``unique``, ``multiple``, ``unsolvable``, ``conflict`` (two clues clash) or
            ``timeout``. With ``first``, a puzzle that has a solution is ``solved``.
        solution: The solution, the smallest of several, or None.
        rules: The rules under which this holds.
        detail: For a conflict, the clues that clash or the cage that is impossible.
    """

    status: Status
    solution: Grid | None
    rules: str
    detail: str | None


@dataclass(slots=True, eq=False)
class SolvedBatch:
    """The fields of `Solved` for each puzzle. An absent solution is all zeros."""

    statuses: Names
    solutions: Grids
    rules: Names


def solve(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    first: bool = False,
    timeout: float | None = TIMEOUT,
) -> Solved:
    """Solve a puzzle, and find whether it has another solution.

    Args:
        puzzle: A string, an array or nested lists: see `to_array`.
        rules: Names joined by ``+``, such as ``classic`` or ``windoku+anti-king``, or ``auto`` for
            classic if diagonal has no solution and classic has exactly one. If it is left out, a
            puzzle keeps its own rules, one with regions or cages is a plain jigsaw or killer, and
            any other is diagonal.
        size: The number of rows, from 4 to 16. It is never guessed.
        regions: A jigsaw's map, with a label for each cell: a string, or a grid of integers.
        cages: A killer's cages: text such as ``"16:r1c1,r1c2 7:r1c3,r2c3"``, or a list of dicts
            with ``sum`` and ``cells``. A cell is ``"r1c1"`` or a number from 0.
        first: Stop at any one solution, with no proof that it is unique.
        timeout: The seconds of processor time for a puzzle. 0 or None sets no limit.
    """
    return Solved(*_native.solve(lone(puzzle, rules, size, regions, cages), first, timeout))


def solve_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    first: bool = False,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> SolvedBatch:
    """Do `solve` for each puzzle, on ``threads`` threads or else on every core.

    As in every batch, ``rules``, ``regions`` and ``cages`` may be one for all, or one for each.
    """
    given = batch(puzzles, rules, size, threads, regions, cages)
    statuses, used = _native.solve_batch(given, first, timeout, _options.threads(threads))
    return SolvedBatch(labels(statuses), given.grids, labels(used, len(given)))


@dataclass(slots=True)
class Counted:
    """What `count` found.

    Attributes:
        status: As for `solve`. With a limit of 1, a puzzle that has a solution is ``solved``.
        count: The number of solutions found.
        exact: False if the count reached the limit or the timeout, and so is a lower bound.
        rules: The rules under which this holds.
    """

    status: Status
    count: int
    exact: bool
    rules: str


@dataclass(slots=True, eq=False)
class CountedBatch:
    """The fields of `Counted` for each puzzle."""

    statuses: Names
    counts: NDArray[np.int64]
    exact: NDArray[np.bool_]
    rules: Names


def count(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    limit: int | None = LIMIT,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> Counted:
    """Count the solutions of a puzzle.

    Args:
        puzzle: A string, an array or nested lists: see `to_array`.
        rules: As for `solve`.
        size: As for `solve`.
        regions: As for `solve`.
        cages: As for `solve`.
        limit: Stop at this many solutions. 0 or None sets no limit.
        timeout: As for `solve`.
        threads: The threads that share a large count. 0 or None means every core.
    """
    found = _count(batch_of_one(puzzle, rules, size, regions, cages), limit, timeout, threads)
    return Counted(found.statuses[0], found.counts.item(), found.exact.item(), found.rules[0])


def count_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    limit: int | None = LIMIT,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> CountedBatch:
    """Do `count` for each puzzle, on ``threads`` threads or else on every core."""
    return _count(batch(puzzles, rules, size, threads, regions, cages), limit, timeout, threads)


def _count(
    given: _native.Batch, limit: int | None, timeout: float | None, threads: int | None
) -> CountedBatch:
    most = _options.whole("limit", limit) if limit else None
    (statuses, used), counts, exact = _native.count_batch(
        given, most, timeout, _options.threads(threads)
    )
    return CountedBatch(labels(statuses), counts, exact, labels(used, len(given)))
