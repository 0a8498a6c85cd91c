//! What a technique finds, why it holds, and the choice among the finds.

use crate::rating::position::{
    Cells, Fact, Group, Mark, Marks, Nine, Position, Topology, has_several,
};
use crate::rating::scale::{Rating, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Mark),
    Remove(Marks),
}

impl Effect {
    pub fn apply(&self, position: &mut Position, topology: &Topology) {
        match *self {
            Self::Place(mark) => position.place(mark, topology),
            Self::Remove(marks) => position.marks = position.marks - marks,
        }
    }

    /// The part that would still change `position`, if there is any.
    pub fn news(&self, position: &Position) -> Option<Self> {
        match *self {
            Self::Place(mark) => position.marks.contains(mark).then_some(*self),
            Self::Remove(marks) => {
                Some(marks & position.marks).filter(|left| !left.is_empty()).map(Self::Remove)
            }
        }
    }
}

impl From<Fact> for Effect {
    fn from(fact: Fact) -> Self {
        if fact.is_on { Self::Place(fact.mark) } else { Self::Remove(fact.mark.into()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    /// The number of facts in a chain's branches and in the chains nested in them. A pattern has 0.
    pub complexity: usize,
    pub effect: Effect,
    pub reason: Reason,
}

impl Deduction {
    pub fn pattern(technique: Technique, effect: Effect, pattern: Pattern) -> Self {
        let (rating, reason) = (Rating::of(technique), Reason::Pattern(pattern));
        Self { technique, rating, complexity: 0, effect, reason }
    }

    pub fn chain(technique: Technique, complexity: usize, effect: Effect, reason: Reason) -> Self {
        let base = match reason {
            Reason::Forcing(logic, ..) => logic.base(),
            _ => Rating::of(technique),
        };
        let surcharge = (0..).take_while(|&tenths| complexity > most_complexity(tenths)).count();
        Self { technique, rating: base.plus(surcharge), complexity, effect, reason }
    }

    pub fn plus(self, tenths: usize) -> Self {
        Self { rating: self.rating.plus(tenths), ..self }
    }
}

/// The most complexity that adds only `tenths` to a chain's rating: 2 more than 4, 6, 8, 12, 16…
fn most_complexity(tenths: usize) -> usize {
    2 + ([4, 6][tenths % 2] << (tenths / 2))
}

/// The deductions worth making from one position: all that rate no more than the puzzle already
/// does, or failing that, all with the lowest rating.
pub struct Findings {
    /// The rating so far. Deductions up to it are *free*: they do not raise it.
    free: Rating,
    /// The highest rating that is still of interest.
    bound: Rating,
    list: Vec<Deduction>,
}

impl Findings {
    pub fn new(free: Rating) -> Self {
        Self { free, bound: Rating::MAX, list: Vec::new() }
    }

    pub fn offer(&mut self, deduction: Deduction) {
        let is_idle = matches!(&deduction.effect, Effect::Remove(marks) if marks.is_empty());
        if deduction.rating <= self.bound && !is_idle {
            self.bound = deduction.rating.max(self.free);
            self.list.push(deduction);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn least_complexity(&self) -> Option<usize> {
        self.list.iter().map(|deduction| deduction.complexity).min()
    }

    /// Whether something free has been found, so that a costly search for more can wait.
    pub fn has_free(&self) -> bool {
        !self.is_empty() && self.bound == self.free
    }

    /// The most complexity that is of interest in a chain whose rating starts at `base`.
    pub fn complexity_limit(&self, base: Rating) -> usize {
        /// Beyond this the limit is millions of facts, which no chain has.
        const MOST_TENTHS: u8 = 40;
        match self.bound.tenths().checked_sub(base.tenths()) {
            _ if self.bound == Rating::MAX => most_complexity(MOST_TENTHS.into()),
            Some(tenths) => most_complexity(tenths.min(MOST_TENTHS).into()),
            None => 0,
        }
    }

    /// The deductions, from the cheapest. Of those from uniqueness there is only the first, because
    /// it may remove a mark that the next one needs.
    pub fn finish(mut self) -> Vec<Deduction> {
        self.list.retain(|deduction| deduction.rating <= self.bound);
        self.list.sort_by_cached_key(|it| (it.rating, it.complexity, it.reason.uniqueness_type()));
        if self.list.first().is_some_and(|first| first.reason.uniqueness_type().is_some()) {
            self.list.truncate(1);
        }
        self.list
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Pattern(Pattern),
    /// Each fact leads to the next, and the last to the first.
    Cycle(Vec<Fact>),
    /// The mark, if on, leads to itself being off.
    Chain(Links, Mark),
    /// The argument proves the fact.
    Forcing(Logic, Argument, Fact),
}

impl Reason {
    /// The usual number, from 1 to 4, of an argument from uniqueness.
    pub fn uniqueness_type(&self) -> Option<u8> {
        let Self::Pattern(Pattern { shape: Shape::Deadly { exits, escape }, .. }) = *self else {
            return None;
        };
        Some(match escape {
            Escape::Plain if !has_several(exits) => 1,
            Escape::Plain => 2,
            Escape::NakedSet { .. } | Escape::HiddenSet { .. } => 3,
            Escape::Lock { .. } => 4,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub cells: Cells,
    pub digits: Nine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    LastCell {
        unit: usize,
    },
    HiddenSingle {
        unit: usize,
    },
    NakedSingle,
    Lock {
        unit: usize,
    },
    DirectLock {
        unit: usize,
        single_in: usize,
    },
    NakedSet {
        unit: usize,
    },
    HiddenSet {
        unit: usize,
    },
    DirectHiddenSet {
        unit: usize,
    },
    /// `bases` and `covers` are sets of units.
    Fish {
        bases: u32,
        covers: u32,
    },
    Wing {
        pivot: usize,
    },
    /// One of the `exits` holds an extra digit, or else the solution is not unique.
    Deadly {
        exits: Cells,
        escape: Escape,
    },
    Aligned {
        victim: Mark,
        excluders: Cells,
    },
}

/// How the exits of a deadly pattern lead to a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// There is one exit, or one extra digit.
    Plain,
    /// The exits act as one cell of a naked set with these others.
    NakedSet { unit: usize, others: Cells, digits: Nine },
    /// The exits act as one cell of a hidden set with these others.
    HiddenSet { unit: usize, others: Cells, digits: Nine },
    /// The two exits are the only places of a digit in a unit.
    Lock { unit: usize, digit: usize },
}

/// Where a chain may find the last mark of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// In units, so that the chain keeps to one digit.
    X,
    /// In cells.
    Y,
    Mixed,
}

/// What may follow from an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// The singles of the assumption's own digit.
    Nishio,
    /// Only the links that the position had before the assumption.
    Static,
    /// All singles, and with each `depth` above 0 a further kind of deduction.
    Dynamic { depth: usize },
}

impl Logic {
    /// The rating of the shortest chains.
    pub const fn base(self) -> Rating {
        /// Each depth adds half a point.
        const TENTHS_PER_DEPTH: usize = 5;
        match self {
            Self::Nishio => Rating::of(Technique::Nishio),
            Self::Static => Rating::of(Technique::CellForcingChains),
            Self::Dynamic { depth } => {
                Rating::of(Technique::DynamicChains).plus(depth * TENTHS_PER_DEPTH)
            }
        }
    }

    /// The technique of an argument, or the first of those with this logic.
    pub const fn technique(self, argument: Option<Argument>) -> Technique {
        match (self, argument) {
            (Self::Nishio, _) => Technique::Nishio,
            (Self::Static, Some(Argument::Cases(Group::Unit { .. }))) => {
                Technique::UnitForcingChains
            }
            (Self::Static, _) => Technique::CellForcingChains,
            (Self::Dynamic { depth: 0 }, _) => Technique::DynamicChains,
            (Self::Dynamic { depth: 1 }, _) => Technique::DynamicChainsPlusPatterns,
            (Self::Dynamic { depth: 2 }, _) => Technique::NestedChains,
            (Self::Dynamic { depth: 3 }, _) => Technique::NestedForcingChains,
            (Self::Dynamic { .. }, _) => Technique::NestedDynamicChains,
        }
    }
}

/// How forcing chains prove a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Its opposite leads to some mark being both on and off.
    Contradiction,
    /// It follows whether this mark is on or off.
    EitherWay(Mark),
    /// It follows from each mark of this group.
    Cases(Group),
}
