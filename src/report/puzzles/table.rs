//! Puzzles as `csv`, `tsv` or `jsonl`: the input's own columns, and then those that were asked for.

use std::collections::HashMap;
use std::sync::OnceLock;

use numplace::{
    Board, Field, FieldRole, Puzzle, Record, Rule, Rules, Size, Transform, flags_of_rules,
};
use serde_json::Value;

use crate::jobs::Row;
use crate::report::fields::{Dialect, FieldWriter, Key};
use crate::report::format::Style;
use crate::report::table::{Column, Columns, INPUT};

/// The name by which the reader finds a puzzle or an answer, whatever other columns there are.
fn usual_name(role: FieldRole) -> &'static str {
    if role == FieldRole::Answer { "solution" } else { "puzzle" }
}

/// A part of a puzzle, besides its givens, that may have a column of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Rules,
    Regions,
    Cages,
}

impl Part {
    const ALL: [Self; 3] = [Self::Rules, Self::Regions, Self::Cages];

    const fn name(self) -> &'static str {
        ["rules", "regions", "cages"][self as usize]
    }

    /// The part that the reader looks for in a column of this name.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| name.trim().eq_ignore_ascii_case(part.name()))
    }

    /// The part that the reader took from `field`.
    fn read_from(field: Field<'_>) -> Option<Self> {
        match field.role {
            FieldRole::Rules => Some(Self::Rules),
            FieldRole::Regions => Some(Self::Regions),
            FieldRole::Cages => Some(Self::Cages),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts([bool; 3]);

impl Parts {
    pub(super) const NONE: Self = Self([false; 3]);
    const ALL: Self = Self([true; 3]);

    /// Those that a puzzle with these rules has. Diagonal rules go without saying.
    #[inline]
    fn of(rules: Rules) -> Self {
        Self([rules != Rules::Diagonal, rules.contains(Rule::Jigsaw), rules.contains(Rule::Killer)])
    }

    #[inline]
    fn has(self, part: Part) -> bool {
        self.0[part as usize]
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = Part> {
        Part::ALL.into_iter().filter(move |&part| self.has(part))
    }

    #[inline]
    fn set(&mut self, parts: impl IntoIterator<Item = Part>, are_in: bool) {
        parts.into_iter().for_each(|part| self.0[part as usize] = are_in);
    }

    /// Whether `puzzle` has regions or cages that are not among these parts.
    #[inline]
    pub(super) fn lacks_shape_of(self, puzzle: &Puzzle) -> bool {
        Self::of(puzzle.rules()).iter().any(|part| part != Part::Rules && !self.has(part))
    }

    /// Appends `givens|regions|rules|cages`, without the regions or the cages if they are among these
    /// parts.
    pub(super) fn write_puzzle_with_the_rest(
        self,
        puzzle: &Puzzle,
        style: Style,
        out: &mut Vec<u8>,
    ) {
        let (geometry, rules) = (puzzle.geometry(), puzzle.rules());
        let regions = geometry.regions().filter(|_| !self.has(Part::Regions));
        // Other programs know the flags. No flags at all would leave classic rules unstated.
        let flags = flags_of_rules(rules).filter(|_| rules != Rules::Classic);
        style.write_puzzle(puzzle, out);
        append!(out, "|{}|", regions.map(ToString::to_string).unwrap_or_default());
        append!(out, "{}", flags.as_deref().unwrap_or(rules.name()));
        if let Some(cages) = geometry.cages().filter(|_| !self.has(Part::Cages)) {
            append!(out, "|{cages}");
        }
    }
}

/// The name and role of each column that a table takes over, in the order of first appearance.
///
/// Inputs may have different names for their puzzles, such as `quiz` and `board`. Those share one
/// column, and so do their answers. Every other column is known by its name, and has the role `Other`.
#[derive(Clone, Debug, Default)]
pub struct InputHeader {
    columns: Vec<(String, FieldRole)>,
    /// Made only when two headers differ, since a wide table has a header for every few rows.
    index: OnceLock<Index>,
}

/// The places of each identity among the columns: several, if an input repeats a name.
type Index = HashMap<Identity, Vec<usize>>;

/// What makes two columns the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Identity {
    Puzzle,
    Answer,
    Named(String),
}

impl Identity {
    fn of(name: &str, role: FieldRole) -> Self {
        match role {
            FieldRole::Puzzle => Self::Puzzle,
            FieldRole::Answer => Self::Answer,
            _ => Self::Named(name.to_owned()),
        }
    }
}

/// Visits the fields of `record`, and then a column for each part of it that no field holds. A record
/// from a text file has no fields, so it gives `puzzle`, and perhaps `solution` and some [`Parts`].
#[inline]
fn for_each_column(record: &Record, mut visit: impl FnMut(&str, FieldRole)) {
    let (mut needs_puzzle, mut unplaced_answer) = (true, record.answer_board());
    let mut needed = Parts::of(record.as_puzzle().rules());
    for field in record.full_fields() {
        needs_puzzle &= field.role != FieldRole::Puzzle;
        unplaced_answer.take_if(|it| field.role == FieldRole::Answer || lists_first(field, it));
        if needed != Parts::NONE {
            needed.set(Part::named(field.name).or(Part::read_from(field)), false);
        }
        match field.role {
            FieldRole::Puzzle | FieldRole::Answer => visit(field.name, field.role),
            _ => visit(field.name, FieldRole::Other),
        }
    }
    if needs_puzzle {
        visit(usual_name(FieldRole::Puzzle), FieldRole::Puzzle);
    }
    if unplaced_answer.is_some() {
        visit(usual_name(FieldRole::Answer), FieldRole::Answer);
    }
    needed.iter().for_each(|part| visit(part.name(), FieldRole::Other));
}

/// Whether `field` is a JSON list of solutions that starts with `answer`. It is copied whole.
fn lists_first(field: Field<'_>, answer: &Board) -> bool {
    let digits = field.text.bytes().filter(u8::is_ascii_alphanumeric).take(answer.digits().len());
    field.is_json && field.text.starts_with('[') && digits.eq(answer.to_string().bytes())
}

impl InputHeader {
    pub fn of(record: &Record) -> Self {
        let mut header = Self::default();
        for_each_column(record, |name, role| header.push(name, role));
        header
    }

    /// Adds a column for the puzzle, and for each part that puzzles with these `rules` have, unless
    /// there is one.
    #[must_use]
    pub fn with_room_for(mut self, rules: impl IntoIterator<Item = Rules>) -> Self {
        if self.columns.is_empty() {
            self.push(usual_name(FieldRole::Puzzle), FieldRole::Puzzle);
        }
        let mut needed = Parts::NONE;
        needed.set(rules.into_iter().flat_map(|rules| Parts::of(rules).iter()), true);
        needed.set(self.columns().filter_map(|(name, _)| Part::named(name)), false);
        needed.iter().for_each(|part| self.push(part.name(), FieldRole::Other));
        self
    }

    /// Whether these are exactly the columns of `record`.
    pub fn fits(&self, record: &Record) -> bool {
        let (mut known, mut fits) = (self.columns(), true);
        for_each_column(record, |name, role| fits &= known.next() == Some((name, role)));
        fits && known.next().is_none()
    }

    fn columns(&self) -> impl Iterator<Item = (&str, FieldRole)> {
        self.columns.iter().map(|(name, role)| (name.as_str(), *role))
    }

    /// The names of the columns that have none of these `places`, and whose content is thus lost.
    /// A [`Part`] is never among them, since the puzzle's own field can hold it.
    pub fn unplaced(&self, places: &[Option<usize>]) -> Vec<String> {
        let unplaced = self.columns().zip(places).filter(|(_, place)| place.is_none());
        unplaced
            .map(|((name, _), _)| name.to_owned())
            .filter(|it| Part::named(it).is_none())
            .collect()
    }

    fn push(&mut self, name: &str, role: FieldRole) {
        if let Some(index) = self.index.get_mut() {
            index.entry(Identity::of(name, role)).or_default().push(self.columns.len());
        }
        self.columns.push((name.to_owned(), role));
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::new();
            for (place, (name, role)) in self.columns().enumerate() {
                index.entry(Identity::of(name, role)).or_default().push(place);
            }
            index
        })
    }

    /// For each column of `other`, its place in this header, if it has one.
    pub fn places_of(&self, other: &Self) -> Vec<Option<usize>> {
        if self.columns == other.columns {
            return (0..self.columns.len()).map(Some).collect();
        }
        let mut places: Vec<Option<usize>> = vec![None; other.columns.len()];
        for (identity, theirs) in other.index() {
            let ours = self.index().get(identity).into_iter().flatten();
            theirs.iter().zip(ours).for_each(|(&their, &our)| places[their] = Some(our));
        }
        places
    }

    /// Adds the columns of `other` that this header lacks.
    pub fn merge(&mut self, other: &Self) {
        if self.columns.is_empty() {
            return self.clone_from(other);
        }
        for ((name, role), place) in other.columns().zip(self.places_of(other)) {
            match place.map(|at| &mut self.columns[at].0) {
                None => self.push(name, role),
                Some(known) if known != name => usual_name(role).clone_into(known),
                Some(_) => {}
            }
        }
    }
}

