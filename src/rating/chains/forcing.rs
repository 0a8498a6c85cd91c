//! Arguments with several branches: Nishio, forcing chains and dynamic chains.

use super::branch::{Branch, Nesting, complexity};
use crate::rating::deduction::{Argument, Deduction, Findings, Logic, Reason};
use crate::rating::position::{Fact, MARKS, Mark, Marks, Table, count};

/// Finds the cheapest arguments under `logic`. Marks other than the `suspects` are known to be
/// right, so that they cannot lead to a contradiction.
///
/// - Nishio: a fact leads to a contradiction on its own digit.
/// - Cell and unit forcing chains: each mark of a group leads to the same fact by static links.
/// - Dynamic chains: either of those with all singles, or a fact that follows from a mark being on
///   and from its being off.
pub fn find(
    table: &Table,
    suspects: &Marks,
    logic: Logic,
    nesting: &dyn Nesting,
    findings: &mut Findings,
) {
    let mut search = Search { table, logic, nesting, findings, least: vec![usize::MAX; 2 * MARKS] };
    search.run(suspects);
}

/// The branches of an argument for `fact`, each with the nodes in which the argument ends.
pub fn ends<'a>(
    table: &'a Table,
    (logic, argument, fact): (Logic, Argument, Fact),
    nesting: &'a dyn Nesting,
) -> Vec<(Branch<'a>, Vec<usize>)> {
    let assumptions = match argument {
        Argument::Contradiction => vec![fact.opposite()],
        Argument::EitherWay(mark) => vec![mark.on(), mark.off()],
        Argument::Cases(group) => table.members(group).map(Mark::on).collect(),
    };
    let follow = |assumption| {
        let branch = Branch::grow(table, assumption, logic, nesting);
        let ends = match argument {
            Argument::Contradiction => branch.trace.contradiction().into_iter().flatten().collect(),
            _ => branch.trace.find(fact).into_iter().collect(),
        };
        (branch, ends)
    };
    assumptions.into_iter().map(follow).collect()
}

struct Search<'a> {
    table: &'a Table,
    logic: Logic,
    nesting: &'a dyn Nesting,
    findings: &'a mut Findings,
    /// The least complexity with which each fact has been proved.
    least: Vec<usize>,
}

impl<'a> Search<'a> {
    /// Gives `None` if it was stopped.
    fn run(&mut self, suspects: &Marks) -> Option<()> {
        let (table, logic) = (self.table, self.logic);
        let right = table.marks - *suspects;
        if logic == Logic::Nishio {
            let mut assumptions = suspects.iter().map(Mark::on).chain(right.iter().map(Mark::off));
            return assumptions.try_for_each(|fact| self.assume(fact).map(drop));
        }

        let (mut branches, mut slots) = (Vec::new(), [0; MARKS]);
        for marks in [suspects, &right] {
            // Contradictions are the cheapest to find, and most often enough.
            if self.findings.has_free() {
                return Some(());
            }
            for mark in marks.iter() {
                slots[mark.index()] = branches.len();
                branches.push(self.assume(mark.on())?);
            }
        }
        let on = |mark: Mark| &branches[slots[mark.index()]];

        let mut cases = Vec::new();
        for group in table.groups().filter(|&group| count(table.left_in(group)) > 1) {
            cases.clear();
            cases.extend(table.members(group).map(on));
            self.compare(&cases, Argument::Cases(group))?;
        }
        if logic == Logic::Static || self.findings.has_free() {
            return Some(());
        }
        for mark in table.marks.iter() {
            // In a cell with two digits, one being off is the other being on.
            if count(table.digits[mark.cell()]) > 2 {
                let off = self.assume(mark.off())?;
                self.compare(&[on(mark), &off], Argument::EitherWay(mark))?;
            } else if right.contains(mark) {
                self.assume(mark.off())?;
            }
        }
        Some(())
    }

    /// Grows a branch, and offers its contradiction if it has one.
    fn assume(&mut self, assumption: Fact) -> Option<Branch<'a>> {
        let branch = Branch::grow(self.table, assumption, self.logic, self.nesting);
        if self.logic != Logic::Static
            && let Some(nodes) = branch.trace.contradiction()
        {
            let ends = nodes.map(|node| (&branch, node));
            self.offer(assumption.opposite(), &ends, Argument::Contradiction);
        }
        (!self.nesting.is_stopped()).then_some(branch)
    }

    /// Offers the facts that all the branches have.
    fn compare(&mut self, branches: &[&Branch], argument: Argument) -> Option<()> {
        let shortest = branches.iter().min_by_key(|branch| branch.trace.nodes.len())?;
        let mut ends = Vec::new();
        for fact in shortest.trace.nodes.iter().map(|node| node.fact) {
            if branches.iter().all(|branch| branch.trace.find(fact).is_some()) {
                ends.clear();
                ends.extend(branches.iter().filter_map(|&at| Some((at, at.trace.find(fact)?))));
                self.offer(fact, &ends, argument);
            }
        }
        (!self.nesting.is_stopped()).then_some(())
    }

    fn offer(&mut self, fact: Fact, ends: &[(&Branch, usize)], argument: Argument) {
        let least = &mut self.least[fact.index()];
        let limit = self.findings.complexity_limit(self.logic.base()).min(*least - 1);
        if let Some(complexity) = complexity(ends, limit) {
            *least = complexity;
            let technique = self.logic.technique(Some(argument));
            let reason = Reason::Forcing(self.logic, argument, fact);
            self.findings.offer(Deduction::chain(technique, complexity, fact.into(), reason));
        }
    }
}
