//! The columns of `csv`, `tsv` and `jsonl`: their names, their values, and choosing among them.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numplace::{Algorithm, Count, Difficulty, Field, FieldRole, Level, Rating, Record, Timing};

use super::fields::{FieldWriter, Key, Parts};
use super::problem::detail;
use super::template::{Hole, Likeness, Template, likeness};
use crate::jobs::{RecordPiece, Row, Verdict};

/// What starts the name of a column that copies a field.
pub const INPUT: &str = "input.";

/// The columns that every command has.
const OF_ANY_PUZZLE: &str =
    "index,puzzle,clues,rules,regions,cages,rating,level,technique,ep,ed,canonical";

/// The columns of every command that reads puzzles, besides `input.NAME`.
const OF_ANY_RECORD: &str = "source,line,status,answer,detail";

/// The columns that one command has, as lists with commas.
#[derive(Clone, Copy, Debug)]
pub struct ColumnSet {
    /// These never change, since programs depend on them.
    pub defaults: &'static str,
    /// The others that not every command has.
    pub more: &'static str,
    /// Whether the command reads its puzzles.
    pub reads: bool,
}

impl ColumnSet {
    fn has(&self, name: &str) -> bool {
        let lists = [self.defaults, self.more, OF_ANY_PUZZLE].into_iter();
        let lists = lists.chain(self.reads.then_some(OF_ANY_RECORD));
        lists.flat_map(|list| list.split(',')).any(|own| own == name)
    }

