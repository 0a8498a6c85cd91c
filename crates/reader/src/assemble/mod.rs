//! Assembling scanned lines into records. This must go in order, so whole runs pass untouched.

mod boundary;
mod cut;
mod pile;
mod rhythm;
mod role;
mod window;

use numplace_core::Grid;

use super::classify::{Row, Spacing, Style, Text};
use super::malformed::{Cause, Confidence, Malformed};
use super::pairing::Pairing;
use super::passed_over::{GridWatch, Place};
use super::record::{Entry, Record};
use super::scan::{LineGroup, PackedRows, ScannedLines};
pub use pile::Pause;
use pile::{Pile, Prospect, Taken};
use window::LOOKAHEAD;

/// What the last line with content was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    /// There has been none.
    Nothing,
    OneLinePuzzle,
    /// Unexplained text on this line, after a one-line puzzle.
    Interruption(u64),
    BinaryData,
    Other,
}

/// What the lines of text so far say of the next one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// There have been none, so text between two puzzles has probably replaced one.
    BareList,
    /// The last was a header, so text between two puzzles is a row that has lost fields.
    Table,
    Titled,
}

pub(super) struct Assembler {
    /// The next step, which takes all that is assembled.
    pub(super) pairing: Pairing,
    /// The lines of the blocks so far.
    lines: u64,
    /// What follows the last group.
    spacing: Spacing,
    pile: Pile,
    grid_watch: GridWatch,
    /// Lines that are rows if a sure row follows them, and else puzzles. With the lines before.
    undecided: Vec<(Row, Vec<Entry>, u64)>,
    previous: Previous,
    setting: Setting,
    /// Whether the source is meant to hold puzzles, so that 81 dashes at its top are one.
    expects_puzzles: bool,
}

impl Assembler {
    pub(super) fn new(pairing: Pairing, expects_puzzles: bool) -> Self {
        Self {
            pairing,
            lines: 0,
            spacing: Spacing::default(),
            pile: Pile::default(),
            grid_watch: GridWatch::default(),
            undecided: Vec::new(),
            previous: Previous::Nothing,
            setting: Setting::BareList,
            expects_puzzles,
        }
    }

    pub(super) fn is_after_one_line_puzzle(&self) -> bool {
        self.previous == Previous::OneLinePuzzle && self.pile.len() == 0
    }

    pub(super) fn add(&mut self, scanned: ScannedLines) {
        let screening = &mut self.pairing.screening;
        if scanned.has_content {
            screening.note_content();
        }
        self.grid_watch.add(scanned.passed_over, self.lines, |notice| screening.add_notice(notice));
        for group in scanned.groups {
            let above = std::mem::take(&mut self.spacing);
            match group {
                LineGroup::Rows(rows) => self.add_rows(rows, above),
                LineGroup::Packed(rows) => self.add_packed(&rows, above),
                LineGroup::RowOrPuzzles(row, entries) => self.add_undecided(row, entries, above),
                LineGroup::Grids(entries) => {
                    self.close_pile();
                    self.add_run(entries, self.lines);
                }
                LineGroup::Puzzles(entries) => {
                    self.close_pile();
                    self.add_puzzles(entries, self.lines);
                }
                LineGroup::Answer(line, answer) => {
                    self.close_pile();
                    self.pairing.add_answer(self.lines + line, *answer);
                }
                LineGroup::Text(line, Text::Rule, _) if self.is_list_of_puzzles() => {
                    self.add_puzzles(vec![Ok(Record::new(line, Grid::EMPTY))], self.lines);
                }
                LineGroup::Text(line, text, within) => {
                    self.close_pile();
                    let is_apart =
                        text == Text::Prose && above.empty_lines | within.empty_lines > 0;
                    self.add_text(self.lines + line, if is_apart { Text::Heading } else { text });
                }
                LineGroup::Damage(line, cause, confidence) => {
                    self.close_pile();
                    self.add_damage(Malformed::new(self.lines + line, cause), confidence);
                }
            }
        }
        self.spacing.add(scanned.spacing);
        self.lines += scanned.lines;
    }

    /// Gives out the grids that are sure, since the source's writer may be waiting for an answer.
    pub(super) fn pause(&mut self, pause: Pause) {
        if pause == Pause::Long {
            self.settle_as_puzzles();
        }
        self.drain_pile(Prospect::Paused(pause, self.spacing));
    }

    /// The source has ended.
    pub(super) fn finish(&mut self) {
        if self.previous == Previous::Nothing {
            self.pile.restore_trimmed_rows(self.spacing);
        }
        self.close_pile();
        if self.setting == Setting::Table {
            self.refuse_interruption();
        }
    }

    fn is_list_of_puzzles(&self) -> bool {
        let opens_list = self.previous == Previous::Nothing && self.expects_puzzles;
        self.is_after_one_line_puzzle() || (opens_list && self.pile.len() == 0)
    }

    fn add_rows(&mut self, mut rows: Vec<Row>, above: Spacing) {
        if let Some(first) = rows.first_mut() {
            first.above.add(above);
        }
        for (row, _, lines_before) in self.undecided.drain(..) {
            self.pairing.screening.add_notice(Place::Comment.notice(row.line + lines_before));
            self.pile.extend(vec![row], lines_before);
        }
        self.pile.extend(rows, self.lines);
        self.drain_pile(Prospect::Soon);
    }

