//! The times of each input by itself, for a plot.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::jobs::RecordPiece;
use crate::report::Nanos;
use crate::sources::SourceName;
use crate::stats::Times;
use crate::sync::lock;

/// More curves could not be told apart, by colour or by eye.
const MOST_CURVES: usize = 8;

pub struct Curves {
    names: Vec<String>,
    /// The times of each input, if each is to have a curve of its own.
    times: Option<Mutex<Vec<Times>>>,
}

impl Curves {
    pub fn new(inputs: &[PathBuf]) -> Self {
        let names = inputs.iter().map(|path| SourceName::new(path).to_string()).collect();
        let are_apart = (2..=MOST_CURVES).contains(&inputs.len());
        Self { names, times: are_apart.then(|| vec![Times::default(); inputs.len()].into()) }
    }

    pub fn observe(&self, piece: &RecordPiece) {
        let Some(mut times) = self.times.as_ref().map(lock) else { return };
        let mut verdicts = piece.results.iter();
        for (source, _, entries) in piece.batch.by_source(piece.span.clone()) {
            let times = &mut times[self.input_of(source)];
            entries
                .iter()
                .flatten()
                .zip(&mut verdicts)
                .for_each(|(_, it)| times.record(Nanos::from(it.effort.time()).0));
        }
    }

    /// The innermost input that holds `source`.
    fn input_of(&self, source: &SourceName) -> usize {
        let source = source.to_string();
        let holders =
            (0..self.names.len()).filter(|&at| Path::new(&source).starts_with(&self.names[at]));
        holders.max_by_key(|&at| self.names[at].len()).unwrap_or(0)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn into_times(self) -> Option<Vec<(String, Times)>> {
        let times = self.times?.into_inner().unwrap_or_else(PoisonError::into_inner);
        Some(self.names.into_iter().zip(times).collect())
    }
}
