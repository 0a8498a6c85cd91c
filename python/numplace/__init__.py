"""Solve, check, count, list, rate, explain, mend, generate and read Sudoku puzzles.

The rules are diagonal (Sudoku-X) unless a call is given others, such as ``rules="classic"``, and
the board is 9x9 unless it is given a ``size``.

A puzzle is a string, an array of shape (9, 9) or (81,), or nested lists, with 0 for a blank. A grid
comes back as a (9, 9) array of uint8. Each function ``x`` has an ``x_batch``, which takes many
puzzles, uses every core, and gives an array for each field of the result.
"""

from ._batch import candidates, candidates_batch
from ._check import Checked, CheckedBatch, check, check_batch
from ._equivalents import canonical, canonical_batch, scramble, scramble_batch
from ._explain import Explained, ExplainedBatch, Link, Step, explain, explain_batch
from ._generate import Generated, GeneratedBatch, generate, generate_batch
from ._input import to_array, to_array_batch, to_string, to_string_batch
from ._list import Listed, ListedBatch, solutions, solutions_batch
from ._mend import (
    Minimised,
    MinimisedBatch,
    Suggested,
    SuggestedBatch,
    Suggestion,
    minimise,
    minimise_batch,
    minimize,
    minimize_batch,
    suggest,
    suggest_batch,
)
from ._native import VERSION
from ._rate import (
    Opening,
    OpeningBatch,
    Rated,
    RatedBatch,
    rate,
    rate_batch,
    rate_opening,
    rate_opening_batch,
)
from ._read import read
from ._records import MalformedError, Notice, Records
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
    "Checked",
    "CheckedBatch",
    "Counted",
    "CountedBatch",
    "Explained",
    "ExplainedBatch",
    "Generated",
    "GeneratedBatch",
    "Link",
    "Listed",
    "ListedBatch",
    "MalformedError",
    "Minimised",
    "MinimisedBatch",
    "Notice",
    "Opening",
    "OpeningBatch",
    "Rated",
    "RatedBatch",
    "Records",
    "Solved",
    "SolvedBatch",
    "Step",
    "Suggested",
    "SuggestedBatch",
    "Suggestion",
    "candidates",
    "candidates_batch",
    "canonical",
    "canonical_batch",
    "check",
    "check_batch",
    "count",
    "count_batch",
    "explain",
    "explain_batch",
    "generate",
    "generate_batch",
    "minimise",
    "minimise_batch",
    "minimize",
    "minimize_batch",
    "rate",
    "rate_batch",
    "rate_opening",
    "rate_opening_batch",
    "read",
    "scramble",
    "scramble_batch",
    "solutions",
    "solutions_batch",
    "solve",
    "solve_batch",
    "suggest",
    "suggest_batch",
    "to_array",
    "to_array_batch",
    "to_string",
    "to_string_batch",
]
