//! Rating one puzzle whose solution is known.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::path::{Halt, Path};
use super::patterns::singles;
use super::position::{Mark, MarkTable, Marks, Position, Topology, cells};
use super::scale::{Difficulty, Opening, Rating, Technique};
use super::watch::Watch;
use crate::cancel::Cancel;
use crate::canonical::{self, Permutation};
use crate::geometry::Size;
use crate::puzzle::{DigitSet, Grid};

/// Up to here, steps only place digits and none can spoil another, so their order does not matter.
const ORDER_FREE: Rating = Rating::of(Technique::DirectHiddenTriple);

/// A 9×9 puzzle with its only solution, from [`Rater::solved`](crate::Rater::solved).
#[derive(Clone, Debug)]
pub struct Rateable<'a> {
    pub(super) topology: Arc<Topology>,
    pub(super) givens: &'a Grid,
    pub(super) pencil_marks: Option<&'a [DigitSet]>,
    pub(super) solution: &'a Grid,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Option<&'a Cancel>,
}

impl Rateable<'_> {
    /// What [`Rater::rate`](crate::Rater::rate) gives.
    pub fn rate(&self) -> Difficulty {
        self.climb(Rating::MAX).0
    }

    /// The difficulty, unless it proves to be outside `ratings`. No technique above them is tried,
    /// which can save nearly all of the time.
    pub fn rate_within(&self, ratings: &RangeInclusive<Rating>) -> Option<Difficulty> {
        match self.climb(*ratings.end()) {
            (difficulty, Ok(())) => ratings.contains(&difficulty.rating).then_some(difficulty),
            (difficulty, Err(Halt::Stopped)) => Some(difficulty),
            (_, Err(Halt::TooHard)) => None,
        }
    }

    /// The difficulty, as far as the techniques up to `limit` and the time let it be known.
    fn climb(&self, limit: Rating) -> (Difficulty, Result<(), Halt>) {
        let watch: &Watch<'_> = &Watch::start(self.timeout, self.cancel);
        let topology: &Topology = &self.topology;
        let mut path = Path::new(self.position(self.givens, None), topology);
        // Only chains look at the solution.
        let mut end = path.finish(topology, &Marks::default(), limit.min(ORDER_FREE), watch);
        if end.is_err() && limit > ORDER_FREE {
            let permutation: Permutation = self.to_canonical();
            let mut reached: Grid = *self.solution;
            cells(path.position.empty).for_each(|cell| reached.0[cell] = 0);
            path.position = self.position(&reached, Some(&permutation));
            end = path.finish(topology, &self.solution(&permutation), limit, watch);
        }
        (path.difficulty, end)
    }

    /// What [`Rater::opening`](crate::Rater::opening) gives.
    pub fn opening(&self) -> Opening {
        let watch: &Watch<'_> = &Watch::start(self.timeout, self.cancel);
        let (topology, permutation): (&Topology, Permutation) =
            (&self.topology, self.to_canonical());
        let (start, solution) = (self.start(&permutation), self.solution(&permutation));
        // A path would place these singles, and harder ones, before its first round.
        if let Some(rating) = singles::easiest_hidden(&MarkTable::new(&start, topology)) {
            return Opening { first_step: rating, first_placement: rating, is_exact: true };
        }
        let (mut path, mut first_step) = (Path::new(start, topology), None);
        while path.position.empty == start.empty && !path.is_finished() {
            let round = path.advance(topology, &solution, Rating::MAX, watch);
            first_step.get_or_insert(path.difficulty.rating);
            if round.is_err() {
                break;
            }
        }
        let Difficulty { rating, is_exact, .. } = path.difficulty;
        Opening { first_step: first_step.unwrap_or(rating), first_placement: rating, is_exact }
    }

    /// The permutation under which the puzzle is searched. Above [`ORDER_FREE`], ties between steps
    /// are broken by position, so equivalent puzzles must become one.
    pub(super) fn to_canonical(&self) -> Permutation {
        canonical::to_smallest(self.givens, Size::NINE, self.topology.geometry.rules())
    }

    /// The first position, as `permutation` makes it.
    pub(super) fn start(&self, permutation: &Permutation) -> Position {
        self.position(self.givens, Some(permutation))
    }

    /// The right marks, as `permutation` makes them.
    pub(super) fn solution(&self, permutation: &Permutation) -> Marks {
        Marks::of(&permutation.apply(self.solution))
    }

    /// The position that has these `digits`, and of the other marks those that the puzzle allows.
    fn position(&self, digits: &Grid, permutation: Option<&Permutation>) -> Position {
        let digits: Grid = permutation.map_or(*digits, |permutation| permutation.apply(digits));
        let mut position = Position::new(&digits, &self.topology);
        if let Some(pencil_marks) = self.pencil_marks {
            let permutation: &Permutation = permutation.unwrap_or(&Permutation::IDENTITY);
            let mut allowed = Marks::default();
            for (cell, digits) in pencil_marks.iter().enumerate() {
                let cell: usize = permutation.cell(cell);
                for digit in digits.iter().map(|digit| permutation.digit(digit)) {
                    allowed.insert(Mark::new(cell, usize::from(digit) - 1));
                }
            }
            position.marks = position.marks & allowed;
        }
        position
    }
}
