//! Puzzles that stand beside those under an object's known key, and so are not read.

use super::data_frame::has_same_keys;
use super::finder::{Parent, RecordFinder};
use super::found::{Rank, Records, ValueRecords};
use super::list::List;
use super::node::Member;

/// The columns in which numplace writes other grids of the same puzzle.
const OWN_COLUMNS: [&str; 2] = ["canonical", crate::names::REGIONS];

impl<'a> RecordFinder<'a> {
    /// Notes each member that holds puzzles, other than member `at`, in which records were `found`.
    /// A record's own other fields are not noted.
    pub(super) fn note_other_lists(
        self,
        found: &mut ValueRecords,
        members: &[Member<'a>],
        at: usize,
    ) {
        for (place, member) in members.iter().enumerate() {
            let may_matter = place != at
                && member.value.source().len() >= self.sizes().fewest_cells()
                && !OWN_COLUMNS.contains(&&*member.key)
                && !self.is_answer_key(&member.key);
            if may_matter && self.holds_other_puzzles(member, found, &members[at]) {
                found.unread.push(member.value.offset);
            }
        }
    }

    fn holds_other_puzzles(
        self,
        member: &Member<'a>,
        found: &ValueRecords,
        holder: &Member<'a>,
    ) -> bool {
        let value = member.value;
        let puzzles =
            || self.grids_only().find(value, Parent::Other).filter(ValueRecords::has_puzzle);
        let record = match &found.records {
            _ if member.key == holder.key => return puzzles().is_some(),
            // A data frame's columns share their keys. Two arrays could be two lists.
            Records::Many(List::Columns(_)) if has_same_keys(holder.value, value) => return false,
            Records::One(hit) if found.rank == Rank::Puzzle && !self.is_list(holder.value) => {
                hit.record.as_ref()
            }
            _ => return puzzles().is_some(),
        };
        // A single other grid is one of the record's fields. So is a list of grids that keep the
        // puzzle's givens, since those are the steps of its solution.
        let list = (value.is_object() || self.is_list(value)).then(puzzles).flatten();
        let first = list
            .filter(|it| it.is_many() || value.is_array())
            .and_then(|it| self.grids_only().first_hit(it));
        first.is_some_and(|first| match (record, first.record) {
            (Ok(record), Ok(step)) => !step.clues.follows_from(&record.clues),
            _ => true,
        })
    }
}
