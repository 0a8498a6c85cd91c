//! Arguments with several branches: Nishio, forcing chains, dynamic chains, and what is nested in them.

use super::alternating;
use super::branch::{Branch, Nesting, Trace, complexity};
use super::web::promising_assumptions;
use crate::rating::deduction::{
    Argument, Deduction, Effect, Findings, Links, Logic, Pattern, Reason, Shape,
};
use crate::rating::patterns::{Finder, locks, sets};
use crate::rating::position::{Fact, MARKS, Mark, MarkTable, Marks, cells, count};
use crate::rating::scale::Rating;
use crate::rating::watch::Watch;

/// Finds the cheapest arguments under `logic`. Marks other than the `suspects` are known to be
/// right, so that they cannot lead to a contradiction.
///
/// - Nishio: a fact leads to a contradiction on its own digit.
/// - Cell and unit forcing chains: each mark of a group leads to the same fact by static links.
/// - Dynamic chains: either of those with all singles, or a fact that follows from a mark being on
///   and from its being off.
pub fn find(
    table: &MarkTable,
    suspects: &Marks,
    logic: Logic,
    nesting: &dyn Nesting,
    findings: &mut Findings,
) {
    let mut search =
        ForcingSearch { table, logic, nesting, findings, least: vec![usize::MAX; 2 * MARKS] };
    match logic {
        Logic::Nishio => {
            let is_in_a_pair =
                |&mark: &Mark| table.groups_of(mark).any(|group| count(table.left_in(group)) == 2);
            // Nothing follows from any other mark being off.
            let denials = table.marks.iter().filter(is_in_a_pair).map(Mark::off);
            search.refute_each(suspects.iter().map(Mark::on).chain(denials))
        }
        Logic::Static => search.refute_each(promising_assumptions(table, suspects).into_iter()),
        Logic::Dynamic { .. } => search.follow_all(suspects),
    };
}

/// The branches of an argument for `fact`, each with the nodes in which the argument ends.
pub fn ends<'a>(
    table: &'a MarkTable<'a>,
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

struct ForcingSearch<'a> {
    table: &'a MarkTable<'a>,
    logic: Logic,
    nesting: &'a dyn Nesting,
    findings: &'a mut Findings,
    /// The least complexity with which each fact has been proved.
    least: Vec<usize>,
}

impl<'a> ForcingSearch<'a> {
    /// Finds the arguments that need only one branch each. Gives `None` if it was stopped.
    fn refute_each(&mut self, assumptions: impl Iterator<Item = Fact>) -> Option<()> {
        // What follows from a harmless assumption has no more consequences, so it is harmless too.
        let mut is_harmless = [false; 2 * MARKS];
        for fact in assumptions {
            if is_harmless[fact.index()] {
                continue;
            }
            let trace = self.assume(fact)?.trace;
            let is_refuted = match self.logic {
                Logic::Static => self.offer_emptied_groups(fact, &trace),
                _ => trace.contradiction().is_some(),
            };
            if !is_refuted {
                trace.nodes.iter().for_each(|node| is_harmless[node.fact.index()] = true);
            }
        }
        Some(())
    }

    /// Static links read both ways. So if an assumption turns off a whole group, each mark of the
    /// group leads to its opposite, by a chain of the same length. Tells whether it does.
    fn offer_emptied_groups(&mut self, assumption: Fact, trace: &Trace) -> bool {
        let (mut left, mut has_emptied) = (self.table.clone(), false);
        for node in trace.nodes.iter().filter(|node| !node.fact.is_on) {
            if !left.remove(node.fact.mark) {
                continue;
            }
            has_emptied = true;
            for group in left.groups_of(node.fact.mark).filter(|&group| left.left_in(group) == 0) {
                let ends = self.table.members(group).filter_map(|mark| trace.about(mark));
                let complexity = ends.map(|end| usize::from(trace.nodes[end].depth)).sum();
                if complexity <= self.limit(assumption.opposite()) {
                    self.record(assumption.opposite(), complexity, Argument::Cases(group));
                }
            }
        }
        has_emptied
    }

