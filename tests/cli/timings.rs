//! The cost of each puzzle, and the lists and plots made from it.

use numplace::Backend;

use crate::run::{Ran, Sandbox, feed, lines};
use crate::support::*;

#[test]
fn work_is_the_same_however_it_is_run() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&minimal_puzzles(300)) + UNSOLVABLE);
    let work = |args: &str, backend: &str| {
        let mut command = sandbox.command(&format!("in.txt --columns work {args}"));
        Ran::wait_for(command.env("NUMPLACE_SIMD", backend).spawn().unwrap()).column("work")
    };
    let expected = work("-j1", "");
    assert!(expected.iter().collect::<std::collections::HashSet<_>>().len() > 20);
    for args in ["-j3", "--isolate", "--repeat 3"] {
        assert_eq!(work(args, ""), expected, "{args}");
    }
    for backend in Backend::available() {
        assert_eq!(work("", backend.name()), expected, "{backend}");
    }
}

#[test]
fn repeats_give_one_row_a_puzzle() {
    let input = lines(&[EXAMPLE, EMPTY, UNSOLVABLE, &EXAMPLE[1..]]);
    assert_eq!(feed("-f line --repeat 4 --isolate", &input).stdout, feed("-f line", &input).stdout);
    feed("--repeat 0", &input).exits(2).says("--repeat");
}

#[test]
fn top_sets_the_length_of_the_slowest_list() {
    let ran =
        feed("--top 25 -q -f csv -j3 --isolate", &lines(&minimal_puzzles(3000))).says("Histogram");
    let mut times: Vec<u64> = ran.column("time_ns").iter().map(|it| it.parse().unwrap()).collect();
    let time_of = |line: &str| {
        times[line.split([':', '(']).nth(1).unwrap().trim().parse::<usize>().unwrap() - 1]
    };
    let listed = ran.stderr.lines().skip_while(|line| *line != "Slowest puzzles").skip(1);
    let listed: Vec<u64> = listed.map(time_of).collect();
    times.sort_by(|a, b| b.cmp(a));
    assert_eq!(listed, times[..25]);
}

#[test]
fn each_input_has_a_curve() {
    let sandbox = Sandbox::new();
    sandbox
        .write("easy.txt", lines(&[EXAMPLE; 20]))
        .write("hard/a.txt", lines(&minimal_puzzles(20)));
    sandbox.run("easy.txt hard --plot p.svg").exits(0);
    let svg = sandbox.read("p.svg");
    assert_eq!(svg.matches("<polygon").count(), 2);
    assert!(svg.contains("easy.txt") && svg.contains("hard"));
}

#[test]
fn shared_times_are_ranked_by_work_and_then_by_line() {
    let input = lines(&minimal_puzzles(3000));
    let work = feed("--columns work", &input).column("work");
    let mut expected: Vec<(u64, usize)> =
        work.iter().zip(1..).map(|(work, line)| (work.parse().unwrap(), line)).collect();
    expected.sort_by_key(|&(work, line)| (std::cmp::Reverse(work), line));
    for threads in [1, 3] {
        let ran = feed(&format!("--top 25 -q -j{threads}"), &input).says("ranked by work");
        let listed = ran.stderr.lines().filter_map(|line| {
            let words: Vec<&str> = line.strip_prefix("  work ")?.split_whitespace().collect();
            let line = words[3].strip_prefix("<stdin>:")?;
            Some((words[0].replace(',', "").parse().unwrap(), line.parse().unwrap()))
        });
        assert_eq!(listed.collect::<Vec<(u64, usize)>>(), expected[..25]);
    }
}

#[test]
fn percentiles_belong_to_the_statistics() {
    let has = |flag, word| feed(flag, &lines(&minimal_puzzles(2))).stderr.contains(word);
    for word in ["median", "shared timing"] {
        assert_eq!(["", "--stats"].map(|flag| has(flag, word)), [false, true]);
    }
}
