"""Solve, count, rate, explain, generate and read 9x9 Sudoku puzzles.

The rules are diagonal (Sudoku-X) unless a call is given ``rules="classic"``.

A puzzle is a string, an array of shape (9, 9) or (81,), or nested lists, with 0 for a blank. A grid
comes back as a (9, 9) array of uint8. Each function ``x`` has an ``x_batch``, which takes many
puzzles, uses every core, and gives an array for each field of the result.
"""

from ._equivalents import canonical, canonical_batch, scramble, scramble_batch
from ._generate import Generated, GeneratedBatch, generate, generate_batch
from ._input import to_array, to_array_batch, to_string, to_string_batch
from ._native import VERSION
from ._rate import (
    Explained,
    ExplainedBatch,
    Rated,
    RatedBatch,
    Step,
    explain,
    explain_batch,
    rate,
    rate_batch,
)
from ._read import MalformedError, Records, read
from ._solve import (
    Counted,
    CountedBatch,
    Solved,
    SolvedBatch,
    count,
    count_batch,
    solve,
    solve_batch,
)

__version__ = VERSION

__all__ = [
    "Counted",
    "CountedBatch",
    "Explained",
    "ExplainedBatch",
    "Generated",
    "GeneratedBatch",
    "MalformedError",
    "Rated",
    "RatedBatch",
    "Records",
    "Solved",
    "SolvedBatch",
    "Step",
    "canonical",
    "canonical_batch",
    "count",
    "count_batch",
    "explain",
    "explain_batch",
    "generate",
    "generate_batch",
    "rate",
    "rate_batch",
    "read",
    "scramble",
    "scramble_batch",
    "solve",
    "solve_batch",
    "to_array",
    "to_array_batch",
    "to_string",
    "to_string_batch",
]
