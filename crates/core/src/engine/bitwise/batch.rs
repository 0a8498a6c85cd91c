//! A round: one guess in each node, and the singles that follow.

use super::node_set::{HalfSet, NodeSet, one_by_one};
use super::singles::{self, Group, HIDDEN, NAKED, OpenCell, TALLY};
use super::stack::{Parents, Stack};
use super::table::{Candidate, Table};
use super::units::{self, CellUnits, UNITS};
use crate::engine::backend::{Instructions, apart};
use crate::engine::node::{Digits, Node, members};
use crate::geometry::PlainRules;

/// The room in which rounds are played.
pub(super) struct Batch {
    cells: Vec<(usize, CellUnits)>,
    parents: Parents,
    open: Vec<OpenCell>,
    groups: Vec<[Group; 9]>,
    /// For each unit, the candidates of its open cells. Only those groups are kept up to date.
    open_digits: [Digits; UNITS],
}

/// What a round has done.
pub(super) struct Played {
    pub(super) guesses: usize,
    pub(super) solutions: usize,
}

/// Two fixed cells of a unit have the same digit, so no node has a solution.
struct Conflict;

impl Batch {
    pub(super) fn new(rules: PlainRules) -> Self {
        let none = NodeSet::NONE;
        Self {
            cells: units::cells_in_order(rules),
            parents: Parents::new(),
            open: Vec::new(),
            groups: vec![[Group { placed: none, once: none, twice: none }; 9]; UNITS],
            open_digits: [0; UNITS],
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, instructions: impl Instructions, stack: &mut Stack) -> Played {
        let guesses = apart!(instructions, stack.pop(&mut self.parents));
        let mut table = apart!(instructions, self.double_parents());
        if self.list_open_cells(&table).is_err() {
            return Played { guesses, solutions: 0 };
        }
        let copies = NodeSet::doubled(HalfSet::of(0..guesses));
        let mut alive = apart!(instructions, self.guess(&mut table, copies));

        let Self { open, groups, .. } = self;
        alive = alive & singles::pass::<NAKED>(instructions, open, &mut table, groups);
        alive = alive & singles::pass::<TALLY>(instructions, open, &mut table, groups);
        alive = alive & singles::pass::<HIDDEN>(instructions, open, &mut table, groups);
        alive = alive & singles::pass::<NAKED>(instructions, open, &mut table, groups);
        // A node is also dead if the tally found no cell for some digit of a unit.
        for (groups, &digits) in self.groups.iter().zip(&self.open_digits) {
            for digit in members(digits) {
                alive = alive & groups[digit].once;
            }
        }

        let solved = one_by_one(&mut self.open).fold(alive, |solved, cell| solved & cell.placed);
        apart!(instructions, stack.push(table, alive.without(solved)));
        Played { guesses, solutions: solved.len() }
    }

    /// Empties the parents into a table that has each twice.
    #[inline(always)]
    fn double_parents(&mut self) -> Table {
        let mut union = std::mem::replace(&mut self.parents.union, Node::BLANK);
        let most = union.candidates() as usize;
        let (mut candidates, mut holders) = (Vec::with_capacity(most), Vec::with_capacity(most));
        for &(cell, _) in &self.cells {
            for digit in members(union.0[cell]) {
                let half = std::mem::take(&mut self.parents.holders[cell][digit]);
                if half.is_empty() {
                    union.0[cell] ^= 1 << digit;
                } else {
                    candidates.push(Candidate::new(cell, digit));
                    holders.push(NodeSet::doubled(half));
                }
            }
        }
        Table { union, candidates, holders }
    }

    /// Also starts their groups, from the *fixed* cells: those with the same digit in all nodes.
    #[inline(always)]
    fn list_open_cells(&mut self, table: &Table) -> Result<(), Conflict> {
        let (mut fixed_digits, mut open_digits) = ([0; UNITS], [0; UNITS]);
        let (mut rows, mut clashes) = (0..0, 0);
        self.open.clear();
        for &(cell, units) in &self.cells {
            let digits = table.union.0[cell];
            rows = rows.end..rows.end + digits.count_ones() as usize;
            if digits.is_power_of_two() {
                for unit in units.iter() {
                    clashes |= fixed_digits[unit] & digits;
                    fixed_digits[unit] |= digits;
                }
            } else {
                units.iter().for_each(|unit| open_digits[unit] |= digits);
                self.open.push(OpenCell { units, rows: rows.clone(), placed: NodeSet::NONE });
            }
        }
        for (unit, groups) in self.groups.iter_mut().enumerate() {
            for digit in members(open_digits[unit]) {
                let placed = NodeSet::all_if(fixed_digits[unit] >> digit & 1 == 1);
                groups[digit] = Group { placed, once: placed, twice: NodeSet::NONE };
            }
        }
        self.open_digits = open_digits;
        if clashes == 0 { Ok(()) } else { Err(Conflict) }
    }

    /// In each pair of `copies`, gives the first the lowest digit of some cell, and the second the
    /// other digits. Returns them all, but for the second copies of nodes that have no open cell.
    #[inline(always)]
    fn guess(&mut self, table: &mut Table, copies: NodeSet) -> NodeSet {
        let mut pending = copies;
        for widest in [2, 3, 9] {
            for cell in &self.open {
                let holders = &mut table.holders[cell.rows.clone()];
                let [mut one, mut two, mut three, mut four] = [NodeSet::NONE; 4];
                for &held in &*holders {
                    (four, three) = (four | three & held, three | two & held);
                    (two, one) = (two | one & held, one | held);
                }
                // A guess on a diagonal does so much that it is worth one more candidate.
                let too_wide = match widest + usize::from(cell.units.is_on_diagonal()) {
                    2 => three,
                    3 => four,
                    _ => NodeSet::NONE,
                };
                let chosen = (pending & two).without(too_wide);
                let mut past_lowest = NodeSet::NONE;
                for held in holders {
                    let dropped = chosen & (past_lowest ^ NodeSet::SECOND);
                    (*held, past_lowest) = (held.without(dropped), past_lowest | *held);
                }
                pending = pending.without(chosen);
                if pending.is_empty() {
                    return copies;
                }
            }
        }
        copies.without(pending & NodeSet::SECOND)
    }
}
