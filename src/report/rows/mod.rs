//! The reports that have a row for each record.

mod frames;
mod text;

use numplace::{Puzzle, Rules};
pub(super) use text::write_place;

use super::format::Format;
use super::purpose::Purpose;
use super::table::TableWriter;
use crate::jobs::{RecordPiece, Row};

#[derive(Clone, Debug)]
pub struct Report {
    pub format: Format,
    pub purpose: Purpose,
    /// The columns and the notation, if the format is a table.
    pub table: TableWriter,
    /// Whether frames are coloured.
    pub colour: bool,
    /// The rules that go without saying for a plain 9×9 puzzle. Under `auto` there are none.
    pub usual_rules: Option<Rules>,
}

impl Report {
    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        if self.format.is_table() { self.table.header() } else { Vec::new() }
    }

    /// Whether the report is a list of what is wrong, and nothing else.
    pub fn lists_only_problems(&self) -> bool {
        self.purpose == Purpose::Check && matches!(self.format, Format::Text | Format::Grid)
    }

    /// Whether the heading of `puzzle` names its rules.
    #[inline]
    fn names_rules_of(&self, puzzle: &Puzzle) -> bool {
        Some(puzzle.rules()) != self.usual_rules || puzzle.as_grid().is_none()
    }

    fn shows(&self, row: &Row<'_>) -> bool {
        !self.lists_only_problems() || row.status().is_some_and(|it| self.purpose.rejects(it))
    }

    pub fn render(&self, piece: &RecordPiece) -> Vec<u8> {
        let usual_row: usize = if self.format == Format::Line { 82 } else { 320 };
        let mut out: Vec<u8> = Vec::with_capacity(piece.span.len() * usual_row);
        // The two formats for bulk work get loops of their own.
        match self.format {
            Format::Line => piece.for_each_row(|row| text::write_line(self, &row, &mut out)),
            Format::Csv | Format::Tsv | Format::Jsonl => {
                let mut fields = self.table.fields(&mut out);
                piece.for_each_row(|row| self.table.write(&row.into(), &mut fields));
            }
            _ => piece.for_each_row(|row| self.write_row(&row, &mut out)),
        }
        out
    }

    #[inline]
    pub fn write_row(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        match self.format {
            Format::Line => text::write_line(self, row, out),
            Format::Csv | Format::Tsv | Format::Jsonl => {
                self.table.write(&(*row).into(), &mut self.table.fields(out));
            }
            _ if !self.shows(row) => {}
            Format::Grid => frames::write(self, row, out),
            _ => text::write_text(self, row, out),
        }
    }
}