pub struct PuzzleTable {
    pub input: InputHeader,
    dialect: Dialect,
    columns: Vec<(Key, Content)>,
    /// The parts that columns of `--columns` hold.
    added_parts: Parts,
    /// Whether `--rules` was left out, so that a puzzle with no rules of its own stays without.
    assumes_rules: bool,
}

enum Content {
    Puzzle,
    /// The input's answers, with their place in the input's header.
    Answer(usize),
    /// Another column of the input, with the part that its name promises.
    Copied(usize, Option<Part>),
    /// A column of `--columns` or `--solutions`.
    Added(Column),
}

impl PuzzleTable {
    /// A table of the `input` columns, and then the `added` ones.
    ///
    /// An added solution replaces an answer of the same name. An ordinary field whose name is
    /// taken becomes `input.NAME`.
    pub fn new(input: InputHeader, added: &Columns, dialect: Dialect, assumes_rules: bool) -> Self {
        let is_added = |name: &str| added.names().any(|added| added == name);
        let mut has_nameless: bool = false;
        let mut columns: Vec<(Key, Content)> = Vec::new();
        for (place, (name, role)) in input.columns().enumerate() {
            // Most readers of JSON keep only one value of a key.
            let repeats_key: bool = name.is_empty()
                && dialect == Dialect::JsonLines
                && std::mem::replace(&mut has_nameless, true);
            let key: Key = match role {
                _ if repeats_key => Key::new(&format!("column {}", place + 1)),
                FieldRole::Other if is_added(name) && Part::named(name).is_none() => {
                    Key::new(&format!("{INPUT}{name}"))
                }
                FieldRole::Puzzle if is_added(name) => Key::new(usual_name(role)),
                _ => Key::new(name),
            };
            let content: Content = match role {
                FieldRole::Puzzle => Content::Puzzle,
                FieldRole::Answer => Content::Answer(place),
                _ => Content::Copied(place, Part::named(key.name())),
            };
            columns.push((key, content));
        }
        let mut added_parts = Parts::NONE;
        for column in added.iter() {
            let name: &str = column.key.name();
            added_parts.set(Part::named(name), true);
            let is_puzzle: bool = name == usual_name(FieldRole::Puzzle);
            let content = if is_puzzle { Content::Puzzle } else { Content::Added(column.clone()) };
            match columns.iter_mut().find(|(key, _)| key.name() == name) {
                Some((_, namesake)) => *namesake = content,
                None => columns.push((column.key.clone(), content)),
            }
        }
        // A table with no puzzles, such as `--columns clues`, cannot be misread.
        if !columns.iter().any(|(_, content)| matches!(content, Content::Puzzle)) {
            added_parts = Parts::ALL;
        }
        Self { input, dialect, columns, added_parts, assumes_rules }
    }

