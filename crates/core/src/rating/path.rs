//! The quick way through a puzzle, which decides its rating, and the order of the techniques on it.
//!
//! Only a step that raises the rating has to be the cheapest there is. So a path goes in rounds,
//! and each takes every step of one technique that rates no higher than the puzzle already does.

use super::chains::{self, Reasoner};
use super::deduction::{Deduction, Findings, Logic};
use super::patterns::{Finder, locks, sets, singles, uniqueness, wings};
use super::position::{MarkTable, Marks, Position, Topology};
use super::scale::Technique::{self, *};
use super::scale::{Difficulty, Rating};
use super::watch::Watch;

/// Why a round was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The next step is above the limit.
    TooHard,
    /// The watch stopped it.
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Path {
    /// Every single that the rating so far allows has been placed.
    pub position: Position,
    pub difficulty: Difficulty,
}

impl Path {
    pub fn new(mut position: Position, topology: &Topology) -> Self {
        let difficulty = singles::open(&mut position, topology);
        Self { position, difficulty }
    }

    /// Whether no further step can change the rating.
    pub fn is_finished(&self) -> bool {
        self.position.is_solved() || self.difficulty.rating == Rating::MAX
    }

    /// Makes rounds until the rating is known.
    pub fn finish(
        &mut self,
        topology: &Topology,
        solution: &Marks,
        limit: Rating,
        watch: &Watch,
    ) -> Result<(), Halt> {
        while !self.is_finished() {
            self.advance(topology, solution, limit, watch)?;
        }
        Ok(())
    }

    /// Makes one round in an unsolved position, and returns its deductions from the cheapest. The
    /// singles that follow them are placed too.
    pub fn advance(
        &mut self,
        topology: &Topology,
        solution: &Marks,
        limit: Rating,
        watch: &Watch,
    ) -> Result<Vec<Deduction>, Halt> {
        let round = self.next_round(topology, solution, limit, watch)?;
        let cheapest = round.first().filter(|first| first.rating <= limit).ok_or(Halt::TooHard)?;
        self.difficulty.raise(cheapest.rating, cheapest.technique);
        round.iter().for_each(|deduction| deduction.effect.apply(&mut self.position, topology));
        singles::settle(&mut self.position, topology, self.difficulty.rating);
        Ok(round)
    }

    fn next_round(
        &mut self,
        topology: &Topology,
        solution: &Marks,
        limit: Rating,
        watch: &Watch,
    ) -> Result<Vec<Deduction>, Halt> {
        let (table, free) = (MarkTable::new(&self.position, topology), self.difficulty.rating);
        let mut findings = Findings::new(free);
        let is_needed = |rung: &Rung| covered_by(rung.technique()).is_none_or(|by| free < by);
        for rung in Rung::all().take_while(|rung| rung.base() <= limit).filter(is_needed) {
            rung.search(&table, solution, watch, &mut findings);
            // A path of nothing but patterns is over in microseconds.
            if !matches!(rung, Rung::Pattern(..)) && watch.is_stopped() {
                self.difficulty.raise(rung.base(), rung.technique());
                self.difficulty.is_exact = false;
                return Err(Halt::Stopped);
            }
            if !findings.is_empty() {
                break;
            }
        }
        Ok(findings.finish())
    }
}

/// The rating from which a technique need not be searched, as other steps then do all that it does.
fn covered_by(technique: Technique) -> Option<Rating> {
    match technique {
        LastCell => Some(Rating::MIN),
        NakedSingle => Some(Rating::of(NakedSingle)),
        DirectPointing => Some(Rating::of(Pointing)),
        DirectClaiming => Some(Rating::of(Claiming)),
        Pointing | Claiming => Some(Rating::of(Intersection)),
        DirectHiddenPair => Some(Rating::of(HiddenPair)),
        DirectHiddenTriple => Some(Rating::of(HiddenTriple)),
        _ => None,
    }
}

/// One search on the ladder of techniques. A later one is tried only if the earlier ones find
/// nothing, even where it would rate lower.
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
    Rung::Pattern(UniqueLoop, uniqueness::unique_loop),
    Rung::Pattern(NakedQuad, sets::naked::<4>),
    Rung::Pattern(Jellyfish, sets::fish::<4>),
    Rung::Pattern(HiddenQuad, sets::hidden::<4>),
    Rung::Pattern(BivalueUniversalGrave, uniqueness::grave),
    Rung::Refuting(AlignedPairExclusion, wings::aligned_pair),
    Rung::Refuting(XCycle, chains::alternating),
    Rung::Refuting(AlignedTripleExclusion, wings::aligned_triple),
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
