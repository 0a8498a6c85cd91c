//! Equivalent puzzles, and the smallest of them.
//!
//! Two grids are equivalent if a symmetry of the rules and a relabelling of the digits turn one
//! into the other. For any one symmetry, the smallest relabelling numbers the digits as they
//! appear, so only the symmetries need searching.

mod classic;
mod columns;
mod diagonal;
mod group;
mod labels;
mod prefix;
mod puzzles;
mod random;
mod smallest;
mod threes;
mod transform;
mod views;

use rayon::prelude::*;

use crate::geometry::PlainRules;
use crate::geometry::Rules;
use crate::puzzle::Grid;
pub use puzzles::{NoSymmetries, Transform};
pub(crate) use random::{Random, SeedUse};
pub(crate) use transform::Mapping;

impl Mapping {
    /// A transform that turns `grid` into its [canonical form](Grid::canonical).
    fn to_canonical(grid: &Grid, rules: PlainRules) -> Self {
        match rules {
            PlainRules::Diagonal => diagonal::to_smallest(grid),
            PlainRules::Classic => classic::to_smallest(grid),
        }
    }

    /// Mapping `number` of the random sequence that `seed` names. Every symmetry of `rules` and
    /// every relabelling is equally likely, and a sequence is the same in every release.
    fn random(rules: PlainRules, seed: u64, number: u64) -> Self {
        let mut random = Random::new(SeedUse::Scramble, seed, number);
        let mut transform = match rules {
            PlainRules::Diagonal => diagonal::random_symmetry(&mut random),
            PlainRules::Classic => classic::random_symmetry(&mut random),
        };
        random.shuffle(&mut transform.digits[1..]);
        transform
    }
}

impl Grid {
    /// The smallest equivalent grid, read as 81 digits with 0 for a blank.
    ///
    /// Two grids have the same form exactly if relabelling the digits and a symmetry of `rules`
    /// turn one into the other. Every grid has one, even if its digits clash, and it is the same
    /// in every release.
    ///
    /// ```
    /// use numplace_core::{Grid, Rules};
    ///
    /// let puzzle: Grid =
    ///     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
    ///         .parse()?;
    /// let disguised = puzzle.scrambled(Rules::Diagonal, 7);
    /// assert_ne!(disguised, puzzle);
    /// assert_eq!(disguised.canonical(Rules::Diagonal), puzzle.canonical(Rules::Diagonal));
    /// # Ok::<(), numplace_core::ParseGridError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self, rules: Rules) -> Self {
        Transform::to_canonical(self, rules).apply(self)
    }

    /// Does what [`canonical`](Self::canonical) does for each grid, on the current rayon pool.
    pub fn canonical_batch(grids: &[Self], rules: Rules) -> Vec<Self> {
        grids.par_iter().map(|grid| grid.canonical(rules)).collect()
    }

    /// A random equivalent grid, by [`Transform::random`] number 0 of `seed`.
    #[must_use]
    pub fn scrambled(&self, rules: Rules, seed: u64) -> Self {
        Transform::random(rules, seed, 0).apply(self)
    }

    /// A random equivalent of each grid, on the current rayon pool. The grid at index `i` gets
    /// [`Transform::random`] number `i`, so one seed keeps puzzles and their answers in step.
    pub fn scrambled_batch(grids: &[Self], rules: Rules, seed: u64) -> Vec<Self> {
        let scramble = |(index, grid)| Transform::random(rules, seed, index as u64).apply(grid);
        grids.par_iter().enumerate().map(scramble).collect()
    }
}
