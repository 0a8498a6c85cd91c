//! The shape of a puzzle: its size, its cells, and the rules that bind them.
//!
//! [`Geometry`] describes any puzzle, and every table derives from it.

mod cages;
mod constraints;
mod names;
mod regions;
mod rule;
mod rules;
mod size;
mod symmetry;

use std::sync::Arc;

pub use cages::{Cage, CageError, Cages};
pub(crate) use constraints::{Constraints, PlainRules};
pub(crate) use names::display_in_digits;
pub use names::{NamesDigits, ParseNameError, parse_name, symbol};
pub use regions::Regions;
pub use rule::{Rule, Unit};
pub(crate) use rules::Cache;
pub use rules::{GeometryError, RuleChoice, Rules};
pub use size::{CELLS, Cell, ParseCellError, ParseSizeError, Size};
pub use symmetry::Symmetry;

/// A size, a set of rules, the regions of a jigsaw and the cages of a killer. It is cheap to clone.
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
    /// Behind one pointer, which is all that the many puzzles without either pay.
    own: Option<Arc<Own>>,
}

#[derive(PartialEq, Eq, Debug, Hash)]
struct Own {
    /// Present exactly if the rules have [`Rule::Jigsaw`].
    regions: Option<Regions>,
    /// Present exactly if the rules have [`Rule::Killer`].
    cages: Option<Cages>,
}

impl Geometry {
    /// A board with boxes.
    ///
    /// # Errors
    ///
    /// If a rule does not exist at `size`, or needs regions or cages.
    #[inline]
    pub fn new(size: Size, rules: Rules) -> Result<Self, GeometryError> {
        Self::checked(size, rules, None)
    }

    /// A board with `regions` in place of boxes. The rules gain [`Rule::Jigsaw`].
    ///
    /// # Errors
    ///
    /// If a rule does not exist at the size of the regions, or needs cages.
    pub fn jigsaw(regions: Regions, rules: Rules) -> Result<Self, GeometryError> {
        Self::from_parts(regions.size(), rules, Some(regions), None)
    }

    /// Any board. With regions the rules gain [`Rule::Jigsaw`], and with cages [`Rule::Killer`].
    ///
    /// # Errors
    ///
    /// If a rule does not exist at `size` or lacks its regions or cages, or those have another size.
    pub fn from_parts(
        size: Size,
        rules: Rules,
        regions: Option<Regions>,
        cages: Option<Cages>,
    ) -> Result<Self, GeometryError> {
        let sizes = [regions.as_ref().map(Regions::size), cages.as_ref().map(Cages::size)];
        if let Some(other) = sizes.into_iter().flatten().find(|&other| other != size) {
            return Err(GeometryError::BoardLength(other.cells(), size));
        }
        Self::checked(size, rules, Own::shared(regions, cages))
    }

    #[inline]
    fn checked(size: Size, rules: Rules, own: Option<Arc<Own>>) -> Result<Self, GeometryError> {
        let mut geometry = Self { size, rules, own };
        let (has_regions, has_cages) = (geometry.regions().is_some(), geometry.cages().is_some());
        if has_regions {
            geometry.rules = geometry.rules.with(Rule::Jigsaw);
        }
        if has_cages {
            geometry.rules = geometry.rules.with(Rule::Killer);
        }
        geometry.rules.check(size)?;
        if rules.contains(Rule::Jigsaw) && !has_regions {
            return Err(GeometryError::NoRegions);
        }
        if rules.contains(Rule::Killer) && !has_cages {
            return Err(GeometryError::NoCages);
        }
        Ok(geometry)
    }

    /// The same board under other rules. A jigsaw keeps its regions, and a killer its cages.
    ///
    /// # Errors
    ///
    /// As for [`from_parts`](Self::from_parts).
    pub fn with_rules(&self, rules: Rules) -> Result<Self, GeometryError> {
        Self::checked(self.size, rules, self.own.clone())
    }

    /// The same board with these cages, in place of any others. The rules gain [`Rule::Killer`].
    ///
    /// # Errors
    ///
    /// If the cages have another size.
    pub fn with_cages(&self, cages: Cages) -> Result<Self, GeometryError> {
        Self::from_parts(self.size, self.rules, self.regions().cloned(), Some(cages))
    }

