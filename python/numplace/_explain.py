"""Explaining."""

import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native, _options
from ._batch import batch, batch_of_one
from ._labels import labels
from ._options import RULES, TIMEOUT
from ._records import Records
from ._types import Names, Puzzle, Puzzles, Regions, RulesEach, Status

# The puzzles that are explained at once. After Ctrl-C, their steps must be freed in a moment.
_PART = 512


class Link(NamedTuple):
    """One statement in a chain: that a cell holds a digit, or that it does not.

    Attributes:
        row: The cell's row, counted from 0.
        column: Its column.
        digit: The digit.
        is_on: Whether the cell holds it.
        premises: The indices in the chain of the links from which this follows.
        nested: The deduction that proves it, in a nested chain.
    """

    row: int
    column: int
    digit: int
    is_on: bool
    premises: tuple[int, ...]
    nested: "Step | None"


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
        links: For a chain technique, each of its chains.
    """

    rating: float
    technique: str
    cells: tuple[tuple[int, int], ...]
    placements: tuple[tuple[int, int, int], ...]
    removals: tuple[tuple[int, int, int], ...]
    text: str
    # The text says the same.
    links: tuple[tuple[Link, ...], ...] = field(default=(), compare=False, repr=False)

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
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    steps: int | None = None,
    timeout: float | None = TIMEOUT,
) -> Explained:
    """Find the steps by which a person can solve a puzzle. The hardest has the puzzle's rating.

    Args:
        puzzle: As for `solve`. With pencil marks, the steps go on from them.
        rules: As for `solve`.
        size: Only 9 has a scale of techniques.
        regions: As for `solve`.
        steps: Stop after this many, as for a hint. 0 or None sets no limit.
        timeout: As for `solve`.
    """
    found = _explain(batch_of_one(puzzle, rules, size, regions), steps, timeout, 1)
    return Explained(found.statuses[0], found.steps[0])


def explain_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    steps: int | None = None,
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> ExplainedBatch:
    """Do `explain` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions)
    return _explain(given, steps, timeout, _options.threads(threads))


def _explain(
    given: _native.Batch, steps: int | None, timeout: float | None, threads: int
) -> ExplainedBatch:
    most = _options.whole("steps", steps, sys.maxsize) if steps else None
    statuses, paths = [], []
    # Even with no puzzles, there is one call to check the options.
    for start in range(0, len(given) or 1, _PART):
        stop = min(start + _PART, len(given))
        for status, path in _native.explain_batch(given, start, stop, most, timeout, threads):
            statuses.append(status)
            paths.append([_step(fields) for fields in path])
    return ExplainedBatch(labels(statuses), paths)


def _step(fields: tuple[Any, ...]) -> Step:
    step = Step(*fields)
    if chains := fields[-1]:
        step.links = tuple(tuple(map(_link, chain)) for chain in chains)
    return step


def _link(fields: tuple[Any, ...]) -> Link:
    link = Link(*fields)
    return link if link.nested is None else link._replace(nested=_step(fields[-1]))
