//! The reader of numplace: Sudoku files as people save them, from bytes to records.
//!
//! The `numplace` crate re-exports all of this one, and `docs/input-formats.md` states the rules
//! that it follows. Most programs need only [`Reader`], which runs these steps in turn:
//!
//! ```text
//!   Chunks                   Chunk::scan                 Assembler
//!   decodes a source,   ──▶  judges each line, row  ──▶  joins rows into boards, and
//!   finds its kind,          or JSON value by itself,    gives each puzzle its rules,
//!   and cuts it              on any thread               map, cages and answer
//! ```
//!
//! A source has one encoding, and is of one kind: text, a table or JSON. The size is a parameter.
//! Damage is named and never repaired, and any text that is passed over must be prose.

mod assembler;
mod boards;
mod cages;
mod cells;
mod chunks;
mod draft;
mod fields;
mod grid;
mod input;
mod json;
mod message;
mod names;
mod one_line;
mod options;
mod pairing;
mod patterns;
mod plain;
mod prose;
mod raw;
mod reader;
mod record;
mod row;
mod scan;
mod stencil;
mod symbols;
mod table;
mod text;

pub use assembler::{Assembler, Origin, Rejection, read_all};
pub use chunks::{CHUNK_BYTES, Chunk, Chunks};
pub use draft::flags_of_rules;
pub use message::{Malformed, MalformedKind, Notice, NoticeKind, Packaging};
pub use options::{Answers, Encoding, InputFormat, ParseEncodingError, ReadOptions, Sizes};
pub use patterns::{PatternRecord, read_patterns};
pub use raw::{RawRow, RowReader};
pub use reader::Reader;
pub use record::{Entry, Field, FieldRole, ReadError, Record, Records, RulesOrigin};
pub use symbols::{ParseSymbolsError, Symbols};
