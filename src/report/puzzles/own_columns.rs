//! The columns that a table of puzzles takes over from its input.

use crate::Record;
use crate::reader::{Answer, FieldRole};
use crate::report::table::{Column, Columns, Content};

/// Each column's name and role, in the order of first appearance. However the inputs name their
/// puzzles and their answers, there is one column for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnColumns(Vec<(String, FieldRole)>);

/// The columns of `record`. One from a text file has only a puzzle, and perhaps an answer.
fn columns_of(record: &Record) -> impl Iterator<Item = (&str, FieldRole)> {
    let lacks = |role: FieldRole| record.columns().all(|field| field.role != role);
    let has_answer = matches!(record.answer, Answer::Given(..));
    let puzzle = lacks(FieldRole::Puzzle).then_some(("puzzle", FieldRole::Puzzle));
    let answer =
        (has_answer && lacks(FieldRole::Answer)).then_some(("solution", FieldRole::Answer));
    record.columns().map(|field| (field.name, field.role)).chain(puzzle).chain(answer)
}

impl OwnColumns {
    pub fn of(record: &Record) -> Self {
        Self(columns_of(record).map(|(name, role)| (name.to_owned(), role)).collect())
    }

    /// Whether these are exactly the columns of `record`.
    pub fn are_those_of(&self, record: &Record) -> bool {
        self.0.iter().map(|(name, role)| (name.as_str(), *role)).eq(columns_of(record))
    }

    /// Adds the columns of `other` that these lack, and returns their names.
    pub fn merge(&mut self, other: &Self) -> Vec<String> {
        let known = self.0.len();
        for (at, column) in other.0.iter().enumerate() {
            let is_alike = |it: &&(String, FieldRole)| {
                it.1 == column.1 && (it.1 != FieldRole::Other || it.0 == column.0)
            };
            if self.0.iter().filter(is_alike).count()
                <= other.0[..at].iter().filter(is_alike).count()
            {
                self.0.push(column.clone());
            }
        }
        self.0[known..].iter().map(|(name, _)| name.clone()).collect()
    }

    /// These columns, and then the `added` ones, which replace any of the same name.
    pub fn with(&self, added: &Columns) -> Columns {
        let column = |(at, own @ (name, role)): (usize, &(String, FieldRole))| {
            Column::new(
                name,
                match role {
                    FieldRole::Puzzle => Content::Puzzle,
                    FieldRole::Answer => Content::KeptAnswer,
                    FieldRole::Other => {
                        Content::Kept(self.0[..at].iter().filter(|it| *it == own).count())
                    }
                },
            )
        };
        let mut columns = Columns(self.0.iter().enumerate().map(column).collect());
        if self.0.is_empty() {
            columns.add(Column::new("puzzle", Content::Puzzle));
        }
        for column in added.iter() {
            // An input may call its puzzles `clues`, and they must not be replaced by their count.
            let is_taken = |(name, role): &(String, _)| {
                *role == FieldRole::Puzzle && name == column.key.name()
            };
            if !self.0.iter().any(is_taken) {
                columns.add(column.clone());
            }
        }
        columns
    }
}
