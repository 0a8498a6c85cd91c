//! Walking folders.

use crate::run::{Sandbox, lines};
use crate::support::*;

fn sources(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let column = sandbox.run(&format!("{args} -f csv")).column("source");
    column.iter().map(|source| source.replace('\\', "/")).collect()
}

#[test]
fn folders_are_walked_in_natural_order() {
    let sandbox = Sandbox::new();
    let names = ["d/q1.txt", "d/q2.txt", "d/q9/a.sdk", "d/q10.txt", "d/q11.sdk", "d/q100.txt"];
    names.iter().rev().for_each(|name| _ = sandbox.write(name, numplace(EXAMPLE)));
    assert_eq!(sources(&sandbox, "d"), names);
    assert_eq!(sources(&sandbox, "d --glob *.sdk"), ["d/q9/a.sdk", "d/q11.sdk"]);
    assert_eq!(sources(&sandbox, "d d/q1.txt --glob q9/*"), ["d/q9/a.sdk", "d/q1.txt"]);
}

#[test]
fn many_folders_and_odd_names_stay_in_order() {
    let sandbox = Sandbox::new();
    let odd = [
        "0",
        "1",
        "01",
        "1問",
        "1-2問",
        "1.txt",
        "1a",
        "01b",
        "2",
        "10",
        "99999999999999999999",
        "B",
        "a",
    ];
    let mut names: Vec<String> = odd.iter().map(|name| format!("d/0/{name}")).collect();
    names.extend(
        (1..300).flat_map(|it| [format!("d/{it}/a/q"), format!("d/{it}/q"), format!("d/{it}.txt")]),
    );
    names.iter().rev().for_each(|name| _ = sandbox.write(name, EXAMPLE));
    assert_eq!(sources(&sandbox, "d -j3"), names);
}

#[test]
fn a_walk_knows_every_column() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q.txt", EXAMPLE);
    for command in ["solve", "check", "count", "rate", "enumerate"] {
        let refusal = sandbox.run(&format!("{command} d --columns ?")).stderr;
        let offered = refusal.split_once("choose from ").unwrap().1.split_whitespace();
        let args =
            format!("{command} d -o d/{command}.csv --columns {}", String::from_iter(offered));
        sandbox.run(&args).exits(0).says("1 puzzle");
    }
    sandbox.run("d").exits(0).says("5 files skipped");
}

#[test]
fn small_and_large_files_stay_in_order() {
    let sandbox = Sandbox::new();
    let puzzles = minimal_puzzles(5000);
    let (mut rest, mut number) = (&puzzles[..], 0);
    while !rest.is_empty() {
        let file;
        (file, rest) = rest.split_at(rest.len().min(if number % 200 == 7 { 1800 } else { 1 }));
        sandbox.write(
            format!("d/{number}"),
            file.iter().map(|puzzle| numplace(puzzle)).collect::<String>(),
        );
        number += 1;
    }
    assert_eq!(sandbox.run("d -f csv -j3").exits(0).column("puzzle"), puzzles);
}

#[test]
fn a_walk_skips_what_is_no_puzzle_file_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q.txt", numplace(EXAMPLE));
    for args in [
        "-o d/r.csv --plot d/r.svg",
        "-o d/r.jsonl",
        "-o d/r.txt",
        "-o d/r.grid",
        "--no-header -o d/n.csv",
    ] {
        sandbox.run(&format!("d {args}")).exits(0);
    }
    sandbox.run("bench d --runs 1 -j1 -o d/b.csv").exits(0);
    sandbox
        .write("d/.hidden/q.txt", numplace(EXAMPLE))
        .write("d/README.md", "# Puzzles\n\nVersion 1.2.3\n---------\n\n| n | level |\n|---|---|\n| 1 | 2 |\n\n2024-01-15\n")
        .write("d/solve.c", "int main() {\n    int n = 9;\n    x = 1;\n    return 0;\n}\n")
        .write("d/masks.rs", "const A: u64 = 0b0000_0001_0000_0001;\nlet b = 1000000000000000000;\nlet c = 1.5e+60;\n")
        .write("d/NOTES", format!("{0}\nNotes\n{0}\n", "-".repeat(81)))
        .write("d/sizes.csv", "1,2,3\n40,50,60\n")
        .write("d/logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .write("d/VERSION", "1.0.0\n")
        .write("d/empty", "");
    let ran = sandbox.run("d -v").exits(0).says("1 puzzle: 1 unique; 15 files skipped; 1 notice");
    ran.says("r.csv: skipped: a numplace report").says("README.md: skipped: nothing like a puzzle");
    for named in ["d/README.md", "d/logo.png", "d/empty"] {
        assert_eq!(sandbox.run(&format!("{named} -f line")).exits(2).lines(), ["malformed"]);
    }
}

