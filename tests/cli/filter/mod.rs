//! `filter`.

mod choosing;
mod fields;
pub mod variants;

use crate::run::{Sandbox, feed, lines, table};
use crate::support::*;

const MIXED: [&str; 5] = [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC, EXAMPLE_SOLUTION];

fn kept(args: &str, puzzles: &[&str]) -> Vec<String> {
    let ran = feed(&format!("filter {args}"), &lines(puzzles)).exits(0);
    ran.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn whatever_is_written_reads_back() {
    let blank_edges = format!("{}{}{}", &EMPTY[..9], &EXAMPLE[9..72], &EMPTY[..9]);
    let mut puzzles = vec![&blank_edges[..], EMPTY, EMPTY];
    puzzles.extend(MIXED.into_iter().chain(minimal_puzzles(100)));
    for format in ["line", "numplace", "grid", "csv", "tsv", "jsonl", "csv --excel"] {
        for more in ["", "--blank 0", "--blank .", "--solutions", "--solutions --blank 0"] {
            let written = feed(&format!("filter -f {format} {more}"), &lines(&puzzles)).stdout;
            assert_eq!(feed("filter", &written).exits(0).lines(), puzzles, "{format} {more}");
        }
    }
}

#[test]
fn solutions_are_written_as_answers() {
    for format in ["line", "numplace", "grid", "csv", "jsonl"] {
        let written = feed(&format!("filter --solutions -f {format}"), &lines(&minimal_puzzles(9)));
        feed("check --require-answers", &written.exits(0).stdout)
            .exits(0)
            .says("9 answers verified");
    }
    feed("filter --solutions", UNSOLVABLE).exits(1).says("<stdin>:1: unsolvable");
}

#[test]
fn conditions_keep_and_invert() {
    assert_eq!(kept("-r x --status unique,multiple", &MIXED), [EXAMPLE, EMPTY, EXAMPLE_SOLUTION]);
    assert_eq!(kept("-r x --status unique,multiple --invert", &MIXED), [UNSOLVABLE, CLASSIC]);
    assert_eq!(kept("--status unique --rules auto --clues ..80", &MIXED), [EXAMPLE, CLASSIC]);
    assert_eq!(kept("--clues 9..28", &MIXED), [EXAMPLE, UNSOLVABLE, CLASSIC]);
    assert_eq!(kept("--clues 28..", &MIXED), [EXAMPLE, EXAMPLE_SOLUTION]);
    assert_eq!(kept("--clues 0", &MIXED), [EMPTY]);
    assert_eq!(kept("--clues 1.. --limit 2", &MIXED), [EXAMPLE, UNSOLVABLE]);
    for wrong in ["--clues 30..20", "--clues 99", "--status good", "--difficulty tough"] {
        feed(&format!("filter {wrong}"), EXAMPLE).exits(2);
    }
}

#[test]
fn difficulty_agrees_with_rate() {
    let puzzles = feed("generate -n 60 --seed 1 --min-clues 27 -f line", "").stdout;
    let rated = table(&feed("rate -f csv", &puzzles).stdout);
    for level in ["easy", "medium", "expert"] {
        let of_level = rated.iter().filter(|row| row["level"] == level);
        let expected: Vec<&str> = of_level.map(|row| &row["puzzle"][..]).collect();
        assert!(!expected.is_empty());
        assert_eq!(feed(&format!("filter --difficulty {level}"), &puzzles).lines(), expected);
        let others =
            feed(&format!("filter --difficulty {level} --invert --columns level"), &puzzles);
        assert_eq!(
            others.column("level").iter().filter(|it| !["", level].contains(&&it[..])).count(),
            60 - expected.len()
        );
    }
}

#[test]
fn the_summary_says_why_puzzles_went() {
    let input = lines(&[EXAMPLE, EMPTY, UNSOLVABLE, &EXAMPLE[1..], &disguised(EXAMPLE)]);
    let ran = feed("filter --clues 1.. --status unique --distinct", &input).exits(2);
    assert_eq!(ran.lines(), [EXAMPLE]);
    ran.says("<stdin>:4: malformed").says(
        "5 records: 1 kept; dropped 1 outside --clues, 1 unsolvable, 1 duplicate, 1 malformed",
    );
    assert_eq!(feed("filter --invert --clues 28", &lines(&[&EXAMPLE[1..]])).exits(2).stdout, "");
}

#[test]
fn the_first_of_each_class_is_kept_in_order() {
    let originals = minimal_puzzles(1000);
    let copies: Vec<String> = originals.iter().rev().map(|puzzle| disguised(puzzle)).collect();
    let all: Vec<&str> = originals.iter().copied().chain(copies.iter().map(|it| &it[..])).collect();
    assert_eq!(kept("--distinct -j3", &all.repeat(5)), originals);
    assert_eq!(kept("--distinct --invert -j3", &all), copies);
}

#[test]
fn another_collection_is_kept_out() {
    let (sandbox, puzzles) = (Sandbox::new(), minimal_puzzles(4));
    sandbox
        .write("all", lines(&puzzles))
        .write("test/a", disguised(puzzles[1]))
        .write("b", puzzles[3]);
    assert_eq!(
        sandbox.run("filter all --not-in test --not-in b").lines(),
        [puzzles[0], puzzles[2]]
    );
    assert_eq!(sandbox.run("filter all --not-in typo").exits(2).stdout, "");
    sandbox.run("filter all --not-in b -o b").exits(2).says("also an input");
    sandbox.write("b", lines(&[puzzles[3], &EXAMPLE[1..]])).run("filter all --not-in b").exits(2);
}

#[test]
fn classic_puzzles_under_assumed_rules_get_a_hint() {
    feed("filter --distinct", CLASSIC).exits(2).says("--rules classic");
    assert!(!feed("filter", CLASSIC).stderr.contains("hint"));
}

#[test]
fn a_limit_ends_the_run_though_the_input_stays_open() {
    use std::io::Write;
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("filter --limit 2").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(lines(&[EXAMPLE, EMPTY]).as_bytes()).unwrap();
    assert_eq!(crate::run::Ran::wait_for(child).exits(0).lines(), [EXAMPLE, EMPTY]);
}

#[test]
fn an_answer_is_transformed_with_its_puzzle() {
    let input =
        format!("id,quiz,label\n{}", format!("007,{EXAMPLE},{EXAMPLE_SOLUTION}\n").repeat(20));
    for (flags, least_forms) in [("--canonical", 1), ("--scramble 5", 19)] {
        let ran = feed(&format!("filter {flags} -f csv -j1"), &input).exits(0);
        assert_eq!(ran.stdout, feed(&format!("filter {flags} -f csv -j3"), &input).stdout);
        for row in table(&ran.stdout) {
            assert!(row["id"] == "007" && row["quiz"] != EXAMPLE);
            assert!(is_solution(&row["quiz"], &row["label"], true));
        }
        let forms: std::collections::HashSet<_> = ran.column("quiz").into_iter().collect();
        assert!(forms.len() >= least_forms);
        assert_eq!(feed("filter --distinct", &ran.stdout).lines().len(), 1);
    }
    assert_ne!(kept("--scramble 1", &[EXAMPLE]), kept("--scramble 2", &[EXAMPLE]));
}

#[test]
fn a_folder_gets_a_file_for_each_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&MIXED));
    sandbox
        .run("filter . -r x --status unique -f numplace --into good")
        .exits(0)
        .says("5 puzzles: 2 kept");
    assert_eq!(sandbox.names("good"), ["q1.txt", "q2.txt"]);
    assert_eq!(sandbox.read("good/q1.txt"), numplace(EXAMPLE));
    sandbox.run("filter . --into good").exits(2).says("not empty");
    sandbox.run("filter in.txt --limit 1 -f csv --into good").exits(0);
    assert_eq!(sandbox.read("good/q3.csv"), format!("puzzle\r\n{EXAMPLE}\r\n"));
}

