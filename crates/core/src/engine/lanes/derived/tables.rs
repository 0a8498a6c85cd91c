//! What a round reads, derived from the constraints of a size and a set of rules.

use crate::engine::lanes::vector::Vector;
use crate::engine::node::{Digits, LARGE};
use crate::geometry::{Cache, Constraints, Geometry, Size, Unit};
use crate::puzzle::DigitSet;

/// A board with room for any size. Only the tiles that hold cells are used.
pub(super) type Cells<I> = [Vector<I>; LARGE];

/// The place of a cell in reading order. No such index is out of the bounds of a board.
pub(super) type Place = u8;

/// A cell that sees all but this many cells of a unit can only hold a digit that one of those has.
/// With more, the deduction costs more than it saves.
const MOST_UNSEEN: usize = 5;

/// Seeing three cells of a unit is common, and the deductions on boxes cover most of that.
const FEWEST_SEEN: usize = 4;

/// The neighbours in one [`Reading`]. Most cells have no more that their units do not cover.
const NEIGHBOURS: usize = 4;

/// A cell, and the cells that a deduction on it reads. A source may be repeated, since lists of one
/// length are much quicker to go through.
pub(super) struct Reading<const SOURCES: usize> {
    pub(super) cell: Place,
    pub(super) sources: [Place; SOURCES],
}

impl<const SOURCES: usize> Reading<SOURCES> {
    /// `sources` must not be empty, nor too many.
    fn new(cell: usize, sources: &[usize]) -> Self {
        let source = |index: usize| sources[index.min(sources.len() - 1)] as Place;
        Self { cell: cell as Place, sources: std::array::from_fn(source) }
    }
}

pub(super) struct Tables {
    pub(super) size: Size,
    pub(super) all_digits: Digits,
    /// The rows and the columns of a box, unless the puzzles are jigsaws.
    pub(super) boxes: Option<(usize, usize)>,
    /// The cells of every unit but regions, unit by unit.
    pub(super) units: Vec<Place>,
    /// The same for the units that the deductions on boxes leave out.
    pub(super) extra_units: Vec<Place>,
    /// The cells that differ from a cell as a pair, a few at a time.
    pub(super) neighbours: Vec<Reading<NEIGHBOURS>>,
    /// For units that a cell is not in, the cells that it does not see: the shorter lists.
    pub(super) few_unseen: Vec<Reading<{ MOST_UNSEEN - 1 }>>,
    /// The longest such lists.
    pub(super) more_unseen: Vec<Reading<MOST_UNSEEN>>,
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
        extra_units.extend_from_slice(&constraints.implied_units);
        all_units.extend_from_slice(&constraints.implied_units);

        let mut peer_masks: Vec<[Digits; LARGE]> = vec![[0; LARGE]; size.cells()];
        let in_units = all_units.iter().flat_map(|cells| {
            cells.iter().flat_map(|&a| cells.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
        });
        for [a, b] in in_units.chain(constraints.pairs.iter().map(|&(_, pair)| pair)) {
            (peer_masks[a][b], peer_masks[b][a]) = (Digits::MAX, Digits::MAX);
        }

        let (few, more): (Vec<Unseen>, Vec<Unseen>) =
            unseen(&all_units, &peer_masks).into_iter().partition(|(_, it)| it.len() < MOST_UNSEEN);
        let places = |units: &[Vec<usize>]| units.concat().iter().map(|&it| it as Place).collect();
        Self {
            size,
            all_digits: DigitSet::all(size).bits(),
            boxes,
            units: places(&all_units),
            extra_units: places(&extra_units),
            neighbours: neighbours(constraints),
            few_unseen: few.iter().map(|(cell, unseen)| Reading::new(*cell, unseen)).collect(),
            more_unseen: more.iter().map(|(cell, unseen)| Reading::new(*cell, unseen)).collect(),
            peer_masks,
        }
    }
}

fn neighbours(constraints: &Constraints) -> Vec<Reading<NEIGHBOURS>> {
    let mut of_cell: Vec<Vec<usize>> = vec![Vec::new(); constraints.size.cells()];
    for &(_, [a, b]) in &constraints.pairs {
        of_cell[a].push(b);
        of_cell[b].push(a);
    }
    let lists = of_cell.iter().enumerate();
    lists
        .flat_map(|(cell, all)| all.chunks(NEIGHBOURS).map(move |it| Reading::new(cell, it)))
        .collect()
}

/// A cell, and the cells of one unit that it does not see.
type Unseen = (usize, Vec<usize>);

/// The lists that are worth a deduction, unit by unit.
fn unseen(units: &[Vec<usize>], peer_masks: &[[Digits; LARGE]]) -> Vec<Unseen> {
    let mut all: Vec<Unseen> = Vec::new();
    for unit in units {
        for (cell, peers) in peer_masks.iter().enumerate().filter(|(it, _)| !unit.contains(it)) {
            let unseen = unit.iter().copied().filter(|&other| peers[other] == 0);
            let count: usize = unseen.clone().count();
            if (1..=MOST_UNSEEN).contains(&count) && unit.len() - count >= FEWEST_SEEN {
                all.push((cell, unseen.collect()));
            }
        }
    }
    all
}
