//! Other rules, jigsaws, pencil marks and sizes, through the commands that report on puzzles.

use crate::run::{Sandbox, feed, lines};
use crate::support::*;

const SMALL: &str = ".......4.3....2.";
const SMALL_SOLUTION: &str = "1432321423414123";

const JIGSAW: &str = "..43...1.2......";
const JIGSAW_REGIONS: &str = "1113133322442244";
const JIGSAW_SOLUTION: &str = "2143342112344312";

const WINDOKU: &str =
    ".....1......3........548.......39..2..2....3...9....8.96.1.........7...1.......6.";
const WINDOKU_SOLUTION: &str =
    "753621498824397516196548327581739642642815739379264185965183274238476951417952863";

fn jigsaw_table() -> String {
    format!("puzzle,regions\n{JIGSAW},{JIGSAW_REGIONS}\n")
}

/// The 729 characters of a puzzle's givens, with every candidate in its blanks.
fn as_marks(puzzle: &str) -> String {
    let marks =
        |cell: char| ('1'..='9').map(move |it| if cell == '.' || cell == it { it } else { '.' });
    puzzle.chars().flat_map(marks).collect()
}

#[test]
fn rules_are_joined_in_any_order_and_printed_in_one() {
    for names in ["hyper+x", "diagonal+windoku", "windoku+classic+diagonal"] {
        assert_eq!(
            feed(&format!("-f csv -r {names}"), EMPTY).column("rules"),
            ["diagonal+windoku"]
        );
    }
    feed("-r windoku+thermo", EMPTY).exits(2).says("thermo").says("anti-knight");
}

#[test]
fn records_of_mixed_rules_keep_their_order_unless_the_flag_wins() {
    let input =
        format!("rules,puzzle\n{}", format!("windoku,{WINDOKU}\nx,{EXAMPLE}\n").repeat(200));
    assert_eq!(
        feed("-f line", &input).exits(0).lines(),
        [WINDOKU_SOLUTION, EXAMPLE_SOLUTION].repeat(200)
    );
    let ran = feed("-r classic -f csv", &input).exits(0).says("400 notices");
    assert_eq!(ran.column("status"), ["multiple"; 400]);
    let text = feed("", &input);
    assert!(text.lines()[0].ends_with("  windoku") && text.lines()[1].ends_with('s'), "{text:?}");
}

#[test]
fn a_conflict_names_its_unit_or_its_move() {
    let two_fives = |a, b| with_cell(&with_cell(EMPTY, a, '5'), b, '5');
    feed("-r anti-knight", &two_fives(2, 13)).exits(1).says("r1c3 and r2c5, a knight's move");
    feed("-r windoku", &two_fives(10, 30)).exits(1).says("r2c2 and r4c4 in window 1");
}

#[test]
fn every_command_works_at_another_size() {
    let empty = "puzzle\n................\n";
    assert_eq!(feed("--size 4 -f line", &format!("puzzle\n{SMALL}\n")).lines(), [SMALL_SOLUTION]);
    assert_eq!(feed("count --size 4 -r classic -f line", empty).lines(), ["288"]);
    let listed = feed("enumerate --size 4 -r classic -f line", empty);
    assert!(listed.lines().len() == 288 && listed.lines().is_sorted_by(|a, b| a < b));
    let wrong = format!("puzzle,solution\n{SMALL},{}\n", with_cell(SMALL_SOLUTION, 15, '4'));
    let ran = feed("check --size 4", &wrong).exits(1);
    assert!(ran.stdout.contains("has 4 at r4c4, where the solution has 3"), "{ran:?}");
    let classic = "puzzle\n1.........1.....\n";
    feed("--size 4", classic).exits(1).says("try --rules classic");
}

