//! The cages of a killer, and their two notations.

use std::fmt;
use std::ops::Deref;

use super::size::{CELLS, Cell, Size};

/// Cells whose digits differ, and add up to the cage's sum if it has one.
///
/// It displays as `16:r1c1,r1c2`, or with `{:#}` as `16: r1c1 r1c2`. No sum is written as 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cage {
    /// Ascending, and never empty.
    indices: Box<[u8]>,
    sum: u16,
    size: Size,
}

/// The cages of a killer, in the reading order of their cells. They display on one line, with a
/// space between two.
///
/// Cages may overlap, be split, and leave cells uncovered. One that no digits can fill is accepted
/// here, and is a [`Conflict`](crate::Conflict) of its puzzle.
///
/// ```
/// use numplace_core::{Cages, Size};
///
/// let cages = Cages::parse(Size::NINE, "4: r2c1 r2c2\n16: r1c1 r1c2")?;
/// assert_eq!(cages.to_string(), "16:r1c1,r1c2 4:r2c1,r2c2");
/// assert_eq!(cages[0].sum(), Some(16));
/// # Ok::<(), numplace_core::CageError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cages {
    size: Size,
    cages: Box<[Cage]>,
}

/// Why some text or cells are not [`Cages`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CageError {
    /// This text stands where a sum and a colon should.
    #[error("a cage starts with its sum and a colon, as in 16:r1c1,r1c2, and not with {0:?}")]
    Sum(String),
    /// The cage with this sum has this text for a cell, which is no cell of the board.
    #[error("the cage of {0} has {1:?}, which is not a cell from r1c1 to r{2}c{2}")]
    Outside(u16, String, Size),
    /// The cage with this sum has this cell twice.
    #[error("the cage of {0} has {1} twice")]
    Repeat(u16, Cell),
    /// The cage with this sum has no cell.
    #[error("the cage of {0} has no cells")]
    Empty(u16),
    /// There are more than [`Cages::MOST`].
    #[error("a puzzle can have at most {} cages", Cages::MOST)]
    TooMany,
    /// The text does not start as the forums' code does.
    #[error("a killer's code starts with 3x3::k: or 3x3:d:k:")]
    CodeStart,
    /// The forums' code has too many or too few numbers.
    #[error("a killer's code has {0} numbers, where it needs 81")]
    CodeLength(usize),
    /// The forums' code has this text for this cell.
    #[error("a killer's code has {1:?} for {0}, which is not a number below 65536")]
    CodeNumber(Cell, String),
    /// The forums' code gives these two cells one cage, but different sums.
    #[error("a killer's code puts {0} and {1} in one cage, but with different sums")]
    CodeSums(Cell, Cell),
}

impl Cage {
    fn new(
        size: Size,
        sum: u16,
        cells: impl Iterator<Item = Result<Cell, String>>,
    ) -> Result<Self, CageError> {
        let mut indices: Vec<u8> = Vec::new();
        for cell in cells {
            let outside = |text: String| CageError::Outside(sum, text, size);
            let cell: Cell = cell.map_err(outside)?;
            let index: usize = size.index_of(cell).ok_or_else(|| outside(cell.to_string()))?;
            match indices.binary_search(&(index as u8)) {
                Ok(_) => return Err(CageError::Repeat(sum, cell)),
                Err(place) => indices.insert(place, index as u8),
            }
        }
        if indices.is_empty() {
            return Err(CageError::Empty(sum));
        }
        Ok(Self { indices: indices.into(), sum, size })
    }

    /// What the digits add up to, if that is stated.
    #[inline]
    pub fn sum(&self) -> Option<u16> {
        (self.sum != 0).then_some(self.sum)
    }

    /// The cells, in reading order. There is at least one.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.indices.iter().map(|&index| self.size.cell_at(index.into()))
    }

    /// The places of the cells in reading order, from 0.
    #[inline]
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }
}

impl Cages {
    /// The most cages of one puzzle. It bounds the cost of each step of a search.
    pub const MOST: usize = 512;

    /// The cages with these sums and cells. A sum of 0 means none.
    ///
    /// # Errors
    ///
    /// If a cage has no cell, a cell twice or one off the board, or there are too many cages.
    pub fn new<C: IntoIterator<Item = Cell>>(
        size: Size,
        cages: impl IntoIterator<Item = (u16, C)>,
    ) -> Result<Self, CageError> {
        let cage = |(sum, cells): (u16, C)| Cage::new(size, sum, cells.into_iter().map(Ok));
        Self::collect(size, cages.into_iter().map(cage))
    }

