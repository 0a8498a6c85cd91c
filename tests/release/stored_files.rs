//! What a release wrote opens whole, compares as unchanged, and is known to a walk.

use std::fs;

use crate::recordings::{FIRST, SECOND, THIRD, copy_of, index};
use crate::run::{lines, table};
use crate::support::*;

#[test]
fn the_first_reports_read_back_as_their_puzzles() {
    let sandbox = copy_of(FIRST);
    let reports =
        "solve.csv solve.jsonl solve.grid excel.csv headless.csv check.csv count.csv count.jsonl";
    for report in reports.split(' ') {
        let mut puzzles = sandbox.run(&format!("{report} -f csv")).column("puzzle");
        puzzles.retain(|puzzle| !puzzle.is_empty());
        assert_eq!(puzzles, [EXAMPLE, EMPTY, UNSOLVABLE, CLASSIC], "{report}");
    }
}

/// The index has the number of puzzles in each file, the first and the last.
#[test]
fn ratings_collections_and_packed_files_read_back_as_their_puzzles() {
    let sandbox = copy_of(SECOND);
    for (name, expected) in index(SECOND, "read-back.tsv") {
        let ran = sandbox.run(&format!("filter --format line {name}"));
        let read = ran.lines();
        let (first, last) = (read.first().unwrap_or(&""), read.last().unwrap_or(&""));
        assert_eq!(format!("{}\t{first}\t{last}", read.len()), expected, "{name}: {}", ran.stderr);
    }
}

#[test]
fn variants_and_sizes_read_back_as_their_puzzles() {
    let sandbox = copy_of(THIRD);
    let sets = [("variants", "9"), ("jigsaws", "6,9"), ("small", "4,6"), ("sixteen", "16")];
    for (folder, sizes) in sets {
        let input = table(&sandbox.read(format!("{folder}/input.csv")));
        let column = |name: &str| -> Vec<String> {
            input.iter().map(|row| row.get(name).cloned().unwrap_or_default()).collect()
        };
        let no_puzzles = ["report.text", "report.line", "explain.jsonl"];
        for name in sandbox.names(folder).iter().filter(|it| !no_puzzles.contains(&&it[..])) {
            // Here the map is a second grid, and that release's manual asks for the flag.
            let has_map_grid =
                folder == "jigsaws" && ["puzzles.numplace", "zeros.grid"].contains(&name.as_str());
            let rules = if has_map_grid { "-r jigsaw" } else { "" };
            let ran = sandbox.run(&format!(
                "{folder}/{name} --size {sizes} {rules} -f csv --columns puzzle,regions,rules"
            ));
            assert_eq!(ran.column("puzzle"), column("puzzle"), "{folder}/{name}: {ran:#?}");
            assert_eq!(ran.column("regions"), column("regions"), "{folder}/{name}");
            if [".csv", ".tsv", ".jsonl"].iter().any(|table| name.contains(table)) {
                assert_eq!(ran.column("rules"), column("rules"), "{folder}/{name}");
            }
        }
    }
}

#[test]
fn old_reports_compare_as_unchanged() {
    let reports = [
        (FIRST, "solve input.txt", "solve.csv solve.jsonl excel.csv headless.csv", 4),
        (SECOND, "solve input.txt", "reports/solve.tsv reports/solve.csv.gz", 4),
        (SECOND, "rate input.txt", "reports/rate.jsonl", 4),
        (THIRD, "solve variants/input.csv", "variants/report.csv solved/tsv/input.solution.tsv", 6),
        (THIRD, "solve --size 6,9 jigsaws/input.csv", "jigsaws/report.jsonl", 3),
        (THIRD, "solve --size 16 sixteen/input.csv", "sixteen/report.csv", 1),
    ];
    for (release, command, olds, puzzles) in reports {
        let sandbox = copy_of(release);
        sandbox.run(&format!("{command} -o new.csv"));
        for old in olds.split(' ') {
            let ran = sandbox.run(&format!("compare {old} new.csv")).exits(0);
            let unchanged = ran.stdout.contains("in both; no verdict changed");
            assert!(unchanged && ran.stdout.contains(&format!("{puzzles} puzzle")), "{ran:#?}");
        }
    }
}

#[test]
fn a_walk_passes_over_old_reports_books_and_plots() {
    let folders =
        [(SECOND, "reports measures pictures"), (THIRD, "solved measures pictures"), (FIRST, ".")];
    for (release, folders) in folders {
        let sandbox = copy_of(release);
        // Solutions on bare lines are a list of full grids, as far as anyone can tell.
        for bare in ["solve.line", "reports/enumerate.line"] {
            fs::remove_file(sandbox.path(bare)).ok();
        }
        for folder in folders.split(' ') {
            sandbox.write(format!("{folder}/input.txt"), lines(&[EXAMPLE, EXAMPLE]));
            let ran = sandbox.run(&format!("{folder} -f line")).exits(0);
            assert_eq!(ran.lines(), [EXAMPLE_SOLUTION; 2], "{release}/{folder}");
        }
    }
}

#[test]
fn old_reports_and_solution_files_may_be_replaced() {
    let sandbox = copy_of(FIRST);
    fs::remove_file(sandbox.path("solve.line")).unwrap();
    for name in sandbox.names("").iter().filter(|name| *name != "input.txt") {
        sandbox.run(&format!(". -f csv -o {name}"));
        assert_eq!(table(&sandbox.read(name)).len(), 5, "{name}");
    }

    let sandbox = copy_of(SECOND);
    sandbox.write("reports/input.txt", EXAMPLE);
    fs::remove_file(sandbox.path("reports/enumerate.line")).unwrap();
    for name in ["rate.csv", "enumerate.jsonl", "explain.text", "solve.csv.gz"] {
        sandbox.run(&format!("reports -f csv -o reports/{name}")).exits(0);
    }

    let sandbox = copy_of(THIRD);
    sandbox.write("input.csv", sandbox.read("variants/input.csv"));
    for format in sandbox.names("solved") {
        sandbox.run(&format!("input.csv --into solved/{format} -f {format}")).exits(0);
        assert_eq!(sandbox.names(&format!("solved/{format}")).len(), 1);
    }
}
