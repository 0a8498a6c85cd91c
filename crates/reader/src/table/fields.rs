//! The fields that a record keeps of its row.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use numplace_core::{Rules, Size};

use super::header::Header;
use super::row::{GridColumns, Table, content};
use super::split::RowFields;
use crate::draft::Clues;
use crate::fields::{FieldRole, Fields};
use crate::options::ReadOptions;
use crate::regions;
use crate::value::Content;

impl Table {
    /// The row's fields. The columns of 81 cells become one.
    ///
    /// A row may have more fields than the header, if a delimiter in some text lacks its quotes.
    /// That text is taken to be the field before the puzzle, if the puzzle is out of place, and
    /// else the last field. If that field is a grid, the surplus fields are kept with no name.
    pub(super) fn fields(
        &self,
        row: &RowFields,
        grid_columns: &GridColumns,
        options: &ReadOptions,
    ) -> Fields {
        let header: &Header = &self.header;
        let names =
            self.field_names.get_or_init(|| header.fields().map(|it| it.0.to_owned()).collect());
        let mut fields = Fields::new(Arc::clone(names), row.total_bytes());
        let surplus: usize = row.len().saturating_sub(header.names.len());
        let usual_start: usize = header.puzzle.as_ref().map_or(0, |columns| columns.start);
        let split: usize = match usual_start.checked_sub(1) {
            Some(before) if grid_columns.puzzle.start > usual_start => before,
            _ => header.names.len() - 1,
        };
        let mut unnamed: Range<usize> = split + 1..split + 1 + surplus;
        for (_, columns) in header.fields() {
            let at: usize = columns.start + if columns.start > split { surplus } else { 0 };
            let role: FieldRole = self.role(row, at, grid_columns, options);
            let text: Cow<'_, str> = if columns.len() > 1 {
                match content(row, &columns, options.sizes) {
                    Content::Clues(Clues::Givens(board)) => board.to_string().into(),
                    _ => join(row, columns, "").into(),
                }
            } else if at == split && role == FieldRole::Other && surplus > 0 {
                let parts: Range<usize> = at..std::mem::take(&mut unnamed).end;
                join(row, parts, &char::from(header.delimiter).to_string()).into()
            } else {
                row.text(at)
            };
            // A spreadsheet keeps `="007"` as text.
            let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            fields.push(formula.filter(|text| !text.contains('"')).unwrap_or(&text), role, false);
        }
        // A trailing delimiter adds nothing.
        if unnamed.clone().any(|at| !row.bytes(at).is_empty()) {
            unnamed.for_each(|at| {
                fields.push(&row.text(at), self.role(row, at, grid_columns, options), false)
            });
        }
        fields.check_decoding(header.is_guessed || !row.is_utf8(), options);
        fields
    }

    fn role(
        &self,
        row: &RowFields,
        column: usize,
        grid_columns: &GridColumns,
        options: &ReadOptions,
    ) -> FieldRole {
        let is_blank = || row.bytes(column).is_empty();
        let is_map = |size: Size| regions::read_field(size, &row.text(column)).is_some();
        let are_rules = || row.text(column).parse::<Rules>().is_ok();
        match Some(column) {
            _ if grid_columns.puzzle.contains(&column) => FieldRole::Puzzle,
            _ if grid_columns.answer.contains(&column) => FieldRole::Answer,
            at if at == self.header.rules && (is_blank() || are_rules()) => FieldRole::Rules,
            at if at == self.header.regions && (is_blank() || options.sizes.iter().any(is_map)) => {
                FieldRole::Regions
            }
            _ => FieldRole::Other,
        }
    }
}

impl Header {
    /// The name and the columns of each field of a record.
    fn fields(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let grids = [("puzzle", &self.puzzle), ("solution", &self.answer)];
        self.names.iter().enumerate().filter_map(move |(at, name)| {
            let is_among = |cells: &&Range<usize>| cells.len() > 1 && cells.contains(&at);
            match grids
                .iter()
                .find_map(|(name, cells)| Some((*name, cells.as_ref().filter(is_among)?)))
            {
                Some((name, cells)) => (cells.start == at).then(|| (name, cells.clone())),
                None => Some((name.as_str(), at..at + 1)),
            }
        })
    }
}

fn join(row: &RowFields, columns: Range<usize>, glue: &str) -> String {
    columns.map(|column| row.text(column)).collect::<Vec<Cow<'_, str>>>().join(glue)
}
