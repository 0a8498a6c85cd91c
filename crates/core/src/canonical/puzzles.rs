//! Equivalent puzzles under any rules.

use super::group;
use super::random::{Random, SeedUse};
use super::transform::Mapping;
use crate::geometry::{Cell, Geometry, Rule, Rules, Size, Unit};
use crate::puzzle::{Board, Grid, Puzzle};

/// The sizes that have canonical forms. Their symmetries are few enough to list, but for those of
/// classic 9×9, which have a search of their own.
const SIDES: [usize; 3] = [4, 6, 9];

/// A way to turn a puzzle into an equivalent one: a symmetry of its rules, and a relabelling of its digits.
///
/// The symmetries of classic rules reorder the bands, the stacks and the lines within each, and
/// transpose where the boxes are square. Other rules have those of them that turn each unit into
/// a unit, and each two cells that must differ into two that must.
///
/// ```
/// use numplace_core::{Board, Geometry, Puzzle, Transform, Rules};
///
/// let (givens, answer): (Board, Board) = ("..3.1......2.1..".parse()?, "2431132443123124".parse()?);
/// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
/// let transform = Transform::random_for(&puzzle, 7, 0)?;
/// let disguised = transform.apply_puzzle(&puzzle).unwrap();
/// assert_eq!(disguised.canonical()?, puzzle.canonical()?);
/// assert_eq!(transform.inverse().apply_board(&transform.apply_board(&answer).unwrap()), Some(answer));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    size: Size,
    rules: Rules,
    /// It acts on a grid that has the board in its top left corner.
    transform: Mapping,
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
    /// The puzzle is given as pencil marks.
    #[error("a puzzle of pencil marks has no canonical form, and cannot be scrambled")]
    PencilMarks,
}

impl Transform {
    /// A transform that turns `grid` into its [canonical form](Grid::canonical).
    pub fn to_canonical(grid: &Grid, rules: Rules) -> Self {
        Self { size: Size::NINE, rules, transform: Mapping::to_smallest(grid, &rules.into()) }
    }

    /// Transform `number` of the random sequence that `seed` names, for a grid under `rules`.
    pub fn random(rules: Rules, seed: u64, number: u64) -> Self {
        Self {
            size: Size::NINE,
            rules,
            transform: Mapping::random_for(&rules.into(), seed, number),
        }
    }

    /// The grid that `grid` becomes.
    pub fn apply(&self, grid: &Grid) -> Grid {
        self.transform.apply(grid)
    }

    /// Where the digit in `cell` goes. A cell off the board stays where it is.
    pub fn cell(&self, cell: Cell) -> Cell {
        self.size.index_of(cell).map_or(cell, |_| self.transform.cell(cell))
    }

    /// The unit that the cells of a 9×9 `unit` go to, or `unit` itself if they form none.
    pub fn unit(&self, unit: Unit) -> Unit {
        self.transform.unit(unit)
    }

    /// What `digit` becomes. A blank, or a number above the size, stays as it is.
    pub fn digit(&self, digit: u8) -> u8 {
        self.transform.digit(digit)
    }

    /// Checks that puzzles of given digits have transforms at this size and under these rules.
    ///
    /// # Errors
    ///
    /// For a jigsaw, and for any size but 4, 6 and 9.
    #[inline]
    pub fn check(size: Size, rules: Rules) -> Result<(), NoSymmetries> {
        if rules.contains(Rule::Jigsaw) {
            return Err(NoSymmetries::Jigsaw);
        }
        if SIDES.contains(&size.side()) { Ok(()) } else { Err(NoSymmetries::Size(size)) }
    }

    /// A transform that turns `puzzle` into its [canonical form](Puzzle::canonical).
    ///
    /// # Errors
    ///
    /// For pencil marks, and as for [`check`](Self::check).
    pub fn canonical_for(puzzle: &Puzzle) -> Result<Self, NoSymmetries> {
        Self::of(puzzle, |geometry| Mapping::to_smallest(&in_corner(puzzle.givens()), geometry))
    }

