//! The prompt, colour and the progress bar, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::run::{Ran, Sandbox, lines};
use crate::support::*;

const PROMPT: &str = "File name of problem:";
const FIRST_ROW_SOLVED: &str = "| 9  7  8 | 2  5  4 | 3  6  1 |";

struct Terminal {
    child: Child,
    master: File,
    unread: Vec<u8>,
}

impl Terminal {
    fn start(mut command: Command, variables: &[(&str, &str)]) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let name = std::ffi::OsStr::from_bytes(name.as_bytes());
        let slave = File::options().read(true).write(true).open(name).unwrap();
        tcsetwinsize(&slave, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let [stdin, stdout] = [(); 2].map(|()| slave.try_clone().unwrap());
        set_colour_variables(&mut command, variables);
        let child = command.stdin(stdin).stdout(stdout).stderr(slave).spawn().unwrap();
        Self { child, master: master.into(), unread: Vec::new() }
    }

    /// What has appeared since the last call, once it holds `text`.
    fn until(&mut self, text: &str) -> String {
        while !String::from_utf8_lossy(&self.unread).contains(text) {
            let mut bytes = [0; 4096];
            let count = self.master.read(&mut bytes).unwrap_or(0);
            assert!(count > 0, "no {text:?} in {:?}", String::from_utf8_lossy(&self.unread));
            self.unread.extend(&bytes[..count]);
        }
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    fn type_in(&mut self, text: &str) {
        self.master.write_all(text.as_bytes()).unwrap();
    }

    /// The exit code, and what is left to appear.
    fn end(mut self) -> (Option<i32>, String) {
        // Linux ends a pseudo-terminal with an error.
        let _ = self.master.read_to_end(&mut self.unread);
        (self.child.wait().unwrap().code(), String::from_utf8_lossy(&self.unread).into_owned())
    }
}

fn set_colour_variables(command: &mut Command, variables: &[(&str, &str)]) {
    // `anstream` takes any terminal under `CI` for one that shows colour.
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI"] {
        command.env_remove(name);
    }
    command.env("TERM", "xterm").envs(variables.iter().copied());
}

#[test]
fn the_prompt_asks_until_it_gets_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("my q.txt", numplace(EXAMPLE));
    let mut terminal = Terminal::start(sandbox.command(""), &[("NO_COLOR", "1")]);
    terminal.until(PROMPT);
    terminal.type_in("12\n");
    assert!(terminal.until(PROMPT).contains("12: no such file"));
    terminal.type_in("'my q.txt' \n");
    let (code, screen) = terminal.end();
    assert!(code == Some(0) && screen.contains(FIRST_ROW_SOLVED), "{screen}");
}

#[test]
fn the_prompt_takes_a_pasted_puzzle() {
    let sandbox = Sandbox::new();
    let framed = sandbox.feed("filter -f grid", EXAMPLE).stdout;
    let plain = lines(&rows(EXAMPLE).collect::<Vec<_>>());
    let damaged = lines(&[&EXAMPLE[1..]]);
    for paste in [lines(&[EXAMPLE]), numplace(EXAMPLE), plain, framed, damaged.clone()] {
        let mut terminal = Terminal::start(sandbox.command(""), &[("NO_COLOR", "1")]);
        terminal.until(PROMPT);
        terminal.type_in(&paste);
        let (code, screen) = terminal.end();
        let expected = if paste == damaged { (2, "80 cells") } else { (0, FIRST_ROW_SOLVED) };
        assert!(code == Some(expected.0) && screen.contains(expected.1), "{screen}");
    }
}

/// Types each of `parts` apart, more slowly than a paste arrives.
fn at_prompt(args: &str, parts: &[String]) -> (Option<i32>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("classic.txt", CLASSIC);
    let mut terminal = Terminal::start(sandbox.command(args), &[("NO_COLOR", "1")]);
    assert!(terminal.until(PROMPT).contains("type quit"));
    for part in parts {
        terminal.type_in(part);
        std::thread::sleep(std::time::Duration::from_millis(70));
    }
    terminal.end()
}

