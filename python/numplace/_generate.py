"""Generating."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _options
from ._labels import labels
from ._options import RULES
from ._rate import only
from ._types import Grid, Grids, Names

Difficulty: TypeAlias = str | float | tuple[str | float | None, str | float | None]


@dataclass(slots=True, eq=False)
class Generated:
    """A puzzle that `generate` made. It is rated only if a difficulty or a technique was asked for.

    Attributes:
        puzzle: The clues.
        solution: Their only solution.
        rating: As from `rate`, or None.
        level: As from `rate`, or None.
        technique: As from `rate`, or None.
        seed: The seed that was given or drawn.
        regions: For a jigsaw, the number of each cell's region, from 1.
        cages: For a killer, its cages as `solve` takes them.
    """

    puzzle: Grid
    solution: Grid
    rating: float | None
    level: str | None
    technique: str | None
    seed: int
    regions: Grid | None = None
    cages: str | None = None


@dataclass(slots=True, eq=False)
class GeneratedBatch:
    """The fields of `Generated` for each puzzle, and their one seed.

    An absent rating is NaN, absent regions are all zeros, and only killers have cages.
    """

    puzzles: Grids
    solutions: Grids
    ratings: NDArray[np.float64]
    levels: Names
    techniques: Names
    seed: int
    regions: Grids = field(default_factory=lambda: np.zeros((0, 9, 9), np.uint8))
    cages: Names = field(default_factory=lambda: labels([]))


def generate(
    *,
    rules: str = RULES,
    size: int = 9,
    seed: int | None = None,
    symmetry: str = "none",
    min_clues: int | None = None,
    difficulty: Difficulty | None = None,
    technique: str | None = None,
    pattern: ArrayLike | None = None,
    start: int = 0,
) -> Generated:
    """Make a puzzle that has one solution. By default, up to size 9, it needs every clue.

    Args:
        rules: As for `solve`, but not ``auto``. Regions and cages are random.
        size: As for `solve`.
        seed: Gives the puzzles of ``numplace generate --seed``, on any machine. None draws one.
        symmetry: The pattern of the clues: ``none``, ``rotational``, ``quarter``, ``mirror``,
            ``flip`` or ``diagonal``.
        min_clues: Keep at least this many clues. By default ``easy`` and ``medium`` keep as many as
            a newspaper would, and other puzzles as few as they can.
        difficulty: A level such as ``"hard"``, a rating, or a range such as ``"4.0..6.2"`` or
            ``(4.0, 6.2)``. A range includes its ends, and either may be left open. Sizes other
            than 9 have only ``"easy"``, for which hidden singles are enough.
        technique: The technique of the hardest step, such as ``"x-wing"``.
        pattern: The cells that are to hold the clues: an array that is true there, or a grid as
            text, in which a blank is a space or one of ``.-_0``.
        start: Which puzzle of the seed to make, counted from 0.

    Raises:
        ValueError: If some seconds of work find no such puzzle.
    """
    if len(_choices(difficulty, technique)) > 1:
        raise ValueError("a list of difficulties or techniques needs generate_batch")
    batch = generate_batch(
        1,
        rules=rules,
        size=size,
        seed=seed,
        symmetry=symmetry,
        min_clues=min_clues,
        difficulty=difficulty,
        technique=technique,
        pattern=pattern,
        start=start,
        threads=1,
    )
    grade = only(batch.ratings), batch.levels[0], batch.techniques[0]
    regions = batch.regions[0] if batch.regions.any() else None
    cages: str | None = batch.cages[0]
    return Generated(batch.puzzles[0], batch.solutions[0], *grade, batch.seed, regions, cages)


def generate_batch(
    number: int,
    *,
    rules: str = RULES,
    size: int = 9,
    seed: int | None = None,
    symmetry: str = "none",
    min_clues: int | None = None,
    difficulty: Difficulty | None = None,
    technique: str | None = None,
    pattern: ArrayLike | None = None,
    start: int = 0,
    threads: int | None = None,
) -> GeneratedBatch:
    """Do `generate` for ``number`` puzzles, on ``threads`` threads or else on every core.

    A seed names an endless sequence of puzzles. ``start`` skips that many of them at no cost, so
    that workers can each make a part.

    A list such as ``difficulty="easy,medium,hard"`` makes ``number`` of each, in that order. So
    does a list of techniques.
    """
    number, seed = _options.whole("number", number), _options.seed(seed)
    size = _options.size(size)
    start = _options.whole("start", start, 2**64 - 1 - number)
    recipe = {
        "rules": rules,
        "seed": seed,
        "symmetry": symmetry,
        "min_clues": None if min_clues is None else _options.whole("min_clues", min_clues, size**2),
        "pattern": None if pattern is None else _pattern_text(pattern),
    }
    recipes = [recipe | choice for choice in _choices(difficulty, technique)]
    shape = (number * len(recipes), size, size)
    puzzles, solutions = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
    (ratings, levels, techniques), maps, cages = _native.generate_batch(
        puzzles, solutions, recipes, start, _options.threads(threads)
    )
    regions = maps.reshape(shape) if maps.size else np.broadcast_to(np.uint8(0), shape)
    grades = ratings, labels(levels), labels(techniques)
    all_cages = labels(cages or [None], len(puzzles))
    return GeneratedBatch(puzzles, solutions, *grades, seed, regions, all_cages)


def _pattern_text(pattern: ArrayLike) -> str:
    if isinstance(pattern, str):
        return pattern
    return "".join("#" if is_clue else "." for is_clue in np.ma.filled(pattern, 0).ravel())


def _choices(difficulty: Difficulty | None, technique: str | None) -> list[dict[str, str | None]]:
    """Pair each difficulty of a list with each technique of a list."""
    difficulties = [None] if difficulty is None else _as_flag(difficulty).split(",")
    techniques = [None] if technique is None else technique.split(",")
    return [{"difficulty": one, "technique": other} for one in difficulties for other in techniques]


def _as_flag(difficulty: Difficulty) -> str:
    """Write a difficulty as the command takes it."""
    if isinstance(difficulty, tuple | list):
        return "..".join("" if end is None else str(end) for end in difficulty)
    return str(difficulty)
