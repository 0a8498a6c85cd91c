import numpy as np
import pytest

import numplace
import support
from support import line, lines


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 7},
        {"seed": 2**64 - 1, "rules": "classic"},
        {"seed": 0, "symmetry": "rotational", "min_clues": 30},
        {"seed": 1, "difficulty": "easy", "symmetry": "mirror"},
        {"seed": 1, "difficulty": "4.0..hard", "rules": "classic"},
        {"seed": 1, "difficulty": "..2.3"},
    ],
)
def test_a_seed_gives_the_puzzles_of_the_command(options: dict[str, object]) -> None:
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    expected = support.command(f"generate -n 20 --format line {flags}").split()
    assert lines(numplace.generate_batch(20, **options).puzzles) == expected
    assert lines(numplace.generate_batch(5, start=15, **options).puzzles) == expected[15:]
    assert line(numplace.generate(**options).puzzle) == expected[0]
    assert line(numplace.generate(start=7, **options).puzzle) == expected[7]


def test_a_puzzle_comes_with_its_only_solution() -> None:
    made = numplace.generate(seed=1, min_clues=30)
    assert list(support.solutions(line(made.puzzle), "diagonal")) == [line(made.solution)]
    assert (made.rating, made.level, made.technique) == (None, None, None)


def test_a_long_batch_is_one_sequence() -> None:
    whole = numplace.generate_batch(17_000, seed=1, min_clues=78, threads=1)
    end = numplace.generate_batch(1000, seed=1, min_clues=78, start=16_000)
    np.testing.assert_array_equal(whole.puzzles[16_000:], end.puzzles)
    np.testing.assert_array_equal(whole.solutions[16_000:], end.solutions)


def test_a_drawn_seed_is_told() -> None:
    first, second = numplace.generate(), numplace.generate()
    assert first.seed != second.seed
    assert line(numplace.generate(seed=first.seed).puzzle) == line(first.puzzle)


@pytest.mark.parametrize(
    ("difficulty", "lowest", "highest"),
    [
        ("hard", 3.2, 6.2),
        ("medium..hard", 1.7, 6.2),
        ("4.0..6.2", 4.0, 6.2),
        ((4, 6.2), 4.0, 6.2),
        ("..1.2", 1.0, 1.2),
        ((7.0, None), 7.0, 11.9),
        (2.3, 2.3, 2.3),
    ],
)
def test_a_difficulty_is_kept(difficulty: object, lowest: float, highest: float) -> None:
    made = numplace.generate_batch(4, seed=1, rules="classic", difficulty=difficulty)
    rated = numplace.rate_batch(made.puzzles, rules="classic")
    assert all(lowest <= rating <= highest for rating in rated.ratings)
    for column in ("ratings", "levels", "techniques"):
        np.testing.assert_array_equal(getattr(made, column), getattr(rated, column))


def test_a_difficulty_without_puzzles_is_given_up() -> None:
    with pytest.raises(ValueError, match=r"no puzzle rated 1\.3 to 1\.4"):
        numplace.generate(seed=1, rules="classic", difficulty="1.3..1.4")


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("number", -1),
        ("seed", -1),
        ("seed", 2**64),
        ("start", 2**64 - 1),
        ("rules", "auto"),
        ("symmetry", "spiral"),
        ("min_clues", 82),
        ("size", 3),
        ("technique", "guessing"),
        ("difficulty", "fiendish"),
        ("difficulty", ""),
        ("difficulty", 12),
        ("difficulty", (6.2, 4.0)),
    ],
)
def test_a_wrong_option_is_named(option: str, value: object) -> None:
    with pytest.raises(ValueError, match=f"^{option}: "):
        numplace.generate_batch(**{"number": 1, option: value})


def test_a_technique_is_that_of_the_hardest_step() -> None:
    made = numplace.generate_batch(2, seed=1, rules="classic", technique="hidden-pair")
    rated = numplace.rate_batch(made.puzzles, rules="classic")
    assert rated.techniques.tolist() == made.techniques.tolist() == ["hidden pair"] * 2


def test_a_list_of_difficulties_makes_the_puzzles_of_the_command() -> None:
    made = numplace.generate_batch(2, seed=1, start=3, difficulty="hard,easy")
    assert made.levels.tolist() == ["hard", "hard", "easy", "easy"]
    flags = "-n 2 --seed 1 --start 3 --difficulty hard,easy --format line"
    assert lines(made.puzzles) == support.command(f"generate {flags}").split()
    with pytest.raises(ValueError, match="generate_batch"):
        numplace.generate(difficulty="hard,easy")


def test_a_pattern_gets_clues_in_exactly_its_cells() -> None:
    pattern = support.array(support.PUZZLE) != 0
    made = numplace.generate_batch(3, pattern=pattern, seed=1)
    assert ((made.puzzles != 0) == pattern).all()
    for puzzle, solution in zip(made.puzzles, made.solutions, strict=True):
        assert list(support.solutions(support.line(puzzle), "diagonal")) == [support.line(solution)]
    np.testing.assert_array_equal(
        numplace.generate(pattern=support.PUZZLE, seed=1).puzzle, made.puzzles[0]
    )
    from_command = support.command("generate --pattern - -n 3 --seed 1 -f line", [support.PUZZLE])
    assert from_command.split() == support.lines(made.puzzles)
    with pytest.raises(ValueError, match="pattern"):
        numplace.generate(pattern="#" + "." * 80)


def test_an_easy_puzzle_keeps_its_clues_unless_asked() -> None:
    clues = [
        np.count_nonzero(numplace.generate(difficulty="easy", seed=1, **options).puzzle)
        for options in ({}, {"min_clues": 0})
    ]
    assert clues[0] >= 32 > clues[1]