    fn column(&self, name: &str) -> Result<Column, UnknownColumn> {
        let own = || NAMED.into_iter().filter(|it| self.has(it.0));
        let content: Option<Content> = match name.strip_prefix(INPUT) {
            Some(field) if self.reads => Some(Content::Input(field.to_owned(), Arc::default())),
            _ => own().find(|it| it.0 == name).map(|it| it.1),
        };
        content.map(|content| Column { key: Key::new(name), content }).ok_or_else(|| {
            let known: Vec<&str> =
                own().map(|it| it.0).chain(self.reads.then_some("input.NAME")).collect();
            UnknownColumn { name: name.to_owned(), known: known.join(", ") }
        })
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no column {name:?} in this command; choose from {known}")]
pub struct UnknownColumn {
    name: String,
    known: String,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub key: Key,
    content: Content,
}

/// What a column holds. Every field of every row matches on it, which `repr(u8)` makes quicker.
#[derive(Clone, Debug)]
#[repr(u8)]
enum Content {
    Source,
    Line,
    Index,
    /// The puzzle, but for the parts that other columns hold.
    Puzzle(Parts),
    Clues,
    Rules,
    Regions,
    Cages,
    Status,
    Solution,
    Count,
    Exact,
    Number,
    Cut,
    Rating,
    Level,
    Technique,
    FirstPlacement,
    FirstStep,
    Engine(&'static str),
    Timing(&'static str),
    Guesses,
    Work,
    Time,
    Canonical,
    Answer,
    Detail,
    /// A field of the record, as text, and whether any record has had it.
    Input(String, Arc<AtomicBool>),
}

/// Every column that has a name of its own.
const NAMED: [(&str, Content); 27] = [
    ("source", Content::Source),
    ("line", Content::Line),
    ("index", Content::Index),
    ("puzzle", Content::Puzzle(Parts { regions: true, cages: true })),
    ("clues", Content::Clues),
    ("rules", Content::Rules),
    ("regions", Content::Regions),
    ("cages", Content::Cages),
    ("status", Content::Status),
    ("solution", Content::Solution),
    ("count", Content::Count),
    ("exact", Content::Exact),
    ("number", Content::Number),
    ("cut", Content::Cut),
    ("rating", Content::Rating),
    ("level", Content::Level),
    ("technique", Content::Technique),
    ("ep", Content::FirstPlacement),
    ("ed", Content::FirstStep),
    ("engine", Content::Engine("")),
    ("timing", Content::Timing("")),
    ("guesses", Content::Guesses),
    ("work", Content::Work),
    ("time_ns", Content::Time),
    ("canonical", Content::Canonical),
    ("answer", Content::Answer),
    ("detail", Content::Detail),
];

impl Column {
    fn hole(&self) -> Option<Hole> {
        Some(match self.content {
            Content::Line => Hole::Line,
            Content::Index => Hole::Index,
            Content::Clues => Hole::Clues,
            Content::Guesses => Hole::Guesses,
            Content::Work => Hole::Work,
            Content::Time => Hole::Time,
            Content::Puzzle(_) => Hole::Puzzle,
            Content::Solution => Hole::Solution,
            _ => return None,
        })
    }

    /// Writes the column's value for `row`, after [`FieldWriter::next`].
    #[inline(always)]
    pub fn write<'a>(&self, row: &Row<'a>, field: &mut FieldWriter<'a>) {
        let verdict: Option<&Verdict> = row.verdict.ok();
        let difficulty = || verdict?.difficulty();
        let opening = || verdict?.opening();
        let own_fields = || row.record.into_iter().flat_map(Record::full_fields);
        match &self.content {
            Content::Source => field.source(Some(row.source)),
            Content::Line => field.number(row.line()),
            Content::Index => field.number(Some(row.index)),
            Content::Puzzle(elsewhere) => field.whole_puzzle(row.puzzle, *elsewhere),
            Content::Clues => field.number(row.puzzle.map(|puzzle| puzzle.givens().clues() as u64)),
            Content::Rules => field.word(row.puzzle.map(|puzzle| puzzle.rules().name())),
            Content::Regions => field.regions(row.puzzle.and_then(|it| it.geometry().regions())),
            Content::Cages => field.cages(row.puzzle.and_then(|it| it.geometry().cages())),
            Content::Status => field.word(row.status().map(|status| status.name())),
            Content::Solution => field.board(row.solution),
            Content::Count => field.number(verdict.map(|it| it.count.found())),
            Content::Exact => field.flag(verdict.map(|it| matches!(it.count, Count::Exact(_)))),
            Content::Number => field.number(row.solution.and(row.listed).map(|it| it.number)),
            Content::Cut => field.flag(row.listed.map(|it| it.is_cut)),
            Content::Rating => write_rating(difficulty().map(|it| (it.rating, it.is_exact)), field),
            Content::FirstPlacement => {
                write_rating(opening().map(|it| (it.first_placement, it.is_exact)), field);
            }
            Content::FirstStep => {
                write_rating(opening().map(|it| (it.first_step, it.is_exact)), field)
            }
            Content::Level => field.word(difficulty().and_then(level).map(Level::name)),
            Content::Technique => {
                field.word(difficulty().and_then(|it| it.technique).map(|it| it.name()));
            }
            // A killer has all the lanes to itself.
            Content::Timing(_) if row.puzzle.is_some_and(|it| it.geometry().cages().is_some()) => {
                field.word(Some(Timing::Isolated.name()));
            }
            Content::Engine(name) | Content::Timing(name) => field.word(verdict.and(Some(name))),
            Content::Guesses => field.number(verdict.map(|it| it.effort.guesses)),
            Content::Work => field.number(verdict.map(|it| it.effort.work)),
            Content::Time => field.number(verdict.map(|it| it.effort.nanos())),
            Content::Canonical => {
                field.board(verdict.and_then(Verdict::canonical).map(|it| &it.form))
            }
            Content::Detail => match detail(row, &field.style) {
                Some(detail) => field.text(Some(&detail)),
                None => field.absent(),
            },
            Content::Input(name, is_found) => {
                let found = own_fields().find(|it| it.name == name);
                if found.is_some() && !is_found.load(Relaxed) {
                    is_found.store(true, Relaxed);
                }
                field.printable_text(found.filter(|it| !is_null(it)).map(|it| it.text));
            }
            Content::Answer if row.answer.is_some() => field.board(row.answer),
            Content::Answer => {
                let found = own_fields().find(|it| it.role == FieldRole::Answer && !is_null(it));
                field.printable_text(found.map(|it| it.text).filter(|text| !text.is_empty()));
            }
        }
    }
}

/// An exact rating is a number. A lower bound is text, with a `+`.
fn write_rating(rating: Option<(Rating, bool)>, field: &mut FieldWriter<'_>) {
    match rating {
        Some((bound, false)) => field.word(Some(&format!("{bound}+"))),
        exact => field.decimal(exact.map(|(rating, _)| rating)),
    }
}

fn is_null(field: &Field<'_>) -> bool {
    field.is_json && field.text == "null"
}

/// The level of a rating. For a lower bound, only the highest level is certain.
pub(super) fn level(difficulty: Difficulty) -> Option<Level> {
    Some(difficulty.rating.level()).filter(|&level| difficulty.is_exact || level == Level::Extreme)
}

/// The value of `--columns`.
#[derive(Clone, Debug)]
pub struct ColumnChoice {
    names: Vec<String>,
    /// Whether the named columns follow the default ones, rather than replace them.
    pub adds: bool,
}

impl FromStr for ColumnChoice {
    type Err = std::convert::Infallible;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let names = list.split(',').map(|name| name.trim().trim_start_matches('+').to_owned());
        Ok(Self { names: names.collect(), adds: list.trim_start().starts_with('+') })
    }
}

impl ColumnChoice {
    /// The columns that it names, without the defaults.
    pub fn named(&self, set: &ColumnSet) -> Result<Columns, UnknownColumn> {
        Columns::named(self.names.iter().map(String::as_str), set)
    }
}

/// Columns in order, each with a different name.
#[derive(Clone, Debug, Default)]
pub struct Columns(Vec<Column>);

impl Columns {
    /// The columns of a report, whose `puzzle` has whatever of the puzzle the others lack.
    pub fn new(set: &ColumnSet, choice: Option<&ColumnChoice>) -> Result<Self, UnknownColumn> {
        let defaults = set.defaults.split(',').filter(|_| choice.is_none_or(|it| it.adds));
        let chosen = choice.iter().flat_map(|it| &it.names).map(String::as_str);
        let mut columns = Self::named(defaults.chain(chosen), set)?;
        let elsewhere = Parts {
            regions: columns.any(|it| matches!(it, Content::Regions)),
            cages: columns.any(|it| matches!(it, Content::Cages)),
        };
        for column in &mut columns.0 {
            if let Content::Puzzle(parts) = &mut column.content {
                *parts = elsewhere;
            }
        }
        Ok(columns)
    }

    fn named<'a>(
        names: impl Iterator<Item = &'a str>,
        set: &ColumnSet,
    ) -> Result<Self, UnknownColumn> {
        let mut columns = Self::default();
        for name in names {
            if columns.iter().all(|other| other.key.name() != name) {
                columns.0.push(set.column(name)?);
            }
        }
        Ok(columns)
    }

    /// Says what the columns `engine` and `timing` hold.
    #[must_use]
    pub fn timed_by(mut self, algorithm: Algorithm, timing: Timing) -> Self {
        for column in &mut self.0 {
            match &mut column.content {
                Content::Engine(name) => *name = algorithm.name(),
                Content::Timing(name) => *name = timing.name(),
                _ => {}
            }
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &Column> {
        self.0.iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|column| column.key.name())
    }

    /// Appends `row`, with a field for each column.
    #[inline(never)]
    pub(super) fn write<'a>(&self, row: &Row<'a>, fields: &mut FieldWriter<'a>) {
        for column in self.iter() {
            column.write(row, fields.next(&column.key));
        }
        fields.end_row();
    }

    /// Appends the rows of `piece`.
    pub(super) fn write_all<'a>(&self, piece: &'a RecordPiece, fields: &mut FieldWriter<'a>) {
        let has_templates: bool = fields.style.symbols.is_none() && !self.need_fields();
        let (mut last, mut template): (Option<Likeness>, Option<Template>) = (None, None);
        piece.for_each_row(|row| {
            let own: Option<Likeness> = likeness(&row).filter(|_| has_templates);
            match &template {
                _ if own.is_none() => self.write(&row, fields),
                _ if own != last => {
                    (last, template) = (own, None);
                    self.write(&row, fields);
                }
                Some(template) => template.write(&row, fields.out).unwrap_or_default(),
                None => template = Some(self.write_as_template(&row, fields)),
            }
        });
    }

