import pickle

import numpy as np
import pytest

import numplace
import support
from support import CLASSIC, EMPTY, MIXED, PUZZLE, SOLUTION, array, line, lines

RULES = ["diagonal", "classic", "auto"]


def test_the_default_rules_are_diagonal() -> None:
    solved = numplace.solve(PUZZLE)
    assert (solved.status, solved.rules, solved.detail) == ("unique", "diagonal", None)
    np.testing.assert_array_equal(solved.solution, array(SOLUTION), strict=True)
    clash = numplace.solve(CLASSIC)
    assert (clash.status, clash.solution) == ("conflict", None)
    assert clash.detail == "digit 5 is at both r1c1 and r8c8 in the main diagonal"


def test_several_solutions_are_counted_and_the_smallest_is_given() -> None:
    every = list(support.solutions(PUZZLE, "classic"))
    solved = numplace.solve(PUZZLE, rules="classic")
    assert (solved.status, line(solved.solution)) == ("multiple", min(every))
    counted = numplace.count(PUZZLE, rules="classic")
    assert counted == numplace.Counted("multiple", len(every), True, "classic")
    first = numplace.solve(PUZZLE, rules="classic", first=True)
    assert first.status == "solved"
    assert line(first.solution) in every


@pytest.mark.parametrize("rules", RULES)
def test_solving_agrees_with_the_command(rules: str) -> None:
    puzzles = MIXED + support.sample("minimal.txt") + support.sample("classic.txt")
    expected = support.report(f"solve --rules {rules}", puzzles)
    batch = numplace.solve_batch(puzzles, rules=rules)
    assert batch.statuses.tolist() == expected["status"]
    assert batch.rules.tolist() == expected["rules"]
    assert lines(batch.solutions) == [solution or EMPTY for solution in expected["solution"]]
    singles = [numplace.solve(puzzle, rules=rules) for puzzle in puzzles]
    assert [one.status for one in singles] == expected["status"]
    assert [one.rules for one in singles] == expected["rules"]
    first = numplace.solve_batch(puzzles, rules=rules, first=True)
    assert first.statuses.tolist() == support.report(f"--first -r {rules}", puzzles)["status"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("limit", [1, 2, 234, 235])
def test_counting_agrees_with_the_command(rules: str, limit: int) -> None:
    expected = support.report(f"count --rules {rules} --limit {limit}", MIXED)
    batch = numplace.count_batch(MIXED, rules=rules, limit=limit)
    assert batch.statuses.tolist() == expected["status"]
    assert batch.counts.tolist() == [int(count) for count in expected["count"]]
    assert batch.exact.tolist() == [exact == "true" for exact in expected["exact"]]
    assert batch.rules.tolist() == expected["rules"]


def test_a_count_stops_at_a_million_or_at_its_timeout() -> None:
    assert numplace.count(EMPTY, timeout=0) == numplace.Counted(
        "multiple", 10**6, False, "diagonal"
    )
    for limit in (0, None):
        counted = numplace.count(EMPTY, limit=limit, timeout=0.01)
        assert (counted.status, counted.exact) == ("timeout", False)


@pytest.mark.parametrize("threads", [None, 0, 1, 3])
def test_a_long_batch_keeps_its_order_and_its_input(threads: int | None) -> None:
    kinds = np.random.default_rng(16).integers(len(MIXED), size=5000)
    puzzles = np.array([array(puzzle) for puzzle in MIXED])[kinds]
    before, few = puzzles.copy(), numplace.solve_batch(MIXED)
    batch = numplace.solve_batch(puzzles, threads=threads)
    np.testing.assert_array_equal(batch.statuses, few.statuses[kinds])
    np.testing.assert_array_equal(batch.solutions, few.solutions[kinds])
    np.testing.assert_array_equal(puzzles, before)


def test_results_can_be_pickled() -> None:
    batch = pickle.loads(pickle.dumps(numplace.solve_batch([PUZZLE])))
    assert (batch.statuses.tolist(), lines(batch.solutions)) == (["unique"], [SOLUTION])


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("rules", "thermo"),
        ("limit", -1),
        ("limit", 2**64),
        ("timeout", -1),
        ("timeout", float("nan")),
        ("threads", -1),
        ("threads", 1025),
    ],
)
def test_a_wrong_option_is_named(option: str, value: object) -> None:
    with pytest.raises(ValueError, match=f"^{option}: "):
        numplace.count_batch([], **{option: value})


def test_solutions_are_listed_from_the_smallest() -> None:
    expected = sorted(support.solutions(PUZZLE, "classic"))
    for limit, cut in [(None, False), (234, False), (233, True), (1, True)]:
        listed = numplace.solutions(PUZZLE, rules="classic", limit=limit)
        assert (listed.status, listed.cut, listed.rules) == ("multiple", cut, "classic")
        assert lines(listed.solutions) == expected[:limit]
    assert numplace.solutions("." * 16, rules="classic", size=4).solutions.shape == (288, 4, 4)


@pytest.mark.parametrize("rules", RULES)
def test_a_list_starts_with_what_solving_gives(rules: str) -> None:
    listed = numplace.solutions_batch(MIXED, rules=rules, limit=1)
    solved = numplace.solve_batch(MIXED, rules=rules)
    assert listed.statuses.tolist() == solved.statuses.tolist()
    assert listed.rules.tolist() == solved.rules.tolist()
    assert listed.cut.tolist() == (solved.statuses == "multiple").tolist()
    firsts = [line(found[0]) if len(found) else EMPTY for found in listed.solutions]
    assert firsts == lines(solved.solutions)
    assert numplace.solutions_batch([]).solutions == []
