//! What `filter` must find out about each puzzle, given its conditions and its output.

use std::ops::RangeInclusive;

use numplace::{Rater, Rating, Rules, Size, Transform};
use numplace_core::engine::{Backend, Goal};

use crate::args::FilterArgs;
use crate::commands::puzzle_output::OutputPlan;
use crate::failure::Failure;
use crate::jobs::{CanonicalNeed, Examine, FilterJob, Minimise, Rate};

pub(super) fn finds_canonical(args: &FilterArgs, plan: &OutputPlan) -> bool {
    canonical_need(args, plan) != CanonicalNeed::Nothing
}

fn canonical_need(args: &FilterArgs, plan: &OutputPlan) -> CanonicalNeed {
    let writes_form: bool = args.canonical || plan.asked_columns.need_canonical();
    CanonicalNeed::of(writes_form, args.distinct || !args.not_in.is_empty())
}

/// Refuses what the sizes or the rules of the command line do not have.
pub(super) fn check_sizes(args: &FilterArgs, plan: &OutputPlan) -> Result<(), Failure> {
    let most_cells: usize = args.input.sizes().iter().map(Size::cells).max().unwrap_or(0);
    if args.clues.as_ref().is_some_and(|clues| *clues.start() > most_cells) {
        return Err(Failure::usage(format!(
            "--clues is more than the {most_cells} cells of a board"
        )));
    }
    let rules: Rules = args.search.usual_rules().unwrap_or_default();
    for size in args.input.sizes().iter() {
        if wanted_ratings(args).is_some() {
            Rater::check_size(size).map_err(Failure::usage)?;
        }
        if args.scramble.is_some() || finds_canonical(args, plan) {
            Transform::check(size, rules).map_err(Failure::usage)?;
        }
        plan.check_columns(size, rules)?;
    }
    Ok(())
}

/// A range that holds the rating of every puzzle that can meet the conditions, if they ask for any.
fn wanted_ratings(args: &FilterArgs) -> Option<RangeInclusive<Rating>> {
    let ranges: Vec<RangeInclusive<Rating>> = match args.difficulty.is_empty() {
        true => args.technique.iter().map(|technique| technique.ratings()).collect(),
        false => args.difficulty.clone(),
    };
    Some(*ranges.iter().map(|it| it.start()).min()?..=*ranges.iter().map(|it| it.end()).max()?)
}

/// A job that finds out what the conditions and the output need, and no more.
pub(super) fn build(args: &FilterArgs, plan: &OutputPlan, backend: Backend) -> FilterJob {
    let wanted: Option<RangeInclusive<Rating>> = wanted_ratings(args);
    let rate = (wanted.is_some() || plan.needs_rating()).then(|| Rate {
        // Rating can stop once a puzzle is out of range, unless `--invert` then writes that rating.
        range: (wanted.filter(|_| !(args.invert && plan.needs_rating())))
            .unwrap_or(Rating::MIN..=Rating::MAX),
        finds_opening: plan.asked_columns.need_opening(),
        ..Rate::new(args.search.timeout)
    });
    let symmetry = args.symmetry.unwrap_or_default();
    let check =
        (!args.status.is_empty() || args.minimal || plan.asked_columns.need_status()).then(|| {
            numplace::Checks {
                requires_minimal: args.minimal,
                symmetry,
                ..numplace::Checks::default()
            }
        });
    let searches = check.is_some()
        || rate.is_some()
        || args.minimise
        || args.search.is_auto()
        || (args.search.assumes_rules() && finds_canonical(args, plan))
        || plan.asked_columns.need_solution();
    let search = searches.then(|| args.search.search(args.search.settings(backend), Goal::Verdict));
    let describe = Examine { rate, canonical: canonical_need(args, plan), ..Examine::default() };
    let (describe, minimise) = match args.minimise {
        true => (Examine::default(), Some(Minimise { symmetry, then: describe })),
        false => (describe, None),
    };
    let examine = Examine { search, check, ..describe };
    FilterJob { examine, minimise, scrambles: args.scramble.is_some() }
}
