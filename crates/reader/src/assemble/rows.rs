//! How the assembler puts rows into the queue, and takes them out as grids.

use super::Assembler;
use super::cut::DECIDING_LINES;
use super::queue::{MoreRows, Taken};
use super::window::LOOKAHEAD;
use crate::classify::{Row, Spacing};
use crate::draft::{Clues, Draft};
use crate::malformed::{Confidence, Malformed};
use crate::pairing::GridForm;
use crate::passed_over::PassedText;
use crate::record::{ANSWER_CLUES, Entry, Record};
use crate::scan::PackedRows;

/// A line such as `123456789;003020600…`. It is a row with a comment if a sure row follows it, and
/// else a puzzle with an id.
pub(super) struct RowOrPuzzle {
    as_row: Row,
    as_puzzles: Vec<Entry>,
    /// The number that its line numbers lack.
    lines_before: u64,
}

impl Assembler {
    pub(super) fn add_rows(&mut self, mut rows: Vec<Row>, above: Spacing) {
        if let Some(first) = rows.first_mut() {
            first.above.add(above);
        }
        self.settle_undecided_as_rows();
        self.queue.extend(rows, self.lines);
        self.cut_grids(MoreRows::Soon);
    }

    /// Adds many plain rows. The first and the last may share a grid with other lines, so they go
    /// through the queue. Those between are cut into nines at once.
    pub(super) fn add_packed(&mut self, rows: &PackedRows, mut above: Spacing) {
        // Queue rows until no older row is left waiting.
        let mut queued: usize = 0;
        while queued < rows.len() && (queued == 0 || self.queue.len() > queued) {
            let more = queued..rows.len().min(queued + LOOKAHEAD + 1);
            queued = more.end;
            self.add_rows(rows.rows(more), std::mem::take(&mut above));
        }
        if rows.len() - queued >= LOOKAHEAD {
            let start: usize = queued - self.queue.len();
            self.queue.forget_waiting();
            // What follows the block may show that its last grid has a row too few or too many.
            let grids: usize = (rows.len() - start - DECIDING_LINES) / 9;
            queued = start + 9 * grids;
            let record = |first: usize| {
                Some(Ok(Record::new(rows.first_line + first as u64, rows.grid(first)?)))
            };
            let mut entries: Vec<Entry> = Vec::with_capacity(grids);
            entries.extend((start..queued).step_by(9).filter_map(record));
            self.add_grids(entries);
        }
        self.add_rows(rows.rows(queued..rows.len()), Spacing::default());
    }

    /// Adds a [`RowOrPuzzle`] line. Inside a grid it is a row. After a one-line puzzle it is
    /// another puzzle, and so are nine such lines together, since no grid has a puzzle in every
    /// comment.
    pub(super) fn add_undecided(&mut self, mut row: Row, entries: Vec<Entry>, above: Spacing) {
        let is_inside_grid: bool = self.undecided.is_empty() && !self.queue.len().is_multiple_of(9);
        let is_in_list: bool = self.is_after_one_line_puzzle();
        row.above.add(above);
        self.undecided.push(RowOrPuzzle {
            as_row: row,
            as_puzzles: entries,
            lines_before: self.lines,
        });
        if is_inside_grid {
            self.add_rows(Vec::new(), Spacing::default());
        } else if is_in_list || self.undecided.len() == 9 {
            self.settle_undecided_as_puzzles();
        }
    }

    fn settle_undecided_as_rows(&mut self) {
        for RowOrPuzzle { as_row, lines_before, .. } in self.undecided.drain(..) {
            self.pairing
                .screening
                .add_notice(PassedText::Comment.notice(as_row.line + lines_before));
            self.queue.extend(vec![as_row], lines_before);
        }
    }

    pub(super) fn settle_undecided_as_puzzles(&mut self) {
        for RowOrPuzzle { as_puzzles, lines_before, .. } in std::mem::take(&mut self.undecided) {
            self.end_rows();
            self.add_one_line_puzzles(as_puzzles, lines_before);
        }
    }

    /// Something other than a row has come, so all waiting rows are cut into grids.
    pub(super) fn end_rows(&mut self) {
        self.cut_grids(MoreRows::Never);
        self.settle_undecided_as_puzzles();
    }

    fn add_pencil_marks(&mut self, line: u64, marks: Clues) {
        match Draft::new(marks).settle_before_map(line, self.pairing.rules) {
            Ok(record) => self.pairing.add_grid(record),
            Err(cause) => self.pairing.add_damage(Malformed::new(line, cause), Confidence::High),
        }
    }

    /// Passes on all that the queue can be sure of.
    pub(super) fn cut_grids(&mut self, more: MoreRows) {
        // Grids that are too sparse to be answers or maps go on together, which is quicker.
        let mut puzzles: Vec<Entry> = Vec::new();
        // Only the first such run reserves room for all, or much damage would multiply the memory.
        let mut room: usize = self.queue.len() / 9;
        while let Some(taken) = self.queue.next(more) {
            if let Taken::Grid(line, grid) = taken
                && grid.clues() < ANSWER_CLUES
            {
                puzzles.reserve(std::mem::take(&mut room));
                puzzles.extend(std::iter::once_with(|| Ok(Record::new(line, grid))));
                self.end_list();
                continue;
            }
            self.pairing.add_records(std::mem::take(&mut puzzles), 0, GridForm::Rows);
            match taken {
                Taken::Grid(line, grid) => self.pairing.add_grid(Record::new(line, grid)),
                Taken::PencilMarks(line, marks) => self.add_pencil_marks(line, marks),
                Taken::Damage(damage, confidence) => self.pairing.add_damage(damage, confidence),
                Taken::NoRow(line) => {
                    self.add_filler(line);
                    continue;
                }
            }
            self.end_list();
        }
        self.pairing.add_records(puzzles, 0, GridForm::Rows);
        if matches!(more, MoreRows::Never) {
            self.queue.end_run();
        }
        for notice in self.queue.take_notices() {
            self.pairing.screening.add_notice(notice);
        }
    }
}
