//! The settings of some searches, together with the geometry of each.

use super::settings::Settings;
use crate::geometry::{Geometry, PlainRules};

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

/// Searches that share a size and a set of rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searcher<'a> {
    pub(crate) settings: &'a Settings,
    /// The guesses after which the lanes hand a search over.
    pub(super) budget: u64,
    pub(super) care: Care,
    /// The geometry of each root, or one for them all. They differ only in their regions.
    geometries: &'a [&'a Geometry],
}

impl<'a> Searcher<'a> {
    /// `geometries` must not be empty.
    pub(crate) fn new(settings: &'a Settings, geometries: &'a [&'a Geometry]) -> Self {
        let has_pairs: bool = geometries[0].rules().iter().any(|rule| rule.relation().is_some());
        let budget: u64 = if has_pairs { LONG_BUDGET } else { BUDGET };
        Self { settings, budget, care: Care::Thorough, geometries }
    }

    /// The searcher for roots that are pencil marks.
    pub(crate) fn for_pencil_marks(self) -> Self {
        Self { budget: LONG_BUDGET, ..self }
    }

    /// The searcher for trees that are small or full of solutions, where a better guess gains nothing.
    pub(super) fn with_quick_guesses(self) -> Self {
        Self { care: Care::Quick, ..self }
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
        Self { settings, budget: BUDGET, care: Care::Thorough, geometries }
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