#[test]
fn a_damaged_puzzle_is_never_skipped() {
    let grid = numplace(EXAMPLE);
    let damaged = [
        grid[..22].to_owned(),
        grid.replace(' ', "%"),
        grid.replace(' ', "%").replace(';', ""),
        EXAMPLE.replace('.', "%"),
        grid.replace(' ', ".").replace(';', "")[10..].to_owned(),
        grid.replace(";", "1;"),
        format!("Title\n{}", &EXAMPLE[1..]),
        EXAMPLE[..40].to_owned(),
        "id,puzzle\n1,4.3E+78\n".to_owned(),
    ];
    for text in damaged {
        let sandbox = Sandbox::new();
        sandbox.write("d/a", &text).write("d/b", lines(&[EXAMPLE]));
        assert_eq!(sandbox.run("d -f line").lines(), ["malformed", EXAMPLE_SOLUTION], "{text}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_fifos_neither_hang_nor_stop_a_walk() {
    let sandbox = Sandbox::new();
    sandbox.write("d/z.txt", numplace(EXAMPLE));
    let ran = sandbox.shell("ln -s gone d/a; ln -s . d/b; mkfifo d/c; ln -s z.txt d/e; numplace d <(cat d/z.txt) -f csv");
    assert_eq!(ran.column("status"), ["unreadable", "unreadable", "unique", "unique", "unique"]);
    ran.exits(2).says("dangling link").says("link loop").says("1 file skipped");
}

#[cfg(target_os = "linux")]
#[test]
fn hostile_names_stay_text() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    for name in [&b"=1+1"[..], b"a,\"b\"\n.txt", b"c\x1b[2J", b"d\xff"] {
        sandbox.write(std::ffi::OsStr::from_bytes(name), UNSOLVABLE);
    }
    let ran = sandbox.shell("LC_ALL=C; numplace * -f csv");
    assert_eq!(ran.column("source"), ["./=1+1", "a,\"b\"\n.txt", "c\\u{1b}[2J", "d\\xff"]);
    let text = sandbox.run(".");
    assert_eq!(text.lines().len(), 4);
    assert!(!(text.stdout + &text.stderr).contains('\x1b'));
}

#[test]
fn only_the_exact_shape_of_a_report_hides_a_file() {
    let sandbox = Sandbox::new();
    let lookalikes = [
        "# Solution:  unique",
        "; q.txt:1  unique  checked by hand",
        "# a.txt:3: multiple: fixed since",
        "# source,line,index,puzzle,clues,rules,status",
    ];
    for (number, comment) in lookalikes.iter().enumerate() {
        sandbox.write(format!("d/{number}.txt"), format!("{comment}\n{EXAMPLE}\n"));
    }
    sandbox.write("d/set.csv", format!("source,puzzle,status\nbook,{EXAMPLE},unique\n"));
    sandbox.write("d/steps.csv", format!("puzzle,step,version\n{EXAMPLE},1,2\n"));
    sandbox.run("d").exits(0).says("6 puzzles: 6 unique\n");
}

#[test]
fn a_walk_knows_the_output_of_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q.txt", lines(&[EXAMPLE, minimal_puzzles(1)[0], EMPTY]));
    let commands = [
        "rate d -o d/rate.txt",
        "rate d -o d/rate.tsv --plot d/rate.svg",
        "explain d -o d/steps.txt",
        "explain d -o d/steps.jsonl",
        "enumerate --limit 3 d -o d/list.txt",
        "enumerate --limit 3 d -o d/list.csv",
        "check d -o d/check.txt",
        "check d -o d/few.csv --columns source,line,status",
        "bench d --runs 1 -j1 --no-header -o d/bench.csv",
        "filter d -o d/book.html",
        "solve d -o d/solve.csv.gz --columns +work,canonical",
        "compare d/solve.csv.gz d/rate.tsv -o d/change.csv",
    ];
    // The second time round, each replaces its own file.
    for command in commands.iter().chain(&commands) {
        assert!(sandbox.run(command).code < 2, "{command}");
    }
    sandbox.run("d").exits(0).says("3 puzzles: 2 unique, 1 multiple; 13 files skipped");
}

#[test]
fn the_summary_names_skipped_files_and_archives_are_always_named() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q.txt", EXAMPLE).write("d/more.zip", b"PK\x03\x04\x14\0\0\0\x08\0");
    ["a", "b", "c", "d", "e"]
        .iter()
        .for_each(|name| _ = sandbox.write(format!("d/{name}.md"), "notes"));
    sandbox.run("d").exits(0).says("a.md (nothing like a puzzle in it)").says("and 2 more; -v");
    let quiet = sandbox.run("d -q").says("more.zip: skipped");
    assert_eq!(quiet.stderr.lines().count(), 1);
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_in_paths_only() {
    let sandbox = Sandbox::new();
    ["a.txt", "b.txt", "c.sdk", "d/e.sdk", "d/f.txt"]
        .iter()
        .for_each(|it| _ = sandbox.write(it, EXAMPLE));
    assert_eq!(sources(&sandbox, "*.TXT"), ["a.txt", "b.txt"]);
    assert_eq!(sources(&sandbox, "d --glob *.sdk"), ["d/e.sdk"]);
    sandbox.run("*.none").exits(2).says("unreadable");
}