    /// Appends `row`, and returns the template of all rows like it.
    #[cold]
    fn write_as_template<'a>(&self, row: &Row<'a>, fields: &mut FieldWriter<'a>) -> Template {
        let (mut template, mut start) = (Template::default(), fields.out.len());
        for column in self.iter() {
            column.write(row, fields.next(&column.key));
            template.add(&fields.out[start..], column.hole());
            start = fields.out.len();
        }
        fields.end_row();
        template.add(&fields.out[start..], None);
        template
    }

    fn any(&self, test: fn(&Content) -> bool) -> bool {
        self.iter().any(|column| test(&column.content))
    }

    /// These columns, and `solution` if they lack it. Among added columns it comes first, so that it
    /// stands beside the puzzle.
    #[must_use]
    pub fn with_solution(mut self, are_added: bool) -> Self {
        if !self.need_solution() {
            let place = if are_added { 0 } else { self.0.len() };
            self.0.insert(place, Column { key: Key::new("solution"), content: Content::Solution });
        }
        self
    }

    pub fn need_solution(&self) -> bool {
        self.any(|it| matches!(it, Content::Solution))
    }

    pub fn need_status(&self) -> bool {
        self.any(|it| matches!(it, Content::Status | Content::Detail))
    }

    pub fn need_rating(&self) -> bool {
        self.need_opening()
            || self.any(|it| matches!(it, Content::Rating | Content::Level | Content::Technique))
    }

    pub fn need_opening(&self) -> bool {
        self.any(|it| matches!(it, Content::FirstPlacement | Content::FirstStep))
    }

    pub fn need_canonical(&self) -> bool {
        self.any(|it| matches!(it, Content::Canonical))
    }

    /// Whether some column needs a record's answer or its other fields.
    pub fn need_fields(&self) -> bool {
        self.any(|it| matches!(it, Content::Input(..) | Content::Answer))
    }

    /// The notice of a field that some column copies from `record`, and that could not be decoded.
    pub fn undecodable(&self, record: &Record) -> Option<numplace::Notice> {
        let is_copied = |field: &Field<'_>| {
            self.iter().any(|column| match &column.content {
                Content::Input(name, _) => name == field.name,
                Content::Answer => field.role == FieldRole::Answer,
                _ => false,
            })
        };
        record.full_fields().filter(is_copied).find_map(|field| field.undecodable(record.line()))
    }

    /// The fields that were asked for, and that no record so far has had.
    pub fn missing_fields(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|column| match &column.content {
            Content::Input(name, is_found) if !is_found.load(Relaxed) => Some(name.as_str()),
            _ => None,
        })
    }
}
