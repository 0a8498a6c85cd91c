"""Joining the puzzles of a call to its rules, regions and cages."""

import json
from collections.abc import Mapping, Sized
from numbers import Integral
from typing import Any

import numpy as np

from . import _native, _options
from ._input import is_absent, to_grids, to_list
from ._options import RULES, AssumedRules
from ._records import Records
from ._types import Cages, Candidates, Lone, Puzzle, Puzzles, Regions, RulesEach


def lone(
    puzzle: Puzzle,
    rules: str,
    size: int,
    regions: Regions | None = None,
    cages: Cages | None = None,
) -> Lone:
    """Return a single puzzle and its options as the native calls take them."""
    return puzzle, _options.size(size), _named(rules), regions, _cage_text(cages)


def batch(
    puzzles: Puzzles | Records,
    rules: RulesEach,
    size: int,
    threads: int | None,
    regions: Regions | None = None,
    cages: Cages | None = None,
) -> _native.Batch:
    """Check and copy the puzzles of a batch call, and give each its rules, regions and cages."""
    if isinstance(puzzles, Records):
        records, size = puzzles, puzzles.puzzles.shape[1]
        puzzles = records.puzzles if records.marks is None else records.marks
        rules = records.rules if rules is RULES and records.rules is not None else rules
        regions = records.regions if regions is None else regions
        cages = records.cages if cages is None else cages
    extras = _native.Extras()
    grids = to_grids(puzzles, _options.size(size), _options.threads(threads), extras)

    names = [rules] if isinstance(rules, str) else _one_each("rules", to_list(rules), len(grids))
    names = [_named(name) for name in names]
    maps: list[Any] = [regions] if regions is None or isinstance(regions, str) else to_list(regions)
    if not isinstance(regions, str | None):
        maps = [maps] if _is_one_map(maps, size) else _one_each("regions", maps, len(grids))
    sums: list[Any] = [cages] if cages is None or isinstance(cages, str) else to_list(cages)
    if not isinstance(cages, str | None):
        is_one = bool(sums) and isinstance(sums[0], Mapping)
        sums = [sums] if is_one else _one_each("cages", sums, len(grids))
    texts = [_cage_text(each) for each in sums]
    return _native.Batch(grids, extras, names[:1] if len(set(names)) == 1 else names, maps, texts)


def batch_of_one(
    puzzle: Puzzle, rules: str, size: int, regions: Regions | None, cages: Cages | None = None
) -> _native.Batch:
    """Return a single puzzle as a batch. An error does not name an index."""
    return _native.Batch.of_one(lone(puzzle, rules, size, regions, cages))


def _named(rules: str | None) -> str | None:
    return None if isinstance(rules, AssumedRules) else rules


def _cage_text(cages: Cages | None) -> str | None:
    """Write a list of cages as the JSON record that the library reads."""
    if cages is None or isinstance(cages, str):
        return cages
    return json.dumps({"cages": to_list(cages)}, default=lambda value: np.asarray(value).tolist())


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
    puzzle: Puzzle,
    *,
    rules: str = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
) -> Candidates:
    """Return the digits that each cell can still hold, by its pencil marks and the givens it sees.

    The result has shape (size, size, size), and ``result[row, column, digit - 1]`` is True for a
    candidate. It is a puzzle too: cross out some candidates, and `explain` goes on from there.

    The arguments are those of `solve`.
    """
    flags = _native.candidates_batch(batch_of_one(puzzle, rules, size, regions, cages), 1)
    return flags.reshape(size, size, size)


def candidates_batch(
    puzzles: Puzzles | Records,
    *,
    rules: RulesEach = RULES,
    size: int = 9,
    regions: Regions | None = None,
    cages: Cages | None = None,
    threads: int | None = None,
) -> Candidates:
    """Do `candidates` for each puzzle, on ``threads`` threads or else on every core."""
    given = batch(puzzles, rules, size, threads, regions, cages)
    flags = _native.candidates_batch(given, _options.threads(threads))
    return flags.reshape(*given.grids.shape, given.grids.shape[1])
