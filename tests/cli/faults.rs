//! Outputs that fail, clash with inputs, or are cut short.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::run::{BINARY, Sandbox, lines, table};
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
fn a_check_that_is_cut_short_does_not_pass() {
    let script =
        format!("yes {EMPTY} 2>/dev/null | numplace check | head -1; exit ${{PIPESTATUS[1]}}");
    Sandbox::new().shell(&script).exits(1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_a_stalled_run_with_whole_rows() {
    let (sandbox, (mut reader, writer)) = (with_puzzles(20_000), std::io::pipe().unwrap());
    let mut child = sandbox
        .command("d -f csv")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    while rustix::io::ioctl_fionread(&reader).unwrap() < 1000 {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(300));
    signal(&child, "-TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    let text = std::io::read_to_string(&mut reader).unwrap();
    assert!(table(text.trim_end_matches("numplace: interrupted\n")).len() < 20_000);
}

/// Whether a child would ignore the signal, as it does SIGINT if a script ran the tests with `&`.
fn is_ignored(name: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill {name} $$")]).status().unwrap().success()
}

fn signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap();
}

#[test]
fn a_signal_keeps_the_finished_rows_and_the_old_report() {
    for (name, number) in [("-INT", 2), ("-TERM", 15), ("-HUP", 1)] {
        if is_ignored(name) {
            continue;
        }
        let sandbox = Sandbox::new();
        sandbox.write("r.csv", "old");
        let mut child = sandbox.command("-o r.csv").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(lines(&[EXAMPLE; 3]).as_bytes()).unwrap();
        let has_rows = |name: &String| sandbox.read(name).lines().count() == 4;
        wait_until(&mut child, || sandbox.names("").iter().any(has_rows));
        signal(&child, name);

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

#[test]
fn nothing_is_appended_to_an_input() {
    let sandbox = with_puzzles(3);
    let before = sandbox.read("d/in.txt");
    for command in ["d/in.txt", "d/in.txt -f csv", "- < d/in.txt", "d", "filter d/in.txt", "rate d"]
    {
        sandbox.shell(&format!("numplace {command} >> d/in.txt")).exits(2).says("also the output");
    }
    assert_eq!(sandbox.read("d/in.txt"), before);
    sandbox.shell("date > d/log; numplace d >> d/log").exits(0).says("3 puzzles");
}

#[test]
fn a_plot_is_not_the_output_through_a_link() {
    for script in [
        "ln -s p.svg link; numplace d -f csv -o link --plot p.svg",
        "ln -s . here; numplace d -f csv -o here/p.svg --plot p.svg",
        "touch a; ln a p.svg; numplace d -o a --plot p.svg",
        "numplace d --plot p.svg > p.svg",
    ] {
        with_puzzles(3).shell(script).exits(2).says("the same file");
    }
}

fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_signal_leaves_only_whole_puzzles_in_a_folder() {
    // Under `nohup` a hangup stops nothing, and the run would fill the disk.
    let (name, number) = if is_ignored("-HUP") { ("-TERM", 15) } else { ("-HUP", 1) };
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("generate -n 99999999 --into d").spawn().unwrap();
    wait_until(&mut child, || sandbox.path("d/q9.txt").exists());
    signal(&child, name);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(number));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
    sandbox.run("check d").exits(0);
    assert!(sandbox.names("d").iter().all(|name| sandbox.read(format!("d/{name}")).len() == 99));
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    let script = format!("trap '' HUP INT TERM; exec $NUMPLACE_TEST_RUNNER '{BINARY}' -o r.line");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script])
        .current_dir(sandbox.path(""))
        .stdin(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = shell.spawn().unwrap();
    wait_until(&mut child, || !sandbox.names("").is_empty());
    ["-HUP", "-INT", "-TERM"].iter().for_each(|name| signal(&child, name));
    child.stdin.take().unwrap().write_all(EXAMPLE.as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(sandbox.read("r.line").trim(), EXAMPLE_SOLUTION);
}

#[test]
fn a_non_blocking_output_is_waited_for() {
    let (sandbox, (mut reader, writer)) = (with_puzzles(20_000), std::io::pipe().unwrap());
    rustix::fs::fcntl_setfl(&writer, rustix::fs::OFlags::NONBLOCK).unwrap();
    let mut child = sandbox.command("d -f csv").stdout(writer).spawn().unwrap();
    // The report is four times what a pipe can hold, so it fills.
    let queued = || rustix::io::ioctl_fionread(&reader).unwrap();
    let is_stalled = || {
        let before = queued();
        std::thread::sleep(Duration::from_millis(200));
        before > 10_000 && queued() == before
    };
    wait_until(&mut child, is_stalled);
    assert_eq!(table(&std::io::read_to_string(&mut reader).unwrap()).len(), 20_000);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare"]
fn process_1_exits_with_the_number_of_its_signal() {
    let sandbox = Sandbox::new();
    for (name, code) in [("-INT", 130), ("-TERM", 143)] {
        if is_ignored(name) {
            continue;
        }
        let mut command = Command::new("unshare");
        command.args(["-Urpf", BINARY, "-f", "line"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(lines(&[EXAMPLE]).as_bytes()).unwrap();
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 82]).unwrap();
        let id = child.id();
        sandbox.shell(&format!("kill {name} $(cat /proc/{id}/task/{id}/children)")).exits(0);
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_busy_pipe_is_enlarged() {
    use std::os::fd::AsFd;

    let size = |pipe: std::os::fd::BorrowedFd| rustix::pipe::fcntl_getpipe_size(pipe).unwrap();
    for (puzzles, is_busy) in [(1000, false), (30_000, true)] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("-q -f line").spawn().unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let before = size(stdin.as_fd());
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(lines(&[EXAMPLE]).repeat(puzzles).as_bytes()).unwrap());
            std::io::Read::read_exact(&mut stdout, &mut vec![0; 82 * puzzles]).unwrap();
        });
        let expected = if is_busy { before.max(256 << 10) } else { before };
        assert_eq!([size(stdin.as_fd()), size(stdout.as_fd())], [expected; 2]);
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}
