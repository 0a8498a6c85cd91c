//! Making a puzzle of a given difficulty.
//!
//! A draft that is too easy is dropped. One that is too hard gets its last clues back until it is
//! not, and then loses again those that it can. So a puzzle is as sparse as its difficulty allows.

use std::ops::RangeInclusive;

use super::draft::{Draft, Drafter, without};
use super::generated::{GenerateError, Generated};
use super::shortcuts::{Cells, members};
use crate::canonical::Random;
use crate::engine::Settings;
use crate::geometry::Rules;
use crate::puzzle::Grid;
use crate::rating::{Difficulty, Rater, Rating};

/// The work after which a puzzle is given up. It is counted, not timed, so that every machine
/// gives up on the same puzzles. A unit is roughly a microsecond.
const BUDGET: u64 = 5_000_000;

const DRAFT_WORK: u64 = 50;

/// The drafts that are thinned side by side. Their number doubles from one up to this, since the
/// first will often do.
const MOST_DRAFTS: usize = 128;

/// The work of rating a puzzle with the techniques up to `rating`.
const fn rating_work(rating: Rating) -> u64 {
    match rating.tenths() {
        ..=25 => 10,
        26..=64 => 50,
        65..=75 => 200,
        76..=89 => 2_000,
        90..=94 => 20_000,
        95.. => 200_000,
    }
}

/// The search for one puzzle.
pub(super) struct Search<'a> {
    ratings: &'a RangeInclusive<Rating>,
    rater: Rater,
    settings: &'a Settings,
    work: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        rules: Rules,
        ratings: &'a RangeInclusive<Rating>,
        settings: &'a Settings,
    ) -> Self {
        let rater = Rater::new(rules).cancel_on(&settings.cancel.clone().unwrap_or_default());
        Self { ratings, rater, settings, work: if ratings.is_empty() { BUDGET } else { 0 } }
    }

    /// Steers drafts in turn, up to the first that ends within the ratings.
    pub(super) fn run(
        mut self,
        drafter: &Drafter<'_>,
        mut random: Random,
    ) -> Result<Generated, GenerateError> {
        let mut count = 1;
        loop {
            let mut drafts: Vec<Draft> = (0..count).map(|_| drafter.start(&mut random)).collect();
            drafter.thin(&mut drafts)?;
            for draft in &drafts {
                self.work += DRAFT_WORK;
                let (puzzle, difficulty) = self.steer(draft, &drafter.removed(draft))?;
                if self.ratings.contains(&difficulty.rating) {
                    let solution = draft.solution.grid;
                    return Ok(Generated { puzzle, solution, difficulty: Some(difficulty) });
                }
            }
            count = MOST_DRAFTS.min(count * 2);
        }
    }

    /// The draft, with the clues that it needs so as not to be too hard. A full grid never is.
    fn steer(
        &mut self,
        draft: &Draft,
        removed: &[Cells],
    ) -> Result<(Grid, Difficulty), GenerateError> {
        let solution = &draft.solution.grid;
        let (mut puzzle, mut gone) = (draft.puzzle, removed.len());
        let mut difficulty = loop {
            match self.rate(&puzzle, solution)? {
                Some(difficulty) => break difficulty,
                None => gone -= 1,
            }
            members(removed[gone]).for_each(|cell| puzzle.0[cell] = solution.0[cell]);
        };
        // The first of the groups that came back is the one that made it too hard.
        for &group in removed.iter().skip(gone + 1) {
            let thinner = without(&puzzle, group);
            if let Some(harder) = self.rate(&thinner, solution)? {
                (puzzle, difficulty) = (thinner, harder);
            }
        }
        Ok((puzzle, difficulty))
    }

    /// The difficulty of a puzzle, unless it is too hard.
    fn rate(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
    ) -> Result<Option<Difficulty>, GenerateError> {
        if self.work >= BUDGET {
            return Err(GenerateError::NotFound(self.ratings.clone()));
        }
        let top = *self.ratings.end();
        let difficulty = self.rater.rate_within(puzzle, solution, &(Rating::MIN..=top));
        self.work += rating_work(difficulty.map_or(top, |difficulty| difficulty.rating));
        if self.settings.is_cancelled() { Err(GenerateError::Cancelled) } else { Ok(difficulty) }
    }
}
