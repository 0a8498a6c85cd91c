//! Cutting a stream of JSON into values, as its bytes arrive.

use super::extent::{End, Extent};
use super::node::Node;
use super::reading::{Output, Outputs, Reading};
use super::search::Parent;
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
    /// In a list of cell objects, whose first item has been refused for them all.
    AmongCells,
}

/// What the next bytes of a document are.
pub(crate) enum Step {
    /// So many bytes, which yield these.
    Read(usize, Outputs),
    /// A value of so many bytes, which yields these and then whatever the reading has left.
    Large(usize, Outputs, Box<Reading<'static>>),
    /// A value that is damaged, and whose end is unknown.
    Broken(Cause, Confidence),
    /// No JSON.
    Text,
    NeedMore,
}

impl Document {
    /// Whether the source would be cut short if it ended here.
    pub(crate) fn is_in_list(&self) -> bool {
        matches!(self.place, Place::InList | Place::AmongCells)
    }

    /// Reads on in `bytes`, which start where the last step ended and are not empty.
    pub(crate) fn step(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Step {
        let skip = |set: &[u8]| bytes.iter().take_while(|byte| set.contains(byte)).count();
        let (place, length): (Place, usize) = match (self.place, bytes[0]) {
            (Place::Outside, b'{') => (Place::AtValue, 0),
            (Place::Outside, b'[') => (Place::AtArray, 0),
            (Place::Outside, b' ' | b'\t' | b',') => (Place::Outside, skip(b" \t,")),
            (Place::Outside, _) => return Step::Text,
            (Place::AtArray, _) => match self.is_list(bytes, at_end, options) {
                Some(true) => (Place::InList, 1),
                Some(false) => (Place::AtValue, 0),
                None => return Step::NeedMore,
            },
            (Place::InList | Place::AmongCells, b']') => (Place::Outside, 1),
            (Place::InList | Place::AmongCells, b' ' | b'\t' | b',' | b'\n' | b'\r') => {
                (self.place, skip(b" \t,\n\r"))
            }
            _ => return self.value(bytes, at_end, options),
        };
        self.move_to(place);
        Step::Read(length, Outputs::new())
    }

    fn move_to(&mut self, place: Place) {
        *self = Self { place, extent: Extent::default() };
    }

    /// Whether the array that starts `bytes` is a list of records, or `None` if it is too soon.
    fn is_list(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Option<bool> {
        if options.puzzle_field.as_deref().is_some_and(starts_with_index) {
            return Some(false);
        }
        let items: &[u8] = bytes[1..].trim_ascii_start();
        match self.extent.find(&bytes[1..]) {
            _ if self.extent.has_key() => Some(true),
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

    fn value(&mut self, bytes: &[u8], at_end: bool, options: &ReadOptions) -> Step {
        let end: End = self.extent.find(&bytes[..bytes.len().min(JSON_VALUE_BYTES)]);
        let has_key: bool =
            self.extent.has_key() || (bytes.starts_with(b"{\"") && self.extent.is_in_string());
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
            End::NotYet if !at_end => return Step::NeedMore,
            End::NotYet if has_key || self.is_in_list() => Cause::UnfinishedJson,
            End::NotYet => {
                return self.keyless_damage(bytes, at_end, Cause::UnfinishedJson, options.sizes);
            }
            End::TooDeep => Cause::DeepJson,
            End::Broken if has_key => Cause::Json,
            End::Broken => return self.keyless_damage(bytes, at_end, Cause::Json, options.sizes),
        };
        Step::Broken(cause, broken::confidence(&bytes[..self.extent.seen()]))
    }

    /// Reads a whole `value`, unless it is invalid.
    fn read(&mut self, value: &[u8], options: &ReadOptions) -> Option<Step> {
        let parent: Parent = if self.is_in_list() { Parent::List } else { Parent::Other };
        let mut outputs = Outputs::new();
        let mut reading: Reading<'_> = Reading::start(value, parent, options, &mut outputs)?;
        if value.len() <= LARGE_VALUE {
            reading.advance(usize::MAX, options, &mut outputs);
        }
        if outputs.is_empty() && reading.is_done() {
            return Some(Step::Text);
        }
        let is_cells = matches!(outputs[..], [(_, Output::Damage(Cause::CellObjects, _))])
            && Node::parse(&decode(value))
                .and_then(cell_objects::count)
                .is_some_and(|cells| cells <= cell_objects::MOST_IN_ROW);
        if is_cells && self.place == Place::AmongCells {
            outputs.clear();
        }
        self.move_to(match parent {
            Parent::List if is_cells => Place::AmongCells,
            Parent::List => Place::InList,
            Parent::Other => Place::Outside,
        });
        Some(match reading.is_done() {
            true => Step::Read(value.len(), outputs),
            false => Step::Large(value.len(), outputs, Box::new(reading.detach())),
        })
    }

    /// Judges a broken value that has no key, and so may be source code.
    fn keyless_damage(&mut self, bytes: &[u8], at_end: bool, cause: Cause, sizes: Sizes) -> Step {
        if !matches!(bytes[0], b'[' | b'"') {
            return Step::Text;
        }
        match broken::first_content(bytes, at_end) {
            None => return Step::NeedMore,
            Some(line) if !broken::is_damaged_grid(line, sizes) => return Step::Text,
            Some(_) => {}
        }
        if self.is_in_list() && bytes[0] == b'[' {
            match broken::bracketed_length(bytes) {
                Some(length) => return self.refuse_item(length, Confidence::Clear),
                None if !at_end && bytes.len() < LARGE_VALUE => return Step::NeedMore,
                None => {}
            }
        }
        Step::Broken(cause, broken::confidence(&bytes[..self.extent.seen()]))
    }

    /// Refuses an item of a list whose `length` is known, so that the next item can be read.
    fn refuse_item(&mut self, length: usize, confidence: Confidence) -> Step {
        self.move_to(Place::InList);
        Step::Read(length, vec![(0, Output::Damage(Cause::Json, confidence))])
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
            Some(memchr::memchr_iter(b',', &items[..length]).count() >= sizes.near_miss())
        }
        None => (at_end || items.len() >= LARGE_VALUE).then_some(false),
    }
}
