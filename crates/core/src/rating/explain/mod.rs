//! The way through a puzzle that a person can follow.

mod step;
mod wording;

use std::collections::VecDeque;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::canonical::Permutation;
use crate::geometry::{CELLS, Rules};
use crate::puzzle::DigitSet;
use crate::rating::chains::Reasoner;
use crate::rating::deduction::{Deduction, Findings};
use crate::rating::path::{Halt, Path, Rung};
use crate::rating::position::{MarkTable, Marks, Position, Topology};
use crate::rating::rateable::Rateable;
use crate::rating::scale::Rating;
use crate::rating::watch::Watch;
pub use step::{Candidate, Link, Step};
use wording::{Names, describe};

/// The [`Step`]s that solve a puzzle, each found when it is asked for. The hardest has the
/// puzzle's rating.
///
/// The rater's timeout counts only the time that is spent on finding steps.
#[derive(Clone, Debug)]
pub struct Explanation {
    walk: Box<Walk>,
    names: Names,
    time_left: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Rateable<'_> {
    /// What [`Rater::explain`](crate::Rater::explain) gives.
    pub fn explain(&self) -> Explanation {
        let permutation: Permutation = self.to_canonical();
        let position: Position = self.start(&permutation);
        let walk = Box::new(Walk {
            topology: Arc::clone(&self.topology),
            position,
            solution: self.solution(&permutation),
            guide: Path::new(position, &self.topology),
            is_guide_stuck: false,
            trail: VecDeque::new(),
        });
        let names = Names::new(permutation.inverse(), Arc::clone(&self.topology));
        Explanation { walk, names, time_left: self.timeout, cancel: self.cancel.cloned() }
    }
}

impl Explanation {
    /// Whether the steps so far solve the puzzle. If they end without that, the rater was stopped.
    pub fn is_finished(&self) -> bool {
        self.walk.position.is_solved()
    }

    /// The rules that the steps follow.
    pub fn rules(&self) -> Rules {
        self.walk.topology.geometry.rules()
    }

    /// The candidates of each cell after the steps so far, in reading order. A filled cell has its
    /// digit alone.
    pub fn candidates(&self) -> [DigitSet; CELLS] {
        let Walk { position, solution, .. } = &*self.walk;
        let marks = Marks::by_digit(|digit| position.marks[digit] | solution[digit]);
        let mut candidates = [DigitSet::EMPTY; CELLS];
        for Candidate { cell, digit } in marks.iter().map(|mark| self.names.candidate(mark)) {
            let set: &mut DigitSet = &mut candidates[cell.grid_index()];
            *set = set.iter().chain([digit]).collect();
        }
        candidates
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let watch = &Watch::start(self.time_left, self.cancel.as_ref());
        if self.is_finished() || watch.is_stopped() {
            return None;
        }
        let step = self.walk.choose(watch).and_then(|(deduction, position)| {
            let table = MarkTable::new(&position, &self.walk.topology);
            let step = describe(&deduction, &table, &self.names, &Reasoner(watch));
            (!watch.is_stopped()).then(|| {
                deduction.effect.apply(&mut self.walk.position, &self.walk.topology);
                step
            })
        });
        self.time_left = watch.time_left();
        step
    }
}

impl FusedIterator for Explanation {}

/// A walk that takes the easiest step each time. Its *guide* is the path that rates the puzzle.
///
/// Now and then one step spoils another, so two orders of steps can differ in their hardest. The
/// walk therefore removes nothing that its guide has not, and where it finds no such step within
/// the guide's rating, it takes one of the guide's. So both raise the rating in the same positions.
#[derive(Clone, Debug)]
struct Walk {
    topology: Arc<Topology>,
    position: Position,
    solution: Marks,
    guide: Path,
    /// Whether the guide's next round raises its rating.
    is_guide_stuck: bool,
    /// The guide's deductions that the walk may not have made yet, each with its position.
    trail: VecDeque<(Deduction, Position)>,
}

impl Walk {
    /// The next deduction and the position in which it was found, unless the watch stops it.
    fn choose(&mut self, watch: &Watch) -> Option<(Deduction, Position)> {
        if let Some(easiest) = self.easiest(watch)
            && self.guide_makes(&easiest, watch)
        {
            return Some((easiest, self.position));
        }
        while !watch.is_stopped() {
            while let Some((deduction, position)) = self.trail.pop_front() {
                if let Some(effect) = deduction.effect.news(&self.position) {
                    return Some((Deduction { effect, ..deduction }, position));
                }
            }
            self.advance_guide(Rating::MAX, watch).ok()?;
        }
        None
    }

    /// The easiest deduction, if it is within the guide's rating.
    fn easiest(&self, watch: &Watch) -> Option<Deduction> {
        let (table, limit) =
            (MarkTable::new(&self.position, &self.topology), self.guide.difficulty.rating);
        let mut findings = Findings::new(Rating::MIN);
        for rung in Rung::all().take_while(|rung| rung.base() <= limit) {
            rung.search(&table, &self.solution, watch, &mut findings);
            if !findings.is_empty() || watch.is_stopped() {
                break;
            }
        }
        findings.finish().into_iter().next().filter(|easiest| easiest.rating <= limit)
    }

    /// Whether the guide comes to the same conclusion before it next raises its rating.
    fn guide_makes(&mut self, deduction: &Deduction, watch: &Watch) -> bool {
        while deduction.effect.news(&self.guide.position).is_some() {
            if self.is_guide_stuck
                || self.advance_guide(self.guide.difficulty.rating, watch).is_err()
            {
                return false;
            }
        }
        true
    }

    fn advance_guide(&mut self, limit: Rating, watch: &Watch) -> Result<(), Halt> {
        let position = self.guide.position;
        let round = self.guide.advance(&self.topology, &self.solution, limit, watch);
        self.is_guide_stuck = round.is_err();
        self.trail.extend(round?.into_iter().map(|deduction| (deduction, position)));
        Ok(())
    }
}
