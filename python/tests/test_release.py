"""What the manuals of the releases show of the package, and what those releases wrote."""

import csv
import dataclasses
import inspect
import io
import math

import numpy as np
import pytest

import numplace
from support import CLASSIC, EMPTY, PUZZLE, ROOT, SOLUTION, UNSOLVABLE, array, line, lines

RECORDED = ROOT / "tests/release/bea66b9"

SOLVING = "rules='diagonal' timeout=10.0"
GENERATING = "rules='diagonal' seed=None symmetry='none' difficulty=None"
# The parameters that may come by position, and then the keywords.
SIGNATURES = {
    "solve": ("puzzle", f"{SOLVING} first=False"),
    "solve_batch": ("puzzles", f"{SOLVING} first=False threads=None"),
    "count": ("puzzle", f"{SOLVING} limit=1000000 threads=None"),
    "count_batch": ("puzzles", f"{SOLVING} limit=1000000 threads=None"),
    "rate": ("puzzle", SOLVING),
    "rate_batch": ("puzzles", f"{SOLVING} threads=None"),
    "explain": ("puzzle", f"{SOLVING} steps=None"),
    "explain_batch": ("puzzles", f"{SOLVING} steps=None threads=None"),
    "generate": ("", GENERATING),
    "generate_batch": ("number", f"{GENERATING} start=0 threads=None"),
    "canonical": ("puzzle", "rules='diagonal'"),
    "canonical_batch": ("puzzles", "rules='diagonal' threads=None"),
    "scramble": ("puzzle seed", "rules='diagonal' seed=None"),
    "scramble_batch": ("puzzles seed", "rules='diagonal' seed=None threads=None"),
    "to_array": ("puzzle", ""),
    "to_array_batch": ("puzzles", "threads=None"),
    "to_string": ("puzzle", ""),
    "to_string_batch": ("puzzles", "threads=None"),
    "read": ("source", "input_format='auto' answers_follow=False errors='raise'"),
}
FIELDS = {
    "Solved": "status solution rules detail",
    "SolvedBatch": "statuses solutions rules",
    "Counted": "status count exact rules",
    "CountedBatch": "statuses counts exact rules",
    "Rated": "status rating level technique",
    "RatedBatch": "statuses ratings levels techniques",
    "Step": "rating technique cells placements removals text",
    "Explained": "status steps",
    "ExplainedBatch": "statuses steps",
    "Generated": "puzzle solution rating level technique seed",
    "GeneratedBatch": "puzzles solutions ratings levels techniques seed",
    "Records": "puzzles answers lines damage",
}


def recorded(name: str) -> list[str]:
    return (RECORDED / name).read_text().split()


def recorded_column(name: str, column: str) -> list[str]:
    return [row[column] for row in csv.DictReader(io.StringIO((RECORDED / name).read_text()))]


def test_every_name_is_exported() -> None:
    assert {*SIGNATURES, *FIELDS, "MalformedError"} <= set(numplace.__all__)
    assert isinstance(numplace.__version__, str)


@pytest.mark.parametrize("name", SIGNATURES)
def test_functions_keep_their_parameters_and_defaults(name: str) -> None:
    positional, keywords = (names.split() for names in SIGNATURES[name])
    parameters = inspect.signature(getattr(numplace, name)).parameters
    assert list(parameters)[: len(positional)] == positional
    assert set(keywords) <= {f"{it.name}={it.default!r}" for it in parameters.values()}
    inspect.signature(getattr(numplace, name)).bind(*positional)


@pytest.mark.parametrize("name", FIELDS)
def test_results_keep_their_fields_and_constructors(name: str) -> None:
    names = FIELDS[name].split()
    result = getattr(numplace, name)(*names)
    assert [getattr(result, field) for field in names] == names
    assert [field.name for field in dataclasses.fields(result)][: len(names)] == names


def test_solving_and_counting() -> None:
    solved = numplace.solve(PUZZLE)
    assert (solved.status, solved.rules, solved.detail) == ("unique", "diagonal", None)
    np.testing.assert_array_equal(solved.solution, array(SOLUTION), strict=True)
    assert numplace.solve(PUZZLE, first=True).status == "solved"
    assert numplace.solve(CLASSIC).detail == "digit 5 is at both r1c1 and r8c8 in the main diagonal"

    batch = numplace.solve_batch([PUZZLE, CLASSIC, UNSOLVABLE, EMPTY], rules="auto", threads=2)
    assert batch.statuses.tolist() == ["unique", "unique", "unsolvable", "multiple"]
    assert batch.rules.tolist() == ["diagonal", "classic", "diagonal", "diagonal"]
    assert (batch.statuses == "unique").sum() == 2
    assert (batch.solutions.shape, batch.solutions.dtype) == ((4, 9, 9), np.uint8)
    batch.statuses[0] = "a label of the user's own"
    assert batch.statuses[0] == "a label of the user's own"

    counted = numplace.count(PUZZLE, rules="classic")
    assert counted == numplace.Counted("multiple", 234, True, "classic")
    counts = numplace.count_batch([PUZZLE, EMPTY, CLASSIC], limit=5)
    np.testing.assert_array_equal(counts.counts, np.array([1, 5, 0], np.int64), strict=True)
    np.testing.assert_array_equal(counts.exact, np.array([True, False, True]), strict=True)
    assert counts.statuses.tolist() == ["unique", "multiple", "conflict"]


