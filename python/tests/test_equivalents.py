import io

import numpy as np
import pytest

import numplace
import support
from support import CLASSIC, PUZZLE, SOLUTION, array, line, lines


def test_a_canonical_form_is_the_smallest_equivalent() -> None:
    lone_clue = "7" + "." * 80
    assert line(numplace.canonical(lone_clue)) == "." * 80 + "1"
    # Only classic rules let a clue leave the centre.
    centre = "." * 40 + "7" + "." * 40
    assert line(numplace.canonical(centre)) == centre.replace("7", "1")
    assert line(numplace.canonical(centre, rules="classic")) == "." * 80 + "1"


@pytest.mark.parametrize("rules", ["diagonal", "classic"])
def test_scrambled_copies_differ_and_share_a_form(rules: str) -> None:
    copies = numplace.scramble_batch(np.broadcast_to(array(PUZZLE), (5000, 9, 9)), 7, rules=rules)
    assert len(set(lines(copies))) > 4990
    assert line(copies[0]) == line(numplace.scramble(PUZZLE, 7, rules=rules))
    forms = numplace.canonical_batch(copies, rules=rules)
    assert set(lines(forms)) == {line(numplace.canonical(PUZZLE, rules=rules))}


@pytest.mark.parametrize("rules", ["diagonal", "classic"])
def test_equivalents_are_those_of_the_command(rules: str) -> None:
    puzzles = support.sample("minimal.txt") * 3
    forms = support.command(f"filter --rules {rules} --canonical", puzzles).split()
    assert lines(numplace.canonical_batch(puzzles, rules=rules)) == forms
    copies = support.command(f"filter --rules {rules} --scramble 7", puzzles).split()
    assert lines(numplace.scramble_batch(puzzles, 7, rules=rules)) == copies


def test_one_seed_keeps_puzzles_and_solutions_in_step() -> None:
    puzzles = numplace.scramble_batch([PUZZLE] * 3000, seed=7, threads=1)
    solutions = numplace.scramble_batch([SOLUTION] * 3000, seed=7, threads=3)
    np.testing.assert_array_equal(numplace.solve_batch(puzzles).solutions, solutions)


def test_without_a_seed_each_call_differs() -> None:
    assert len({line(numplace.scramble(PUZZLE)) for _ in range(5)}) > 1


def test_equivalence_needs_fixed_rules() -> None:
    with pytest.raises(ValueError, match="choose from diagonal, classic"):
        numplace.canonical(PUZZLE, rules="auto")


@pytest.mark.parametrize("function", ["canonical", "scramble", "minimise"])
def test_assumed_rules_transform_no_classic_puzzle(function: str) -> None:
    one, many = getattr(numplace, function), getattr(numplace, f"{function}_batch")
    records = numplace.read(io.StringIO(f"{PUZZLE}\n{CLASSIC}\n"))
    with pytest.raises(ValueError, match='rules="classic"'):
        one(CLASSIC)
    for puzzles in ([PUZZLE, CLASSIC], records):
        with pytest.raises(ValueError, match=r'^puzzles\[1\]: .*rules="classic"'):
            many(puzzles)
        many(puzzles, rules="classic")
        many(puzzles, rules="diagonal")
    many(numplace.read(io.StringIO(f"puzzle,rules\n{PUZZLE},\n{CLASSIC},classic\n")))
