//! `bench`.

use crate::run::{BINARY, Ran, Sandbox, feed, lines};
use crate::support::*;

#[test]
fn each_combination_has_a_row() {
    let sandbox = Sandbox::new();
    sandbox.write("a", lines(&[EXAMPLE; 4])).write("b/1", numplace(EXAMPLE));
    let ran = sandbox
        .run(
            "bench a b --engine simd,singles --threads 1,2 --runs 2 --budget 0 -f csv --plot p.svg",
        )
        .exits(0);
    let header = "source,engine,threads,puzzles,puzzles_per_second,p50_ns,p99_ns,max_ns,guesses_per_puzzle,timeouts,";
    assert!(ran.stdout.starts_with(header));
    assert_eq!(
        ran.column("engine")[..4],
        ["simd", "simd", "singles", "singles"].map(|it| format!("numplace-{it}"))
    );
    assert_eq!(ran.column("threads")[..4], ["1", "2", "1", "2"]);
    assert_eq!(ran.column("puzzles")[3..5], ["4", "1"]);
    assert!(ran.column("puzzles_per_second").iter().all(|rate| rate.parse::<f64>().unwrap() > 0.0));
    assert!(sandbox.read("p.svg").contains("numplace-singles, 2 threads"));
}

#[test]
fn only_puzzles_that_all_finish_are_compared() {
    let endless: String = UNSOLVABLE.chars().rev().collect();
    let input = lines(&[&endless, EXAMPLE_SOLUTION]);
    let args = "bench --engine simd,backtrack -j1 --runs 1 --timeout 200ms";
    let ran = feed(&format!("{args} -f csv"), &input).says("compared on only 1 of 2 puzzles");
    assert_eq!([ran.column("puzzles"), ran.column("timeouts")], [["1", "1"], ["0", "1"]]);
    assert!(feed(args, &input).stdout.contains("compared on only 1 of 2 puzzles"));
}

#[test]
fn bad_input_is_treated_as_in_solving() {
    let ran = feed("bench -j1 --runs 1 -f csv", &lines(&[EXAMPLE, &EXAMPLE[1..]]))
        .exits(2)
        .says("<stdin>:2: malformed");
    assert_eq!(ran.column("puzzles"), ["1"]);
    feed("bench", "").exits(2).says("no puzzles");
}

#[test]
fn a_slow_engine_is_left_out_of_the_common_set() {
    let endless: String = UNSOLVABLE.chars().rev().collect();
    let input = lines(&[&endless, EXAMPLE_SOLUTION, &endless, &endless]);
    let ran = feed("bench --engine backtrack,simd -j1 --runs 1 --timeout 100ms -f csv", &input);
    assert_eq!(ran.says("backtrack, 1 thread finished only 1 of 4").column("puzzles"), ["1", "4"]);
}

fn race(peers: &[String]) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[EXAMPLE, minimal_puzzles(1)[0]]));
    let flags: Vec<&str> = peers.iter().flat_map(|peer| ["--peer", peer]).collect();
    sandbox.run_with("bench in.txt -j1 --runs 1 --budget 2s -f csv", &flags)
}

/// The binary under test is the one solver that every machine has.
fn ourselves(name: &str, args: &str) -> String {
    let runner = std::env::var("NUMPLACE_TEST_RUNNER").unwrap_or_default();
    format!("{name}={runner} \"{BINARY}\" {args}")
}

#[test]
fn peers_are_timed_as_processes_and_their_answers_checked() {
    let peers =
        [ourselves("file", "-f line {}"), ourselves("piped", "-f csv"), ourselves("mute", "check")];
    let ran = race(&peers)
        .exits(0)
        .says("file: its answers are right")
        .says("piped: its answers are right");
    assert_eq!(ran.column("engine"), ["numplace-simd", "file", "piped", "mute"]);
    assert_eq!(ran.column("timing"), ["process"; 4]);
    assert!(ran.column("puzzles_per_second").iter().all(|rate| rate.parse::<f64>().unwrap() > 0.0));
    ran.says("mute: its answers could not be checked");
}

#[test]
fn only_a_verified_peer_is_ranked() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", lines(&[EXAMPLE]));
    let peers = [("good", "-f line"), ("mute", "check"), ("wrong", "-f line -r classic")];
    let peers = peers.map(|(name, args)| format!("--peer={}", ourselves(name, args)));
    let race = |args: &str, count: usize| {
        let peers: Vec<&str> = peers.iter().take(count).map(String::as_str).collect();
        sandbox.run_with(&format!("bench in -j1 --runs 1 {args}"), &peers)
    };
    let table = race("--plot p.svg", 3).exits(1);
    let cells = |name: &str| {
        let row = table.stdout.lines().find(|line| line.starts_with(name)).unwrap();
        let cells: Vec<&str> = row.split_whitespace().collect();
        [cells[5], cells[cells.len() - 1]]
    };
    let expected = [["1.00x", "right"], ["-", "unverified"], ["-", "wrong"]];
    assert_eq!(["numplace-simd", "mute", "wrong"].map(cells), expected);
    assert!(cells("good")[0].ends_with('x'));
    let plot = sandbox.read("p.svg");
    assert!(plot.contains("unverified: not ranked") && plot.contains("wrong answers: not ranked"));

    let marks = race("-f csv", 3).column("answers");
    assert_eq!(marks, ["right", "right", "unverified", "wrong"]);
    race("--strict -o in/b.csv", 1).exits(0);
    race("--strict -o in/b.csv", 2).exits(1);
    race("-o in/b.csv", 2).exits(0);
}

