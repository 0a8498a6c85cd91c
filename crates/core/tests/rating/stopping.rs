//! Timeouts, cancelling, and stopping at a rating.

use std::time::Duration;

use numplace_core::{Cancel, Outcome, Puzzle, Rater, Rating, Solver};

use crate::{known, known_with, rating};

#[test]
fn a_timeout_leaves_a_lower_bound_or_the_exact_rating() {
    for known in known() {
        for micros in [0, 300, 3_000] {
            let rater = Rater::new(known.rules).timeout(Duration::from_micros(micros));
            let difficulty = rater.rate(&known.puzzle).unwrap();
            if difficulty.is_exact {
                assert_eq!(difficulty.to_string(), known.rating.to_string());
            } else {
                assert!(difficulty.rating <= known.rating, "{}", known.puzzle);
                assert_eq!(difficulty.to_string(), format!("{}+", difficulty.rating));
            }
            // With no time at all, only the patterns are tried.
            assert!(micros > 0 || difficulty.is_exact == (known.rating < rating("6.2")));
        }
    }
}

#[test]
fn the_longest_timeout_is_none() {
    let known = known_with("nishio");
    let rater = Rater::new(known.rules);
    assert_eq!(rater.clone().timeout(Duration::MAX).rate(&known.puzzle), rater.rate(&known.puzzle));
}

#[test]
fn an_explanation_that_runs_out_of_time_is_the_start_of_the_whole_one() {
    let known = known_with("dynamic chains");
    let rater = Rater::new(known.rules);
    let whole: Vec<_> = rater.explain(&known.puzzle).unwrap().collect();
    for micros in (0..16).map(|power| (1 << power) - 1) {
        let hurried = rater.clone().timeout(Duration::from_micros(micros));
        let mut explanation = hurried.explain(&known.puzzle).unwrap();
        let steps: Vec<_> = explanation.by_ref().collect();
        assert!(whole.starts_with(&steps) && explanation.next().is_none());
        assert_eq!(explanation.is_finished(), steps == whole);
    }
}

#[test]
fn a_cancel_ends_an_explanation_and_all_later_calls() {
    let (known, cancel) = (known_with("nested dynamic chains"), Cancel::new());
    let (puzzle, rater) = (known.puzzle, Rater::new(known.rules).cancel_on(&cancel));
    let mut explanation = rater.explain(&puzzle).unwrap();
    cancel.cancel();
    assert!(explanation.next().is_none() && !explanation.is_finished());
    assert_eq!(
        rater.rate(&puzzle).unwrap_err(),
        numplace_core::Unrated::Outcome(Outcome::Cancelled)
    );
    for result in rater.rate_batch(&[puzzle; 50]) {
        assert_eq!(result.unwrap_err(), numplace_core::Unrated::Outcome(Outcome::Cancelled));
    }
}

#[test]
fn a_range_admits_just_the_puzzles_that_rate_within_it() {
    let known = known_with("xy-wing");
    let (rater, puzzle) = (Rater::default(), Puzzle::from_grid(known.puzzle, known.rules));
    let Outcome::Unique(solution) = Solver::default().solve(&puzzle) else { panic!() };
    let (solved, difficulty) =
        (rater.solved(&puzzle, &solution).unwrap(), rater.rate(&puzzle).unwrap());
    for rating in (0..=u8::MAX).filter_map(Rating::from_tenths) {
        for ratings in [Rating::MIN..=rating, rating..=rating, rating..=Rating::MAX] {
            let expected = ratings.contains(&known.rating).then_some(difficulty);
            assert_eq!(solved.rate_within(&ratings), expected);
        }
    }
}
