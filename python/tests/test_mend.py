import itertools

import pytest

import numplace
import support
from support import CLASSIC, EMPTY, PUZZLE, UNSOLVABLE, array, line, lines

AMBIGUOUS = PUZZLE[:60] + "." * 21


def count(puzzle: str) -> int:
    """The number of solutions under diagonal rules, up to two."""
    return len(list(itertools.islice(support.solutions(puzzle, "diagonal"), 2)))


@pytest.mark.parametrize(
    ("draft", "status"),
    [(UNSOLVABLE, "unsolvable"), ("5" + PUZZLE[1:], "conflict"), (AMBIGUOUS, "multiple")],
)
def test_each_suggestion_does_what_it_says(draft: str, status: str) -> None:
    suggested = numplace.suggest(draft)
    assert (suggested.status, suggested.suggestions[0].unique) == (status, True)
    for suggestion in suggested.suggestions:
        grid = array(draft)
        for row, column, digit in suggestion.removed:
            assert grid[row, column] == digit
            grid[row, column] = 0
        for row, column, digit in suggestion.added:
            assert f"r{row + 1}c{column + 1}" in str(suggestion)
            grid[row, column] = digit
        assert line(grid) == line(suggestion.puzzle)
        assert count(line(grid)) == (1 if suggestion.unique else 2)


def test_every_spare_clue_is_suggested() -> None:
    batch = numplace.suggest_batch([PUZZLE], minimal=True)
    thinner = [PUZZLE[:at] + "." + PUZZLE[at + 1 :] for at in range(81) if PUZZLE[at] != "."]
    expected = [puzzle for puzzle in thinner if count(puzzle) == 1]
    assert [line(suggestion.puzzle) for suggestion in batch.suggestions[0]] == expected
    assert numplace.suggest(PUZZLE).suggestions == []


@pytest.mark.parametrize("symmetry", ["none", "rotational"])
def test_minimising_agrees_with_the_command(symmetry: str) -> None:
    puzzles = lines(numplace.generate_batch(5, seed=1, min_clues=40, symmetry=symmetry).puzzles)
    expected = support.command(f"filter --minimise --symmetry {symmetry}", puzzles).split()
    batch = numplace.minimise_batch([*puzzles, CLASSIC], symmetry=symmetry, rules="diagonal")
    assert (lines(batch.puzzles), batch.statuses[-1]) == ([*expected, EMPTY], "conflict")
    assert line(numplace.minimize(puzzles[0], symmetry=symmetry).puzzle) == expected[0]
    checked = numplace.check_batch(expected, minimal=True, symmetry=symmetry)
    assert set(checked.statuses) == {"unique"}
    assert numplace.minimise(EMPTY).puzzle is None
