//! The bounds that keep the reader's memory and stack small on any input.

/// The longest line that is kept whole: about 100,000 puzzles run together.
pub(super) const LINE_BYTES: usize = 8 << 20;

/// The most lines in one row of a table. Beyond it, a quote was never meant to open a field.
pub(super) const TABLE_ROW_LINES: usize = 1000;

/// The most fields on one line of a table. Each costs many times its own bytes in memory.
pub(super) const TABLE_COLUMNS: usize = 250_000;

/// The deepest nesting of JSON arrays and objects, which are searched by recursion.
pub(super) const JSON_DEPTH: usize = 64;

/// The largest JSON value that is held whole, as a data frame written by columns must be.
pub(super) const JSON_VALUE_BYTES: usize = 512 << 20;

/// The most members in a JSON object that is one record, or one data frame. A wider object is a
/// collection of records, whose members are never all held at once.
pub(super) const JSON_RECORD_MEMBERS: usize = 250_000;
