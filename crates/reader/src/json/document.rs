//! Cutting a stream of JSON into values, as its bytes arrive.

use super::end_finder::{End, EndFinder};
use super::finder::Parent;
use super::node::Node;
use super::value_reader::{Output, Outputs, ValueReader};
use super::{LARGE_VALUE, broken, cell_objects, cells, starts_with_index};
use crate::decode::decode;
use crate::limits::JSON_VALUE_BYTES;
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::sized::Sizes;

/// JSON that is being read piece by piece. The items of a top-level list are read one at a time,
/// and any other value is held until it is whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document {
    position: Position,
    end_finder: EndFinder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Position {
    /// Before a top-level value.
    #[default]
    Outside,
    /// At an array whose first item will show whether it is a list or a grid.
    AtArray,
    /// At a value that is read whole.
    AtValue,
    InList,
    /// In a list of cell objects, whose first item has been refused for them all.
    AmongCells,
}

/// What the next bytes of a document are.
pub(crate) enum Piece {
    /// The number of bytes that were read, and what they yield.
    Read(usize, Outputs),
    /// A large value: its length, its first outputs, and the reader that has the rest.
    Large(usize, Outputs, Box<ValueReader<'static>>),
    /// A value that is damaged, and whose end is unknown.
    Broken(Cause, Confidence),
    /// Not JSON, so the rules for text get the line.
    Text,
    NeedMore,
}

impl Document {
    /// Whether the source would be cut short if it ended here.
    pub(crate) fn is_in_list(&self) -> bool {
        matches!(self.position, Position::InList | Position::AmongCells)
    }

