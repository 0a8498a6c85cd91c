//! `--minimise`, `--minimal`, `--technique` and lists of difficulties.

use crate::run::{feed, lines, table};
use crate::support::*;

fn clues(puzzle: &str) -> Vec<usize> {
    puzzle.match_indices(char::is_numeric).map(|(cell, _)| cell).collect()
}

#[test]
fn a_minimised_puzzle_needs_every_clue_that_is_left() {
    let input = lines(&[EXAMPLE, EXAMPLE_SOLUTION]);
    let minimised = feed("filter --minimise", &input).exits(0);
    assert_eq!(minimised.stdout, feed("filter --minimize -j1", &input).stdout);
    for (puzzle, original) in minimised.lines().into_iter().zip([EXAMPLE, EXAMPLE_SOLUTION]) {
        assert_eq!(solutions(puzzle, true, 2).len(), 1);
        for cell in clues(puzzle) {
            assert_eq!(puzzle.as_bytes()[cell], original.as_bytes()[cell]);
            assert_eq!(solutions(&with_cell(puzzle, cell, '.'), true, 2).len(), 2);
        }
    }
    let all = format!("{input}{EMPTY}\n{}", minimised.stdout);
    let minimal = feed("filter --minimal", &all).exits(0).says("2 not-minimal, 1 multiple");
    assert_eq!(minimal.stdout, minimised.stdout);
    assert_eq!(
        feed("filter --minimise", EMPTY).exits(1).says("multiple; it is written as it was").lines(),
        [EMPTY]
    );
}

#[test]
fn minimising_keeps_a_symmetry_and_comes_before_the_conditions() {
    let args = "filter --minimise --symmetry rotational --clues ..40 --columns puzzle,rating";
    let row = &table(&feed(args, EXAMPLE_SOLUTION).exits(0).stdout)[0];
    let cells = clues(&row["puzzle"]);
    assert!(cells.iter().all(|cell| cells.contains(&(80 - cell))));
    assert_eq!(feed("rate -f line", &row["puzzle"]).lines(), [&row["rating"]]);
    assert_eq!(feed("filter --minimal --symmetry rotational", &row["puzzle"]).lines().len(), 1);
    feed("filter --symmetry rotational", EXAMPLE).exits(2).says("--minimise");
}

#[test]
fn puzzles_are_made_and_kept_by_their_hardest_step() {
    let made = feed("generate -n 3 --seed 1 -r classic --technique x-wing -f line", "").exits(0);
    let rated = feed("rate -r classic -f csv", &made.stdout);
    assert_eq!(rated.column("technique"), ["x-wing"; 3]);
    let easy = feed("generate -n 3 --seed 1 -r classic --difficulty easy -f line", "").stdout;
    let kept = feed("filter -r classic --technique swordfish,x-wing", &(easy + &made.stdout));
    assert_eq!(kept.exits(0).says("3 outside --technique").stdout, made.stdout);
    feed("generate --technique x-wing --difficulty easy", "").exits(2);
    let both = feed("generate -n 2 --seed 1 -r classic --technique naked-pair,x-wing -f line", "");
    let techniques = feed("rate -r classic -f csv", &both.stdout).column("technique");
    assert_eq!(techniques, ["naked pair", "naked pair", "x-wing", "x-wing"]);
}

#[test]
fn a_list_of_difficulties_makes_some_of_each_in_order() {
    let made = |levels: &str| {
        feed(&format!("generate -n 3 --seed 1 --start 2 -f line --difficulty {levels}"), "").stdout
    };
    let all = made("hard,easy,medium");
    assert_eq!(all, made("hard") + &made("easy") + &made("medium"));
    assert_eq!(feed("filter --difficulty easy,hard", &all).stdout, made("hard,easy"));
}