    /// Mapping `number` of the random sequence that `seed` names, for the size and rules of
    /// `puzzle`. Every one is equally likely, and a sequence is the same in every release.
    ///
    /// # Errors
    ///
    /// As for [`canonical_for`](Self::canonical_for).
    pub fn random_for(puzzle: &Puzzle, seed: u64, number: u64) -> Result<Self, NoSymmetries> {
        Self::of(puzzle, |geometry| Mapping::random_for(geometry, seed, number))
    }

    /// The board that `board` becomes, unless it has another size.
    pub fn apply_board(&self, board: &Board) -> Option<Board> {
        (board.size() == self.size).then(|| self.image(board))
    }

    /// The puzzle that `puzzle` becomes, unless it has another size, other rules or pencil marks.
    pub fn apply_puzzle(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let givens: Board = self.apply_board(puzzle.givens())?;
        let fits: bool = puzzle.rules() == self.rules && puzzle.marks().is_none();
        Puzzle::new(puzzle.geometry().clone(), givens).ok().filter(|_| fits)
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { transform: self.transform.inverse(), ..*self }
    }

    fn of(
        puzzle: &Puzzle,
        choose: impl FnOnce(&Geometry) -> Mapping,
    ) -> Result<Self, NoSymmetries> {
        let (size, rules) = (puzzle.size(), puzzle.rules());
        Self::check(size, rules)?;
        if puzzle.marks().is_some() {
            return Err(NoSymmetries::PencilMarks);
        }
        Ok(Self { size, rules, transform: choose(puzzle.geometry()) })
    }

    /// The image of a board of the transform's size.
    fn image(&self, board: &Board) -> Board {
        let grid: Grid = self.transform.apply(&in_corner(board));
        if self.size == Size::NINE {
            return grid.into();
        }
        let (mut image, side) = (Board::empty(self.size), self.size.side());
        for (row, wider) in image.digits_mut().chunks_mut(side).zip(grid.0.chunks(9)) {
            row.copy_from_slice(&wider[..side]);
        }
        image
    }

    /// The image of the puzzle that the transform was made for.
    fn image_of_own(&self, puzzle: &Puzzle) -> Puzzle {
        self.apply_puzzle(puzzle).unwrap_or_else(|| puzzle.clone())
    }
}

impl Puzzle {
    /// The smallest equivalent puzzle, read as a number with 0 for a blank.
    ///
    /// Two puzzles of one size and rules have the same form exactly if a [`Transform`] turns
    /// one into the other. It is the same in every release, and agrees with [`Grid::canonical`].
    ///
    /// # Errors
    ///
    /// For a jigsaw, for pencil marks, and for any size but 4, 6 and 9.
    pub fn canonical(&self) -> Result<Self, NoSymmetries> {
        Ok(Transform::canonical_for(self)?.image_of_own(self))
    }

    /// A random equivalent puzzle, by [`Transform::random_for`] number 0 of `seed`.
    ///
    /// # Errors
    ///
    /// As for [`canonical`](Self::canonical).
    pub fn scrambled(&self, seed: u64) -> Result<Self, NoSymmetries> {
        Ok(Transform::random_for(self, seed, 0)?.image_of_own(self))
    }
}

impl Mapping {
    fn random_for(geometry: &Geometry, seed: u64, number: u64) -> Self {
        if let Some(rules) = geometry.as_plain() {
            return Mapping::random(rules, seed, number);
        }
        let mut random = Random::new(SeedUse::Scramble, seed, number);
        let symmetries: &[Mapping] = Self::symmetries(geometry);
        let mut transform: Mapping = symmetries[random.below(symmetries.len())];
        random.shuffle(&mut transform.digits[1..=geometry.size().side()]);
        transform
    }

    fn symmetries(geometry: &Geometry) -> &'static [Self] {
        match geometry.regions() {
            Some(_) => &[Self::IDENTITY],
            None => group::symmetries(geometry.size(), geometry.rules()),
        }
    }

    /// A transform that keeps `geometry` and makes smallest the board in the corner of `grid`. The
    /// regions of a jigsaw stay where they are, so its digits are only relabelled.
    pub(crate) fn to_smallest(grid: &Grid, geometry: &Geometry) -> Self {
        match geometry.as_plain() {
            Some(rules) => Self::to_canonical(grid, rules),
            None => group::to_smallest(grid, geometry.size().side(), Self::symmetries(geometry)),
        }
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
