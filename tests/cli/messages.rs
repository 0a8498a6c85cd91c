//! Notices, hints, and the messages that explain others.

use crate::run::{Sandbox, feed};
use crate::support::*;

#[test]
fn a_lost_row_is_named_however_many_problems_it_causes() {
    let mut rows: Vec<String> = Vec::new();
    for puzzle in minimal_puzzles(300) {
        rows.extend(numplace(puzzle).lines().map(|row| format!("{row}\n")));
    }
    rows.remove(9 * 20 + 4);
    // The grid at line 181 is the damaged one, but its shifted rows happen to have solutions.
    for flags in ["", "-q"] {
        let ran = feed(flags, &rows.concat()).exits(2).says("left over").says("may be shifted");
        let ran = ran.says("The first of them to fail is at line 190");
        assert!(!ran.stderr.contains("classic"), "{}", ran.stderr);
    }
}

#[test]
fn a_pdf_is_refused_with_the_way_to_make_one() {
    feed("-o x.pdf", EXAMPLE).exits(2).says("-o book.html").says("--print-to-pdf");
}

#[test]
fn the_help_of_check_leads_with_its_own_flags() {
    let help = feed("check --help", "").stdout;
    let places = ["--minimal", "--glob", "--isolate"].map(|flag| help.find(flag).unwrap());
    assert!(places.is_sorted(), "{help}");
}

#[test]
fn a_notice_shows_when_quiet_and_fails_only_a_strict_run() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", format!("{EXAMPLE}\n# {CLASSIC}\n")).write("clean.txt", EXAMPLE);
    for command in ["solve", "check", "count", "rate", "enumerate", "explain", "filter"] {
        sandbox.run(&format!("{command} q.txt")).exits(0).says("; 1 notice");
        sandbox.run(&format!("{command} q.txt -q")).exits(0).says("q.txt:2: notice: ");
        sandbox.run(&format!("{command} q.txt -q --strict")).exits(2).says("--strict");
        sandbox.run(&format!("{command} clean.txt --strict")).exits(0);
    }
}

#[test]
fn many_notices_are_summed_up() {
    let input = format!("{EXAMPLE}\n# {CLASSIC}\n").repeat(25);
    let ran = feed("", &input).says("; 25 notices").says("15 more notices").says("<stdin>:22 on");
    assert_eq!(ran.stderr.matches(": notice: ").count(), 10);
    assert_eq!(feed("-v", &input).stderr.matches(": notice: ").count(), 25);
}
