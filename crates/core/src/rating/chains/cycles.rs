//! Chains that close on themselves.

use crate::geometry::CELLS;
use crate::rating::deduction::{Deduction, Effect, Findings, Links, Reason};
use crate::rating::position::{Cells, Mark, MarkTable, Marks, Nine, bits, cells, count};
use crate::rating::scale::Rating;
use crate::rating::technique::Technique;

/// Visits the two marks of each group that has two left, and that `links` may use.
pub fn for_each_pair(table: &MarkTable, links: Links, mut visit: impl FnMut([Mark; 2])) {
    let both = |set: Nine| [set.trailing_zeros() as usize, set.ilog2() as usize];
    if links != Links::X {
        for cell in cells(table.marks.cells_with::<2>()) {
            visit(both(table.digits[cell]).map(|digit| Mark::new(cell, digit)));
        }
    }
    if links != Links::Y {
        for unit in table.topology.all_units() {
            let spots = &table.spots[unit];
            let is_pair = |digit: usize| Nine::from(count(spots[digit]) == 2);
            for digit in bits((0..9).fold(0, |digits, digit| digits | is_pair(digit) << digit)) {
                let places = both(spots[digit]).map(|spot| table.topology.cell(unit, spot));
                visit(places.map(|cell| Mark::new(cell, digit)));
            }
        }
    }
}

/// Two links: the right mark of the cell `from` turns `via` off, which turns `to` on.
#[derive(Clone, Copy)]
struct Hop {
    from: usize,
    via: Mark,
    to: Mark,
}

/// X, Y and mixed cycle: in a closed chain, either the marks that are on are all right, or those
/// that are off are. So a digit leaves each cell outside it that sees it both on and off.
///
/// A cycle reads both ways, and one way round all its facts are true. Looking only for that way
/// leaves one mark to be on in each cell. No cycle of more than `longest` facts is looked for.
pub fn find(
    table: &MarkTable,
    links: Links,
    wrong: &Marks,
    longest: usize,
    findings: &mut Findings,
) {
    let technique = match links {
        Links::X => Technique::XCycle,
        Links::Y => Technique::YCycle,
        Links::Mixed => Technique::MixedCycle,
    };
    let limit = |findings: &Findings| findings.complexity_limit(Rating::of(technique)).min(longest);
    if limit(findings) == 0 {
        return;
    }
    let hops = hops(table, links, wrong);
    let mut first_hop = [0; CELLS];
    for (index, hop) in hops.iter().enumerate().rev() {
        first_hop[hop.from] = index;
    }
    let hops_from =
        |cell: usize| hops[first_hop[cell]..].iter().take_while(move |hop| hop.from == cell);
    let starts = hops.iter().fold(0, |starts, hop| starts | 1 << hop.from);
    let (mut queue, mut cycle) = (Vec::new(), Vec::new());
    for start in cells(starts) {
        // Each entry is a hop, the entry before it, and the number of facts so far.
        queue.clear();
        let mut reached: Cells = 1 << start;
        let (mut cell, mut entry, mut length) = (start, None, 0);
        let limit = limit(findings);
        while length + 2 <= limit {
            for &hop in hops_from(cell) {
                if hop.to.cell() == start {
                    cycle.clear();
                    cycle.push(hop);
                    let mut before = entry;
                    while let Some((hop, earlier, _)) = before.map(|index: usize| queue[index]) {
                        cycle.push(hop);
                        before = earlier;
                    }
                    offer(table, technique, &cycle, findings);
                } else if length + 4 <= limit && reached >> hop.to.cell() & 1 == 0 {
                    reached |= 1 << hop.to.cell();
                    queue.push((hop, entry, length + 2));
                }
            }
            let next = entry.map_or(0, |index| index + 1);
            let Some(&(hop, _, facts)) = queue.get(next) else { break };
            (cell, entry, length) = (hop.to.cell(), Some(next), facts);
        }
    }
}

/// The hops that may be part of a cycle, in the order of the cells that they start from.
fn hops(table: &MarkTable, links: Links, wrong: &Marks) -> Vec<Hop> {
    let right = table.marks - *wrong;
    let mut hops = Vec::new();
    for_each_pair(table, links, |[one, other]| {
        let (via, to) = if wrong.contains(one) { (one, other) } else { (other, one) };
        let in_peers = right[via.digit()] & table.topology.peers[via.cell()];
        let in_cell = if links == Links::X { 0 } else { 1 << via.cell() };
        let sources = (in_peers | in_cell) & !(1 << to.cell());
        hops.extend(cells(sources).map(|from| Hop { from, via, to }));
    });
    loop {
        let (mut sources, mut targets, before): (Cells, Cells, _) = (0, 0, hops.len());
        for hop in &hops {
            sources |= 1 << hop.from;
            targets |= 1 << hop.to.cell();
        }
        hops.retain(|hop| targets >> hop.from & sources >> hop.to.cell() & 1 == 1);
        if hops.len() == before {
            hops.sort_by_key(|hop| hop.from);
            return hops;
        }
    }
}

/// Offers a cycle, given as its hops from the last to the first.
fn offer(table: &MarkTable, technique: Technique, cycle: &[Hop], findings: &mut Findings) {
    let (mut seeing_on, mut seeing_off) = (Marks::default(), Marks::default());
    let mut inside: Cells = 0;
    for (index, Hop { via, to, .. }) in cycle.iter().enumerate() {
        if cycle[..index].iter().any(|other| other.via == *via) {
            return;
        }
        seeing_on[to.digit()] |= table.topology.peers[to.cell()];
        seeing_off[via.digit()] |= table.topology.peers[via.cell()];
        inside |= 1 << to.cell() | 1 << via.cell();
    }
    let victims = |digit| table.marks[digit] & seeing_on[digit] & seeing_off[digit] & !inside;
    if cycle.iter().any(|hop| victims(hop.to.digit()) != 0) {
        let mut facts: Vec<_> =
            cycle.iter().rev().flat_map(|hop| [hop.via.off(), hop.to.on()]).collect();
        facts.rotate_right(1);
        let (length, effect) = (facts.len(), Effect::Remove(Marks::by_digit(victims)));
        findings.offer(Deduction::chain(technique, length, effect, Reason::Cycle(facts)));
    }
}
