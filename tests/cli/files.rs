//! Output files: their formats, and what they may replace.

use std::io::{Read, Write};
use std::time::Duration;

use crate::run::{Ran, Sandbox, lines, table};
use crate::support::*;

fn with_puzzle() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d/in.txt", lines(&[EXAMPLE]));
    sandbox
}

#[test]
fn a_run_can_be_repeated() {
    for folder in [".", "d"] {
        for name in ["r.csv", "r.tsv", "r.jsonl", "r.txt", "r.grid", "r.line", "r.line.gz"] {
            let sandbox = with_puzzle();
            for _ in 0..2 {
                let args = format!("d -o {folder}/{name} --plot {folder}/p.svg");
                sandbox.run(&args).exits(0).says("1 puzzle: 1 unique");
            }
        }
    }
}

#[test]
fn in_a_folder_being_read_only_our_own_output_is_replaced() {
    let report = with_puzzle().run("d").stdout;
    let precious = [
        format!("{}{EXAMPLE}\n", "; a long preface\n".repeat(2000)),
        numplace(EXAMPLE)[11..].to_owned(),
        format!("# q.txt:1  unique  1.00 µs\n{EXAMPLE}\n"),
        format!("{}{EXAMPLE}\n", report.repeat(1000)),
        format!("{EXAMPLE_SOLUTION}\n{EXAMPLE}\n"),
        format!("puzzle,solution\n{EXAMPLE},{EXAMPLE_SOLUTION}\n"),
        format!("puzzle,status,source\n{EXAMPLE},unique,Ann\n"),
        "Notes on these puzzles\n".to_owned(),
    ];
    for content in precious {
        let sandbox = with_puzzle();
        sandbox.write("d/keep.txt", &content);
        for command in ["d", "d --glob in.txt", "filter d", "filter d/in.txt --not-in d"] {
            sandbox.run(&format!("{command} -o d/keep.txt")).exits(2).says("refusing to overwrite");
        }
        assert_eq!(sandbox.read("d/keep.txt"), content);
    }
    with_puzzle().write("d/empty.txt", "").run("d -o d/empty.txt").exits(0);
}

#[test]
fn a_report_replaces_unsolved_puzzles_only_by_force() {
    let sandbox = with_puzzle();
    sandbox.run("d -o r.csv").exits(0);
    let precious = [
        numplace(EXAMPLE),
        lines(&[EXAMPLE_SOLUTION, EXAMPLE]),
        format!("puzzle,solution\n{EXAMPLE},{EXAMPLE_SOLUTION}\n"),
        sandbox.run("d").stdout + EXAMPLE,
        sandbox.run("filter d -f html").stdout,
        format!("A{}\n", ".".repeat(255)),
    ];
    let commands = ["d", "check d", "explain d", "bench d -j1 --runs 1", "compare r.csv r.csv"];
    for (content, command) in precious.iter().zip(commands.iter().cycle()) {
        sandbox.write("q1.txt", content);
        sandbox.run(&format!("{command} -o q1.txt")).exits(2).says("--force");
        assert_eq!(&sandbox.read("q1.txt"), content);
        sandbox.run(&format!("{command} -o q1.txt --force")).exits(0);
        assert_ne!(&sandbox.read("q1.txt"), content);
    }
    sandbox.run("filter d -o q.svg").exits(0);
    sandbox.run("d --plot q.svg").exits(2).says("--force");
    sandbox.run("d/in.txt -o d/in.txt --force").exits(2).says("also an input");
}

#[test]
fn any_results_are_replaced_without_force() {
    let sandbox = with_puzzle();
    sandbox.write("d/more.txt", lines(&[UNSOLVABLE, &EXAMPLE[1..]])).run("d -o r.csv");
    let commands = [
        "d -f line",
        "d --columns solution",
        "d --columns +work --no-header",
        "count d -f line",
        "rate d --columns rating,line --no-header",
        "check d --suggest -f grid",
        "compare r.csv r.csv -f text",
        "bench d -j1 --runs 1",
    ];
    for command in commands.iter().chain(&commands) {
        let ran = sandbox.run(&format!("{command} -o out.txt"));
        assert!(!ran.stderr.contains("refusing"), "{command}: {ran:#?}");
    }
    sandbox.write("out.txt", "Some notes\n").run("d/in.txt -o out.txt").exits(0);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let sandbox = with_puzzle();
    let runs = [
        ("-o r.csv", "r.csv"),
        ("--into s", "s/in.solution.txt"),
        ("--into d", "d/in.solution.txt"),
    ];
    for (flags, name) in runs {
        let (args, path) = (format!("d {flags}"), sandbox.path(name));
        let state = || path.metadata().map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
        sandbox.run(&args).exits(0);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        // Only root may give a file away.
        let _ = chown(&path, Some(1234), Some(5678));
        let before = state();
        sandbox.run(&args).exits(0);
        assert_eq!(state(), before, "{flags}");
    }
}

