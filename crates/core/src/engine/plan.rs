//! What the lanes are asked, and what they answer.

use std::time::Duration;

use super::finding::{Finding, Ratio};
use super::node::{Branch, Node, Solution};
use super::settings::Settings;
use super::sums::Sums;
use crate::geometry::{Geometry, PlainRules};
use crate::puzzle::{Grid, Puzzle};

/// The guesses after which the lanes hand a search over. The hardest proper puzzles of units and
/// givens take under a thousand.
const BUDGET: u64 = 2048;

/// The same with pairs or pencil marks, where proper puzzles take thousands.
const LONG_BUDGET: u64 = 16_384;

/// How much may be spent on the choice of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Care {
    Quick,
    Thorough,
}

/// The settings and the geometries of some searches that share a size and a set of rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searcher<'a> {
    pub(crate) settings: &'a Settings,
    /// The guesses after which the lanes hand a search over.
    pub(super) budget: u64,
    pub(super) care: Care,
    /// A killer's tables, if they are to last longer than one [`Plan`].
    pub(super) sums: Option<&'a Sums>,
    /// The geometry of each root, or one for them all. They differ only in their regions and cages.
    geometries: &'a [&'a Geometry],
}

impl<'a> Searcher<'a> {
    /// `geometries` must not be empty.
    pub(crate) fn new(settings: &'a Settings, geometries: &'a [&'a Geometry]) -> Self {
        let has_pairs: bool = geometries[0].rules().iter().any(|rule| rule.relation().is_some());
        let budget: u64 = if has_pairs { LONG_BUDGET } else { BUDGET };
        Self { settings, budget, care: Care::Thorough, sums: None, geometries }
    }

    /// The searcher for roots that are pencil marks.
    pub(crate) fn for_pencil_marks(self) -> Self {
        Self { budget: LONG_BUDGET, ..self }
    }

    /// The searcher for small trees and those full of solutions, where better guesses gain nothing.
    pub(super) fn with_quick_guesses(self) -> Self {
        Self { care: Care::Quick, ..self }
    }

    /// The same searcher with `sums`, if there are any.
    pub(super) fn with_sums(self, sums: Option<&'a Sums>) -> Self {
        Self { sums: sums.or(self.sums), ..self }
    }

    /// The same searcher for other roots.
    pub(super) fn with_geometries(self, geometries: &'a [&'a Geometry]) -> Self {
        Self { geometries, ..self }
    }

    /// A searcher of 9×9 grids.
    pub(crate) fn of_rules(settings: &'a Settings, rules: PlainRules) -> Self {
        static DIAGONAL: Geometry = Geometry::of_rules(PlainRules::Diagonal);
        static CLASSIC: Geometry = Geometry::of_rules(PlainRules::Classic);
        let geometries: &[&Geometry] = match rules {
            PlainRules::Diagonal => const { &[&DIAGONAL] },
            PlainRules::Classic => const { &[&CLASSIC] },
        };
        Self { settings, budget: BUDGET, care: Care::Thorough, sums: None, geometries }
    }

    /// The geometry of the first root.
    pub(super) fn geometry(&self) -> &'a Geometry {
        self.geometries[0]
    }

    #[inline]
    pub(super) fn geometry_of(&self, root: usize) -> &'a Geometry {
        self.geometries.get(root).unwrap_or(&self.geometries[0])
    }

    /// The searcher of just one of the roots.
    pub(super) fn only(self, root: usize) -> Self {
        Self { geometries: self.geometries.get(root..=root).unwrap_or(self.geometries), ..self }
    }
}

/// Where searches start.
#[derive(Clone, Copy)]
pub(crate) enum Roots<'a, const N: usize> {
    /// A search for each puzzle.
    Puzzles(&'a [&'a Puzzle]),
    /// A search for each grid.
    Grids(&'a [Grid]),
    /// A search for each node.
    Nodes(&'a [Node<N>]),
    /// One search through all of the branches, which are started in order.
    Frontier(&'a [Branch<N>]),
}

impl<'a, const N: usize> Roots<'a, N> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Puzzles(puzzles) => puzzles.len(),
            Self::Grids(grids) => grids.len(),
            Self::Nodes(nodes) => nodes.len(),
            Self::Frontier(branches) => branches.len(),
        }
    }

    /// The root, if it is nothing but 9×9 givens.
    #[inline(always)]
    pub(super) fn grid(self, index: usize) -> Option<&'a Grid> {
        match self {
            Self::Puzzles(puzzles) if puzzles[index].marks().is_none() => {
                puzzles[index].givens().as_grid()
            }
            Self::Grids(grids) => Some(&grids[index]),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn node(self, index: usize) -> Node<N> {
        match self {
            Self::Puzzles(puzzles) => Node::of_puzzle(puzzles[index]),
            Self::Grids(grids) => Node::new(&grids[index]),
            Self::Nodes(nodes) => nodes[index],
            Self::Frontier(branches) => branches[index].node,
        }
    }
}

/// The order in which a search tries cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Whichever makes the tree small.
    Fastest,
    /// Reading order, in one lane, so that the first solution found is the smallest.
    Ascending,
    /// Ascending while most of the searches so far have reached their limit, and else fastest.
    Adaptive,
}

/// A batch of searches, which `lanes/mod.rs` runs. A killer must be alone in its plan.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a, const N: usize> {
    pub(crate) searcher: Searcher<'a>,
    pub(crate) roots: Roots<'a, N>,
    pub(crate) order: Order,
    /// Whether to report every solution, in [`Results::listed`].
    pub(crate) lists: bool,
    /// A search ends when it has this many solutions.
    pub(crate) limit: u64,
    /// A search in the fastest order is set aside when it has guessed this often.
    pub(crate) budget: u64,
    /// A search is stopped when its share of the time passes this.
    pub(crate) timeout: Duration,
    /// No search starts after this long.
    pub(crate) quantum: Duration,
}

impl<'a, const N: usize> Plan<'a, N> {
    /// A plan to visit up to `limit` solutions below every root, in the fastest order.
    pub(crate) fn new(
        searcher: Searcher<'a>,
        roots: Roots<'a, N>,
        limit: u64,
        budget: u64,
    ) -> Self {
        let (order, lists, quantum) = (Order::Fastest, false, Duration::MAX);
        let timeout: Duration = searcher.settings.timeout;
        Self { searcher, roots, order, lists, limit, budget, timeout, quantum }
    }
}

/// The results of a [`Plan`].
#[derive(Default)]
pub(crate) struct Results<const N: usize> {
    /// What each search that started found, in order. There is at least one, given any root.
    pub(crate) findings: Vec<Finding<N>>,
    /// The searches that ran out of budget, each with the branches that it had yet to visit.
    pub(crate) set_aside: Vec<(usize, Vec<Branch<N>>)>,
    pub(crate) listed: Vec<Solution<N>>,
}

impl<const N: usize> Results<N> {
    /// The finding of a plan with one search, and the branches that it has yet to visit.
    pub(crate) fn only(&mut self) -> (Finding<N>, Vec<Branch<N>>) {
        let frontier = self.set_aside.pop().map_or_else(Vec::new, |(_, frontier)| frontier);
        (self.findings.pop().unwrap_or(Finding::NOTHING), frontier)
    }

    /// Charges `time` to the searches in proportion to their work.
    pub(super) fn share(&mut self, time: Duration) {
        let work: u64 = self.findings.iter().map(|finding| finding.effort.work).sum();
        let per_step = Ratio::new(time.as_nanos() as u64, work);
        for Finding { effort, .. } in &mut self.findings {
            effort.nanos = per_step.times(effort.work);
        }
    }
}