    /// Only the two ends of packed rows bear on other lines, so only they go through the pile.
    fn add_packed(&mut self, rows: &PackedRows, mut above: Spacing) {
        let mut piled = 0;
        while piled < rows.len() && (piled == 0 || self.pile.len() > piled) {
            let more = piled..rows.len().min(piled + LOOKAHEAD + 1);
            piled = more.end;
            self.add_rows(rows.rows(more), std::mem::take(&mut above));
        }
        if rows.len() - piled >= LOOKAHEAD {
            let start = piled - self.pile.len();
            self.pile.take_back();
            piled = start + (rows.len() - start - 11) / 9 * 9;
            let record = |first: usize| {
                Some(Ok(Record::new(rows.first_line + first as u64, rows.grid(first)?)))
            };
            let mut entries = Vec::with_capacity((piled - start) / 9);
            entries.extend((start..piled).step_by(9).filter_map(record));
            self.add_run(entries, self.lines);
        }
        self.add_rows(rows.rows(piled..rows.len()), Spacing::default());
    }

    /// Among rows, such a line is a row. No grid has nine of them.
    fn add_undecided(&mut self, mut row: Row, entries: Vec<Entry>, above: Spacing) {
        if self.pile.len() > 0 && self.undecided.is_empty() && !self.pile.len().is_multiple_of(9) {
            self.pairing.screening.add_notice(Place::Comment.notice(row.line + self.lines));
            return self.add_rows(vec![row], above);
        }
        row.above.add(above);
        let is_list = self.is_after_one_line_puzzle();
        self.undecided.push((row, entries, self.lines));
        if is_list || self.undecided.len() == 9 {
            self.settle_as_puzzles();
        }
    }

    fn settle_as_puzzles(&mut self) {
        for (_, entries, lines_before) in std::mem::take(&mut self.undecided) {
            self.close_pile();
            self.add_puzzles(entries, lines_before);
        }
    }

    fn add_puzzles(&mut self, entries: Vec<Entry>, lines_before: u64) {
        self.refuse_interruption();
        self.pairing.add_run(entries, lines_before);
        self.previous = Previous::OneLinePuzzle;
    }

    fn refuse_interruption(&mut self) {
        if let Previous::Interruption(line) = self.previous {
            let cause =
                if self.setting == Setting::Table { Cause::EmptyColumn } else { Cause::Text };
            self.pairing.add_damage(Malformed::new(line, cause), Confidence::Clear);
            self.previous = Previous::Other;
        }
    }

    fn add_run(&mut self, entries: Vec<Entry>, lines_before: u64) {
        self.pairing.add_run(entries, lines_before);
        self.end_list();
    }

    /// A grid of several lines has come, which ends any table.
    fn end_list(&mut self) {
        self.previous = Previous::Other;
        if self.setting == Setting::Table {
            self.setting = Setting::Titled;
        }
    }

    fn add_text(&mut self, line: u64, text: Text) {
        let may_interrupt = text == Text::Prose && self.setting != Setting::Titled;
        let is_in_table = self.setting == Setting::Table && self.previous != Previous::BinaryData;
        if may_interrupt && (self.previous == Previous::OneLinePuzzle || is_in_table) {
            self.refuse_interruption();
            self.previous = Previous::Interruption(line);
        } else if self.previous != Previous::BinaryData {
            self.setting = if text == Text::Header { Setting::Table } else { Setting::Titled };
            self.previous = Previous::Other;
            self.pairing.add_title(text == Text::AnswerTitle);
        }
    }

    fn add_damage(&mut self, damage: Malformed, confidence: Confidence) {
        if self.setting == Setting::Table {
            self.refuse_interruption();
        }
        let is_binary = matches!(damage.cause, Cause::Binary(_));
        if self.previous != Previous::BinaryData || confidence == Confidence::Clear {
            self.pairing.add_damage(damage, confidence);
            self.previous = if is_binary { Previous::BinaryData } else { Previous::Other };
        }
    }

    fn close_pile(&mut self) {
        self.drain_pile(Prospect::Never);
        self.pile.restart();
        self.settle_as_puzzles();
    }

    fn drain_pile(&mut self, prospect: Prospect) {
        while let Some(taken) = self.pile.next(prospect) {
            match taken {
                Taken::Grid(record) => self.pairing.add_grid(record),
                Taken::Damage(damage, confidence) => self.pairing.add_damage(damage, confidence),
                Taken::NoRow(row) => {
                    self.add_no_row(&row);
                    continue;
                }
            }
            self.end_list();
        }
    }

    /// A bare number may head any puzzle, except in a table.
    fn add_no_row(&mut self, row: &Row) {
        let is_text = match self.setting {
            _ if row.is_blank() || self.pairing.is_announced() => false,
            Setting::Table => row.above.empty_lines == 0,
            _ => {
                self.previous == Previous::Nothing
                    || (row.flaw.is_some() && row.style != Style::Trimmed)
            }
        };
        if is_text {
            self.add_text(row.line, Text::Prose);
        }
    }
}
