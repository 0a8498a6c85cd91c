//! Making puzzles: fill a grid at random, and remove the clues that it can do without.
//!
//! `nine` drafts diagonal and classic 9×9 puzzles, and `any` all others. `graded` steers the drafts
//! of either to a difficulty. `jigsaw` and `killer` draw regions and cages with the small `search`.
//! The `setter` works the other way round, and finds digits for a given `pattern`.
//!
//! A seed must give the same puzzles on any machine. So the engine is only asked for facts, such as
//! whether a puzzle has one solution. Every random choice, and every point of giving up, is made here.

mod any;
mod generated;
mod graded;
mod jigsaw;
mod killer;
mod links;
mod nine;
mod pattern;
mod search;
mod setter;

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::canonical::{Random, SeedUse};
use crate::engine::{Backend, Settings};
use crate::geometry::{PlainRules, Rule, Rules, Size, Symmetry};
use crate::rating::{Level, Rater, Rating, Technique};
use crate::solver::Solver;
use generated::Made;
pub use generated::{GenerateError, Generated, PatternFault};
use graded::{Grade, GradedSearch, NextDrafts};
pub use pattern::Pattern;
use setter::Setter;

/// The clues that an easy and a medium 9×9 puzzle keep unless told otherwise, as in a newspaper.
const NEWSPAPER_CLUES: [(Level, usize); 2] = [(Level::Easy, 36), (Level::Medium, 30)];

/// Under tight rules, so many clues leave nothing hard enough. After this many drafts in vain, a
/// puzzle may have [`FEWER_CLUES`].
const NEWSPAPER_DRAFTS: usize = 255;
const FEWER_CLUES: usize = 4;

