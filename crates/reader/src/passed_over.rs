//! The reader's invariant: whatever looks like a puzzle is in a record, or the user is told.
//!
//! Each parser hands the text that it passes over to [`PassedOver::check`]. A puzzle on one line is
//! seen there at once. A grid on several lines is seen row by row, perhaps in two blocks, and
//! [`GridWatch`] puts those rows together in order.

use numplace_core::notation::CELLS;

use crate::classify::{self, FEWEST_GRID_CELLS, count_batch, is_clue};
use crate::malformed::Cause;
use crate::notice::{Notice, NoticeKind, notice};
use crate::record::ANSWER_CLUES;
use crate::sized::{self, Sizes};

/// With fewer clues, 81 cells are a decoration. Under any rules, a proper puzzle shows 8 digits.
const FEWEST_CLUES: usize = 8;

/// Rows of one grid are at most this many lines apart: a border and an empty line may part them.
const WIDEST_ROW_STEP: u64 = 3;

/// A longer line is no single row, even of a 16×16 board with a label and a comment.
const LONGEST_ROW: usize = 1024;

/// The kinds of text that a parser passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PassedText {
    Comment,
    Title,
    /// A jigsaw's map, where the chosen rules need none.
    Map,
    /// JSON that is part of no record.
    Json,
    /// The lines of a table that a quoted field took in.
    QuotedField,
}

impl PassedText {
    /// The notice of a puzzle in such text, on `line`.
    pub(crate) fn notice(self, line: u64) -> Notice {
        let cause: &str = match self {
            Self::Comment => "a comment seems to hold a puzzle, which was not read",
            Self::Title => "this text seems to hold a puzzle, in a layout that was not read",
            Self::Map => return notice(line, NoticeKind::OtherRules, Cause::StrayMap.to_string()),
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
    sizes: Sizes,
    notices: Vec<Notice>,
    rows: Vec<PassedRow>,
}

/// A passed-over line that reads as one row of a grid.
#[derive(Clone, Copy, Debug)]
struct PassedRow {
    line: u64,
    width: usize,
    clues: usize,
    kind: PassedText,
}

impl PassedOver {
    /// Looks for puzzles of these `sizes`.
    pub(crate) fn new(sizes: Sizes) -> Self {
        Self { sizes, ..Self::default() }
    }

    /// Looks in `text`, which starts on `line`, for more puzzles than the `puzzles_read` from it.
    pub(crate) fn check(&mut self, line: u64, text: &str, kind: PassedText, puzzles_read: usize) {
        let found: usize = match self.sizes.is_only_nine() {
            true if text.matches(is_clue).nth(FEWEST_CLUES - 1).is_none() => 0,
            true => count_batch(text),
            false => sized::holds_puzzle(text, self.sizes).into(),
        };
        if found > puzzles_read {
            self.add(line, kind);
        }
    }

    /// Looks for a row of a grid in a whole line that was passed over.
    pub(crate) fn check_for_row(&mut self, line: u64, text: &str, kind: PassedText) {
        let digits: Option<Vec<u8>> = match self.sizes.is_only_nine() {
            _ if text.len() > LONGEST_ROW => None,
            true => classify::row_after_label(text)
                .filter(|row| !row.is_border())
                .map(|row| row.cells.to_vec()),
            false => sized::row_after_label(text, self.sizes).filter(|it| sized::has_no_repeat(it)),
        };
        self.rows.extend(digits.map(|digits| {
            let clues: usize = digits.iter().filter(|&&digit| digit != 0).count();
            PassedRow { line, width: digits.len(), clues, kind }
        }));
    }

    /// Looks in a title for what the 9×9 layouts leave out: a row of an HTML or LaTeX table, and a
    /// jigsaw's map in letters.
    pub(crate) fn check_title(&mut self, line: u64, text: &str) {
        // Nine cells of HTML, or the eight `&` between nine cells of LaTeX.
        if text.matches("</td>").count() == 9 || text.matches(" &").count() == 8 {
            let clues: usize = text.matches(is_clue).count();
            return self.rows.push(PassedRow { line, width: 9, clues, kind: PassedText::Title });
        }
        let is_map: bool = classify::labels_as_digits(text) != text;
        if !is_map {
            return;
        }
        match text.len() >= CELLS {
            true => self.add(line, PassedText::Map),
            false => self.rows.push(PassedRow { line, width: 9, clues: 9, kind: PassedText::Map }),
        }
    }

    /// Adds the notice of a puzzle that a parser found by itself, and left unread.
    pub(crate) fn add(&mut self, line: u64, kind: PassedText) {
        self.notices.push(kind.notice(line));
    }
}

/// Whether the bytes of a line are worth [`PassedOver::check`] at 9×9. It is quick, and says no to
/// nearly all comments. Bytes beyond ASCII may be full-width digits.
#[inline]
pub(crate) fn may_hold_puzzle(line: &[u8]) -> bool {
    let may_be_clue = |byte: &&u8| matches!(byte, b'1'..=b'9' | 0x80..);
    line.len() >= FEWEST_GRID_CELLS && line.iter().filter(may_be_clue).count() >= FEWEST_CLUES
}

/// Whether the bytes of a line are worth [`PassedOver::check_for_row`] at 9×9: the last nine are
/// digits, spaces or the punctuation of a row.
#[inline]
pub(crate) fn may_end_in_row(line: &[u8]) -> bool {
    let may_be_in_row = |byte: &u8| *byte < b'A' || b"[]_{|}".contains(byte);
    line.last_chunk::<9>().is_some_and(|end| end.iter().all(may_be_in_row))
}

/// Watches the passed-over rows of a source for enough to make a puzzle.
#[derive(Default)]
pub(crate) struct GridWatch {
    /// The latest rows that stand close together. They are fewer than a grid has.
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
            let (line, side): (u64, usize) = (row.line + lines_before, row.width);
            let is_apart =
                |last: &PassedRow| line > last.line + WIDEST_ROW_STEP || last.width != side;
            if self.rows.last().is_some_and(is_apart) {
                self.rows.clear();
            }
            self.rows.push(PassedRow { line, ..row });
            if self.rows.len() == side {
                let first: PassedRow = self.rows[0];
                let clues: usize = self.rows.drain(..).map(|row| row.clues).sum();
                // A proper puzzle needs a clue for every digit but one. `ANSWER_CLUES` is for 81 cells.
                let is_answer: bool = clues * CELLS >= ANSWER_CLUES * side * side;
                let is_puzzle: bool = clues >= side - 1 && !is_answer;
                if is_puzzle || first.kind == PassedText::Map {
                    tell(first.kind.notice(first.line));
                }
            }
        }
    }
}
