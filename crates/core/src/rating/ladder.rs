//! The order in which techniques are tried.

use super::chains::{self, Reasoner};
use super::deduction::{Findings, Logic};
use super::patterns::{Finder, aligned, grave, locks, loops, sets, singles, wings};
use super::position::{MarkTable, Marks};
use super::scale::Rating;
use super::technique::Technique::{self, *};
use super::watch::Watch;

/// A search. A later one is tried only if the earlier ones find nothing, even where it would rate
/// lower.
#[derive(Clone, Copy)]
pub enum Rung {
    Pattern(Technique, Finder),
    /// A search that is given the wrong marks, and tries to remove only those.
    Refuting(Technique, fn(&MarkTable, &Marks, &mut Findings)),
    Forcing(Logic),
}

const FIXED_RUNGS: [Rung; 27] = [
    Rung::Pattern(LastCell, singles::hidden),
    Rung::Pattern(DirectPointing, locks::direct_pointing),
    Rung::Pattern(DirectClaiming, locks::direct_claiming),
    Rung::Pattern(DirectHiddenPair, sets::direct_hidden::<2>),
    Rung::Pattern(NakedSingle, singles::naked),
    Rung::Pattern(DirectHiddenTriple, sets::direct_hidden::<3>),
    Rung::Pattern(Pointing, locks::pointing),
    Rung::Pattern(Claiming, locks::claiming),
    Rung::Pattern(Intersection, locks::intersection),
    Rung::Pattern(NakedPair, sets::naked::<2>),
    Rung::Pattern(XWing, sets::fish::<2>),
    Rung::Pattern(HiddenPair, sets::hidden::<2>),
    Rung::Pattern(NakedTriple, sets::naked::<3>),
    Rung::Pattern(Swordfish, sets::fish::<3>),
    Rung::Pattern(HiddenTriple, sets::hidden::<3>),
    Rung::Pattern(XyWing, wings::xy),
    Rung::Pattern(XyzWing, wings::xyz),
    Rung::Pattern(UniqueLoop, loops::unique),
    Rung::Pattern(NakedQuad, sets::naked::<4>),
    Rung::Pattern(Jellyfish, sets::fish::<4>),
    Rung::Pattern(HiddenQuad, sets::hidden::<4>),
    Rung::Pattern(BivalueUniversalGrave, grave::bivalue_universal),
    Rung::Refuting(AlignedPairExclusion, aligned::pair),
    Rung::Refuting(XCycle, chains::alternating),
    Rung::Refuting(AlignedTripleExclusion, aligned::triple),
    Rung::Forcing(Logic::Nishio),
    Rung::Forcing(Logic::Static),
];

impl Rung {
    /// The rungs, from the lowest. They have no end.
    pub fn all() -> impl Iterator<Item = Self> {
        let dynamic = (0..).map(|depth| Self::Forcing(Logic::Dynamic { depth }));
        FIXED_RUNGS.iter().copied().chain(dynamic)
    }

    /// The easiest technique that the search finds.
    pub fn technique(self) -> Technique {
        match self {
            Self::Pattern(technique, _) | Self::Refuting(technique, _) => technique,
            Self::Forcing(logic) => logic.technique(None),
        }
    }

    /// The lowest rating that the search finds. No later rung has a lower one.
    pub fn base(self) -> Rating {
        match self {
            Self::Forcing(logic) => logic.base(),
            _ => Rating::of(self.technique()),
        }
    }

    /// Searches `table`. The `solution` only saves work: no deduction rests on it.
    pub fn search(
        self,
        table: &MarkTable,
        solution: &Marks,
        watch: &Watch,
        findings: &mut Findings,
    ) {
        let wrong = || table.marks - *solution;
        match self {
            Self::Pattern(_, find) => find(table, findings),
            Self::Refuting(_, find) => find(table, &wrong(), findings),
            Self::Forcing(logic) => {
                chains::forcing(table, &wrong(), logic, &Reasoner(watch), findings)
            }
        }
    }
}
