//! A puzzle as the rater takes it.

use std::sync::Arc;

use super::path::{Halt, Path};
use super::patterns::singles;
use super::position::{Mark, MarkTable, Marks, Position, Topology, cells};
use super::scale::{Difficulty, Opening, Rating};
use super::technique::Technique;
use super::watch::Watch;
use crate::canonical::Mapping;
use crate::geometry::Geometry;
use crate::puzzle::{DigitSet, Grid};

/// Up to here, steps only place digits and none can spoil another, so their order does not matter.
const ORDER_FREE: Rating = Rating::of(Technique::DirectHiddenTriple);

/// A 9×9 puzzle with its only solution.
pub struct Problem<'a> {
    pub topology: Arc<Topology>,
    givens: &'a Grid,
    pencil_marks: Option<&'a [DigitSet]>,
    solution: &'a Grid,
}

impl<'a> Problem<'a> {
    pub fn new(
        geometry: &Geometry,
        givens: &'a Grid,
        pencil_marks: Option<&'a [DigitSet]>,
        solution: &'a Grid,
    ) -> Self {
        Self { topology: Topology::of(geometry), givens, pencil_marks, solution }
    }

    /// The difficulty, as far as the techniques up to `limit` and the `watch` let it be known.
    pub fn climb(&self, limit: Rating, watch: &Watch) -> (Difficulty, Result<(), Halt>) {
        let topology: &Topology = &self.topology;
        let mut path = Path::new(self.position(self.givens, None), topology);
        // Only chains look at the solution.
        let mut end = path.finish(topology, &Marks::default(), limit.min(ORDER_FREE), watch);
        if end.is_err() && limit > ORDER_FREE {
            let transform: Mapping = self.to_canonical();
            let mut reached: Grid = *self.solution;
            cells(path.position.empty).for_each(|cell| reached.0[cell] = 0);
            path.position = self.position(&reached, Some(&transform));
            end = path.finish(topology, &self.solution(&transform), limit, watch);
        }
        (path.difficulty, end)
    }

    /// How the path of [`climb`](Self::climb) begins.
    pub fn opening(&self, watch: &Watch) -> Opening {
        let (topology, transform): (&Topology, Mapping) = (&self.topology, self.to_canonical());
        let (start, solution) = (self.start(&transform), self.solution(&transform));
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

    /// The transform under which the puzzle is searched. Above [`ORDER_FREE`], ties between steps
    /// are broken by position, so equivalent puzzles must become one.
    pub fn to_canonical(&self) -> Mapping {
        Mapping::to_smallest(self.givens, &self.topology.geometry)
    }

    /// The first position, as `transform` makes it.
    pub fn start(&self, transform: &Mapping) -> Position {
        self.position(self.givens, Some(transform))
    }

    /// The right marks, as `transform` makes them.
    pub fn solution(&self, transform: &Mapping) -> Marks {
        Marks::of(&transform.apply(self.solution))
    }

    /// The position that has these `digits`, and of the other marks those that the puzzle allows.
    fn position(&self, digits: &Grid, transform: Option<&Mapping>) -> Position {
        let digits: Grid = transform.map_or(*digits, |transform| transform.apply(digits));
        let mut position = Position::new(&digits, &self.topology);
        if let Some(pencil_marks) = self.pencil_marks {
            let transform: &Mapping = transform.unwrap_or(&Mapping::IDENTITY);
            let mut allowed = Marks::default();
            for (cell, digits) in crate::geometry::Size::NINE.all_cells().zip(pencil_marks) {
                let cell: usize = transform.cell(cell).grid_index();
                for digit in digits.iter().map(|digit| transform.digit(digit)) {
                    allowed.insert(Mark::new(cell, usize::from(digit) - 1));
                }
            }
            position.marks = position.marks & allowed;
        }
        position
    }
}
