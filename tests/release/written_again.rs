//! A release's commands still give its columns, values, ratings, canonical forms and plain seeds.

use std::fs;

use serde_json::Value;

use crate::recordings::{FIRST, SECOND, THIRD, copy_of, index, unpacked};
use crate::run::feed;

type Rows = Vec<Vec<String>>;

/// Parts of the names of the columns that depend on the machine, the version or the engine's tuning.
const MEASURED: [&str; 9] =
    ["_ns", "_per_", "percent", "version", "cpu", "backend", "guesses", "work", "ratio"];

/// Parts of the commands, and of the names of files, that the changelog says give something else now.
const CHANGED: [&str; 4] =
    ["--difficulty", "--rules auto", "small/puzzles.numplace", "small/puzzles.grid"];

/// The columns that a table may have gained.
const ADDED: [&str; 3] = ["answers", "speed", "rules"];

#[test]
fn the_commands_of_the_first_release_give_what_they_gave() {
    assert_eq!(compare_all(FIRST), 10);
}

#[test]
fn the_commands_of_the_second_release_give_what_they_gave() {
    assert_eq!(compare_all(SECOND), 45);
}

#[test]
fn the_commands_of_the_third_release_give_what_they_gave() {
    assert_eq!(compare_all(THIRD), 54);
}

/// An index's line has some flags, and the first and the last of the puzzles that they make.
#[test]
fn plain_seeds_keep_their_puzzles() {
    for (flags, expected) in [FIRST, THIRD].iter().flat_map(|it| index(it, "seeds.tsv")) {
        let made = feed(&format!("generate -f line {flags}"), "");
        let made = made.lines();
        assert_eq!(format!("{}\t{}", made[0], made[made.len() - 1]), expected, "{flags}");
    }
}

/// Runs each command of `release` again, and returns the number of files that were compared.
fn compare_all(release: &str) -> usize {
    let (old, new, mut compared) = (copy_of(release), copy_of(release), 0);
    for (name, arguments) in index(release, "commands.tsv") {
        let Some(promised) = promised_part(&name, &arguments) else { continue };
        fs::remove_file(new.path(&name)).unwrap();
        // Rules that are only assumed no longer decide a canonical form.
        let rules = if name == "reports/columns.csv" { "-r diagonal" } else { "" };
        let ran = new.run(&format!("{arguments} {name} {rules}"));
        assert!(new.path(&name).exists(), "{name}: {ran:#?}");
        let [old, new] = [&old, &new].map(|sandbox| unpacked(&sandbox.path(&name)));
        let added: Vec<&str> = ADDED.into_iter().filter(|column| !old.contains(column)).collect();
        let (old, new) =
            (promised(&old, &[]), promised(&new.replace("numplace-simd", "simd"), &added));
        assert!(!old.is_empty());
        assert_eq!(old, new, "{name}");
        compared += 1;
    }
    compared
}

/// What programs may rely on in a file. Pictures and the table of `bench` are for people alone.
fn promised_part(name: &str, arguments: &str) -> Option<fn(&str, &[&str]) -> Rows> {
    if CHANGED.iter().any(|part| arguments.contains(part) || name == *part) {
        return None;
    }
    match name.trim_end_matches(".gz").rsplit('.').next().unwrap() {
        "svg" | "html" => None,
        "text" if arguments.starts_with("bench") => None,
        "csv" => Some(|text, added| rows(text, b',', added)),
        "tsv" => Some(|text, added| rows(text, b'\t', added)),
        "jsonl" => Some(|text, added| text.lines().map(|line| members(line, added)).collect()),
        _ => {
            Some(|text, _| text.lines().filter(|it| !names_rules(it)).map(without_times).collect())
        }
    }
}

fn names_rules(line: &str) -> bool {
    line.starts_with("; rules: ") || line.starts_with("# ")
}

fn is_measured(column: &str) -> bool {
    MEASURED.iter().any(|part| column.contains(part))
}

/// The header's bytes, and then the values that are not measured, less the `added` columns.
fn rows(text: &str, delimiter: u8, added: &[&str]) -> Rows {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let first: String = text.split_inclusive('\n').take(1).collect();
    let without = |line: String, name| line.replace(&format!("{}{name}", delimiter as char), "");
    let mut rows = vec![vec![added.iter().fold(first, without)]];
    for row in reader.records().map(Result::unwrap) {
        let kept =
            header.iter().zip(&row).filter(|(it, _)| !is_measured(it) && !added.contains(it));
        rows.push(kept.map(|(_, value)| value.to_owned()).collect());
    }
    rows
}

/// An object's keys and values in their order. Of a measured value, only the type is kept.
fn members(line: &str, added: &[&str]) -> Vec<String> {
    let object: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
    let mut members: Vec<_> =
        object.into_iter().filter(|(key, _)| !added.contains(&&key[..])).collect();
    members.sort_by_key(|(key, _)| line.find(&format!("\"{key}\":")));
    let show = |(key, value): (String, Value)| match value {
        Value::Number(_) if is_measured(&key) => format!("{key}: a number"),
        Value::String(_) if is_measured(&key) => format!("{key}: a string"),
        value => format!("{key}: {value}"),
    };
    members.into_iter().map(show).collect()
}

/// The parts of a line of text, which two spaces separate, less any that is a time.
fn without_times(line: &str) -> Vec<String> {
    let is_time = |part: &str| [" ns", " µs", " ms", " s"].iter().any(|unit| part.ends_with(unit));
    line.split("  ").filter(|part| !is_time(part)).map(String::from).collect()
}
