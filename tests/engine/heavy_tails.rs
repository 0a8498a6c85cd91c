//! The costliest grids known stay cheap. `cargo bench --bench hunt` looks for worse ones.

use std::num::NonZeroU64;

use numplace::internal::{Finding, Goal};
use numplace::{Grid, Rules};

use crate::engines::lane_engines;

/// Plain backtracking needs over a million guesses on some of these.
const MOST_GUESSES: u64 = 12_000;

/// The grids under `rules`, and their smallest solutions.
fn cases(rules: Rules) -> (Vec<Grid>, Vec<Option<Grid>>) {
    let case = |line: &str| {
        let (grid, solution) = line.strip_prefix(&rules.to_string())?.trim().split_once('\t')?;
        Some((grid.parse::<Grid>().unwrap(), solution.parse().ok()))
    };
    include_str!("heavy-tails.tsv").lines().filter_map(case).unzip()
}

#[test]
fn verdicts_take_bounded_work() {
    for rules in [Rules::Diagonal, Rules::Classic] {
        let (grids, smallest) = cases(rules);
        assert!(!grids.is_empty());
        for engine in lane_engines(rules) {
            for (at, Finding { solutions, solution, effort, .. }) in
                engine.search(&grids, Goal::Verdict).into_iter().enumerate()
            {
                assert_eq!((solutions > 0).then_some(solution), smallest[at], "{}", grids[at]);
                assert!(
                    effort.guesses <= MOST_GUESSES,
                    "{effort:?} for {} on {engine:?}",
                    grids[at]
                );
            }
        }
    }
}

#[test]
fn counts_do_not_get_lost_in_dead_subtrees() {
    let (grids, smallest) = cases(Rules::Diagonal);
    for engine in lane_engines(Rules::Diagonal) {
        for (at, finding) in
            engine.search(&grids, Goal::Count(NonZeroU64::new(3).unwrap())).iter().enumerate()
        {
            assert_eq!(
                finding.solutions,
                if smallest[at].is_some() { 3 } else { 0 },
                "{}",
                grids[at]
            );
            assert!(
                finding.effort.guesses <= 20 * MOST_GUESSES,
                "{:?} for {}",
                finding.effort,
                grids[at]
            );
        }
    }
}
