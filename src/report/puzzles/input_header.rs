//! The columns that a table of puzzles takes over from its input.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use numplace::Record;
use numplace_reader::stages::{Field, FieldRole};

/// The name and role of each column, in the order of first appearance.
///
/// Inputs may have different names for their puzzles, such as `quiz` and `board`. Those share one
/// column, and so do their answers.
#[derive(Clone, Debug, Default)]
pub struct InputHeader {
    columns: Vec<(String, FieldRole)>,
    /// The places in `columns` of each identity: several, if an input repeats a name.
    places: HashMap<Identity, Vec<usize>>,
}

/// What makes two columns the same: the role, and for ordinary fields the name too.
type Identity = (Discriminant<FieldRole>, String);

fn identity(name: &str, role: FieldRole) -> Identity {
    (discriminant(&role), if role == FieldRole::Other { name.to_owned() } else { String::new() })
}

/// The name by which the reader finds a column of this role, whatever other columns there are.
pub(super) fn usual_name(role: FieldRole) -> &'static str {
    if role == FieldRole::Answer { "solution" } else { "puzzle" }
}

/// The fields of `record`, and then the columns for what it has outside any field. A record from a
/// text file has no fields, and so gives `puzzle`, and perhaps `solution`.
fn columns_of(record: &Record) -> impl Iterator<Item = (&str, FieldRole)> {
    let parts = [(FieldRole::Puzzle, true), (FieldRole::Answer, record.answer_board().is_some())];
    let needs_column = |&(role, is_present): &(FieldRole, bool)| {
        is_present && Field::all_of(record).all(|field| field.role != role)
    };
    let unnamed = parts.into_iter().filter(needs_column).map(|(role, _)| (usual_name(role), role));
    Field::all_of(record).map(|field| (field.name, field.role)).chain(unnamed)
}

impl InputHeader {
    pub fn of(record: &Record) -> Self {
        let mut header = Self::default();
        columns_of(record).for_each(|(name, role)| header.push(name, role));
        header
    }

    /// Whether these are exactly the columns of `record`.
    pub fn fits(&self, record: &Record) -> bool {
        self.columns().eq(columns_of(record))
    }

    pub fn columns(&self) -> impl Iterator<Item = (&str, FieldRole)> {
        self.columns.iter().map(|(name, role)| (name.as_str(), *role))
    }

    fn push(&mut self, name: &str, role: FieldRole) {
        self.places.entry(identity(name, role)).or_default().push(self.columns.len());
        self.columns.push((name.to_owned(), role));
    }

    /// For each column of `other`, its place in this header, if it has one.
    pub(super) fn places_of(&self, other: &Self) -> Vec<Option<usize>> {
        let mut places: Vec<Option<usize>> = vec![None; other.columns.len()];
        for (identity, theirs) in &other.places {
            let ours = self.places.get(identity).into_iter().flatten();
            theirs.iter().zip(ours).for_each(|(&their, &our)| places[their] = Some(our));
        }
        places
    }

    /// Adds the columns of `other` that this header lacks.
    pub fn merge(&mut self, other: &Self) {
        for ((name, role), place) in other.columns().zip(self.places_of(other)) {
            match place {
                None => self.push(name, role),
                Some(at) if self.columns[at].0 != name => {
                    usual_name(role).clone_into(&mut self.columns[at].0);
                }
                Some(_) => {}
            }
        }
    }
}