    /// The board on which a solution holds once its highest digit stands for 1, and so on.
    pub(crate) fn with_digits_reversed(&self) -> Self {
        let cages: Option<Cages> = self.cages().map(Cages::with_digits_reversed);
        Self { own: Own::shared(self.regions().cloned(), cages), ..*self }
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
        self.own.as_ref()?.regions.as_ref()
    }

    /// The cages, if this is a killer.
    #[inline]
    pub fn cages(&self) -> Option<&Cages> {
        self.own.as_ref()?.cages.as_ref()
    }

    /// See [`Rules::allows_relabelling`].
    #[inline]
    pub fn allows_relabelling(&self) -> bool {
        self.rules.allows_relabelling()
    }

    /// Whether there are regions or cages, which other puzzles under the same rules do not share.
    #[inline]
    pub(crate) fn has_own_parts(&self) -> bool {
        self.own.is_some()
    }

    /// The kernels to use, if this is a 9×9 board that is just diagonal or just classic.
    #[inline]
    pub(crate) fn as_plain(&self) -> Option<PlainRules> {
        self.rules.as_plain().filter(|_| self.size == Size::NINE)
    }

    /// The number of the box or region that holds `cell`, from 1, if it is on the board.
    pub fn region_of(&self, cell: Cell) -> Option<u8> {
        let index: usize = self.size.index_of(cell)?;
        match self.regions() {
            Some(regions) => Some(regions.numbers()[index]),
            None => self.size.box_of(index).map(|it| it as u8 + 1),
        }
    }

    /// Each unit with its cells: rows, columns, boxes or regions, and then those of the rules.
    pub fn units(&self) -> Vec<(Unit, Vec<Cell>)> {
        let named = |cells: Vec<usize>| cells.into_iter().map(|it| self.size.cell_at(it)).collect();
        self.unit_cells().into_iter().map(|(unit, cells)| (unit, named(cells))).collect()
    }

    /// The cells that cannot hold the same digit as `cell`, in reading order. Cages are left aside.
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let peers = self.size.index_of(cell).into_iter().flat_map(|it| self.peers_of(it));
        peers.map(|peer| self.size.cell_at(peer)).collect()
    }

    #[inline]
    pub(crate) const fn of_rules(rules: PlainRules) -> Self {
        Self { size: Size::NINE, rules: rules.rules(), own: None }
    }

    /// For each cell, [the cells that must differ from it](Self::peers_of).
    pub(crate) fn peer_lists(&self) -> Vec<Vec<usize>> {
        (0..self.size.cells()).map(|cell| self.peers_of(cell).collect()).collect()
    }

    /// What the size and the rules demand, whatever the regions and cages are.
    pub(crate) fn constraints(&self) -> &'static Constraints {
        Constraints::of(self.size, self.rules)
    }

    /// [`units`](Self::units), with each cell as its place in reading order.
    pub(crate) fn unit_cells(&self) -> Vec<(Unit, Vec<usize>)> {
        let mut units: Vec<(Unit, Vec<usize>)> = self.constraints().units.clone();
        let after_lines: usize = 2 * self.size.side();
        units.splice(after_lines..after_lines, self.regions().into_iter().flat_map(Regions::units));
        units
    }

    /// [`peers`](Self::peers), with each cell as its place in reading order.
    pub(crate) fn peers_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let constraints: &Constraints = self.constraints();
        let numbers: Option<&[u8]> = self.regions().map(Regions::numbers);
        (0..self.size.cells()).filter(move |&other| {
            constraints.are_peers(cell, other)
                || other != cell && numbers.is_some_and(|numbers| numbers[other] == numbers[cell])
        })
    }
}

impl From<Rules> for Geometry {
    /// The geometry of a bare 9×9 grid, which has no regions or cages of its own. As a jigsaw it has
    /// its boxes, and as a killer it has no cage.
    #[inline]
    fn from(rules: Rules) -> Self {
        let regions: Option<Regions> = rules.contains(Rule::Jigsaw).then(Regions::boxes);
        let cages: Option<Cages> = rules.contains(Rule::Killer).then(|| Cages::none(Size::NINE));
        Self { size: Size::NINE, rules, own: Own::shared(regions, cages) }
    }
}

impl Own {
    #[inline]
    fn shared(regions: Option<Regions>, cages: Option<Cages>) -> Option<Arc<Self>> {
        (regions.is_some() || cages.is_some()).then(|| Arc::new(Self { regions, cages }))
    }
}
