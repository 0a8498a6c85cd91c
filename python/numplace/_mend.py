"""Mending drafts."""

from dataclasses import dataclass

from . import _native, _options
from ._batch import batch, batch_of_one
from ._labels import labels
from ._options import RULES, TIMEOUT
from ._records import Records
from ._types import (
    Cages,
    Candidates,
    Grid,
    Grids,
    Names,
    Puzzle,
    Puzzles,
    Regions,
    RulesEach,
    Status,
)


@dataclass(slots=True, eq=False)
class Suggestion:
    """One way to mend a draft. It prints as its text.

    Attributes:
        puzzle: The mended puzzle, as givens or, for pencil marks, as candidates.
        unique: Whether it has exactly one solution. It always has at least one.
        removed: The row, column and digit of each clue that goes, with rows and columns counted
            from 0. In pencil marks, a clue is a candidate that was crossed out.
        added: The same for the clues that come. A changed clue is in both.
        text: The edits in words, such as ``change 5 at r1c1 to 3``.
    """

    puzzle: Grid | Candidates
    unique: bool
    removed: list[tuple[int, int, int]]
    added: list[tuple[int, int, int]]
    text: str

    def __str__(self) -> str:
        """Return the text."""
        return self.text


@dataclass(slots=True, eq=False)
class Suggested:
    """What `suggest` found.

    Attributes:
        status: That of the draft, as for `solve`.
        suggestions: Alternatives, with those that make the puzzle unique first.
    """

    status: Status
    suggestions: list[Suggestion]


@dataclass(slots=True, eq=False)
class SuggestedBatch:
    """The fields of `Suggested` for each puzzle."""

    statuses: Names
    suggestions: list[list[Suggestion]]


def suggest(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    minimal: bool = False,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
) -> Suggested:
    """Find how to mend a draft: a clue to remove or change, or some clues to add.

    Args:
        puzzle: As for `solve`.
        rules: As for `solve`.
        size: As for `solve`.
        regions: As for `solve`.
        cages: As for `solve`.
        minimal: For a puzzle that has one solution, suggest removing each spare clue.
        symmetry: Add clues, and remove spare ones, in the groups of this pattern: see `generate`.
        timeout: As for `solve`.
    """
    found = _suggest(
        batch_of_one(puzzle, rules, size, regions, cages), minimal, symmetry, timeout, 1
    )
    return Suggested(found.statuses[0], found.suggestions[0])


def suggest_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    minimal: bool = False,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> SuggestedBatch:
    """Do `suggest` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions, cages)
    return _suggest(given, minimal, symmetry, timeout, _options.threads(threads))


def _suggest(
    given: _native.Batch, minimal: bool, symmetry: str, timeout: float | None, threads: int
) -> SuggestedBatch:
    statuses, lists = _native.suggest_batch(given, minimal, symmetry, timeout, threads)
    return SuggestedBatch(labels(statuses), [[Suggestion(*it) for it in found] for found in lists])


@dataclass(slots=True, eq=False)
class Minimised:
    """What `minimise` made.

    Attributes:
        status: That of the given puzzle, as for `solve`.
        puzzle: The clues that are left, as givens or, for pencil marks, as candidates. None unless
            the status is ``unique``.
    """

    status: Status
    puzzle: Grid | Candidates | None


@dataclass(slots=True, eq=False)
class MinimisedBatch:
    """The fields of `Minimised` for each puzzle. An absent puzzle is all zeros.

    If any of the puzzles has pencil marks, all are candidates.
    """

    statuses: Names
    puzzles: Grids | Candidates


def minimise(
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
) -> Minimised:
    """Remove a puzzle's spare clues, in the fixed order of ``numplace filter --minimise``.

    The arguments are those of `suggest`.
    """
    given = batch_of_one(puzzle, rules, size, regions, cages)
    [status], [left] = _native.minimise_batch(given, symmetry, timeout, 1)
    return Minimised(status, left if status == "unique" else None)


def minimise_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> MinimisedBatch:
    """Do `minimise` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions, cages)
    statuses, left = _native.minimise_batch(given, symmetry, timeout, _options.threads(threads))
    return MinimisedBatch(labels(statuses), left)


minimize, minimize_batch = minimise, minimise_batch
