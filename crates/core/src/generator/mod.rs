//! Making puzzles: fill a grid at random, and remove the clues that it can do without.
//!
//! `nine` drafts diagonal and classic 9×9 puzzles, and `any` all others. `graded` steers the drafts
//! of either to a difficulty.
//!
//! A seed must give the same puzzles on any machine. So the engine is only asked for facts, such as
//! whether a puzzle has one solution. Every random choice, and every point of giving up, is made here.

mod any;
mod generated;
mod graded;
mod jigsaw;
mod links;
mod nine;
mod search;

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::canonical::{Random, SeedUse};
use crate::engine::{Backend, Settings};
use crate::geometry::{PlainRules, Rule, Rules, Size, Symmetry};
use crate::rating::{Level, Rating, Technique};
use generated::Made;
pub use generated::{GenerateError, Generated};
use graded::{Grade, GradedSearch};

/// Makes puzzles of any rules and size that have one solution each.
///
/// A seed names an endless sequence of puzzles, numbered from 0. A puzzle depends on the settings
/// and its number alone, so it is the same on any machine and any number of threads. Each jigsaw
/// gets random connected regions of its own.
///
/// ```
/// use numplace_core::{Generator, Level, Rater, Rules, Size, Symmetry};
///
/// let generator = Generator::new(Rules::Classic, 7).symmetry(Symmetry::Rotational);
/// let made = generator.difficulty(Level::Medium.ratings()).generate(0)?;
/// assert_eq!(Rater::new(Rules::Classic).rate(&made.puzzle)?.rating.level(), Level::Medium);
///
/// let jigsaws = Generator::new("jigsaw".parse()?, 7).size(Size::new(7).unwrap());
/// assert_eq!(jigsaws.generate_batch(0..10)?[2], jigsaws.generate(2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
    seed: u64,
    size: Size,
    symmetry: Symmetry,
    min_clues: usize,
    ratings: Option<RangeInclusive<Rating>>,
    technique: Option<Technique>,
    /// They have no timeout, or the puzzles would depend on the clock.
    settings: Settings,
}