#[test]
fn a_collection_to_keep_out_is_read_whole_or_not_at_all() {
    let (sandbox, puzzles) = (Sandbox::new(), minimal_puzzles(3));
    sandbox.write("all", lines(&puzzles)).write("test/a", puzzles[0]);
    sandbox.feed("rate -o test/b.csv --plot test/b.svg", puzzles[1]).exits(0);
    assert_eq!(sandbox.run("filter all --not-in test").exits(0).lines(), [puzzles[2]]);
    sandbox.write("test/c.xz", b"\xfd7zXZ\0\0\x04");
    assert_eq!(sandbox.run("filter all --not-in test").exits(2).stdout, "");
}

#[test]
fn input_without_a_puzzle_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "").write("keep", EXAMPLE).run("filter empty -o keep").exits(2);
    assert_eq!(sandbox.read("keep"), EXAMPLE);
}

#[cfg(unix)]
#[test]
fn a_folder_that_vanishes_during_the_run_is_named_as_the_cause() {
    let script = "mkdir out; { until [ -n \"$(ls -A out)\" ]; do sleep 0.01; done; rm -r out; \
                  numplace generate -q --seed 1; } | numplace filter -o out/kept.txt";
    let ran = Sandbox::new().shell(script).exits(2).says("its folder was removed");
    assert!(!ran.stderr.contains("results are in"));
}
