//! Finding the records in an object.
//!
//! ```text
//! {"id": 7, "puzzle": …}        one record, under a known key
//! {"x": …, "y": …}              one record, since only one member holds a puzzle
//! {"easy": […], "hard": […]}    a collection: each member that holds records is a *holder*
//! ```

use super::data_frame::{DataFrame, column_names, is_index};
use super::describe::is_blank;
use super::finder::{Parent, RecordFinder};
use super::found::{Rank, ValueRecords};
use super::list::List;
use super::node::{Member, Node};
use crate::limits::JSON_RECORD_MEMBERS;
use crate::malformed::{Cause, Confidence};
use crate::names;
use crate::record::Answer;
use crate::value::Content;

/// How the member that holds the puzzles was known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KnownBy {
    Key,
    Content,
}

/// What the members with no known key hold.
#[derive(Default)]
struct MemberCounts {
    /// The members that hold any record.
    holders: usize,
    /// The holders that have one record only.
    single_holders: usize,
    /// The holders that have a puzzle.
    puzzle_holders: usize,
    nearly_full_holders: usize,
    /// The place and the records of the first holder that has the best rank.
    best: Option<(usize, ValueRecords)>,
    /// Whether a member is neither a holder nor a lost grid.
    has_other_member: bool,
    /// Whether any key is not a number.
    has_other_key: bool,
}

impl<'a> RecordFinder<'a> {
    pub(super) fn in_object(self, object: Node<'a>) -> Option<ValueRecords> {
        let members: Vec<Member<'a>> = object.members().take(JSON_RECORD_MEMBERS + 1).collect();
        let is_puzzle = |key: &str| {
            key.len() >= self.sizes().fewest_cells() && Content::of(key, self.sizes()).is_puzzle()
        };
        let puzzle_as_key = members.iter().find(|it| is_puzzle(&it.key)).map(|it| it.value.offset);
        let mut found: ValueRecords = match members.len() > JSON_RECORD_MEMBERS {
            true => self.as_collection(object, self.count_members(object.members()))?,
            false => match self.in_record(members) {
                Ok(found) => found,
                Err(counts) => self.as_collection(object, counts)?,
            },
        };
        found.unread.extend(puzzle_as_key);
        Some(found)
    }

    /// The records among `members` that are not those of an object, such as a row of a data frame.
    pub(super) fn in_members(self, members: Vec<Member<'a>>) -> Option<ValueRecords> {
        self.in_record(members).map_or_else(|counts| Some(counts.best?.1), Some)
    }

    /// The records that one of the `members` holds, and that the others describe. If there is
    /// no such member, the object is a collection, and the error has its counts.
    fn in_record(self, mut members: Vec<Member<'a>>) -> Result<ValueRecords, Box<MemberCounts>> {
        self.add_chosen(&mut members);
        if let Some(found) = self.puzzle_path.and_then(|it| self.under_chosen_key(&members, it)) {
            return Ok(found);
        }
        let named: Vec<usize> = self.puzzle_keys(&members);
        let mut weak: Option<ValueRecords> = None;
        for &at in &named {
            match self.find_named(members[at].value) {
                Some(found) if found.rank > Rank::Low => {
                    return Ok(self.complete(&members, at, found, KnownBy::Key));
                }
                found => weak = weak.or(found),
            }
        }
        if let Some(blank) = named.first().map(|&at| members[at].value).filter(|it| is_blank(*it)) {
            let has_answer =
                members.iter().any(|it| self.unnamed_answer(it.value) != Answer::Absent);
            return Ok(self.damage(blank, Cause::EmptyColumn, Confidence::high_if(has_answer)));
        }
        let mut counts: Box<MemberCounts> = self.count_members(members.iter().cloned());
        if counts.puzzle_holders == 0 && !named.is_empty() {
            return weak.ok_or_else(Box::default);
        }
        // One member has the puzzle, or one has a nearly full puzzle and another its answer.
        let is_alone: bool = counts.has_other_key
            && matches!(
                (counts.puzzle_holders, counts.nearly_full_holders, counts.holders),
                (1, ..) | (0, 1, ..=2)
            );
        match counts.best.take_if(|_| is_alone) {
            Some((at, found)) => Ok(self.complete(&members, at, found, KnownBy::Content)),
            None => Err(counts),
        }
    }

    /// Adds each value that the user chose by a dotted path, as a member with the path for its key.
    fn add_chosen(self, members: &mut Vec<Member<'a>>) {
        for path in [self.puzzle_path, self.options.answer_field.as_deref()].into_iter().flatten() {
            if members.iter().all(|member| member.key != path)
                && let Some(value) = members.iter().find_map(|member| member.at_path(path))
            {
                members.push(Member { key: path.into(), value });
            }
        }
    }

