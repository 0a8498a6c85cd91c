//! Bytes to records. `docs/input-formats.md` states the rules that these steps follow.
//!
//! ```text
//!                      ┌ json ─────┐
//!   decode ──▶ scan ───┼ table ────┼──▶ assemble ──▶ pairing ──▶ filter
//!                      └ classify ─┘
//!   └──── any block, on any thread ┘    └─ in order, driven by `parser` ┘
//! ```

mod assemble;
mod classify;
mod decode;
mod entries;
mod fields;
mod filter;
mod format;
mod iterator;
mod json;
mod limits;
mod lines;
mod malformed;
mod names;
mod pairing;
mod parser;
mod record;
mod scan;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub use format::InputFormat;
pub use iterator::Reader;
pub use malformed::{Malformed, MalformedKind};
pub use record::{ReadError, Record};
#[cfg(feature = "cli")]
pub(crate) use {
    assemble::Pause,
    decode::{BLOCK_SIZE, Blocks, GZIP_SIGNATURE, Gunzip, Packaging},
    entries::Entries,
    fields::{Field, FieldRole},
    filter::{Expectation, Rejection},
    pairing::Answers,
    parser::{Event, Parser},
    record::{Answer, Entry},
    scan::{Context, Scan, Sequel},
};
