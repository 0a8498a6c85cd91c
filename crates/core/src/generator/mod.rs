//! Making puzzles.

mod draft;
mod fill;
mod generated;
mod graded;
mod shortcuts;

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::canonical::{Purpose, Random};
use crate::engine::{Backend, Settings};
use crate::geometry::{Rules, Symmetry};
use crate::rating::{Level, Rating};
use crate::solver::Solver;
use draft::{Draft, Drafter};
pub use generated::{GenerateError, Generated};
use graded::Search;

/// The lanes run dry at the end of each round of probes. With this many puzzles side by side, that
/// costs a few percent.
const AT_ONCE: usize = 512;

/// Up to the expert level, this many graded puzzles take about as long as [`AT_ONCE`] others.
const GRADED_AT_ONCE: usize = 16;

/// Makes puzzles that have one solution each.
///
/// A seed names an endless sequence of puzzles, numbered from 0. A puzzle depends on the settings
/// and its number alone, so it is the same on any machine and any number of threads.
///
/// ```
/// use numplace_core::{Generator, Outcome, Rules, Solver, Symmetry};
///
/// let generator = Generator::new(Rules::Classic, 7).symmetry(Symmetry::Rotational);
/// let made = generator.generate(2)?;
/// assert_eq!(Solver::new(Rules::Classic).solve(&made.puzzle), Outcome::Unique(made.solution));
/// assert_eq!(generator.generate_batch(0..10)?[2], made);
/// # Ok::<(), numplace_core::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
    seed: u64,
    symmetry: Symmetry,
    min_clues: usize,
    ratings: Option<RangeInclusive<Rating>>,
    /// They have no timeout, or the puzzles would depend on the clock.
    settings: Settings,
}

impl Generator {
    /// A generator of minimal puzzles, which need every clue that they have.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let settings = Settings { choice: rules.into(), ..Settings::default() };
        Self { rules, seed, symmetry: Symmetry::None, min_clues: 0, ratings: None, settings }
    }

    /// Makes the clues follow a pattern. Each symmetric group of them stays or goes as a whole.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps at least `min_clues` clues, or all 81 if it is more.
    ///
    /// A seed has the same solutions at any `min_clues` and any symmetry, so sets that must have
    /// nothing in common need different seeds.
    #[must_use]
    pub fn min_clues(self, min_clues: usize) -> Self {
        Self { min_clues, ..self }
    }

    /// Makes only puzzles that a [`Rater`](crate::Rater) puts within `ratings`. They keep the
    /// clues that they need so as not to be harder, and may therefore not be minimal.
    ///
    /// Each range has a sequence of its own, so one seed can serve all the levels of a book.
    ///
    /// ```
    /// use numplace_core::{Generator, Level, Rater, Rules};
    ///
    /// let generator = Generator::new(Rules::Diagonal, 7).difficulty(Level::Medium.ratings());
    /// let made = generator.generate(0)?;
    /// assert_eq!(Rater::new(Rules::Diagonal).rate(&made.puzzle)?.rating.level(), Level::Medium);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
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

    /// Makes the puzzle that has `number` in the seed's sequence.
    ///
    /// # Errors
    ///
    /// If the call is cancelled, or the difficulty is too rare to be found.
    pub fn generate(&self, number: u64) -> Result<Generated, GenerateError> {
        self.generate_each(std::iter::once(number)).swap_remove(0)
    }

    /// [`generate`](Self::generate) for each number, on the current rayon pool. Without a
    /// difficulty, it is several times faster than a loop even on one thread.
    ///
    /// # Errors
    ///
    /// If any puzzle fails.
    pub fn generate_batch(&self, numbers: Range<u64>) -> Result<Vec<Generated>, GenerateError> {
        let count = numbers.end.saturating_sub(numbers.start);
        let size = count.div_ceil(rayon::current_num_threads() as u64);
        let size = size.clamp(1, self.at_once() as u64);
        let generate_part = |part: u64| {
            let start = numbers.start + part * size;
            self.generate_here(start..start + size.min(numbers.end - start)).into_iter().collect()
        };
        let parts: Vec<Vec<Generated>> = (0..count.div_ceil(size))
            .into_par_iter()
            .map(generate_part)
            .collect::<Result<_, _>>()?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// How many puzzles to ask of [`generate_here`](Self::generate_here): enough to fill the lanes,
    /// and to take some tens of milliseconds.
    #[doc(hidden)]
    pub fn at_once(&self) -> usize {
        match &self.ratings {
            None => AT_ONCE,
            Some(ratings) if ratings.end().level() < Level::Extreme => GRADED_AT_ONCE,
            Some(_) => 1,
        }
    }

    /// Makes the puzzles on this thread. The results end at the first error.
    #[doc(hidden)]
    pub fn generate_here(&self, numbers: Range<u64>) -> Vec<Result<Generated, GenerateError>> {
        self.generate_each(numbers)
    }

    fn generate_each(
        &self,
        numbers: impl Iterator<Item = u64>,
    ) -> Vec<Result<Generated, GenerateError>> {
        let solver = Solver::with_settings(self.settings.clone());
        let drafter = Drafter::new(&solver, self.rules, self.symmetry, self.min_clues);
        let Some(ratings) = &self.ratings else {
            let start = |number| drafter.start(&mut self.random(Purpose::Generate, number));
            let mut drafts: Vec<Draft> = numbers.map(start).collect();
            return match drafter.thin(&mut drafts) {
                Ok(()) => drafts.iter().map(|draft| Ok(draft.ungraded())).collect(),
                Err(error) => vec![Err(error)],
            };
        };
        let purpose = Purpose::Grade(ratings.start().tenths(), ratings.end().tenths());
        let mut results = Vec::new();
        for number in numbers {
            results.push(
                Search::new(self.rules, ratings, &self.settings)
                    .run(&drafter, self.random(purpose, number)),
            );
            if let Some(Err(_)) = results.last() {
                break;
            }
        }
        results
    }

    /// Streams count from 1, as the command numbers its puzzles.
    fn random(&self, purpose: Purpose, number: u64) -> Random {
        Random::new(purpose, self.seed, number.wrapping_add(1))
    }
}
