//! Step three: classified lines become records. This is the only step that must go in order.

mod boundary;
mod doubt;
mod entries;
mod grid;
mod pile;
mod window;

use super::classify::{Context, Piece, Row, Scan, Spacing, Stack, Text};
use super::decode::Block;
use super::record::{Cause, Entry, Likeness, Malformed, Record};
use crate::puzzle::Grid;
pub(crate) use entries::Entries;
use pile::{Pile, Reading};
use window::LOOKAHEAD;

/// Faint damage beyond this much is held back only as a number.
const MOST_HELD: usize = 10_000;

/// What to make of a source that shows nothing like a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expectation {
    /// It is malformed, even if empty.
    Puzzles,
    /// It is malformed, unless it has only comments and empty lines.
    Stream,
    /// It yields nothing.
    Anything,
}

/// What the last line with content was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Other,
    OneLinePuzzle,
    /// Unexplained text on this line, after a one-line puzzle.
    Interruption(u64),
    BinaryData,
}

pub(crate) struct Assembler {
    expectation: Expectation,
    context: Context,
    /// The lines of the blocks so far.
    lines: u64,
    /// What follows the last piece.
    spacing: Spacing,
    pile: Pile,
    previous: Previous,
    /// Whether the next grid is announced as a solution.
    answer_follows: bool,
    /// Whether the source has had a line that is neither part of a record nor a comment.
    has_text: bool,
    has_yielded: bool,
    /// Faint damage, held back while the source may still prove to be no puzzle file.
    held: Vec<Malformed>,
    ready: Entries,
}

impl Assembler {
    pub(crate) fn new(context: Context, expectation: Expectation) -> Self {
        Self {
            expectation,
            context,
            lines: 0,
            spacing: Spacing::default(),
            pile: Pile::default(),
            previous: Previous::Other,
            answer_follows: false,
            has_text: false,
            has_yielded: false,
            held: Vec::new(),
            ready: Entries::default(),
        }
    }

    /// The context in which the next block must be scanned.
    pub(crate) fn context(&self) -> Context {
        self.context
    }

    /// The records that are complete and have not been taken.
    pub(crate) fn take(&mut self) -> Entries {
        std::mem::take(&mut self.ready)
    }

    pub(crate) fn add_block(&mut self, block: &Block) {
        self.add_scan(Scan::new(block, self.context));
    }

    pub(crate) fn add_scan(&mut self, scan: Scan) {
        for piece in scan.pieces {
            let above: Spacing = std::mem::take(&mut self.spacing);
            match piece {
                Piece::Rows(rows) => self.add_rows(rows, above),
                Piece::Stack(stack) => self.add_stack(&stack, above),
                Piece::Grids(entries) => {
                    self.close_pile();
                    self.add_run(entries);
                }
                Piece::Puzzles(entries) => self.add_puzzles(entries),
                Piece::Text(line, Text::Rule, _) if self.is_list_of_puzzles() => {
                    self.add_puzzles(vec![Ok(Record::new(line, Grid::EMPTY))]);
                }
                Piece::Text(line, Text::Prose, within)
                    if above.empty_lines > 0 || within.empty_lines > 0 =>
                {
                    self.add_text(self.lines + line, Text::Heading);
                }
                Piece::Text(line, text, _) => self.add_text(self.lines + line, text),
                Piece::Damage(line, cause, likeness) => {
                    self.add_damage(self.lines + line, cause, likeness)
                }
            }
        }
        self.spacing.add(scan.spacing);
        self.lines += scan.lines;
        self.context = scan.context;
    }

    /// The source has nothing more for now, and its writer may be waiting for an answer.
    pub(crate) fn pause(&mut self) {
        if self.pile.looks_complete(self.spacing) {
            self.drain_pile(true);
        }
    }

    /// The source has ended. Returns whether it yielded anything.
    pub(crate) fn finish(&mut self) -> bool {
        if !self.has_yielded && !self.has_text {
            self.pile.restore_trimmed_rows(self.spacing);
        }
        self.close_pile();
        let is_all_damage: bool =
            !self.has_text && self.held.iter().all(|damage| damage.cause.is_only_cells());
        if is_all_damage && !self.held.is_empty() {
            self.release_held();
        }
        let must_yield: bool = match self.expectation {
            Expectation::Puzzles => true,
            Expectation::Stream => self.has_text,
            Expectation::Anything => false,
        };
        if must_yield && !self.has_yielded {
            self.refuse(Malformed::new(1, Cause::NoPuzzle), Likeness::Clear);
        }
        self.has_yielded
    }

    /// The source failed. What was read until then still counts.
    pub(crate) fn fail(&mut self, error: std::io::Error) {
        self.close_pile();
        self.release_held();
        self.ready.push(Err(error.into()));
    }

