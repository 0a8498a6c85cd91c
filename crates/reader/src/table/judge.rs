//! Judging a line under a header: it is a record, a damaged one, or no row of that table.

use std::collections::HashSet;

use numplace_core::notation::CELLS;

use super::TableRow;
use super::header::Header;
use super::row::{Table, content, long_fields};
use super::split::RowFields;
use crate::classify::{self, Line, has_long_word};
use crate::decode::plain_text;
use crate::malformed::{Cause, Confidence};
use crate::names;
use crate::options::ReadOptions;
use crate::sized::{self, Sizes};
use crate::value::Content;

/// Names that only a header has, besides those of puzzles and answers.
const COMMON_NAMES: [&str; 5] = ["id", "index", "data", "label", "target"];

/// Whether a row that starts with a comment mark is a comment. It is if it has too few fields, or
/// if the mark stands straight before the puzzle. In `#7,puzzle`, the mark is part of an id.
#[inline]
pub(super) fn is_comment(header: &Header, row: &[u8], fields: &RowFields, sizes: Sizes) -> bool {
    let puzzle_column = || header.puzzle.as_ref().map(|columns| columns.start);
    let starts_with_puzzle = || {
        let is_long: bool = match sizes.is_only_nine() {
            true => has_long_word(&fields.text(0)),
            false => fields.bytes(0).len() > sizes.fewest_cells(),
        };
        puzzle_column() == Some(0) && is_long
    };
    // Between semicolons, `;puzzle` is a row whose first field is empty.
    let is_row_with_no_id = || {
        let is_board = |at: usize| sizes.with_cells(fields.bytes(at).len()).is_some();
        fields.bytes(0).is_empty() && puzzle_column().is_some_and(is_board)
    };
    matches!(row.trim_ascii_start(), [b'#' | b';', ..] | [b'/', b'/', ..])
        && (fields.len() < header.names.len() || starts_with_puzzle())
        && !is_row_with_no_id()
}

impl Table {
    /// What the `row` that was split into `fields` is.
    #[inline]
    pub(super) fn read(&self, row: &[u8], fields: &RowFields, options: &ReadOptions) -> TableRow {
        let columns: usize = self.header.names.len();
        // A second row on the line comes from a file that `cat` joined on.
        let is_puzzle = |&at: &usize| content(fields, &(at..at + 1), options.sizes).is_puzzle();
        if fields.len() > columns
            && long_fields(fields, options.sizes).filter(is_puzzle).count() > 1
        {
            return TableRow::NotInTable;
        }
        let content: Content = match self.record(fields, options) {
            Ok(_) if self.header.has_cell_columns() && fields.len() > columns + 1 => {
                Content::Damage(Cause::Cells(CELLS + fields.len() - columns), Confidence::High)
            }
            Ok(record) => return TableRow::Record(record),
            Err(content) => content,
        };
        self.read_without_puzzle(row, fields, content, options)
    }

    /// Judges a row whose puzzle column has this `content`, which is no puzzle.
    #[cold]
    fn read_without_puzzle(
        &self,
        row: &[u8],
        fields: &RowFields,
        content: Content,
        options: &ReadOptions,
    ) -> TableRow {
        let text = plain_text(row);
        if fields.len() > 1 && (0..fields.len()).all(|at| fields.bytes(at).trim_ascii().is_empty())
        {
            // Spreadsheets write their empty rows. Nine fields may be a blank row of a sheet joined
            // on.
            return if fields.len() == 9 {
                TableRow::NotInTable
            } else {
                TableRow::Other(Line::Comment)
            };
        }
        let is_one_line: bool = !text.contains(['\n', '\r']);
        if is_one_line
            && (self.is_text_layout(&text, fields, options.sizes)
                || self.is_next_header(row, &text, fields, options))
        {
            return TableRow::NotInTable;
        }
        TableRow::Other(match content {
            // Under a header that names a puzzle, these can be nothing else.
            Content::Damage(cause @ (Cause::Scientific | Cause::BoardSize(_)), _) => {
                Line::Damage(cause, Confidence::High)
            }
            Content::Damage(cause, confidence) => Line::Damage(cause, confidence),
            _ => Line::Damage(Cause::EmptyColumn, Confidence::high_if(classify::has_grid(&text))),
        })
    }

    /// Whether the line is a grid's row or a puzzle from a text file that was joined on.
    fn is_text_layout(&self, text: &str, fields: &RowFields, sizes: Sizes) -> bool {
        let is_alike: bool = fields.len() == self.header.names.len();
        if !sizes.is_only_nine() {
            return sized::is_text_layout(text, sizes);
        }
        match classify::any_row(text).or_else(|| classify::one_line(text)) {
            Some(Line::Row(row)) => row.flaw.is_none(),
            Some(Line::Comment | Line::Border) => !is_alike,
            line => !is_alike && line.is_some_and(|line| line.has_open_puzzle()),
        }
    }

    /// Whether the line is the header of another table, rather than a row that lost its puzzle.
    fn is_next_header(
        &self,
        row: &[u8],
        text: &str,
        fields: &RowFields,
        options: &ReadOptions,
    ) -> bool {
        let columns: usize = self.header.names.len();
        let in_place = self.header.puzzle.as_ref().map(|columns| fields.bytes(columns.start));
        let has_gap: bool = fields.len() == columns && in_place.is_none_or(<[u8]>::is_empty);
        let next = (!has_gap).then(|| Header::new(row, text, &mut RowFields::default(), options));
        let Some(next) = next.flatten() else { return false };
        let is_name = |name: &String| name.starts_with(char::is_alphabetic) && !name.contains('/');
        let are_names: bool = next.names.iter().all(is_name)
            && next.names.iter().collect::<HashSet<&String>>().len() == next.names.len();
        // A row would have numbers in the same columns as the first row. This line has names there.
        let replaces_number: bool =
            self.numeric_columns.iter().flatten().any(|&at| at < fields.len());
        let has_common_name: bool =
            COMMON_NAMES.iter().any(|it| names::place_of(it, &*next.names).is_some());
        next.names_a_puzzle()
            || next.names == self.header.names
            || (are_names && (fields.len() > columns || replaces_number || has_common_name))
    }
}
