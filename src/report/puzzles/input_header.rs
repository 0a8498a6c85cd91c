//! The columns that a table of puzzles takes over from its input.

use std::collections::HashMap;
use std::sync::OnceLock;

use numplace::{Board, Record, Rule, Rules};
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

/// Visits the fields of `record`, and then a column for each part of it that no field holds. A record
/// from a text file has no fields, so it gives `puzzle`, and perhaps `solution`, `rules` and `regions`.
#[inline]
fn for_each_column(record: &Record, mut visit: impl FnMut(&str, FieldRole)) {
    let rules: Rules = record.as_puzzle().rules();
    let is_stated: bool = record.own_rules().is_some() || !rules.is_plain();
    let mut needs_puzzle: bool = true;
    let mut unplaced_answer: Option<&Board> = record.answer_board();
    // A map alone says `jigsaw`.
    let mut needs_rules: bool = is_stated && rules != Rule::Jigsaw.into();
    let mut needs_regions: bool = rules.contains(Rule::Jigsaw);
    Field::all_of(record).for_each(|field| {
        let is_for = |role: FieldRole| field.role == role || role_by_name(field.name) == role;
        needs_puzzle &= field.role != FieldRole::Puzzle;
        unplaced_answer.take_if(|it| field.role == FieldRole::Answer || lists_first(field, it));
        needs_rules = needs_rules && !is_for(FieldRole::Rules);
        needs_regions = needs_regions && !is_for(FieldRole::Regions);
        match field.role {
            FieldRole::Puzzle | FieldRole::Answer => visit(field.name, field.role),
            _ => visit(field.name, FieldRole::Other),
        }
    });
    let mut add_if = |is_needed: bool, role: FieldRole| {
        if is_needed {
            visit(usual_name(role), role);
        }
    };
    add_if(needs_puzzle, FieldRole::Puzzle);
    add_if(unplaced_answer.is_some(), FieldRole::Answer);
    add_if(needs_rules, FieldRole::Rules);
    add_if(needs_regions, FieldRole::Regions);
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

    /// The columns of puzzles that come from no table. Diagonal and classic ones have `puzzle` alone.
    pub fn for_rules(rules: Rules) -> Self {
        let rules_column = (!rules.is_plain()).then_some(FieldRole::Rules);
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
        let (mut known, mut fits) = (self.columns(), true);
        for_each_column(record, |name, role| fits &= known.next() == Some((name, role)));
        fits && known.next().is_none()
    }

    pub fn columns(&self) -> impl Iterator<Item = (&str, FieldRole)> {
        self.columns.iter().map(|(name, role)| (name.as_str(), *role))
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
    pub(super) fn places_of(&self, other: &Self) -> Vec<Option<usize>> {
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
        if self.is_empty() {
            return self.clone_from(other);
        }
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
