//! How the assembler tells a title from what is left of a one-line puzzle.
//!
//! ```text
//! ..3.2.6..9..3.5..1…        Easy
//! N/A                        ..3.2.6..9..3.5..1…
//! 2...8.3...6..7..84…        Hard
//!                            2...8.3...6..7..84…
//! `N/A` is damage            `Hard` is a title, like `Easy`
//! ```

use numplace_core::Size;

use super::Assembler;
use crate::classify::{Flaw, Row, Style, Text};
use crate::malformed::{Cause, Confidence, Malformed};
use crate::notice::{NoticeKind, notice};
use crate::pairing::GridForm;
use crate::record::Entry;

/// A number with fewer digits, beside a list of puzzles, is taken for a count or an id.
const LONGEST_COUNT: usize = 7;

/// What the last line with content was.
#[derive(Clone, Copy)]
pub(super) enum PreviousLine {
    /// There has been none.
    Nothing,
    OneLinePuzzle,
    /// Text on this line, in a list or a table. It is damage if the list goes on after it.
    Interruption(u64),
    /// A few cells. They are a cut puzzle if a one-line puzzle follows, and else a title.
    Fragment(Row),
    /// Binary data. Lines of text that follow it are taken to be more of it.
    BinaryData,
    Other,
}

/// What the text so far says about a line of text between two one-line puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListKind {
    /// There has been no text, so the line has probably replaced a puzzle.
    Bare,
    /// The last text was a table's header, so the line is a row that has lost its other fields.
    Table,
    /// There have been titles, so the line is one more.
    Titled,
    /// There have been titles that are long numbers, and the user has been told of the first.
    Numbered,
}

impl Assembler {
    /// Adds records whose line numbers lack `lines_before`.
    pub(super) fn add_one_line_puzzles(&mut self, entries: Vec<Entry>, lines_before: u64) {
        self.refuse_interruption();
        if let PreviousLine::Fragment(fragment) = self.previous {
            self.report_fragment(&fragment);
        }
        self.pairing.add_records(entries, lines_before, GridForm::OneLine);
        self.previous = PreviousLine::OneLinePuzzle;
    }

    pub(super) fn add_text(&mut self, line: u64, text: Text) {
        let is_in_list: bool = match (self.previous, self.list_kind) {
            (PreviousLine::BinaryData, _) => return,
            (PreviousLine::OneLinePuzzle, ListKind::Bare) | (_, ListKind::Table) => true,
            _ => false,
        };
        if is_in_list && text == Text::Prose {
            self.refuse_interruption();
            self.previous = PreviousLine::Interruption(line);
            return;
        }
        self.list_kind = match (text, self.list_kind) {
            (Text::Header, _) => ListKind::Table,
            (_, ListKind::Numbered) => ListKind::Numbered,
            _ => ListKind::Titled,
        };
        self.previous = PreviousLine::Other;
        self.pairing.add_title(text == Text::AnswerTitle);
    }

    /// Adds a doubtful `line` that the queue found to be no row.
    pub(super) fn add_filler(&mut self, line: Row) {
        if let Style::SmallBoard(confidence) = line.style {
            let damage = Malformed::new(line.line, Cause::BoardSize(Size::MIN.side()));
            return self.add_damage(damage, confidence);
        }
        if line.is_blank() || self.pairing.is_announced() {
            return;
        }
        // A bare number may stand above any puzzle, but in a table it is a row that has lost
        // fields.
        let is_text: bool = match self.list_kind {
            ListKind::Table => line.above.empty_lines == 0,
            _ => {
                let is_bare_number: bool = line.flaw.is_none() || line.style == Style::Trimmed;
                matches!(self.previous, PreviousLine::Nothing) || !is_bare_number
            }
        };
        let is_fragment: bool =
            line.style == Style::Fragment || written_cells(&line) > LONGEST_COUNT;
        let is_in_table: bool = is_text && self.list_kind == ListKind::Table;
        let follows_puzzle: bool = matches!(self.previous, PreviousLine::OneLinePuzzle);
        if line.style == Style::Fragment && follows_puzzle && !is_in_table {
            return self.report_fragment(&line);
        }
        if is_text {
            self.add_text(line.line, Text::Prose);
        }
        if is_fragment && follows_puzzle && !is_in_table {
            self.report_fragment(&line);
        } else if is_fragment && matches!(self.previous, PreviousLine::Other) {
            self.previous = PreviousLine::Fragment(line);
        }
    }

    pub(super) fn add_damage(&mut self, damage: Malformed, confidence: Confidence) {
        self.end_table_row();
        let is_binary: bool = matches!(damage.cause, Cause::Binary(_));
        if !matches!(self.previous, PreviousLine::BinaryData) || confidence == Confidence::High {
            self.pairing.add_damage(damage, confidence);
            self.previous = if is_binary { PreviousLine::BinaryData } else { PreviousLine::Other };
        }
    }

    /// A grid of several lines has come, which ends any list or table.
    pub(super) fn end_list(&mut self) {
        self.previous = PreviousLine::Other;
        if self.list_kind == ListKind::Table {
            self.list_kind = ListKind::Titled;
        }
    }

    /// In a table, text is a damaged row even if no puzzle follows it.
    pub(super) fn end_table_row(&mut self) {
        if self.list_kind == ListKind::Table {
            self.refuse_interruption();
        }
    }

    fn refuse_interruption(&mut self) {
        if let PreviousLine::Interruption(line) = self.previous {
            let is_row: bool = self.list_kind == ListKind::Table;
            let cause: Cause = if is_row { Cause::EmptyColumn } else { Cause::Text };
            self.pairing.add_damage(Malformed::new(line, cause), Confidence::High);
            self.previous = PreviousLine::Other;
        }
    }

    /// Reports a few cells beside a one-line puzzle: as damage, unless they may be a long id.
    fn report_fragment(&mut self, fragment: &Row) {
        if fragment.style == Style::Fragment {
            let damage = Malformed::new(fragment.line, Cause::Cells(written_cells(fragment)));
            self.pairing.add_damage(damage, Confidence::High);
        } else if self.list_kind != ListKind::Numbered {
            let cause = "this line was taken for an id, but may be what is left of a puzzle";
            self.pairing.screening.add_notice(notice(fragment.line, NoticeKind::PassedOver, cause));
            self.list_kind = ListKind::Numbered;
        }
    }
}

/// The number of cells on a line of bare cells, or 0 for any other line.
fn written_cells(line: &Row) -> usize {
    match (line.style, line.flaw) {
        (Style::Fragment | Style::Number, Some(Flaw::Width(width))) => usize::from(width),
        (Style::Trimmed, None) => line.clues(),
        _ => 0,
    }
}
