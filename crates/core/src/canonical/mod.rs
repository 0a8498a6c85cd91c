//! Equivalent puzzles, and the smallest of them.
//!
//! Two puzzles are equivalent if a symmetry of the rules and a relabelling of the digits turn one
//! into the other. For any one symmetry, the smallest relabelling numbers the digits as they
//! appear, so only the symmetries need searching. Those of `classic` 9×9 are too many to list, and
//! those of `diagonal` 9×9 have tables of their own. `group` lists all others.

mod classic;
mod columns;
mod diagonal;
mod group;
mod permutation;
mod prefix;
mod random;

use rayon::prelude::*;

use crate::geometry::{Cell, Rule, Rules, Size};
use crate::puzzle::{Board, Grid, Puzzle};
pub(crate) use permutation::Permutation;
pub(crate) use random::{Random, SeedUse};

/// The sizes that have canonical forms.
const SIDES: [usize; 3] = [4, 6, 9];

/// A way to turn a puzzle into an equivalent one: a symmetry of its rules, and a relabelling of its
/// digits. What turns a puzzle into another turns its solutions into the other's.
///
/// The symmetries of classic rules reorder the bands, the stacks and the lines within each, and
/// transpose where the boxes are square. Other rules have those of them that turn each unit into
/// a unit, and each two cells that must differ into two that must.
///
/// ```
/// use numplace_core::{Board, Geometry, Puzzle, Rules};
///
/// let (givens, answer): (Board, Board) = ("..3.1......2.1..".parse()?, "2431132443123124".parse()?);
/// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
/// let transform = puzzle.random_transform(7, 0)?;
/// let disguised = transform.apply(&puzzle).unwrap();
/// assert_eq!(disguised.canonical()?, puzzle.canonical()?);
/// assert_eq!(transform.inverse().apply(&transform.apply(&answer).unwrap()), Some(answer));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    size: Size,
    rules: Rules,
    /// It acts on a grid that has the board in its top left corner.
    permutation: Permutation,
}

/// Why a [`Puzzle`] has no canonical form, and cannot be scrambled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSymmetries {
    /// The size is not 4, 6 or 9.
    #[error("canonical forms and scrambling exist at sizes 4, 6 and 9, not for a {0}x{0} puzzle")]
    Size(Size),
    /// The puzzle has regions of its own.
    #[error("a jigsaw has no canonical form, and cannot be scrambled")]
    Jigsaw,
    /// The puzzle has cages, whose sums depend on the digits.
    #[error("a killer has no canonical form, and cannot be scrambled")]
    Killer,
    /// The puzzle is given as pencil marks.
    #[error("a puzzle of pencil marks has no canonical form, and cannot be scrambled")]
    PencilMarks,
}

impl Transform {
    /// Checks that puzzles of given digits have transforms at this size and under these rules.
    ///
    /// # Errors
    ///
    /// For a killer, a jigsaw, and any size but 4, 6 and 9.
    #[inline]
    pub fn check(size: Size, rules: Rules) -> Result<(), NoSymmetries> {
        if !rules.allows_relabelling() {
            return Err(NoSymmetries::Killer);
        }
        if rules.contains(Rule::Jigsaw) {
            return Err(NoSymmetries::Jigsaw);
        }
        if SIDES.contains(&size.side()) { Ok(()) } else { Err(NoSymmetries::Size(size)) }
    }

    /// A transform that turns `grid` into its [canonical form](Grid::canonical).
    pub fn to_canonical(grid: &Grid, rules: Rules) -> Self {
        Self { size: Size::NINE, rules, permutation: to_smallest(grid, Size::NINE, rules) }
    }

    /// Transform `number` of the random sequence that `seed` names, for 9×9 grids. Every symmetry
    /// of `rules` and every relabelling is equally likely, and a sequence is the same in every
    /// release.
    pub fn random(rules: Rules, seed: u64, number: u64) -> Self {
        Self::draw(Size::NINE, rules, seed, number)
    }

    /// What a [`Grid`], a [`Board`] or a [`Puzzle`] becomes.
    ///
    /// A board must have the transform's size. A puzzle must have its rules too, and no
    /// regions, cages or pencil marks. Any other gives `None`. In a grid, a transform of a smaller size
    /// rearranges the top left corner.
    #[inline]
    pub fn apply<T: Transformable>(&self, original: &T) -> T::Image {
        original.image(self)
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { permutation: self.permutation.inverse(), ..*self }
    }

    /// Where the digit in `cell` goes. A cell that is off the board stays where it is.
    pub fn cell(&self, cell: Cell) -> Cell {
        let image = |index: usize| Cell::in_grid(self.permutation.cell(index));
        Size::NINE.index_of(cell).map_or(cell, image)
    }

    /// What `digit` becomes. A blank, or a number above the size, stays as it is.
    pub fn digit(&self, digit: u8) -> u8 {
        self.permutation.digit(digit)
    }

    fn draw(size: Size, rules: Rules, seed: u64, number: u64) -> Self {
        let mut random = Random::new(SeedUse::Scramble, seed, number);
        let mut permutation: Permutation = match (size, rules) {
            (Size::NINE, Rules::Diagonal) => diagonal::random_symmetry(&mut random),
            (Size::NINE, Rules::Classic) => classic::random_symmetry(&mut random),
            _ => *random.choose(group::symmetries(size, rules)),
        };
        random.shuffle(&mut permutation.digits[1..=size.side()]);
        Self { size, rules, permutation }
    }
}

