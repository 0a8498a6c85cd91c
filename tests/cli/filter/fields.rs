//! The fields that `filter` carries over from its input.

use serde_json::json;

use crate::run::{Sandbox, feed, table};
use crate::support::*;

#[test]
fn a_table_keeps_its_own_columns() {
    let input = format!("id,puzzle,note\r\n007,{EXAMPLE},\"a, \"\"b\"\"\nc\"\r\n8,{EMPTY},\r\n");
    assert_eq!(feed("filter -f csv", &input).exits(0).stdout, input);
    let json = feed("filter -f jsonl", &input).stdout;
    assert_eq!(feed("filter -f csv", &json).stdout, input);
    assert_eq!(
        feed("filter --solutions --columns +clues", &input).lines()[0],
        "id,puzzle,note,solution,clues"
    );
    assert_eq!(feed("filter --columns puzzle,input.id", &input).lines()[0], "puzzle,input.id");
    let typed = format!("{{\"n\":1.50,\"puzzle\":\"{EXAMPLE}\",\"tags\":[true,null]}}\n");
    assert_eq!(feed("filter -f jsonl", &typed).stdout, typed);
}

#[test]
fn no_column_is_lost_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a", EXAMPLE).write("d/b", format!("quiz,author\n{EMPTY},Ann\n"));
    assert_eq!(
        sandbox.run("filter d -f csv").exits(0).stdout,
        format!("puzzle,author\r\n{EXAMPLE},\r\n{EMPTY},Ann\r\n")
    );
    let late =
        format!("{{\"puzzle\":\"{EXAMPLE}\"}}\n{{\"puzzle\":\"{EMPTY}\",\"author\":\"Ann\"}}\n");
    feed("filter -f csv", &late).exits(1).says("\"author\"");
    assert_eq!(feed("filter -f jsonl", &late).exits(0).stdout, late);
}

#[test]
fn every_answer_column_is_transformed() {
    let input = format!("quizzes,solutions\n{EXAMPLE},{EXAMPLE_SOLUTION}\n");
    let doubled = feed("filter --solutions -f csv", &input).stdout;
    let row = &table(&feed("filter --scramble 1 -f csv", &doubled).stdout)[0];
    assert!(["solution", "solutions"].iter().all(|it| is_solution(
        &row["quizzes"],
        &row[*it],
        true
    )));
    feed("filter", &input).exits(0).says("answers are left out");
}

#[test]
fn clashing_names_lose_nothing() {
    let input = format!("source,clues\n;Ann,{EXAMPLE}\n");
    let ran = feed("filter --columns +source,clues", &input).exits(0);
    assert_eq!(
        ran.lines(),
        ["input.source,puzzle,source,clues", &format!("\";Ann\",{EXAMPLE},<stdin>,28")]
    );

    let sandbox = Sandbox::new();
    sandbox
        .write("d/a", format!("id,board\n1,{EXAMPLE}\n"))
        .write("d/b", format!("puzzle,grid\n{CLASSIC},{EMPTY}\n"));
    let merged = sandbox.run("filter d -f csv").exits(0).stdout;
    assert_eq!(feed("filter", &merged).exits(0).lines(), [EXAMPLE, CLASSIC]);
}

#[test]
fn a_table_may_be_very_wide_and_repeat_its_names() {
    let row = |field: fn(usize) -> String| (0..50_000).map(field).collect::<Vec<_>>().join(",");
    let (names, values) = (row(|at| ["a", "b", "c"][at % 3].into()), row(|at| format!("v{at}")));
    let input = format!("puzzle,{names}\r\n{EXAMPLE},{values}\r\n");
    assert!(feed("filter -f csv", &input).exits(0).stdout == input);
}

#[test]
fn surplus_fields_are_kept_or_named() {
    let (sandbox, input) = (Sandbox::new(), format!("id,puzzle\n1,{EMPTY}\n2,{EXAMPLE},a,b\n"));
    let from_file = sandbox.write("in.csv", &input).run("filter in.csv -f csv").exits(0);
    assert_eq!(from_file.lines()[2], format!("2,{EXAMPLE},a,b"));
    assert_eq!(feed("filter -f csv", &from_file.stdout).exits(0).stdout, from_file.stdout);
    let object = &feed("filter -f jsonl", &input).exits(0).objects()[1];
    assert_eq!(*object, json!({"id": "2", "puzzle": EXAMPLE, "": "a", "column 4": "b"}));
    feed("filter -f csv", &input).exits(1).says("(unnamed)");
}

