//! Turning a deduction into a step.

use super::names::Names;
use super::step::{Link, Step};
use super::wording;
use crate::rating::chains::{self, Branch, Reasoner};
use crate::rating::deduction::{Deduction, Effect, Reason};
use crate::rating::position::{Fact, MarkTable};

/// Works out the links of a deduction that was found in `table`, and puts it into words.
pub fn describe(
    deduction: &Deduction,
    table: &MarkTable,
    names: &Names,
    reasoner: &Reasoner,
) -> Step {
    let links = match deduction.reason {
        Reason::Pattern(_) => Vec::new(),
        Reason::Cycle(ref facts) => {
            vec![in_a_row(facts.iter().chain(facts.first()).copied(), names)]
        }
        Reason::Chain(links, mark) => {
            let chain = chains::shortest_chain(table, links, mark);
            vec![in_a_row(chain.into_iter().map(|(fact, _)| fact), names)]
        }
        Reason::Forcing(logic, argument, fact) => {
            let mut links = Vec::new();
            for (branch, ends) in chains::ends(table, (logic, argument, fact), reasoner) {
                links.extend(ends.into_iter().map(|end| leading_to(end, &branch, names, reasoner)));
            }
            links.sort_by_key(|branch| branch.first().map(|assumption| assumption.candidate));
            links
        }
    };
    let mut cells = match deduction.reason {
        Reason::Pattern(pattern) => names.cell_list(pattern.cells),
        _ => links.iter().flatten().map(|link| link.candidate.cell).collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    let (placements, removals) = match &deduction.effect {
        Effect::Place(mark) => (vec![names.candidate(*mark)], Vec::new()),
        Effect::Remove(marks) => (Vec::new(), names.candidates(marks)),
    };
    let sentence = wording::sentence(deduction, &links, table, names);
    let Deduction { rating, technique, .. } = *deduction;
    Step { rating, technique, cells, placements, removals, links, sentence }
}

fn link(fact: Fact, premises: Vec<usize>, names: &Names) -> Link {
    Link { candidate: names.candidate(fact.mark), is_on: fact.is_on, premises, nested: None }
}

/// Links of which each follows from the one before.
fn in_a_row(facts: impl Iterator<Item = Fact>, names: &Names) -> Vec<Link> {
    let before = |index: usize| index.checked_sub(1).into_iter().collect();
    facts.enumerate().map(|(index, fact)| link(fact, before(index), names)).collect()
}

/// The links that lead to the node `end`. They are in depth-first order, so that as many as
/// possible follow from the one before.
fn leading_to(end: usize, branch: &Branch, names: &Names, reasoner: &Reasoner) -> Vec<Link> {
    let (mut links, mut indices) = (Vec::new(), vec![None; end + 1]);
    let mut pending = vec![end];
    while let Some(&node) = pending.last() {
        let mut parents = Vec::new();
        branch.for_each_parent(node, |parent| parents.push(parent));
        if let Some(&untold) = parents.iter().filter(|&&parent| indices[parent].is_none()).min() {
            pending.push(untold);
            continue;
        }
        let mut premises: Vec<usize> =
            parents.iter().filter_map(|&parent| indices[parent]).collect();
        premises.sort_unstable();
        let nested = branch.leap(node).map(|(leap, table)| describe(leap, table, names, reasoner));
        indices[node] = Some(links.len());
        links.push(Link {
            nested: nested.map(Box::new),
            ..link(branch.fact(node), premises, names)
        });
        pending.pop();
    }
    links
}
