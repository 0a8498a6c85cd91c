//! Finding the records in an array.
//!
//! ```text
//! [puzzle, puzzle, null]              a list: each item is a record, or damage
//! [7, puzzle, answer]                 the values of one record
//! [puzzle, answer, puzzle, answer]    pairs
//! ```

use super::finder::{Parent, RecordFinder};
use super::found::{Rank, ValueRecords};
use super::list::List;
use super::node::Node;
use crate::record::Answer;
use crate::value::Content;

/// What the items of an array are.
#[derive(Default)]
struct ItemCounts {
    items: usize,
    best_rank: Option<Rank>,
    /// Whether an item is an object, or a list of puzzles. The array is then a list too.
    has_collection: bool,
    puzzles: usize,
    /// The items that are full grids, or nearly so.
    answers: usize,
    nearly_full: usize,
    /// The items that are null, or the start of a grid.
    lost_grids: usize,
    /// The records of the first item that has the best rank.
    best: Option<ValueRecords>,
}

impl<'a> RecordFinder<'a> {
    pub(super) fn in_array(self, array: Node<'a>, parent: Parent) -> Option<ValueRecords> {
        if self.is_chosen_record(array) {
            return self.in_members(array.members().collect());
        }
        let counts: ItemCounts = self.count_items(array);
        let (rank, mut best) = counts.best_rank.zip(counts.best)?;
        let ItemCounts { items, lost_grids, .. } = counts;
        let (puzzles, answers) = match (counts.puzzles, counts.answers, counts.nearly_full) {
            // A nearly full puzzle, and its answer.
            (0, 2, 1) => (1, 1),
            (puzzles, answers, _) => (puzzles, answers),
        };
        let start = array.children().bookmark();
        let is_one_record = puzzles == 1 && answers <= 1;
        if items == 1 {
            Some(best)
        } else if counts.has_collection || puzzles == 0 || !(is_one_record || answers == puzzles) {
            Some(ValueRecords::many(rank, List::Items(start)))
        } else if is_one_record
            && (answers == 1 || lost_grids == 0 || self.lacks_only_values(array, parent))
        {
            let mut others = array.children().filter(|item| !best.is_value_at(item.offset));
            let answer: Option<Answer> = others.find_map(|item| self.paired_answer(item));
            if let Some(record) = best.only_record() {
                let map = array.children().find_map(|it| self.unnamed_map(it, record.clues.size()));
                record.regions = map.map(Ok).or(record.regions.take());
                answer.into_iter().for_each(|answer| record.answer = answer);
            }
            Some(best)
        } else {
            Some(ValueRecords::many(rank, List::Pairs { items: start, answers: start }))
        }
    }

    /// Whether the user's path for the puzzle starts with a place in `array`, and leads to a grid.
    fn is_chosen_record(self, array: Node<'a>) -> bool {
        let path = self.puzzle_path.filter(|path| super::starts_with_index(path));
        path.and_then(|path| array.at_path(path)).is_some_and(|it| self.is_single_value(it))
    }

    fn count_items(self, array: Node<'a>) -> ItemCounts {
        let mut counts = ItemCounts::default();
        for item in array.children() {
            let found: Option<ValueRecords> = self.find(item, Parent::List);
            let rank: Option<Rank> = found.as_ref().map(|found| found.rank);
            counts.items += 1;
            counts.has_collection |= item.is_object();
            if rank == Some(Rank::Puzzle) {
                counts.puzzles += 1;
                counts.has_collection |= found.as_ref().is_some_and(ValueRecords::is_many);
            } else if self.unnamed_answer(item) != Answer::Absent {
                counts.answers += 1;
                counts.nearly_full += usize::from(rank == Some(Rank::NearlyFull));
            } else {
                counts.lost_grids += usize::from(self.is_lost_grid(item) && !self.is_map(item));
            }
            if rank > counts.best_rank {
                (counts.best_rank, counts.best) = (rank, found);
            }
            if counts.has_collection && counts.puzzles > 0 && counts.items > 1 {
                break;
            }
        }
        counts
    }

    fn is_map(self, item: Node<'a>) -> bool {
        self.sizes().iter().any(|size| self.unnamed_map(item, size).is_some())
    }

    /// The answer that `item` gives to a puzzle in the same array, unless the user chose another.
    pub(super) fn paired_answer(self, item: Node<'a>) -> Option<Answer> {
        let answer = self.options.answer_field.is_none().then(|| self.unnamed_answer(item));
        answer.filter(|answer| *answer != Answer::Absent)
    }

    /// Whether the nulls beside the only puzzle of `array` are values that its record lacks, as in
    /// `[7, puzzle, null]` or `[[puzzle, null], …]`. In `[puzzle, null]` alone, a grid is lost.
    fn lacks_only_values(self, array: Node<'a>, parent: Parent) -> bool {
        let values = || array.children().filter(|item| !item.is_null());
        let is_record: bool = parent == Parent::List || values().count() > 1;
        let is_sound = |item: Node<'a>| match self.content(item) {
            Some(Content::Clues(_)) => true,
            Some(_) => !self.is_lost_grid(item),
            None => false,
        };
        is_record && values().all(is_sound)
    }
}
