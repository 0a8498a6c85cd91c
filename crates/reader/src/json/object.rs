//! The records of an object: its puzzles are under the most telling key, or else wherever they are.

use super::describe::is_blank;
use super::found::{Found, Rank};
use super::frame::{Frame, column_names, is_index};
use super::list::List;
use super::node::{Member, Node};
use super::search::{Parent, Search};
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

/// What the members with no telling key hold.
#[derive(Default)]
struct Census {
    /// The members that hold any record.
    holders: usize,
    /// The holders that have one record only.
    single_holders: usize,
    /// The holders that have a puzzle.
    puzzle_holders: usize,
    nearly_full_holders: usize,
    /// The place and the records of the first holder that has the best rank.
    leader: Option<(usize, Found)>,
    /// Whether a member is neither a holder nor a gap among holders.
    has_other_member: bool,
    has_other_key: bool,
}

impl<'a> Search<'a> {
    pub(super) fn in_object(self, object: Node<'a>) -> Option<Found> {
        let members: Vec<Member<'a>> = object.members().take(JSON_RECORD_MEMBERS + 1).collect();
        let is_puzzle = |key: &str| {
            key.len() >= self.sizes().near_miss() && Content::of(key, self.sizes()).is_puzzle()
        };
        let puzzle_as_key = members.iter().find(|it| is_puzzle(&it.key)).map(|it| it.value.offset);
        let mut found: Found = match members.len() > JSON_RECORD_MEMBERS {
            true => self.as_collection(object, self.census(object.members()))?,
            false => match self.in_record(members) {
                Ok(found) => found,
                Err(census) => self.as_collection(object, census)?,
            },
        };
        found.unread.extend(puzzle_as_key);
        Some(found)
    }

    /// The records among `members` that are not those of an object, such as a row of a data frame.
    pub(super) fn in_members(self, members: Vec<Member<'a>>) -> Option<Found> {
        self.in_record(members).map_or_else(|census| Some(census.leader?.1), Some)
    }

