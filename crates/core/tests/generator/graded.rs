//! Puzzles of a given difficulty.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use numplace_core::{Cancel, GenerateError, Generator, Level, Rater, Rating, Rules, Symmetry};

use crate::{RULES, SYMMETRIES, on_threads, oracle};

fn between(lowest: &str, highest: &str) -> RangeInclusive<Rating> {
    lowest.parse().unwrap()..=highest.parse().unwrap()
}

fn assert_graded(
    rules: Rules,
    symmetry: Symmetry,
    min_clues: usize,
    ratings: RangeInclusive<Rating>,
) {
    let generator = Generator::new(rules, 15)
        .symmetry(symmetry)
        .min_clues(min_clues)
        .difficulty(ratings.clone());
    for made in generator.generate_batch(0..2).unwrap() {
        oracle::assert_proper(&made, rules, symmetry);
        let difficulty = Rater::new(rules).rate(&made.puzzle).unwrap();
        assert!(ratings.contains(&difficulty.rating), "{made:?}");
        assert_eq!(made.difficulty, Some(difficulty));
        assert!(made.puzzle.givens().clues() >= min_clues, "{made:?}");
    }
}

#[test]
fn every_level_can_be_made_with_every_symmetry() {
    for rules in RULES {
        for level in Level::ALL {
            for symmetry in SYMMETRIES {
                assert_graded(rules, symmetry, 0, level.ratings());
            }
            assert_graded(rules, Symmetry::Rotational, 27, level.ratings());
        }
    }
}

#[test]
fn a_single_rating_can_be_made() {
    for rules in RULES {
        for rating in ["1.0", "1.2", "2.3", "3.4", "4.2", "6.6", "8.3"] {
            assert_graded(rules, Symmetry::None, 0, between(rating, rating));
        }
    }
}

#[test]
fn easy_puzzles_are_sparse_if_they_need_keep_no_clues() {
    for rules in RULES {
        let generator = Generator::new(rules, 15).symmetry(Symmetry::Rotational).min_clues(0);
        let easy = generator.difficulty(Level::Easy.ratings()).generate_batch(0..100).unwrap();
        assert!(easy.iter().all(|made| made.puzzle.givens().clues() <= 40));
    }
}

#[test]
fn a_graded_puzzle_depends_on_its_number_alone() {
    let generator = Generator::new(Rules::Diagonal, 15).difficulty(Level::Hard.ratings());
    let batch = on_threads(1, || generator.generate_batch(0..20)).unwrap();
    assert_eq!(on_threads(3, || generator.generate_batch(11..20)).unwrap(), batch[11..]);
    assert_eq!(generator.generate(17), Ok(batch[17].clone()));
}

#[test]
fn the_levels_of_a_seed_share_no_solution() {
    let plain = Generator::new(Rules::Classic, 15);
    let graded =
        [Level::Easy, Level::Medium].map(|level| plain.clone().difficulty(level.ratings()));
    let made = graded.iter().chain([&plain]).flat_map(|it| it.generate_batch(0..20).unwrap());
    assert_eq!(made.map(|made| made.solution).collect::<HashSet<_>>().len(), 60);
}

#[test]
fn a_range_without_puzzles_is_given_up() {
    // The first is empty, and the second has no technique.
    for ratings in [between("3.0", "2.0"), between("1.3", "1.4")] {
        let generator = Generator::new(Rules::Classic, 15).difficulty(ratings.clone());
        let error = on_threads(1, || generator.generate_batch(0..1000)).unwrap_err();
        let named = format!("rated {} to {}", ratings.start(), ratings.end());
        assert!(error.to_string().contains(&named), "{error}");
        assert_eq!(error, GenerateError::NotFound(ratings));
    }
}

#[test]
fn a_cancelled_search_is_not_a_failed_one() {
    let cancel = Cancel::new();
    let generator = Generator::new(Rules::Diagonal, 15).cancel_on(&cancel);
    let hopeless = generator.clone().difficulty(between("11.9", "11.9"));
    std::thread::scope(|scope| {
        let search = scope.spawn(|| hopeless.generate(0));
        assert!(generator.generate(0).is_ok());
        cancel.cancel();
        assert_eq!(search.join().unwrap(), Err(GenerateError::Cancelled));
    });
}
