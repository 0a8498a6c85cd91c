"""Checking puzzles, and scoring their answers."""

from dataclasses import dataclass
from types import EllipsisType

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._batch import batch, batch_of_one
from ._input import is_absent, is_table, to_list, unmasked
from ._labels import labels
from ._options import RULES, TIMEOUT
from ._records import Records
from ._types import Cages, CheckStatus, Grid, Grids, Names, Puzzle, Puzzles, Regions, RulesEach


@dataclass(slots=True, eq=False)
class Checked:
    """What `check` found. All is well only if the status is ``unique``.

    Attributes:
        status: As for `solve`. A puzzle with one solution may instead be ``wrong-answer``,
            ``no-answer`` or ``not-minimal``.
        correct: Whether the answer solves the puzzle, even one that has several solutions.
        solution: As from `solve`.
        rules: The rules under which this holds.
        detail: What is wrong with the clues or with the answer.
    """

    status: CheckStatus
    correct: bool
    solution: Grid | None
    rules: str
    detail: str | None


@dataclass(slots=True, eq=False)
class CheckedBatch:
    """The fields of `Checked` for each puzzle. An absent solution is all zeros."""

    statuses: Names
    correct: NDArray[np.bool_]
    solutions: Grids
    rules: Names


def check(
    puzzle: Puzzle,
    answer: Puzzle | EllipsisType | None = ...,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    require_answers: bool | None = None,
    minimal: bool = False,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
) -> Checked:
    """Check that a puzzle has one solution, and that an answer is that solution.

    Args:
        puzzle: As for `solve`.
        answer: A grid in any form that a puzzle may have. Anything else is a wrong answer, and
            raises no error. None, NaN, an empty string or an empty grid is no answer.
        rules: As for `solve`.
        size: As for `solve`.
        regions: As for `solve`.
        cages: As for `solve`.
        require_answers: Whether having no answer is a failure. By default it is, if ``answer`` was
            passed at all.
        minimal: Also require that no clue can be removed.
        symmetry: With ``minimal``, remove clues only in the groups of this pattern: see `generate`.
        timeout: As for `solve`.
    """
    given = batch_of_one(puzzle, rules, size, regions, cages)
    demands = _demands(answer is not ..., require_answers, minimal, symmetry, wants_details=True)
    answers = _to_answers([None if answer is ... else answer], given.grids)
    (statuses, used), correct, [detail] = _native.check_batch(given, *answers, demands, timeout, 1)
    solution = given.grids[0] if given.grids.any() else None
    return Checked(statuses[0], correct.item(), solution, used[0], detail)


def check_batch(
    puzzles: Puzzles | Records,
    answers: Puzzles | None = None,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    require_answers: bool | None = None,
    minimal: bool = False,
    symmetry: str = "none",
    timeout: float | None = TIMEOUT,
    threads: int | None = None,
) -> CheckedBatch:
    """Do `check` for each puzzle, on ``threads`` threads or else on every core.

    `Records` are checked against their own answers, unless others are passed.

    Raises:
        ValueError: If there are more or fewer answers than puzzles, or an array of answers has the
            wrong shape or holds no integers.
    """
    given = batch(puzzles, rules, size, threads, regions, cages)
    are_expected = answers is not None
    if answers is not None:
        grids, illegible = _to_answers(answers, given.grids)
    elif isinstance(puzzles, Records):
        grids, illegible = _to_answers(puzzles.answers, given.grids)
        if puzzles.illegible is not None:
            are_expected, illegible = True, illegible | puzzles.illegible
    else:
        grids, illegible = np.zeros_like(given.grids), np.zeros(len(given), np.bool_)
    demands = _demands(are_expected, require_answers, minimal, symmetry, wants_details=False)
    (statuses, used), correct, _ = _native.check_batch(
        given, grids, illegible, demands, timeout, _options.threads(threads)
    )
    return CheckedBatch(labels(statuses), correct, given.grids, labels(used, len(given)))


def _demands(
    has_answers: bool, required: bool | None, minimal: bool, symmetry: str, *, wants_details: bool
) -> dict[str, object]:
    return {
        "require_answers": has_answers if required is None else required,
        "minimal": minimal,
        "symmetry": symmetry,
        "wants_details": wants_details,
    }


def _to_answers(answers: object, puzzles: Grids) -> tuple[Grids, NDArray[np.bool_]]:
    """Return the answers as grids, and which are illegible. Those and absent ones are zeros."""
    count, size, _ = puzzles.shape
    grids = np.zeros_like(puzzles)
    if not is_table(answers):
        empty = "." * size * size
        items = [empty if is_absent(item) else item for item in to_list(answers)]
        if len(items) != count:
            raise ValueError(f"answers: {len(items)} items for {count} puzzles")
        return grids, _native.parse_answers(items, grids)
    array = unmasked(answers)
    if array.shape not in (puzzles.shape, (count, size * size)) or array.dtype.kind not in "iu":
        found = f"{array.dtype} of shape {array.shape}"
        raise ValueError(f"answers: {found}, where integers of shape {puzzles.shape} are needed")
    array = array.reshape(puzzles.shape)
    are_illegible = ((array < 0) | (array > size)).any(axis=(1, 2))
    grids[~are_illegible] = array[~are_illegible]
    return grids, are_illegible
