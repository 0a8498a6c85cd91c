//! Tables of how the cells and units of a 9×9 geometry meet.

use std::array;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::marks::{ALL_CELLS, Cells, Nine, Units, bits, cells, unit_set, units};
use crate::geometry::{CELLS, Geometry, Rule, Rules, Unit};

// Every geometry lists these units first. The regions of a jigsaw count as its boxes.
pub const ROWS: Range<usize> = 0..9;
pub const COLUMNS: Range<usize> = 9..18;
pub const LINES: Range<usize> = 0..18;
pub const BOXES: Range<usize> = 18..27;

/// The number of units under all rules at once.
pub const MOST_UNITS: usize = 49;

/// How many topologies a thread keeps, at about 250 kB each: enough for a file of mixed rules.
const KEPT: usize = 8;

/// A unit that a cell is in.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub unit: usize,
    /// The cell's *spot*: its place along the unit, as a set of one.
    pub spot: Nine,
}

/// A [`Geometry`] as sets of cells. Two cells *see* each other if they must differ.
#[derive(Debug)]
pub struct Topology {
    pub geometry: Geometry,
    /// The name of each unit. The implied units, such as windoku's hidden windows, come last and
    /// have no name.
    pub names: Vec<Unit>,
    /// The cells of each unit.
    pub masks: Vec<Cells>,
    /// The sets of nine units that cover the board: the rows, the columns, the boxes, and any
    /// windows or disjoint groups.
    pub tilings: Vec<Units>,
    /// The cells that each cell sees.
    pub peers: [Cells; CELLS],
    /// The peers that share no unit with each cell, as those a knight's move away may not.
    pub partners: [Cells; CELLS],
    /// The cells that have a partner.
    pub partnered: Cells,
    /// The units of each cell, with its box first.
    pub homes: [Vec<Home>; CELLS],
    /// The units of each cell, as a set.
    pub units_of: [Units; CELLS],
    spots: [[u8; 9]; MOST_UNITS],
    /// For each unit and set of its spots, the cells that see them all.
    onlookers: Vec<[Cells; 512]>,
}

impl Topology {
    /// The tables of a 9×9 `geometry`. They cost more than rating an easy puzzle, and each jigsaw
    /// has its own, so a thread keeps the few that it used last.
    pub fn of(geometry: &Geometry) -> Arc<Self> {
        thread_local! {
            static LATEST_FIRST: RefCell<Vec<Arc<Topology>>> = const { RefCell::new(Vec::new()) };
        }
        LATEST_FIRST.with_borrow_mut(|kept| {
            match kept.iter().position(|topology| topology.geometry == *geometry) {
                Some(index) => kept[..=index].rotate_right(1),
                None => {
                    kept.truncate(KEPT - 1);
                    kept.insert(0, Arc::new(Self::new(geometry)));
                }
            }
            Arc::clone(&kept[0])
        })
    }

    fn new(geometry: &Geometry) -> Self {
        let (names, mut members): (Vec<Unit>, Vec<Vec<usize>>) =
            geometry.unit_cells().into_iter().unzip();
        // Ties between steps go by the order of the units, in which the first implied one is last.
        if let Some((first, rest)) = geometry.constraints().implied_units.split_first() {
            members.extend(rest.iter().chain([first]).cloned());
        }
        let masks: Vec<Cells> =
            members.iter().map(|unit| unit.iter().map(|cell| 1 << cell).sum()).collect();
        let mut homes: [Vec<Home>; CELLS] = array::from_fn(|_| Vec::new());
        let (mut spots, mut peers) = ([[0; 9]; MOST_UNITS], [0; CELLS]);
        for unit in BOXES.chain(LINES).chain(BOXES.end..masks.len()) {
            for (spot, &cell) in members[unit].iter().enumerate() {
                homes[cell].push(Home { unit, spot: 1 << spot });
                spots[unit][spot] = cell as u8;
                peers[cell] |= masks[unit] ^ 1 << cell;
            }
        }
        let mut partners: [Cells; CELLS] = [0; CELLS];
        for &(_, [one, other]) in &geometry.constraints().pairs {
            for (cell, partner) in [(one, other), (other, one)] {
                partners[cell] |= 1 << partner & !peers[cell];
                peers[cell] |= 1 << partner;
            }
        }
        Self {
            geometry: geometry.clone(),
            tilings: tilings(geometry.rules(), &names, &masks),
            names,
            masks,
            peers,
            partners,
            partnered: partners.iter().fold(0, |all, partners| all | partners),
            units_of: array::from_fn(|cell| homes[cell].iter().map(|home| 1 << home.unit).sum()),
            homes,
            spots,
            onlookers: members.iter().map(|unit| onlookers(unit, &peers)).collect(),
        }
    }

