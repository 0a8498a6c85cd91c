//! Telling without a search whether some clues force a cell's digit.

use crate::generator::cells::{Cells, members};
use crate::geometry::{CELLS, PlainRules};
use crate::puzzle::Grid;

/// The units and the peers of each cell.
pub(super) struct Neighbours {
    units: [Vec<Cells>; CELLS],
    peers: &'static [Cells; CELLS],
}

impl Neighbours {
    pub(super) fn new(rules: PlainRules) -> Self {
        let mut units = [const { Vec::new() }; CELLS];
        for unit in rules.units().map(|unit| unit.mask()) {
            members(unit).for_each(|cell| units[cell].push(unit));
        }
        Self { units, peers: rules.peer_masks() }
    }

    #[inline]
    fn seen_from(&self, cells: Cells) -> Cells {
        members(cells).fold(0, |seen, cell| seen | self.peers[cell])
    }
}

/// A full grid, and where it has each digit.
pub(super) struct Solution {
    pub(super) grid: Grid,
    /// For each digit, its cells as a set, and its cell in each row.
    places: [Cells; 9],
    places_by_row: [[u8; 9]; 9],
}

impl Solution {
    pub(super) fn new(grid: Grid) -> Self {
        let (mut places, mut places_by_row) = ([0; 9], [[0; 9]; 9]);
        for (cell, digit) in grid.0.iter().map(|&digit| usize::from(digit) - 1).enumerate() {
            places[digit] |= 1 << cell;
            places_by_row[digit][cell / 9] = cell as u8;
        }
        Self { grid, places, places_by_row }
    }

    /// Whether the digits in `clues` force the one in the blank `cell`, if that is plain to see.
    /// They do if it is a single, and do not if it can trade places with another digit.
    ///
    /// The tests fold where they could stop early, since their branches cannot be predicted.
    pub(super) fn forces(&self, clues: Cells, cell: usize, near: &Neighbours) -> Option<bool> {
        let (digit, peers) = (usize::from(self.grid.0[cell]) - 1, near.peers[cell]);
        if self.digits_outside(clues & peers) == 1 << digit {
            return Some(true);
        }
        let closed = self.places_by_row[digit].iter().fold(clues, |closed, &place| {
            let peers = near.peers[usize::from(place)];
            closed | std::hint::select_unpredictable(clues >> place & 1 == 1, peers, 0)
        });
        let open = peers & !closed;
        if near.units[cell].iter().fold(false, |is_hidden, unit| is_hidden | (unit & open == 0)) {
            return Some(true);
        }
        // The peers that hold the other digit must all be open to this one.
        let rivals = self.digits_outside(peers & closed) ^ 1 << digit;
        let swaps = |rival| can_swap(self.places[digit] | self.places[rival], clues, cell, near);
        members(rivals.into()).any(swaps).then_some(false)
    }

    /// The set of digits that none of `cells` holds.
    #[inline]
    fn digits_outside(&self, cells: Cells) -> u16 {
        self.places.iter().rfold(0, |digits, places| digits << 1 | u16::from(places & cells == 0))
    }
}

/// Whether two digits, whose places are `pair`, can be swapped in `cell` and leave `clues` alone.
/// Each swap calls for one in every peer that holds either digit.
fn can_swap(pair: Cells, clues: Cells, cell: usize, near: &Neighbours) -> bool {
    let (mut swapped, mut next) = (0, 1 << cell);
    while next != 0 && next & clues == 0 {
        swapped |= next;
        next = near.seen_from(next) & pair & !swapped;
    }
    next == 0
}
