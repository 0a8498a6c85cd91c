//! The columns that a table of puzzles takes over from its input.

use std::collections::HashMap;

use numplace::{Record, Rule, RuleSet};
use numplace_reader::stages::{Field, FieldRole};

/// The name and role of each column, in the order of first appearance.
///
/// Inputs may have different names for their puzzles, such as `quiz` and `board`. Those share one
/// column, and so do their answers. Every other field counts as ordinary here, since a column
/// called `rules` may name rules in one row and hold prose in the next. Only a column that no input
/// has, and that is added to keep rules or regions, has one of those roles.
#[derive(Clone, Debug, Default)]
pub struct InputHeader {
    columns: Vec<(String, FieldRole)>,
    /// The places in `columns` of each identity: several, if an input repeats a name.
    places: HashMap<Identity, Vec<usize>>,
}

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

/// The name by which the reader finds a column of this role, whatever other columns there are.
pub(super) const fn usual_name(role: FieldRole) -> &'static str {
    match role {
        FieldRole::Answer => "solution",
        FieldRole::Rules => "rules",
        FieldRole::Regions => "regions",
        FieldRole::Puzzle | FieldRole::Other => "puzzle",
    }
}

/// The role that the reader may give to an ordinary column of this name.
pub(super) fn role_by_name(name: &str) -> FieldRole {
    let is_meant = |role: &FieldRole| name.trim().eq_ignore_ascii_case(usual_name(*role));
    [FieldRole::Rules, FieldRole::Regions].into_iter().find(is_meant).unwrap_or(FieldRole::Other)
}

/// The fields of `record`, and then the columns for what it has outside any field. A record from a
/// text file has no fields, and so gives `puzzle`, and perhaps `solution`, `rules` and `regions`.
fn columns_of(record: &Record) -> impl Iterator<Item = (&str, FieldRole)> {
    let rules: RuleSet = record.as_puzzle().rules();
    let is_stated: bool = record.own_rules().is_some() || rules.as_rules().is_none();
    let parts = [
        (FieldRole::Puzzle, true),
        (FieldRole::Answer, record.answer_board().is_some()),
        // A map alone says `jigsaw`.
        (FieldRole::Rules, is_stated && rules != Rule::Jigsaw.into()),
        (FieldRole::Regions, rules.contains(Rule::Jigsaw)),
    ];
    let needs_column = |&(role, is_present): &(FieldRole, bool)| {
        is_present
            && Field::all_of(record).all(|it| it.role != role && role_by_name(it.name) != role)
    };
    let added = parts.into_iter().filter(needs_column).map(|(role, _)| (usual_name(role), role));
    let own = Field::all_of(record).map(|field| match field.role {
        FieldRole::Puzzle | FieldRole::Answer => (field.name, field.role),
        _ => (field.name, FieldRole::Other),
    });
    own.chain(added)
}

impl InputHeader {
    pub fn of(record: &Record) -> Self {
        let mut header = Self::default();
        columns_of(record).for_each(|(name, role)| header.push(name, role));
        header
    }

    /// The columns of puzzles that come from no table. Diagonal and classic ones have `puzzle` alone.
    pub fn for_rules(rules: RuleSet) -> Self {
        let rules_column = rules.as_rules().is_none().then_some(FieldRole::Rules);
        let regions_column = rules.contains(Rule::Jigsaw).then_some(FieldRole::Regions);
        let mut header = Self::default();
        for role in [Some(FieldRole::Puzzle), rules_column, regions_column].into_iter().flatten() {
            header.push(usual_name(role), role);
        }
        header
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// Whether these are exactly the columns of `record`.
    pub fn fits(&self, record: &Record) -> bool {
        self.columns().eq(columns_of(record))
    }

    pub fn columns(&self) -> impl Iterator<Item = (&str, FieldRole)> {
        self.columns.iter().map(|(name, role)| (name.as_str(), *role))
    }

    fn push(&mut self, name: &str, role: FieldRole) {
        self.places.entry(Identity::of(name, role)).or_default().push(self.columns.len());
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
            match place.map(|at| &mut self.columns[at]) {
                None => self.push(name, role),
                Some((known, _)) if known != name => usual_name(role).clone_into(known),
                Some((_, known)) if role == FieldRole::Other => *known = role,
                Some(_) => {}
            }
        }
    }
}
