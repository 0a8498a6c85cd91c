import re

import numpy as np
import pandas as pd
import pytest

import numplace
from support import EMPTY, MIXED, PUZZLE, ROOT, SOLUTION, array, line, lines

GRID = array(PUZZLE)
GRIDS = np.array([array(puzzle) for puzzle in MIXED])
INTEGERS = ["i1", "u1", "<i2", ">u2", "i4", ">i4", "u4", "i8", "u8"]
BATCH_CALLS = [
    numplace.solve_batch,
    numplace.count_batch,
    numplace.rate_batch,
    numplace.explain_batch,
    numplace.canonical_batch,
    numplace.scramble_batch,
    numplace.to_string_batch,
]


def test_a_puzzle_may_have_any_form() -> None:
    forms = [
        PUZZLE,
        PUZZLE.replace(".", "0") + "\r\n",
        PUZZLE.replace(".", " "),
        PUZZLE.encode(),
        "\n".join(re.findall(".{9}", PUZZLE)),
        (ROOT / "data/example.txt").read_text(),
        GRID.tolist(),
        GRID.ravel().tolist(),
        tuple(map(tuple, GRID)),
        list(GRID),
        GRID.ravel(),
        np.asfortranarray(GRID),
        pd.DataFrame(GRID),
        *(GRID.astype(kind) for kind in INTEGERS),
    ]
    for form in forms:
        np.testing.assert_array_equal(numplace.to_array(form), GRID, strict=True)
        assert numplace.to_string(form) == PUZZLE
    assert lines(numplace.to_array_batch(forms)) == [PUZZLE] * len(forms)


def test_a_batch_may_have_any_form() -> None:
    flat = GRIDS.reshape(-1, 81)
    unaligned = np.frombuffer(b"\0" + flat.astype(np.int32).tobytes(), np.int32, offset=1)
    forms = [
        MIXED,
        iter(MIXED),
        np.array(MIXED),
        np.array(MIXED, "S"),
        pd.Series(MIXED, index=range(len(MIXED), 0, -1)),
        pd.Series(MIXED, dtype="category"),
        pd.DataFrame(flat),
        pd.DataFrame(flat).astype("Int8"),
        GRIDS.tolist(),
        flat.tolist(),
        flat,
        np.asfortranarray(flat),
        np.asfortranarray(GRIDS),
        GRIDS[::-1, ::-1].copy()[::-1, ::-1],
        GRIDS.repeat(2, axis=2)[:, :, ::2],
        unaligned.reshape(-1, 81),
        *(GRIDS.astype(kind) for kind in INTEGERS),
    ]
    for form in forms:
        np.testing.assert_array_equal(numplace.to_array_batch(form), GRIDS, strict=True)
    assert numplace.to_string_batch(GRIDS) == MIXED


def test_a_batch_may_be_empty() -> None:
    for nothing in ([], np.empty((0, 81), int), pd.Series([], dtype=str)):
        assert numplace.solve_batch(nothing).solutions.shape == (0, 9, 9)
        for call in BATCH_CALLS:
            call(nothing)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("u1", 10), ("i1", -1), ("i2", 257), (">i4", -255), ("u8", 2**63 + 1), (object, 2**64 + 1)],
)
def test_no_value_wraps_around(kind: object, value: int) -> None:
    grids = np.zeros((3000, 9, 9), kind)
    grids[2500, 1, 4] = value
    message = f"{value} at r2c5 is not a digit$"
    for batch in (grids, grids.reshape(-1, 81), grids.tolist()):
        with pytest.raises(ValueError, match=rf"^puzzles\[2500\]: {message}"):
            numplace.solve_batch(batch)
        with pytest.raises(ValueError, match=f"^{message}"):
            numplace.solve(batch[2500])


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (PUZZLE[1:], "80 cells"),
        (PUZZLE + "1", "82 cells"),
        ("?" + PUZZLE[1:], "stray character '?' at r1c1"),
        (PUZZLE[:80] + "\ud800", "at r9c9"),
        (f"{PUZZLE}\n{PUZZLE}", "more than one puzzle"),
        ("\n".join(re.findall(".{9}", PUZZLE)[1:]), "line 1"),
        (None, "None, where"),
        (float("nan"), "nan, where"),
        ([0] * 80, "80 items"),
        ([0] * 9, "0 for row 1"),
        ([[0] * 10, [0] * 8, *[[0] * 9] * 7], "10 cells in row 1"),
        (np.zeros((3, 27), int), "shape (3, 27)"),
        (GRID / 2, "0.0 at r1c1 is not an integer"),
        (GRID > 0, "False at r1c1 is not an integer"),
    ],
)
def test_what_is_no_puzzle_is_refused_with_its_index(puzzle: object, message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        numplace.solve(puzzle)
    for call in BATCH_CALLS:
        with pytest.raises(ValueError, match=rf"^puzzles\[1\]: .*{re.escape(message)}"):
            call([PUZZLE, puzzle])


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        (PUZZLE, "one str"),
        (None, "one NoneType"),
        (GRID, "shape (9, 9)"),
        (GRID.ravel(), "puzzles[0]"),
        (np.zeros((2, 3, 27), int), "shape (2, 3, 27)"),
        (np.zeros((2, 81)), "puzzles[0]: 0.0 at r1c1"),
        (np.zeros((2, 81), bool), "puzzles[0]: False at r1c1"),
        (pd.Series([PUZZLE, EMPTY, None]), "puzzles[2]"),
    ],
)
def test_what_is_no_batch_is_refused(puzzles: object, message: str) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        numplace.solve_batch(puzzles)


def test_a_result_is_the_callers_own() -> None:
    grid = numplace.to_array(GRID)
    grid[0, 0] = 9
    assert line(GRID) == PUZZLE


def test_a_line_may_have_the_blanks_and_separators_of_a_file() -> None:
    for text in (PUZZLE.replace(".", "?"), ",".join(PUZZLE), " ".join(PUZZLE).replace(".", "-1")):
        assert numplace.to_string(text) == PUZZLE
    assert numplace.to_string("0 0 4 3 0 0 0 1 0 2 0 0 0 0 0 0", size=4) == "..43...1.2......"
    with pytest.raises(ValueError, match="stray character"):
        numplace.to_array(f"perhaps {PUZZLE}")


def test_a_masked_cell_is_blank() -> None:
    solution = array(SOLUTION)
    masked = np.ma.array(solution, mask=array(PUZZLE) == 0)
    for form in (masked, masked.ravel(), list(masked), list(masked.ravel())):
        assert numplace.to_string(form) == PUZZLE
    for count in (2, 3000):
        stack = np.ma.stack([masked] * count)
        for batch in (stack, stack.reshape(-1, 81), list(stack)):
            assert numplace.to_string_batch(batch) == [PUZZLE] * count
    assert not numplace.check(PUZZLE, masked).correct
    assert not numplace.check_batch([PUZZLE], masked[np.newaxis]).correct.any()

    flags = solution[..., np.newaxis] == np.arange(1, 10)
    marks = np.ma.array(flags, mask=np.broadcast_to(masked.mask[..., np.newaxis], flags.shape))
    assert numplace.count(marks, rules="classic").count == 234
    assert numplace.count_batch(marks[np.newaxis], rules="classic").counts[0] == 234
