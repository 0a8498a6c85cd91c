//! JSON Lines and JSON documents.
//!
//! A line that starts with a bracket is tried as JSON. Source code starts so too, so whatever has
//! no key and proves not to be a JSON grid goes back to the rules for text.
//!
//! `document` cuts a stream into values. `finder` finds the records in one value, and
//! `value_reader` gives them out in order. A *known key* is one of those in `names`.

mod array;
mod broken;
mod cell_objects;
mod cells;
mod data_frame;
mod describe;
mod document;
mod end_finder;
mod finder;
mod found;
mod list;
mod node;
mod object;
mod python;
mod unread;
mod value_reader;

use super::decode::decode;
use super::limits::JSON_DEPTH;
use super::options::ReadOptions;
pub(super) use document::{Document, Piece};
use finder::Parent;
use node::{Member, Node};
pub(super) use value_reader::{Output, Outputs, ValueReader};

/// An array on a line up to this long may be one record's values. A longer one is a list.
const LONGEST_TUPLE: usize = 4096;

/// A value up to this long yields all its records at once. Even at three bytes a record, they take
/// only a few megabytes. A longer value is read in slices, and need not wait for its line to end.
pub(super) const LARGE_VALUE: usize = 64 << 10;

pub(super) fn may_start(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'[' | b'{', ..])
}

/// Whether `line` starts as only JSON does, and no row of a table.
pub(super) fn starts_with_key(line: &[u8]) -> bool {
    may_start(line) && line.iter().find(|byte| !b"[{ \t".contains(byte)) == Some(&b'"')
}

/// Whether a dotted path starts with a place in an array, as `1.content` does.
fn starts_with_index(path: &str) -> bool {
    path.split('.').next().is_some_and(data_frame::is_index)
}

/// Reads a line that is one whole value. An array with no puzzle in it yields nothing.
pub(super) fn read_line(line: &[u8], options: &ReadOptions) -> Option<Outputs> {
    let line: &[u8] = line.trim_ascii();
    let is_list = line.starts_with(b"[") && line.len() > LONGEST_TUPLE;
    if is_list || memchr::memchr2_iter(b'[', b'{', line).count() > JSON_DEPTH {
        return None;
    }
    let (value, mut outputs) = (line.strip_suffix(b",").unwrap_or(line), Outputs::new());
    let mut value_reader = ValueReader::start(value, Parent::Other, options, &mut outputs)?;
    value_reader.advance(usize::MAX, options, &mut outputs);
    Some(outputs)
}

/// The keys of the object that `line` is, and the text of its values. A `null` is empty.
pub(super) fn object_texts(line: &[u8]) -> Option<(Vec<String>, Vec<String>)> {
    let source = decode(line);
    let texts = |Member { key, value }: Member<'_>| -> (String, String) {
        (key.into(), if value.is_null() { String::new() } else { value.text().into() })
    };
    Some(Node::parse(&source).filter(|node| node.is_object())?.members().map(texts).unzip())
}
