from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._types import Grid, Grids, Names, Puzzle, Status

__all__ = [
    "VERSION",
    "canonical",
    "canonical_batch",
    "copy_digits",
    "count_batch",
    "explain_batch",
    "generate_batch",
    "parse",
    "parse_into",
    "rate_batch",
    "read",
    "scramble",
    "scramble_batch",
    "solve",
    "solve_batch",
    "to_string",
]

_Difficulties: TypeAlias = tuple[NDArray[np.float64], Names, Names]
_Cells: TypeAlias = NDArray[np.uint8]

VERSION: Final[str]

def parse(puzzle: Puzzle) -> Grid: ...
def parse_into(puzzles: Iterable[object], grids: Grids, first: int) -> None: ...
def copy_digits(bytes: _Cells, grids: Grids, threads: int) -> bool: ...
def to_string(puzzle: Puzzle) -> str: ...
def solve(
    puzzle: Puzzle, rules: str, first: bool, timeout: float | None
) -> tuple[Status, Grid | None, str, str | None]: ...
def solve_batch(
    grids: Grids, rules: str, first: bool, timeout: float | None, threads: int
) -> tuple[Names, Names]: ...
def count_batch(
    grids: Grids, rules: str, limit: int | None, timeout: float | None, threads: int
) -> tuple[Names, NDArray[np.int64], NDArray[np.bool_], Names]: ...
def rate_batch(
    grids: Grids, rules: str, timeout: float | None, threads: int
) -> tuple[Names, _Difficulties]: ...
def explain_batch(
    grids: Grids, rules: str, most_steps: int | None, timeout: float | None, threads: int
) -> list[tuple[Status, list[tuple[Any, ...]]]]: ...
def canonical(puzzle: Puzzle, rules: str) -> Grid: ...
def canonical_batch(grids: Grids, rules: str, threads: int) -> None: ...
def scramble(puzzle: Puzzle, seed: int, rules: str) -> Grid: ...
def scramble_batch(grids: Grids, seed: int, rules: str, threads: int) -> None: ...
def generate_batch(
    puzzles: Grids, solutions: Grids, recipe: Mapping[str, object], start: int, threads: int
) -> _Difficulties: ...
def read(
    next_block: Callable[[], bytes], input_format: str, answers_follow: bool, stops_at_damage: bool
) -> tuple[_Cells, _Cells | None, NDArray[np.int64], list[tuple[int, str]]]: ...
