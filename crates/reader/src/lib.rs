//! Bytes to records. `docs/input-formats.md` states the rules that these steps follow.
//!
//! ```text
//!                      ┌ json ─────┐
//!   decode ──▶ scan ───┼ table ────┼──▶ assemble ──▶ pairing ──▶ screening
//!                      └ classify ─┘
//!   └──── any block, on any thread ┘    └─ in order, driven by `parser` ───┘
//! ```

mod assemble;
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
mod record;
mod regions;
mod rows;
mod scan;
mod screening;
mod size_hint;
mod sized;
mod spreadsheet;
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
pub use record::{ReadError, Record};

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
    pub use crate::rows::{Row, RowReader};
    pub use crate::scan::{AfterBlock, Context, Scan};
    pub use crate::screening::{Expectation, Rejection};
    pub use crate::sized::Sizes;
    pub use crate::variant_word::flags_of_rules;
}
