//! Choosing columns, and knowing what they need.

use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;

use numplace::Record;
use numplace_reader::stages::{Field, FieldRole};

use super::column::{Column, Content, INPUT, NAMED};
use crate::report::purpose::Purpose;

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

#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no column {name:?} in this command; choose from {known}")]
pub struct UnknownColumn {
    name: String,
    known: String,
}

/// Columns in order, each with a different name.
#[derive(Clone, Debug, Default)]
pub struct Columns(pub(crate) Vec<Column>);

impl ColumnChoice {
    /// The columns that it names, without the defaults.
    pub fn named(&self, purpose: Purpose) -> Result<Columns, UnknownColumn> {
        let mut columns = Columns::default();
        for name in &self.names {
            columns.add(Column::named(name, purpose).ok_or_else(|| {
                let own =
                    NAMED.iter().filter(|it| it.2.contains(&purpose)).map(|it| it.0.to_owned());
                let input = Column::named(INPUT, purpose).map(|_| format!("{INPUT}NAME"));
                let known = own.chain(input).collect::<Vec<_>>().join(", ");
                UnknownColumn { name: name.clone(), known }
            })?);
        }
        Ok(columns)
    }
}

impl Columns {
    pub fn new(purpose: Purpose, choice: Option<&ColumnChoice>) -> Result<Self, UnknownColumn> {
        let names = purpose.default_columns().split(',');
        let mut columns = Self(names.filter_map(|name| Column::named(name, purpose)).collect());
        if let Some(choice) = choice {
            columns.0.retain(|_| choice.adds);
            choice.named(purpose)?.0.into_iter().for_each(|column| columns.add(column));
        }
        Ok(columns)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Column> {
        self.0.iter()
    }

    /// Puts `column` at the end, or in the place of one with the same name.
    pub(crate) fn add(&mut self, column: Column) {
        match self.0.iter_mut().find(|other| other.key.name() == column.key.name()) {
            Some(namesake) => *namesake = column,
            None => self.0.push(column),
        }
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
            self.0.insert(place, Column::new("solution", Content::Solution));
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

    /// Whether some column copies text from `record` that a wrong guess at its encoding would have garbled.
    pub fn copy_guessed_text(&self, record: &Record) -> bool {
        let is_copied = |field: Field<'_>| {
            self.iter().any(|column| match &column.content {
                Content::Input(name, _) => name == field.name,
                Content::Answer => field.role == FieldRole::Answer,
                _ => false,
            })
        };
        Field::has_guessed_encoding(record)
            && Field::all_of(record).filter(|field| !field.text.is_ascii()).any(is_copied)
    }

    /// The fields that were asked for, and that no record so far has had.
    pub fn missing_fields(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|column| match &column.content {
            Content::Input(name, is_found) if !is_found.load(Relaxed) => Some(name.as_str()),
            _ => None,
        })
    }
}
