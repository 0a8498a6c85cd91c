//! What a user may say of a source, so that the reader need not guess.

use crate::decode::Encoding;
use crate::format::InputFormat;

/// How to read a source. The default leaves everything to the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The layouts to accept.
    pub format: InputFormat,
    /// The column, or the dotted JSON path, that holds the puzzle.
    pub puzzle_field: Option<String>,
    /// The column, or the dotted JSON path, that holds the answer.
    pub answer_field: Option<String>,
    /// The encoding of the text.
    pub encoding: Option<Encoding>,
    /// Whether a record keeps all the fields of its table row or JSON object.
    pub keeps_fields: bool,
}
