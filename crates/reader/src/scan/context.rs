//! What scanning a block needs to know of the blocks before it.

use std::sync::Arc;

use crate::decode::Transcoder;
use crate::json::{self, Document, ValueReader};
use crate::options::ReadOptions;
use crate::table::Tables;

/// The state of the scan between two blocks.
///
/// In most sources it stays the same from block to block. So a thread may scan a block ahead of its
/// turn in a [guessed](Self::guess) context, and the parser uses that scan if the guess was right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    pub(crate) options: Arc<ReadOptions>,
    pub(super) transcoder: Transcoder,
    pub(super) state: ScanState,
    pub(super) tables: Tables,
    /// The start of a line, a table's row or a JSON value whose end has not arrived.
    pub(super) unread: Vec<u8>,
    /// The large JSON value whose records are being given out, a slice for each block.
    pub(super) backlog: Option<Box<Backlog>>,
    /// Whether the last block ended in CR, so that an LF is not a new line.
    pub(super) after_carriage_return: bool,
}

/// A JSON value that has been taken from the input, but not read to its end.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Backlog {
    pub(super) value_reader: ValueReader<'static>,
    /// The number of bytes that the value had in the input.
    pub(super) length: usize,
    /// The line ends in the value, which are counted once it is done.
    pub(super) lines: u64,
}

/// What the next bytes are taken for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum ScanState {
    /// The start of a source that may be binary.
    #[default]
    Opening,
    /// The rest of a binary source, which is ignored.
    Binary,
    /// Lines of any kind.
    Lines,
    /// A line that starts with a bracket, but proved not to be JSON.
    TextLine,
    Json(Document),
    /// The rest of a line that has been refused.
    RestOfLine {
        is_json: bool,
    },
    /// The lines of a broken JSON value, among which there may be whole objects.
    BrokenJson,
}

/// What comes after a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterBlock {
    /// Another block.
    More,
    /// The end of the source.
    End,
    /// The source failed, so what is unfinished is not all that was written.
    Failure,
}

impl Context {
    /// The context at the start of a source.
    pub fn new(options: Arc<ReadOptions>) -> Self {
        Self { options, ..Self::default() }
    }

    /// Whether the rest of the source need not be read.
    pub fn is_binary(&self) -> bool {
        self.state == ScanState::Binary
    }

    /// Whether records are waiting, which the scan of an empty block would give. To keep memory
    /// bounded, no more of the source should be read until they are out.
    pub fn has_backlog(&self) -> bool {
        self.backlog.is_some()
    }

    /// Whether the scan is inside a JSON document, so that the next block may leave a backlog.
    pub fn is_in_json(&self) -> bool {
        matches!(self.state, ScanState::Json(_))
    }

    /// Whether the unfinished line at the end of the last block may start a JSON document.
    pub fn is_before_json(&self) -> bool {
        json::may_start(&self.unread)
    }

    /// The likely context of later blocks, unless each depends on the one before.
    pub fn guess(&self) -> Option<Self> {
        (self.state == ScanState::Lines && self.transcoder.is_idle()).then(|| Self {
            transcoder: self.transcoder.clone(),
            state: ScanState::Lines,
            tables: self.tables.clone(),
            after_carriage_return: self.after_carriage_return,
            ..Self::new(Arc::clone(&self.options))
        })
    }
}
