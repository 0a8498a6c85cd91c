//! Making a puzzle of a given difficulty.
//!
//! A draft that is too easy is dropped. One that is too hard gets its last clues back until it is
//! not, and then loses again those that it can. So a puzzle is as sparse as its difficulty allows.

use std::iter;
use std::ops::RangeInclusive;

use super::generated::{GenerateError, Generated, Made};
use crate::cancel::Cancel;
use crate::canonical::Random;
use crate::puzzle::{Board, Puzzle};
use crate::rating::{Difficulty, Rater, Rating, Technique};

/// The work after which a puzzle is given up. It is counted, not timed, so that every machine
/// gives up on the same puzzles. A unit is roughly a microsecond.
const BUDGET: u64 = 5_000_000;

/// The same for a technique, since some are the hardest step of only one draft in many thousands.
const TECHNIQUE_BUDGET: u64 = 4 * BUDGET;

/// The drafts that a search makes at a time. Their number doubles from one up to this, since the
/// first will often do.
const MOST_DRAFTS: usize = 128;

/// The drafts that searches make at a time between them: enough to keep the lanes busy.
const SHARED_DRAFTS: usize = 96;

/// The most shared drafts that one search gets, since those after its first success are wasted.
const MOST_SHARED_EACH: usize = 16;

/// After this much work a search goes on alone, so that a hopeless grade spends only one budget.
const SHARED_WORK: u64 = 20_000;

/// The work of rating a puzzle with the techniques up to `rating`.
pub(super) const fn rating_work(rating: Rating) -> u64 {
    match rating.tenths() {
        ..=25 => 10,
        26..=64 => 50,
        65..=75 => 200,
        76..=89 => 2_000,
        90..=94 => 20_000,
        95.. => 200_000,
    }
}

/// A set of the cells of a 9×9 board, with bit 0 for the first.
pub(super) type Cells = u128;

/// The indices of some cells, ascending.
#[inline]
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// A 9×9 draft that has lost all the clues that it is going to.
pub(super) struct Thinned {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Board,
    /// The groups of clues that have gone, in order.
    pub(super) removed: Vec<Cells>,
    /// What making it counts towards the [`BUDGET`].
    pub(super) work: u64,
}

/// Makes so many drafts from a stream of choices.
pub(super) type NextDrafts<'a> =
    dyn Fn(usize, &mut Random) -> Result<Vec<Thinned>, GenerateError> + 'a;

/// The difficulty that a puzzle must have.
pub(super) struct Grade {
    pub(super) ratings: RangeInclusive<Rating>,
    /// Its hardest step.
    pub(super) technique: Option<Technique>,
}

impl Grade {
    pub(super) fn admits(&self, difficulty: Difficulty) -> bool {
        self.ratings.contains(&difficulty.rating)
            && self.technique.is_none_or(|technique| difficulty.technique == Some(technique))
    }

    fn budget(&self) -> u64 {
        match self.technique {
            _ if self.ratings.is_empty() => 0,
            Some(_) => TECHNIQUE_BUDGET,
            None => BUDGET,
        }
    }

    pub(super) fn not_found(&self) -> GenerateError {
        match self.technique {
            Some(technique) => GenerateError::TechniqueNotFound(technique),
            None => GenerateError::NotFound(self.ratings.clone()),
        }
    }
}

/// The search for one puzzle.
pub(super) struct GradedSearch<'a> {
    grade: &'a Grade,
    rater: Rater,
    cancel: &'a Cancel,
    random: Random,
    work: u64,
    drafts_left: usize,
    /// What the search came to, once it has ended.
    made: Option<Made>,
}

impl<'a> GradedSearch<'a> {
    /// A search that gives up after `most_drafts`, if its budget lasts so long.
    pub(super) fn new(
        grade: &'a Grade,
        cancel: &'a Cancel,
        random: Random,
        most_drafts: usize,
    ) -> Self {
        let rater = Rater::default().cancel_on(cancel);
        Self { grade, rater, cancel, random, work: 0, drafts_left: most_drafts, made: None }
    }

