//! `bench`.

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

#[test]
fn each_combination_has_a_row() {
    let sandbox = Sandbox::new();
    sandbox.write("a", lines(&[EXAMPLE; 4])).write("b/1", numplace(EXAMPLE));
    let ran = sandbox
        .run(
            "bench a b --engine simd,singles --threads 1,2 --runs 2 --budget 0 -f csv --plot p.svg",
        )
        .exits(0);
    let header = "source,engine,threads,puzzles,puzzles_per_second,p50_ns,p99_ns,max_ns,guesses_per_puzzle,timeouts,";
    assert!(ran.stdout.starts_with(header));
    assert_eq!(ran.column("engine")[..4], ["simd", "simd", "singles", "singles"]);
    assert_eq!(ran.column("threads")[..4], ["1", "2", "1", "2"]);
    assert_eq!(ran.column("puzzles")[3..5], ["4", "1"]);
    assert!(ran.column("puzzles_per_second").iter().all(|rate| rate.parse::<f64>().unwrap() > 0.0));
    assert!(sandbox.read("p.svg").contains("singles, 2 threads"));
}

#[test]
fn only_puzzles_that_all_finish_are_compared() {
    let endless: String = UNSOLVABLE.chars().rev().collect();
    let input = lines(&[&endless, EXAMPLE_SOLUTION]);
    let args = "bench --engine simd,backtrack -j1 --runs 1 --timeout 200ms";
    let ran = feed(&format!("{args} -f csv"), &input).says("compared on only 1 of 2 puzzles");
    assert_eq!([ran.column("puzzles"), ran.column("timeouts")], [["1", "1"], ["0", "1"]]);
    assert!(feed(args, &input).stdout.contains("compared on only 1 of 2 puzzles"));
}

#[test]
fn bad_input_is_treated_as_in_solving() {
    let ran = feed("bench -j1 --runs 1 -f csv", &lines(&[EXAMPLE, &EXAMPLE[1..]]))
        .exits(2)
        .says("<stdin>:2: malformed");
    assert_eq!(ran.column("puzzles"), ["1"]);
    feed("bench", "").exits(2).says("no puzzles");
}