impl Generator {
    /// A generator of 9×9 puzzles that are minimal: they need every clue that they have.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            seed,
            size: Size::NINE,
            symmetry: Symmetry::None,
            min_clues: 0,
            ratings: None,
            technique: None,
            settings: Settings::default(),
        }
    }

    /// Makes puzzles of another size. Above 9×9, they keep the clues that only a long search could
    /// show to be spare.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Places the clues symmetrically. Each symmetric group of them stays or goes as a whole.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps at least `min_clues` clues, or the full grid if it has fewer cells.
    #[must_use]
    pub fn min_clues(self, min_clues: usize) -> Self {
        Self { min_clues, ..self }
    }

    /// Makes only puzzles that a [`Rater`](crate::Rater) puts within `ratings`. They keep the
    /// clues that they need so as not to be harder, and may therefore not be minimal.
    ///
    /// The scale is for 9×9. Other sizes take only the ratings of [`Level::Easy`], which there mean
    /// that hidden singles are enough.
    #[must_use]
    pub fn difficulty(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Makes only 9×9 puzzles whose hardest step is `technique`.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Ends every call with [`GenerateError::Cancelled`] within 50 ms of `cancel` being thrown.
    #[must_use]
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = Some(cancel.clone());
        self
    }

    /// Uses these vector instructions in place of the fastest. The puzzles are the same.
    #[must_use]
    pub fn backend(mut self, backend: Backend) -> Self {
        self.settings.backend = backend;
        self
    }

    /// The levels that exist under the generator's rules and at its size.
    pub fn levels(&self) -> &'static [Level] {
        if self.size == Size::NINE { &Level::ALL } else { &[Level::Easy] }
    }

    /// Checks at once that the settings fit together. Generating checks this too.
    ///
    /// # Errors
    ///
    /// If the size lacks a rule or the difficulty, or the technique is not of that difficulty.
    pub fn check(&self) -> Result<(), GenerateError> {
        self.grade().map(drop)
    }

    /// Makes the puzzle that has `number` in the seed's sequence.
    ///
    /// # Errors
    ///
    /// If [`check`](Self::check) fails, the call is cancelled, or some seconds of work find no full
    /// grid or no puzzle of the difficulty.
    pub fn generate(&self, number: u64) -> Result<Generated, GenerateError> {
        self.generate_each(std::iter::once(number)).swap_remove(0)
    }

    /// [`generate`](Self::generate) for each number, on the current rayon pool. It is several times
    /// faster than a loop, even on one thread.
    ///
    /// # Errors
    ///
    /// If any puzzle fails.
    pub fn generate_batch(&self, numbers: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.check()?;
        let count: u64 = numbers.end.saturating_sub(numbers.start);
        let share: u64 = count.div_ceil(rayon::current_num_threads() as u64).clamp(1, self.share());
        let generate_part = |part: u64| {
            let start: u64 = numbers.start + part * share;
            self.generate_each((start..numbers.end).take(share as usize)).into_iter().collect()
        };
        let parts = (0..count.div_ceil(share)).into_par_iter().map(generate_part);
        let parts: Vec<Vec<Generated>> = parts.collect::<Result<_, _>>()?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// Makes the first of `numbers` on this thread, and as many more as take some tens of
    /// milliseconds. The results end at the first error. This suits a program that shares out the
    /// work itself, or writes puzzles as they come.
    pub fn generate_some(&self, numbers: Range<u64>) -> Vec<Result<Generated, GenerateError>> {
        self.generate_each(numbers.take(self.share() as usize))
    }

    /// How many puzzles one thread makes side by side. The lanes run dry at the end of each round
    /// of probes, so more are faster, but a share should take only some tens of milliseconds.
    fn share(&self) -> u64 {
        let is_plain: bool = self.plain_rules().is_some();
        match &self.ratings {
            _ if self.size > Size::NINE || self.technique.is_some() => 1,
            None if is_plain => 512,
            None if self.size < Size::NINE && !self.rules.contains(Rule::Jigsaw) => 512,
            None => 16,
            Some(ratings) if is_plain && ratings.end().level() < Level::Extreme => 64,
            Some(_) => 1,
        }
    }

    /// The rules, if [`nine`] can draft the puzzles.
    fn plain_rules(&self) -> Option<PlainRules> {
        self.rules.as_plain().filter(|_| self.size == Size::NINE)
    }

    /// The difficulty and the technique as one demand, once the settings are checked.
    fn grade(&self) -> Result<Option<Grade>, GenerateError> {
        self.rules.check(self.size)?;
        let needs_scale: bool = self.technique.is_some()
            || self.ratings.as_ref().is_some_and(|ratings| *ratings != Level::Easy.ratings());
        if needs_scale && self.size != Size::NINE {
            return Err(GenerateError::NoScale(self.size));
        }
        let Some(technique) = self.technique else {
            return Ok(self.ratings.clone().map(|ratings| Grade { ratings, technique: None }));
        };
        let (own, asked) =
            (technique.ratings(), self.ratings.clone().unwrap_or(technique.ratings()));
        let ratings = *own.start().max(asked.start())..=*own.end().min(asked.end());
        if ratings.is_empty() {
            return Err(GenerateError::TechniqueOutOfRange(technique));
        }
        Ok(Some(Grade { ratings, technique: Some(technique) }))
    }

    /// The results end at the first error.
    fn generate_each(&self, numbers: impl Iterator<Item = u64>) -> Vec<Made> {
        let grade: Option<Grade> = match self.grade() {
            Ok(grade) => grade,
            Err(error) => return vec![Err(error)],
        };
        let seed_use: SeedUse =
            grade.as_ref().map_or(SeedUse::Generate, |Grade { ratings, .. }| {
                SeedUse::Grade(ratings.start().tenths(), ratings.end().tenths())
            });
        // Streams count from 1, as the command numbers its puzzles.
        let streams =
            numbers.map(|number| Random::new(seed_use, self.seed, number.wrapping_add(1)));

        let Self { rules, size, symmetry, min_clues, ref settings, .. } = *self;
        let cancel: Cancel = settings.cancel.clone().unwrap_or_default();
        if let Some(rules) = self.plain_rules() {
            let drafter = nine::Drafter::new(settings, rules, symmetry, min_clues);
            let Some(grade) = grade else { return drafter.ungraded(streams) };
            let mut searches: Vec<GradedSearch<'_>> =
                streams.map(|random| GradedSearch::new(&grade, &cancel, random)).collect();
            GradedSearch::begin_together(&mut searches, |n, all| drafter.for_grading(n, all));
            let alone = |n: usize, random: &mut Random| drafter.for_grading(n, vec![random]);
            return up_to_an_error(searches.into_iter().map(|search| search.finish(alone)));
        }
        let drafter = any::Drafter::new(settings, size, rules, symmetry, min_clues);
        match grade {
            Some(grade) if size == Size::NINE => up_to_an_error(streams.map(|random| {
                GradedSearch::new(&grade, &cancel, random)
                    .finish(|n, it| drafter.for_grading(n, it))
            })),
            Some(_) => up_to_an_error(streams.map(|random| drafter.easy(random))),
            None if size > Size::NINE => up_to_an_error(streams.map(|it| drafter.sparse(it))),
            None => drafter.minimal(streams),
        }
    }
}

fn up_to_an_error(mut results: impl Iterator<Item = Made>) -> Vec<Made> {
    let mut kept: Vec<Made> = Vec::new();
    while kept.last().is_none_or(Result::is_ok)
        && let Some(made) = results.next()
    {
        kept.push(made);
    }
    kept
}
