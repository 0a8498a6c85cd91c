//! `--into`: a solution file for each source.

use crate::run::{Ran, Sandbox, lines, table};
use crate::support::*;

const FRAMES: &str = include_str!("example-frames.txt");

/// The digits under each `ans` title.
fn answers(file: &str) -> Vec<String> {
    let digits = |frames: &str| frames.chars().filter(char::is_ascii_digit).take(81).collect();
    file.split("\nans\n").skip(1).map(digits).collect()
}

#[test]
fn the_folder_is_mirrored_and_each_file_tells_of_its_source() {
    let sandbox = Sandbox::new();
    sandbox
        .write("p/a/q1.txt", numplace(EXAMPLE))
        .write("p/a/b/q2.sdk", UNSOLVABLE)
        .write("p/q3.txt", &EXAMPLE[1..])
        .write("p/notes/README", "Some puzzles");
    let ran =
        sandbox.run("p mistyped --into s -o s/r.csv").exits(2).says("wrote 3 solution files in s");
    assert_eq!((ran.stdout.as_str(), table(&sandbox.read("s/r.csv")).len()), ("", 4));
    assert_eq!(sandbox.names("s"), ["a", "q3.solution.txt", "r.csv"]);
    assert!(sandbox.read("s/a/q1.solution.txt").contains(&FRAMES.replace('\r', "")));
    assert!(sandbox.read("s/a/b/q2.solution.txt").contains("no solution"));
    assert!(sandbox.read("s/q3.solution.txt").contains("80 cells"));
}

#[test]
fn every_puzzle_lands_in_its_own_sources_file() {
    let (sandbox, puzzles) = (Sandbox::new(), minimal_puzzles(6000));
    let sizes = (0..400).map(|file| if file % 150 == 7 { 1700 } else { 1 + file % 3 });
    let mut rest = &puzzles[..];
    let parts: Vec<_> = sizes.map(|size| rest.split_off(..size).unwrap()).collect();
    for (file, part) in parts.iter().enumerate() {
        sandbox.write(format!("p/q{file}.txt"), lines(part));
    }
    for args in ["p --into s -j3", "p --into s -j1", "p --into p -j3", "p --into p -j3"] {
        sandbox.run(args).exits(0).says("5,893 puzzles: 5,893 unique");
        for (file, part) in parts.iter().enumerate() {
            let found = answers(&sandbox.read(format!("{}/q{file}.solution.txt", &args[9..10])));
            assert_eq!(found.len(), part.len());
            assert!(part.iter().zip(&found).all(|(puzzle, it)| is_solution(puzzle, it, true)));
        }
    }
    assert_eq!([sandbox.names("s").len(), sandbox.names("p").len()], [400, 800]);
}

#[test]
fn a_second_run_reads_no_solution_file_in_any_format() {
    for (format, extension) in
        [("grid", "txt"), ("text", "txt"), ("csv", "csv"), ("tsv", "tsv"), ("jsonl", "jsonl")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("p/a, b.txt", EXAMPLE).write("p/q2.txt", &EXAMPLE[1..]);
        let args = format!("--into p -f {format}");
        let solved = format!("p/q2.solution.{extension}");
        for paths in [&["p"][..], &["p"], &["p/a, b.txt", &solved, "p/q2.txt"]] {
            sandbox.run_with(&args, paths).exits(2).says("2 records: 1 unique, 1 malformed");
            assert_eq!(sandbox.names("p").len(), 4);
        }
    }
}

#[test]
fn files_that_would_read_as_puzzles_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("p/q.txt", EXAMPLE);
    for flags in ["-f line", "--columns puzzle,solution", "-f csv --no-header"] {
        sandbox.run(&format!("p --into s {flags}")).exits(2).says("could not tell from puzzles");
    }
    sandbox.feed("--into s", EXAMPLE).exits(2).says("standard input has no name");
    assert_eq!(sandbox.names(""), ["p"]);
    sandbox.run("p --into s --columns puzzle,solution -o r.csv").exits(0);
    assert_eq!(answers(&sandbox.read("s/q.solution.txt")), [EXAMPLE_SOLUTION]);
}