@pytest.mark.parametrize("rules", ["diagonal", "classic"])
def test_ratings_forms_and_scrambles_are_those_that_the_command_wrote(rules: str) -> None:
    puzzles, ratings = recorded(f"{rules}.txt"), f"puzzles/ratings-{rules}.csv"
    rated = numplace.rate_batch(puzzles, rules=rules, timeout=None)
    assert rated.ratings.tolist() == [float(it) for it in recorded_column(ratings, "rating")]
    assert rated.levels.tolist() == recorded_column(ratings, "level")
    assert rated.techniques.tolist() == recorded_column(ratings, "technique")

    forms = recorded(f"puzzles/canonical-{rules}.line")
    assert lines(numplace.canonical_batch(puzzles, rules=rules)) == forms
    assert line(numplace.canonical(puzzles[0], rules=rules)) == forms[0]
    scrambled = recorded_column(f"puzzles/scramble-{rules}.csv", "puzzle")
    assert lines(numplace.scramble_batch(puzzles, 2**64 - 1, rules=rules)) == scrambled
    assert line(numplace.scramble(puzzles[0], 2**64 - 1, rules=rules)) == scrambled[0]


@pytest.mark.parametrize("rules", ["diagonal", "classic", "windoku", "anti-knight"])
def test_plain_seeds_keep_their_puzzles(rules: str) -> None:
    seeds = (ROOT / "tests/release/2d7e26f/seeds.tsv").read_text().splitlines()
    ending = "-n 40" if rules == "diagonal" else f"-r {rules}"
    [first] = [row.split("\t")[1] for row in seeds if row.split("\t")[0].endswith(ending)]
    assert line(numplace.generate(rules=rules, seed=11).puzzle) == first.partition("|")[0]


def test_what_is_absent_is_none_or_nan() -> None:
    assert numplace.rate(PUZZLE) == numplace.Rated("unique", 2.6, "medium", "pointing")
    assert numplace.rate(EMPTY) == numplace.Rated("multiple", None, None, None)
    rated = numplace.rate_batch([EMPTY, PUZZLE])
    assert math.isnan(rated.ratings[0])
    assert rated.levels[0] is rated.techniques[0] is None
    assert rated.levels.tolist() == list(rated.levels) == [None, "medium"]
    assert rated.techniques[::-1].tolist() == ["pointing", None]
    made = numplace.generate(seed=0)
    assert made.rating is made.level is made.technique is numplace.solve(CLASSIC).solution is None


def test_explaining() -> None:
    text = "The 3 of box 6 fits in only one cell, so r4c9 is 3."
    step = numplace.Step(1.2, "hidden single", ((3, 8),), ((3, 8, 3),), (), text)
    assert numplace.explain(PUZZLE, steps=1) == numplace.Explained("unique", [step])
    batch = numplace.explain_batch([PUZZLE, EMPTY], steps=1)
    assert (batch.statuses.tolist(), batch.steps) == (["unique", "multiple"], [[step], []])
    assert str(step) == text


def test_converting_and_reading() -> None:
    grid = array(PUZZLE)
    forms = [PUZZLE, PUZZLE.encode(), grid, grid.ravel().astype(np.int64), grid.tolist()]
    assert numplace.to_string_batch(forms) == [numplace.to_string(grid)] * 5 == [PUZZLE] * 5
    np.testing.assert_array_equal(numplace.to_array(PUZZLE), grid, strict=True)
    np.testing.assert_array_equal(numplace.to_array_batch(grid.reshape(1, 81)), [grid])
    with pytest.raises(ValueError, match=r"^puzzles\[1\]: 12 at r1c1 is not a digit$"):
        numplace.solve_batch([PUZZLE, [12] * 81])

    data = numplace.read(RECORDED / "answers.csv")
    assert (data.lines.tolist(), line(data.puzzles[0]), data.damage) == ([2, 3, 4], PUZZLE, [])
    assert lines(data.answers)[::2] == [SOLUTION, EMPTY]
    pair = io.StringIO(f"{PUZZLE}\n{SOLUTION}\n")
    assert lines(numplace.read(pair, input_format="line", answers_follow=True).answers) == [
        SOLUTION
    ]
    with pytest.raises(numplace.MalformedError) as raised:
        numplace.read(RECORDED / "input.txt")
    assert isinstance(raised.value, ValueError)
    assert raised.value.line == numplace.MalformedError("a message", 4).line
    assert len(numplace.read(RECORDED / "input.txt", errors="collect").damage) == 1
