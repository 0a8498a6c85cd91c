"""Canonical forms and random equivalents."""

from . import _native, _options
from ._input import to_array_batch
from ._options import RULES
from ._types import Grid, Grids, Puzzle, Puzzles


def canonical(puzzle: Puzzle, *, rules: str = RULES) -> Grid:
    """Return the smallest equivalent grid, read as 81 digits. It is the same in every release.

    Two grids have the same form exactly if relabelling the digits and a symmetry of the rules turn
    one into the other.

    Args:
        puzzle: Any grid, proper or not: see `to_array`.
        rules: ``diagonal`` or ``classic``.
    """
    return _native.canonical(puzzle, rules)


def canonical_batch(puzzles: Puzzles, *, rules: str = RULES, threads: int | None = None) -> Grids:
    """Do `canonical` for each puzzle, on ``threads`` threads or else on every core."""
    grids = to_array_batch(puzzles, threads=threads)
    _native.canonical_batch(grids, rules, _options.threads(threads))
    return grids


def scramble(puzzle: Puzzle, seed: int | None = None, *, rules: str = RULES) -> Grid:
    """Return a random equivalent grid. Every symmetry and relabelling is equally likely.

    Args:
        puzzle: Any grid, proper or not: see `to_array`.
        seed: Chooses the symmetry and the relabelling, so one seed keeps a puzzle and its solution
            in step. None draws a new one.
        rules: ``diagonal`` or ``classic``.
    """
    return _native.scramble(puzzle, _options.seed(seed), rules)


def scramble_batch(
    puzzles: Puzzles, seed: int | None = None, *, rules: str = RULES, threads: int | None = None
) -> Grids:
    """Do `scramble` for each puzzle, on ``threads`` threads or else on every core.

    The seed and a puzzle's index choose its symmetry and relabelling, as in
    ``numplace filter --scramble``. So one seed keeps puzzles and their solutions in step.
    """
    grids = to_array_batch(puzzles, threads=threads)
    _native.scramble_batch(grids, _options.seed(seed), rules, _options.threads(threads))
    return grids
