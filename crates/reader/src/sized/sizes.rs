//! The sizes that a source may hold.

use numplace_core::Size;
use numplace_core::notation::CELLS;

use crate::classify::FEWEST_GRID_CELLS;

/// One size or several, which boards show by their number of cells. The default is 9×9 alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// Bit N stands for size N. At least one is set.
    bits: u32,
}

impl Sizes {
    /// Whether it is 9×9 alone, for which the reader knows many more layouts.
    #[inline]
    pub fn is_only_nine(self) -> bool {
        self == Self::default()
    }

    /// The sizes, smallest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Size> {
        let later = |bits: &u32| Some(bits & (bits - 1)).filter(|&later| later != 0);
        std::iter::successors(Some(self.bits), later)
            .filter_map(|it| Size::new(it.trailing_zeros() as usize))
    }

    /// Whether no row of one size could be taken for a whole board of another, as 16 cells could.
    pub fn are_distinct(self) -> bool {
        self.iter().all(|size| size.side() < self.fewest_cells())
    }

    #[inline]
    pub(crate) fn smallest(self) -> Size {
        self.iter().next().unwrap_or_default()
    }

    pub(crate) fn contains(self, size: Size) -> bool {
        self.bits >> size.side() & 1 == 1
    }

    /// The size whose boards have so many `cells`.
    pub(crate) fn with_cells(self, cells: usize) -> Option<Size> {
        self.iter().find(|size| size.cells() == cells)
    }

    /// The size for which `measure` is nearest to `count`.
    pub(crate) fn nearest(self, count: usize, measure: fn(Size) -> usize) -> Size {
        self.iter().min_by_key(|&size| measure(size).abs_diff(count)).unwrap_or_default()
    }

    /// Text with so many cells is a board or a damaged one. It is [`FEWEST_GRID_CELLS`] at 9×9.
    #[inline]
    pub(crate) fn fewest_cells(self) -> usize {
        let side = self.bits.trailing_zeros() as usize;
        side * side * FEWEST_GRID_CELLS / CELLS
    }
}

impl Default for Sizes {
    #[inline]
    fn default() -> Self {
        Size::NINE.into()
    }
}

impl From<Size> for Sizes {
    #[inline]
    fn from(size: Size) -> Self {
        Self { bits: 1 << size.side() }
    }
}

/// No sizes give the default.
impl FromIterator<Size> for Sizes {
    fn from_iter<I: IntoIterator<Item = Size>>(sizes: I) -> Self {
        let union = |a: Self, b: Self| Self { bits: a.bits | b.bits };
        sizes.into_iter().map(Self::from).reduce(union).unwrap_or_default()
    }
}
