//! Puzzles that stand beside those under an object's telling key, and so are not read.

use super::found::{Found, Rank, Records};
use super::frame::has_same_keys;
use super::list::List;
use super::node::Member;
use super::search::{Parent, Search};

/// The columns in which numplace writes other grids of the same puzzle.
const OWN_COLUMNS: [&str; 2] = ["canonical", crate::names::REGIONS];

impl<'a> Search<'a> {
    /// Notes each member that holds puzzles, other than member `at`, in which records were `found`.
    /// A record's own other fields are not noted.
    pub(super) fn note_other_lists(self, found: &mut Found, members: &[Member<'a>], at: usize) {
        for (place, member) in members.iter().enumerate() {
            let may_matter = place != at
                && member.value.source().len() >= self.sizes().near_miss()
                && !OWN_COLUMNS.contains(&&*member.key)
                && !self.is_answer_key(&member.key);
            if may_matter && self.holds_other_puzzles(member, found, &members[at]) {
                found.unread.push(member.value.offset);
            }
        }
    }

    fn holds_other_puzzles(self, member: &Member<'a>, found: &Found, holder: &Member<'a>) -> bool {
        let value = member.value;
        let puzzles = || self.probe().find(value, Parent::Other).filter(Found::has_puzzle);
        let record = match &found.records {
            _ if member.key == holder.key => return puzzles().is_some(),
            // A data frame's columns share their keys. Two arrays could be two lists.
            Records::Many(List::Columns(_)) if has_same_keys(holder.value, value) => return false,
            Records::One(hit) if found.rank == Rank::Puzzle && !self.is_list(holder.value) => {
                hit.record.as_ref()
            }
            _ => return puzzles().is_some(),
        };
        // One more grid is a field of the record, and so are the steps from its puzzle.
        let list = (value.is_object() || self.is_list(value)).then(puzzles).flatten();
        let first = list
            .filter(|it| it.is_many() || value.is_array())
            .and_then(|it| self.probe().first_hit(it));
        first.is_some_and(|first| match (record, first.record) {
            (Ok(record), Ok(step)) => !step.clues.follows_from(&record.clues),
            _ => true,
        })
    }
}
