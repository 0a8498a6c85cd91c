//! The generator for any rules and size.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::generated::{GenerateError, Generated, Made};
use super::graded::{Grade, GradedSearch};
use super::{any, nine};
use crate::cancel::Cancel;
use crate::canonical::{Random, SeedUse};
use crate::engine::{Backend, Settings};
use crate::geometry::{PlainRules, Rule, Rules, Size, Symmetry};
use crate::rating::{Level, Rating, Technique};

/// The lanes run dry at the end of each round of probes. With this many puzzles side by side, that
/// costs a few percent.
const AT_ONCE: usize = 512;

/// Up to the expert level, this many graded puzzles take some tens of milliseconds.
const GRADED_AT_ONCE: usize = 64;

/// So do this many ungraded ones under other rules, and they still fill the lanes once.
const SLOW_AT_ONCE: usize = 16;

/// Makes puzzles of any size and rules that have one solution each.
///
/// A seed names an endless sequence of puzzles, numbered from 0. A puzzle depends on the settings
/// and its number alone, so it is the same on any machine and any number of threads. Each jigsaw
/// gets random connected regions of its own.
///
/// ```
/// use numplace_core::{Generator, Outcome<Board>, Size, Solver};
///
/// let generator = Generator::new("jigsaw".parse()?, 1).size(Size::new(7).unwrap());
/// let made = generator.generate(0)?;
/// assert!(made.puzzle.geometry().regions().is_some());
/// assert_eq!(Solver::default().solve(&made.puzzle), Outcome::Unique(made.solution));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    size: Size,
    rules: Rules,
    seed: u64,
    symmetry: Symmetry,
    min_clues: usize,
    ratings: Option<RangeInclusive<Rating>>,
    technique: Option<Technique>,
    /// They have no timeout, or the puzzles would depend on the clock.
    settings: Settings,
}

impl Generator {
    /// A generator of puzzles with few clues. Up to 9×9 they are minimal. A larger one keeps the
    /// clues that only a long search could show to be spare.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let size = Size::NINE;
        let (symmetry, settings) = (Symmetry::None, Settings::default());
        Self { size, rules, seed, symmetry, min_clues: 0, ratings: None, technique: None, settings }
    }

    /// Makes puzzles of another size than 9×9.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Makes the clues follow a pattern. Each symmetric group of them stays or goes as a whole.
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

    #[doc(hidden)]
    #[must_use]
    pub fn backend(mut self, backend: Backend) -> Self {
        self.settings.backend = backend;
        self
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

    /// [`generate`](Self::generate) for each number, on the current rayon pool.
    ///
    /// # Errors
    ///
    /// If any puzzle fails.
    pub fn generate_batch(&self, numbers: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        self.spread(numbers, std::convert::identity)
    }

    /// How many puzzles to ask of [`generate_here`](Self::generate_here): enough to fill the lanes,
    /// and to take some tens of milliseconds.
    #[doc(hidden)]
    pub fn at_once(&self) -> usize {
        let is_quick = |ratings: &RangeInclusive<Rating>| ratings.end().level() < Level::Extreme;
        let is_plain: bool = self.plain_rules().is_some();
        match &self.ratings {
            _ if self.size > Size::NINE || self.technique.is_some() => 1,
            None if is_plain => AT_ONCE,
            None if self.size < Size::NINE && !self.rules.contains(Rule::Jigsaw) => AT_ONCE,
            None => SLOW_AT_ONCE,
            Some(ratings) if is_quick(ratings) && is_plain => GRADED_AT_ONCE,
            Some(_) => 1,
        }
    }

    /// Makes the puzzles on this thread. The results end at the first error.
    #[doc(hidden)]
    pub fn generate_here(&self, numbers: Range<u64>) -> Vec<Result<Generated, GenerateError>> {
        self.generate_each(numbers)
    }

    /// Makes the puzzles on the current pool, and keeps what `keep` takes of each.
    pub(super) fn spread<T: Send>(
        &self,
        numbers: Range<u64>,
        keep: impl Fn(Generated) -> T + Sync,
    ) -> Result<Vec<T>, GenerateError> {
        self.check()?;
        let count = numbers.end.saturating_sub(numbers.start);
        let size = count.div_ceil(rayon::current_num_threads() as u64);
        let size = size.clamp(1, self.at_once() as u64);
        let generate_part = |part: u64| {
            let start = numbers.start + part * size;
            let made = self.generate_here(start..start + size.min(numbers.end - start));
            made.into_iter().map(|made| made.map(&keep)).collect()
        };
        let parts: Vec<Vec<T>> = (0..count.div_ceil(size))
            .into_par_iter()
            .map(generate_part)
            .collect::<Result<_, _>>()?;
        Ok(parts.into_iter().flatten().collect())
    }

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

        let Self { size, symmetry, min_clues, ref settings, .. } = *self;
        let cancel: Cancel = settings.cancel.clone().unwrap_or_default();
        if let Some(rules) = self.plain_rules() {
            let drafter = nine::Drafter::new(settings, rules, symmetry, min_clues);
            return match grade {
                Some(grade) => {
                    let mut searches: Vec<GradedSearch<'_>> =
                        streams.map(|random| GradedSearch::new(&grade, &cancel, random)).collect();
                    GradedSearch::begin_together(&mut searches, |n, all| {
                        drafter.for_grading(n, all)
                    });
                    let alone =
                        |n: usize, random: &mut Random| drafter.for_grading(n, vec![random]);
                    up_to_an_error(searches.into_iter().map(|search| search.finish(alone)))
                }
                None => match drafter.ungraded(streams) {
                    Ok(made) => made.into_iter().map(Ok).collect(),
                    Err(error) => vec![Err(error)],
                },
            };
        }
        let drafter = any::Drafter::new(settings, size, self.rules, symmetry, min_clues);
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