    /// Runs the `searches` side by side, so that their drafts share the lanes, until most have ended.
    /// `next_drafts` makes as many as it is asked for from each stream in turn, and they must not
    /// depend on how many that is.
    pub(super) fn begin_together(
        searches: &mut [Self],
        next_drafts: impl Fn(usize, Vec<&mut Random>) -> Result<Vec<Thinned>, GenerateError>,
    ) {
        let (mut open, mut count): (Vec<&mut Self>, usize) = (searches.iter_mut().collect(), 1);
        while !open.is_empty() {
            count = count.min(SHARED_DRAFTS.div_ceil(open.len())).min(MOST_SHARED_EACH);
            let streams = open.iter_mut().map(|search| &mut search.random).collect();
            match next_drafts(count, streams) {
                Ok(mut drafts) => iter::zip(&mut open, drafts.chunks_mut(count))
                    .for_each(|(search, drafts)| search.try_drafts(drafts)),
                Err(error) => open.iter_mut().for_each(|it| it.made = Some(Err(error.clone()))),
            }
            open.retain(|search| search.made.is_none() && search.work < SHARED_WORK);
            count *= 2;
        }
    }

    /// Goes on until the search ends.
    pub(super) fn finish(mut self, next_drafts: &NextDrafts<'_>) -> Made {
        let mut count: usize = if self.work == 0 { 1 } else { MOST_DRAFTS };
        loop {
            if let Some(made) = self.made {
                return made;
            }
            let mut drafts: Vec<Thinned> = next_drafts(count, &mut self.random)?;
            self.try_drafts(&mut drafts);
            count = MOST_DRAFTS.min(count * 2);
        }
    }

    /// Steers `drafts` in turn, up to the first that ends the search.
    fn try_drafts(&mut self, drafts: &mut [Thinned]) {
        self.made = drafts.iter_mut().find_map(|draft| self.try_draft(draft).transpose());
    }

    fn try_draft(&mut self, draft: &mut Thinned) -> Result<Option<Generated>, GenerateError> {
        self.drafts_left = self.drafts_left.checked_sub(1).ok_or_else(|| self.grade.not_found())?;
        self.work += draft.work;
        let difficulty: Difficulty = self.steer(draft)?;
        Ok(self.grade.admits(difficulty).then(|| Generated {
            puzzle: draft.puzzle.clone(),
            solution: draft.solution.clone(),
            difficulty: Some(difficulty),
        }))
    }

    /// Gives the draft the clues that it needs so as not to be too hard. A full grid never is.
    fn steer(&mut self, draft: &mut Thinned) -> Result<Difficulty, GenerateError> {
        let Thinned { puzzle, solution, removed, .. } = draft;
        let restore = |puzzle: &mut Puzzle, group: Cells| {
            members(group).for_each(|cell| puzzle.set_given(cell, solution.digits()[cell]));
        };
        let mut gone: usize = removed.len();
        let mut difficulty = loop {
            match self.rate(puzzle, solution)? {
                Some(difficulty) => break difficulty,
                None => gone -= 1,
            }
            restore(puzzle, removed[gone]);
        };
        // The first of the groups that came back is the one that made it too hard.
        for &group in removed.iter().skip(gone + 1) {
            members(group).for_each(|cell| puzzle.set_given(cell, 0));
            match self.rate(puzzle, solution)? {
                Some(harder) => difficulty = harder,
                None => restore(puzzle, group),
            }
        }
        Ok(difficulty)
    }

    /// The difficulty of a puzzle, unless it is too hard.
    fn rate(
        &mut self,
        puzzle: &Puzzle,
        solution: &Board,
    ) -> Result<Option<Difficulty>, GenerateError> {
        if self.work >= self.grade.budget() {
            return Err(self.grade.not_found());
        }
        let top = *self.grade.ratings.end();
        let difficulty = self
            .rater
            .solved(puzzle, solution)
            .ok()
            .and_then(|it| it.rate_within(&(Rating::MIN..=top)));
        self.work += rating_work(difficulty.map_or(top, |difficulty| difficulty.rating));
        if self.cancel.is_cancelled() { Err(GenerateError::Cancelled) } else { Ok(difficulty) }
    }
}
