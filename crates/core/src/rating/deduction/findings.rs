//! Deductions, their cost, and the choice among them.

use super::reason::{Pattern, Reason};
use crate::rating::position::{Fact, Mark, Marks, Position, Topology};
use crate::rating::scale::Rating;
use crate::rating::technique::Technique;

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

    /// The part that is news in `position`, if there is any.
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
    /// The rating so far, up to which deductions are free.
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
