import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import numplace
import support
from support import EMPTY, MIXED, PUZZLE, SOLUTION, array, line, lines

SWAPPED = SOLUTION[1] + SOLUTION[0] + SOLUTION[2:]
ANSWERS = [SOLUTION, SWAPPED, "." + SOLUTION[1:], SOLUTION[1:], SOLUTION[::-1], ""]


@pytest.mark.parametrize("rules", ["diagonal", "classic", "auto"])
@pytest.mark.parametrize("minimal", [False, True])
def test_checking_agrees_with_the_command(rules: str, minimal: bool) -> None:
    rows = [(puzzle, answer) for puzzle in MIXED for answer in ANSWERS]
    table = ["puzzle,solution", *map(",".join, rows)]
    flags = f"--rules {rules} --require-answers" + " --minimal" * minimal
    expected = support.report(f"check {flags}", table)
    checked = numplace.check_batch(*zip(*rows, strict=True), rules=rules, minimal=minimal)
    assert checked.statuses.tolist() == expected["status"]
    assert checked.rules.tolist() == expected["rules"]
    assert lines(checked.solutions) == [solution or EMPTY for solution in expected["solution"]]
    singles = [numplace.check(*row, rules=rules, minimal=minimal) for row in rows]
    assert [one.status for one in singles] == expected["status"]
    assert [one.correct for one in singles] == checked.correct.tolist()


def test_any_of_several_solutions_is_correct() -> None:
    answers = [*support.solutions(PUZZLE, "classic"), SWAPPED, SOLUTION[::-1], PUZZLE]
    checked = numplace.check_batch([PUZZLE] * len(answers), answers, rules="classic")
    assert set(checked.statuses) == {"multiple"}
    assert checked.correct.tolist() == [True] * 234 + [False] * 3


def test_a_wrong_answer_is_explained() -> None:
    checked = numplace.check(PUZZLE, "." + SOLUTION[1:])
    assert checked.status == "wrong-answer"
    assert checked.detail == "the answer is blank at r1c1, where the solution has 9"
    assert line(checked.solution) == SOLUTION


def test_garbage_is_a_wrong_answer_and_a_gap_is_no_answer() -> None:
    garbage = ["I give up", [[1, 2], [3]], 7, array(SOLUTION) + 256.0, f"{SOLUTION}\n{SOLUTION}"]
    gaps = [None, float("nan"), pd.NA, "", EMPTY]
    checked = numplace.check_batch([PUZZLE] * 11, [SOLUTION, *garbage, *gaps])
    assert checked.statuses.tolist() == ["unique"] + ["wrong-answer"] * 5 + ["no-answer"] * 5
    assert checked.correct.tolist() == [True] + [False] * 10
    for column in (pd.Series, pa.array):
        checked = numplace.check_batch([PUZZLE] * 2, column([SOLUTION, None]))
        assert checked.statuses.tolist() == ["unique", "no-answer"]


def test_no_answer_passes_only_if_none_was_promised() -> None:
    assert numplace.check(PUZZLE).status == "unique"
    assert numplace.check(PUZZLE, None).status == "no-answer"
    assert numplace.check(PUZZLE, require_answers=True).status == "no-answer"
    assert numplace.check(PUZZLE, None, require_answers=False).status == "unique"
    data = numplace.read(io.StringIO(f"{PUZZLE},{SWAPPED}\n{PUZZLE}\n"))
    assert numplace.check_batch(data).statuses.tolist() == ["wrong-answer", "unique"]
    assert numplace.check_batch(data.puzzles, data.answers).statuses[1] == "no-answer"


def test_no_value_of_an_answer_wraps_around() -> None:
    answers = np.array([array(SOLUTION)] * 3000, np.int16)
    answers[[1, 2500], 4, 4] += np.array([256, -256], np.int16)
    for form in (answers, answers.reshape(-1, 81), answers.tolist()):
        checked = numplace.check_batch([PUZZLE] * 3000, form)
        assert np.flatnonzero(~checked.correct).tolist() == [1, 2500]
        assert checked.statuses[2500] == "wrong-answer"


@pytest.mark.parametrize(
    "answers", [[SOLUTION], [SOLUTION] * 3, np.ones((1, 81), int), np.ones((2, 9, 9))]
)
def test_answers_that_do_not_line_up_are_refused(answers: object) -> None:
    with pytest.raises(ValueError, match=r"^answers: "):
        numplace.check_batch([PUZZLE] * 2, answers)


def test_a_chosen_field_is_scored_as_by_the_command() -> None:
    attempts = [SOLUTION, "I give up", "", SOLUTION[::-1], SOLUTION[1:]]
    rows = ["puzzle,solution,guess", *(f"{PUZZLE},{SOLUTION},{it}" for it in attempts)]
    checked = numplace.check_batch(
        numplace.read(io.StringIO("\n".join(rows)), answer_field="guess")
    )
    assert checked.statuses.tolist() == support.report("check --answer-field guess", rows)["status"]
    assert checked.correct.tolist() == [True, False, False, False, False]