#[test]
fn a_bad_peer_is_reported_and_the_rest_go_on() {
    let peers = [
        ourselves("wrong", "-f line -r classic {}"),
        ourselves("failing", "--no-such-flag"),
        "absent=no-such-program {}".to_owned(),
        ourselves("good", "-f line"),
    ];
    let ran = race(&peers).exits(1).says("wrong: wrong answers: 2 of 2").says("failing: it failed");
    let rates = ran.says("absent: it could not be run").column("puzzles_per_second");
    assert_eq!(
        rates.iter().map(String::is_empty).collect::<Vec<_>>(),
        [false, false, true, true, false]
    );
    race(&["nameless".to_owned()]).exits(2).says("NAME=COMMAND");
}

#[cfg(unix)]
#[test]
fn a_peer_runs_without_a_shell_and_is_ended_if_it_hangs() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", EXAMPLE);
    let peers =
        ["--peer", "hung=sh -c 'sleep 600 & sleep 600'", "--peer", "plain=echo $(touch x) > y"];
    let ran = sandbox.run_with("bench in.txt -j1 --runs 1 --budget 200ms", &peers).exits(1);
    assert!(ran.stdout.contains("hung: it was ended") && ran.stdout.contains("whole-process"));
    assert_eq!(sandbox.names(""), ["in.txt"]);
}

#[test]
fn every_rule_and_size_is_raced() {
    let sandbox = Sandbox::new();
    let kinds = [("windoku", 9), ("jigsaw+diagonal", 9), ("jigsaw", 5), ("classic", 16)];
    for (rules, size) in kinds {
        let flags = format!("--rules {rules} --size {size}");
        let recipe = format!("generate -n 2 --seed 1 --min-clues {} -f csv", size * size * 2 / 3);
        sandbox.write(
            format!("{rules}{size}"),
            sandbox.run(&format!("{recipe} {flags}")).exits(0).stdout,
        );
        let peer = ourselves("peer", &format!("-f line {flags}"));
        let bench = format!("bench {rules}{size} {flags} -j1 --runs 1 -f csv");
        let ran = sandbox.run_with(&bench, &["--peer", &peer]).exits(0);
        assert_eq!([ran.column("answers"), ran.column("rules")], [["right"; 2], [rules; 2]]);
    }
    sandbox.write("both", sandbox.read("windoku9") + &sandbox.read("jigsaw+diagonal9"));
    let peer = ourselves("peer", "-f line");
    let ran = sandbox.run_with("bench both -j1 --runs 1 -f csv", &["--peer", &peer]).exits(0);
    assert_eq!([ran.column("answers"), ran.column("rules")], [["right"; 2], ["mixed"; 2]]);
}

#[cfg(unix)]
#[test]
fn a_slow_peer_is_compared_on_the_puzzles_that_it_finishes() {
    let (sandbox, puzzles) = (Sandbox::new(), minimal_puzzles(12));
    sandbox.write("in.txt", lines(&puzzles)).write("endless", lines(&[puzzles[0], puzzles[11]]));
    let solve = format!("$NUMPLACE_TEST_RUNNER '{BINARY}' -q -f line $1");
    sandbox.write("slow.sh", format!("grep -qFf endless $1 && sleep 600; {solve}"));
    let args = "bench in.txt -j1 --runs 1 --budget 1s -f csv";
    let ran = sandbox.run_with(args, &["--peer", "slow=sh slow.sh {}"]).exits(0);
    let [ours, its] = [0, 1].map(|row| ran.column("puzzles")[row].parse::<u32>().unwrap());
    assert!(ours == 12 && (1..=10).contains(&its), "{ran:#?}");
    assert_eq!(ran.column("answers"), ["right"; 2]);
    assert!(ran.column("speed").iter().all(|speed| speed.parse::<f64>().unwrap() > 0.0));
    ran.says(&format!("slow finished only {its} of 12 puzzles")).says("on which numplace-simd");
}

#[test]
fn a_race_may_mix_sizes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[".......4.3....2.", EXAMPLE]));
    let peer = ourselves("peer", "-f line --size 4,9");
    let ran = sandbox.run_with("bench in.txt --size 4,9 -j1 --runs 1 -f csv", &["--peer", &peer]);
    assert_eq!(ran.exits(0).column("answers"), ["right"; 2]);
}

#[test]
fn a_classic_puzzle_fails_unless_the_rules_suit_it() {
    let input = lines(&[EXAMPLE, CLASSIC]);
    let race = |flags: &str| feed(&format!("bench -q -j1 --runs 1 -f csv {flags}"), &input);
    assert_eq!(race("").exits(1).says("conflict").column("puzzles"), ["2"]);
    assert_eq!(race("-r auto").exits(0).column("rules"), ["mixed"]);
}
