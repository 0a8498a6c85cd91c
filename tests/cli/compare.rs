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

/// The exit status of comparing two reports on [`EXAMPLE`], each of one row under `columns`.
fn verdict(columns: &str, old: &str, new: &str) -> i32 {
    let [old, new] = [old, new].map(|row| format!("puzzle,{columns}\n{EXAMPLE},{row}\n"));
    let codes = [compare(&old, &new, "").code, compare(&new, &old, "").code];
    assert_eq!(codes[0], codes[1], "{old}{new}");
    codes[0]
}

#[test]
fn a_result_that_went_blank_or_is_contradicted_is_a_change() {
    let unique = format!("unique,{EXAMPLE_SOLUTION}");
    let cases = [
        ("status,solution", &*unique, "unique,", 1),
        ("status,solution", &unique, &unique[6..], 1),
        ("status,solution", &unique, "unique,9.78E+80", 2),
        ("status,solution,rating", &format!("{unique},2.6"), &format!("{unique},2.8"), 1),
        ("count,exact", "234,true", "234.0,True", 0),
        ("count,exact", "234,true", "235,True", 1),
        ("count,exact", "234,TRUE", "235,1", 1),
        ("count,exact", "234,true", ",", 1),
        ("count,exact", "234,true", "100,False", 0),
        ("count,exact", "234,true", "256,False", 1),
        ("count,exact", "9,false", "100,false", 0),
        ("count,exact", "234,true", "234,perhaps", 2),
        ("count", "234", "235", 1),
        ("rating", "9.0", "9", 0),
        ("rating", "9.0", "8.4+", 0),
        ("rating", "9.0", "9.1+", 1),
        ("rating", "9.0", "", 1),
        ("line", "1", "1", 2),
    ];
    for (columns, old, new, code) in cases {
        assert_eq!(verdict(columns, old, new), code, "{columns}: {old} against {new}");
    }
}

#[test]
fn first_solutions_may_differ_only_if_both_are_right() {
    let row = |solution: &str| format!("classic,solved,{solution}");
    let code = |new: &str| verdict("rules,status,solution", &row(EXAMPLE_SOLUTION), &row(new));
    let other = solutions(EXAMPLE, false, 999).remove(0);
    let wrong = [String::new(), disguised(&other), with_cell(&other, 0, '5'), EXAMPLE.to_owned()];
    assert!(other != EXAMPLE_SOLUTION && code(&other) == 0);
    assert_eq!(wrong.map(|solution| code(&solution)), [1; 4]);
}

#[test]
fn the_compared_columns_are_named_and_strict_allows_no_gap() {
    let ours = format!("{HEADER}{EXAMPLE},diagonal,unique,{EXAMPLE_SOLUTION},shared,5,1\n");
    let theirs = format!("puzzle,solution\n{},{EXAMPLE_SOLUTION}\n", EXAMPLE.replace('.', "0"));
    let words = compare(&ours, &theirs, "").exits(0).stdout;
    assert!(words.contains("Columns compared: solution\n"), "{words}");
    assert!(words.contains("in only one report: status\n"), "{words}");
    let same = compare(&ours, &ours, "--strict").exits(0).stdout;
    assert!(same.contains("Columns compared: status, solution, time_ns\n"), "{same}");
    for gap in [&theirs, HEADER] {
        compare(&ours, gap, "--strict").exits(1).says("--strict needs");
    }
}

