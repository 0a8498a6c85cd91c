//! The settings of some searches, together with the geometry of each.

use super::settings::Settings;
use crate::geometry::{Geometry, Rules};

/// Searches that share a size and a set of rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searcher<'a> {
    pub(crate) settings: &'a Settings,
    /// The geometry of each root, or one for them all. They differ only in their regions.
    geometries: &'a [&'a Geometry],
}

impl<'a> Searcher<'a> {
    /// `geometries` must not be empty.
    pub(crate) fn new(settings: &'a Settings, geometries: &'a [&'a Geometry]) -> Self {
        Self { settings, geometries }
    }

    /// A searcher of 9×9 grids.
    pub(crate) fn of_rules(settings: &'a Settings, rules: Rules) -> Self {
        static DIAGONAL: Geometry = Geometry::of_rules(Rules::Diagonal);
        static CLASSIC: Geometry = Geometry::of_rules(Rules::Classic);
        match rules {
            Rules::Diagonal => Self::new(settings, const { &[&DIAGONAL] }),
            Rules::Classic => Self::new(settings, const { &[&CLASSIC] }),
        }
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
