"""Canonical forms and random equivalents."""

from . import _native, _options
from ._batch import batch, lone
from ._options import RULES
from ._records import Records
from ._types import Grid, Grids, Puzzle, Puzzles, RulesEach


def canonical(puzzle: Puzzle, *, rules: str = RULES, size: int = 9) -> Grid:
    """Return the smallest equivalent grid, read as a number. It is the same in every release.

    Two grids have the same form exactly if relabelling the digits and a symmetry of the rules turn
    one into the other.

    Args:
        puzzle: Any grid, proper or not: see `to_array`.
        rules: As for `solve`, but not ``auto``, ``jigsaw`` or ``killer``.
        size: 4, 6 or 9.

    Raises:
        ValueError: If ``rules`` is left out, and the grid suits only classic ones.
    """
    return _native.canonical(lone(puzzle, rules, size))


def canonical_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    threads: int | None = None,
) -> Grids:
    """Do `canonical` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads)
    _native.canonical_batch(given, _options.threads(threads))
    return given.grids


def scramble(puzzle: Puzzle, seed: int | None = None, *, rules: str = RULES, size: int = 9) -> Grid:
    """Return a random equivalent grid. Every symmetry and relabelling is equally likely.

    Args:
        puzzle: Any grid, proper or not: see `to_array`.
        seed: Chooses the symmetry and the relabelling, so one seed keeps a puzzle and its solution
            in step. None draws a new one.
        rules: As for `canonical`.
        size: 4, 6 or 9.
    """
    return _native.scramble(lone(puzzle, rules, size), _options.seed(seed))


def scramble_batch(
    puzzles: Puzzles | Records,
    seed: int | None = None,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    threads: int | None = None,
) -> Grids:
    """Do `scramble` for each puzzle, on ``threads`` threads or else on every core.

    The seed and a puzzle's index choose its symmetry and relabelling, as in
    ``numplace filter --scramble``. So one seed keeps puzzles and their solutions in step.
    """
    given = batch(puzzles, rules, size, threads)
    _native.scramble_batch(given, _options.seed(seed), _options.threads(threads))
    return given.grids
