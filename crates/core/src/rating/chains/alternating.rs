//! Chains without branches, in which facts are on and off by turns.

use std::mem;

use super::cycles;
use crate::geometry::CELLS;
use crate::rating::deduction::{Deduction, Findings, Links, Reason};
use crate::rating::position::{Fact, Group, MARKS, MOST_UNITS, Mark, MarkTable, Marks, Nine};
use crate::rating::position::{bits, cells, count};
use crate::rating::scale::Rating;
use crate::rating::technique::Technique;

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
            cycles::find(table, links, wrong, longest, findings);
        }
    }
}

/// One bit for each of the suspects that are followed together.
type Lanes = u128;

/// X chain and mixed chain: a mark that is on leads to itself being off.
///
/// The search is breadth first from many suspects at once, and finds only the length of each one's
/// shortest chain. [`shortest_chain`] finds the facts of the few that are wanted.
pub fn chains(table: &MarkTable, links: Links, suspects: &Marks, findings: &mut Findings) {
    let technique = if links == Links::X { Technique::XChain } else { Technique::MixedChain };
    let web = Web::new(table, links);
    let mut listed = Vec::with_capacity(2 * Lanes::BITS as usize);
    suspects.iter().for_each(|mark| listed.push(mark));
    for suspects in listed.chunks(Lanes::BITS as usize) {
        let rivals = web.rivals(table, links, suspects);
        let (mut off, mut on) = (rivals.clone(), vec![0; rivals.len()]);
        let mut refuted: Lanes = 0;
        for length in (4..).step_by(2) {
            if length > findings.complexity_limit(Rating::of(technique)) {
                break;
            }
            let (mut moving, mut back) = (0, 0);
            for &(from, to) in &web.strong {
                let (from, to) = (usize::from(from), usize::from(to));
                moving |= off[from] & !on[to];
                on[to] |= off[from];
                back |= off[from] & rivals[to];
            }
            for mark in cells(back & !refuted).map(|lane| suspects[lane]) {
                let reason = Reason::Chain(links, mark);
                findings.offer(Deduction::chain(technique, length, mark.off().into(), reason));
            }
            refuted |= back;
            if moving & !refuted == 0 {
                break;
            }
            for &(one, other) in &web.weak {
                off[usize::from(one)] |= on[usize::from(other)];
                off[usize::from(other)] |= on[usize::from(one)];
            }
        }
    }
}

/// The marks that a chain can pass through: those of the groups that have two left.
struct Web {
    marks: Vec<Mark>,
    /// If the first is off, the second is on.
    strong: Vec<(u16, u16)>,
    /// If either is on, the other is off.
    weak: Vec<(u16, u16)>,
}

impl Web {
    fn new(table: &MarkTable, links: Links) -> Self {
        /// Enough for most positions, so that the lists seldom move.
        const ROOM: usize = 512;
        let mut web = Self {
            marks: Vec::with_capacity(ROOM),
            strong: Vec::with_capacity(ROOM),
            weak: Vec::with_capacity(ROOM),
        };
        let (mut numbers, mut known) = ([0; MARKS], Marks::default());
        let mut known_digits: [Nine; CELLS] = [0; CELLS];
        cycles::for_each_pair(table, links, |pair| {
            let [one, other] = pair.map(|mark| {
                let (cell, digit) = (mark.cell(), mark.digit());
                if known_digits[cell] >> digit & 1 == 0 {
                    let number = web.marks.len() as u16;
                    let mut join = |rival: Mark| web.weak.push((number, numbers[rival.index()]));
                    for peer in cells(known[digit] & table.topology.peers[cell]) {
                        join(Mark::new(peer, digit));
                    }
                    if links != Links::X {
                        bits(known_digits[cell]).for_each(|other| join(Mark::new(cell, other)));
                    }
                    numbers[mark.index()] = number;
                    known_digits[cell] |= 1 << digit;
                    known.insert(mark);
                    web.marks.push(mark);
                }
                numbers[mark.index()]
            });
            web.strong.extend([(one, other), (other, one)]);
        });
        web
    }

    /// For each mark of the web, the suspects that it would turn off.
    fn rivals(&self, table: &MarkTable, links: Links, suspects: &[Mark]) -> Vec<Lanes> {
        let (mut in_cell, mut in_unit) = ([0; CELLS], [0; MOST_UNITS]);
        let mut of_digit = [0; 9];
        for (lane, mark) in suspects.iter().enumerate() {
            let lane: Lanes = 1 << lane;
            in_cell[mark.cell()] |= lane;
            of_digit[mark.digit()] |= lane;
        }
        for cell in cells(table.empty) {
            table.topology.homes[cell].iter().for_each(|home| in_unit[home.unit] |= in_cell[cell]);
        }
        let rivals = |mark: &Mark| {
            let (here, alike) = (in_cell[mark.cell()], of_digit[mark.digit()]);
            let homes = table.topology.homes[mark.cell()].iter();
            let in_units: Lanes = homes.fold(0, |lanes, home| lanes | in_unit[home.unit]);
            let partners = cells(table.topology.partners[mark.cell()]);
            let in_peers =
                partners.fold(in_units, |lanes, cell| lanes | in_cell[cell]) & alike & !here;
            if links == Links::X { in_peers } else { in_peers | here & !alike }
        };
        self.marks.iter().map(rivals).collect()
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
