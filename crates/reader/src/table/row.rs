//! Reading a row under its header.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use numplace_core::Grid;
use numplace_core::notation::{CELLS, grid_of, read_plain_line};

use super::header::Header;
use super::split::RowFields;
use crate::classify::{BlankKinds, cell_value, read_plain_grid, sheet_cell};
use crate::decode::fold;
use crate::draft::{Clues, Draft};
use crate::fields::Fields;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::record::{ANSWER_CLUES, Answer, Record};
use crate::regions;
use crate::sized::Sizes;
use crate::value::{Content, is_flag};

/// A header that has been accepted, and what its first row showed.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) header: Header,
    /// The first row's columns that hold a number, or `None` until that row has come.
    pub(super) numeric_columns: Option<Vec<usize>>,
    /// The names of a record's fields, in which 81 columns of cells are one.
    pub(super) field_names: OnceLock<Arc<[String]>>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header && self.numeric_columns == other.numeric_columns
    }
}

/// What a row holds whose puzzle is only a grid.
pub(crate) struct PlainRow {
    pub(crate) grid: Grid,
    pub(crate) answer: Answer,
    pub(crate) fields: Option<Box<Fields>>,
}

/// The columns in which one row has its puzzle and its answer.
pub(super) struct GridColumns {
    pub(super) puzzle: Range<usize>,
    pub(super) answer: Range<usize>,
}

impl Table {
    pub(super) fn new(header: Header) -> Self {
        Self { header, numeric_columns: None, field_names: OnceLock::new() }
    }

    /// The table of `header`, with what its `first_row` shows. A column that holds a jigsaw's map
    /// is that of the regions, whatever its name.
    pub(super) fn starting_with(mut header: Header, first_row: &RowFields, sizes: Sizes) -> Self {
        let is_free = |at: &usize| {
            [&header.puzzle, &header.answer].into_iter().flatten().all(|it| !it.contains(at))
        };
        let is_number =
            |&at: &usize| first_row.text(at).trim().parse::<f64>().is_ok_and(f64::is_finite);
        let numeric_columns =
            Some((0..first_row.len()).filter(is_free).filter(is_number).collect());
        let is_map = |&at: &usize| {
            let content: Content = content(first_row, &(at..at + 1), sizes);
            sizes.iter().any(|size| content.as_map(size).is_some())
        };
        let map: Option<usize> = long_fields(first_row, sizes).filter(is_free).find(is_map);
        header.regions = header.regions.or(map);
        Self { numeric_columns, ..Self::new(header) }
    }

    /// The short cut for nearly every row: a plain 9×9 puzzle in its column, which needs no draft.
    /// It gives the parts of a record, so that the caller can build that in place.
    #[inline]
    pub(super) fn plain_row(&self, row: &RowFields, options: &ReadOptions) -> Option<PlainRow> {
        let columns: Range<usize> = self.header.puzzle.clone().filter(|it| it.len() == 1)?;
        if row.len() > self.header.names.len() || !self.header.has_only_grids(options) {
            return None;
        }
        let grid: Grid = read_plain_line(row.bytes(columns.start))?;
        (1..ANSWER_CLUES).contains(&grid.clues()).then(|| {
            let (answer, fields) = self.answer_and_fields(row, columns, options);
            PlainRow { grid, answer, fields }
        })
    }

    /// The record in `row`, with no line yet, or else what stands in place of its puzzle.
    pub(super) fn record(&self, row: &RowFields, options: &ReadOptions) -> Result<Record, Content> {
        let columns: Range<usize> = self.header.puzzle.clone().unwrap_or_default();
        let (clues, columns) = self.clues(row, columns, options)?;
        let (answer, fields) = self.answer_and_fields(row, columns, options);
        let rules = self.header.rules.and_then(|at| row.text(at).parse().ok());
        let regions =
            self.header.regions.and_then(|at| regions::read_field(clues.size(), &row.text(at)));
        let settled = Draft { clues, rules, regions, answer, fields }.settle(0, options.rules);
        settled.map_err(|cause| Content::Damage(cause, Confidence::High))
    }

    /// The puzzle and its columns, which nearly always are the header's `columns`.
    fn clues(
        &self,
        row: &RowFields,
        columns: Range<usize>,
        options: &ReadOptions,
    ) -> Result<(Clues, Range<usize>), Content> {
        let one = |at: usize| (content(row, &(at..at + 1), options.sizes), at..at + 1);
        let found: Content = content(row, &columns, options.sizes);
        // The puzzle may be in another column if this one holds an answer or words, or if the row
        // has more or fewer fields than the header.
        let is_out_of_step: bool = row.len() != self.header.names.len();
        let may_be_elsewhere: bool = match found {
            _ if options.puzzle_field.is_some() => false,
            Content::Clues(ref clues) => clues.is_full(),
            Content::Damage(Cause::BoardCells(..), Confidence::Low) => true,
            Content::Damage(..) => false,
            Content::Nothing => is_out_of_step || !row.bytes(columns.start).trim_ascii().is_empty(),
        };
        let is_chosen_answer =
            |at: &usize| options.answer_field.is_some() && self.header.answer == Some(*at..at + 1);
        let others = long_fields(row, options.sizes).filter(|at| {
            may_be_elsewhere && !is_chosen_answer(at) && Some(*at) != self.header.regions
        });
        let (found, columns) =
            others.map(one).find(|(it, _)| it.is_puzzle()).unwrap_or((found, columns));
        match (found, self.header.lacks) {
            (Content::Clues(_), Some(cause)) => Err(Content::Damage(cause, Confidence::High)),
            (Content::Clues(clues), None) => Ok((clues, columns)),
            (other, _) => Err(other),
        }
    }

