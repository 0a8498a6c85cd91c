//! `compare`.

use crate::run::{Ran, Sandbox, lines, table};
use crate::support::*;

const HEADER: &str = "puzzle,rules,status,solution,timing,time_ns,work\n";

/// A report on 200 puzzles, in which number `n` takes `time(n)` and as much work as its number.
fn report(time: impl Fn(u64) -> u64) -> String {
    let row = |(n, puzzle)| {
        format!("{puzzle},diagonal,unique,{EXAMPLE_SOLUTION},shared,{},{n}\n", time(n))
    };
    HEADER.to_owned() + &(1..).zip(minimal_puzzles(200)).map(row).collect::<String>()
}

fn compare(old: &str, new: &str, args: &str) -> Ran {
    Sandbox::new().write("old", old).write("new", new).run(&format!("compare old new {args}"))
}

fn line<'a>(ran: &'a Ran, start: &str) -> Vec<&'a str> {
    ran.stdout.lines().find(|line| line.starts_with(start)).unwrap().split_whitespace().collect()
}

#[test]
fn ratios_have_intervals_and_can_fail_the_run() {
    let (old, doubled) = (report(|n| 1000 * n), report(|n| 2000 * n));
    let ran = compare(&old, &doubled, "").exits(0);
    assert_eq!(
        line(&ran, "total"),
        ["total", "20.1", "ms", "40.2", "ms", "2.000", "2.000", "to", "2.000"]
    );
    assert_eq!(line(&ran, "median")[1..6], ["100", "µs", "200", "µs", "2.000"]);
    assert_eq!(line(&ran, "p99")[1..3], ["198", "µs"]);
    compare(&old, &doubled, "--fail-over 99%").exits(1).says("grew by 100.0%");
    compare(&old, &doubled, "--fail-over 100%").exits(0);
    compare(&old, &doubled, "--fail-over 0% --by work").exits(0);
    compare(&doubled, &old, "--fail-over 0%").exits(0);

    let ran = compare(&old, &report(|n| if n == 7 { 2_017_000 } else { 1000 * n }), "--top 1");
    let [ratio, low, high] = [5, 6, 8].map(|at| line(&ran, "total")[at].parse::<f64>().unwrap());
    assert!(ratio == 1.1 && low < ratio && ratio < high);
    assert!(ran.lines().last().unwrap().contains(minimal_puzzles(7)[6]));
}

#[test]
fn rows_are_matched_by_puzzle_and_rules() {
    let other = disguised(EXAMPLE_SOLUTION);
    let old = format!(
        "{HEADER}{EXAMPLE},diagonal,unique,{EXAMPLE_SOLUTION},shared,5,1\n\
         {EMPTY},diagonal,multiple,{EXAMPLE_SOLUTION},shared,5,1\n\
         {CLASSIC},diagonal,conflict,,shared,5,1\n"
    );
    let new = format!(
        "{HEADER}{CLASSIC},classic,unique,{other},isolated,5,1\n\
         {EMPTY},diagonal,multiple,{other},isolated,5,1\n\
         {EXAMPLE},diagonal,timeout,,isolated,10,1\n"
    );
    let words = compare(&old, &new, "").exits(1).stdout;
    for part in [
        "unique -> timeout",
        "Changed solutions",
        "Only in the old",
        "Only in the new",
        "timing modes differ",
    ] {
        assert!(words.contains(part), "{words}");
    }
    let rows = compare(&old, &new, "-f csv").exits(1);
    assert_eq!(rows.column("change"), ["only-new", "result", "status", "only-old"]);
    assert_eq!(rows.column("time_ratio"), ["", "1.0000", "2.0000", ""]);
}

#[test]
fn real_reports_of_any_format_are_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&minimal_puzzles(50)) + "1234\n");
    sandbox.run("in.txt --columns +work -o a.csv -j1");
    sandbox.run("in.txt --columns +work -o b.jsonl.gz --isolate");
    sandbox.run("compare a.csv b.jsonl.gz --by work --fail-over 0% -o c.csv --plot c.svg").exits(0);
    assert_eq!(
        table(&sandbox.read("c.csv")).iter().filter(|row| row["change"] == "same").count(),
        50
    );
    assert!(sandbox.read("c.svg").contains("<circle"));
    sandbox.run("compare a.csv b.jsonl.gz -o a.csv").exits(2).says("also an input");
}

#[test]
fn what_cannot_be_compared_is_an_error() {
    let good = report(|n| n);
    compare(&good, "some notes\n", "").exits(2).says("new: this is no CSV or JSON Lines report");
    compare(&good.replace(",7,7\n", ",soon,7\n"), &good, "").exits(2).says("old: line 8");
    let bare = format!("puzzle,status\n{EXAMPLE},unique\n");
    compare(&bare, &bare, "--by work").exits(2).says("--columns +work");
    compare(&bare, &bare, "--fail-over 5%").exits(2);
}
