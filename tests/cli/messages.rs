//! Notices, hints, and the messages that explain others.

use crate::run::{Sandbox, feed, lines};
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

#[test]
fn writing_out_text_of_a_guessed_encoding_is_a_notice() {
    let sandbox = Sandbox::new();
    let row = [b"7,Fran\xe7ois,", EXAMPLE.as_bytes(), b"\n"].concat();
    sandbox.write("t.csv", [&b"id,name,puzzle\n"[..], &row, &row].concat());
    sandbox.run("t.csv --columns input.name").exits(0).says("--encoding").says("; 1 notice");
    sandbox.run("enumerate t.csv --columns input.name --strict").exits(2);
    sandbox.run("t.csv --columns input.id --strict").exits(0);
    let named = sandbox.run("t.csv --columns input.name --encoding windows-1252 --strict").exits(0);
    assert_eq!(named.column("input.name"), ["François"; 2]);
}

#[test]
fn the_summary_names_the_field_that_was_verified() {
    let wrong = with_cell(EXAMPLE_SOLUTION, 0, '1');
    let table = format!("puzzle,solution,prediction\n{EXAMPLE},{EXAMPLE_SOLUTION},{wrong}\n");
    feed("check", &table).exits(0).says("1 answer verified, from the field \"solution\"");
    feed("check --answer-field prediction", &table).exits(1).says("1 wrong-answer");
    let unanswered = format!("puzzle,prediction\n{EXAMPLE},\n");
    feed("check --answer-field prediction", &unanswered).exits(1).says("1 no-answer");
}

#[test]
fn the_score_counts_answers_and_blank_cells() {
    let blanks = EXAMPLE.matches('.').count();
    let wrong = with_cell(EXAMPLE_SOLUTION, 0, '1');
    let rows = [EXAMPLE_SOLUTION, &wrong, ""].map(|answer| format!("{EXAMPLE},{answer}\n"));
    let table = format!("puzzle,guess\n{}{EMPTY},\n", rows.concat());
    let ran = feed("check --answer-field guess", &table).exits(1).says("not scored: 1 record");
    let (right, all) = (2 * blanks - 1, 3 * blanks);
    let percent = (1000 * right / all) as f64 / 10.0;
    assert_eq!(
        ran.stderr.lines().last().unwrap(),
        format!(
            "score: 33.3% of 3 answers right (1), {percent:.1}% of {all} blank cells right ({right})"
        )
    );
}

#[test]
fn the_hint_names_auto_for_a_mixture() {
    feed("", &lines(&[CLASSIC; 2])).exits(1).says("try --rules classic");
    for mixture in [[CLASSIC, EXAMPLE], [EXAMPLE, CLASSIC]] {
        let ran = feed("", &lines(&mixture)).exits(1).says("--rules auto");
        assert!(!ran.stderr.contains("--rules classic"), "{ran:?}");
        feed("--rules auto", &lines(&mixture)).exits(0);
    }
    // `auto` would leave a puzzle with several classic solutions as it is.
    let ran = feed("", &lines(&[EXAMPLE, &CLASSIC.replace(['1', '2'], ".")])).exits(1);
    assert!(!ran.stderr.contains("hint"), "{ran:?}");
}

#[test]
fn nothing_is_compared_under_rules_that_were_only_assumed() {
    for command in ["check --duplicates", "--columns +canonical", "enumerate --columns +canonical"]
    {
        let input = lines(&[CLASSIC, EXAMPLE, CLASSIC]);
        let ran = feed(&format!("{command} -q -f csv"), &input).exits(2).says("--rules");
        assert_eq!(ran.column("status"), ["unsupported", "unique", "unsupported"]);
        feed(&format!("{command} -q -r diagonal"), &input).exits(1);
        feed(&format!("{command} -q"), EXAMPLE).exits(0);
    }
}