#[test]
fn no_old_solution_is_left_standing() {
    let sandbox = Sandbox::new();
    for name in ["p/damaged.txt", "p/emptied.txt", "p/prose.txt", "p/q.sdk"] {
        sandbox.write(name, EXAMPLE);
    }
    sandbox.run("p --into s").exits(0);
    sandbox.write("p/damaged.txt", &EXAMPLE[1..]).write("p/emptied.txt", "");
    sandbox.write("p/prose.txt", "To do").write("p/q.sdk", UNSOLVABLE).write("p/q.ss", UNSOLVABLE);
    sandbox.run("p --into s").exits(2);
    let names = sandbox.names("s");
    assert_eq!(names, ["damaged.solution.txt", "q.sdk.solution.txt", "q.ss.solution.txt"]);
    assert!(names.iter().all(|name| answers(&sandbox.read(format!("s/{name}"))).is_empty()));
}

#[test]
fn a_run_on_bad_input_can_be_repeated() {
    for flags in
        ["", "-f text", "-f jsonl", "--columns source,puzzle,time_ns", "--columns solution,time_ns"]
    {
        let sandbox = Sandbox::new();
        sandbox.write("p/a.txt", lines(&[EXAMPLE, &EXAMPLE[1..], UNSOLVABLE]));
        sandbox.write("p/b.csv", format!("puzzle,rules\n{EXAMPLE},thermo\n"));
        for _ in 0..2 {
            sandbox
                .run(&format!("p --into s {flags}"))
                .exits(2)
                .says("wrote 2 solution files in s\n");
        }
    }
}

#[test]
fn wrong_flags_cost_no_solution() {
    let sandbox = Sandbox::new();
    let write = || {
        sandbox.write("p/q1.txt", numplace(EXAMPLE)).write("p/q2.txt", lines(&[EXAMPLE, "12345"]));
        sandbox.write("p/q3.csv", format!("puzzle\n{EXAMPLE}\n"));
    };
    let solved = || ["q1", "q2", "q3"].map(|it| sandbox.read(format!("s/{it}.solution.txt")));
    write();
    sandbox.run("p --into s").says("wrote 3 solution files");
    let before = solved();
    // The sources are now newer than their solutions, as after a checkout.
    write();
    for flags in ["--size 4", "--size 6", "--size 16", "--input-format jsonl"] {
        sandbox.run(&format!("p --into s {flags}")).exits(2).says("check --size");
        assert_eq!(solved(), before, "{flags}");
    }
    sandbox.run("p/q1.txt --into s --size 16 --force").exits(2).says("wrote 1 solution file");
}

#[test]
fn forgotten_rules_cost_no_solution() {
    let sandbox = Sandbox::new();
    let source = sandbox.write("p/q1.txt", CLASSIC).path("p/q1.txt");
    std::fs::File::options()
        .write(true)
        .open(source)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    sandbox.run("p --into s -r classic").exits(0);
    let solved = sandbox.read("s/q1.solution.txt");
    sandbox.run("p --into s -q").exits(2).says("give --rules");
    assert_eq!(sandbox.read("s/q1.solution.txt"), solved);
    sandbox.run("p --into s -r diagonal").exits(1);
    assert!(sandbox.read("s/q1.solution.txt").contains("conflict"));
}

