//! Puzzles as `csv`, `tsv` or `jsonl`: the input's own columns, and then those that were asked for.

use numplace::{Board, Puzzle, Rule, Rules, Transform};
use numplace_reader::stages::{Field, FieldRole};
use serde_json::Value;

use super::input_header::{InputHeader, role_by_name, usual_name};
use crate::jobs::Row;
use crate::report::{Blank, Column, Columns, Dialect, FieldWriter, INPUT, Key, Style};

pub struct PuzzleTable {
    dialect: Dialect,
    blank: Blank,
    input: InputHeader,
    columns: Vec<PuzzleColumn>,
    /// What the added columns hold of every puzzle.
    held: Held,
}

enum PuzzleColumn {
    /// A column of the input, with its place in the input's header.
    Copied(Key, FieldRole, usize),
    /// A column of `--columns` or `--solutions`.
    Added(Column),
}

/// For each field of a record, its place in a table's input header. `None` if the field came after
/// the header was written.
pub type Places = Vec<Option<usize>>;

/// The table in which a record is written, and the [`Places`] of its fields.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub table: &'a PuzzleTable,
    pub places: &'a [Option<usize>],
}

/// What a row says of its puzzle, besides the givens.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub(super) rules: bool,
    pub(super) regions: bool,
}

impl PuzzleColumn {
    fn key(&self) -> &Key {
        match self {
            Self::Copied(key, ..) => key,
            Self::Added(column) => &column.key,
        }
    }
}

impl PuzzleTable {
    /// A table of the `input` columns, and then the `added` ones.
    ///
    /// An added solution replaces an answer of the same name. An ordinary field whose name is
    /// taken becomes `input.NAME`.
    pub fn new(input: InputHeader, added: &Columns, dialect: Dialect, blank: Blank) -> Self {
        let is_added = |name: &str| added.iter().any(|column| column.key.name() == name);
        let mut has_nameless: bool = false;
        let mut columns: Vec<PuzzleColumn> = Vec::new();
        for (place, (name, role)) in input.columns().enumerate() {
            // Most readers of JSON keep only one value of a key.
            let repeats_key: bool = name.is_empty()
                && dialect == Dialect::JsonLines
                && std::mem::replace(&mut has_nameless, true);
            let key = match role {
                _ if repeats_key => Key::new(&format!("column {}", place + 1)),
                FieldRole::Other if is_added(name) => Key::new(&format!("{INPUT}{name}")),
                FieldRole::Puzzle if is_added(name) => Key::new(usual_name(role)),
                _ => Key::new(name),
            };
            let role = if role == FieldRole::Other { role_by_name(key.name()) } else { role };
            columns.push(PuzzleColumn::Copied(key, role, place));
        }
        // A table with no puzzle column, such as `--columns clues`, cannot be misread as puzzles.
        let lacks_puzzles: bool = columns.is_empty() && !is_added(usual_name(FieldRole::Puzzle));
        let holds = |role: FieldRole| lacks_puzzles || is_added(usual_name(role));
        let held = Held { rules: holds(FieldRole::Rules), regions: holds(FieldRole::Regions) };
        for column in added.iter() {
            let namesake = columns.iter().position(|it| it.key().name() == column.key.name());
            match namesake {
                Some(at) => columns[at] = PuzzleColumn::Added(column.clone()),
                None => columns.push(PuzzleColumn::Added(column.clone())),
            }
        }
        Self { dialect, blank, input, columns, held }
    }

    pub fn header(&self) -> Vec<u8> {
        self.dialect.header(self.columns.iter().map(|column| column.key().name()))
    }

    /// The places in this table for the fields of a `record` with the given columns.
    pub fn places_of(&self, record: &InputHeader) -> Places {
        self.input.places_of(record)
    }
}

