//! Giving a jigsaw the map that follows its givens.
//!
//! When the jigsaw rule is chosen, a puzzle with no regions of its own takes the next grid for its
//! map. That grid is never an answer or a record.

use numplace_core::{Board, Regions};

use super::{Answers, GridForm, LastRecord, Pairing, keeps_half_the_clues};
use crate::draft::{Clues, Draft};
use crate::malformed::{Cause, Confidence, Malformed};
use crate::record::{Answer, Record, is_nearly_full};
use crate::regions::as_map;

/// What the next grid is expected to be.
pub(super) enum MapSearch {
    /// Givens, or an answer.
    Idle,
    /// The map of these givens.
    For(Box<Record>, GridForm),
    /// The map of givens that were refused.
    ForDamaged,
}

impl Pairing {
    pub(super) fn awaits_map(&self) -> bool {
        matches!(self.map_search, MapSearch::For(..))
    }

    /// Adds a grid, which may be givens, a map or an answer.
    pub(super) fn add_to_jigsaw(&mut self, mut record: Record, form: GridForm) {
        let is_bare: bool = record.own_rules.is_none() && record.puzzle.marks().is_none();
        let (may_be_map, grid): (bool, &Board) =
            (is_bare && !self.is_announced, record.puzzle.givens());
        match std::mem::replace(&mut self.map_search, MapSearch::Idle) {
            MapSearch::For(givens, _) if may_be_map && is_map_of(&givens, grid) => {
                return self.add_with_map(*givens, grid, record.line);
            }
            MapSearch::For(givens, _) => self.refuse_without_map(&givens),
            MapSearch::ForDamaged if may_be_map && is_nearly_full(grid) => return,
            MapSearch::ForDamaged | MapSearch::Idle => {}
        }
        // In `givens,map,answer`, the answer is read as a second record on the line.
        self.is_announced |=
            matches!(self.last, LastRecord::Unanswered(line, _) if line == record.line);
        if self.take_if_answer(&record, form) {
            return;
        }
        if record.puzzle.geometry().regions().is_some() {
            self.add_puzzle(record);
        } else if let Some(map) = take_map_beside(&mut record) {
            let line: u64 = record.line;
            self.add_with_map(record, &map, line);
        } else {
            self.map_search = MapSearch::For(Box::new(record), form);
        }
    }

    /// Adds `damage`. If it stands where a map should, the waiting givens are refused with it.
    pub(super) fn add_jigsaw_damage(&mut self, damage: Malformed, confidence: Confidence) {
        match std::mem::replace(&mut self.map_search, MapSearch::Idle) {
            // On one line, a damaged map has no blanks and so low confidence. With high confidence,
            // the damage is the next puzzle.
            MapSearch::For(givens, form)
                if form == GridForm::Rows || confidence == Confidence::Low =>
            {
                self.refuse(Malformed { start: givens.line, ..damage }, Confidence::High);
            }
            search => {
                if let MapSearch::For(givens, _) = search {
                    self.refuse_without_map(&givens);
                }
                let is_answer = self.is_announced
                    || (self.answers == Answers::Following
                        && matches!(self.last, LastRecord::Unanswered(..)));
                self.refuse(damage, confidence);
                if !is_answer {
                    self.map_search = MapSearch::ForDamaged;
                }
            }
        }
    }

    pub(super) fn give_up_on_map(&mut self) {
        if let MapSearch::For(givens, _) = std::mem::replace(&mut self.map_search, MapSearch::Idle)
        {
            self.refuse_without_map(&givens);
        }
    }

    fn refuse_without_map(&mut self, givens: &Record) {
        self.refuse(Malformed::new(givens.line, Cause::NoMap), Confidence::High);
        self.last = LastRecord::Damaged;
    }

    fn add_with_map(&mut self, givens: Record, map: &Board, map_line: u64) {
        let Record { line, puzzle, own_rules, answer, fields, .. } = givens;
        let clues: Clues = match puzzle.marks() {
            Some(marks) => Clues::PencilMarks(puzzle.size(), marks.into()),
            None => Clues::Givens(puzzle.givens().clone()),
        };
        let regions = Some(Regions::new(puzzle.size(), map.digits()).map_err(Cause::from));
        let draft = Draft { clues, rules: own_rules, regions, answer, fields };
        match draft.settle(line, self.rules) {
            Ok(record) => self.add_puzzle(record),
            Err(cause) => {
                self.refuse(Malformed { start: line, line: map_line, cause }, Confidence::High);
                self.last = LastRecord::Damaged;
            }
        }
    }
}

/// Whether `grid` is meant as the map of `givens`, however wrongly. It is not if it has many
/// blanks, as the next puzzle has, or if it keeps most of the givens, as their answer does.
fn is_map_of(givens: &Record, grid: &Board) -> bool {
    let clues: &Board = givens.puzzle.givens();
    as_map(grid).is_some() || (is_nearly_full(grid) && !keeps_half_the_clues(grid, clues))
}

/// Takes the map from a line such as `givens,map`, where it was read as the answer.
fn take_map_beside(givens: &mut Record) -> Option<Board> {
    let map: Board = givens.answer_board().filter(|grid| as_map(grid).is_some())?.clone();
    givens.answer = Answer::Absent;
    Some(map)
}
