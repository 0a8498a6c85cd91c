//! Finding the puzzles that are equivalent to earlier ones.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::jobs::{Fingerprint, Original, RecordPiece, Remark, Verdict};
use crate::pipeline::Select;
use crate::sources::{RecordBatch, SourceName};

/// A map from each class of equivalent puzzles to a value.
///
/// The key is the 128-bit hash of the canonical form. Entries are stored in a list, and the hash
/// table holds only their indices, so that its empty slots and its growth cost little memory.
pub struct Classes<T> {
    classes: Vec<([u64; 2], T)>,
    places: HashTable<usize>,
}

impl<T> Default for Classes<T> {
    fn default() -> Self {
        Self { classes: Vec::new(), places: HashTable::new() }
    }
}

impl<T> Classes<T> {
    pub fn count(&self) -> usize {
        self.classes.len()
    }

    pub fn contains(&self, puzzle: &Fingerprint) -> bool {
        self.places.find(puzzle.class[0], |&place| self.classes[place].0 == puzzle.class).is_some()
    }

    /// Adds the class of `puzzle` with `value`. A class that is already there is left as it is,
    /// and its index (in the order of adding) and value are returned.
    pub fn add(&mut self, puzzle: &Fingerprint, value: T) -> Option<(usize, &T)> {
        let classes = &mut self.classes;
        let is_class = |&place: &usize| classes[place].0 == puzzle.class;
        match self.places.entry(puzzle.class[0], is_class, |&place| classes[place].0[0]) {
            Entry::Occupied(entry) => {
                let place = *entry.get();
                Some((place, &classes[place].1))
            }
            Entry::Vacant(entry) => {
                entry.insert(classes.len());
                classes.push((puzzle.class, value));
                None
            }
        }
    }
}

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