/// Makes puzzles of any rules and size that have one solution each.
///
/// A seed names an endless sequence of puzzles, numbered from 0. A puzzle depends on the settings
/// and its number alone, so it is the same on any machine and any number of threads. Each jigsaw
/// gets random connected regions of its own. A killer gets connected cages of up to five cells, and
/// no givens.
///
/// With a symmetry, a number of clues, a difficulty, a technique or a pattern, the sequence depends
/// on every setting, so one seed can serve all the chapters of a book. With none of them, it is the
/// same in every release.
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
    min_clues: Option<usize>,
    ratings: Option<RangeInclusive<Rating>>,
    technique: Option<Technique>,
    pattern: Option<Pattern>,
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
            min_clues: None,
            ratings: None,
            technique: None,
            pattern: None,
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
    ///
    /// Without this, an easy puzzle keeps 36 clues in 81 cells, and a medium one 30. Those give way
    /// if the rules leave nothing of the difficulty with so many.
    #[must_use]
    pub fn min_clues(self, min_clues: usize) -> Self {
        Self { min_clues: Some(min_clues), ..self }
    }

    /// Makes only puzzles that a [`Rater`] puts within `ratings`. They keep the
    /// clues that they need so as not to be harder, and may therefore not be minimal.
    ///
    /// The scale is for 9×9. Other sizes take only the ratings of [`Level::Easy`], which there mean
    /// that hidden singles are enough. So do killers, where they mean that singles, the combinations
    /// of each cage, and the sum of one unit at a time are enough.
    #[must_use]
    pub fn difficulty(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Makes only 9×9 puzzles whose hardest step is `technique`.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Puts the clues in exactly the cells of `pattern`, and takes its size.
    ///
    /// ```
    /// use numplace_core::{Generator, Pattern, Rules};
    ///
    /// let heart: Pattern =
    ///     "..........XXX.XXX.X...X...XX.......XX.......X.X.....X...X...X.....X.X.......X...."
    ///         .parse()?;
    /// let made = Generator::new(Rules::Classic, 7).pattern(heart.clone()).generate(0)?;
    /// assert_eq!(Pattern::from(made.puzzle.givens()), heart);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { size: pattern.size(), pattern: Some(pattern), ..self }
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
        if Rater::check(self.size, self.rules).is_ok() { &Level::ALL } else { &[Level::Easy] }
    }

    /// Checks at once that the settings fit together. Generating checks this too.
    ///
    /// # Errors
    ///
    /// If the size lacks a rule, the puzzles cannot have the difficulty or the technique, or a
    /// setting does not apply to a killer or a pattern.
    pub fn check(&self) -> Result<(), GenerateError> {
        self.grade().map(drop)
    }

    /// Makes the puzzle that has `number` in the seed's sequence.
    ///
    /// # Errors
    ///
    /// If [`check`](Self::check) fails, the call is cancelled, or some seconds of work find no full
    /// grid, or no puzzle of the difficulty or the pattern.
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
            _ if self.pattern.is_some() || self.rules.contains(Rule::Killer) => 1,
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
        self.check_clue_settings()?;
        let needs_scale: bool = self.technique.is_some()
            || self.ratings.as_ref().is_some_and(|ratings| *ratings != Level::Easy.ratings());
        if needs_scale && self.rules.contains(Rule::Killer) {
            return Err(GenerateError::NoKillerScale);
        }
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

    /// A killer has no clues to place, and a pattern has placed them all.
    fn check_clue_settings(&self) -> Result<(), GenerateError> {
        let subject: &str = match (&self.pattern, self.rules.contains(Rule::Killer)) {
            (None, false) => return Ok(()),
            (Some(_), false) => "a pattern, which says where the clues go",
            (_, true) => "a killer, which has no givens",
        };
        let setting: &str = match &self.pattern {
            Some(_) if self.rules.contains(Rule::Killer) => "a pattern",
            Some(pattern) if pattern.size() != self.size => "another size",
            _ if self.symmetry != Symmetry::None => "a symmetry",
            _ if self.min_clues > Some(0) => "a least number of clues",
            _ => return Ok(()),
        };
        Err(GenerateError::Inapplicable(setting, subject))
    }

    /// The random choices of each puzzle. Two settings must not share them, or their puzzles would
    /// share rows of their solutions. Only plain seeds do, which keep the puzzles that they had.
    fn streams(&self) -> impl Fn(u64) -> Random + Clone {
        let Self { rules, seed, size, symmetry, min_clues, ratings, technique, pattern, .. } = self;
        let named: [Option<String>; 6] = [
            rules.contains(Rule::Killer).then(|| "cages".to_owned()),
            (*symmetry != Symmetry::None).then(|| format!("symmetry {symmetry}")),
            min_clues.filter(|&it| it > 0 || ratings.is_some()).map(|it| format!("clues {it}")),
            ratings.as_ref().map(|it| format!("ratings {} {}", it.start(), it.end())),
            technique.map(|it| format!("technique {it}")),
            pattern.as_ref().map(|it| format!("pattern {it}")),
        ];
        let seed_use: SeedUse = match Vec::from_iter(named.into_iter().flatten()).join(" ") {
            none if none.is_empty() => SeedUse::Generate,
            settings => SeedUse::generate_with(&format!("{size} {rules} {settings}")),
        };
        // Streams count from 1, as the command numbers its puzzles.
        move |number: u64| Random::new(seed_use, *seed, number.wrapping_add(1))
    }

    /// The clues that a puzzle keeps at least.
    fn clues_kept(&self) -> usize {
        let hardest: Option<Level> = self.ratings.as_ref().map(|ratings| ratings.end().level());
        let usual = NEWSPAPER_CLUES.iter().find(|&&(level, _)| Some(level) == hardest);
        let in_proportion = |&(_, clues): &(Level, usize)| (clues * self.size.cells()).div_ceil(81);
        self.min_clues.or(usual.map(in_proportion)).unwrap_or(0)
    }

    /// The results end at the first error.
    fn generate_each(&self, numbers: impl Iterator<Item = u64> + Clone) -> Vec<Made> {
        let grade: Option<Grade> = match self.grade() {
            Ok(grade) => grade,
            Err(error) => return vec![Err(error)],
        };
        let Self { rules, size, symmetry, ref settings, .. } = *self;
        let (streams, min_clues) = (numbers.clone().map(self.streams()), self.clues_kept());
        let any = || any::Drafter::new(settings, size, rules, symmetry, min_clues);
        let each = |make: &dyn Fn(&any::Drafter, Random) -> Made| {
            let drafter: any::Drafter = any();
            up_to_an_error(streams.clone().map(|random| make(&drafter, random)))
        };
        match (&self.pattern, grade.as_ref(), self.plain_rules()) {
            (Some(pattern), grade, _) => {
                let solver = Solver::with_settings(settings.clone());
                each(&|drafter, random| {
                    Setter::new(pattern, grade, &solver, random).set(drafter, rules)
                })
            }
            _ if rules.contains(Rule::Killer) => {
                each(&|it, random| it.killer(random, grade.is_some()))
            }
            (_, Some(grade), _) if size == Size::NINE => {
                self.graded(grade, min_clues, &Vec::from_iter(numbers))
            }
            (_, Some(_), _) => each(&any::Drafter::easy),
            (_, None, Some(rules)) => {
                nine::Drafter::new(settings, rules, symmetry, min_clues).ungraded(streams)
            }
            _ if size > Size::NINE => each(&any::Drafter::sparse),
            _ => any().minimal(streams),
        }
    }

    /// 9×9 puzzles of `grade` with `min_clues`, or with fewer where that number may give way.
    fn graded(&self, grade: &Grade, min_clues: usize, numbers: &[u64]) -> Vec<Made> {
        let Self { rules, size, symmetry, ref settings, .. } = *self;
        let cancel: Cancel = settings.cancel.clone().unwrap_or_default();
        let may_give_way: bool = self.min_clues.is_none() && min_clues > 0;
        let most_drafts: usize = if may_give_way { NEWSPAPER_DRAFTS } else { usize::MAX };
        let streams = numbers.iter().copied().map(self.streams());
        let mut searches: Vec<GradedSearch<'_>> =
            streams.map(|random| GradedSearch::new(grade, &cancel, random, most_drafts)).collect();
        let or_with_fewer = |(made, &number): (Made, &u64)| match made {
            Err(error) if may_give_way && error == grade.not_found() => {
                self.graded(grade, min_clues.saturating_sub(FEWER_CLUES), &[number]).swap_remove(0)
            }
            made => made,
        };
        let finish = |searches: Vec<GradedSearch<'_>>, next_drafts: &NextDrafts<'_>| {
            let made = searches.into_iter().map(|search| search.finish(next_drafts));
            up_to_an_error(made.zip(numbers).map(&or_with_fewer))
        };
        let Some(rules) = self.plain_rules() else {
            let drafter = any::Drafter::new(settings, size, rules, symmetry, min_clues);
            return finish(searches, &|count, random| drafter.for_grading(count, random));
        };
        let drafter = nine::Drafter::new(settings, rules, symmetry, min_clues);
        GradedSearch::begin_together(&mut searches, |count, all| drafter.for_grading(count, all));
        finish(searches, &|count, random| drafter.for_grading(count, vec![random]))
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