#[test]
fn reports_are_read_however_they_were_saved_or_joined() {
    let sandbox = Sandbox::new();
    let puzzles = minimal_puzzles(6);
    sandbox.write("all", lines(&puzzles)).write("a", lines(&puzzles[..2]));
    sandbox.write("puzzle", lines(&puzzles[2..]));
    let report = |args: &str| sandbox.run(args).stdout;
    let utf16 = |text: String| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let mut files = vec![
        utf16(report("all -f csv")),
        utf16(report("all -f jsonl")),
        format!("\u{feff}{}", report("all -f jsonl")).into(),
        report("all -f csv").replace("\r\n", "\r").into(),
    ];
    let formats =
        ["--excel", "-f tsv", "-f jsonl", "-f csv --no-header", "--columns solution,status,puzzle"];
    for (first, second) in formats.iter().flat_map(|first| formats.map(|second| (first, second))) {
        files.push((report(&format!("a {first}")) + &report(&format!("puzzle {second}"))).into());
    }
    sandbox.run("all -o old.csv");
    for file in files {
        let ran = sandbox.write("new", &file).run("compare old.csv new --strict");
        assert_eq!(ran.code, 0, "{}\n{ran:#?}", String::from_utf8_lossy(&file));
    }

    let damaged = report("all -f csv").replace(puzzles[3], "12");
    sandbox.write("new", damaged).run("compare old.csv new").exits(2).says("new: line 5: ");
    let cut = report("all -f csv").rsplit_once(",unique").unwrap().0.to_owned();
    sandbox.write("new", cut).run("compare old.csv new").exits(2).says("new: line 7: ");
}

#[test]
fn every_size_and_rule_is_compared() {
    let report = |rows: &[&str]| format!("puzzle,rules,regions,solution\n{}", lines(rows));
    let marks = format!("{},windoku+x,,{EXAMPLE_SOLUTION}", "123456789".repeat(81));
    let large = format!("a{},classic,,", "0".repeat(255));
    let rows = "1...............,jigsaw,1111222233334444,1234214334124321";
    let columns = "1...............,jigsaw,1234123412341234,1234214334214312";
    let old = report(&[&marks, &large, rows, columns]);
    let new = report(&[columns, rows, &large.replacen('a', "A", 1).replace('0', "."), &marks]);
    compare(&old, &new, "--strict").exits(0);
    let changed = compare(&old, &new.replace("4312", "4321"), "-f csv").exits(1);
    assert_eq!(changed.column("change"), ["result", "same", "same", "same"]);
    assert_eq!(changed.column("rules")[3], "diagonal+windoku");
    compare(&old, &new, "--size 9").exits(2).says("old: line 3: a puzzle of size 16");
}

#[test]
fn a_report_made_without_rules_is_not_passed_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[CLASSIC])).run("in.txt -o assumed.csv").exits(1);
    sandbox.run("in.txt -r classic -o classic.csv").exits(0);
    sandbox.run("compare assumed.csv classic.csv").exits(1).says("--rules");
    sandbox.run("compare classic.csv assumed.csv").exits(1).says("--rules");
    sandbox.run("compare assumed.csv assumed.csv").exits(0).says("--rules");
    assert_eq!(sandbox.run("compare classic.csv classic.csv").exits(0).stderr, "");
}

#[test]
fn a_jigsaw_is_matched_wherever_a_report_has_its_regions() {
    let (givens, rows, columns) = ("1...............", "1111222233334444", "1234123412341234");
    let whole = format!("puzzle,status\n{givens}|{rows},unique\n{givens}|{columns},multiple\n");
    let apart = format!(
        "puzzle,regions,status\n{givens},abcdabcdabcdabcd,multiple\n{givens},{rows},unique\n"
    );
    let without = format!("puzzle,status\n{givens},unique\n{givens},multiple\n");
    compare(&whole, &apart, "--strict").exits(0);
    compare(&whole, &without, "--strict").exits(0);
    assert_eq!(compare(&whole, &apart, "-f csv").column("puzzle")[1], format!("{givens}|{rows}"));
}

#[test]
fn killers_are_told_apart_by_their_cages() {
    let (empty, low, high) = (".".repeat(16), "3:r1c1,r1c2 7:r1c3,r1c4", "7:r1c1,r1c2");
    let whole = format!("puzzle,status\n\"{empty} {low}\",unique\n\"{empty} {high}\",multiple\n");
    let apart = format!(
        "puzzle,cages,status\n{empty},\"{high}\",multiple\n{empty},\"7:r1c4,r1c3 3:r1c1,r1c2\",unique\n"
    );
    compare(&whole, &apart, "--strict").exits(0);
    let other = compare(&whole, &apart.replace(high, "6:r1c1,r1c2"), "-f csv").exits(0);
    assert_eq!(other.column("change"), ["only-new", "same", "only-old"]);
    assert_eq!(other.column("puzzle")[1], format!("{empty} {low}"));
}