    /// Reads each cage as its sum, a colon and its cells. Commas, semicolons and white space all
    /// separate cells and cages.
    ///
    /// # Errors
    ///
    /// For any other text, and as for [`new`](Self::new).
    pub fn parse(size: Size, text: &str) -> Result<Self, CageError> {
        let is_gap = |it: char| it == ',' || it == ';' || it.is_whitespace();
        // Between two colons stand the cells of one cage, and then the sum of the next.
        let mut pieces = text.split(':').map(|piece| piece.trim_matches(is_gap)).peekable();
        let mut next_sum: &str = pieces.next().unwrap_or_default();
        if pieces.peek().is_none() && !next_sum.is_empty() {
            return Err(CageError::Sum(excerpt(next_sum)));
        }
        let cages = std::iter::from_fn(|| {
            let (sum, mut cells): (&str, &str) = (next_sum, pieces.next()?);
            if pieces.peek().is_some() {
                (cells, next_sum) = cells.rsplit_once(is_gap).unwrap_or(("", cells));
            }
            let cells = cells.split(is_gap).filter(|word| !word.is_empty());
            let cells = cells.map(|word| word.parse().map_err(|_| excerpt(word)));
            let sum = sum.parse().map_err(|_| CageError::Sum(excerpt(sum)));
            Some(sum.and_then(|sum| Cage::new(size, sum, cells)))
        });
        Self::collect(size, cages)
    }

    fn collect(
        size: Size,
        cages: impl Iterator<Item = Result<Cage, CageError>>,
    ) -> Result<Self, CageError> {
        let mut cages: Box<[Cage]> = cages.take(Self::MOST + 1).collect::<Result<_, _>>()?;
        if cages.len() > Self::MOST {
            return Err(CageError::TooMany);
        }
        cages.sort_unstable();
        Ok(Self { size, cages })
    }

    pub(super) fn none(size: Size) -> Self {
        Self { size, cages: Box::default() }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cages that a solution fills once its highest digit stands for 1, and so on. Every cage
    /// must be possible.
    pub(super) fn with_digits_reversed(&self) -> Self {
        let mut reversed: Self = self.clone();
        for cage in reversed.cages.iter_mut().filter(|cage| cage.sum != 0) {
            let total: usize = cage.indices.len() * (self.size.side() + 1);
            cage.sum = (total as u16).saturating_sub(cage.sum);
        }
        reversed
    }

    /// Reads the numbers of the forums' code. Each is 256 × the sum + the cage's id, or is below
    /// 256 for a cell in no cage.
    pub(crate) fn from_code(numbers: &str) -> Result<Self, CageError> {
        let numbers = numbers.strip_suffix(':').unwrap_or(numbers).split(':');
        let count: usize = numbers.clone().count();
        if count != CELLS {
            return Err(CageError::CodeLength(count));
        }
        let mut cages: Vec<(u16, Vec<Cell>)> = Vec::new();
        for (cell, text) in Size::NINE.all_cells().zip(numbers) {
            let number: u16 =
                text.trim().parse().map_err(|_| CageError::CodeNumber(cell, excerpt(text)))?;
            match cages.iter_mut().find(|(other, _)| other % 256 == number % 256) {
                _ if number < 256 => {}
                Some((other, cells)) if *other == number => cells.push(cell),
                Some((_, cells)) => return Err(CageError::CodeSums(cells[0], cell)),
                None => cages.push((number, vec![cell])),
            }
        }
        Self::new(Size::NINE, cages.into_iter().map(|(number, cells)| (number / 256, cells)))
    }

    /// The numbers of the forums' code, unless a cage has no sum that it can hold or two overlap.
    /// As is the custom, an id is the place of the first cell.
    pub(crate) fn to_code(&self) -> Option<String> {
        let mut numbers: Vec<u16> = (0..self.size.cells() as u16).collect();
        for cage in self.iter() {
            let number: u16 = cage.sum()?.checked_mul(256)? + u16::from(cage.indices[0]);
            for &index in &cage.indices {
                if std::mem::replace(&mut numbers[usize::from(index)], number) >= 256 {
                    return None;
                }
            }
        }
        Some(numbers.iter().map(|number| format!("{number}:")).collect())
    }
}

/// As much of some bad text as a message needs.
fn excerpt(text: &str) -> String {
    text.chars().take(20).collect()
}

impl Deref for Cages {
    type Target = [Cage];

    #[inline]
    fn deref(&self) -> &[Cage] {
        &self.cages
    }
}

impl fmt::Display for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut gap, later_gap): (&str, &str) = if f.alternate() { (" ", " ") } else { ("", ",") };
        write!(f, "{}:", self.sum)?;
        self.cells()
            .try_for_each(|cell| write!(f, "{}{cell}", std::mem::replace(&mut gap, later_gap)))
    }
}

impl fmt::Display for Cages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap: &str = "";
        self.iter().try_for_each(|cage| write!(f, "{}{cage}", std::mem::replace(&mut gap, " ")))
    }
}

impl fmt::Debug for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cage({self})")
    }
}

impl fmt::Debug for Cages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cages({self})")
    }
}
