//! Giving a puzzle the answer that follows it.

use numplace_core::{Grid, Rules};

use super::malformed::{Cause, Confidence, Malformed};
use super::record::{ANSWER_CLUES, Answer, Entry, Record};
use super::screening::Screening;
use crate::value::keeps_clues;

/// What becomes of answers that stand apart from their puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Those under a title such as `Solution` are dropped, so no puzzle need wait.
    Dropped,
    /// Those under such a title are paired.
    Titled,
    /// Every full grid after a puzzle is.
    Following,
}

/// What the last record was.
#[derive(Clone, Copy)]
enum Last {
    Nothing,
    /// A puzzle on this line that has no answer yet.
    Open(u64, Grid),
    Damaged,
    Closed,
}

pub(super) struct Pairing {
    /// The next step, which takes the records.
    pub(super) screening: Screening,
    pub(super) answers: Answers,
    last: Last,
    /// The last record, while it waits for an answer.
    held: Option<Record>,
    /// Whether a title has announced that the next grid is an answer.
    is_announced: bool,
    /// Whether the puzzle before the last was followed by its answer, if there was one.
    was_answered: Option<bool>,
}

impl Pairing {
    pub(super) fn new(screening: Screening, answers: Answers) -> Self {
        let last = Last::Nothing;
        Self { screening, answers, last, held: None, is_announced: false, was_answered: None }
    }

    pub(super) fn is_announced(&self) -> bool {
        self.is_announced
    }

    pub(super) fn add_title(&mut self, announces_answer: bool) {
        self.is_announced = announces_answer && !matches!(self.last, Last::Nothing);
        self.screening.note_text();
    }

    pub(super) fn add_damage(&mut self, damage: Malformed, confidence: Confidence) {
        let is_answer = matches!(self.last, Last::Open(..)) && self.answers == Answers::Following;
        self.release();
        self.last = if is_answer { Last::Closed } else { Last::Damaged };
        self.is_announced = false;
        self.screening.add_damage(damage, confidence);
    }

    /// Adds a grid of several lines. A full one under an answer's title is never a record.
    #[inline]
    pub(super) fn add_grid(&mut self, record: Record) {
        let is_answer = self.is_announced && record.puzzle().is_full();
        if !self.takes_as_answer(&record) && !is_answer {
            self.add_puzzle(record);
        }
    }

    /// Adds records whose line numbers lack `lines_before`. Only the two ends need a look.
    pub(super) fn add_run(&mut self, mut run: Vec<Entry>, lines_before: u64) {
        let placed = |record: Record| Record { line: record.line + lines_before, ..record };
        if self.answers == Answers::Following || self.is_announced {
            for record in run.into_iter().flatten().map(placed) {
                if !self.takes_as_answer(&record) {
                    self.add_puzzle(record);
                }
            }
        } else if let Some(Ok(last)) = run.pop() {
            if !run.is_empty() {
                self.release();
                self.was_answered = Some(false);
                self.screening.add_run(run, lines_before);
            }
            self.add_puzzle(placed(last));
        }
    }

    /// Pairs `answer` with the last puzzle, if it belongs to it. Returns whether it does.
    pub(super) fn add_answer(&mut self, line: u64, answer: Grid) -> bool {
        let Last::Open(puzzle_line, puzzle) = self.last else { return false };
        // A book lists its answers after all of its puzzles.
        let is_next = self.answers == Answers::Following || self.was_answered != Some(false);
        let kept = std::iter::zip(puzzle.digits(), answer.digits())
            .filter(|&(a, b)| *a != 0 && a == b)
            .count();
        if !is_next && 2 * kept < puzzle.clues() {
            return false;
        }
        (self.last, self.was_answered) = (Last::Closed, Some(true));
        let solves = || {
            answer.is_full()
                && keeps_clues(&answer, &puzzle)
                && answer.conflict(Rules::Classic).is_none()
        };
        match self.held.take() {
            Some(record) => self.screening.add(Record { answer: answer.into(), ..record }),
            // A long silence let the puzzle go. A wrong answer must not pass for that.
            None if self.holds() && !solves() => {
                let damage = Malformed::new(line, Cause::LateAnswer(puzzle_line));
                self.screening.add_damage(damage, Confidence::Clear);
            }
            None => {}
        }
        true
    }

    /// Lets the last puzzle go, unless the source has shown that its answer will come.
    pub(super) fn stop_waiting(&mut self) {
        let is_promised = self.is_announced || self.was_answered == Some(true);
        if !is_promised && self.answers != Answers::Following {
            self.release();
        }
    }

    pub(super) fn release(&mut self) {
        if let Some(record) = self.held.take() {
            self.screening.add(record);
        }
    }

    fn holds(&self) -> bool {
        matches!(self.answers, Answers::Titled | Answers::Following)
    }

    #[inline]
    fn takes_as_answer(&mut self, record: &Record) -> bool {
        let is_announced = std::mem::take(&mut self.is_announced);
        let is_candidate = (is_announced || self.answers == Answers::Following)
            && record.answer == Answer::Absent
            && record.puzzle().clues() >= ANSWER_CLUES;
        is_candidate
            && match self.last {
                Last::Open(_, puzzle) => {
                    (is_announced || !puzzle.is_full())
                        && self.add_answer(record.line, *record.puzzle())
                }
                Last::Damaged => {
                    self.last = Last::Closed;
                    true
                }
                Last::Nothing | Last::Closed => false,
            }
    }

    #[inline]
    fn add_puzzle(&mut self, record: Record) {
        self.release();
        if matches!(self.last, Last::Open(..)) {
            self.was_answered = Some(false);
        }
        let is_open = record.answer == Answer::Absent;
        self.last = if is_open { Last::Open(record.line, *record.puzzle()) } else { Last::Closed };
        if is_open && self.holds() {
            self.held = Some(record);
        } else {
            self.screening.add(record);
        }
    }
}
