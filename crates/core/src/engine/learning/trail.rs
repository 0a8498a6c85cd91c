//! What the learning search believes, in the order in which it came to believe it, and why.

use std::ops::Not;

use crate::engine::node::Solution;

/// The claim that a placement is made, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal(u16);

impl Literal {
    pub(super) fn making(placement: usize) -> Self {
        Self(placement as u16 * 2)
    }

    pub(super) fn placement(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// A number below twice the number of placements.
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A clause: literals of which at least one is true. It forces the last one that is not false.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// A guess, or a given.
    None,
    /// Two rival placements are not both made.
    Exclusion([Literal; 2]),
    /// One placement of this group is made.
    Group(u16),
    /// The learned clause with this number.
    Learned(u32),
}

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) literals: Vec<Literal>,
    /// Where in `literals` each guess stands.
    guesses: Vec<usize>,
    is_true: Vec<bool>,
    /// For each decided placement, the number of guesses made by then, and its reason.
    origins: Vec<(u16, Reason)>,
}

impl Trail {
    pub(super) fn new(placements: usize) -> Self {
        Self {
            literals: Vec::with_capacity(placements),
            guesses: Vec::new(),
            is_true: vec![false; 2 * placements],
            origins: vec![(0, Reason::None); placements],
        }
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    pub(super) fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    /// The number of guesses in force.
    pub(super) fn depth(&self) -> usize {
        self.guesses.len()
    }

    pub(super) fn depth_of(&self, literal: Literal) -> usize {
        self.origins[literal.placement()].0.into()
    }

    pub(super) fn reason_of(&self, literal: Literal) -> Reason {
        self.origins[literal.placement()].1
    }

    /// Makes `literal` true. If it is already false, the reason is a contradiction.
    pub(super) fn force(&mut self, literal: Literal, reason: Reason) -> Result<(), Reason> {
        if self.is_true(!literal) {
            return Err(reason);
        }
        if !self.is_true(literal) {
            self.push(literal, reason);
        }
        Ok(())
    }

    /// Makes an open `literal` true.
    pub(super) fn push(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal.index()] = true;
        self.origins[literal.placement()] = (self.depth() as u16, reason);
        self.literals.push(literal);
    }

    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.push(literal, Reason::None);
    }

    /// The number of literals that follow from the first `depth` guesses.
    pub(super) fn length_at(&self, depth: usize) -> usize {
        self.guesses.get(depth).copied().unwrap_or(self.literals.len())
    }

    /// Keeps only the first `depth` guesses, and what follows from them.
    pub(super) fn rewind(&mut self, depth: usize) {
        for literal in self.literals.drain(self.length_at(depth)..) {
            self.is_true[literal.index()] = false;
        }
        self.guesses.truncate(depth);
    }

    pub(super) fn to_solution<const N: usize>(&self, side: usize) -> Solution<N> {
        let mut solution: Solution<N> = Solution::BLANK;
        for literal in self.literals.iter().filter(|literal| literal.is_positive()) {
            solution.0[literal.placement() / side] = (literal.placement() % side) as u8 + 1;
        }
        solution
    }
}
