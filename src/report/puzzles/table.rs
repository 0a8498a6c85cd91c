//! Puzzles as `csv`, `tsv` or `jsonl`: the input's own columns, and then those that were asked for.

use numplace::{Board, PuzzleTransform};
use numplace_core::engine::{Algorithm, Timing};
use numplace_reader::stages::{Field, FieldRole};
use serde_json::Value;

use super::input_header::{InputHeader, usual_name};
use crate::report::table::{Blank, Column, Columns, Dialect, Fields, INPUT, Key, TableRow};

pub struct PuzzleTable {
    dialect: Dialect,
    blank: Blank,
    input: InputHeader,
    columns: Vec<PuzzleColumn>,
}

enum PuzzleColumn {
    /// A column of the input, with its place in the input's header.
    Copied(Key, FieldRole, usize),
    /// A column of `--columns` or `--solutions`.
    Added(Column),
}

/// For each field of a record, its place in a table's input header. It has none if it came after
/// the header was written.
pub type Places = Vec<Option<usize>>;

impl PuzzleColumn {
    fn key(&self) -> &Key {
        match self {
            Self::Copied(key, ..) => key,
            Self::Added(column) => &column.key,
        }
    }
}

impl PuzzleTable {
    /// A table of the `added` columns alone.
    pub fn of_only(added: &Columns, dialect: Dialect, blank: Blank) -> Self {
        let columns = added.iter().cloned().map(PuzzleColumn::Added).collect();
        Self { dialect, blank, input: InputHeader::default(), columns }
    }

    /// A table of the `input` columns, or else of `puzzle`, and then the `added` ones.
    ///
    /// An added solution replaces an answer of the same name. An ordinary field whose name is
    /// taken becomes `input.NAME`.
    pub fn new(input: InputHeader, added: &Columns, dialect: Dialect, blank: Blank) -> Self {
        let is_added = |name: &str| added.iter().any(|column| column.key.name() == name);
        let copy = |(place, (name, role)): (usize, (&str, FieldRole))| {
            let key = match role {
                FieldRole::Other if is_added(name) => Key::new(&format!("{INPUT}{name}")),
                FieldRole::Puzzle if is_added(name) => Key::new(usual_name(role)),
                _ => Key::new(name),
            };
            PuzzleColumn::Copied(key, role, place)
        };
        let mut columns: Vec<PuzzleColumn> = input.columns().enumerate().map(copy).collect();
        if columns.is_empty() {
            columns.push(copy((0, (usual_name(FieldRole::Puzzle), FieldRole::Puzzle))));
        }
        for column in added.iter() {
            let namesake = columns.iter().position(|it| it.key().name() == column.key.name());
            match namesake {
                Some(at) => columns[at] = PuzzleColumn::Added(column.clone()),
                None => columns.push(PuzzleColumn::Added(column.clone())),
            }
        }
        Self { dialect, blank, input, columns }
    }

    pub fn header(&self) -> Vec<u8> {
        self.dialect.header(self.columns.iter().map(|column| column.key().name()))
    }

    /// Where the fields go of a record with these columns.
    pub fn places_of(&self, record: &InputHeader) -> Places {
        self.input.places_of(record)
    }

    /// Appends a row. `transform` is what has been done to its grids since they were read.
    pub(super) fn write(
        &self,
        row: &TableRow<'_>,
        places: &[Option<usize>],
        transform: Option<&PuzzleTransform>,
        out: &mut Vec<u8>,
    ) {
        let mut placed: Vec<Option<Field<'_>>> = Vec::new();
        for (field, &place) in row.record.into_iter().flat_map(Field::all_of).zip(places) {
            if let Some(place) = place.filter(|_| field.role != FieldRole::Puzzle) {
                placed.resize(placed.len().max(place + 1), None);
                placed[place] = Some(field);
            }
        }
        let mut fields = Fields::new(self.dialect, self.blank, out);
        for column in &self.columns {
            let value: &mut Fields<'_> = fields.next(column.key());
            match column {
                PuzzleColumn::Added(column) => {
                    column.write(row, (Algorithm::default(), Timing::Shared), value);
                }
                PuzzleColumn::Copied(_, FieldRole::Puzzle, _) => value.puzzle(row.puzzle),
                PuzzleColumn::Copied(_, FieldRole::Answer, _) if row.answer.is_some() => {
                    value.board(row.answer);
                }
                PuzzleColumn::Copied(_, _, place) => match placed.get(*place).copied().flatten() {
                    Some(field) => copy_field(field, transform, value),
                    None => value.absent(),
                },
            }
        }
        fields.end_row();
    }
}

/// Writes a field as it was. Only further solutions change, or they would not fit their puzzle.
fn copy_field(field: Field<'_>, transform: Option<&PuzzleTransform>, value: &mut Fields<'_>) {
    if let Some(transform) = transform {
        if let Some(moved) = full_grid(field.text).and_then(|it| transform.apply(&it)) {
            return value.board(Some(&moved));
        }
        let moved = |solution: &Board| Some(transform.apply(solution)?.to_string());
        let all_moved =
            |solutions: Vec<Board>| solutions.iter().map(moved).collect::<Option<Value>>();
        if let Some(moved) = full_grids(field.text).and_then(all_moved) {
            return value.json(&moved.to_string());
        }
    }
    match field {
        Field { is_json: true, text: "null", .. } => value.absent(),
        Field { is_json: true, text, .. } => value.json(text),
        Field { text, .. } => value.text(Some(text)),
    }
}

fn full_grid(text: &str) -> Option<Board> {
    text.parse().ok().filter(Board::is_full)
}

/// The grids of a JSON list in which each item is a full grid, as a string or as arrays.
fn full_grids(text: &str) -> Option<Vec<Board>> {
    let items: Vec<Value> = text.starts_with('[').then(|| serde_json::from_str(text))?.ok()?;
    let grid = |item: &Value| full_grid(&item.to_string().replace(['[', ']', ',', '"'], ""));
    items.iter().map(grid).collect()
}