#[test]
fn a_jigsaw_keeps_its_regions_in_a_column_and_in_frames() {
    let ran = feed("--size 4 --columns rules,regions,solution", &jigsaw_table()).exits(0);
    assert_eq!(ran.lines()[1], format!("jigsaw,{JIGSAW_REGIONS},{JIGSAW_SOLUTION}"));
    let frames = feed("--size 4 -f grid", &jigsaw_table());
    let expected = [
        "+-----------+---+",
        "|         4 | 3 |",
        "|   +-------+   |",
        "|   |         1 |",
        "+---+---+-------+",
        "|     2 |       |",
        "|       |       |",
        "|       |       |",
        "+-------+-------+",
    ];
    assert!(frames.lines()[0].ends_with("  jigsaw"));
    assert_eq!(frames.lines()[1], "; rules: jigsaw");
    assert_eq!(frames.lines()[2..11], expected);
}

#[test]
fn frames_show_the_units_that_rules_add() {
    let small = feed("--size 4 -f grid", &format!("puzzle\n{SMALL}\n"));
    assert_eq!(small.lines()[1..4], ["+------+------+", "|( )   |   ( )|", "|   ( )|( ) 4 |"]);
    assert_eq!(feed("-r windoku -f grid", WINDOKU).lines()[4], "|   [ ][ ]|[3]   [ ]|[ ][ ]   |");
}

#[test]
fn pencil_marks_are_respected_and_written_back() {
    // r1c1 is 9 in the only solution.
    let (marks, table) = (as_marks(EXAMPLE), |marks: &str| format!("id,puzzle\n1,{marks}\n"));
    let ran = feed("-f csv", &table(&marks)).exits(0);
    assert_eq!([ran.column("puzzle"), ran.column("solution")], [[&*marks], [EXAMPLE_SOLUTION]]);
    assert_eq!(feed("-f line", &table(&with_cell(&marks, 8, '.'))).lines(), ["unsolvable"]);
    assert!(feed("-f grid", &table(&marks)).lines()[2].starts_with("|(123456789)"));
    assert!(feed("explain --steps 1", &table(&marks)).exits(0).stdout.contains("single"));
}

#[test]
fn what_a_size_or_a_rule_lacks_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("--size 6 -r windoku", "windoku is a rule of 9x9"),
        ("rate --size 6", "6x6"),
        ("explain --size 4", "4x4"),
        ("--size 16 --columns +ep", "16x16"),
        ("check --size 16 --duplicates", "canonical forms"),
        ("check -r jigsaw --duplicates", "a jigsaw has no canonical form"),
    ] {
        sandbox.run(&format!("{args} missing.txt -o r.txt")).exits(2).says(cause);
        assert!(sandbox.names("").is_empty());
    }
}

#[test]
fn a_jigsaw_does_not_pass_a_check_for_duplicates_unexamined() {
    let ran = feed("check --size 4 --duplicates", &jigsaw_table()).exits(2);
    assert!(ran.stdout.contains("unsupported: a jigsaw has no canonical form"), "{ran:?}");
}

#[test]
fn a_walk_skips_the_reports_of_any_size() {
    for (format, extension) in [("grid", "txt"), ("text", "txt"), ("csv", "csv")] {
        let sandbox = Sandbox::new();
        sandbox.write("p/a.csv", jigsaw_table()).write("p/b.csv", lines(&["puzzle", SMALL]));
        for _ in 0..2 {
            sandbox.run(&format!("p --size 4 --into p -f {format}")).exits(0).says("2 puzzles");
        }
        assert!(sandbox.path(format!("p/a.solution.{extension}")).exists());
    }
}

#[test]
fn the_opening_is_rated_as_explain_tells_it() {
    for puzzle in minimal_puzzles(12) {
        let steps = feed("explain -f jsonl --steps 30", puzzle).objects();
        let placement = steps.iter().position(|it| it["placements"][0].is_object()).unwrap();
        let ratings = steps[..=placement].iter().map(|step| step["rating"].as_f64().unwrap());
        let rated = &feed("-f jsonl --columns ep,ed", puzzle).exits(0).objects()[0];
        assert_eq!(rated["ep"].as_f64(), ratings.reduce(f64::max));
        assert_eq!(rated["ed"], steps[0]["rating"]);
    }
}
