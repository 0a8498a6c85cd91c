//! The named values of a table's row or a JSON object.

use std::sync::Arc;

use crate::options::ReadOptions;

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
    /// The record's own rules, or nothing in their place.
    Rules,
    /// The map of a jigsaw, or nothing in its place.
    Regions,
    /// Anything else.
    Other,
}

/// The values of one record. The rows of a table share their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fields {
    pub(super) names: Arc<[String]>,
    /// All the values, end to end.
    text: String,
    values: Vec<FieldSpan>,
    /// Whether some of the text may be garbled, since its encoding was not known.
    pub(super) has_guessed_encoding: bool,
    /// The name of the answer's field, if other fields hold full grids too. It is noted even for a
    /// record that keeps no values.
    pub(super) contested_answer: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FieldSpan {
    start: usize,
    end: usize,
    role: FieldRole,
    is_json: bool,
}

impl Fields {
    /// Makes room for values of `length` bytes in all.
    pub(super) fn new(names: Arc<[String]>, length: usize) -> Self {
        let (text, values) = (String::with_capacity(length), Vec::new());
        Self { names, text, values, has_guessed_encoding: false, contested_answer: None }
    }

    /// Adds the value for the next name.
    pub(super) fn push(&mut self, text: &str, role: FieldRole, is_json: bool) {
        let start = self.text.len();
        self.text.push_str(text);
        self.values.push(FieldSpan { start, end: self.text.len(), role, is_json });
    }

    /// Notes whether the text may be garbled: its bytes were no UTF-8 and their encoding
    /// `is_guessed`, or some did not fit the encoding that the user named.
    pub(super) fn check_decoding(&mut self, is_guessed: bool, options: &ReadOptions) {
        let mut texts = self.names.iter().chain([&self.text]);
        self.has_guessed_encoding = match options.encoding {
            Some(_) => texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER)),
            None => is_guessed && texts.any(|text| !text.is_ascii()),
        };
    }

    /// A field for each name and each value. A short row's last fields are empty, and a long row's
    /// have an empty name.
    pub(super) fn iter(&self) -> impl Iterator<Item = Field<'_>> {
        let missing = FieldSpan { start: 0, end: 0, role: FieldRole::Other, is_json: false };
        (0..self.names.len().max(self.values.len())).map(move |at| {
            let FieldSpan { start, end, role, is_json } =
                self.values.get(at).copied().unwrap_or(missing);
            let name: &str = self.names.get(at).map_or("", String::as_str);
            Field { name, text: &self.text[start..end], role, is_json }
        })
    }
}
