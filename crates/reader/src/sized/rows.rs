//! Cutting rows into boards.
//!
//! A board ends at an empty line, a comment or a title, or after as many rows as it is wide. An
//! empty line may also part its bands. A board is given out only when its rows are known to end or
//! a whole board has followed it, so one with a row too many is refused and not misread.

use numplace_core::Size;

use super::cells::Cells;
use super::written::WrittenBoard;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;

/// Rows of an unknown width are refused when so many have gathered. No board has as many.
const MOST_ROWS: usize = 64;

struct RowText {
    line: u64,
    /// The cells, with a comma between them.
    text: String,
}

impl RowText {
    fn cells(&self) -> impl Iterator<Item = &str> {
        self.text.split(',')
    }

    fn width(&self) -> usize {
        self.cells().count()
    }
}

/// The rows that have not become a board yet.
#[derive(Default)]
pub(super) struct PendingRows {
    rows: Vec<RowText>,
    /// How many of them stand above the last empty line, which seemed to part two bands.
    above_gap: usize,
    /// The first line of the boards that came straight before these rows, with nothing between.
    run_start: Option<u64>,
}

impl PendingRows {
    /// Adds a row, and returns the board above it, if the row shows that to be complete.
    pub(super) fn push(
        &mut self,
        line: u64,
        text: String,
        options: &ReadOptions,
    ) -> Option<WrittenBoard> {
        self.rows.push(RowText { line, text });
        let size: Option<Size> = self.size(options);
        if self.above_gap > 0 && Some(self.rows.len() - self.above_gap) > size.and_then(band_height)
        {
            // These rows are no band, so those above the empty line were a board of their own.
            let count: usize = std::mem::take(&mut self.above_gap);
            return Some(self.take(count, options));
        }
        let count: usize = size.map_or(MOST_ROWS / 2, Size::side);
        (self.rows.len() >= 2 * count).then(|| self.take_from_run(count, options))
    }

    /// Whether the next row is a sheet's row of empty fields, straight after the first board of a
    /// run.
    pub(super) fn may_be_separator(&self, text: &str, options: &ReadOptions) -> bool {
        text.bytes().all(|byte| byte == b',')
            && self.run_start.is_none()
            && self.size(options).is_some_and(|size| size.side() == self.rows.len())
    }

    /// Takes note of an empty line or a comment, and returns the board that it ends.
    pub(super) fn gap(&mut self, options: &ReadOptions) -> Option<WrittenBoard> {
        let (count, size) = (self.rows.len(), self.size(options));
        let is_band = |size: Size| {
            count < size.side()
                && (count == self.above_gap || Some(count - self.above_gap) == band_height(size))
        };
        if self.run_start.is_none() && size.is_some_and(is_band) {
            self.above_gap = count;
            return None;
        }
        self.end(options)
    }

    /// Ends the rows, and returns their board.
    pub(super) fn end(&mut self, options: &ReadOptions) -> Option<WrittenBoard> {
        let board = (!self.rows.is_empty()).then(|| self.take(self.rows.len(), options));
        (self.above_gap, self.run_start) = (0, None);
        board
    }

    /// The board of the first rows, if it is complete. More rows may follow it.
    pub(super) fn take_complete(&mut self, options: &ReadOptions) -> Option<WrittenBoard> {
        let side: usize = self.size(options)?.side();
        (self.rows.len() == side).then(|| self.take_from_run(side, options))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The size of the first board, if one of its first rows has the width of a chosen size.
    fn size(&self, options: &ReadOptions) -> Option<Size> {
        let chosen =
            |row: &RowText| Size::new(row.width()).filter(|&it| options.sizes.contains(it));
        self.rows.iter().take(Size::MIN.side()).find_map(chosen)
    }

    fn take_from_run(&mut self, count: usize, options: &ReadOptions) -> WrittenBoard {
        let board: WrittenBoard = self.take(count, options);
        self.run_start.get_or_insert(board.line);
        self.above_gap = 0;
        board
    }

    /// The board of the first `count` rows, of which there is at least one.
    fn take(&mut self, count: usize, options: &ReadOptions) -> WrittenBoard {
        let size = self
            .size(options)
            .unwrap_or_else(|| options.sizes.nearest(self.rows[0].width(), Size::side));
        let rows: Vec<RowText> = self.rows.drain(..count).collect();
        let start: u64 = rows[0].line;
        if let Some((damage_line, cause)) = self.fault_of_shape(&rows, size) {
            // A lone row, or a few short ones, may be numbers in some other kind of file.
            let sound: usize = rows.iter().filter(|row| row.width() == size.side()).count();
            let is_clear: bool = matches!(cause, Cause::BoardSize(_)) || 2 * sound > size.side();
            return WrittenBoard {
                damage_line,
                ..WrittenBoard::damaged(start, cause, Confidence::high_if(is_clear))
            };
        }
        let cells: Vec<&str> = rows.iter().flat_map(RowText::cells).collect();
        let has_stray =
            |row: &&RowText| row.cells().any(|cell| Cells::new(size).push(cell).is_err());
        let written = WrittenBoard::new(start, size, &cells, options);
        let damaged_row = written.as_puzzle.is_err().then(|| rows.iter().find(has_stray)).flatten();
        WrittenBoard { damage_line: damaged_row.map_or(start, |row| row.line), ..written }
    }

    fn fault_of_shape(&self, rows: &[RowText], size: Size) -> Option<(u64, Cause)> {
        let (start, count) = (rows[0].line, rows.len());
        if count != size.side()
            && count >= Size::MIN.side()
            && rows.iter().all(|it| it.width() == count)
        {
            return Some((start, Cause::BoardSize(count)));
        }
        match (rows.iter().find(|row| row.width() != size.side()), self.run_start) {
            (_, Some(since)) if count != size.side() => {
                Some((start, Cause::LeftOver { rows: count % size.side(), since }))
            }
            (Some(row), _) => Some((row.line, Cause::BoardRowWidth(row.width(), size))),
            (None, _) => (count != size.side()).then_some((start, Cause::BoardRows(count, size))),
        }
    }
}

/// The rows in a band of boxes.
fn band_height(size: Size) -> Option<usize> {
    size.box_shape().map(|(rows, _)| rows)
}
