//! Where puzzles come from: files, folders and standard input.

mod batch;
mod chunk;
mod feed;
mod name;
mod options;
mod skip;
mod small;
mod span;
mod stream;
#[cfg(test)]
mod tests;
mod walk;
mod whole;

pub use batch::RecordBatch;
pub use feed::Feed;
pub use name::{STDIN, SourceName};
pub use options::Sources;
pub use skip::Skip;
pub use whole::entries_in;
