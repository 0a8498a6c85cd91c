//! Digits on a board: puzzles, solutions, and the conflicts among digits.
//!
//! [`Puzzle`] and [`Board`] serve any size and rules. [`Grid`] is the small 9×9 value.

mod board;
mod conflict;
mod grid;

use std::borrow::Cow;
use std::fmt;

pub use board::{Board, DigitSet};
pub use conflict::{CageName, Conflict, ConflictCause};
pub use grid::{Grid, ParseGridError, cell_value};

use crate::geometry::{CageError, Cages, Cell, Geometry, GeometryError, Rule, Rules, Size, symbol};

/// How the forums' code for a killer starts, under each of the rules that it can state.
const CODE_STARTS: [(&str, Rules); 2] = [
    ("3x3::k:", Rules::Classic.with(Rule::Killer)),
    ("3x3:d:k:", Rules::Diagonal.with(Rule::Killer)),
];

/// A [`Geometry`] and what is given in it: digits, or the candidates of every cell (pencil marks).
///
/// It displays on one line, as its givens, or with pencil marks as a character for each digit of each
/// cell. [`whole`](Self::whole) adds the regions and the cages.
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

    /// A 9×9 puzzle. A grid has no regions or cages: as a jigsaw it has its boxes, and as a killer
    /// no cage.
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

    /// The same givens, regions and cages under other rules.
    ///
    /// # Errors
    ///
    /// As for [`Geometry::with_rules`].
    pub fn with_rules(&self, rules: Rules) -> Result<Self, GeometryError> {
        let geometry: Geometry = self.geometry.with_rules(rules)?;
        Ok(Self { geometry, givens: self.givens.clone(), marks: self.marks.clone() })
    }

    /// The puzzle under the rules that a search reports for it. It is borrowed if they are its
    /// own, as they are unless [`RuleChoice::Auto`](crate::RuleChoice::Auto) dropped the diagonals.
    #[inline]
    pub fn under(&self, rules: Rules) -> Cow<'_, Self> {
        let changed = (rules != self.rules()).then(|| self.with_rules(rules).ok());
        changed.flatten().map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The same puzzle as a killer with these cages, in place of any others.
    ///
    /// # Errors
    ///
    /// If the sizes differ.
    pub fn with_cages(&self, cages: Cages) -> Result<Self, GeometryError> {
        Ok(Self { geometry: self.geometry.with_cages(cages)?, ..self.clone() })
    }

    /// Reads a killer in the forums' code: `3x3::k:`, or `3x3:d:k:` with diagonals, and then 81
    /// numbers with colons.
    ///
    /// # Errors
    ///
    /// If the text is anything else.
    pub fn from_forum_code(code: &str) -> Result<Self, CageError> {
        let (numbers, rules): (&str, Rules) = (CODE_STARTS.iter())
            .find_map(|&(start, rules)| Some((code.trim().strip_prefix(start)?, rules)))
            .ok_or(CageError::CodeStart)?;
        let cages: Cages = Cages::from_code(numbers)?;
        Self::from_grid(Grid::EMPTY, rules).with_cages(cages).map_err(|_| CageError::CodeStart)
    }

    /// The forums' code, if it can hold the whole puzzle: a 9×9 killer with no other rule than the
    /// diagonals and no givens, whose cages have sums and do not overlap.
    pub fn forum_code(&self) -> Option<String> {
        let (start, _) = CODE_STARTS.iter().find(|&&(_, rules)| rules == self.rules())?;
        let is_blank: bool = self.givens.as_grid() == Some(&Grid::EMPTY) && self.marks.is_none();
        Some(format!("{start}{}", self.geometry.cages().filter(|_| is_blank)?.to_code()?))
    }

    /// Displays all of the puzzle but its rules, on one line: its givens or pencil marks, then `|`
    /// and any regions, and then a space and any cages.
    pub fn whole(&self) -> impl fmt::Display {
        Whole(self)
    }

    /// The first conflict among the givens and the cages, if there is one.
    pub fn conflict(&self) -> Option<Conflict> {
        Conflict::find(&self.givens, &self.geometry)
    }

    /// The candidates of each cell, in reading order: the digits that the puzzle
    /// [allows](Self::allowed) there, less those that a given rules out. A given keeps its digit,
    /// and cages are left aside.
    ///
    /// ```
    /// use numplace_core::{Board, Geometry, Puzzle, Rules};
    ///
    /// let givens: Board = "1..4..1..1..4..1".parse()?;
    /// let puzzle = Puzzle::new(Geometry::new(givens.size(), Rules::Classic)?, givens)?;
    /// assert_eq!(puzzle.candidates()[1].to_string(), "23");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self) -> Vec<DigitSet> {
        let givens: &[u8] = self.givens().digits();
        let mut candidates: Vec<DigitSet> =
            (0..givens.len()).map(|it| self.allowed_at(it)).collect();
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for peer in self.geometry().peers_of(cell).filter(|&peer| givens[peer] == 0) {
                candidates[peer] = candidates[peer].without(digit);
            }
        }
        candidates
    }

    pub(crate) fn without_diagonals(&self) -> Self {
        Self { geometry: self.geometry.without_diagonals(), ..self.clone() }
    }

    /// The puzzle with the highest digit for 1, and so on.
    pub(crate) fn with_digits_reversed(&self) -> Self {
        let unused: usize = Size::MAX.side() - self.size().side();
        let reversed = |set: &DigitSet| DigitSet::from_bits(set.bits().reverse_bits() >> unused);
        let marks = self.marks().map(|marks| Box::new(marks.iter().map(reversed).collect()));
        Self {
            geometry: self.geometry.with_digits_reversed(),
            givens: self.givens.with_digits_reversed(),
            marks,
        }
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

    /// The size, the rules, the regions and the cages.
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

    /// The digits that the puzzle allows in `cell`, before any deduction: its pencil marks, its
    /// given, or else all.
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        self.size().index_of(cell).map_or(DigitSet::EMPTY, |index| self.allowed_at(index))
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
        write!(f, "Puzzle({}, {})", self.whole(), self.rules())
    }
}

struct Whole<'a>(&'a Puzzle);

impl fmt::Display for Whole<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let geometry: &Geometry = &self.0.geometry;
        write!(f, "{}", self.0)?;
        geometry.regions().map_or(Ok(()), |regions| write!(f, "|{regions}"))?;
        geometry.cages().map_or(Ok(()), |cages| write!(f, " {cages}"))
    }
}

impl AsRef<Self> for Puzzle {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}
