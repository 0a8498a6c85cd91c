//! Loading the inputs of `bench`.

use std::sync::{Arc, Mutex};

use numplace::Puzzle;
use rayon::ThreadPool;

use crate::console::{PieceMessages, RunLog};
use crate::jobs::{Examine, RecordPiece, Verdict};
use crate::pipeline::{Pipeline, Sink};
use crate::sources::{Feed, RecordBatch, SourceName, Sources};
use crate::sync::lock;

/// The puzzles of one input.
#[derive(Default)]
pub struct Corpus {
    pub puzzles: Vec<Puzzle>,
    /// The source and the line of each.
    pub places: Vec<(Arc<SourceName>, u64)>,
}

/// Reads each path that has puzzles into a corpus of its own.
pub fn load(
    mut sources: Sources,
    pool: &ThreadPool,
    job: &Examine,
    log: &RunLog,
) -> Vec<(SourceName, Corpus)> {
    let paths = std::mem::take(&mut sources.paths);
    let load_one = |path: std::path::PathBuf| {
        let (name, loader) = (SourceName::new(&path), Loader { log, corpus: Mutex::default() });
        sources.paths = vec![path];
        Pipeline { pool, job, select: None, sink: &loader }.run(Feed::new(&sources));
        let corpus = std::mem::take(&mut *lock(&loader.corpus));
        (!corpus.puzzles.is_empty()).then_some((name, corpus))
    };
    paths.into_iter().filter_map(load_one).collect()
}

struct Loader<'a> {
    log: &'a RunLog,
    corpus: Mutex<Corpus>,
}

impl Sink<RecordBatch, Verdict> for Loader<'_> {
    type Rendered = (PieceMessages, RecordPiece);

    fn render(&self, piece: RecordPiece) -> Self::Rendered {
        (self.log.observe(&piece), piece)
    }

    fn deliver(&self, (messages, mut piece): Self::Rendered) {
        self.log.record(messages);
        let mut corpus = lock(&self.corpus);
        for (source, record, _) in piece.verdicts_mut() {
            corpus.puzzles.push(record.as_puzzle().clone());
            corpus.places.push((Arc::clone(source), record.line()));
        }
    }
}
