//! The shape of a puzzle: its size, its cells, and the rules that bind them.
//!
//! [`Geometry`] describes any puzzle, and every table derives from it.

mod cache;
mod cell;
mod constraints;
mod name;
mod plain;
mod regions;
mod rule;
mod rules;
mod size;
mod symmetry;
mod unit;

pub(crate) use cache::Cache;
pub use cell::{CELLS, Cell, ParseCellError};
pub(crate) use constraints::Constraints;
pub use name::{ParseNameError, name_of, parse_name};
pub(crate) use plain::PlainRules;
pub use regions::Regions;
pub use rule::Rule;
pub use rules::{RuleChoice, Rules};
pub use size::{ParseSizeError, Size, symbol};
pub use symmetry::{SYMMETRY_NAMES, Symmetry};
pub use unit::Unit;

/// A size, a set of rules, and the regions of a jigsaw. It is cheap to clone.
///
/// ```
/// use numplace_core::{Geometry, Size, Cell};
///
/// let geometry = Geometry::new(Size::new(6).unwrap(), "anti-king".parse()?)?;
/// assert_eq!(geometry.units().len(), 18);
/// assert!(geometry.peers("r2c3".parse()?).contains(&"r3c4".parse::<Cell>()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    size: Size,
    rules: Rules,
    /// Present exactly if the rules have [`Rule::Jigsaw`].
    regions: Option<Regions>,
}

/// Why a size, some rules, regions and cells do not make a puzzle together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// The rule is defined for 9×9 boards only.
    #[error("{0} is a rule of 9x9 boards, not of {1}x{1}")]
    NineOnly(Rule, Size),
    /// The rules need boxes, and the size is a prime.
    #[error("a {0}x{0} board has no boxes, so it must be a jigsaw, and cannot be disjoint")]
    NoBoxes(Size),
    /// A jigsaw has no regions.
    #[error("a jigsaw needs a map of its regions")]
    NoRegions,
    /// A map has too many or too few cells.
    #[error("the map of regions has {0} cells, where the board has {cells}", cells = .1.cells())]
    MapLength(usize, Size),
    /// A region is too large or too small.
    #[error("the region of {cell} has {cells} cells, where it needs {size}")]
    RegionSize {
        /// The region's first cell.
        cell: Cell,
        /// How many cells have its label.
        cells: usize,
        /// The size of the board.
        size: Size,
    },
    /// The digits or candidates are those of another size.
    #[error("{0} cells, where a {1}x{1} board has {cells}", cells = .1.cells())]
    BoardLength(usize, Size),
}

impl Geometry {
    /// A board with boxes.
    ///
    /// # Errors
    ///
    /// If a rule does not exist at `size`, or is [`Rule::Jigsaw`].
    #[inline]
    pub fn new(size: Size, rules: Rules) -> Result<Self, GeometryError> {
        rules.check(size)?;
        if rules.contains(Rule::Jigsaw) {
            return Err(GeometryError::NoRegions);
        }
        Ok(Self { size, rules, regions: None })
    }

    /// A board with `regions` in place of boxes. The rules gain [`Rule::Jigsaw`].
    ///
    /// # Errors
    ///
    /// If a rule does not exist at the size of the regions.
    pub fn jigsaw(regions: Regions, rules: Rules) -> Result<Self, GeometryError> {
        let (size, rules) = (regions.size(), rules.with(Rule::Jigsaw));
        rules.check(size)?;
        Ok(Self { size, rules, regions: Some(regions) })
    }

    /// The same board under other rules. A jigsaw keeps its regions.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`jigsaw`](Self::jigsaw).
    pub fn with_rules(&self, rules: Rules) -> Result<Self, GeometryError> {
        match &self.regions {
            Some(regions) => Self::jigsaw(regions.clone(), rules),
            None => Self::new(self.size, rules),
        }
    }

    pub(crate) fn without_diagonals(&self) -> Self {
        Self { rules: self.rules.without(Rule::Diagonal), ..self.clone() }
    }

    /// The size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The regions, if this is a jigsaw.
    #[inline]
    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_ref()
    }

    /// The kernels to use, if this is a 9×9 board that is just diagonal or just classic.
    #[inline]
    pub(crate) fn as_plain(&self) -> Option<PlainRules> {
        self.rules.as_plain().filter(|_| self.size == Size::NINE)
    }

    /// The number of the box or region that holds `square`, from 1, if it is on the board.
    pub fn region_of(&self, square: Cell) -> Option<u8> {
        let cell: usize = self.size.index_of(square)?;
        match &self.regions {
            Some(regions) => Some(regions.numbers()[cell]),
            None => self.size.box_of(cell).map(|index| index as u8 + 1),
        }
    }

    /// Each unit with its cells: rows, columns, boxes or regions, and then those of the rules.
    pub fn units(&self) -> Vec<(Unit, Vec<Cell>)> {
        let squares =
            |cells: Vec<usize>| cells.into_iter().map(|it| self.size.cell_at(it)).collect();
        self.unit_cells().into_iter().map(|(unit, cells)| (unit, squares(cells))).collect()
    }

    /// The cells that cannot hold the same digit as `square`, in reading order.
    pub fn peers(&self, square: Cell) -> Vec<Cell> {
        let peers = self.size.index_of(square).into_iter().flat_map(|cell| self.peers_of(cell));
        peers.map(|peer| self.size.cell_at(peer)).collect()
    }

    #[inline]
    pub(crate) const fn of_rules(rules: PlainRules) -> Self {
        let rules: Rules = match rules {
            PlainRules::Diagonal => Rules::Diagonal,
            PlainRules::Classic => Rules::Classic,
        };
        Self { size: Size::NINE, rules, regions: None }
    }

    /// For each cell, [the cells that must differ from it](Self::peers_of).
    pub(crate) fn peer_lists(&self) -> Vec<Vec<usize>> {
        (0..self.size.cells()).map(|cell| self.peers_of(cell).collect()).collect()
    }

    /// What the size and the rules demand, whatever the regions are.
    pub(crate) fn constraints(&self) -> &'static Constraints {
        Constraints::of(self.size, self.rules)
    }

    /// [`units`](Self::units), with each cell as its place in reading order.
    pub(crate) fn unit_cells(&self) -> Vec<(Unit, Vec<usize>)> {
        let mut units: Vec<(Unit, Vec<usize>)> = self.constraints().units.clone();
        let after_lines: usize = 2 * self.size.side();
        units.splice(after_lines..after_lines, self.regions.iter().flat_map(Regions::units));
        units
    }

    /// [`peers`](Self::peers), with each cell as its place in reading order.
    pub(crate) fn peers_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let constraints: &Constraints = self.constraints();
        let numbers: Option<&[u8]> = self.regions.as_ref().map(Regions::numbers);
        (0..self.size.cells()).filter(move |&other| {
            constraints.are_peers(cell, other)
                || other != cell && numbers.is_some_and(|numbers| numbers[other] == numbers[cell])
        })
    }
}

impl From<Rules> for Geometry {
    /// The geometry of a bare 9×9 grid. Its regions, if the rules call for any, are the boxes.
    #[inline]
    fn from(rules: Rules) -> Self {
        let regions: Option<Regions> = rules.contains(Rule::Jigsaw).then(Regions::boxes);
        Self { size: Size::NINE, rules, regions }
    }
}
