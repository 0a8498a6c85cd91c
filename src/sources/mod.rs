//! Where puzzles come from: files, folders and standard input.

mod batch;
mod feed;
mod name;
mod options;
mod stream;
mod walk;

pub use batch::RecordBatch;
pub use feed::Feed;
pub use name::{STDIN, Skip, SourceName};
pub use options::{Sources, entries_in};
