//! The check that the command and Python share.

use numplace_core::{Answer, Board, Checks, NamesDigits, Remark, Rules, Size, Solver, Status};

use crate::{Draft, all_grids, board, plain};

#[test]
fn a_check_agrees_with_the_list_of_solutions() {
    let (mut random, grids) = (fastrand::Rng::with_seed(3), all_grids());
    let drafts: Vec<Draft> = (0..400).map(|_| Draft::random(&mut random, &grids)).collect();
    let answer = |draft: &Draft| match (random.bool(), draft.solutions(&grids).pop()) {
        (true, Some(solution)) => solution,
        _ => board(&grids[random.usize(..grids.len())]),
    };
    let boards: Vec<Board> = drafts.iter().map(answer).collect();
    let answers: Vec<Answer> = boards.iter().cloned().map(Answer::from).collect();
    let puzzles: Vec<_> = drafts.iter().map(Draft::puzzle).collect();
    let checks = Checks { names_differences: true, ..Checks::default() };

    let all = Solver::default().check_batch(&puzzles, &answers, &checks);
    for ((draft, answer), checked) in drafts.iter().zip(&boards).zip(&all) {
        let solutions = draft.solutions(&grids);
        assert_eq!(checked.review.is_answer_right, solutions.contains(answer), "{draft:?}");
        match &solutions[..] {
            [] => assert!(matches!(checked.status(), Status::Unsolvable | Status::Conflict)),
            [only] if only == answer => assert_eq!(checked.status(), Status::Unique),
            [_] => assert_eq!(checked.status(), Status::WrongAnswer),
            [first, .., last] => {
                assert_eq!(checked.status(), Status::Multiple);
                let cells = Size::MIN.all_cells().filter(|&it| first.get(it) != last.get(it));
                assert_eq!(
                    checked.review.remarks.last(),
                    Some(&Remark::Differences(cells.collect()))
                );
            }
        }
    }
    for status in [Status::Unique, Status::WrongAnswer, Status::Multiple, Status::Unsolvable] {
        assert!(all.iter().any(|checked| checked.status() == status), "{status}");
    }
}

#[test]
fn a_fault_of_the_answer_comes_before_a_spare_clue() {
    let puzzle = plain("1......4.3....2.", Rules::Diagonal);
    let strict = Checks { requires_answer: true, requires_minimal: true, ..Checks::default() };
    let given = |text: &str| Answer::from(text.parse::<Board>().unwrap());
    for (answer, status, remark) in [
        (Answer::Absent, "no-answer", "the record has no answer"),
        (Answer::Illegible, "wrong-answer", "the answer is not a grid of 16 cells"),
        (given(&"1".repeat(36)), "wrong-answer", "the answer is not a grid of 16 cells"),
        (
            given("1.32321423414123"),
            "wrong-answer",
            "the answer is blank at r1c2, where the solution has D",
        ),
        (given("1432321423414123"), "not-minimal", "the clue A at r1c1 can be removed"),
    ] {
        let checked = Solver::default().check(&puzzle, &answer, &strict);
        assert_eq!(status.parse(), Ok(checked.status()));
        let in_letters = |it: &Remark| it.in_symbols(|digit| char::from(b'@' + digit)).to_string();
        assert_eq!(Vec::from_iter(checked.review.remarks.iter().map(in_letters)), [remark]);
    }
    let unanswered = Solver::default().check_batch(&[puzzle], &[], &Checks::default());
    assert_eq!(unanswered[0].status(), Status::Unique);
}
