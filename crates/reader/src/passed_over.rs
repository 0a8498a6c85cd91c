//! The reader's invariant: whatever looks like a puzzle is in a record, or the user is told.
//!
//! Each parser hands the text that it passes over to [`PassedOver::check`]. A puzzle on one line is
//! seen there at once. A grid on nine lines is seen row by row, perhaps in two blocks, and
//! [`GridWatch`] puts those rows together in order.

use crate::classify::{NEAR_MISS, count_puzzles, is_clue, row_after_label};
use crate::notice::{Notice, NoticeKind, notice};
use crate::record::ANSWER_CLUES;

/// With fewer clues, cells are a pattern or a ruler. Even a windoku with diagonals needs 8.
const FEWEST_CLUES: usize = 8;

/// Rows of one grid are at most this many lines apart: a rule and an empty line may part them.
const WIDEST_ROW_STEP: u64 = 3;

/// Where a parser passed over some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Comment,
    Title,
    /// JSON that is part of no record.
    #[allow(dead_code)]
    Json,
    /// The lines of a table that a quoted field took in.
    #[allow(dead_code)]
    QuotedField,
}

impl Place {
    /// The notice of a puzzle in this place, on `line`.
    pub(crate) fn notice(self, line: u64) -> Notice {
        let cause: &str = match self {
            Self::Comment => "a comment seems to hold a puzzle, which was not read",
            Self::Title => "this text seems to hold a puzzle, in a layout that was not read",
            Self::Json => {
                "this JSON seems to hold another puzzle, which was not read; name its key with \
                 --puzzle-field"
            }
            Self::QuotedField => {
                "a quoted field runs over several lines and takes in a puzzle, which was not read; \
                 a quote may be a stray"
            }
        };
        notice(line, NoticeKind::PassedOver, cause)
    }
}

/// What was found in the passed-over text of one block. Lines count from the start of the block.
#[derive(Debug, Default)]
pub(crate) struct PassedOver {
    notices: Vec<Notice>,
    rows: Vec<PassedRow>,
}

/// A passed-over line that reads as one row of a grid.
#[derive(Clone, Copy, Debug)]
struct PassedRow {
    line: u64,
    clues: usize,
    place: Place,
}

impl PassedOver {
    /// Looks for puzzles in `text`, which starts on `line`. So many were `read` from it already.
    pub(crate) fn check(&mut self, line: u64, text: &str, place: Place, read: usize) {
        if text.matches(is_clue).nth(FEWEST_CLUES - 1).is_some() && count_puzzles(text) > read {
            self.notices.push(place.notice(line));
        }
    }

    /// Looks for a row of a grid in a whole line that was passed over.
    pub(crate) fn check_for_row(&mut self, line: u64, text: &str, place: Place) {
        if let Some(row) = row_after_label(text).filter(|row| !row.is_border()) {
            self.rows.push(PassedRow { line, clues: row.clues(), place });
        }
    }

    /// Adds a notice that a parser raised for a reason of its own.
    pub(crate) fn add(&mut self, notice: Notice) {
        self.notices.push(notice);
    }
}

/// Whether the bytes of a line are worth [`PassedOver::check`]. It is quick, and says no to nearly
/// all comments. Bytes beyond ASCII may be full-width digits.
#[inline]
pub(crate) fn may_hold_puzzle(line: &[u8]) -> bool {
    let may_be_clue = |byte: &&u8| matches!(byte, b'1'..=b'9' | 0x80..);
    line.len() >= NEAR_MISS && line.iter().filter(may_be_clue).count() >= FEWEST_CLUES
}

/// Whether the bytes of a line are worth [`PassedOver::check_for_row`]: the last nine are no words.
#[inline]
pub(crate) fn may_end_in_row(line: &[u8]) -> bool {
    let is_no_letter = |byte: &u8| *byte < b'A' || b"[]_{|}".contains(byte);
    line.last_chunk::<9>().is_some_and(|end| end.iter().all(is_no_letter))
}

/// Watches the passed-over rows of a source for nine that make a puzzle.
#[derive(Default)]
pub(crate) struct GridWatch {
    /// The latest rows that stand close together. They are fewer than nine.
    rows: Vec<PassedRow>,
}

impl GridWatch {
    /// Passes the notices of the next block to `tell`, with their true line numbers.
    pub(crate) fn add(
        &mut self,
        block: PassedOver,
        lines_before: u64,
        mut tell: impl FnMut(Notice),
    ) {
        for mut notice in block.notices {
            notice.line += lines_before;
            tell(notice);
        }
        for row in block.rows {
            let line: u64 = row.line + lines_before;
            if self.rows.last().is_some_and(|last| line > last.line + WIDEST_ROW_STEP) {
                self.rows.clear();
            }
            self.rows.push(PassedRow { line, ..row });
            if self.rows.len() == 9 {
                let first: PassedRow = self.rows[0];
                let clues: usize = self.rows.drain(..).map(|row| row.clues).sum();
                if (FEWEST_CLUES..ANSWER_CLUES).contains(&clues) {
                    tell(first.place.notice(first.line));
                }
            }
        }
    }
}
