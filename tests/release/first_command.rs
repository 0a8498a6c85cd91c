//! The command, against what commit 04826aa wrote.

use std::fs;

use crate::run::{Sandbox, feed, lines, project, table};
use crate::support::*;

fn with_old_files() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(project("tests/release/04826aa")).unwrap().flatten() {
        sandbox.write(file.file_name(), fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn old_reports_read_back_as_their_puzzles() {
    let sandbox = with_old_files();
    let reports =
        "solve.csv solve.jsonl solve.grid excel.csv headless.csv check.csv count.csv count.jsonl";
    for report in reports.split(' ') {
        let mut puzzles = sandbox.run(&format!("{report} -f csv")).column("puzzle");
        puzzles.retain(|puzzle| !puzzle.is_empty());
        assert_eq!(puzzles, [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC], "{report}");
    }
}

#[test]
fn a_walk_knows_old_reports_and_may_replace_them() {
    let sandbox = with_old_files();
    // Solutions on bare lines are a list of full grids, as far as anyone can tell.
    sandbox.run(". -o solve.line").says("5 records");
    fs::remove_file(sandbox.path("solve.line")).unwrap();
    for name in sandbox.names("").iter().filter(|name| *name != "input.txt") {
        sandbox.run(&format!(". -f csv -o {name}")).says("5 records");
    }
}

#[test]
fn old_reports_compare_as_unchanged() {
    let sandbox = with_old_files();
    sandbox.run("input.txt -o new.csv");
    for old in ["solve.csv", "solve.jsonl", "excel.csv", "headless.csv"] {
        let ran = sandbox.run(&format!("compare {old} new.csv")).exits(0);
        assert!(ran.stdout.contains("4 puzzles in both; no verdict changed"), "{ran:?}");
    }
}

#[test]
fn tables_keep_their_columns_and_values() {
    let sandbox = with_old_files();
    let commands = [
        ("solve.csv", "solve"),
        ("excel.csv", "solve --excel"),
        ("check.csv", "check"),
        ("count.csv", "count --limit 9"),
    ];
    for (old, command) in commands {
        let (old, new) =
            (sandbox.read(old), sandbox.run(&format!("{command} input.txt -f csv")).stdout);
        assert_eq!(old.split_inclusive('\n').next(), new.split_inclusive('\n').next());
        let [old, new] = [old, new].map(|text| {
            let mut rows = table(&text);
            rows.iter_mut()
                .for_each(|row| row.retain(|name, _| name != "time_ns" && name != "guesses"));
            rows
        });
        assert_eq!(old, new, "{command}");
    }
    let bench = sandbox.run("bench input.txt --runs 1 -j1 -f csv").stdout;
    assert_eq!(bench.lines().next(), sandbox.read("bench.csv").lines().next());
    assert_eq!(sandbox.run("input.txt -f line").stdout, sandbox.read("solve.line"));
    assert_eq!(sandbox.run("check input.txt").stdout, sandbox.read("check.text"));
}

#[test]
fn objects_keep_their_keys_and_types() {
    let sandbox = with_old_files();
    let masked = |text: &str| {
        let cost =
            |field: &str| ["\"guesses\":", "\"time_ns\":"].iter().any(|key| field.starts_with(key));
        let mask = |field: &str| match cost(field) && !field.ends_with("null") {
            true => field.trim_end_matches(char::is_numeric).to_owned(),
            false => field.to_owned(),
        };
        text.split(',').map(mask).collect::<Vec<_>>()
    };
    for (old, command) in [("solve.jsonl", "solve"), ("count.jsonl", "count --limit 9")] {
        let new = sandbox.run(&format!("{command} input.txt -f jsonl")).stdout;
        assert_eq!(masked(&sandbox.read(old)), masked(&new));
    }
}

#[test]
fn exit_codes_stay() {
    let inputs = [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC, &EXAMPLE[1..], ""];
    let commands = [
        ("solve", [0, 0, 1, 1, 2, 2]),
        ("--first --rules auto", [0, 0, 1, 0, 2, 2]),
        ("check", [0, 1, 1, 1, 2, 2]),
        ("check --minimal", [1, 1, 1, 1, 2, 2]),
        ("count --limit 5", [0, 0, 1, 1, 2, 2]),
        ("bench --runs 1 -j1 -f table", [0, 0, 1, 1, 2, 2]),
        ("--no-such-flag", [2; 6]),
    ];
    for (command, codes) in commands {
        assert_eq!(inputs.map(|input| feed(command, &lines(&[input])).code), codes, "{command}");
    }
}

/// Each line has some flags, and the first and the last of their first 1,100 puzzles.
#[test]
fn seeds_keep_their_puzzles() {
    for line in include_str!("seeds.tsv").lines() {
        let (flags, expected) = line.split_once('\t').unwrap();
        let made = feed(&format!("generate -n 1100 -f line {flags}"), "").exits(0);
        assert_eq!(format!("{}\t{}", made.lines()[0], made.lines()[1099]), expected);
    }
}