    /// Finds the arguments of every kind. Gives `None` if it was stopped.
    fn follow_all(&mut self, suspects: &Marks) -> Option<()> {
        let table = self.table;
        let right = table.marks - *suspects;
        let (mut branches, mut slots) =
            (Vec::with_capacity(table.marks.iter().count()), [0; MARKS]);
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
        if self.findings.has_free() {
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
        if let Some(complexity) = complexity(ends, self.limit(fact)) {
            self.record(fact, complexity, argument);
        }
    }

    /// The most complexity that is of interest in an argument for `fact`.
    fn limit(&self, fact: Fact) -> usize {
        self.findings.complexity_limit(self.logic.base()).min(self.least[fact.index()] - 1)
    }

    fn record(&mut self, fact: Fact, complexity: usize, argument: Argument) {
        self.least[fact.index()] = complexity;
        let technique = self.logic.technique(Some(argument));
        let reason = Reason::Forcing(self.logic, argument, fact);
        self.findings.offer(Deduction::chain(technique, complexity, fact.into(), reason));
    }
}

const PATTERNS: [Finder; 4] =
    [locks::intersection, sets::hidden::<2>, sets::naked::<2>, sets::fish::<2>];

/// Nests deductions by the depth of a dynamic chain. The first kind that finds any is used.
///
/// | From depth | Kind |
/// |--:|---|
/// | 1 | Intersections, hidden pairs, naked pairs, X-wings |
/// | 2 | Mixed chains, which remove all that cycles and X chains do |
/// | 3 | Cell and unit forcing chains |
/// | 4 | Dynamic chains |
/// | 5 | Dynamic chains whose depth is less by 3 |
///
/// Depth has no limit, so some depth solves any puzzle.
pub struct Reasoner<'a>(pub &'a Watch<'a>);

impl Nesting for Reasoner<'_> {
    fn leaps(&self, table: &MarkTable, logic: Logic) -> Vec<Deduction> {
        let Logic::Dynamic { depth: depth @ 1.. } = logic else { return Vec::new() };
        let mut findings = Findings::new(Rating::MAX);
        for pattern in PATTERNS {
            if findings.is_empty() {
                pattern(table, &mut findings);
            }
        }
        if depth >= 2 && findings.is_empty() && !self.is_stopped() {
            // The only mark of a cell is on already.
            let settled = table.marks.cells_with::<1>();
            let suspects = Marks::by_digit(|digit| table.marks[digit] & !settled);
            alternating::chains(table, Links::Mixed, &suspects, &mut findings);
            let deeper = Logic::Dynamic { depth: depth.saturating_sub(3) };
            for logic in
                [Logic::Static, Logic::Dynamic { depth: 0 }, deeper].into_iter().take(depth - 2)
            {
                if findings.is_empty() {
                    find(table, &suspects, logic, self, &mut findings);
                }
            }
        }
        findings.finish()
    }

    fn support(&self, table: &MarkTable, leap: &Deduction) -> Marks {
        let mut support = Marks::default();
        match leap.reason {
            Reason::Pattern(pattern) => return pattern_support(table, pattern, &leap.effect),
            Reason::Cycle(_) => {}
            Reason::Chain(links, mark) => {
                let chain = alternating::shortest_chain(table, links, mark);
                for group in chain.into_iter().filter_map(|(_, group)| group) {
                    table.add_group(group, &mut support);
                }
            }
            Reason::Forcing(logic, argument, fact) => {
                if let Argument::Cases(group) = argument {
                    table.add_group(group, &mut support);
                }
                for (branch, ends) in ends(table, (logic, argument, fact), self) {
                    ends.into_iter().for_each(|end| branch.add_support(end, &mut support));
                }
            }
        }
        support
    }

    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// The support of one of the [`PATTERNS`].
fn pattern_support(table: &MarkTable, pattern: Pattern, effect: &Effect) -> Marks {
    let masks = &table.topology.masks;
    let area = match (pattern.shape, effect) {
        // A further place that every victim sees would do no harm.
        (Shape::Lock { unit }, Effect::Remove(victims)) => {
            masks[unit] & !table.topology.seeing(victims.cells())
        }
        (Shape::HiddenSet { unit }, _) => masks[unit],
        (Shape::Fish { bases, .. }, _) => {
            cells(bases.into()).fold(0, |all, unit| all | masks[unit])
        }
        _ => return Marks::by_digit(|_| pattern.cells),
    };
    Marks::product(area, pattern.digits)
}
