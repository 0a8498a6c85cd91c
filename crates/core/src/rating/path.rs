//! The quick way through a puzzle, which decides its rating.
//!
//! Only a step that raises the rating has to be the cheapest there is. So a path goes in rounds,
//! and each takes all the steps of one technique that the rating so far has paid for.

use super::deduction::{Deduction, Findings};
use super::ladder::Rung;
use super::patterns::singles;
use super::position::{MarkTable, Marks, Position, Topology};
use super::scale::{Difficulty, Rating};
use super::technique::Technique::{self, *};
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
    /// It has no single that is free at the rating so far.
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

/// The rating from which other steps do all that a technique does, for free.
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
