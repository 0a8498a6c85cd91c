//! Chains without branches, in which facts are on and off by turns.

use std::mem;

use super::cycles;
use super::lanes::Lanes;
use super::web::Web;
use crate::rating::deduction::{Deduction, Findings, Links, Reason};
use crate::rating::position::{Fact, Group, MARKS, Mark, MarkTable, Marks, cells, count};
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
