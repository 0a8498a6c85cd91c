//! The one table of columns: each one's name, the commands that have it, and its value.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numplace::{Difficulty, Level, Rating};
use numplace_core::engine::{Algorithm, Timing};
use numplace_reader::stages::{Field, FieldRole};

use super::fields::{FieldWriter, Key};
use super::row::TableRow;
use crate::jobs::Verdict;
use crate::report::problem::Detail;
use crate::report::purpose::Purpose::{
    self, Check, Count, Enumerate, Filter, Generate, Rate, Solve,
};

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) key: Key,
    pub(crate) content: Content,
}

/// What a column holds. Every field of every row matches on it, which `repr(u8)` makes quicker.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Content {
    Source,
    Line,
    Index,
    Puzzle,
    Clues,
    Rules,
    Regions,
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
    Engine,
    Timing,
    Guesses,
    Work,
    Time,
    Canonical,
    Answer,
    Detail,
    /// A field of the record, as text, and whether any record has had it.
    Input(String, Arc<AtomicBool>),
}

const ALL: &[Purpose] = &[Solve, Check, Count, Rate, Enumerate, Filter, Generate];
const READING: &[Purpose] = &[Solve, Check, Count, Rate, Enumerate, Filter];
const TIMED: &[Purpose] = &[Solve, Check, Count, Rate];

/// Every column that has a name of its own.
pub(super) const NAMED: [(&str, Content, &[Purpose]); 26] = [
    ("source", Content::Source, READING),
    ("line", Content::Line, READING),
    ("index", Content::Index, ALL),
    ("puzzle", Content::Puzzle, ALL),
    ("clues", Content::Clues, ALL),
    ("rules", Content::Rules, ALL),
    ("regions", Content::Regions, ALL),
    ("status", Content::Status, READING),
    ("solution", Content::Solution, &[Solve, Check, Rate, Enumerate, Filter, Generate]),
    ("count", Content::Count, &[Count]),
    ("exact", Content::Exact, &[Count]),
    ("number", Content::Number, &[Enumerate]),
    ("cut", Content::Cut, &[Enumerate]),
    ("rating", Content::Rating, ALL),
    ("level", Content::Level, ALL),
    ("technique", Content::Technique, ALL),
    ("ep", Content::FirstPlacement, ALL),
    ("ed", Content::FirstStep, ALL),
    ("engine", Content::Engine, TIMED),
    ("timing", Content::Timing, TIMED),
    ("guesses", Content::Guesses, TIMED),
    ("work", Content::Work, TIMED),
    ("time_ns", Content::Time, TIMED),
    ("canonical", Content::Canonical, ALL),
    ("answer", Content::Answer, READING),
    ("detail", Content::Detail, READING),
];

/// What starts the name of a column that copies a field.
pub(crate) const INPUT: &str = "input.";

impl Column {
    pub(crate) fn new(name: &str, content: Content) -> Self {
        Self { key: Key::new(name), content }
    }

    /// The column called `name`, if `purpose` has one.
    pub(super) fn named(name: &str, purpose: Purpose) -> Option<Self> {
        let content = match name.strip_prefix(INPUT) {
            Some(field) if READING.contains(&purpose) => {
                Content::Input(field.to_owned(), Arc::default())
            }
            _ => NAMED.into_iter().find(|it| it.0 == name && it.2.contains(&purpose))?.1,
        };
        Some(Self::new(name, content))
    }

    #[inline(always)]
    pub(crate) fn write<'a>(
        &self,
        row: &TableRow<'a>,
        (algorithm, timing): (Algorithm, Timing),
        field: &mut FieldWriter<'a>,
    ) {
        let verdict: Option<&Verdict> = row.verdict.ok();
        let difficulty = || verdict?.difficulty();
        let opening = || verdict?.opening();
        let own_fields = || row.record.into_iter().flat_map(Field::all_of);
        match &self.content {
            Content::Source => field.source(row.source),
            Content::Line => field.number(row.line),
            Content::Index => field.number(Some(row.index)),
            Content::Puzzle => field.puzzle(row.puzzle),
            Content::Clues => field.number(row.puzzle.map(|puzzle| puzzle.givens().clues() as u64)),
            Content::Rules => field.word(verdict.map(|it| it.rules.name())),
            Content::Regions => field.regions(row.puzzle.and_then(|it| it.geometry().regions())),
            Content::Status => field.word(row.status.map(|status| status.name())),
            Content::Solution => field.board(row.solution),
            Content::Count => field.number(verdict.map(|it| it.count.found())),
            Content::Exact => {
                field.flag(verdict.map(|it| matches!(it.count, numplace::Count::Exact(_))))
            }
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
            Content::Engine => field.word(verdict.and(Some(algorithm.name()))),
            Content::Timing => field.word(verdict.and(Some(timing.name()))),
            Content::Guesses => field.number(verdict.map(|it| it.effort.guesses)),
            Content::Work => field.number(verdict.map(|it| it.effort.work)),
            Content::Time => field.number(verdict.map(|it| it.effort.nanos())),
            Content::Canonical => {
                field.board(verdict.and_then(Verdict::canonical).map(|it| &it.form))
            }
            Content::Detail => match Detail::of(row.verdict) {
                Some(detail) => field.text(Some(&detail.to_string())),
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
pub(crate) fn level(difficulty: Difficulty) -> Option<Level> {
    Some(difficulty.rating.level()).filter(|&level| difficulty.is_exact || level == Level::Extreme)
}