#[test]
fn another_folder_replaces_no_solution() {
    let (sandbox, other) = (Sandbox::new(), minimal_puzzles(1)[0]);
    let run_in = |folder: &str, args: &str| {
        Ran::wait_for(sandbox.command(args).current_dir(sandbox.path(folder)).spawn().unwrap())
    };
    sandbox.write("a/q1.txt", EXAMPLE).write("a/q2.txt", EXAMPLE).write("a/q3.txt", EXAMPLE);
    sandbox.write("b/q1.txt", other).write("b/q2.txt", "To do").write("b/q3.txt", &other[1..]);
    for (format, extension) in
        [("grid", "txt"), ("text", "txt"), ("csv", "csv"), ("jsonl", "jsonl")]
    {
        let args = format!(". --into ../{format} -f {format}");
        let solved =
            || [1, 2, 3].map(|it| sandbox.read(format!("{format}/q{it}.solution.{extension}")));
        run_in("a", &args).exits(0);
        let before = solved();
        run_in("b", &args).exits(2).says("it has the results of a").says("--force");
        assert_eq!(solved(), before);
    }

    let first = sandbox.read("grid/q1.solution.txt");
    run_in("b", "../a/q1.txt --into ../grid").exits(0);
    assert_eq!(sandbox.read("grid/q1.solution.txt"), first);
    sandbox.write("a/q1.txt", UNSOLVABLE).run("a --into grid").exits(1).says("wrote 3");
    assert!(sandbox.read("grid/q1.solution.txt").contains("no solution"));
    std::fs::rename(sandbox.path("a"), sandbox.path("moved")).unwrap();
    sandbox.run("moved --into grid").exits(1).says("wrote 3");
    sandbox.run("b/q1.txt --into grid --force").exits(0);
    assert!(is_solution(other, &answers(&sandbox.read("grid/q1.solution.txt"))[0], true));
}

#[test]
fn two_sources_never_share_a_name() {
    let (sandbox, puzzles) = (Sandbox::new(), minimal_puzzles(7));
    let cases = [
        ("a/q1.txt", "a/q1"),
        ("a/q1.sdk", "a/q1.sdk"),
        ("a/q1.sdk.txt", "a/q1.sdk.txt"),
        ("a/q2", "a/q2"),
        ("a/q2.txt", "a/q2.txt"),
        ("a/q3.sdk", "a/q3"),
        ("b/q1.txt", "b/q1"),
    ];
    for ((source, _), puzzle) in cases.iter().zip(&puzzles) {
        sandbox.write(source, puzzle);
    }
    sandbox.run("a b/q1.txt --into s").exits(0);
    for ((_, stem), puzzle) in cases.iter().zip(puzzles) {
        let found = answers(&sandbox.read(format!("s/{stem}.solution.txt")));
        assert!(is_solution(puzzle, &found[0], true), "{stem}");
    }
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("p/q1.txt", EXAMPLE).write("p/q2.txt", EXAMPLE).run("p --into s").exits(0);
    let annotated = sandbox.read("s/q1.solution.txt") + "Checked by me\n";
    for content in [annotated, lines(&[EXAMPLE_SOLUTION]), numplace(EXAMPLE_SOLUTION)] {
        sandbox.write("s/q1.solution.txt", &content);
        sandbox.run("p --into s").exits(2).says("left alone").says("wrote 1 solution file");
        assert_eq!(sandbox.read("s/q1.solution.txt"), content);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_part_of_a_file() {
    for into in ["s", "p"] {
        let sandbox = Sandbox::new();
        sandbox.write("p/q.txt", lines(&[EXAMPLE; 9])).run(&format!("p --into {into}")).exits(0);
        sandbox.shell(&format!("ulimit -f 1; numplace p --into {into}")).exits(2).says("too large");
        assert!(sandbox.names(into).iter().all(|name| name == "q.txt"));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_part_of_a_file() {
    for into in ["s", "p"] {
        let sandbox = Sandbox::new();
        sandbox.write("p/q.txt", EXAMPLE).shell("mkfifo p/slow").exits(0);
        let script = format!(
            "{{ echo {EXAMPLE}; until [ -e {into}/q.solution.txt ]; do sleep 0.01; done
               kill $(cat pid); while [ ! -e over ]; do sleep 0.01; done; }} > p/slow &
             bash -c 'echo $$ > pid; exec $NUMPLACE_TEST_RUNNER \"$0\" p p/slow --into {into}' '{}'
             touch over",
            crate::run::BINARY
        );
        sandbox.shell(&script).says("interrupted");
        let mut names = sandbox.names(into);
        names.retain(|name| !["q.txt", "slow"].contains(&name.as_str()));
        assert_eq!(names, ["q.solution.txt"]);
    }
}

#[test]
fn an_unfinished_report_among_the_puzzles_is_no_skipped_file() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("d/q1.txt", EXAMPLE).run("d --into solved -o d/report.csv").exits(0);
    assert!(!ran.stderr.contains("skipped"), "{}", ran.stderr);
}
