//! Marking each puzzle that is equivalent to an earlier one.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::classes::Classes;
use crate::jobs::{Original, RecordPiece, Remark, Verdict};
use crate::pipeline::Select;
use crate::sources::{RecordBatch, SourceName};

/// Adds a remark to each duplicate, naming its original. The job must find canonical forms.
#[derive(Default)]
pub struct Duplicates {
    /// For the first puzzle of each class: the hash of its cells, and its line.
    firsts: Classes<(u64, u64)>,
    /// Each source, with the index of the first class that it could add. Looking a class up here
    /// saves storing a source with every class.
    sources: Vec<(usize, Arc<SourceName>)>,
}

impl Select<RecordBatch, Verdict> for Duplicates {
    fn select(&mut self, piece: &mut RecordPiece) -> ControlFlow<()> {
        for (source, record, verdict) in piece.verdicts_mut() {
            let Some(puzzle) = verdict.canonical().and_then(|it| it.fingerprint) else { continue };
            if self.sources.last().is_none_or(|(_, last)| !Arc::ptr_eq(last, source)) {
                self.sources.push((self.firsts.count(), Arc::clone(source)));
            }
            if let Some((class, &(cells, line))) =
                self.firsts.add(&puzzle, (puzzle.cells, record.line()))
            {
                let later = self.sources.partition_point(|&(before, _)| before <= class);
                let source = Arc::clone(&self.sources[later - 1].1);
                let is_identical = cells == puzzle.cells;
                verdict.remark(Remark::Duplicate(Original { source, line, is_identical }));
            }
        }
        ControlFlow::Continue(())
    }
}