#[test]
fn a_bad_output_is_refused_before_any_work() {
    for output in ["d", "no/such.csv", "new/"] {
        let ran = with_puzzle().run(&format!("d -o {output}")).exits(2).says("cannot write");
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn an_extension_must_name_a_format_that_is_written() {
    let sandbox = with_puzzle();
    for command in
        ["d -o book.pdf", "d -o x.NPY", "d -o x.xlsx.gz", "d -o x.html", "generate -o x.parquet"]
    {
        sandbox.run(command).exits(2).says("does not write");
    }
    assert_eq!(sandbox.names(""), ["d"]);
    sandbox.run("d -o book.pdf -f line").exits(0);
}

#[test]
fn tsv_and_gzip_are_written_properly() {
    let sandbox = with_puzzle();
    sandbox.run("d -o r.tsv.gz --columns clues,solution").exits(0);
    let (file, mut text) = (std::fs::File::open(sandbox.path("r.tsv.gz")).unwrap(), String::new());
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    assert_eq!(text, format!("clues\tsolution\n28\t{EXAMPLE_SOLUTION}\n"));
    sandbox.run("generate -n 3 -o g.jsonl.gz").exits(0);
    sandbox.run("check g.jsonl.gz").exits(0).says("3 unique");
}

#[test]
fn a_mistyped_path_leaves_the_old_report_and_plot() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", "old").write("p.svg", "old");
    sandbox.run("nope -o r.csv --plot p.svg").exits(2).says("left as it was");
    sandbox.run("nope --plot p.svg").exits(2).says("no plot is drawn");
    sandbox.run("filter nope -o r.csv").exits(2).says("left as it was");
    assert_eq!([sandbox.read("r.csv"), sandbox.read("p.svg")], ["old", "old"]);
    assert_eq!(sandbox.names(""), ["p.svg", "r.csv"]);
}

#[test]
fn the_plot_and_the_report_are_two_files() {
    with_puzzle().run("d -f csv -o d/../p.svg --plot ./p.svg").exits(2).says("the same file");
}

#[test]
fn results_are_kept_if_the_rename_fails() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("-o r.csv").spawn().unwrap();
    while sandbox.names("").is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    sandbox.write("r.csv/in-the-way", "");
    child.stdin.take().unwrap().write_all(EXAMPLE.as_bytes()).unwrap();
    Ran::wait_for(child).exits(2).says("the results are in r.csv.new");
    assert_eq!(table(&sandbox.read("r.csv.new"))[0]["solution"], EXAMPLE_SOLUTION);
}

/// Only a debug build can be asked to panic.
#[cfg(debug_assertions)]
#[test]
fn a_panic_in_a_worker_ends_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", "old").write("in.txt", lines(&minimal_puzzles(50_000)));
    let child = sandbox.command("in.txt -j3 -o r.csv").env("NUMPLACE_TEST_PANIC", "1").spawn();
    Ran::wait_for(child.unwrap()).exits(2).says("a bug in numplace");
    assert_eq!(sandbox.read("r.csv"), "old");
}

#[test]
fn a_report_spares_boards_that_the_run_could_not_read() {
    let letters = "A.C.\n.D.B\nB...\n..DA\n".to_owned();
    let unmarked_utf16 = EXAMPLE.chars().flat_map(|it| [it, '\0']).collect();
    for draft in [numplace(EXAMPLE)[11..].to_owned(), letters, unmarked_utf16] {
        let sandbox = Sandbox::new();
        sandbox.write("a.txt", EXAMPLE).write("draft.txt", &draft);
        sandbox.run("a.txt -o draft.txt").exits(2).says("--force");
        assert_eq!(sandbox.read("draft.txt"), draft);
    }
}

#[test]
fn filter_spares_the_first_file_of_a_wildcard() {
    let sandbox = Sandbox::new();
    sandbox.write("q1.txt", EXAMPLE).write("q2.txt", CLASSIC);
    sandbox.run("filter -o q1.txt q2.txt").exits(2).says("--force");
    assert_eq!(sandbox.read("q1.txt"), EXAMPLE);
    sandbox.run("filter --force -o q1.txt q2.txt").exits(0);
    sandbox.run("filter q2.txt -o q1.txt").exits(0);
}
