//! `check`.

use crate::run::{feed, lines};
use crate::support::*;

#[test]
fn only_what_is_wrong_is_printed() {
    assert_eq!(feed("check", EXAMPLE).exits(0).stdout, "");
    let ran = feed("check", &lines(&[EXAMPLE, UNSOLVABLE])).exits(1);
    assert_eq!(ran.lines(), ["<stdin>:2: unsolvable: no solution under diagonal rules"]);
    feed("check", &lines(&[UNSOLVABLE, &EXAMPLE[1..]])).exits(2);
}

#[test]
fn an_ambiguous_puzzle_names_the_cells_that_differ() {
    // The digits 1 and 2 can trade places, and no others.
    let puzzle = EXAMPLE_SOLUTION.replace(['1', '2'], ".");
    let ran = feed("check -f csv", &puzzle).exits(1);
    assert_eq!(ran.column("status"), ["multiple"]);
    assert_eq!(
        ran.column("detail"),
        ["two solutions differ at r1c4 r1c9 r2c3 r2c8 r3c1 r3c6 r4c3 r4c4 and 10 more"]
    );
}

#[test]
fn answers_are_verified() {
    let answers = [
        EXAMPLE_SOLUTION,
        &with_cell(EXAMPLE_SOLUTION, 10, '9'),
        &EXAMPLE_SOLUTION[1..],
        "9.78E+80",
    ];
    for header in ["", "puzzle,solution\n"] {
        let rows: String = answers.iter().map(|answer| format!("{EXAMPLE},{answer}\n")).collect();
        let ran = feed("check -f csv", &format!("{header}{rows}{EXAMPLE},\n")).exits(1);
        assert_eq!(
            ran.column("status"),
            ["unique", "wrong-answer", "wrong-answer", "wrong-answer", "unique"]
        );
        assert_eq!(ran.column("detail")[1], "the answer has 9 at r2c2, where the solution has 4");
        feed("solve", &rows).exits(0);
    }
}

#[test]
fn minimal_names_a_clue_that_can_go() {
    feed("check --minimal", &lines(&minimal_puzzles(200))).exits(0);
    let ran = feed("check --minimal -f csv", EXAMPLE).exits(1);
    assert_eq!(ran.column("status"), ["not-minimal"]);
    let detail = ran.column("detail").remove(0);
    let place = detail.split(" at r").nth(1).unwrap().as_bytes();
    let cell = usize::from(place[0] - b'1') * 9 + usize::from(place[2] - b'1');
    assert_ne!(&EXAMPLE[cell..=cell], ".");
    feed("check", &with_cell(EXAMPLE, cell, '.')).exits(0);
}