#[test]
fn json_values_are_copied_as_they_are() {
    let solutions = json!([EXAMPLE_SOLUTION, disguised(EXAMPLE_SOLUTION)]);
    let input = format!(r#"{{"puzzle":"{EMPTY}","solutions":{solutions},"note":"a\ud800\n"}}"#);
    assert_eq!(feed("filter -f jsonl", &input).exits(0).lines(), [&input]);

    let input = json!({"puzzle": EXAMPLE, "solutions": [EXAMPLE_SOLUTION, EXAMPLE_SOLUTION]});
    let moved = &feed("filter -f jsonl --scramble 1", &input.to_string()).exits(0).objects()[0];
    let [puzzle, second] =
        [&moved["puzzle"], &moved["solutions"][1]].map(|it| it.as_str().unwrap());
    assert!(puzzle != EXAMPLE && is_solution(puzzle, second, true));
}

#[test]
fn writing_text_of_an_unknown_encoding_gives_a_notice() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", [b"puzzle,by\n", EXAMPLE.as_bytes(), b",Fran\xe7ois\n"].concat());
    for args in ["-f csv", "-f jsonl", "--columns input.by"] {
        sandbox.run(&format!("filter in.csv -q {args}")).exits(0).says("--encoding");
    }
    sandbox.run("filter in.csv -f csv --strict").exits(2);
    for args in ["-f line", "--columns puzzle", "-f csv --clues 0"] {
        assert_eq!(sandbox.run(&format!("filter in.csv -q {args}")).exits(0).stderr, "");
    }
    let named = sandbox.run("filter in.csv -q -f csv --encoding windows-1252").exits(0);
    assert!(named.column("by") == ["François"] && named.stderr.is_empty());
}

#[test]
fn unknown_rules_are_named_and_with_a_flag_copied() {
    let input = format!("puzzle,rules,regions\r\n{EMPTY},be fair,Asia\r\n{EMPTY},x,\r\n");
    let sandbox = Sandbox::new();
    sandbox.write("in", &input).run("filter in -f csv").exits(2).says("unknown rules \"be fair");
    assert_eq!(sandbox.run("filter in -r x -f csv").exits(0).stdout, input);
    assert_eq!(feed("filter -r x -f csv", &input).exits(0).stdout, input);
}

#[test]
fn a_table_keeps_zeros_for_blanks() {
    let input = format!("puzzle\r\n{}\r\n{EXAMPLE}\r\n", EXAMPLE.replace('.', "0"));
    assert_eq!(feed("filter -f csv", &input).stdout, input);
    assert!(!feed("filter -f csv --blank .", &input).stdout.contains('0'));
    assert_eq!(feed("filter", &input).lines(), [EXAMPLE; 2]);
    let moved = feed("filter --scramble 1 --columns puzzle", &input).column("puzzle");
    assert!(moved[0].contains('0') && moved[1].contains('.'));
}

#[test]
fn a_table_has_a_rules_column_unless_all_is_diagonal() {
    let (sandbox, both) = (Sandbox::new(), format!("{EXAMPLE}\n{CLASSIC}\n"));
    sandbox.write("in", &both).write("classic", CLASSIC);
    for input in ["in", "-"] {
        let auto = sandbox.feed(&format!("filter {input} -r auto -f csv"), &both).exits(0);
        assert_eq!(auto.column("rules"), ["diagonal", "classic"]);
        assert_eq!(sandbox.feed(&format!("filter {input} -f csv"), &both).lines()[0], "puzzle");
    }
    assert_eq!(sandbox.run("filter in -r auto -f jsonl").objects()[1]["rules"], "classic");
    assert_eq!(sandbox.run("filter classic -r classic -f csv").column("rules"), ["classic"]);
    // Rules that were only assumed stay so.
    let marked = format!("{EXAMPLE}\n; rules: classic\n{CLASSIC}\n");
    let table = sandbox.write("marked", marked).run("filter marked -f csv").exits(0);
    assert_eq!(table.column("rules"), ["", "classic"]);
}

#[test]
fn rules_that_come_after_the_header_stay_with_their_puzzle() {
    let late = feed("generate --seed 1 -r classic,anti-king,jigsaw+x,killer", "").stdout;
    let input = format!("{EXAMPLE}\n").repeat(30_000) + &late;
    let written = feed("filter -f csv", &input).exits(0);
    assert_eq!(written.lines()[0], "puzzle");
    let read = feed("filter -f numplace --clues 28 --invert", &written.stdout).exits(0);
    assert_eq!(read.stdout, feed("filter -f numplace --clues 28 --invert", &late).stdout);
    assert!(read.stdout.contains("; rules: classic\n") && read.stdout.contains("killer"));
}
