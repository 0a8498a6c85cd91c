//! The columns that a table of puzzles takes over from its input.

use numplace::Record;
use numplace_reader::stages::{Field, FieldRole};

use crate::report::table::{Column, Columns, Content, INPUT};

/// Each column's name and role, in the order of first appearance. However the inputs name their
/// puzzles and their answers, there is one column for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnColumns(Vec<(String, FieldRole)>);

/// The columns of `record`. One from a text file has only a puzzle, and perhaps an answer.
fn columns_of(record: &Record) -> impl Iterator<Item = (&str, FieldRole)> {
    let lacks = |role: FieldRole| Field::all_of(record).all(|field| field.role != role);
    let has_answer = record.answer().is_some();
    let puzzle = lacks(FieldRole::Puzzle).then_some(("puzzle", FieldRole::Puzzle));
    let answer =
        (has_answer && lacks(FieldRole::Answer)).then_some(("solution", FieldRole::Answer));
    Field::all_of(record).map(|field| (field.name, field.role)).chain(puzzle).chain(answer)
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
        for (at, column @ (name, role)) in other.0.iter().enumerate() {
            let is_alike = |it: &(String, FieldRole)| {
                it.1 == *role && (*role != FieldRole::Other || it.0 == *name)
            };
            let earlier = other.0[..at].iter().filter(|it| is_alike(it)).count();
            match self.0.iter_mut().filter(|it| is_alike(it)).nth(earlier) {
                // The usual name is the one that no other column can outrank when it is read back.
                Some((own_name, _)) if own_name != name => *own_name = usual_name(*role).to_owned(),
                Some(_) => {}
                None => self.0.push(column.clone()),
            }
        }
        self.0[known..].iter().map(|(name, _)| name.clone()).collect()
    }

    /// These columns, and then the `added` ones. An added solution replaces an answer of the same
    /// name. Any other field that is in the way becomes `input.NAME`.
    pub fn with(&self, added: &Columns) -> Columns {
        let is_added = |name: &str| added.iter().any(|column| column.key.name() == name);
        let column = |(at, own @ (name, role)): (usize, &(String, FieldRole))| match role {
            FieldRole::Puzzle if is_added(name) => Column::new(usual_name(*role), Content::Puzzle),
            FieldRole::Puzzle => Column::new(name, Content::Puzzle),
            FieldRole::Answer => Column::new(name, Content::KeptAnswer),
            FieldRole::Other => {
                let earlier = self.0[..at].iter().filter(|it| *it == own).count();
                let prefix = if is_added(name) { INPUT } else { "" };
                Column::new(&format!("{prefix}{name}"), Content::Kept(name.clone(), earlier))
            }
        };
        let mut columns = Columns(self.0.iter().enumerate().map(column).collect());
        if self.0.is_empty() {
            columns.add(Column::new(usual_name(FieldRole::Puzzle), Content::Puzzle));
        }
        added.iter().for_each(|column| columns.add(column.clone()));
        columns
    }
}

fn usual_name(role: FieldRole) -> &'static str {
    if role == FieldRole::Answer { "solution" } else { "puzzle" }
}
