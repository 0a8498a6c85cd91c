//! The units and pairs that follow from a size and a set of rules.

use super::cache::Cache;
use super::rule::Rule;
use super::rules::Rules;
use super::size::Size;
use super::unit::Unit;

/// All of a geometry but a jigsaw's regions, which differ from puzzle to puzzle. A cell is its place
/// in reading order.
#[derive(Debug)]
pub(crate) struct Constraints {
    pub(crate) size: Size,
    /// Rows, columns, any boxes, and then the units of the rules. None stands twice.
    pub(crate) units: Vec<(Unit, Vec<usize>)>,
    /// Units that no rule states, but that follow from the others. They only speed up a search.
    pub(crate) implied_units: Vec<Vec<usize>>,
    /// The cells that a rule makes differ, unless they share one of the units anyway.
    pub(crate) pairs: Vec<(Rule, [usize; 2])>,
    /// For each two cells, whether they share a unit or are a pair.
    peers: Vec<bool>,
}

impl Constraints {
    pub(crate) fn of(size: Size, rules: Rules) -> &'static Self {
        static ALL: Cache<Constraints> = Cache::new();
        ALL.get(size, rules, || Self::derive(size, rules))
    }

    /// Whether two cells must differ. No cell is its own peer.
    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        self.peers[a * self.size.cells() + b]
    }

    fn derive(size: Size, rules: Rules) -> Self {
        let peers: Vec<bool> = vec![false; size.cells() * size.cells()];
        let implied_units: Vec<Vec<usize>> =
            if rules.contains(Rule::Windoku) { implied_windows().collect() } else { Vec::new() };
        let mut all = Self { size, units: Vec::new(), implied_units, pairs: Vec::new(), peers };
        let kinds: &[fn(u8) -> Unit] = if rules.contains(Rule::Jigsaw) {
            &[Unit::Row, Unit::Column]
        } else {
            &[Unit::Row, Unit::Column, Unit::Box]
        };
        let basic = kinds.iter().flat_map(|kind| (1..=size.side() as u8).map(kind));
        let added = rules.iter().flat_map(|rule| rule.units(size)).map(|(unit, _)| unit);
        basic.chain(added).for_each(|unit| all.add_unit(unit));
        rules.iter().filter(|rule| rule.relation().is_some()).for_each(|rule| all.add_pairs(rule));
        all
    }

    fn add_unit(&mut self, unit: Unit) {
        let size: Size = self.size;
        let cells: Vec<usize> = unit.squares(size).filter_map(|it| size.index_of(it)).collect();
        if self.units.iter().any(|(_, known)| *known == cells) {
            return;
        }
        for (position, &a) in cells.iter().enumerate() {
            cells[..position].iter().for_each(|&b| self.join(a, b));
        }
        self.units.push((unit, cells));
    }

    fn add_pairs(&mut self, rule: Rule) {
        let size: Size = self.size;
        for a in 0..size.cells() {
            for b in a + 1..size.cells() {
                if !self.are_peers(a, b) && rule.separates(size.cell_at(a), size.cell_at(b)) {
                    self.join(a, b);
                    self.pairs.push((rule, [a, b]));
                }
            }
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let cells: usize = self.size.cells();
        (self.peers[a * cells + b], self.peers[b * cells + a]) = (true, true);
    }
}

/// The five units that follow from windoku's four: rows 1, 5 and 9 act as a third band of windows,
/// and those columns as a third stack.
fn implied_windows() -> impl Iterator<Item = Vec<usize>> {
    const LINES: [[usize; 3]; 3] = [[0, 4, 8], [1, 2, 3], [5, 6, 7]];
    [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].into_iter().map(|(band, stack)| {
        LINES[band].iter().flat_map(|row| LINES[stack].map(|column| row * 9 + column)).collect()
    })
}
