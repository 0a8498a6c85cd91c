//! `--minimise`, `--minimal`, `--technique` and lists of difficulties.

use crate::run::{Sandbox, feed, lines, table};
use crate::support::*;

fn clues(puzzle: &str) -> Vec<usize> {
    puzzle.match_indices(char::is_numeric).map(|(cell, _)| cell).collect()
}

#[test]
fn a_minimised_puzzle_needs_every_clue_that_is_left() {
    let input = lines(&[EXAMPLE, EXAMPLE_SOLUTION]);
    let minimised = feed("filter --minimise", &input).exits(0);
    assert_eq!(minimised.stdout, feed("filter --minimize -j1", &input).stdout);
    for (puzzle, original) in minimised.lines().into_iter().zip([EXAMPLE, EXAMPLE_SOLUTION]) {
        assert_eq!(solutions(puzzle, true, 2).len(), 1);
        for cell in clues(puzzle) {
            assert_eq!(puzzle.as_bytes()[cell], original.as_bytes()[cell]);
            assert_eq!(solutions(&with_cell(puzzle, cell, '.'), true, 2).len(), 2);
        }
    }
    let all = format!("{input}{EMPTY}\n{}", minimised.stdout);
    let minimal = feed("filter --minimal", &all).exits(0).says("2 not-minimal, 1 multiple");
    assert_eq!(minimal.stdout, minimised.stdout);
    assert_eq!(
        feed("filter --minimise", EMPTY).exits(1).says("multiple; it is written as it was").lines(),
        [EMPTY]
    );
}

#[test]
fn minimising_keeps_a_symmetry_and_comes_before_the_conditions() {
    let args = "filter --minimise --symmetry rotational --clues ..40 --columns puzzle,rating";
    let row = &table(&feed(args, EXAMPLE_SOLUTION).exits(0).stdout)[0];
    let cells = clues(&row["puzzle"]);
    assert!(cells.iter().all(|cell| cells.contains(&(80 - cell))));
    assert_eq!(feed("rate -f line", &row["puzzle"]).lines(), [&row["rating"]]);
    assert_eq!(feed("filter --minimal --symmetry rotational", &row["puzzle"]).lines().len(), 1);
    feed("filter --symmetry rotational", EXAMPLE).exits(2).says("--minimise");
}

#[test]
fn puzzles_are_made_and_kept_by_their_hardest_step() {
    let made = feed("generate -n 3 --seed 1 -r classic --technique x-wing -f line", "").exits(0);
    let rated = feed("rate -r classic -f csv", &made.stdout);
    assert_eq!(rated.column("technique"), ["x-wing"; 3]);
    let easy = feed("generate -n 3 --seed 1 -r classic --difficulty easy -f line", "").stdout;
    let kept = feed("filter -r classic --technique swordfish,x-wing", &(easy + &made.stdout));
    assert_eq!(kept.exits(0).says("3 outside --technique").stdout, made.stdout);
    feed("generate --technique x-wing --difficulty easy", "").exits(2);
    let both = feed("generate -n 2 --seed 1 -r classic --technique naked-pair,x-wing -f line", "");
    let techniques = feed("rate -r classic -f csv", &both.stdout).column("technique");
    assert_eq!(techniques, ["naked pair", "naked pair", "x-wing", "x-wing"]);
}

#[test]
fn a_list_of_difficulties_makes_some_of_each_in_order() {
    let made = |levels: &str| {
        feed(&format!("generate -n 3 --seed 1 --start 2 -f line --difficulty {levels}"), "").stdout
    };
    let all = made("hard,easy,medium");
    assert_eq!(all, made("hard") + &made("easy") + &made("medium"));
    assert_eq!(feed("filter --difficulty easy,hard", &all).stdout, made("hard,easy"));
}

