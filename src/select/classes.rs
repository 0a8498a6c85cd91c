//! The classes of equivalent puzzles that have been seen.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::jobs::Fingerprint;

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
