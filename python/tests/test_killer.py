"""Killer puzzles, whose cages belong to them as a jigsaw's regions do."""

import io
import itertools
import re

import numpy as np
import pytest

import numplace
import support

EMPTY = "." * 16
CAGES = "3:r1c1,r1c2 6:r1c3,r2c3,r2c4 9:r2c1,r3c1,r3c2"
AS_DICTS = [
    {"sum": 3, "cells": ["R1C1", "r1c2"]},
    {"sum": 6, "cells": [2, 6, 7]},
    {"sum": np.int64(9), "cells": np.array([4, 8, 9])},
]


def keeps(grid: np.ndarray, cages: str) -> bool:
    for cage in cages.split():
        digits = [int(grid[int(r) - 1, int(c) - 1]) for r, c in re.findall(r"r(\d+)c(\d+)", cage)]
        if len(set(digits)) < len(digits) or sum(digits) != int(cage.partition(":")[0]):
            return False
    return True


def small_grids() -> list[np.ndarray]:
    """Return all 288 classic 4x4 grids in ascending order, by brute force."""
    rows = list(itertools.permutations(range(1, 5)))
    bands = [(a, b) for a in rows for b in rows if {*a[:2]} == {*b[2:]}]
    grids = (np.array([*top, *bottom]) for top in bands for bottom in bands)
    return [grid for grid in grids if all(len({*column}) == 4 for column in grid.T)]


@pytest.mark.parametrize("cages", [CAGES, AS_DICTS])
def test_the_solutions_are_the_grids_that_keep_the_cages(cages: object) -> None:
    expected = [grid for grid in small_grids() if keeps(grid, CAGES)]
    assert 1 < len(expected) < 288
    listed = numplace.solutions(EMPTY, size=4, cages=cages)
    np.testing.assert_array_equal(listed.solutions, expected)
    assert (listed.status, listed.rules) == ("multiple", "killer")
    counts = numplace.count_batch([EMPTY] * 2, size=4, cages=cages).counts
    assert counts.tolist() == [len(expected)] * 2

    grids = small_grids()
    checked = numplace.check_batch([EMPTY] * 288, grids, size=4, cages=cages)
    assert checked.correct.tolist() == [keeps(grid, CAGES) for grid in grids]


def test_each_puzzle_of_a_batch_may_have_its_own_cages() -> None:
    counted = numplace.count_batch(
        [EMPTY] * 3, size=4, rules="classic", cages=[CAGES, None, AS_DICTS]
    )
    assert counted.rules.tolist() == ["killer", "classic", "killer"]
    assert counted.counts[0] == counted.counts[2] < counted.counts[1] == 288


def test_generated_killers_are_those_of_the_command_and_read_back() -> None:
    made = numplace.generate_batch(3, rules="killer", seed=1, difficulty="easy")
    assert not made.puzzles.any()
    assert all(map(keeps, made.solutions, made.cages))
    for layout in ("csv", "line", "numplace"):
        text = support.command(f"generate -n 3 -r killer --seed 1 --difficulty easy -f {layout}")
        data = numplace.read(io.StringIO(text), variants=True)
        assert data.cages.tolist() == made.cages.tolist()
        solved = numplace.solve_batch(data)
        assert set(solved.statuses) == {"unique"}
        np.testing.assert_array_equal(solved.solutions, made.solutions)
    code = support.command("generate -r killer --seed 1 --difficulty easy -f line")
    np.testing.assert_array_equal(numplace.solve(code).solution, made.solutions[0])


def test_cages_are_never_dropped() -> None:
    killer = f"{EMPTY} {CAGES}"
    with pytest.raises(ValueError, match="cages"):
        numplace.to_array(killer, size=4)
    with pytest.raises(ValueError, match="killer"):
        numplace.canonical(killer, size=4)
    with pytest.raises(ValueError, match="killer"):
        numplace.rate(f"{support.EMPTY} 3:r1c1,r1c2")
    with pytest.raises(numplace.MalformedError, match="variants=True"):
        numplace.read(io.StringIO(f"{support.EMPTY} 3:r1c1,r1c2\n"))


def test_a_bad_cage_is_named() -> None:
    solved = numplace.solve(EMPTY, size=4, cages="9:r1c1,r1c2")
    assert solved.status == "conflict"
    assert "r1c1" in solved.detail
    with pytest.raises(ValueError, match=r"^cages\[1\]: .*r5c1"):
        numplace.solve_batch([EMPTY] * 2, size=4, cages=[CAGES, "3:r5c1,r1c1"])
