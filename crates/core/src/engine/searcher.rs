//! The settings of some searches, together with the geometry of each.

use super::settings::Settings;
use crate::geometry::{Geometry, Rules};

/// The guesses after which the lanes hand a search over. The hardest proper puzzles of units and
/// givens take under a thousand.
const BUDGET: u64 = 2048;

/// The same with pairs or pencil marks, where proper puzzles take thousands.
const LONG_BUDGET: u64 = 16_384;

/// Searches that share a size and a set of rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searcher<'a> {
    pub(crate) settings: &'a Settings,
    /// The guesses after which the lanes hand a search over.
    pub(super) budget: u64,
    /// The geometry of each root, or one for them all. They differ only in their regions.
    geometries: &'a [&'a Geometry],
}

impl<'a> Searcher<'a> {
    /// `geometries` must not be empty.
    pub(crate) fn new(settings: &'a Settings, geometries: &'a [&'a Geometry]) -> Self {
        let has_pairs: bool = geometries[0].rules().iter().any(|rule| rule.relation().is_some());
        Self { settings, budget: if has_pairs { LONG_BUDGET } else { BUDGET }, geometries }
    }

    /// The searcher for roots that are pencil marks.
    pub(crate) fn for_pencil_marks(self) -> Self {
        Self { budget: LONG_BUDGET, ..self }
    }

    /// The same searcher for other roots.
    pub(super) fn with_geometries(self, geometries: &'a [&'a Geometry]) -> Self {
        Self { geometries, ..self }
    }

    /// A searcher of 9×9 grids.
    pub(crate) fn of_rules(settings: &'a Settings, rules: Rules) -> Self {
        static DIAGONAL: Geometry = Geometry::of_rules(Rules::Diagonal);
        static CLASSIC: Geometry = Geometry::of_rules(Rules::Classic);
        let geometries: &[&Geometry] = match rules {
            Rules::Diagonal => const { &[&DIAGONAL] },
            Rules::Classic => const { &[&CLASSIC] },
        };
        Self { settings, budget: BUDGET, geometries }
    }

    /// The geometry of the first root.
    pub(super) fn geometry(&self) -> &'a Geometry {
        self.geometries[0]
    }

    pub(super) fn geometry_of(&self, root: usize) -> &'a Geometry {
        self.only(root).geometry()
    }

    /// The searcher of just one of the roots.
    pub(super) fn only(self, root: usize) -> Self {
        Self { geometries: self.geometries.get(root..=root).unwrap_or(self.geometries), ..self }
    }
}