    pub fn header(&self) -> Vec<u8> {
        self.dialect.header(self.columns.iter().map(|(key, _)| key.name()))
    }
}

/// The table in which a record is written, and the place of each of its fields in the table's input
/// header. A field that came after the header was written has none.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub table: &'a PuzzleTable,
    pub places: &'a [Option<usize>],
}

impl Placement<'_> {
    /// The fields of a row's record that are copied, each at its place in the input's header. The
    /// puzzle and a legible answer are not among them, since they are written afresh.
    #[inline]
    fn copied_fields<'a>(self, row: &Row<'a>) -> Vec<Option<Field<'a>>> {
        let mut placed: Vec<Option<Field<'a>>> = Vec::new();
        for (field, place) in row.record.into_iter().flat_map(Record::full_fields).zip(self.places)
        {
            let is_copied: bool = field.role != FieldRole::Puzzle
                && (field.role != FieldRole::Answer || row.answer.is_none());
            if let Some(place) = place.filter(|_| is_copied) {
                placed.resize(placed.len().max(place + 1), None);
                placed[place] = Some(field);
            }
        }
        placed
    }

    /// The parts that the columns hold for a row with these `placed` fields.
    fn held(self, placed: &[Option<Field<'_>>]) -> Parts {
        let mut held: Parts = self.table.added_parts;
        for (_, content) in &self.table.columns {
            let &Content::Copied(at, part) = content else { continue };
            match placed.get(at).copied().flatten().filter(|field| !is_empty(field)) {
                Some(field)
                    if part == Some(Part::Rules) && field.text.parse::<Rules>().is_err() => {}
                Some(field) => held.set(Part::read_from(field), true),
                None => held.set(part, true),
            }
        }
        held
    }

    /// Appends the row of `puzzle`, and returns whether it states the rules. `transform` is what has
    /// been done to its grids since they were read.
    pub(super) fn write<'a>(
        self,
        puzzle: &Puzzle,
        row: &Row<'a>,
        style: Style,
        transform: Option<&Transform>,
        out: &'a mut Vec<u8>,
    ) -> bool {
        let (table, placed, rules) = (self.table, self.copied_fields(row), puzzle.rules());
        let held = if rules == Rules::Diagonal { Parts::ALL } else { self.held(&placed) };
        // Rules that came too late for the header join the givens. Those that `--columns` left out do not.
        let are_late: bool = !held.has(Part::Rules) && self.places.contains(&None);
        let is_bare: bool = !are_late && !held.lacks_shape_of(puzzle);
        let field_at = |at: usize| placed.get(at).copied().flatten();
        let mut fields = FieldWriter::new(table.dialect, style, out);
        for (key, content) in &table.columns {
            let value: &mut FieldWriter<'_> = fields.next(key);
            match *content {
                Content::Puzzle if is_bare => value.puzzle(Some(puzzle)),
                Content::Puzzle => {
                    let mut whole: Vec<u8> = Vec::new();
                    held.write_puzzle_with_the_rest(puzzle, style, &mut whole);
                    value.text(Some(&String::from_utf8_lossy(&whole)));
                }
                Content::Added(ref column) => column.write(row, value),
                Content::Answer(_) if row.answer.is_some() => value.board(row.answer),
                Content::Answer(at) => copy_field(field_at(at), puzzle.size(), transform, value),
                Content::Copied(at, part) => match (part, field_at(at)) {
                    (Some(Part::Rules), field) if self.must_name(rules, field, row) => {
                        value.word(Some(rules.name()));
                    }
                    (Some(Part::Regions), field) if field.is_none_or(|it| is_empty(&it)) => {
                        value.regions(puzzle.geometry().regions());
                    }
                    (Some(Part::Cages), field) if field.is_none_or(|it| is_empty(&it)) => {
                        value.text(puzzle.geometry().cages().map(ToString::to_string).as_deref());
                    }
                    (_, field) => copy_field(field, puzzle.size(), transform, value),
                },
            }
        }
        fields.end_row();
        held.has(Part::Rules) || !is_bare
    }

    /// Whether the `field` of a `rules` column is to be replaced by the name of `rules`.
    fn must_name(self, rules: Rules, field: Option<Field<'_>>, row: &Row<'_>) -> bool {
        match field.filter(|field| !is_empty(field)) {
            Some(field) => field.text.parse::<Rules>().is_ok_and(|stated| stated != rules),
            // Naming rules that were only assumed would pass them off as known.
            None => {
                let has_none: bool = row.record.is_some_and(|record| record.own_rules().is_none());
                !(has_none && self.table.assumes_rules && rules == Rules::Diagonal)
            }
        }
    }
}