    #[inline]
    fn answer_and_fields(
        &self,
        row: &RowFields,
        puzzle: Range<usize>,
        options: &ReadOptions,
    ) -> (Answer, Option<Box<Fields>>) {
        let (answer, columns) = self.answer(row, &puzzle, options);
        let grid_columns = GridColumns { puzzle, answer: columns };
        let mut fields =
            options.keeps_fields.then(|| Box::new(self.fields(row, &grid_columns, options)));
        let is_other =
            |at: &usize| !grid_columns.puzzle.contains(at) && !grid_columns.answer.contains(at);
        let is_full_grid =
            |at: usize| matches!(unnamed_answer(row, at, options.sizes), Answer::Given(_));
        let has_room_for_three_grids: bool = row.total_bytes() >= 3 * options.sizes.fewest_cells();
        if has_room_for_three_grids
            && answer != Answer::Absent
            && long_fields(row, options.sizes).filter(is_other).any(is_full_grid)
            && let Some(name) = self.header.names.get(grid_columns.answer.start)
        {
            fields.get_or_insert_default().contested_answer = Some(name.as_str().into());
        }
        (answer, fields)
    }

    /// The answer and its columns: those of the header, or else the one that holds a full grid.
    #[inline]
    fn answer(
        &self,
        row: &RowFields,
        puzzle: &Range<usize>,
        options: &ReadOptions,
    ) -> (Answer, Range<usize>) {
        let is_chosen: bool = options.answer_field.is_some();
        let named = self.header.answer.clone().filter(|columns| is_chosen || columns != puzzle);
        let read = |columns: &Range<usize>| match content(row, columns, options.sizes) {
            Content::Clues(Clues::Givens(board)) if columns.len() > 1 && board.clues() == 0 => {
                Answer::Absent
            }
            Content::Clues(Clues::Givens(board)) => board.into(),
            other if is_chosen => other.into_chosen_answer(&row.text(columns.start)),
            other => other.into_answer(&row.text(columns.start)),
        };
        let answer: Answer = named.as_ref().map_or(Answer::Absent, read);
        if answer == Answer::Absent && !is_chosen {
            let is_free = |at: &usize| !puzzle.contains(at) && Some(*at) != self.header.regions;
            for at in long_fields(row, options.sizes).filter(is_free) {
                match unnamed_answer(row, at, options.sizes) {
                    Answer::Absent => {}
                    answer => return (answer, at..at + 1),
                }
            }
        }
        let is_flag =
            |columns: &Range<usize>| columns.len() == 1 && is_flag(row.bytes(columns.start));
        (answer, named.filter(|columns| is_chosen || !is_flag(columns)).unwrap_or_default())
    }
}

pub(super) fn unnamed_answer(row: &RowFields, column: usize, sizes: Sizes) -> Answer {
    content(row, &(column..column + 1), sizes).into_unnamed_answer(&row.text(column), sizes)
}

/// The columns whose fields are long enough to hold a grid.
#[inline]
pub(super) fn long_fields(row: &RowFields, sizes: Sizes) -> impl Iterator<Item = usize> {
    let shortest: usize = sizes.fewest_cells();
    (0..row.len()).filter(move |&column| row.bytes(column).len() >= shortest)
}

/// What one column holds, or 81 that have a cell each.
#[inline]
pub(super) fn content(row: &RowFields, columns: &Range<usize>, sizes: Sizes) -> Content {
    if columns.len() > 1 {
        let damage = |cause: Cause| Content::Damage(cause, Confidence::High);
        return cells(row, columns.clone()).map_or_else(damage, Content::from);
    }
    match read_plain_grid(row.bytes(columns.start)) {
        Some(grid) if sizes.is_only_nine() => grid.into(),
        _ => Content::of(&row.text(columns.start), sizes),
    }
}

fn cells(row: &RowFields, columns: Range<usize>) -> Result<Grid, Cause> {
    if row.len() < columns.end {
        return Err(Cause::Cells(row.len().saturating_sub(columns.start)));
    }
    let mut values: [u8; CELLS] = [0; CELLS];
    let mut blanks: BlankKinds = BlankKinds::NONE;
    for (cell, column) in values.iter_mut().zip(columns) {
        let mark = match row.bytes(column) {
            &[byte] => char::from(byte),
            _ => sheet_cell(&fold(row.text(column))).ok_or(Cause::WideCell)?,
        };
        *cell = cell_value(mark).ok_or(Cause::Stray(mark))?;
        blanks = blanks | BlankKinds::of(mark);
    }
    blanks.check(grid_of(values))
}
