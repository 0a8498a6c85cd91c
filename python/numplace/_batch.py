"""Joining the puzzles of a call to its rules and regions."""

from collections.abc import Sized
from numbers import Integral
from typing import Any

from . import _native, _options
from ._input import is_absent, to_grids, to_list
from ._options import RULES
from ._records import Records
from ._types import Candidates, Lone, Puzzle, Puzzles, Regions, RulesEach


def lone(puzzle: Puzzle, rules: str, size: int, regions: Regions | None) -> Lone:
    """Return a single puzzle and its options as the native calls take them."""
    return puzzle, _options.size(size), None if rules is RULES else rules, regions


def batch(
    puzzles: Puzzles | Records,
    rules: RulesEach,
    size: int,
    regions: Regions | None,
    threads: int | None,
) -> _native.Batch:
    """Check and copy the puzzles of a batch call, and settle the rules and regions of each."""
    if isinstance(puzzles, Records):
        records, size = puzzles, puzzles.puzzles.shape[1]
        puzzles = records.puzzles if records.marks is None else records.marks
        rules = records.rules if rules is RULES and records.rules is not None else rules
        regions = records.regions if regions is None else regions
    extras = _native.Extras()
    grids = to_grids(puzzles, _options.size(size), _options.threads(threads), extras)

    rules_list = None if isinstance(rules, str) else _one_each("rules", to_list(rules), len(grids))
    if rules_list and len(set(rules_list)) == 1:
        rules, rules_list = rules_list[0], None
    shared_rules = rules if isinstance(rules, str) and rules is not RULES else None

    maps = None if regions is None or isinstance(regions, str) else to_list(regions)
    if maps is None or _is_one_map(maps, size):
        return _native.Batch(grids, extras, shared_rules, maps or regions, rules_list, None)
    maps = _one_each("regions", maps, len(grids))
    return _native.Batch(grids, extras, shared_rules, None, rules_list, maps)


def batch_of_one(puzzle: Puzzle, rules: str, size: int, regions: Regions | None) -> _native.Batch:
    """Return a single puzzle as a batch. An error does not name an index."""
    return _native.Batch.of_one(lone(puzzle, rules, size, regions))


def _one_each(option: str, items: list[Any], count: int) -> list[Any]:
    if len(items) != count:
        raise ValueError(f"{option}: {len(items)} items for {count} puzzles")
    return [None if is_absent(item) else item for item in items]


def _is_one_map(items: list[Any], size: int) -> bool:
    """Whether the items are the cells or the rows of one map, rather than a map for each puzzle."""
    first = items[0] if items else None
    if isinstance(first, Sized) and not isinstance(first, str) and len(first) == size:
        first = to_list(first)[0]
    return isinstance(first, Integral)


def candidates(
    puzzle: Puzzle, *, rules: str = RULES, size: int = 9, regions: Regions | None = None
) -> Candidates:
    """Return the digits that each cell can still hold, by its pencil marks and the givens it sees.

    The result has shape (size, size, size), and ``result[row, column, digit - 1]`` is True for a
    candidate. It is a puzzle too: cross out some candidates, and `explain` goes on from there.

    The arguments are those of `solve`.
    """
    flags = _native.candidates_batch(batch_of_one(puzzle, rules, size, regions), 1)
    return flags.reshape(size, size, size)


def candidates_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    threads: int | None = None,
) -> Candidates:
    """Do `candidates` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, regions, threads)
    flags = _native.candidates_batch(given, _options.threads(threads))
    return flags.reshape(*given.grids.shape, given.grids.shape[1])
