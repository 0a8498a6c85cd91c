//! Long and live input.

use std::io::{BufRead, BufReader, Write};

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

#[test]
fn results_keep_the_order_of_the_input() {
    let mut puzzles = minimal_puzzles(20_000);
    (0..20_000).step_by(997).for_each(|at| puzzles[at] = &EXAMPLE[1..]);
    let expected: Vec<&str> =
        puzzles.iter().map(|&puzzle| if puzzle.len() == 81 { puzzle } else { "" }).collect();
    for threads in [1, 5] {
        let ran = feed(&format!("-f csv -j {threads}"), &lines(&puzzles)).exits(2);
        assert_eq!(ran.column("puzzle"), expected);
        assert!((1..).zip(ran.column("line")).all(|(n, line)| line == n.to_string()));
        assert_eq!(ran.column("index"), ran.column("line"));
        let mut solved =
            puzzles.iter().zip(ran.column("solution")).filter(|(puzzle, _)| puzzle.len() == 81);
        assert!(solved.all(|(puzzle, solution)| is_solution(puzzle, &solution, true)));
    }
}

#[test]
fn a_header_holds_for_blocks_that_are_scanned_in_parallel() {
    let puzzles = minimal_puzzles(8000);
    let rows: String = puzzles.iter().map(|puzzle| format!("{EMPTY},{puzzle}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("set.csv", format!("mask,puzzle\n{rows}"));
    assert_eq!(sandbox.run("set.csv -f csv -j4").column("puzzle"), puzzles);
}

#[test]
fn a_waiting_writer_gets_each_answer() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("-f line").spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let exchanges = [
        (lines(&[EXAMPLE]), EXAMPLE_SOLUTION),
        (numplace(EXAMPLE), EXAMPLE_SOLUTION),
        (numplace(UNSOLVABLE), "unsolvable"),
        (format!("\n{}1        ;\n\n", numplace(EXAMPLE)), "malformed"),
        (format!("{EXAMPLE}\r"), EXAMPLE_SOLUTION),
    ];
    for (question, answer) in exchanges {
        stdin.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(answers.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