    pub fn all_units(&self) -> Range<usize> {
        0..self.masks.len()
    }

    pub fn is_jigsaw(&self) -> bool {
        self.geometry.regions().is_some()
    }

    /// The cell at a spot along a unit.
    pub fn cell(&self, unit: usize, spot: usize) -> usize {
        self.spots[unit][spot].into()
    }

    /// The cells at some spots along a unit.
    pub fn cells(&self, unit: usize, spots: Nine) -> Cells {
        bits(spots).fold(0, |set, spot| set | 1 << self.cell(unit, spot))
    }

    /// The cells that see all of some spots along a unit. There are none if `spots` is empty.
    pub fn seeing_spots(&self, unit: usize, spots: Nine) -> Cells {
        self.onlookers[unit][usize::from(spots)]
    }

    /// The cells that see all of `set`. There are none if it is empty.
    pub fn seeing(&self, set: Cells) -> Cells {
        cells(set).map(|cell| self.peers[cell]).reduce(|all, peers| all & peers).unwrap_or(0)
    }

    /// The cells that are a partner of any of `set`.
    pub fn partners_of(&self, set: Cells) -> Cells {
        cells(set & self.partnered).fold(0, |all, cell| all | self.partners[cell])
    }

    /// The units that hold all of `set`.
    pub fn units_holding(&self, set: Cells) -> impl Iterator<Item = usize> + use<> {
        units(cells(set).map(|cell| self.units_of[cell]).reduce(|all, its| all & its).unwrap_or(0))
    }
}

/// Gives [`Topology::tilings`]. A rule has one if its units cover the board, alone or with the
/// implied units.
fn tilings(rules: Rules, names: &[Unit], masks: &[Cells]) -> Vec<Units> {
    let covers = |&set: &Units| units(set).fold(0, |all, unit| all | masks[unit]) == ALL_CELLS;
    let of_rule = |rule: Rule| {
        let is_own = |&unit: &usize| matches!(names[unit], Unit::Added(by, _) if by == rule);
        let own: Units = (0..names.len()).filter(is_own).map(|unit| 1 << unit).sum();
        [own, own | unit_set(names.len()..masks.len())].into_iter().find(covers)
    };
    [ROWS, COLUMNS, BOXES]
        .map(unit_set)
        .into_iter()
        .chain(rules.iter().filter_map(of_rule))
        .collect()
}

/// For each set of spots along `unit`, the cells that see them all.
fn onlookers(unit: &[usize], peers: &[Cells; CELLS]) -> [Cells; 512] {
    let mut onlookers = [Cells::MAX; 512];
    for set in 1..onlookers.len() {
        let first: usize = unit[set.trailing_zeros() as usize];
        onlookers[set] = onlookers[set & (set - 1)] & peers[first];
    }
    onlookers[0] = 0;
    onlookers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    #[test]
    fn there_is_room_for_the_units_of_all_rules() {
        let fits = |&rule: &Rule| Geometry::new(Size::NINE, rule.into()).is_ok();
        let rules: Rules = Rule::all().filter(fits).collect();
        assert_eq!(
            Topology::new(&Geometry::new(Size::NINE, rules).unwrap()).masks.len(),
            MOST_UNITS
        );
        assert!(MOST_UNITS <= Units::BITS as usize);
    }
}