    /// The records under the key `path`, or in the column of that name.
    fn under_chosen_key(self, members: &[Member<'a>], path: &str) -> Option<ValueRecords> {
        if let Some(at) = members.iter().position(|member| member.key == path) {
            let inside = Self { puzzle_path: None, ..self };
            let value: Node<'a> = members[at].value;
            let found: ValueRecords =
                inside.find_named(value).unwrap_or_else(|| inside.missing(value));
            let mut found: ValueRecords = inside.complete(members, at, found, KnownBy::Key);
            // The user has said which puzzles are meant.
            found.unread.clear();
            return Some(found);
        }
        let has_column = |names: &Vec<String>| names.iter().any(|name| name == path);
        let names: Vec<String> = column_names(members).filter(has_column)?;
        let rows = members.iter().find_map(|member| List::rows(&names, member.value, self))?;
        Some(ValueRecords::many(Rank::Puzzle, rows))
    }

    /// The places of the members whose keys name a puzzle, best first.
    fn puzzle_keys(self, members: &[Member<'a>]) -> Vec<usize> {
        let mut named: Vec<usize> = names::puzzles_among(members.iter().map(|member| &member.key));
        named.retain(|&at| self.puzzle_path.is_none() && !self.is_answer_key(&members[at].key));
        named
    }

    /// Whether the key says that its value is an answer, however many blanks it has.
    pub(super) fn is_answer_key(self, key: &str) -> bool {
        names::is_answer_name(key) || self.options.answer_field.as_deref() == Some(key)
    }

    /// The records of a member, unless its key names a puzzle, an answer or a map.
    pub(super) fn in_unnamed_member(self, member: &Member<'a>) -> Option<ValueRecords> {
        let is_named = self.puzzle_path.is_none() && names::is_puzzle_name(&member.key);
        let is_map: bool = member.key.eq_ignore_ascii_case(names::REGIONS);
        (!is_named && !is_map && !self.is_answer_key(&member.key))
            .then(|| self.find(member.value, Parent::Other))?
    }

    fn count_members(self, members: impl Iterator<Item = Member<'a>>) -> Box<MemberCounts> {
        let mut counts = Box::<MemberCounts>::default();
        for (at, member) in members.enumerate() {
            counts.has_other_key |= !is_index(&member.key);
            let Some(found) = self.in_unnamed_member(&member) else {
                counts.has_other_member |=
                    !self.is_lost_grid(member.value) || self.is_answer_key(&member.key);
                continue;
            };
            counts.holders += 1;
            let is_one_grid = !self.is_list(member.value);
            counts.single_holders += usize::from(is_one_grid && !found.is_many());
            counts.puzzle_holders += usize::from(found.has_puzzle());
            counts.nearly_full_holders += usize::from(found.rank == Rank::NearlyFull);
            if counts.best.as_ref().is_none_or(|(_, best)| found.rank > best.rank) {
                counts.best = Some((at, found));
            }
        }
        counts
    }

    /// The records of an object that is a collection of them, and no record itself.
    fn as_collection(
        self,
        object: Node<'a>,
        mut counts: Box<MemberCounts>,
    ) -> Option<ValueRecords> {
        let (_, best) = counts.best.take()?;
        let is_numbered = !counts.has_other_key && counts.puzzle_holders > 0;
        // As in `{"a": grid, "b": null, "c": grid}`, where the null is a lost grid.
        let is_keyed_list = counts.holders > 1
            && counts.single_holders == counts.holders
            && !counts.has_other_member;
        let start = object.children().bookmark();
        let mut found: ValueRecords = match counts.holders {
            1 if !is_numbered || object.children().nth(1).is_none() => best,
            _ if is_numbered || is_keyed_list => ValueRecords::many(best.rank, List::Items(start)),
            _ => ValueRecords::many(best.rank, List::Holders(start)),
        };
        let rules = || object.at_path(names::RULES)?.string()?.parse().ok();
        found.shared_rules = found.shared_rules.or_else(rules);
        Some(found)
    }

    /// Finishes the records `found` in member `at`: reads them as a data frame if they are part of
    /// one, adds what the other members say, and notes any puzzles that those leave unread.
    fn complete(
        self,
        members: &[Member<'a>],
        at: usize,
        mut found: ValueRecords,
        by: KnownBy,
    ) -> ValueRecords {
        if self.wants_only_grids {
            return found;
        }
        let holder: Node<'a> = members[at].value;
        let is_direct: bool = found.is_value_at(holder.offset);
        if !is_direct {
            let rows = column_names(members).and_then(|names| List::rows(&names, holder, self));
            if let Some(rows) = rows {
                found = ValueRecords::many(found.rank, rows);
            } else if self.is_column(members, at, &found, by) {
                found = ValueRecords::many(
                    found.rank,
                    List::Columns(Box::new(DataFrame::new(members, at))),
                );
            }
        }
        self.describe(&mut found, members, at);
        if by == KnownBy::Key {
            self.note_other_lists(&mut found, members, at);
        }
        found
    }
}
