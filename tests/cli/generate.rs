//! `generate`.

use crate::run::{Sandbox, feed, table};
use crate::support::*;

fn generate(args: &str) -> String {
    feed(&format!("generate -f line {args}"), "").exits(0).stdout
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for (rules, diagonals) in [("diagonal", true), ("classic", false)] {
        for puzzle in generate(&format!("-n 2 --rules {rules} --seed 9")).lines() {
            assert_eq!(solutions(puzzle, diagonals, 2).len(), 1);
            for (cell, _) in puzzle.match_indices(char::is_numeric) {
                assert_eq!(solutions(&with_cell(puzzle, cell, '.'), diagonals, 2).len(), 2);
            }
        }
    }
}

#[test]
fn a_data_set_has_puzzles_and_solutions() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 5 --seed 4 --solutions --blank 0 -o set.csv").exits(0);
    let set = sandbox.read("set.csv");
    assert!(set.starts_with("puzzle,solution\r\n") && !set.contains('.'));
    for (row, puzzle) in table(&set).iter().zip(generate("-n 5 --seed 4").lines()) {
        assert_eq!(row["puzzle"].replace('0', "."), puzzle);
        assert!(is_solution(puzzle, &row["solution"], true));
    }
    sandbox.run("check --require-answers set.csv").exits(0).says("5 answers verified");
}

#[test]
fn puzzles_have_the_difficulty_asked_for() {
    for (asked, range) in [("easy", 1.0..=1.5), ("expert", 6.5..=7.5), ("4.0..6.2", 4.0..=6.2)] {
        let args = format!("-n 20 --seed 5 --symmetry rotational --difficulty {asked}");
        let puzzles = generate(&format!("{args} -j1"));
        assert_eq!(puzzles, generate(&format!("{args} -j3")));
        let ratings = feed("rate -f line", &puzzles).exits(0);
        assert_eq!(ratings.lines().len(), 20);
        assert!(ratings.lines().iter().all(|it| range.contains(&it.parse::<f64>().unwrap())));
    }
    feed("generate", "").says("--difficulty chooses it");
    assert!(!feed("generate --difficulty easy", "").stderr.contains("--difficulty"));
    feed("generate --difficulty 6..4", "").exits(2).says("ends before it starts");
}

#[test]
fn a_difficulty_that_cannot_be_met_ends_with_a_message() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("generate -n 900 --min-clues 80 --difficulty expert -o none.txt");
    ran.exits(1).says("found no puzzle rated 6.5 to 7.5");
    assert!(sandbox.names("").is_empty());
}

#[test]
fn a_seed_fixes_the_puzzles() {
    let puzzles = generate("-n 600 --seed 1 -j1");
    assert_eq!(generate("-n 600 --seed 1 -j3"), puzzles);
    assert!(puzzles.starts_with(&generate("-n 5 --seed 1")));
    assert!(!puzzles.starts_with(&generate("-n 1 --seed 2")));

    let unseeded = feed("generate -q -n 2 -f line", "");
    assert_eq!(generate(&format!("-n 2 --{}", unseeded.stderr.trim())), unseeded.stdout);
}

#[test]
fn clues_follow_the_symmetry_and_the_minimum() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Image); 5] = [
        ("rotational", |r, c| (8 - r, 8 - c)),
        ("quarter", |r, c| (c, 8 - r)),
        ("mirror", |r, c| (r, 8 - c)),
        ("flip", |r, c| (8 - r, c)),
        ("diagonal", |r, c| (c, r)),
    ];
    for (name, image) in symmetries {
        let puzzles = generate(&format!("-n 10 --seed 3 --min-clues 30 --symmetry {name}"));
        feed("check", &puzzles).exits(0).says("10 unique");
        for puzzle in puzzles.lines() {
            let is_clue = |(r, c): (usize, usize)| puzzle.as_bytes()[r * 9 + c] != b'.';
            assert!(
                (0..81).all(|at| is_clue((at / 9, at % 9)) == is_clue(image(at / 9, at % 9))),
                "{name} {puzzle}"
            );
            assert!((30..40).contains(&puzzle.matches(char::is_numeric).count()));
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("d/q2.txt", "mine");
    sandbox.run("generate -n 2 --into d").exits(0);
    sandbox.run("generate -o d/q2.txt").exits(2).says("already exists");
    assert_eq!(sandbox.names("d"), ["q2.txt", "q3.txt", "q4.txt"]);
    assert_eq!(sandbox.read("d/q2.txt"), "mine");
    sandbox.run("check d").exits(0).says("2 unique");
}

#[test]
fn the_parts_of_a_seed_join_into_the_whole() {
    for args in ["-f numplace", "-f jsonl --columns +index", "-f line --difficulty medium"] {
        let part = |range: &str| feed(&format!("generate --seed 3 {args} {range}"), "").exits(0);
        assert_eq!(part("-n 3").stdout + &part("--start 3 -n 4").stdout, part("-n 7").stdout);
    }
    feed("generate --start 3", "").exits(2).says("--seed");
    feed(&format!("generate --seed 1 --start {} -n 2", u64::MAX), "").exits(2).says("last puzzle");
}

#[test]
fn force_lets_a_file_be_replaced_but_never_the_patterns() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", EXAMPLE).run("generate --seed 1 -f line -o old.txt --force").exits(0);
    assert_eq!(sandbox.read("old.txt"), generate("--seed 1"));
    sandbox.run("generate --pattern old.txt -o old.txt --force").exits(2).says("also an input");
}

