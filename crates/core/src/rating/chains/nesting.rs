//! The deductions that are made inside a dynamic chain.

use super::branch::Nesting;
use super::{alternating, forcing};
use crate::rating::deduction::{Argument, Deduction, Effect, Findings, Links, Logic};
use crate::rating::deduction::{Pattern, Reason, Shape};
use crate::rating::patterns::{Finder, locks, sets};
use crate::rating::position::{MarkTable, Marks, cells};
use crate::rating::scale::Rating;
use crate::rating::watch::Watch;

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
        for find in PATTERNS {
            if findings.is_empty() {
                find(table, &mut findings);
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
                    forcing::find(table, &suspects, logic, self, &mut findings);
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
                for (branch, ends) in forcing::ends(table, (logic, argument, fact), self) {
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
