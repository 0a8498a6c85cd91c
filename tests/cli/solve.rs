//! Statuses, rules, engines and exit codes.

use numplace::Backend;

use crate::run::{Ran, Sandbox, feed, lines};
use crate::support::*;

#[test]
fn every_record_gets_one_status_and_the_worst_sets_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.txt",
        lines(&[
            EXAMPLE,
            EMPTY,
            UNSOLVABLE,
            &with_cell(&with_cell(EMPTY, 0, '8'), 50, '8'),
            &EXAMPLE[1..],
            EXAMPLE,
        ]),
    );
    let ran = sandbox.run("a.txt missing.txt --format csv").exits(2);
    let statuses =
        ["unique", "multiple", "unsolvable", "conflict", "malformed", "unique", "unreadable"];
    assert_eq!(ran.column("status"), statuses);
    assert_eq!(ran.column("index"), ["1", "2", "3", "4", "5", "6", "1"]);
    assert_eq!(ran.column("detail")[3], "digit 8 is at both r1c1 and r6c6 in the main diagonal");
    ran.says("a.txt:5: malformed: 80 cells")
        .says("missing.txt: unreadable: ")
        .says("7 records: 2 unique, 1 multiple");

    feed("", &lines(&[EXAMPLE, EMPTY])).exits(0);
    feed("", &lines(&[EXAMPLE, UNSOLVABLE])).exits(1);
    feed("", "; only a comment\n").exits(2).says("no puzzles");
    feed("--rules killer", EXAMPLE).exits(2);
    feed("--rules classic check", EXAMPLE).exits(2).says("the command comes before its options");
}

#[test]
fn engines_threads_and_back_ends_give_the_same_lines() {
    let input = lines(&[
        EXAMPLE,
        &EXAMPLE.replacen(char::is_numeric, ".", 5),
        UNSOLVABLE,
        CLASSIC,
        EXAMPLE_SOLUTION,
    ]);
    let expected = feed("-f line --engine backtrack", &input).stdout;
    assert!(expected.starts_with(EXAMPLE_SOLUTION));
    for args in ["--engine singles", "solve -j1", "-j 3 --isolate", "--rules x"] {
        assert_eq!(feed(&format!("{args} -f line"), &input).stdout, expected, "{args}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("in", input);
    let with = |backend: &str, args| {
        Ran::wait_for(sandbox.command(args).env("NUMPLACE_SIMD", backend).spawn().unwrap())
    };
    for backend in Backend::available().map(Backend::name) {
        assert_eq!(with(backend, "in -f line").stdout, expected);
        assert!(with(backend, "--version").stdout.contains(backend));
    }
    with("mmx", "in").exits(2).says("portable");
}

#[test]
fn the_smallest_solution_is_given() {
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    assert_eq!(feed("-f line --rules classic", EMPTY).lines(), [smallest]);
}

#[test]
fn first_proves_nothing() {
    let ran = feed("--first -f csv", &lines(&[EXAMPLE, EMPTY])).exits(0);
    assert_eq!(ran.column("status"), ["solved", "solved"]);
    assert!(is_solution(EMPTY, &ran.column("solution")[1], true));
}

#[test]
fn auto_reports_the_rules_that_it_used() {
    let ran = feed("--rules auto -f csv", &lines(&[EXAMPLE, CLASSIC, UNSOLVABLE]));
    assert_eq!(ran.column("rules"), ["diagonal", "classic", "diagonal"]);
    assert_eq!(ran.column("status"), ["unique", "unique", "unsolvable"]);
}

#[test]
fn classic_puzzles_get_one_hint_unless_the_rules_were_chosen() {
    let hints =
        |args, input: &str| feed(args, input).exits(1).stderr.matches("--rules classic").count();
    assert_eq!(hints("", &lines(&[CLASSIC; 5000])), 1);
    assert_eq!(hints("--rules diagonal", CLASSIC), 0);
    assert_eq!(hints("", UNSOLVABLE), 0);
}

#[test]
fn a_timeout_is_never_called_unsolvable() {
    // Plain backtracking meets the contradiction only in the last row.
    let late: String = UNSOLVABLE.chars().rev().collect();
    let ran =
        feed("--engine backtrack --timeout 200ms -f line", &lines(&[&late, EXAMPLE_SOLUTION]))
            .exits(1);
    assert_eq!(ran.lines(), ["timeout", EXAMPLE_SOLUTION]);
    feed("--timeout 0", EXAMPLE).exits(0);
    feed("--timeout soon", EXAMPLE).exits(2);
}

#[test]
fn problems_do_not_flood_the_terminal() {
    let input = lines(&[UNSOLVABLE; 3000]);
    let quiet = feed("-q", &input).says("2,950 more problems");
    assert_eq!(quiet.stderr.lines().count(), 51);
    assert_eq!(feed("-qv", &input).stderr.lines().count(), 3000);
    assert_eq!(feed("-q", EXAMPLE).stderr, "");
}

#[test]
fn the_input_format_can_be_forced() {
    let titled = format!("Easy\n{EXAMPLE}\n");
    assert_eq!(feed("-f line", &titled).lines(), [EXAMPLE_SOLUTION]);
    assert_eq!(
        feed("-f line --input-format line", &titled).lines(),
        ["malformed", EXAMPLE_SOLUTION]
    );
    let inputs = [
        ("numplace", numplace(EXAMPLE)),
        ("grid", format!("No. 1\n{}", numplace(EXAMPLE))),
        ("csv", format!("id,puzzle\n1,{EXAMPLE}")),
        ("jsonl", format!(r#"{{"puzzle":"{EXAMPLE}"}}"#)),
    ];
    for (format, input) in inputs {
        assert_eq!(
            feed(&format!("-f line --input-format {format}"), &input).lines(),
            [EXAMPLE_SOLUTION],
            "{format}"
        );
    }
    feed("--input-format jsonl", EXAMPLE).exits(2);
}
