"""Generating."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._labels import labels
from ._options import RULES
from ._rate import only
from ._types import Grid, Grids, Names

Difficulty: TypeAlias = str | float | tuple[str | float | None, str | float | None]


@dataclass(slots=True, eq=False)
class Generated:
    """A puzzle that `generate` made. It is rated only if a difficulty was asked for.

    Attributes:
        puzzle: The clues.
        solution: Their only solution.
        rating: As from `rate`, or None.
        level: As from `rate`, or None.
        technique: As from `rate`, or None.
        seed: The seed that was given or drawn.
    """

    puzzle: Grid
    solution: Grid
    rating: float | None
    level: str | None
    technique: str | None
    seed: int


@dataclass(slots=True, eq=False)
class GeneratedBatch:
    """The fields of `Generated` for each puzzle, and their one seed. An absent rating is NaN."""

    puzzles: Grids
    solutions: Grids
    ratings: NDArray[np.float64]
    levels: Names
    techniques: Names
    seed: int


def generate(
    *,
    rules: str = RULES,
    seed: int | None = None,
    symmetry: str = "none",
    min_clues: int = 0,
    difficulty: Difficulty | None = None,
    start: int = 0,
) -> Generated:
    """Make a puzzle that has one solution. With the default options, it needs every clue.

    Args:
        rules: ``diagonal`` or ``classic``.
        seed: Gives the puzzles of ``numplace generate --seed``, on any machine. None draws one. A
            seed has the same solutions at any ``min_clues`` and ``symmetry``, so a training set and
            a test set need different seeds.
        symmetry: The pattern of the clues: ``none``, ``rotational``, ``quarter``, ``mirror``,
            ``flip`` or ``diagonal``.
        min_clues: Keep at least this many clues.
        difficulty: A level such as ``"hard"``, a rating, or a range such as ``"4.0..6.2"`` or
            ``(4.0, 6.2)``. A range includes its ends, and either may be left open.
        start: Which puzzle of the seed to make, counted from 0.

    Raises:
        ValueError: If some seconds of work find no puzzle of that difficulty.
    """
    batch = generate_batch(
        1,
        rules=rules,
        seed=seed,
        symmetry=symmetry,
        min_clues=min_clues,
        difficulty=difficulty,
        start=start,
        threads=1,
    )
    grade = only(batch.ratings), batch.levels[0], batch.techniques[0]
    return Generated(batch.puzzles[0], batch.solutions[0], *grade, batch.seed)


def generate_batch(
    number: int,
    *,
    rules: str = RULES,
    seed: int | None = None,
    symmetry: str = "none",
    min_clues: int = 0,
    difficulty: Difficulty | None = None,
    start: int = 0,
    threads: int | None = None,
) -> GeneratedBatch:
    """Do `generate` for ``number`` puzzles, on ``threads`` threads or else on every core.

    A seed names an endless sequence of puzzles. ``start`` skips that many of them at no cost, so
    that workers can each make a part.
    """
    number, seed = _options.whole("number", number), _options.seed(seed)
    start = _options.whole("start", start, 2**64 - 1 - number)
    recipe = {
        "rules": rules,
        "seed": seed,
        "symmetry": symmetry,
        "min_clues": _options.whole("min_clues", min_clues, 81),
        "difficulty": None if difficulty is None else _as_flag(difficulty),
    }
    puzzles, solutions = np.empty((number, 9, 9), np.uint8), np.empty((number, 9, 9), np.uint8)
    ratings, levels, techniques = _native.generate_batch(
        puzzles, solutions, recipe, start, _options.threads(threads)
    )
    return GeneratedBatch(puzzles, solutions, ratings, labels(levels), labels(techniques), seed)


def _as_flag(difficulty: Difficulty) -> str:
    """Write a difficulty as the command takes it."""
    if isinstance(difficulty, tuple | list):
        return "..".join("" if end is None else str(end) for end in difficulty)
    return str(difficulty)
