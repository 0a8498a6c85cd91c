//! `generate`.

use crate::run::{Sandbox, feed};

fn generate(args: &str) -> String {
    feed(&format!("generate -f line {args}"), "").exits(0).stdout
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for rules in ["diagonal", "classic"] {
        let puzzles = generate(&format!("-n 30 --rules {rules} --seed 9"));
        feed(&format!("check --minimal --rules {rules}"), &puzzles).exits(0).says("30 unique");
        feed(&format!("check --engine singles --rules {rules}"), &puzzles).exits(0);
    }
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