#[test]
fn the_prompt_takes_whatever_a_file_may_hold() {
    let spaced: Vec<String> = rows(EXAMPLE).map(|row| row.replace('.', " ") + "\n").collect();
    let mut banded: Vec<String> =
        spaced.iter().map(|row| row.trim_end().to_owned() + "\n").collect();
    [6, 3].into_iter().for_each(|at| banded.insert(at, "\n".to_owned()));
    let replies = [
        vec![format!("My puzzle\n{}", spaced.concat())],
        vec![format!("id,puzzle\n7,{EXAMPLE}\n")],
        vec!["{\n".to_owned(), format!("\"puzzle\": \"{EXAMPLE}\"\n"), "}\n".to_owned()],
        spaced,
        banded,
    ];
    for parts in replies {
        let (code, screen) = at_prompt("", &parts);
        assert!(code == Some(0) && screen.contains(FIRST_ROW_SOLVED), "{screen}");
        assert!(!screen.contains("no such file"), "{screen}");
    }
    let (_, screen) = at_prompt("", &[format!("{EXAMPLE}\n{EXAMPLE}"), "\n".to_owned()]);
    assert!(screen.contains("2 unique"), "{screen}");
    let (code, screen) = at_prompt("", &[numplace(EXAMPLE)[..33].to_owned() + "\n\n"]);
    assert!(code == Some(2) && screen.contains("malformed"), "{screen}");
}

#[test]
fn the_prompt_solves_an_ordinary_sudoku_as_such() {
    for reply in [numplace(CLASSIC), "classic.txt\n".to_owned()] {
        let (code, screen) = at_prompt("", std::slice::from_ref(&reply));
        assert!(code == Some(0) && screen.contains("an ordinary Sudoku"), "{screen}");
        assert!(screen.contains("1 unique"), "{screen}");
        assert_eq!(at_prompt("-r diagonal", &[reply]).0, Some(1));
    }
}

#[test]
fn the_prompt_waits_for_the_cages_of_an_empty_grid() {
    let cages = ["3: r1c2 r1c3", "4: r1c4 r2c4", "7: r2c3 r3c3", "3: r4c3 r4c4", ""];
    let typed = Vec::from_iter(["...."; 4].iter().chain(&cages).map(|it| format!("{it}\n")));
    let (code, screen) = at_prompt("--size 4", &typed);
    assert!(code == Some(0) && screen.contains("1 unique"), "{screen}");
}

#[test]
fn quit_leaves_the_prompt_at_any_point() {
    for start in ["", "nowhere.txt\n", "    5  6\n"] {
        assert_eq!(at_prompt("", &[start.to_owned(), "quit\n".to_owned()]).0, Some(0));
    }
}

#[test]
fn colour_follows_the_terminal_and_the_variables() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", EXAMPLE);
    let cases: [(&[_], _, _); 6] = [
        (&[], true, false),
        (&[("CLICOLOR", "0")], false, false),
        (&[("TERM", "dumb")], false, false),
        (&[("CLICOLOR_FORCE", "1"), ("CLICOLOR", "0")], true, true),
        (&[("CLICOLOR_FORCE", "")], true, false),
        (&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], false, false),
    ];
    for (variables, on_terminal, in_pipe) in cases {
        let (_, screen) = Terminal::start(sandbox.command("-q q.txt"), variables).end();
        let mut command = sandbox.command("q.txt -f grid");
        set_colour_variables(&mut command, variables);
        let piped = Ran::wait_for(command.spawn().unwrap()).stdout;
        assert_eq!(
            [screen, piped].map(|it| it.contains("\x1b[")),
            [on_terminal, in_pipe],
            "{variables:?}"
        );
    }
}

#[test]
fn a_long_run_shows_a_bar_and_clears_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command("generate -n 999999999 -o out.txt"), &[]);
    terminal.until("0% ETA ");
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&terminal.child),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    let (_, screen) = terminal.end();
    let last_line = screen.rsplit("\x1b[2K").next().unwrap();
    assert!(last_line.contains("interrupted") && !last_line.contains("ETA"), "{screen:?}");
}

#[test]
fn a_quiet_run_shows_no_bar() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", EMPTY);
    let run = |flag: &str| {
        let args = format!("count q.txt --limit 0 --timeout 1500ms -j1 -f line {flag}");
        Terminal::start(sandbox.command(&args), &[]).end().1
    };
    assert_eq!(["", "-q"].map(|flag| run(flag).contains("ETA")), [true, false]);
}

/// What a run leaves on a screen of 80 columns.
fn screen_of(sandbox: &Sandbox, args: &str) -> String {
    Terminal::start(sandbox.command(args), &[("NO_COLOR", "1")]).end().1.replace('\r', "")
}

#[test]
fn text_fits_the_terminal_and_ends_with_the_first_problems() {
    let sandbox = Sandbox::new();
    for number in 1..=40 {
        let puzzle = if number % 5 == 0 { &EXAMPLE[1..] } else { EXAMPLE };
        sandbox.write(format!("some puzzles/q{number}.txt"), puzzle);
    }
    for command in ["solve", "enumerate", "explain", "rate"] {
        let screen = screen_of(&sandbox, &format!("{command} ."));
        assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
        let closing = screen.split_once("\n8 problems:\n").unwrap().1;
        assert!(closing.starts_with("./some puzzles/q5.txt:1: malformed: 80 cells"), "{closing}");
        assert!(closing.contains("and 3 more; -v lists") && closing.lines().count() < 24);
    }
    let squeezed = screen_of(&sandbox, ".").replace([' ', '\n'], "");
    assert_eq!(squeezed.matches(EXAMPLE_SOLUTION).count(), 32);
    let closing = screen_of(&sandbox, ". -v").split_once("8 problems:").unwrap().1.to_owned();
    assert_eq!(closing.matches(": malformed: ").count(), 7);
    assert!(closing.contains("\nand 1 above\n"), "{closing}");
}

