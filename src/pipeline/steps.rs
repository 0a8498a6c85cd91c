//! What is done with a batch: a job, a selection and a sink.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

/// The consecutive items of a batch that one call of the job got through, and their results.
pub struct Piece<B, R> {
    pub batch: Arc<B>,
    /// The items' places in the batch. It is empty only if the batch is.
    pub span: Range<usize>,
    pub results: Vec<R>,
    /// How many results the selection has kept from earlier pieces, if it counts them.
    pub kept_before: u64,
}

/// What is done to each item. It runs on many threads, in any order.
pub trait Job<B>: Sync {
    type Result: Send;

    /// Does the first item of `span`, and as many more as can start within `quantum`. Returns the
    /// number of items done, and their results.
    fn run(&self, batch: &B, span: Range<usize>, quantum: Duration) -> (usize, Vec<Self::Result>);
}

/// A step that sees every piece in order, so that a result can depend on earlier ones.
pub trait Select<B, R>: Send {
    /// Amends a piece. `Break` ends the run, with this piece as its last.
    fn select(&mut self, piece: &mut Piece<B, R>) -> ControlFlow<()>;

    /// Whether [`select`](Self::select) might break.
    fn may_break(&self) -> bool {
        false
    }
}

/// Where the results go.
pub trait Sink<B, R>: Sync {
    type Rendered: Send;

    /// Prepares a piece. This runs on many threads, in any order.
    fn render(&self, piece: Piece<B, R>) -> Self::Rendered;

    /// Takes what was rendered, in input order.
    fn deliver(&self, rendered: Self::Rendered);
}