impl Placement<'_> {
    /// The fields of a row's record that are copied, each at its place in the input's header. The
    /// puzzle and a legible answer are not among them, since they are written afresh.
    #[inline]
    fn copied_fields<'a>(self, row: &Row<'a>) -> Vec<Option<Field<'a>>> {
        let (mut placed, mut places) = (Vec::new(), self.places.iter());
        let Some(record) = row.record else { return placed };
        Field::all_of(record).for_each(|field| {
            let is_copied: bool = field.role != FieldRole::Puzzle
                && (field.role != FieldRole::Answer || row.answer.is_none());
            if let Some(&Some(place)) = places.next().filter(|_| is_copied) {
                placed.resize(placed.len().max(place + 1), None);
                placed[place] = Some(field);
            }
        });
        placed
    }

    /// Appends a row. `transform` is what has been done to its grids since they were read.
    pub(super) fn write(
        self,
        row: &Row<'_>,
        transform: Option<&Transform>,
        out: &mut Vec<u8>,
    ) -> Held {
        let placed: Vec<Option<Field<'_>>> = self.copied_fields(row);
        let mut held: Held = self.table.held;
        let mut fields = FieldWriter::new(
            self.table.dialect,
            Style { blank: self.table.blank, symbols: None },
            out,
        );
        for column in &self.table.columns {
            let value: &mut FieldWriter<'_> = fields.next(column.key());
            let (role, field) = match column {
                PuzzleColumn::Copied(_, role, at) => (*role, placed.get(*at).copied().flatten()),
                PuzzleColumn::Added(column) => {
                    column.write(row, value);
                    continue;
                }
            };
            // A column called `rules` may hold something else, such as prose.
            let has_role: bool = field.is_none_or(|field| field.role == role);
            held.rules |= role == FieldRole::Rules && has_role;
            held.regions |= role == FieldRole::Regions && has_role;
            match (role, field) {
                (FieldRole::Puzzle, _) => value.puzzle(row.puzzle),
                (FieldRole::Answer, _) if row.answer.is_some() => value.board(row.answer),
                (FieldRole::Rules, _) if has_role && !states_rules(field, row) => {
                    value.word(row.puzzle.map(|puzzle| puzzle.rules().name()));
                }
                (FieldRole::Regions, None) => {
                    value.regions(row.puzzle.and_then(|it| it.geometry().regions()))
                }
                (_, Some(field)) => copy_field(field, transform, value),
                (_, None) => value.absent(),
            }
        }
        fields.end_row();
        // A map alone says `jigsaw`.
        held.rules |= held.regions && row.puzzle.map(Puzzle::rules) == Some(Rule::Jigsaw.into());
        held
    }
}

/// Whether the `field` of a `rules` column is right as it stands. An empty one means the default.
fn states_rules(field: Option<Field<'_>>, row: &Row<'_>) -> bool {
    let stated: Option<Rules> = field.and_then(|field| field.text.parse().ok());
    let is_own: bool = super::has_own_rules(row);
    row.puzzle.map(Puzzle::rules) == if is_own { stated } else { Some(Rules::Diagonal) }
}

/// Writes a field as it was read, except that a full grid in it is transformed with its puzzle.
fn copy_field(field: Field<'_>, transform: Option<&Transform>, value: &mut FieldWriter<'_>) {
    if let Some(transform) = transform {
        if let Some(solution) = moved_solution(field.text, transform) {
            return value.board(Some(&solution));
        }
        if let Some(solutions) = moved_solutions(field.text, transform) {
            return value.json(&solutions.to_string());
        }
    }
    match field {
        Field { is_json: true, text: "null", .. } => value.absent(),
        Field { is_json: true, text, .. } => value.json(text),
        Field { text, .. } => value.text(Some(text)),
    }
}

/// The transformed grid, if `text` is a full one.
fn moved_solution(text: &str, transform: &Transform) -> Option<Board> {
    transform.apply_board(&text.parse().ok().filter(Board::is_full)?)
}

/// The transformed grids, if `text` is a JSON list of full ones, as strings or as arrays.
fn moved_solutions(text: &str, transform: &Transform) -> Option<Value> {
    let items: Vec<Value> = text.starts_with('[').then(|| serde_json::from_str(text))?.ok()?;
    let moved = |item: &Value| {
        let digits: String = item.to_string().replace(['[', ']', ',', '"'], "");
        Some(moved_solution(&digits, transform)?.to_string())
    };
    items.iter().map(moved).collect()
}