#[test]
fn results_line_up_with_each_status_beside_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("p/q1.txt", EXAMPLE).write("p/難問.txt", UNSOLVABLE);
    sandbox.write("p/a longer name.txt", format!("{}{CLASSIC}", "\n".repeat(11)));
    let screen = screen_of(&sandbox, "p -q");
    let column = |status: &str| {
        let line = screen.lines().find(|line| line.contains(status)).unwrap();
        let before = &line[..line.find(status).unwrap()];
        assert!(before.ends_with("s  "), "{screen}");
        before.chars().map(|it| if it > 'µ' { 2 } else { 1 }).sum::<usize>()
    };
    assert_eq!([column("unsolvable"), column("conflict")], [column("unique"); 2], "{screen}");
    assert!(screen.contains("unsolvable  no solution under"), "{screen}");
}

#[test]
fn a_problem_that_is_still_on_the_screen_is_not_repeated() {
    let sandbox = Sandbox::new();
    let many = [EXAMPLE; 20];
    sandbox.write("few.txt", lines(&[UNSOLVABLE, EXAMPLE, &format!("# {CLASSIC}")]));
    sandbox.write("late.txt", lines(&many) + UNSOLVABLE);
    sandbox.write("early.txt", lines(&[UNSOLVABLE]) + &lines(&many));
    for (args, times) in [
        ("few.txt", 1),
        ("late.txt", 1),
        ("early.txt", 2),
        ("check early.txt", 1),
        ("early.txt -o r.csv", 1),
        ("early.txt -f line", 1),
    ] {
        let screen = screen_of(&sandbox, &format!("{args} -r diagonal"));
        let shown = screen.matches("no solution under").count();
        assert!(shown == times && screen.matches(": notice: ").count() <= 1, "{args}\n{screen}");
    }
}

#[test]
fn a_grid_stands_beside_its_answer_if_there_is_room() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", EXAMPLE);
    let screen = screen_of(&sandbox, "q.txt -f grid");
    assert!(screen.contains(&format!("|    {FIRST_ROW_SOLVED}\n")), "{screen}");
    assert!(sandbox.run("q.txt -f grid").stdout.contains(&format!("+\n{FIRST_ROW_SOLVED}\n")));
    let large = crate::run::project("data/sizes/16x16.csv");
    sandbox.write("large.csv", std::fs::read(large).unwrap());
    assert!(screen_of(&sandbox, "large.csv --size 16 -f grid").contains("\nans\n"));
}

#[test]
fn the_best_suggestions_get_a_line_each() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", EXAMPLE_SOLUTION);
    let screen = screen_of(&sandbox, "check --minimal --suggest -q q.txt");
    let ways: Vec<_> = screen.lines().filter(|it| it.starts_with("  it stays unique")).collect();
    assert_eq!(ways[0], "  it stays unique if you remove 9 at r1c1");
    assert!(ways.len() == 3 && screen.contains("and 78 more ways"), "{screen}");
    assert!(
        screen_of(&sandbox, "check --minimal --suggest -v q.txt").contains("remove 7 at r9c9\n")
    );
    let logged = screen_of(&sandbox, "check --minimal --suggest q.txt -o r.csv");
    assert!(logged.contains("\n  and 78 more ways"), "{logged}");
}

#[test]
fn the_prompt_takes_pencil_marks_and_other_sizes() {
    let sandbox = Sandbox::new();
    let marks: String = EXAMPLE_SOLUTION
        .chars()
        .flat_map(|digit| {
            ('1'..='9').map(move |it| if it == digit || it == '1' { it } else { '.' })
        })
        .collect();
    let framed = sandbox.feed("filter -f grid", &format!("id,puzzle\n1,{marks}\n")).stdout;
    for (args, paste) in [("", framed.as_str()), ("--size 4", "....\n...4\n.3..\n..2.\n")] {
        let mut terminal = Terminal::start(sandbox.command(args), &[("NO_COLOR", "1")]);
        terminal.until(PROMPT);
        terminal.type_in(paste);
        let (code, screen) = terminal.end();
        assert!(code == Some(0) && screen.contains("1 unique"), "{screen}");
    }
}
