//! Reading a row under its header.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use numplace_core::Grid;
use numplace_core::notation::{CELLS, grid_of};

use super::header::Header;
use super::split::RowFields;
use crate::classify::{Marks, NEAR_MISS, cell_value, sheet_cell};
use crate::decode::fold;
use crate::fields::{FieldRole, Fields};
use crate::malformed::{Cause, Confidence};
use crate::record::{Answer, Record};
use crate::value::{Content, is_flag};

/// A header that its rows have borne out.
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) header: Header,
    /// The names of a record's fields, where they are not those of the header.
    field_names: OnceLock<Arc<[String]>>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header
    }
}

impl Table {
    pub(crate) fn new(header: Header) -> Self {
        Self { header, field_names: OnceLock::new() }
    }

    /// The record in `row`, with no line yet, or else what stands in place of its puzzle.
    #[inline]
    pub(super) fn record(&self, row: &RowFields, keeps_fields: bool) -> Result<Record, Content> {
        let mut columns = self.header.puzzle.clone().unwrap_or_default();
        let mut found = content(row, &columns);
        // The name may mislead, or the columns be out of step.
        let is_out_of_step = row.len() != self.header.names.len();
        let may_be_elsewhere = match found {
            Content::Grid(_) => !found.is_puzzle(),
            Content::Damage(..) => false,
            Content::Nothing => is_out_of_step || !row.bytes(columns.start).trim_ascii().is_empty(),
        };
        if may_be_elsewhere
            && let Some(at) = long_fields(row).find(|&at| content(row, &(at..at + 1)).is_puzzle())
        {
            columns = at..at + 1;
            found = content(row, &columns);
        }
        let Content::Grid(puzzle) = found else { return Err(found) };
        let (answer, answer_columns) = self.answer(row, &columns);
        let fields = keeps_fields.then(|| Box::new(self.fields(row, &columns, &answer_columns)));
        Ok(Record { line: 0, puzzle, answer, fields })
    }

    /// The answer and its columns: those of the header, or else the one that holds 81 digits.
    #[inline]
    fn answer(&self, row: &RowFields, puzzle: &Range<usize>) -> (Answer, Range<usize>) {
        let named = self.header.answer.clone().filter(|columns| columns != puzzle);
        let answer = named.as_ref().map_or(Answer::Absent, |columns| match content(row, columns) {
            Content::Grid(grid) if columns.len() > 1 && grid == Grid::EMPTY => Answer::Absent,
            Content::Grid(grid) => grid.into(),
            other => other.into_answer(&row.text(columns.start)),
        });
        if answer == Answer::Absent {
            for at in long_fields(row).filter(|at| !puzzle.contains(at)) {
                match content(row, &(at..at + 1)).into_unnamed_answer(&row.text(at)) {
                    Answer::Absent => {}
                    answer => return (answer, at..at + 1),
                }
            }
        }
        let is_flag =
            |columns: &Range<usize>| columns.len() == 1 && is_flag(row.bytes(columns.start));
        let columns = named.filter(|columns| !is_flag(columns)).unwrap_or_default();
        (answer, columns)
    }

    /// The row's fields. The columns of 81 cells become one.
    fn fields(&self, row: &RowFields, puzzle: &Range<usize>, answer: &Range<usize>) -> Fields {
        let Header { names, puzzle: puzzle_cells, answer: answer_cells, .. } = &self.header;
        let merged = |column: usize| {
            let grids = [(puzzle_cells, "puzzle"), (answer_cells, "solution")].into_iter();
            grids
                .filter_map(|(cells, name)| Some((cells.clone()?, name)))
                .find(|(cells, _)| cells.len() > 1 && cells.contains(&column))
        };
        let columns =
            || (0..names.len()).filter(|&at| merged(at).is_none_or(|(cells, _)| cells.start == at));
        let name = |at: usize| merged(at).map_or(names[at].as_str(), |(_, name)| name).to_owned();
        let mut fields =
            Fields::new(Arc::clone(self.field_names.get_or_init(|| columns().map(name).collect())));
        // A delimiter that lacks its quotes has split the field before the puzzle, or the last one.
        let surplus = row.len().saturating_sub(names.len());
        let usual_start = puzzle_cells.as_ref().map_or(0, |columns| columns.start);
        let split = match usual_start.checked_sub(1) {
            Some(before) if puzzle.start > usual_start => before,
            _ => names.len() - 1,
        };
        for column in columns() {
            let at = if column > split { column + surplus } else { column };
            let role = match (puzzle.contains(&at), answer.contains(&at)) {
                (true, _) => FieldRole::Puzzle,
                (false, true) => FieldRole::Answer,
                (false, false) => FieldRole::Other,
            };
            let join = |parts: Range<usize>, glue: &str| {
                parts.map(|part| row.text(part)).collect::<Vec<_>>().join(glue).into()
            };
            let text = match merged(column).map(|(cells, _)| (content(row, &cells), cells)) {
                Some((Content::Grid(grid), _)) => grid.to_string().into(),
                Some((_, cells)) => join(cells, ""),
                None if column == split && role == FieldRole::Other && surplus > 0 => {
                    join(at..at + surplus + 1, &char::from(self.header.delimiter).to_string())
                }
                None => row.text(at),
            };
            // A spreadsheet keeps `="007"` as text.
            let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            fields.push(formula.filter(|text| !text.contains('"')).unwrap_or(&text), role, false);
        }
        fields
    }
}

/// The columns whose fields are long enough to hold a grid.
pub(super) fn long_fields(row: &RowFields) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&column| row.bytes(column).len() >= NEAR_MISS)
}

/// What one column holds, or 81 that have a cell each.
#[inline]
fn content(row: &RowFields, columns: &Range<usize>) -> Content {
    if columns.len() > 1 {
        let damage = |cause| Content::Damage(cause, Confidence::Clear);
        return cells(row, columns.clone()).map_or_else(damage, Content::Grid);
    }
    numplace_core::notation::read_plain_line(row.bytes(columns.start))
        .map_or_else(|| Content::of(&row.text(columns.start)), Content::Grid)
}

fn cells(row: &RowFields, columns: Range<usize>) -> Result<Grid, Cause> {
    if row.len() < columns.end {
        return Err(Cause::Cells(row.len().saturating_sub(columns.start)));
    }
    let mut values: [u8; CELLS] = [0; CELLS];
    let mut marks: Marks = Marks::NONE;
    for (cell, column) in values.iter_mut().zip(columns) {
        let mark = match row.bytes(column) {
            &[byte] => char::from(byte),
            _ => sheet_cell(&fold(row.text(column))).ok_or(Cause::WideCell)?,
        };
        *cell = cell_value(mark).ok_or(Cause::Stray(mark))?;
        marks = marks | Marks::of(mark);
    }
    marks.check(grid_of(values))
}
