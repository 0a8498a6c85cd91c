from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._types import Candidates, Grid, Grids, Lone, Names, Puzzle, Status

__all__ = [
    "VERSION",
    "Batch",
    "Extras",
    "candidates_batch",
    "canonical",
    "canonical_batch",
    "check_batch",
    "copy_digits",
    "count_batch",
    "explain_batch",
    "generate_batch",
    "minimise_batch",
    "parse",
    "parse_answers",
    "parse_into",
    "rate_batch",
    "rate_opening_batch",
    "read",
    "scramble",
    "scramble_batch",
    "solutions_batch",
    "solve",
    "solve_batch",
    "suggest_batch",
    "to_string",
]

_Cells: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]
_Ratings: TypeAlias = NDArray[np.float64]
_Difficulties: TypeAlias = tuple[_Ratings, Names, Names]
_Verdicts: TypeAlias = tuple[Names, Names]

VERSION: Final[str]

@final
class Extras:
    def __new__(cls) -> Extras: ...

@final
class Batch:
    def __new__(
        cls,
        grids: Grids,
        extras: Extras,
        rules: list[str | None],
        regions: list[object],
        cages: list[str | None],
    ) -> Batch: ...
    @staticmethod
    def of_one(puzzle: Lone) -> Batch: ...
    @property
    def grids(self) -> Grids: ...
    def __len__(self) -> int: ...

def parse(puzzle: Puzzle, size: int) -> Grid: ...
def parse_into(
    puzzles: Iterable[object], grids: Grids, first: int, extras: Extras | None
) -> None: ...
def parse_answers(answers: Iterable[object], grids: Grids) -> _Flags: ...
def copy_digits(bytes: _Cells, grids: Grids, threads: int) -> bool: ...
def to_string(puzzle: Puzzle, size: int) -> str: ...
def candidates_batch(batch: Batch, threads: int) -> Candidates: ...
def solve(
    puzzle: Lone, first: bool, timeout: float | None
) -> tuple[Status, Grid | None, str, str | None]: ...
def solve_batch(batch: Batch, first: bool, timeout: float | None, threads: int) -> _Verdicts: ...
def count_batch(
    batch: Batch, limit: int | None, timeout: float | None, threads: int
) -> tuple[_Verdicts, NDArray[np.int64], _Flags]: ...
def solutions_batch(
    batch: Batch, limit: int | None, timeout: float | None, threads: int
) -> list[tuple[Status, _Cells, bool, str]]: ...
def check_batch(
    batch: Batch,
    answers: Grids,
    are_illegible: _Flags,
    demands: Mapping[str, object],
    timeout: float | None,
    threads: int,
) -> tuple[_Verdicts, _Flags, list[str | None]]: ...
def suggest_batch(
    batch: Batch, minimal: bool, symmetry: str, timeout: float | None, threads: int
) -> tuple[Names, list[list[tuple[Any, ...]]]]: ...
def minimise_batch(
    batch: Batch, symmetry: str, timeout: float | None, threads: int
) -> tuple[Names, Grids | Candidates]: ...
def rate_batch(
    batch: Batch, timeout: float | None, threads: int
) -> tuple[Names, _Difficulties]: ...
def rate_opening_batch(
    batch: Batch, timeout: float | None, threads: int
) -> tuple[Names, _Ratings, _Ratings]: ...
def explain_batch(
    batch: Batch, start: int, stop: int, most_steps: int | None, timeout: float | None, threads: int
) -> list[tuple[Status, list[tuple[Any, ...]]]]: ...
def canonical(puzzle: Lone) -> Grid: ...
def canonical_batch(batch: Batch, threads: int) -> None: ...
def scramble(puzzle: Lone, seed: int) -> Grid: ...
def scramble_batch(batch: Batch, seed: int, threads: int) -> None: ...
def generate_batch(
    puzzles: Grids,
    solutions: Grids,
    recipes: Sequence[Mapping[str, object]],
    start: int,
    threads: int,
) -> tuple[_Difficulties, _Cells, list[str]]: ...
def read(next_block: Callable[[], bytes], options: Mapping[str, object]) -> dict[str, Any]: ...