    fn is_list_of_puzzles(&self) -> bool {
        let opens_source: bool =
            !self.has_text && !self.has_yielded && self.expectation != Expectation::Anything;
        self.pile.is_empty() && (opens_source || self.previous == Previous::OneLinePuzzle)
    }

    fn add_rows(&mut self, mut rows: Vec<Row>, above: Spacing) {
        if let Some(first) = rows.first_mut() {
            first.above.add(above);
        }
        self.pile.extend(rows, self.lines);
        self.drain_pile(false);
    }

    /// Only the two ends of a stack bear on other lines, so only they go through the pile.
    fn add_stack(&mut self, stack: &Stack, above: Spacing) {
        const { assert!(Stack::FEWEST_ROWS >= 2 * LOOKAHEAD) };
        self.add_rows(stack.rows(0..LOOKAHEAD + 1), above);
        let start: usize = LOOKAHEAD + 1 - self.pile.take_back();
        let end: usize = start + (stack.len() - start - 11) / 9 * 9;
        let record = |first: usize| {
            Some(Ok(Record::new(stack.first_line + first as u64, stack.grid(first)?)))
        };
        let mut entries: Vec<Entry> = Vec::with_capacity((end - start) / 9);
        entries.extend((start..end).step_by(9).filter_map(record));
        self.add_run(entries);
        self.add_rows(stack.rows(end..stack.len()), Spacing::default());
    }

    fn add_puzzles(&mut self, entries: Vec<Entry>) {
        self.close_pile();
        if let Previous::Interruption(line) = self.previous {
            self.refuse(Malformed::new(line, Cause::Text), Likeness::Clear);
        }
        self.add_run(entries);
        self.previous = Previous::OneLinePuzzle;
    }

    fn add_run(&mut self, entries: Vec<Entry>) {
        self.release_held();
        self.ready.append(entries, self.lines);
        (self.previous, self.answer_follows) = (Previous::Other, false);
    }

    /// In a bare list of puzzles, a line of text has more likely replaced a puzzle than titled one.
    fn add_text(&mut self, line: u64, text: Text) {
        self.close_pile();
        self.answer_follows = text == Text::AnswerTitle && self.has_yielded;
        if text == Text::Prose && self.previous == Previous::OneLinePuzzle && !self.has_text {
            self.previous = Previous::Interruption(line);
        } else if self.previous != Previous::BinaryData {
            (self.previous, self.has_text) = (Previous::Other, true);
        }
    }

    fn add_damage(&mut self, line: u64, cause: Cause, likeness: Likeness) {
        self.close_pile();
        let is_binary: bool = matches!(cause, Cause::Binary(_));
        if self.previous != Previous::BinaryData || likeness == Likeness::Clear {
            self.refuse(Malformed::new(line, cause), likeness);
            self.previous = if is_binary { Previous::BinaryData } else { Previous::Other };
        }
    }

    fn close_pile(&mut self) {
        self.drain_pile(true);
        self.pile.restart();
    }

    fn drain_pile(&mut self, closed: bool) {
        while let Some(reading) = self.pile.next(closed) {
            match reading {
                Reading::Grid(record) => {
                    if !(std::mem::take(&mut self.answer_follows) && record.puzzle.is_full()) {
                        self.release_held();
                        self.ready.push(Ok(record));
                    }
                    self.previous = Previous::Other;
                }
                Reading::Damage(damage, likeness) => {
                    self.refuse(damage, likeness);
                    (self.previous, self.answer_follows) = (Previous::Other, false);
                }
                Reading::NoRow(row) if row.is_blank() || self.answer_follows => {}
                Reading::NoRow(row)
                    if row.flaw.is_some() && self.previous == Previous::OneLinePuzzle =>
                {
                    self.previous = Previous::Interruption(row.line);
                }
                Reading::NoRow(_) => self.has_text |= !self.has_yielded,
            }
        }
    }

    fn refuse(&mut self, damage: Malformed, likeness: Likeness) {
        let may_be_no_puzzle_file: bool =
            self.expectation == Expectation::Anything && !self.has_yielded;
        if likeness == Likeness::Faint && may_be_no_puzzle_file {
            match self.held.get_mut(MOST_HELD) {
                Some(Malformed { cause: Cause::More(count), .. }) => *count += 1,
                Some(last) => last.cause = Cause::More(2),
                None => self.held.push(damage),
            }
            return;
        }
        self.release_held();
        self.ready.push(Err(damage.into()));
    }

    fn release_held(&mut self) {
        if !std::mem::replace(&mut self.has_yielded, true) {
            self.held.drain(..).for_each(|damage| self.ready.push(Err(damage.into())));
        }
    }
}