    /// The records that one of the `members` holds, and that the others describe. If no member
    /// stands out so, the error is what they all hold.
    fn in_record(self, mut members: Vec<Member<'a>>) -> Result<Found, Box<Census>> {
        self.add_chosen(&mut members);
        if let Some(found) = self.puzzle_path.and_then(|it| self.under_chosen_key(&members, it)) {
            return Ok(found);
        }
        let named: Vec<usize> = self.puzzle_keys(&members);
        let mut faint: Option<Found> = None;
        for &at in &named {
            match self.find_named(members[at].value) {
                Some(found) if found.rank > Rank::Faint => {
                    return Ok(self.complete(&members, at, found, KnownBy::Key));
                }
                found => faint = faint.or(found),
            }
        }
        if let Some(void) = named.first().map(|&at| members[at].value).filter(|it| is_blank(*it)) {
            let has_answer =
                members.iter().any(|it| self.unnamed_answer(it.value) != Answer::Absent);
            return Ok(self.damage(void, Cause::EmptyColumn, Confidence::clear_if(has_answer)));
        }
        let mut census: Box<Census> = self.census(members.iter().cloned());
        if census.puzzle_holders == 0 && !named.is_empty() {
            return faint.ok_or_else(Box::default);
        }
        let is_alone: bool = census.has_other_key
            && matches!(
                (census.puzzle_holders, census.nearly_full_holders, census.holders),
                (1, ..) | (0, 1, ..=2)
            );
        match census.leader.take_if(|_| is_alone) {
            Some((at, found)) => Ok(self.complete(&members, at, found, KnownBy::Content)),
            None => Err(census),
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
    fn under_chosen_key(self, members: &[Member<'a>], path: &str) -> Option<Found> {
        if let Some(at) = members.iter().position(|member| member.key == path) {
            let inside = Self { puzzle_path: None, ..self };
            let value: Node<'a> = members[at].value;
            let found: Found = inside.find_named(value).unwrap_or_else(|| inside.missing(value));
            let mut found: Found = inside.complete(members, at, found, KnownBy::Key);
            // The user has said which puzzles are meant.
            found.unread.clear();
            return Some(found);
        }
        let has_column = |names: &Vec<String>| names.iter().any(|name| name == path);
        let names: Vec<String> = column_names(members).filter(has_column)?;
        let rows = members.iter().find_map(|member| List::rows(&names, member.value, self))?;
        Some(Found::many(Rank::Puzzle, rows))
    }

    /// The places of the members whose keys name a puzzle, most telling first.
    fn puzzle_keys(self, members: &[Member<'a>]) -> Vec<usize> {
        let mut named: Vec<usize> = names::puzzles_among(members.iter().map(|member| &member.key));
        named.retain(|&at| self.puzzle_path.is_none() && !self.is_answer_key(&members[at].key));
        named
    }

    /// Whether the key says that its value is an answer, however many blanks it has.
    pub(super) fn is_answer_key(self, key: &str) -> bool {
        names::is_answer_name(key) || self.options.answer_field.as_deref() == Some(key)
    }

    /// The records of a member, unless its key says that it has been dealt with.
    pub(super) fn in_unnamed_member(self, member: &Member<'a>) -> Option<Found> {
        let is_named = self.puzzle_path.is_none() && names::is_puzzle_name(&member.key);
        let is_map: bool = member.key.eq_ignore_ascii_case(names::REGIONS);
        (!is_named && !is_map && !self.is_answer_key(&member.key))
            .then(|| self.find(member.value, Parent::Other))?
    }

    fn census(self, members: impl Iterator<Item = Member<'a>>) -> Box<Census> {
        let mut census = Box::<Census>::default();
        for (at, member) in members.enumerate() {
            census.has_other_key |= !is_index(&member.key);
            let Some(found) = self.in_unnamed_member(&member) else {
                census.has_other_member |=
                    !self.is_gap(member.value) || self.is_answer_key(&member.key);
                continue;
            };
            census.holders += 1;
            let is_one_grid = !self.is_list(member.value);
            census.single_holders += usize::from(is_one_grid && !found.is_many());
            census.puzzle_holders += usize::from(found.has_puzzle());
            census.nearly_full_holders += usize::from(found.rank == Rank::NearlyFull);
            if census.leader.as_ref().is_none_or(|(_, leader)| found.rank > leader.rank) {
                census.leader = Some((at, found));
            }
        }
        census
    }

    /// The records of an object that is a collection of them, and no record itself.
    fn as_collection(self, object: Node<'a>, mut census: Box<Census>) -> Option<Found> {
        let (_, leader) = census.leader.take()?;
        let is_numbered = !census.has_other_key && census.puzzle_holders > 0;
        // As in `{"a": grid, "b": null, "c": grid}`, where the null is a lost grid.
        let is_keyed_list = census.holders > 1
            && census.single_holders == census.holders
            && !census.has_other_member;
        let start = object.children().bookmark();
        let mut found: Found = match census.holders {
            1 if !is_numbered || object.children().nth(1).is_none() => leader,
            _ if is_numbered || is_keyed_list => Found::many(leader.rank, List::Items(start)),
            _ => Found::many(leader.rank, List::Holders(start)),
        };
        let rules = || object.at_path(names::RULES)?.string()?.parse().ok();
        found.shared_rules = found.shared_rules.or_else(rules);
        Some(found)
    }

    /// Gives the records `found` in member `at` what the other members say of them.
    fn complete(self, members: &[Member<'a>], at: usize, mut found: Found, by: KnownBy) -> Found {
        if self.is_probe {
            return found;
        }
        let holder: Node<'a> = members[at].value;
        let is_direct: bool = found.is_value_at(holder.offset);
        if !is_direct {
            let rows = column_names(members).and_then(|names| List::rows(&names, holder, self));
            if let Some(rows) = rows {
                found = Found::many(found.rank, rows);
            } else if self.is_column(members, at, &found, by) {
                found = Found::many(found.rank, List::Columns(Box::new(Frame::new(members, at))));
            }
        }
        self.describe(&mut found, members, at);
        if by == KnownBy::Key {
            self.note_other_lists(&mut found, members, at);
        }
        found
    }
}
