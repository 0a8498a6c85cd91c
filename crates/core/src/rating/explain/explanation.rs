//! Choosing each step.

use std::collections::VecDeque;
use std::iter::FusedIterator;
use std::time::Duration;

use super::describe::describe;
use super::names::Names;
use super::step::Step;
use crate::cancel::Cancel;
use crate::canonical::Transform;
use crate::geometry::Rules;
use crate::puzzle::Grid;
use crate::rating::chains::Reasoner;
use crate::rating::deduction::{Deduction, Findings};
use crate::rating::ladder::Rung;
use crate::rating::path::{Halt, Path};
use crate::rating::position::{Board, Marks, Table};
use crate::rating::scale::Rating;
use crate::rating::watch::Watch;

/// The [`Step`]s that solve a puzzle, each found when it is asked for. The hardest has the
/// puzzle's rating.
///
/// The rater's timeout counts only the time that is spent on finding steps.
#[derive(Clone, Debug)]
pub struct Explanation {
    walk: Box<Walk>,
    rules: Rules,
    names: Names,
    time_left: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Explanation {
    pub(in crate::rating) fn new(
        puzzle: &Grid,
        solution: &Grid,
        rules: Rules,
        timeout: Option<Duration>,
        cancel: Option<Cancel>,
    ) -> Self {
        let transform = Transform::to_canonical(puzzle, rules);
        let puzzle = transform.apply(puzzle);
        let walk = Box::new(Walk {
            board: Board::new(&puzzle, rules),
            solution: Marks::of(&transform.apply(solution)),
            guide: Path::new(&puzzle, rules),
            is_guide_stuck: false,
            trail: VecDeque::new(),
        });
        Self {
            walk,
            rules,
            names: Names::new(transform.inverse(), rules),
            time_left: timeout,
            cancel,
        }
    }

    /// Whether the steps so far solve the puzzle. If they end without that, the rater was stopped.
    pub fn is_finished(&self) -> bool {
        self.walk.board.is_solved()
    }

    /// The rules that the steps follow.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let watch = Watch::start(self.time_left, self.cancel.as_ref());
        if self.is_finished() || watch.is_stopped() {
            return None;
        }
        let step = self.walk.choose(watch).and_then(|(deduction, board)| {
            let step = describe(&deduction, &Table::new(&board), &self.names, &Reasoner(watch));
            (!watch.is_stopped()).then(|| {
                deduction.effect.apply(&mut self.walk.board);
                step
            })
        });
        self.time_left = watch.time_left();
        step
    }
}

impl FusedIterator for Explanation {}

/// A walk that takes the easiest step each time, behind the path that rates the puzzle.
///
/// Now and then one step spoils another, so two orders of steps can differ in their hardest. The
/// walk therefore removes nothing that its guide has not, and where it finds no such step within
/// the guide's rating, it takes one of the guide's. So both raise the rating in the same positions.
#[derive(Clone, Debug)]
struct Walk {
    board: Board,
    solution: Marks,
    guide: Path,
    /// Whether the guide's next round raises its rating.
    is_guide_stuck: bool,
    /// The guide's deductions that the walk may not have made yet, each with its position.
    trail: VecDeque<(Deduction, Board)>,
}

impl Walk {
    /// The next deduction and the position in which it was found, unless the watch stops it.
    fn choose(&mut self, watch: Watch) -> Option<(Deduction, Board)> {
        if let Some(easiest) = self.easiest(watch)
            && self.guide_makes(&easiest, watch)
        {
            return Some((easiest, self.board));
        }
        while !watch.is_stopped() {
            while let Some((deduction, board)) = self.trail.pop_front() {
                if let Some(effect) = deduction.effect.news(&self.board) {
                    return Some((Deduction { effect, ..deduction }, board));
                }
            }
            self.advance_guide(Rating::MAX, watch).ok()?;
        }
        None
    }

    /// The easiest deduction, if it is within the guide's rating.
    fn easiest(&self, watch: Watch) -> Option<Deduction> {
        let (table, limit) = (Table::new(&self.board), self.guide.difficulty.rating);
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
    fn guide_makes(&mut self, deduction: &Deduction, watch: Watch) -> bool {
        while deduction.effect.news(&self.guide.board).is_some() {
            if self.is_guide_stuck
                || self.advance_guide(self.guide.difficulty.rating, watch).is_err()
            {
                return false;
            }
        }
        true
    }

    fn advance_guide(&mut self, limit: Rating, watch: Watch) -> Result<(), Halt> {
        let board = self.guide.board;
        let round = self.guide.advance(&self.solution, limit, watch);
        self.is_guide_stuck = round.is_err();
        self.trail.extend(round?.into_iter().map(|deduction| (deduction, board)));
        Ok(())
    }
}
