//! Bytes to records. `docs/input-formats.md` states the rules that these steps follow.
//!
//! ```text
//!                      ┌ json ─────┐
//!   decode ──▶ scan ───┼ table ────┼──▶ assemble ──▶ pairing ──▶ screening
//!                      └ classify ─┘
//!   └──── any block, on any thread ┘    └─ in order, driven by `parser` ───┘
//! ```
//!
//! | Step | What it does |
//! |---|---|
//! | `decode` | Unpacks gzip, converts the encoding, and cuts the source into blocks |
//! | `scan` | Hands each line of a block to the parser for its kind |
//! | `json`, `table` | Read JSON values, and rows under a header, as records |
//! | `classify` | Says what a line of text is by itself: a row, a puzzle, a title or damage |
//! | `assemble` | Joins rows into grids |
//! | `pairing` | Gives a puzzle the answer or the map that follows it |
//! | `screening` | Decides whether the source is a puzzle file at all |
//!
//! At other sizes than 9×9, `sized` takes the place of `classify`, `assemble` and `pairing`.
//! Whatever any step leaves unread goes to `passed_over`, which tells the user of puzzles in it.

mod assemble;
mod chosen_rules;
mod classify;
mod comments;
mod decode;
mod draft;
mod entries;
mod fields;
mod format;
mod iterator;
mod json;
mod limits;
mod lines;
mod malformed;
mod names;
mod notice;
mod options;
mod pairing;
mod parser;
mod passed_over;
mod patterns;
mod record;
mod regions;
mod row_reader;
mod scan;
mod screening;
mod size_hint;
mod sized;
mod spreadsheet;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod variant_word;
mod walls;

pub use decode::{Encoding, ParseEncodingError};
pub use format::InputFormat;
pub use iterator::Reader;
pub use malformed::{Malformed, MalformedKind};
pub use notice::{Notice, NoticeKind};
pub use patterns::{PatternRecord, read_patterns};
pub use record::{ReadError, Record, RulesOrigin};
pub use symbols::{ParseSymbolsError, Symbols};

/// The steps inside [`Reader`], for a caller that runs them on several threads. Unlike the names at
/// the root of the crate, these may change in any release.
pub mod stages {
    pub use crate::assemble::Pause;
    pub use crate::decode::{BLOCK_SIZE, Blocks, GZIP_SIGNATURE, Gunzip, Packaging, to_utf8};
    pub use crate::entries::Entries;
    pub use crate::fields::{Field, FieldRole};
    pub use crate::notice::notice;
    pub use crate::options::{ChosenRules, ReadOptions};
    pub use crate::pairing::Answers;
    pub use crate::parser::{Event, Parser};
    pub use crate::record::{Answer, Entry};
    pub use crate::row_reader::{RawRow, RowReader};
    pub use crate::scan::{AfterBlock, Context, Scan};
    pub use crate::screening::{Expectation, Rejection};
    pub use crate::sized::Sizes;
    pub use crate::variant_word::flags_of_rules;
}
