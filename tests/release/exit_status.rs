//! The exit statuses that the manual lists.

use crate::run::{feed, lines};
use crate::support::*;

#[test]
fn each_kind_of_input_keeps_its_exit_status() {
    let inputs = [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC, &EXAMPLE[1..], ""];
    let commands = [
        ("solve", [0, 0, 1, 1, 2, 2]),
        ("--first --rules auto", [0, 0, 1, 0, 2, 2]),
        ("check", [0, 1, 1, 1, 2, 2]),
        ("check --minimal", [1, 1, 1, 1, 2, 2]),
        ("check -r x --duplicates --require-answers", [1, 1, 1, 1, 2, 2]),
        ("count --limit 5", [0, 0, 1, 1, 2, 2]),
        ("enumerate --limit 2", [0, 0, 1, 1, 2, 2]),
        ("rate", [0, 1, 1, 1, 2, 2]),
        ("explain --steps 1", [0, 1, 1, 1, 2, 2]),
        ("filter -r x --status unique --invert", [0, 0, 0, 0, 2, 2]),
        ("filter --solutions", [0, 0, 1, 1, 2, 2]),
        ("bench --runs 1 -j1", [0, 0, 1, 1, 2, 2]),
        ("--no-such-flag", [2; 6]),
    ];
    for (command, codes) in commands {
        assert_eq!(inputs.map(|input| feed(command, &lines(&[input])).code), codes, "{command}");
    }
}
