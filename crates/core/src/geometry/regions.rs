//! The map of a jigsaw.

use std::fmt;
use std::sync::Arc;

use super::names::symbol;
use super::rule::Unit;
use super::rules::GeometryError;
use super::size::Size;

/// The regions of a jigsaw: as many as the board is wide, each with as many cells. They display as
/// one symbol a cell, and are cheap to clone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Regions(Arc<Map>);

#[derive(PartialEq, Eq, Hash)]
struct Map {
    size: Size,
    numbers: Vec<u8>,
}

impl Regions {
    /// The regions that `labels` draw, in reading order. Any labels will do: they are numbered in
    /// ascending order, so `1` to `9` keep their numbers and `A` to `I` get the same.
    ///
    /// # Errors
    ///
    /// If there is not a label for each cell, or a label has too many or too few cells.
    pub fn new<L: Ord + Copy>(size: Size, labels: &[L]) -> Result<Self, GeometryError> {
        if labels.len() != size.cells() {
            return Err(GeometryError::MapLength(labels.len(), size));
        }
        let mut known: Vec<(L, usize)> = Vec::with_capacity(size.side());
        for &label in labels {
            match known.iter_mut().find(|(other, _)| *other == label) {
                Some((_, cells)) => *cells += 1,
                None => known.push((label, 1)),
            }
        }
        if let Some(&(label, cells)) = known.iter().find(|&&(_, cells)| cells != size.side()) {
            let first: usize = labels.iter().take_while(|&&other| other != label).count();
            return Err(GeometryError::RegionSize { cell: size.cell_at(first), cells, size });
        }
        let number = |label: &L| known.iter().filter(|(other, _)| other <= label).count() as u8;
        Ok(Self(Arc::new(Map { size, numbers: labels.iter().map(number).collect() })))
    }

    /// The boxes of a 9×9 grid.
    pub(super) fn boxes() -> Self {
        let numbers: Vec<u8> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3 + 1).collect();
        Self(Arc::new(Map { size: Size::NINE, numbers }))
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// The number of each cell's region, from 1, in reading order.
    #[inline]
    pub fn numbers(&self) -> &[u8] {
        &self.0.numbers
    }

    /// Each region, with the places of its cells in reading order.
    pub(crate) fn units(&self) -> impl Iterator<Item = (Unit, Vec<usize>)> {
        (1..=self.size().side() as u8).map(|number| {
            let cells = (0..self.size().cells()).filter(|&cell| self.numbers()[cell] == number);
            (Unit::Region(number), cells.collect())
        })
    }
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbers().iter().map(|&it| char::from(symbol(it))).collect::<String>())
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions({self})")
    }
}
