//! Outputs that fail, clash with inputs, or are cut short.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;

use crate::run::{Sandbox, lines, table};
use crate::support::*;

fn with_puzzles(count: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d/in.txt", lines(&minimal_puzzles(count)));
    sandbox
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = with_puzzles(3);
    let before = sandbox.read("d/in.txt");
    for script in [
        "numplace d/in.txt -o d/../d/in.txt",
        "ln d/in.txt hard; numplace d/in.txt -o hard",
        "numplace -o d/in.txt < d/in.txt",
        "numplace d -o d/in.txt",
    ] {
        sandbox.shell(script).exits(2).says("also an input");
    }
    assert_eq!(sandbox.read("d/in.txt"), before);
}

#[test]
fn the_output_is_never_read() {
    let sandbox = with_puzzles(3);
    for script in
        ["numplace d -f line -o d/z", "numplace d -f line -o d/z", "numplace d -f line >> d/z"]
    {
        sandbox.shell(script).exits(0).says("3 puzzles");
    }
    sandbox.shell("numplace d/z -f line >> d/z").exits(2).says("also the output");
}

#[test]
fn a_bad_output_is_refused_before_any_work() {
    for output in ["d", "no/such.csv", "new/"] {
        let ran = with_puzzles(3).run(&format!("d -o {output}")).exits(2).says("cannot write");
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn links_fifos_and_descriptors_are_written_through() {
    let sandbox = with_puzzles(1);
    let solution = sandbox.run("d -f line").stdout;
    for script in [
        "numplace d -f line -o /dev/stdout",
        "numplace d -f line -o /dev/stdout > out; cat out",
        "mkfifo pipe; numplace d -f line -o pipe & cat pipe; test -p pipe",
        "ln -s real link; numplace d -f line -o link; test -L link && cat real",
    ] {
        assert_eq!(sandbox.shell(script).exits(0).stdout, solution, "{script}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_report() {
    let sandbox = with_puzzles(1000);
    sandbox.write("r.csv", "old");
    sandbox.shell("ulimit -f 8; numplace d -o r.csv").exits(2).says("cannot write r.csv");
    assert_eq!(
        (sandbox.read("r.csv"), sandbox.names("")),
        ("old".into(), vec!["d".into(), "r.csv".into()])
    );
    if cfg!(target_os = "linux") {
        sandbox.shell("numplace d > /dev/full").exits(2).says("No space left");
    }
}

#[test]
fn a_closed_pipe_stops_an_endless_run_quietly() {
    let script =
        format!("yes {EXAMPLE} 2>/dev/null | numplace -f line | head -1; exit ${{PIPESTATUS[1]}}");
    let ran = Sandbox::new().shell(&script).exits(0);
    assert_eq!((ran.stdout.trim(), ran.stderr.as_str()), (EXAMPLE_SOLUTION, ""));
}

#[test]
fn a_signal_keeps_the_finished_rows_and_the_old_report() {
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let sandbox = Sandbox::new();
        sandbox.write("r.csv", "old");
        let mut child = sandbox.command("-o r.csv").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(lines(&[EXAMPLE; 3]).as_bytes()).unwrap();
        while !sandbox.names("").iter().any(|name| sandbox.read(name).lines().count() == 4) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap();

        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert!(String::from_utf8_lossy(&output.stderr).contains("r.csv.partial"));
        assert_eq!(sandbox.names(""), ["r.csv", "r.csv.partial"]);
        assert_eq!(
            (sandbox.read("r.csv").as_str(), table(&sandbox.read("r.csv.partial")).len()),
            ("old", 3)
        );
    }
}
