//! What a round reads, derived from the constraints of a size and a set of rules.

use crate::engine::node::{Digits, LARGE};
use crate::geometry::{Cache, Constraints, Geometry, Rule, Size, Unit};
use crate::puzzle::DigitSet;

/// The place of a cell in reading order. No such index is out of the bounds of a board.
pub(super) type Place = u8;

/// A cell that sees all but this many cells of a unit can only hold a digit that one of those has.
/// With more, the deduction costs more than it saves.
pub(super) const MOST_UNSEEN: usize = 5;

/// For each cell that has any, the cells that a deduction on it reads.
pub(super) type Sources<T> = Vec<(Place, Vec<T>)>;

pub(super) struct Tables {
    pub(super) size: Size,
    pub(super) all_digits: Digits,
    /// The rows and the columns of a box, unless the puzzles are jigsaws.
    pub(super) boxes: Option<(usize, usize)>,
    /// The cells of every unit but regions, unit by unit.
    pub(super) units: Vec<Place>,
    /// The same for the units that the deductions on boxes leave out.
    pub(super) extra_units: Vec<Place>,
    /// The cells that differ from a cell as a pair.
    pub(super) neighbours: Sources<Place>,
    /// For units that a cell is not in, the few cells that it does not see. The first may be
    /// repeated, to fill the array.
    pub(super) unseen: Sources<[Place; MOST_UNSEEN]>,
    /// For each cell, every bit at the cell's peers and none elsewhere. Regions are left out.
    pub(super) peer_masks: Vec<[Digits; LARGE]>,
}

impl Tables {
    pub(super) fn of(geometry: &Geometry) -> &'static Self {
        static ALL: Cache<Tables> = Cache::new();
        ALL.get(geometry.size(), geometry.rules(), || Self::derive(geometry))
    }

    fn derive(geometry: &Geometry) -> Self {
        let (size, constraints): (Size, &Constraints) = (geometry.size(), geometry.constraints());
        let boxes = size.box_shape().filter(|_| geometry.regions().is_none());
        let is_basic = |unit: &Unit| matches!(unit, Unit::Row(_) | Unit::Column(_) | Unit::Box(_));
        let units = || constraints.units.iter();
        let mut extra_units: Vec<Vec<usize>> = units()
            .filter(|(unit, _)| boxes.is_none() || !is_basic(unit))
            .map(|(_, cells)| cells.clone())
            .collect();
        let mut all_units: Vec<Vec<usize>> = units().map(|(_, cells)| cells.clone()).collect();
        if geometry.rules().contains(Rule::Windoku) {
            extra_units.extend(implied_windows());
            all_units.extend(implied_windows());
        }

        let mut peer_masks: Vec<[Digits; LARGE]> = vec![[0; LARGE]; size.cells()];
        let in_units = all_units.iter().flat_map(|cells| {
            cells.iter().flat_map(|&a| cells.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
        });
        for [a, b] in in_units.chain(constraints.pairs.iter().map(|&(_, pair)| pair)) {
            (peer_masks[a][b], peer_masks[b][a]) = (Digits::MAX, Digits::MAX);
        }

        let places = |units: &[Vec<usize>]| units.concat().iter().map(|&it| it as Place).collect();
        Self {
            size,
            all_digits: DigitSet::all(size).bits(),
            boxes,
            units: places(&all_units),
            extra_units: places(&extra_units),
            neighbours: sources(size, |cell| neighbours_of(cell, constraints)),
            unseen: sources(size, |cell| {
                all_units
                    .iter()
                    .filter_map(|unit| unseen_in(unit, cell, &peer_masks[cell]))
                    .collect()
            }),
            peer_masks,
        }
    }
}

fn sources<T>(size: Size, of_cell: impl Fn(usize) -> Vec<T>) -> Sources<T> {
    let all = (0..size.cells()).map(|cell| (cell as Place, of_cell(cell)));
    all.filter(|(_, sources)| !sources.is_empty()).collect()
}

fn neighbours_of(cell: usize, constraints: &Constraints) -> Vec<Place> {
    let pairs = constraints.pairs.iter().filter(|(_, pair)| pair.contains(&cell));
    pairs.map(|&(_, [a, b])| (a + b - cell) as Place).collect()
}

/// The cells of `unit` that are not `peers` of `cell`, if that is worth a deduction.
fn unseen_in(unit: &[usize], cell: usize, peers: &[Digits]) -> Option<[Place; MOST_UNSEEN]> {
    /// Seeing three cells of a unit is common, and the deductions on boxes cover most of that.
    const FEWEST_SEEN: usize = 4;
    let unseen: Vec<usize> = unit.iter().copied().filter(|&other| peers[other] == 0).collect();
    let &first = unseen.first().filter(|_| !unit.contains(&cell))?;
    (unseen.len() <= MOST_UNSEEN && unit.len() - unseen.len() >= FEWEST_SEEN)
        .then(|| std::array::from_fn(|index| *unseen.get(index).unwrap_or(&first) as Place))
}

/// The five units that follow from windoku's four: rows 1, 5 and 9 act as a third band of windows,
/// and those columns as a third stack.
fn implied_windows() -> impl Iterator<Item = Vec<usize>> {
    const LINES: [[usize; 3]; 3] = [[0, 4, 8], [1, 2, 3], [5, 6, 7]];
    [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].into_iter().map(|(band, stack)| {
        LINES[band].iter().flat_map(|row| LINES[stack].map(|column| row * 9 + column)).collect()
    })
}
