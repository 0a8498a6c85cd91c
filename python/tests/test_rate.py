import numpy as np
import pytest

import numplace
import support
from support import CLASSIC, HARD, MIXED, PUZZLE, SOLUTION, array, lines

# Sudoku Explainer rates it 7.1 under classic rules.
EXPERT = ".23..6.8......91...8.1..4..2.......7...8.....678.1......7.3.2...3...4.7....5.1.6."


def test_a_rating_is_a_number_with_a_level_and_a_technique() -> None:
    rated = numplace.rate(EXPERT, rules="classic")
    assert (rated.status, rated.rating, rated.level) == ("unique", 7.1, "expert")
    last_cell = numplace.Rated("unique", 1.0, "easy", "last cell")
    assert numplace.rate("." + SOLUTION[1:]) == last_cell
    assert numplace.rate(SOLUTION) == numplace.Rated("unique", 0.0, "easy", None)


@pytest.mark.parametrize("rules", ["diagonal", "classic", "auto"])
def test_rating_agrees_with_the_command(rules: str) -> None:
    puzzles = MIXED + support.sample("classic.txt")[:30]
    expected = support.report(f"rate --rules {rules}", puzzles)
    batch = numplace.rate_batch(puzzles, rules=rules)
    assert batch.statuses.tolist() == expected["status"]
    np.testing.assert_array_equal(batch.ratings, [float(it or "nan") for it in expected["rating"]])
    assert batch.levels.tolist() == [level or None for level in expected["level"]]
    assert batch.techniques.tolist() == [name or None for name in expected["technique"]]


def test_only_a_proper_puzzle_is_rated_or_explained() -> None:
    statuses = numplace.solve_batch(MIXED).statuses
    rated, explained = numplace.rate_batch(MIXED), numplace.explain_batch(MIXED)
    assert rated.statuses.tolist() == explained.statuses.tolist() == statuses.tolist()
    assert np.isnan(rated.ratings).tolist() == (statuses != "unique").tolist()
    assert numplace.rate(CLASSIC) == numplace.Rated("conflict", None, None, None)
    assert numplace.explain(PUZZLE, rules="classic") == numplace.Explained("multiple", [])


@pytest.mark.parametrize(("puzzle", "rules"), [(PUZZLE, "diagonal"), (EXPERT, "classic")])
def test_the_steps_solve_the_puzzle(puzzle: str, rules: str) -> None:
    [solution] = map(array, support.solutions(puzzle, rules))
    grid, explained = array(puzzle), numplace.explain(puzzle, rules=rules)
    for step in explained.steps:
        for row, column, digit in step.placements:
            assert f"r{row + 1}c{column + 1}" in str(step)
            grid[row, column] = digit
        assert all(solution[row, column] != digit for row, column, digit in step.removals)
    np.testing.assert_array_equal(grid, solution)
    hardest = max(explained.steps, key=lambda step: step.rating)
    rated = numplace.rate(puzzle, rules=rules)
    assert (hardest.rating, hardest.technique) == (rated.rating, rated.technique)
    hints = numplace.explain(puzzle, rules=rules, steps=2)
    assert hints == numplace.Explained("unique", explained.steps[:2])


def test_a_long_batch_of_explanations_keeps_its_order() -> None:
    batch = numplace.explain_batch(MIXED * 100, steps=1)
    assert batch.steps == [numplace.explain(puzzle, steps=1).steps for puzzle in MIXED] * 100


def test_a_timeout_leaves_a_lower_bound() -> None:
    rated = numplace.rate(HARD, rules="classic", timeout=1e-6)
    assert rated.status == "timeout"
    assert rated.rating < 10
    assert numplace.explain(HARD, rules="classic", timeout=1e-6).status == "timeout"


def test_a_chain_comes_with_its_links() -> None:
    steps = numplace.explain(EXPERT, rules="classic").steps
    assert [bool(step.links) for step in steps] == [step.rating >= 6.5 for step in steps]
    for step in steps:
        for chain in step.links:
            for at, link in enumerate(chain):
                assert f"r{link.row + 1}c{link.column + 1}" in step.text
                # A placed digit rules others out, and ruling digits out places one.
                assert all(it < at and chain[it].is_on != link.is_on for it in link.premises)
            assert any(link.premises for link in chain)


def test_the_opening_is_that_of_the_steps() -> None:
    puzzles = lines(numplace.generate_batch(6, seed=4, difficulty="7.0..8.0").puzzles)
    openings = numplace.rate_opening_batch(puzzles)
    assert openings.ep.max() > 2
    for at, steps in enumerate(numplace.explain_batch(puzzles).steps):
        placing = next(number for number, step in enumerate(steps) if step.placements)
        expected = max(step.rating for step in steps[: placing + 1]), steps[0].rating
        assert (openings.ep[at], openings.ed[at]) == expected
        assert numplace.rate_opening(puzzles[at]) == numplace.Opening("unique", *expected)
    assert numplace.rate_opening(CLASSIC) == numplace.Opening("conflict", None, None)
