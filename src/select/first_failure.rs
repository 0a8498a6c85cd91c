//! RunTotals a run at its first result that is an error.

use std::ops::ControlFlow;

use crate::pipeline::{Piece, Select};

/// Stops the run at the first error, and keeps that error for the caller.
pub struct FirstFailure<E>(pub Option<E>);

impl<B, T, E: Send> Select<B, Result<T, E>> for FirstFailure<E> {
    fn select(&mut self, piece: &mut Piece<B, Result<T, E>>) -> ControlFlow<()> {
        let Some(failed) = piece.results.iter().position(Result::is_err) else {
            return ControlFlow::Continue(());
        };
        self.0 = piece.results.drain(failed..).find_map(Result::err);
        ControlFlow::Break(())
    }

    fn may_break(&self) -> bool {
        true
    }
}