fn is_empty(field: &Field<'_>) -> bool {
    field.text.trim().is_empty() || field.is_json && field.text == "null"
}

/// Writes a field as it was read, except that full grids in it are transformed with their puzzle.
fn copy_field(
    field: Option<Field<'_>>,
    size: Size,
    transform: Option<&Transform>,
    value: &mut FieldWriter<'_>,
) {
    let Some(field) = field else { return value.absent() };
    if let Some(transform) = transform {
        let style: Style = value.style;
        let digit = |symbol: u8| (1..=size.side() as u8).find(|&it| style.symbol(it) == symbol);
        let moved = |text: &str| {
            let symbols = text.bytes().filter(|byte| !b"[], \"".contains(byte));
            transform
                .apply(&Board::new(size, &symbols.map(digit).collect::<Option<Vec<u8>>>()?).ok()?)
        };
        let moved_item = |item: &Value| {
            let mut text: Vec<u8> = Vec::new();
            style.write_board(&moved(&item.to_string())?, &mut text);
            String::from_utf8(text).ok()
        };
        if field.text.starts_with('[')
            && let Ok(items) = serde_json::from_str::<Vec<Value>>(field.text)
            && let Some(list) = items.iter().map(moved_item).collect::<Option<Value>>()
        {
            return value.json(&list.to_string());
        }
        if let Some(solution) = moved(field.text) {
            return value.board(Some(&solution));
        }
    }
    match field {
        Field { is_json: true, text: "null", .. } => value.absent(),
        Field { is_json: true, text, .. } => value.json(text),
        Field { text, .. } => value.text(Some(text)),
    }
}