    /// Reads on in `bytes`, which start where the last step ended and are not empty.
    pub(crate) fn step(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Piece {
        let skip = |set: &[u8]| bytes.iter().take_while(|byte| set.contains(byte)).count();
        let (position, length): (Position, usize) = match (self.position, bytes[0]) {
            (Position::Outside, b'{') => (Position::AtValue, 0),
            (Position::Outside, b'[') => (Position::AtArray, 0),
            (Position::Outside, b' ' | b'\t' | b',') => (Position::Outside, skip(b" \t,")),
            (Position::Outside, _) => return Piece::Text,
            (Position::AtArray, _) => match self.is_list(bytes, at_end, options) {
                Some(true) => (Position::InList, 1),
                Some(false) => (Position::AtValue, 0),
                None => return Piece::NeedMore,
            },
            (Position::InList | Position::AmongCells, b']') => (Position::Outside, 1),
            (Position::InList | Position::AmongCells, b' ' | b'\t' | b',' | b'\n' | b'\r') => {
                (self.position, skip(b" \t,\n\r"))
            }
            _ => return self.value(bytes, at_end, options),
        };
        self.move_to(position);
        Piece::Read(length, Outputs::new())
    }

    fn move_to(&mut self, position: Position) {
        *self = Self { position, end_finder: EndFinder::default() };
    }

    /// Whether the array that starts `bytes` is a list of records, or `None` if it is too soon.
    fn is_list(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Option<bool> {
        if options.puzzle_field.as_deref().is_some_and(starts_with_index) {
            return Some(false);
        }
        let items: &[u8] = bytes[1..].trim_ascii_start();
        match self.end_finder.find(&bytes[1..]) {
            _ if self.end_finder.has_key() => Some(true),
            End::At(length) if !items.is_empty() => {
                let first = decode(&bytes[1..=length]);
                match Node::parse(&first) {
                    Some(first) => Some(!cells::is_part_of_grid(first, options.sizes)),
                    None => starts_with_grid(items, at_end, options.sizes),
                }
            }
            End::NotYet if !at_end && bytes.len() <= JSON_VALUE_BYTES => None,
            End::Broken => starts_with_grid(items, at_end, options.sizes),
            _ => Some(false),
        }
    }

    fn value(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Piece {
        let end: End = self.end_finder.find(&bytes[..bytes.len().min(JSON_VALUE_BYTES)]);
        let has_key: bool = self.end_finder.has_key()
            || (bytes.starts_with(b"{\"") && self.end_finder.is_in_string());
        let cause: Cause = match end {
            End::At(length) => match self.read(&bytes[..length], options) {
                Some(step) => return step,
                None if self.is_in_list() && (has_key || bytes[0] != b'[') => {
                    return self.refuse_item(length, broken::confidence(&bytes[..length]));
                }
                None if has_key => Cause::Json,
                None => return self.keyless_damage(bytes, at_end, Cause::Json, options.sizes),
            },
            End::NotYet if bytes.len() >= JSON_VALUE_BYTES => Cause::LargeJson,
            End::NotYet if !at_end => return Piece::NeedMore,
            End::NotYet if has_key || self.is_in_list() => Cause::UnfinishedJson,
            End::NotYet => {
                return self.keyless_damage(bytes, at_end, Cause::UnfinishedJson, options.sizes);
            }
            End::TooDeep => Cause::DeepJson,
            End::Broken if has_key => Cause::Json,
            End::Broken => return self.keyless_damage(bytes, at_end, Cause::Json, options.sizes),
        };
        Piece::Broken(cause, broken::confidence(&bytes[..self.end_finder.seen()]))
    }

    /// Reads a whole `value`, unless it is invalid.
    fn read(&mut self, value: &[u8], options: &ReadOptions) -> Option<Piece> {
        let parent: Parent = if self.is_in_list() { Parent::List } else { Parent::Other };
        let mut outputs = Outputs::new();
        let mut value_reader: ValueReader<'_> =
            ValueReader::start(value, parent, options, &mut outputs)?;
        if value.len() <= LARGE_VALUE {
            value_reader.advance(usize::MAX, options, &mut outputs);
        }
        if outputs.is_empty() && value_reader.is_done() {
            return Some(Piece::Text);
        }
        let is_cells = matches!(outputs[..], [(_, Output::Damage(Cause::CellObjects, _))])
            && Node::parse(&decode(value))
                .and_then(cell_objects::count)
                .is_some_and(|cells| cells <= cell_objects::MOST_IN_ROW);
        if is_cells && self.position == Position::AmongCells {
            outputs.clear();
        }
        self.move_to(match parent {
            Parent::List if is_cells => Position::AmongCells,
            Parent::List => Position::InList,
            Parent::Other => Position::Outside,
        });
        Some(match value_reader.is_done() {
            true => Piece::Read(value.len(), outputs),
            false => Piece::Large(value.len(), outputs, Box::new(value_reader.detach())),
        })
    }

    /// Judges a broken value that has no key, and so may be source code.
    fn keyless_damage(&mut self, bytes: &[u8], at_end: bool, cause: Cause, sizes: Sizes) -> Piece {
        if !matches!(bytes[0], b'[' | b'"') {
            return Piece::Text;
        }
        match broken::first_content(bytes, at_end) {
            None => return Piece::NeedMore,
            Some(line) if !broken::is_damaged_grid(line, sizes) => return Piece::Text,
            Some(_) => {}
        }
        if self.is_in_list() && bytes[0] == b'[' {
            match broken::bracketed_length(bytes) {
                Some(length) => return self.refuse_item(length, Confidence::High),
                None if !at_end && bytes.len() < LARGE_VALUE => return Piece::NeedMore,
                None => {}
            }
        }
        Piece::Broken(cause, broken::confidence(&bytes[..self.end_finder.seen()]))
    }

    /// Refuses an item of a list whose `length` is known, so that the next item can be read.
    fn refuse_item(&mut self, length: usize, confidence: Confidence) -> Piece {
        self.move_to(Position::InList);
        Piece::Read(length, vec![(0, Output::Damage(Cause::Json, confidence))])
    }
}

/// Whether the first of some `items` is an array that is broken, but has the values of a whole
/// grid. The others can then be read one by one. It is `None` if it is too soon to say.
fn starts_with_grid(items: &[u8], at_end: bool, sizes: Sizes) -> Option<bool> {
    if !items.starts_with(b"[") {
        return Some(false);
    }
    match broken::bracketed_length(items) {
        Some(length) => {
            Some(memchr::memchr_iter(b',', &items[..length]).count() >= sizes.fewest_cells())
        }
        None => (at_end || items.len() >= LARGE_VALUE).then_some(false),
    }
}
