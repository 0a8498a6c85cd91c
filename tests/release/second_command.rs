//! The command, against what commit bea66b9 wrote.

use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::run::{Sandbox, feed, lines, project};
use crate::support::*;

/// The columns that depend on the machine or on the engine's tuning.
const MEASURED: [&str; 3] = ["time_ns", "guesses", "work"];

fn recorded(name: &str) -> Vec<u8> {
    fs::read(project("tests/release/bea66b9").join(name)).unwrap()
}

/// Each recorded file, and the arguments that wrote it.
fn commands() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("bea66b9/commands.tsv").lines().map(|line| line.split_once('\t').unwrap())
}

fn with_old_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let inputs = ["input.txt", "answers.csv", "diagonal.txt", "classic.txt"];
    for name in commands().map(|(name, _)| name).chain(inputs) {
        sandbox.write(name, recorded(name));
    }
    sandbox
}

fn text(name: &str, bytes: &[u8]) -> String {
    let mut text = String::new();
    match name.ends_with(".gz") {
        true => flate2::read::MultiGzDecoder::new(bytes).read_to_string(&mut text),
        false => { bytes }.read_to_string(&mut text),
    }
    .unwrap();
    text
}

/// For each file in `folder`: its name, what the release wrote, and what is written today.
fn old_and_new(folder: &str) -> Vec<(&'static str, String, String)> {
    let sandbox = with_old_files();
    let write_again = |(name, arguments): (&'static str, &str)| {
        fs::remove_file(sandbox.path(name)).unwrap();
        let ran = sandbox.run(&format!("{arguments} {name}"));
        let new = fs::read(sandbox.path(name)).unwrap_or_else(|_| panic!("{name}: {ran:#?}"));
        (name, text(name, &recorded(name)), text(name, &new))
    };
    commands().filter(|(name, _)| name.starts_with(folder)).map(write_again).collect()
}

/// A table's rows, header first, or an object's keys and values in their order. Of a value that
/// `varies`, only the type is kept. Text for people gives `None`.
fn fields(name: &str, text: &str, varies: fn(&str) -> bool) -> Option<Vec<Vec<String>>> {
    let delimiter = match Path::new(name.trim_end_matches(".gz")).extension()?.to_str()? {
        "csv" => b',',
        "tsv" => b'\t',
        "jsonl" => return Some(text.lines().map(|line| members(line, varies)).collect()),
        _ => return None,
    };
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    let header: Vec<String> = reader.headers().unwrap().iter().map(String::from).collect();
    let mut rows = vec![header.clone()];
    for row in reader.records().map(Result::unwrap) {
        let kept = header.iter().zip(&row).filter(|(column, _)| !varies(column));
        rows.push(kept.map(|(_, value)| value.to_owned()).collect());
    }
    Some(rows)
}

fn members(line: &str, varies: fn(&str) -> bool) -> Vec<String> {
    let object: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
    let mut members: Vec<_> = object.into_iter().collect();
    members.sort_by_key(|(key, _)| line.find(&format!("\"{key}\":")));
    let show = |(key, value): (String, Value)| match value {
        Value::Number(_) if varies(&key) => format!("{key}: a number"),
        Value::String(_) if varies(&key) => format!("{key}: a string"),
        value => format!("{key}: {value}"),
    };
    members.into_iter().map(show).collect()
}

/// These hold graded seeds, ratings, canonical forms, scrambles and every format of puzzles.
#[test]
fn puzzles_are_written_byte_for_byte() {
    for (name, old, new) in old_and_new("puzzles/") {
        assert_eq!(old, new, "{name}");
    }
}

#[test]
fn reports_keep_their_columns_keys_and_values() {
    for (name, old, new) in old_and_new("reports/") {
        let varies = |column: &str| MEASURED.contains(&column);
        assert_eq!(fields(name, &old, varies), fields(name, &new, varies), "{name}");
        let has_times = ["solve", "rate", "count"].iter().any(|command| name.contains(command));
        if name.ends_with(".line") || name.ends_with(".text") && !has_times {
            assert_eq!(old, new, "{name}");
        }
    }
}

#[test]
fn benchmarks_and_comparisons_keep_their_columns_and_keys() {
    for (name, old, new) in old_and_new("measures/") {
        let varies = |column: &str| {
            ["_ns", "_per_", "percent", "version", "cpu", "backend"]
                .iter()
                .any(|part| column.contains(part))
        };
        assert_eq!(fields(name, &old, varies), fields(name, &new, varies), "{name}");
    }
}

#[test]
fn old_files_read_back_as_their_puzzles() {
    let sandbox = with_old_files();
    for line in include_str!("bea66b9/read-back.tsv").lines() {
        let name = line.split('\t').next().unwrap();
        let ran = sandbox.run(&format!("filter --format line {name}"));
        let read = ran.lines();
        let (first, last) = (read.first().unwrap_or(&""), read.last().unwrap_or(&""));
        assert_eq!(format!("{name}\t{}\t{first}\t{last}", read.len()), line, "{}", ran.stderr);
    }
}

#[test]
fn a_walk_knows_old_reports_books_and_plots() {
    let sandbox = with_old_files();
    // Solutions on bare lines are a list of full grids, as far as anyone can tell.
    fs::remove_file(sandbox.path("reports/enumerate.line")).unwrap();
    for folder in ["reports", "measures", "pictures"] {
        sandbox.write(format!("{folder}/input.txt"), lines(&[EXAMPLE, EXAMPLE]));
        sandbox.run(folder).exits(0).says("2 puzzles");
    }
    for name in ["rate.csv", "enumerate.jsonl", "explain.text", "solve.csv.gz"] {
        sandbox.run(&format!("reports -f csv -o reports/{name}")).exits(0);
    }
}

#[test]
fn old_reports_compare_as_unchanged() {
    let sandbox = with_old_files();
    let pairs = [("solve", "solve.tsv"), ("solve", "solve.csv.gz"), ("rate", "rate.jsonl")];
    for (command, old) in pairs {
        sandbox.run(&format!("{command} input.txt -o new.csv"));
        let ran = sandbox.run(&format!("compare reports/{old} new.csv")).exits(0);
        assert!(ran.stdout.contains("4 puzzles in both; no verdict changed"), "{ran:?}");
    }
}

#[test]
fn exit_codes_stay() {
    let inputs = [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC, &EXAMPLE[1..], ""];
    let commands = [
        ("rate", [0, 1, 1, 1, 2, 2]),
        ("explain --steps 1", [0, 1, 1, 1, 2, 2]),
        ("enumerate --limit 2", [0, 0, 1, 1, 2, 2]),
        ("check --duplicates --require-answers", [1, 1, 1, 1, 2, 2]),
        ("filter --status unique --invert", [0, 0, 0, 0, 2, 2]),
        ("filter --solutions", [0, 0, 1, 1, 2, 2]),
    ];
    for (command, codes) in commands {
        assert_eq!(inputs.map(|input| feed(command, &lines(&[input])).code), codes, "{command}");
    }
}
