//! `rate` and `explain`.

use crate::run::{Sandbox, feed, lines, project, table};
use crate::support::*;

/// Arto Inkala's puzzle of 2012, which rates above 10.
const VERY_HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    let last_cell = with_cell(EXAMPLE_SOLUTION, 0, '.');
    let input = lines(&[&last_cell, EMPTY, UNSOLVABLE]);
    assert_eq!(feed("rate -f line", &input).exits(1).lines(), ["1.0", "multiple", "unsolvable"]);
    let ran = feed("rate -f csv", &input);
    let header =
        "source,line,index,puzzle,clues,rules,status,rating,level,technique,time_ns,detail";
    assert_eq!(ran.lines()[0], header);
    assert_eq!(ran.column("level"), ["easy", "", ""]);
    assert_eq!(feed("rate -f jsonl", &last_cell).exits(0).objects()[0]["rating"], 1.0);
}

#[test]
fn a_timeout_gives_a_lower_bound() {
    let ran = feed("rate -r classic --timeout 10ms -f csv", VERY_HARD).exits(1);
    assert_eq!(ran.column("status"), ["timeout"]);
    assert!(ran.column("rating")[0].strip_suffix('+').unwrap().parse::<f64>().unwrap() < 11.0);
    feed("explain -r classic --timeout 10ms", VERY_HARD).exits(1).says("--timeout");
    let filter =
        |args: &str| feed(&format!("filter -r classic --timeout 10ms {args}"), VERY_HARD).exits(1);
    for invert in ["", "--invert"] {
        assert_eq!(
            filter(&format!("--difficulty 10.5..10.9 {invert}")).says("undecided").stdout,
            ""
        );
    }
    filter("--columns +rating").says("<stdin>:1: timeout");
}

#[test]
fn ratings_are_columns_elsewhere_and_are_plotted() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&minimal_puzzles(5)));
    let rated = sandbox
        .run("rate in.txt -f csv --stats --plot r.svg")
        .exits(0)
        .says("Histogram of ratings");
    for command in ["solve", "check", "count", "filter"] {
        let ran = sandbox.run(&format!("{command} in.txt --columns +rating,level,technique"));
        for name in ["rating", "level", "technique"] {
            assert_eq!(ran.column(name), rated.column(name), "{command}");
        }
    }
    assert!(sandbox.read("r.svg").contains("5 rated puzzles"));
}

#[test]
fn the_sample_folders_have_true_names() {
    let folder = project("data/puzzles");
    let rows =
        table(&Sandbox::new().run_with("rate -f csv", &[folder.to_str().unwrap()]).exits(0).stdout);
    assert!(rows.len() >= 30);
    for row in rows {
        let folder = row["source"].rsplit(['/', '\\']).nth(1).unwrap();
        assert_eq!(folder[2..], row["level"]);
    }
}

#[test]
fn the_steps_solve_the_puzzle_and_the_hardest_is_the_rating() {
    for puzzle in minimal_puzzles(3).into_iter().chain([EXAMPLE]) {
        let (solution, mut grid) = (&solutions(puzzle, true, 1)[0], puzzle.to_owned());
        let steps = feed("explain -f jsonl", puzzle).exits(0).objects();
        let candidates = |key: &'static str| {
            steps.iter().flat_map(move |step| step[key].as_array().unwrap()).map(|it| {
                let cell = it["cell"].as_str().unwrap().as_bytes();
                let digit = char::from_digit(it["digit"].as_u64().unwrap() as u32, 10).unwrap();
                (usize::from((cell[1] - b'1') * 9 + cell[3] - b'1'), digit)
            })
        };
        candidates("placements").for_each(|(cell, digit)| grid = with_cell(&grid, cell, digit));
        assert_eq!(&grid, solution);
        assert!(candidates("removals").all(|(cell, digit)| !solution[cell..].starts_with(digit)));

        let hardest = steps.iter().map(|step| step["rating"].as_f64().unwrap()).fold(0.0, f64::max);
        assert_eq!(feed("rate -f line", puzzle).lines(), [format!("{hardest:.1}")]);
        let text = feed("explain", puzzle);
        assert!(text.lines().last().unwrap().starts_with(&format!("  Rating {hardest:.1} (")));
        assert!(text.stdout.contains("singles in a row"));
        assert_eq!(text.stdout.contains('→'), hardest >= 6.5);
    }
}

#[test]
fn hints_are_the_first_steps() {
    let all = feed("explain -f jsonl", EXAMPLE).objects();
    assert_eq!(feed("explain -f jsonl --steps 2", EXAMPLE).exits(0).objects(), all[..2]);
    let hints = feed("explain --steps 2", EXAMPLE).exits(0);
    assert_eq!(hints.lines().len(), 3);
    assert!(hints.lines()[2].ends_with(all[1]["text"].as_str().unwrap()));
    assert_eq!(feed("explain -f jsonl", EMPTY).exits(1).objects()[0]["status"], "multiple");
}
