//! `--columns`, and users' text in tables.

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

#[test]
fn columns_are_chosen_ordered_and_added() {
    let chosen = "--columns status,line,clues";
    assert_eq!(feed(chosen, EXAMPLE).stdout, "status,line,clues\r\nunique,1,28\r\n");
    assert_eq!(
        feed(&format!("{chosen} -f tsv"), EXAMPLE).stdout,
        "status\tline\tclues\nunique\t1\t28\n"
    );
    let json = feed(&format!("{chosen} -f jsonl"), EXAMPLE).stdout;
    assert_eq!(json, "{\"status\":\"unique\",\"line\":1,\"clues\":28}\n");
    let header = |args: &str| feed(args, EXAMPLE).lines()[0].to_owned();
    assert_eq!(header("count --columns +work,level"), header("count -f csv") + ",work,level");
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    feed("--columns puzzle,soluton", EXAMPLE).exits(2).says("\"soluton\"").says("status, solution");
    feed("--columns +count", EXAMPLE).exits(2).says("input.NAME");
    feed("--columns puzzle -f line", EXAMPLE).exits(2).says("csv, tsv or jsonl");
    feed("--columns input.idd", &format!("id,puzzle\n1,{EXAMPLE}\n")).says("no record has a field");
}

#[test]
fn equivalents_share_a_canonical_column() {
    let forms =
        feed("--columns canonical", &lines(&[EXAMPLE, &disguised(EXAMPLE)])).column("canonical");
    assert_eq!(forms[0], forms[1]);
    assert!(forms[0].as_str() < EXAMPLE && solutions(&forms[0], true, 2).len() == 1);
}

#[test]
fn the_answer_is_as_submitted() {
    let wrong = disguised(EXAMPLE_SOLUTION);
    let input = format!("puzzle,solution\n{EXAMPLE},{wrong}\n{EXAMPLE},\n{EXAMPLE},9.7E+80\n");
    assert_eq!(feed("check --columns +answer", &input).column("answer"), [&wrong, "", "9.7E+80"]);
}

#[test]
fn fields_are_copied_as_text() {
    let ids = ["007", "1.50", "-3", "a,\"b\"\nc", "=1+1", "＝1", "＠a", " +x"];
    let rows: String =
        ids.iter().map(|id| format!("\"{}\",{EXAMPLE}\n", id.replace('"', "\"\""))).collect();
    let input = format!("id,puzzle\n{rows}");
    let copied = feed("--columns input.id,status", &input).exits(0).column("input.id");
    assert_eq!(copied, ["007", "1.50", "-3", ids[3], "'=1+1", "'＝1", "'＠a", "' +x"]);
    let objects = feed("--columns input.id -f jsonl", &input).objects();
    assert_eq!(objects.iter().map(|it| &it["input.id"]).collect::<Vec<_>>(), ids);
    assert_eq!(feed("--columns input.id --excel", &input).column("input.id")[0], "=\"007\"");

    let json = format!("{{\"id\": 1.50, \"puzzle\": \"{EXAMPLE}\"}}\n");
    assert_eq!(feed("--columns input.id", &json).column("input.id"), ["1.50"]);
}

#[test]
fn names_neither_run_as_formulas_nor_steer_a_terminal() {
    let sandbox = Sandbox::new();
    for name in ["＝a", "＋a", "－a", "＠a"] {
        let sources = sandbox.write(name, EXAMPLE).run(&format!("{name} -f csv")).column("source");
        assert_eq!(sources, [format!("./{name}")]);
    }
    let name = "a\u{7f}\u{9b}\u{202e}\u{200f}\u{2066}";
    let ran = sandbox.write(name, EXAMPLE).run(&format!("{name} -f jsonl"));
    assert!(ran.stdout.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{ran:?}");
    assert_eq!(ran.objects()[0]["source"], name);
}

#[test]
fn a_field_that_a_spreadsheet_would_split_is_quoted() {
    for text in ["x;=2+3;", "x\t=2+3"] {
        let input = format!("puzzle,note\n{EXAMPLE},\"{text}\"\n");
        for command in ["--columns input.note", "--columns input.note --excel", "filter -f csv"] {
            let ran = feed(command, &input).exits(0);
            assert!(ran.stdout.ends_with(&format!("\"{text}\"\r\n")), "{ran:?}");
        }
    }
}
