//! The named values of a table's row or a JSON object.

use std::sync::Arc;

/// One value of a record, as its source gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The column or key.
    pub name: &'a str,
    /// The value.
    pub text: &'a str,
    /// What the record takes from the field.
    pub role: FieldRole,
    /// Whether the text is a JSON value as written, rather than the content of a string.
    pub is_json: bool,
}

/// What the reader made of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRole {
    /// The puzzle, or one of its cells.
    Puzzle,
    /// The answer, or one of its cells.
    Answer,
    /// Anything else.
    Other,
}

/// The values of one record. The rows of a table share their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fields {
    names: Arc<[String]>,
    /// All the values, end to end.
    text: String,
    values: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    start: usize,
    end: usize,
    role: FieldRole,
    is_json: bool,
}

impl Fields {
    pub(super) fn new(names: Arc<[String]>) -> Self {
        Self { names, text: String::new(), values: Vec::new() }
    }

    /// Adds the value for the next name.
    pub(super) fn push(&mut self, text: &str, role: FieldRole, is_json: bool) {
        let start = self.text.len();
        self.text.push_str(text);
        self.values.push(Span { start, end: self.text.len(), role, is_json });
    }

    /// A field for each name. Those that a short row lacks are empty.
    pub(super) fn iter(&self) -> impl Iterator<Item = Field<'_>> {
        let missing = Span { start: 0, end: 0, role: FieldRole::Other, is_json: false };
        let values = self.values.iter().copied().chain(std::iter::repeat(missing));
        self.names.iter().zip(values).map(|(name, Span { start, end, role, is_json })| Field {
            name,
            text: &self.text[start..end],
            role,
            is_json,
        })
    }
}
