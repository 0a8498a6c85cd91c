//! The costliest grids known stay cheap. `cargo bench --bench hunt` looks for worse ones.

use numplace_core::{Grid, Measured, Rules};

use crate::samples::{BOTH_RULES, lane_solvers, on_threads, under};

/// Plain backtracking needs over a million guesses on some of these.
const MOST_GUESSES: u64 = 12_000;

/// The limit under which the counts were hunted.
const LIMIT: u64 = 1000;

/// Without its defences, a count does nearly three million steps on one of these.
const MOST_COUNTING_WORK: u64 = 200_000;

/// The grids of `table` that are under `rules`, each with the field that follows it.
fn cases(table: &'static str, rules: Rules) -> (Vec<Grid>, Vec<&'static str>) {
    let case = |line: &'static str| {
        let (grid, value) = line.strip_prefix(&rules.to_string())?.trim().split_once('\t')?;
        Some((grid.parse::<Grid>().unwrap(), value))
    };
    let (grids, values): (Vec<Grid>, Vec<&str>) = table.lines().filter_map(case).unzip();
    assert!(!grids.is_empty());
    (grids, values)
}

pub fn grids(rules: Rules) -> Vec<Grid> {
    cases(include_str!("heavy-tails.tsv"), rules).0
}

#[test]
fn verdicts_take_bounded_work() {
    for rules in BOTH_RULES {
        let (grids, smallest) = cases(include_str!("heavy-tails.tsv"), rules);
        for solver in lane_solvers() {
            for (at, solved) in
                solver.measured().solve_batch(&under(rules, &grids)).into_iter().enumerate()
            {
                let (Measured { value, effort, .. }, grid) = (solved, grids[at]);
                assert_eq!(value.solution(), smallest[at].parse().ok().as_ref(), "{grid}");
                assert!(effort.guesses <= MOST_GUESSES, "{effort:?} for {grid} on {solver:?}");
            }
        }
    }
}

#[test]
fn counts_take_bounded_work() {
    for rules in BOTH_RULES {
        let (grids, counts) = cases(include_str!("heavy-counts.tsv"), rules);
        for solver in lane_solvers().iter().step_by(2) {
            for (grid, expected) in under(rules, &grids).iter().zip(&counts) {
                // On more threads, the work would depend on which finds what first.
                let count = || solver.measured().count(grid, Some(LIMIT));
                let Measured { value, effort, .. } = on_threads(1, count);
                assert_eq!(value.to_string(), *expected, "{grid}");
                assert!(effort.work <= MOST_COUNTING_WORK, "{effort:?} for {grid} on {solver:?}");
            }
        }
    }
}
