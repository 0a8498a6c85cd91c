//! Counting with a different node in each bit, 512 at a time.
//!
//! In a large count nearly every guess leads to solutions, so strong deductions and clever guesses
//! are wasted, and what the lanes do for one node at a time is most of their cost. Here nothing is
//! done for one node at a time. A round takes 256 nodes off the [`stack`], copies each, and in the
//! [`Batch`] that results has the two copies guess in opposite ways and place their singles. The
//! nodes that are neither dead nor solved go back on the stack.
//!
//! ```text
//! candidate   node 0 1 2 3 4 5 ..
//! r1c2 = 4         1 0 1 1 0 0      Nodes 0 and 1 are copies that have just guessed at r1c2,
//! r1c2 = 7         0 1 0 0 1 1      and so have 2 and 3, and 4 and 5, at r1c5.
//! r1c5 = 2         1 1 1 0 1 0
//! r1c5 = 9         1 1 0 1 0 1
//! ```

mod node_set;
mod singles;
mod stack;

use node_set::{HalfSet, NodeSet, one_by_one};
use singles::{CellUnits, Group, HIDDEN, NAKED, OpenCell, TALLY, UNITS};
use stack::{Candidate, Parents, Table};

use super::backend::{Instructions, Kernel, apart};
use super::clock::Stopwatch;
use super::finding::{Effort, Finding};
use super::node::{Digits, Node, members};
use super::settings::Settings;
use crate::geometry::PlainRules;

pub(super) use stack::Stack;

/// Counts solutions below the nodes of `stack`, and leaves there what it has yet to visit. It stops
/// once it has made `budget` guesses or found `limit` solutions, and may overshoot either.
pub(super) fn count(
    settings: &Settings,
    rules: PlainRules,
    stack: &mut Stack,
    limit: u64,
    budget: u64,
) -> Finding {
    settings.backend.run(Rounds { settings, rules, stack, limit, budget })
}

struct Rounds<'a> {
    settings: &'a Settings,
    rules: PlainRules,
    stack: &'a mut Stack,
    limit: u64,
    budget: u64,
}

impl Kernel for Rounds<'_> {
    type Output = Finding;

    /// The sets are plain words, which the compiler maps to the vectors that are enabled.
    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Finding {
        let mut stopwatch = Stopwatch::start();
        let (mut batch, mut finding) = (Batch::new(self.rules), Finding::NOTHING);
        while !self.stack.is_empty()
            && finding.solutions < self.limit
            && finding.effort.guesses < self.budget
            && !self.settings.is_cancelled()
        {
            let Played { guesses, solutions } = batch.play(instructions, self.stack);
            finding.solutions += solutions as u64;
            finding.effort += Effort { guesses: guesses as u64, work: guesses as u64, nanos: 0 };
            stopwatch.lap();
        }
        finding.effort.add_time(stopwatch.elapsed());
        finding
    }
}

/// The working memory of a round, in which each node makes one guess and places its singles.
struct Batch {
    cells: Vec<(usize, CellUnits)>,
    parents: Parents,
    open: Vec<OpenCell>,
    groups: Vec<[Group; 9]>,
    /// For each unit, the candidates of its open cells. Only those groups are kept up to date.
    open_digits: [Digits; UNITS],
}

/// What a round has done.
struct Played {
    guesses: usize,
    solutions: usize,
}

/// Two fixed cells of a unit have the same digit, so no node has a solution.
struct Conflict;

impl Batch {
    fn new(rules: PlainRules) -> Self {
        let none = NodeSet::NONE;
        Self {
            cells: singles::cells_in_order(rules),
            parents: Parents::new(),
            open: Vec::new(),
            groups: vec![[Group { placed: none, once: none, twice: none }; 9]; UNITS],
            open_digits: [0; UNITS],
        }
    }

    #[inline(always)]
    fn play(&mut self, instructions: impl Instructions, stack: &mut Stack) -> Played {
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

    /// Lists the open cells, and tells their groups of the *fixed* cells: those with the same digit
    /// in all nodes.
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
