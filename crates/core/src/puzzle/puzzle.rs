//! A puzzle that carries its own rules.

use std::fmt;

use super::board::Board;
use super::digit_set::DigitSet;
use super::grid::Grid;
use crate::geometry::{Cell, Geometry, GeometryError, Rules, Size, symbol};

/// A [`Geometry`] and what is given in it: digits, or the candidates of every cell (pencil marks).
///
/// It displays on one line, without its rules or regions: as its givens, or with pencil marks as a
/// character for each digit of each cell.
///
/// ```
/// use numplace_core::{Board, Geometry, Puzzle, Rules};
///
/// let givens: Board = "1..4..1..1..4..1".parse()?;
/// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
/// assert_eq!(puzzle.conflict(), None);
/// assert!(puzzle.with_rules(Rules::Diagonal)?.conflict().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    geometry: Geometry,
    /// With pencil marks, the cells that have one candidate.
    givens: Board,
    /// Boxed twice, so that it adds only a word to the many puzzles that have none.
    marks: Option<Box<Box<[DigitSet]>>>,
}

impl Puzzle {
    /// A puzzle of given digits.
    ///
    /// # Errors
    ///
    /// If the sizes differ.
    #[inline]
    pub fn new(geometry: Geometry, givens: Board) -> Result<Self, GeometryError> {
        if givens.size() != geometry.size() {
            return Err(GeometryError::BoardLength(givens.size().cells(), geometry.size()));
        }
        Ok(Self { geometry, givens, marks: None })
    }

    /// A 9×9 puzzle. A grid has no regions of its own, so as a jigsaw it has its boxes.
    #[inline]
    pub fn from_grid(givens: Grid, rules: Rules) -> Self {
        Self { geometry: rules.into(), givens: givens.into(), marks: None }
    }

    /// A puzzle of pencil marks: the candidates of each cell, in reading order. Digits above the
    /// size are left out.
    ///
    /// # Errors
    ///
    /// If there are too many or too few cells.
    pub fn from_marks(geometry: Geometry, marks: &[DigitSet]) -> Result<Self, GeometryError> {
        let size: Size = geometry.size();
        if marks.len() != size.cells() {
            return Err(GeometryError::BoardLength(marks.len(), size));
        }
        let in_range =
            |set: &DigitSet| DigitSet::from_bits(set.bits() & DigitSet::all(size).bits());
        let marks: Box<[DigitSet]> = marks.iter().map(in_range).collect();
        let mut givens = Board::empty(size);
        for (digit, set) in givens.digits_mut().iter_mut().zip(&marks) {
            *digit = set.single().unwrap_or(0);
        }
        Ok(Self { geometry, givens, marks: Some(Box::new(marks)) })
    }

    /// The same givens and regions under other rules.
    ///
    /// # Errors
    ///
    /// As for [`Geometry::with_rules`].
    pub fn with_rules(&self, rules: Rules) -> Result<Self, GeometryError> {
        let geometry: Geometry = self.geometry.with_rules(rules)?;
        Ok(Self { geometry, givens: self.givens.clone(), marks: self.marks.clone() })
    }

    pub(crate) fn without_diagonals(&self) -> Self {
        Self { geometry: self.geometry.without_diagonals(), ..self.clone() }
    }

    /// The puzzle with the highest digit for 1, and so on.
    pub(crate) fn with_digits_reversed(&self) -> Self {
        let unused: usize = Size::MAX.side() - self.size().side();
        let reversed = |set: &DigitSet| DigitSet::from_bits(set.bits().reverse_bits() >> unused);
        let marks = self.marks().map(|marks| Box::new(marks.iter().map(reversed).collect()));
        Self { geometry: self.geometry.clone(), givens: self.givens.with_digits_reversed(), marks }
    }

    /// Puts the same givens or pencil marks under another geometry, with no copy.
    ///
    /// # Errors
    ///
    /// If the sizes differ. The puzzle is then unchanged.
    #[inline]
    pub fn set_geometry(&mut self, geometry: Geometry) -> Result<(), GeometryError> {
        if geometry.size() != self.size() {
            return Err(GeometryError::BoardLength(self.size().cells(), geometry.size()));
        }
        self.geometry = geometry;
        Ok(())
    }

    /// Gives `digit` in `cell`, or for 0 allows every digit there. Both must be within the size.
    #[inline]
    pub(crate) fn set_given(&mut self, cell: usize, digit: u8) {
        match (self.marks.is_some(), digit) {
            (false, _) => self.givens.digits_mut()[cell] = digit,
            (true, 0) => self.set_marks(cell, DigitSet::all(self.size())),
            (true, _) => self.set_marks(cell, DigitSet::only(digit)),
        }
    }

    /// Allows just `digits` in `cell`. A puzzle of given digits becomes one of pencil marks.
    pub(crate) fn set_marks(&mut self, cell: usize, digits: DigitSet) {
        let digits = DigitSet::from_bits(digits.bits() & DigitSet::all(self.size()).bits());
        let all_marks = |it: &Self| (0..it.size().cells()).map(|at| it.allowed_at(at)).collect();
        let mut marks = self.marks.take().unwrap_or_else(|| Box::new(all_marks(self)));
        marks[cell] = digits;
        self.givens.digits_mut()[cell] = digits.single().unwrap_or(0);
        self.marks = Some(marks);
    }

    /// The size, the rules and the regions.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.geometry.size()
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.geometry.rules()
    }

    /// The given digits. With pencil marks, these are the cells that have one candidate.
    #[inline]
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// The pencil marks in reading order, if the puzzle has them.
    #[inline]
    pub fn marks(&self) -> Option<&[DigitSet]> {
        self.marks.as_deref().map(|marks| &**marks)
    }

    /// The digits that the puzzle allows in `square`, before any deduction: its pencil marks, its
    /// given, or else all.
    pub fn allowed(&self, square: Cell) -> DigitSet {
        self.size().index_of(square).map_or(DigitSet::EMPTY, |cell| self.allowed_at(cell))
    }

    pub(crate) fn allowed_at(&self, cell: usize) -> DigitSet {
        match (self.marks(), self.givens.digits()[cell]) {
            (Some(marks), _) => marks[cell],
            (None, 0) => DigitSet::all(self.size()),
            (None, digit) => DigitSet::only(digit),
        }
    }

    /// The same as a [`Grid`] and its [`Rules`], if it is just diagonal or classic, and has no pencil marks.
    #[inline]
    pub fn as_grid(&self) -> Option<(&Grid, Rules)> {
        self.givens
            .as_grid()
            .filter(|_| self.marks.is_none())
            .zip(Some(self.rules()).filter(|it| it.is_plain()))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(marks) = self.marks() else { return self.givens.fmt(f) };
        let characters = marks.iter().flat_map(|set| {
            (1..=self.size().side() as u8).map(|it| symbol(if set.contains(it) { it } else { 0 }))
        });
        f.pad(&characters.map(char::from).collect::<String>())
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self}, {}", self.rules())?;
        self.geometry.regions().map_or(Ok(()), |regions| write!(f, ", {regions}"))?;
        f.write_str(")")
    }
}

impl AsRef<Self> for Puzzle {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}
