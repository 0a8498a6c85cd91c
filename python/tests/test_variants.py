"""Other rules and sizes, jigsaws and pencil marks."""

import io
import itertools

import numpy as np
import pytest

import numplace
import support
from support import CLASSIC, EMPTY, PUZZLE, SOLUTION, array, line, lines

KINDS = [
    ("classic", 4),
    ("diagonal", 6),
    ("jigsaw", 5),
    ("anti-king", 8),
    ("windoku", 9),
    ("anti-knight", 9),
    ("jigsaw+diagonal", 9),
    ("classic", 12),
    ("classic", 16),
]
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


def must_differ(rules: str, regions: np.ndarray) -> np.ndarray:
    """For each pair of cells, whether their digits must differ."""
    size = len(regions)
    row, column = np.divmod(np.arange(size * size), size)
    down, across = abs(row[:, None] - row), abs(column[:, None] - column)
    height, width = BOXES.get(size, (1, 1))
    units = [row, column]
    units.append(regions.ravel() if regions.any() else row // height * size + column // width)
    alone = -1 - np.arange(size * size)
    if "diagonal" in rules:
        units += [np.where(row == column, 0, alone), np.where(row + column == size - 1, 0, alone)]
    if "windoku" in rules:
        units.append(np.where((row % 4 > 0) & (column % 4 > 0), row // 4 * 2 + column // 4, alone))
    pairs = np.any([unit[:, None] == unit for unit in units], axis=0)
    pairs |= ("anti-king" in rules) & (down * across == 1)
    pairs |= ("anti-knight" in rules) & (down * across == 2)
    return pairs & (down + across > 0)


def generated(rules: str, size: int) -> numplace.GeneratedBatch:
    return numplace.generate_batch(3, rules=rules, size=size, seed=1, min_clues=size * size // 2)


@pytest.mark.parametrize(("rules", "size"), KINDS)
def test_generated_puzzles_solve_under_their_rules(rules: str, size: int) -> None:
    made = generated(rules, size)
    assert made.puzzles.shape == made.regions.shape == (3, size, size)
    assert made.regions.any() == ("jigsaw" in rules)
    options = {"rules": rules, "size": size, "regions": made.regions}
    solved = numplace.solve_batch(made.puzzles, **options)
    assert (solved.statuses.tolist(), solved.rules.tolist()) == (["unique"] * 3, [rules] * 3)
    np.testing.assert_array_equal(solved.solutions, made.solutions)
    assert numplace.count_batch(made.puzzles, **options).counts.tolist() == [1] * 3
    assert numplace.check_batch(made.puzzles, made.solutions, **options).correct.all()

    candidates = numplace.candidates_batch(made.puzzles, **options)
    for at, (puzzle, solution) in enumerate(zip(made.puzzles, made.solutions, strict=True)):
        pairs, digits = must_differ(rules, made.regions[at]), solution.ravel()
        assert digits.min() == 1
        assert not (pairs & (digits[:, None] == digits)).any()
        placed = puzzle.reshape(-1, 1) == np.arange(1, size + 1)
        expected = np.where(puzzle.reshape(-1, 1) > 0, placed, ~(pairs @ placed))
        np.testing.assert_array_equal(candidates[at].reshape(-1, size), expected)
        text = numplace.to_string(puzzle, size=size)
        one = numplace.solve(text, **options | {"regions": made.regions[at]})
        np.testing.assert_array_equal(one.solution, solution, strict=True)


@pytest.mark.parametrize(("rules", "size"), KINDS)
def test_what_the_command_generates_is_read_whole(rules: str, size: int) -> None:
    flags = f"--rules {rules} --size {size} --seed 1 --min-clues {size * size // 2}"
    table = support.command(f"generate -n 3 {flags} --solutions --format csv")
    data, made = numplace.read(io.StringIO(table), rules=rules, size=size), generated(rules, size)
    np.testing.assert_array_equal(data.puzzles, made.puzzles, strict=True)
    assert numplace.check_batch(data, require_answers=True).statuses.tolist() == ["unique"] * 3


def test_known_counts_come_out() -> None:
    assert numplace.count("." * 16, rules="classic", size=4).count == 288
    rows = np.repeat(np.arange(4), 4)
    # With rows for regions, the solutions are the Latin squares.
    for regions in ("aaaabbbbccccdddd", rows, rows.reshape(4, 4), rows.reshape(4, 4).tolist()):
        counted = numplace.count_batch(["." * 16] * 4, size=4, regions=regions)
        assert (counted.counts.tolist(), counted.rules[0]) == ([576] * 4, "jigsaw")
    orders = itertools.permutations("1234")
    grids = [numplace.solve("".join(it) + "." * 12, rules="classic", size=4) for it in orders]
    forms = numplace.canonical_batch([it.solution for it in grids], rules="classic", size=4)
    assert len(set(lines(forms))) <= 2


def test_a_batch_may_mix_rules_and_regions() -> None:
    jigsaw = numplace.generate(rules="jigsaw+diagonal", seed=1)
    own = f"{line(jigsaw.puzzle)}|{line(jigsaw.regions)}|X"
    puzzles = [PUZZLE] * 3000 + [CLASSIC, own, jigsaw.puzzle]
    solved = numplace.solve_batch(
        puzzles,
        rules=[None] * 3000 + ["classic", None, "x"],
        regions=[None] * 3002 + [jigsaw.regions],
    )
    assert set(solved.statuses) == {"unique"}
    assert solved.rules[2999:].tolist() == ["diagonal", "classic", *["jigsaw+diagonal"] * 2]
    assert lines(solved.solutions[-2:]) == [line(jigsaw.solution)] * 2
    assert numplace.solve(own, rules="classic").rules == "jigsaw"


def crossed_out() -> np.ndarray:
    """Pencil marks with no given, whose only solution under diagonal rules is `SOLUTION`."""
    right = array(SOLUTION)[..., None] == np.arange(1, 10)
    marks = right | (np.random.default_rng(1).random((9, 9, 9)) < 0.15)
    return marks | np.roll(right, 1, axis=2) & (marks.sum(axis=2, keepdims=True) == 1)


def test_pencil_marks_are_respected() -> None:
    marks = crossed_out()
    text = "".join(str(at % 9 + 1) if flag else "." for at, flag in enumerate(marks.ravel()))
    assert numplace.to_string(marks) == text
    data = numplace.read(io.StringIO(f"{text}\n{PUZZLE}\n"), variants=True)
    np.testing.assert_array_equal(data.marks[0], marks)
    for batch in ([marks, PUZZLE], [text, PUZZLE], data, data.marks):
        solved = numplace.solve_batch(batch)
        assert (set(solved.statuses), lines(solved.solutions)) == ({"unique"}, [SOLUTION] * 2)
    marks[0, 0] = False
    assert numplace.solve(marks).status == "unsolvable"


def test_explaining_goes_on_from_a_position() -> None:
    position, solution = numplace.candidates(PUZZLE), array(SOLUTION)
    steps = numplace.explain(PUZZLE).steps
    removals = next(step.removals for step in steps if step.removals)
    for row, column, digit in removals:
        position[row, column, digit - 1] = False
    explained = numplace.explain(position)
    assert explained.status == "unique"
    assert explained.steps
    for step in explained.steps:
        assert not set(step.removals) & set(removals)
        assert all(solution[row, column] == digit for row, column, digit in step.placements)


def test_a_program_that_expects_givens_gets_nothing_else() -> None:
    jigsaw = numplace.generate(rules="jigsaw", seed=1)
    givens, regions = line(jigsaw.puzzle), line(jigsaw.regions)
    texts = [f"{givens}|{regions}", f"puzzle,regions\n{givens},{regions}\n"]
    for text in [*texts, numplace.to_string(crossed_out())]:
        with pytest.raises(numplace.MalformedError):
            numplace.read(io.StringIO(text))
        with pytest.raises(ValueError, match="a grid cannot hold"):
            numplace.to_array(text)
        with pytest.raises(ValueError, match=r"^puzzles\[1\]: .*a grid cannot hold"):
            numplace.to_array_batch([PUZZLE, text])
        with pytest.raises(ValueError, match=r"jigsaw|pencil"):
            numplace.canonical(text)


@pytest.mark.parametrize(
    ("puzzles", "options", "message"),
    [
        (["." * 16], {}, "16 cells"),
        (np.zeros((1, 4, 4), int), {}, "size="),
        (np.full((1, 4, 4), 5), {"size": 4}, "5 at r1c1 is not a digit"),
        ([], {"size": 17}, "^size: "),
        ([], {"size": 6, "rules": "windoku"}, "windoku"),
        ([], {"rules": "jigsaw"}, "regions"),
        ([EMPTY], {"regions": "1" * 81}, "^regions: "),
        ([EMPTY] * 2, {"regions": [None, "1" * 81]}, r"^regions\[1\]: "),
        ([EMPTY] * 2, {"rules": ["x", "thermo"]}, r"^rules\[1\]: "),
        ([EMPTY] * 2, {"rules": ["x", "killer"]}, r"^puzzles\[1\]: a killer needs its cages"),
        ([EMPTY] * 2, {"rules": ["x"]}, "^rules: 1 items for 2"),
    ],
)
def test_what_does_not_fit_is_refused(puzzles: object, options: dict, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        numplace.solve_batch(puzzles, **options)


def test_only_size_nine_is_rated() -> None:
    for call in (numplace.rate_batch, numplace.explain_batch, numplace.rate_opening_batch):
        with pytest.raises(ValueError, match=r"^size: "):
            call([], size=6)
