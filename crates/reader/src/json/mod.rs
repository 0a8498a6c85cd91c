//! JSON Lines and JSON documents.
//!
//! A line that starts with a bracket is tried as JSON. Source code starts so too, so whatever has
//! no key and proves to be no JSON grid goes back to the rules for text.

mod cells;
mod extent;
mod frame;
mod node;
mod python;
mod search;

use super::classify;
use super::decode::{decode, plain_text};
use super::limits::{JSON_DEPTH, JSON_VALUE_BYTES};
use super::lines::line_ends;
use super::malformed::{Cause, Confidence};
use super::record::Record;
use extent::{End, Extent};
use node::Node;
use search::Search;

/// An array on a line up to this long may be one record's values. A longer one is a list.
const LONGEST_TUPLE: usize = 4096;

/// How much of a damaged value is searched for a sign that it held a puzzle.
const SAMPLE: usize = 4096;

/// Records and damage, each after the number of line ends before it in the value.
pub(super) type Hits = Vec<(u64, Result<Record, (Cause, Confidence)>)>;

pub(super) fn may_start(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'[' | b'{', ..])
}

/// Whether `line` starts as only JSON does, and no row of a table.
pub(super) fn starts_with_key(line: &[u8]) -> bool {
    may_start(line) && line.iter().find(|byte| !b"[{ \t".contains(byte)) == Some(&b'"')
}

/// Reads a line that is one whole value. An array with no puzzle in it gives no hits.
pub(super) fn read_line(line: &[u8], keeps_fields: bool) -> Option<Hits> {
    let line = line.trim_ascii();
    let is_list = line.starts_with(b"[") && line.len() > LONGEST_TUPLE;
    if is_list || memchr::memchr2_iter(b'[', b'{', line).count() > JSON_DEPTH {
        return None;
    }
    read_value(line.strip_suffix(b",").unwrap_or(line), line.starts_with(b"{"), keeps_fields)
}

/// The keys of the object that `line` is, and the text of its values. A `null` is empty.
pub(super) fn object_texts(line: &[u8]) -> Option<(Vec<String>, Vec<String>)> {
    let source = decode(line);
    let text =
        |value: Node<'_>| if value.source() == "null" { "".into() } else { value.text().into() };
    let members = Node::parse(&source)?.members()?.into_iter();
    Some(members.map(|(key, value)| -> (String, String) { (key.into(), text(value)) }).unzip())
}

/// The records of a value, or `None` if it is invalid.
fn read_value(bytes: &[u8], must_hold_one: bool, keeps_fields: bool) -> Option<Hits> {
    let source = decode(bytes);
    let mended;
    let (text, node) = match Node::parse(&source) {
        Some(node) => (&*source, node),
        None => {
            mended = python::to_json(&source)?;
            (&*mended, Node::parse(&mended)?)
        }
    };
    let search = Search { keeps_fields };
    let hits =
        if must_hold_one { search.demand(node) } else { search.find(node, Confidence::Clear) };
    let ends: Vec<usize> = line_ends(text.as_bytes()).collect();
    let line = |node: Node<'_>| ends.partition_point(|&end| end < node.offset_in(text)) as u64;
    Some(hits.into_iter().map(|(node, record)| (line(node), record)).collect())
}

/// JSON that is being read piece by piece. The items of a top-level list are read one at a time,
/// and any other value is held until it is whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Document {
    place: Place,
    extent: Extent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    /// Before a top-level value.
    #[default]
    Outside,
    /// At an array whose first item will show whether it is a list or a grid.
    AtArray,
    /// At a value that is read whole.
    AtValue,
    InList,
}

/// What the next bytes of a document are.
pub(super) enum Step {
    /// So many bytes, with these records.
    Read(usize, Hits),
    /// A value that is damaged, and whose end is unknown.
    Broken(Cause, Confidence),
    /// No JSON.
    Text,
    NeedMore,
}

impl Document {
    /// Whether the source would be cut short if it ended here.
    pub(super) fn is_unfinished(&self) -> bool {
        self.place == Place::InList
    }

    /// Reads on in `bytes`, which start where the last step ended and are not empty.
    pub(super) fn step(&mut self, bytes: &[u8], at_end: bool, keeps_fields: bool) -> Step {
        let skip = |set: &[u8]| bytes.iter().take_while(|byte| set.contains(byte)).count();
        let (place, length) = match (self.place, bytes[0]) {
            (Place::Outside, b'{') => (Place::AtValue, 0),
            (Place::Outside, b'[') => (Place::AtArray, 0),
            (Place::Outside, b' ' | b'\t' | b',') => (Place::Outside, skip(b" \t,")),
            (Place::Outside, _) => return Step::Text,
            (Place::AtArray, _) => match self.is_list(bytes, at_end) {
                Some(true) => (Place::InList, 1),
                Some(false) => (Place::AtValue, 0),
                None => return Step::NeedMore,
            },
            (Place::InList, b']') => (Place::Outside, 1),
            (Place::InList, b' ' | b'\t' | b',' | b'\n' | b'\r') => {
                (Place::InList, skip(b" \t,\n\r"))
            }
            (Place::InList | Place::AtValue, _) => return self.value(bytes, at_end, keeps_fields),
        };
        *self = Self { place, extent: Extent::default() };
        Step::Read(length, Vec::new())
    }

    /// Whether the array that starts `bytes` is a list of records, or `None` if it is too soon.
    fn is_list(&mut self, bytes: &[u8], at_end: bool) -> Option<bool> {
        let items = bytes[1..].trim_ascii_start();
        match self.extent.find(&bytes[1..]) {
            _ if self.extent.has_key() => Some(true),
            End::At(length) if !items.is_empty() => {
                let first = decode(&bytes[1..=length]);
                Some(Node::parse(&first).is_some_and(|first| !cells::is_part_of_grid(first)))
            }
            End::NotYet if !at_end && bytes.len() <= JSON_VALUE_BYTES => None,
            _ => Some(false),
        }
    }

    fn value(&mut self, bytes: &[u8], at_end: bool, keeps_fields: bool) -> Step {
        let in_list = self.place == Place::InList;
        let end = self.extent.find(&bytes[..bytes.len().min(JSON_VALUE_BYTES)]);
        let is_json =
            self.extent.has_key() || bytes.starts_with(b"{\"") && self.extent.is_in_string();
        let cause = match end {
            End::At(length) => {
                let value = &bytes[..length];
                let hits = match read_value(value, in_list || value[0] == b'{', keeps_fields) {
                    Some(hits) if !hits.is_empty() => hits,
                    None if is_json && in_list => vec![(0, Err((Cause::Json, confidence(value))))],
                    None if is_json => return Step::Broken(Cause::Json, confidence(value)),
                    _ => return Step::Text,
                };
                let place = if in_list { Place::InList } else { Place::Outside };
                *self = Self { place, extent: Extent::default() };
                return Step::Read(length, hits);
            }
            End::NotYet if bytes.len() >= JSON_VALUE_BYTES => Cause::LargeJson,
            End::NotYet if !at_end => return Step::NeedMore,
            End::NotYet if is_json || in_list => Cause::UnfinishedJson,
            End::TooDeep => Cause::DeepJson,
            End::Broken if is_json => Cause::Json,
            End::Broken | End::NotYet => return Step::Text,
        };
        Step::Broken(cause, confidence(&bytes[..self.extent.seen()]))
    }
}

/// Most JSON has nothing to do with puzzles, so its damage is clear only near something like one.
fn confidence(value: &[u8]) -> Confidence {
    Confidence::clear_if(classify::has_grid(&plain_text(&value[..value.len().min(SAMPLE)])))
}
