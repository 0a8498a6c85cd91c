//! Chains and cycles without branches, in which facts are on and off by turns.

use std::mem;

use super::web::{Lanes, Web, for_each_pair};
use crate::geometry::CELLS;
use crate::rating::deduction::{Deduction, Effect, Findings, Links, Reason};
use crate::rating::position::{Cells, Fact, Group, MARKS, Mark, MarkTable, Marks, cells, count};
use crate::rating::scale::{Rating, Technique};

/// Finds the cheapest chains and cycles that remove some of the `wrong` marks.
pub fn find(table: &MarkTable, wrong: &Marks, findings: &mut Findings) {
    chains(table, Links::Mixed, wrong, findings);
    // Whatever the other kinds remove, a mixed chain removes too, if at a higher price.
    let Some(shortest) = findings.least_complexity().filter(|_| !findings.has_free()) else {
        return;
    };
    chains(table, Links::X, wrong, findings);
    // A mixed cycle starts from the price of a mixed chain, so it has to be shorter to win.
    for (links, longest) in
        [(Links::X, usize::MAX), (Links::Y, usize::MAX), (Links::Mixed, shortest - 1)]
    {
        if !findings.has_free() {
            cycles(table, links, wrong, longest, findings);
        }
    }
}

/// X chain and mixed chain: a mark that is on leads to itself being off.
///
/// The search is breadth first from many suspects at once, and finds only the length of each one's
/// shortest chain. [`shortest_chain`] finds the facts of the few that are wanted.
pub fn chains(table: &MarkTable, links: Links, suspects: &Marks, findings: &mut Findings) {
    let technique = if links == Links::X { Technique::XChain } else { Technique::MixedChain };
    let web = Web::new(table, links);
    let mut listed = Vec::with_capacity(Lanes::COUNT);
    suspects.iter().for_each(|mark| listed.push(mark));
    for suspects in listed.chunks(Lanes::COUNT) {
        let (mut knots, mut refuted) = (web.assume(table, links, suspects), Lanes::NONE);
        for length in (4..).step_by(2) {
            if length > findings.complexity_limit(Rating::of(technique)) {
                break;
            }
            let (moving, back) = web.turn_on(&mut knots);
            (back - refuted).iter().for_each(|lane| {
                let (mark, reason) = (suspects[lane], Reason::Chain(links, suspects[lane]));
                findings.offer(Deduction::chain(technique, length, mark.off().into(), reason));
            });
            refuted |= back;
            if moving - refuted == Lanes::NONE {
                break;
            }
            web.turn_off(&mut knots);
        }
    }
}

/// The facts from `start` being on to its being off, each that is on with the group that it is the
/// last of. There are none if there is no such chain.
pub fn shortest_chain(table: &MarkTable, links: Links, start: Mark) -> Vec<(Fact, Option<Group>)> {
    let mut is_seen = [false; 2 * MARKS];
    let mut queue = Vec::with_capacity(MARKS);
    queue.push((start.on(), None, 0));
    is_seen[start.on().index()] = true;
    let mut next = 0;
    while let Some(&(Fact { mark, is_on }, ..)) = queue.get(next) {
        let mut reach = |fact: Fact, group| {
            if !mem::replace(&mut is_seen[fact.index()], true) {
                queue.push((fact, group, next));
            }
        };
        for group in table.groups_of(mark).skip(usize::from(links == Links::X)) {
            if is_on || count(table.left_in(group)) == 2 {
                for other in table.members(group).filter(|&other| other != mark) {
                    reach(Fact { mark: other, is_on: !is_on }, (!is_on).then_some(group));
                }
            }
        }
        if is_on {
            for partner in cells(table.topology.partners[mark.cell()] & table.marks[mark.digit()]) {
                reach(Mark::new(partner, mark.digit()).off(), None);
            }
        }
        if is_seen[start.off().index()] {
            let mut chain = vec![(start.off(), None)];
            while next != 0 {
                let (fact, group, parent) = queue[next];
                chain.push((fact, group));
                next = parent;
            }
            chain.push((start.on(), None));
            chain.reverse();
            return chain;
        }
        next += 1;
    }
    Vec::new()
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
fn cycles(table: &MarkTable, links: Links, wrong: &Marks, longest: usize, findings: &mut Findings) {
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
                    offer_cycle(table, technique, &cycle, findings);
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
fn offer_cycle(table: &MarkTable, technique: Technique, cycle: &[Hop], findings: &mut Findings) {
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