#[test]
fn a_sample_is_in_input_order_and_the_same_on_any_number_of_threads() {
    let rows =
        (0..20_000).map(|id| format!("{id},{}\n", if id % 2 == 0 { EXAMPLE } else { EMPTY }));
    let input = format!("id,puzzle\n{}", rows.collect::<String>());
    let ids = |flags: &str| -> Vec<usize> {
        let ran =
            feed(&format!("filter -f csv --clues 1.. --sample 2000 {flags}"), &input).exits(0);
        let ran = ran.says("2,000 kept; dropped 10,000 outside --clues, 8,000 outside --sample");
        ran.column("id").iter().map(|id| id.parse().unwrap()).collect()
    };
    let sample = ids("--seed 1 -j1");
    assert!(sample == ids("--seed 1 -j3") && sample != ids("--seed 2"));
    assert!(sample.len() == 2000 && sample.is_sorted_by(|a, b| a < b));
    assert!(sample.iter().all(|id| id % 2 == 0));
    // Each tenth of the input expects 200, with a standard deviation of 12.
    for tenth in 0..10 {
        assert!((150..250).contains(&sample.iter().filter(|&id| id / 2000 == tenth).count()));
    }
}

#[test]
fn a_sample_can_be_any_puzzles_and_is_written_like_any_other_output() {
    let puzzles = minimal_puzzles(3);
    let sample =
        |flags: &str| feed(&format!("filter -q --sample {flags}"), &lines(&puzzles)).exits(0);
    let pairs = (0..16).map(|seed| sample(&format!("2 --seed {seed}")).stdout);
    assert_eq!(pairs.collect::<std::collections::HashSet<_>>().len(), 3);
    let flags = "-f numplace --solutions --scramble 1";
    let all = feed(&format!("filter {flags}"), &lines(&puzzles));
    assert_eq!(sample(&format!("{} --seed 1 {flags}", u64::MAX)).stdout, all.stdout);
    let unseeded = sample("1");
    assert_eq!(sample(&format!("1 --{}", unseeded.stderr.trim())).stdout, unseeded.stdout);
    for wrong in ["--seed 1", "--sample 0", "--sample 1 --limit 1"] {
        feed(&format!("filter {wrong}"), EXAMPLE).exits(2);
    }
}

#[test]
fn assumed_rules_decide_nothing_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("classic", CLASSIC).write("diagonal", EXAMPLE).write("old", "kept");
    for flags in [
        "classic --distinct",
        "classic --canonical",
        "classic --scramble 1",
        "classic --minimise",
        "classic --minimal",
        "classic --status unique --invert",
        "classic --difficulty easy..",
        "classic --technique x-wing",
        "classic --not-in diagonal",
        "diagonal --not-in classic",
    ] {
        sandbox.run(&format!("filter -q {flags} -o old")).exits(2).says("--rules");
        assert_eq!(sandbox.read("old"), "kept");
        sandbox.run(&format!("filter -q {flags} -r auto")).exits(0);
    }
    let converted = sandbox.run("filter -q classic --clues 1..").exits(0);
    assert!(converted.lines() == [CLASSIC] && converted.stderr.is_empty());
}

#[test]
fn a_copy_is_kept_out_whichever_side_has_rules() {
    // This one is solved under diagonal rules too, so nothing casts doubt on those.
    let copy = format!("{}{}", &EXAMPLE_SOLUTION[27..], &EXAMPLE_SOLUTION[..27]);
    let sandbox = Sandbox::new();
    sandbox.write("plain", EXAMPLE_SOLUTION).write("example", EXAMPLE);
    for (name, puzzle) in [("same", EXAMPLE_SOLUTION), ("moved", &copy)] {
        sandbox.write(name, format!("puzzle,rules\n{puzzle},classic\n"));
        for args in [format!("plain --not-in {name}"), format!("{name} --not-in plain")] {
            assert_eq!(sandbox.run(&format!("filter {args}")).exits(0).stdout, "");
        }
        assert_eq!(sandbox.run(&format!("filter example --not-in {name}")).lines(), [EXAMPLE]);
    }
    assert_eq!(sandbox.run("filter plain --minimise --not-in plain").exits(0).stdout, "");
}