#[test]
fn a_list_of_rules_makes_some_of_each_and_every_puzzle_keeps_its_own() {
    let rules = ["classic", "diagonal", "anti-king", "jigsaw"];
    let args = format!("generate -n 2 --seed 1 --solutions -r {}", rules.join(","));
    for format in ["numplace", "grid", "csv", "tsv", "jsonl"] {
        let made = feed(&format!("{args} -q -f {format}"), "").exits(0);
        let checked = feed("check --require-answers -f csv", &made.stdout).exits(0);
        assert_eq!(checked.column("rules"), rules.map(|it| [it; 2]).concat(), "{format}");
        assert_eq!(made.stderr, "");
    }
    assert_eq!(
        generate("-r classic,x --seed 1"),
        generate("-r classic --seed 1") + &generate("--seed 1")
    );
    feed("generate -r classic,x -f line", "").says("cannot hold the rules classic");
    assert_eq!(feed("generate -f csv", "").lines()[0], "puzzle");
    assert!(!feed("generate", "").stdout.contains("rules"));
}

#[test]
fn puzzles_are_written_in_the_symbols() {
    let args = "generate -r classic --seed 1 --solutions";
    let plain = feed(&format!("{args} --size 4 -f line"), "").stdout;
    let letters = plain.replace('1', "W").replace('2', "O").replace('3', "R").replace('4', "D");
    assert_eq!(feed(&format!("{args} --symbols WORD -f line"), "").exits(0).stdout, letters);
    for format in ["numplace", "grid", "csv"] {
        let made = feed(&format!("{args} --symbols WORD -f {format}"), "").exits(0).stdout;
        assert_eq!(
            feed("filter --symbols WORD -r classic --solutions", &made).exits(0).stdout,
            letters
        );
    }
    assert!(feed(&format!("{args} --symbols WORD -f svg"), "").stdout.contains(">W</text>"));
    feed("generate --symbols WORD --size 9", "").exits(2).says("--size");
}

fn shape(puzzle: &str) -> String {
    puzzle.replace(char::is_numeric, "X")
}

#[test]
fn each_pattern_gets_its_puzzles_in_order_and_a_hopeless_one_is_named() {
    let patterns = [shape(EXAMPLE), with_cell(EMPTY, 3, 'X'), CLASSIC.to_owned(), shape(EXAMPLE)];
    let run = |threads: &str| {
        let args = format!("generate --pattern - -n 2 --seed 1 -r classic -f line {threads}");
        feed(&args, &patterns.join("\n")).exits(1).says("<stdin>:2: ")
    };
    let made = run("-j1");
    assert_eq!(made.stdout, run("-j3").stdout);
    assert_eq!(made.stderr.matches("<stdin>:").count(), 1);
    let shapes: Vec<String> = made.lines().into_iter().map(shape).collect();
    assert_eq!(shapes, [EXAMPLE, EXAMPLE, CLASSIC, CLASSIC, EXAMPLE, EXAMPLE].map(shape));
    assert!(made.lines().iter().all(|puzzle| solutions(puzzle, false, 2).len() == 1));
    assert_eq!(made.lines().into_iter().collect::<std::collections::HashSet<_>>().len(), 6);

    let damaged = format!("{}\n{EXAMPLE}\n", &EXAMPLE[1..]);
    let ran = feed("generate --pattern - -f line", &damaged).exits(2).says("<stdin>:1: malformed");
    assert_eq!(ran.lines().len(), 1);
    feed("generate --pattern -", "").exits(2).says("no 9x9 pattern");
    feed("generate --pattern - -r killer", EXAMPLE).exits(2).says("killer");
    feed("generate --pattern - --symmetry mirror", EXAMPLE).exits(2).says("--symmetry");
}

#[test]
fn a_drawn_jigsaw_and_coloured_symbols_are_patterns() {
    let jigsaws = feed("generate -n 10 --seed 3 -r jigsaw --difficulty easy -f grid", "").stdout;
    assert_eq!(feed("generate --seed 1 --pattern - -f line", &jigsaws).exits(0).lines().len(), 10);
    let hearts = "XX..\nX...\n.X.X\n...X\n".replace('X', "❤\u{fe0f}");
    let made = feed("generate --seed 1 --size 4 --pattern - -f line", &hearts).exits(0).stdout;
    assert_eq!(made.replace(char::is_numeric, "X"), "XX..X....X.X...X\n");
}

#[test]
fn a_pattern_that_is_misread_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.write("sjis", b"\x81\x9c..\x81\x9c\n".repeat(4)).write("full", "●○○●\n".repeat(4));
    sandbox.run("generate --size 4 --pattern sjis").exits(2).says("not UTF-8");
    sandbox.run("generate --size 4 --pattern full").exits(0).says("every cell is a clue");
}

#[test]
fn in_a_list_of_rules_the_flags_about_clues_spare_killers() {
    let args = "generate --size 4 --seed 1 --symmetry rotational --min-clues 10 -f csv";
    let puzzles = feed(&format!("{args} -r classic,killer"), "").exits(0).column("puzzle");
    let clues = Vec::from_iter(puzzles.iter().map(|it| it.matches(char::is_numeric).count()));
    assert!(matches!(clues[..], [10..=16, 0]), "{puzzles:?}");
    feed(&format!("{args} -r killer"), "").exits(2);
}