/// A permutation that keeps `rules` and makes smallest the board in the corner of `grid`.
pub(crate) fn to_smallest(grid: &Grid, size: Size, rules: Rules) -> Permutation {
    match (size, rules) {
        (Size::NINE, Rules::Diagonal) => diagonal::to_smallest(grid),
        (Size::NINE, Rules::Classic) => classic::to_smallest(grid),
        _ => group::to_smallest(grid, size.side(), group::symmetries(size, rules)),
    }
}

/// What [`Transform::apply`] takes. It has no public name, so no other crate can implement it.
pub trait Transformable {
    type Image;

    fn image(&self, transform: &Transform) -> Self::Image;
}

impl Transformable for Grid {
    type Image = Self;

    fn image(&self, transform: &Transform) -> Self {
        transform.permutation.apply(self)
    }
}

impl Transformable for Board {
    type Image = Option<Self>;

    fn image(&self, transform: &Transform) -> Option<Self> {
        let size: Size = Some(self.size()).filter(|&size| size == transform.size)?;
        let grid: Grid = transform.permutation.apply(&in_corner(self));
        if size == Size::NINE {
            return Some(grid.into());
        }
        let mut image = Self::empty(size);
        for (row, wider) in image.digits_mut().chunks_mut(size.side()).zip(grid.0.chunks(9)) {
            row.copy_from_slice(&wider[..size.side()]);
        }
        Some(image)
    }
}

impl Transformable for Puzzle {
    type Image = Option<Self>;

    fn image(&self, transform: &Transform) -> Option<Self> {
        self.check_symmetries().ok().filter(|()| self.rules() == transform.rules)?;
        Self::new(self.geometry().clone(), self.givens().image(transform)?).ok()
    }
}

/// A grid that has `board`, which is no larger, in its top left corner.
fn in_corner(board: &Board) -> Grid {
    board.as_grid().copied().unwrap_or_else(|| {
        let (mut grid, side) = (Grid::EMPTY, board.size().side());
        for (wider, row) in grid.0.chunks_mut(9).zip(board.digits().chunks(side)) {
            wider[..side].copy_from_slice(row);
        }
        grid
    })
}

impl Grid {
    /// The smallest equivalent grid, read as 81 digits with 0 for a blank.
    ///
    /// Two grids have the same form exactly if a [`Transform`] of `rules` turns one into the other.
    /// Every grid has one, even if its digits clash, and it is the same in every release. A grid
    /// holds no regions, so under jigsaw rules only its digits are relabelled, which keeps any map.
    /// It holds no cages either, so the killer rule asks nothing of it.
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
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn canonical(&self, rules: Rules) -> Self {
        Transform::to_canonical(self, rules).apply(self)
    }

    /// [`canonical`](Self::canonical) for each grid, on the current rayon pool.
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
        let scramble = |(index, grid): (usize, &Self)| {
            Transform::random(rules, seed, index as u64).apply(grid)
        };
        grids.par_iter().enumerate().map(scramble).collect()
    }
}

impl Puzzle {
    /// Checks that the puzzle has a canonical form, and can be scrambled.
    ///
    /// # Errors
    ///
    /// For pencil marks, and as for [`Transform::check`].
    #[inline]
    pub fn check_symmetries(&self) -> Result<(), NoSymmetries> {
        Transform::check(self.size(), self.rules())?;
        if self.marks().is_some() { Err(NoSymmetries::PencilMarks) } else { Ok(()) }
    }

    /// The smallest equivalent puzzle, as [`Grid::canonical`] defines it.
    ///
    /// # Errors
    ///
    /// As for [`check_symmetries`](Self::check_symmetries).
    pub fn canonical(&self) -> Result<Self, NoSymmetries> {
        Ok(self.canonical_transform()?.apply(self).unwrap_or_else(|| self.clone()))
    }

    /// A transform that turns the puzzle into its [canonical form](Self::canonical).
    ///
    /// # Errors
    ///
    /// As for [`check_symmetries`](Self::check_symmetries).
    pub fn canonical_transform(&self) -> Result<Transform, NoSymmetries> {
        self.check_symmetries()?;
        let (size, rules) = (self.size(), self.rules());
        Ok(Transform {
            size,
            rules,
            permutation: to_smallest(&in_corner(self.givens()), size, rules),
        })
    }

    /// A random equivalent puzzle, by [`random_transform`](Self::random_transform) number 0.
    ///
    /// # Errors
    ///
    /// As for [`check_symmetries`](Self::check_symmetries).
    pub fn scrambled(&self, seed: u64) -> Result<Self, NoSymmetries> {
        Ok(self.random_transform(seed, 0)?.apply(self).unwrap_or_else(|| self.clone()))
    }

    /// [`Transform::random`] for the size and the rules of the puzzle.
    ///
    /// # Errors
    ///
    /// As for [`check_symmetries`](Self::check_symmetries).
    pub fn random_transform(&self, seed: u64, number: u64) -> Result<Transform, NoSymmetries> {
        self.check_symmetries()?;
        Ok(Transform::draw(self.size(), self.rules(), seed, number))
    }
}
