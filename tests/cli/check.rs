//! `check`.

use crate::run::{Sandbox, feed, lines};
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

#[test]
fn the_summary_counts_answers_and_they_can_be_required() {
    let input = format!("puzzle,solution\n{EXAMPLE},{EXAMPLE_SOLUTION}\n{EXAMPLE},\n{EXAMPLE},\n");
    feed("check", &input).exits(0).says("1 answer verified; 2 records had none");
    let ran = feed("check --require-answers -f line", &input).exits(1);
    assert_eq!(ran.lines(), ["unique", "no-answer", "no-answer"]);
}

#[test]
fn alternating_lines_get_a_hint_and_can_be_paired() {
    let wrong = disguised(EXAMPLE_SOLUTION);
    let input = lines(&[EXAMPLE, EXAMPLE_SOLUTION, EXAMPLE, &wrong]);
    feed("check", &input).exits(0).says("4 puzzles").says("--answers-follow");
    let paired = feed("check --answers-follow -f line", &input).exits(1);
    assert_eq!(paired.lines(), ["unique", "wrong-answer"]);
    assert!(!paired.stderr.contains("hint"));
    assert!(!feed("check", &lines(&[EXAMPLE_SOLUTION, &wrong])).stderr.contains("hint"));
}

#[test]
fn a_duplicate_names_its_original() {
    let sandbox = Sandbox::new();
    let mut many = minimal_puzzles(1000);
    many.push(EXAMPLE);
    sandbox
        .write("a", lines(&many))
        .write("b", lines(&[&disguised(many[700]), EXAMPLE, &disguised(EXAMPLE)]));
    let ran = sandbox.run("check --duplicates a b -j3").exits(1);
    let disguise = "with cells moved or digits relabelled";
    assert_eq!(
        ran.lines(),
        [
            format!("b:1: duplicate: equivalent to a:701, {disguise}"),
            "b:2: duplicate: an exact copy of a:1001".into(),
            format!("b:3: duplicate: equivalent to a:1001, {disguise}"),
        ]
    );
    sandbox.run("check a b").exits(0);
}

#[test]
fn equivalence_follows_the_rules() {
    // Swapping two rows breaks the diagonals.
    let swapped = format!("{}{}{}", &EXAMPLE[9..18], &EXAMPLE[..9], &EXAMPLE[18..]);
    let input = lines(&[EXAMPLE, &swapped]);
    assert_eq!(feed("check --duplicates -r classic -f line", &input).lines()[1], "duplicate");
    assert_ne!(feed("check --duplicates -f line", &input).lines()[1], "duplicate");
}

#[test]
fn minimality_can_be_by_symmetric_groups() {
    let puzzles = feed("generate -n 20 --seed 2 --symmetry rotational -f line", "").stdout;
    feed("check --minimal --symmetry rotational", &puzzles).exits(0);
    feed("check --minimal", &puzzles).exits(1);

    let first = &puzzles[..81];
    let (solution, cell) = (&solutions(first, true, 1)[0], first.find('.').unwrap());
    let add = |puzzle: &str, cell: usize| with_cell(puzzle, cell, solution.as_bytes()[cell].into());
    let ran = feed("check --minimal --symmetry rotational", &add(&add(first, cell), 80 - cell));
    assert!(ran.exits(1).stdout.contains("can be removed, with its symmetric group"));
    feed("check --symmetry rotational", first).exits(2).says("--minimal");
}

/// The weaker engine needs far more guesses.
#[test]
fn minimality_is_probed_with_the_engine_that_is_reported() {
    let puzzle = minimal_puzzles(1)[0];
    let guesses = |args: &str| {
        feed(&format!("check -f csv --isolate {args}"), puzzle).column("guesses")[0]
            .parse::<u64>()
            .unwrap()
    };
    let of_probes = |engine: &str| {
        guesses(&format!("--engine {engine} --minimal")) - guesses(&format!("--engine {engine}"))
    };
    assert!(of_probes("singles") > 5 * of_probes("simd"));
}
