//! Data frames that are written column by column.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::finder::RecordFinder;
use super::found::{Records, ValueRecords};
use super::list::List;
use super::node::{Bookmark, Member, Node};
use super::object::KnownBy;
use crate::record::Answer;

/// The rows of a frame that have not been read yet.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DataFrame {
    columns: Vec<Column>,
    /// The column of the puzzles, whose keys give the rows their order.
    puzzles: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Column {
    name: String,
    /// The first value and the next one, unless the member is no array or object.
    places: Option<(Bookmark, Bookmark)>,
    /// The hash of each key and the offset of its member, sorted. It is built only if the keys are
    /// in another order than those of the puzzles.
    index: Vec<(u32, u32)>,
}

impl DataFrame {
    pub(super) fn new(members: &[Member<'_>], puzzles: usize) -> Self {
        let column = |Member { key, value }: &Member<'_>| {
            let start =
                (value.is_array() || value.is_object()).then(|| value.children().bookmark());
            Column { name: key.to_string(), places: start.zip(start), index: Vec::new() }
        };
        Self { columns: members.iter().map(column).collect(), puzzles }
    }

    pub(super) fn next(&mut self, finder: RecordFinder<'_>) -> Option<ValueRecords> {
        let finder = RecordFinder { puzzle_path: None, ..finder };
        let (_, mut next) = self.columns[self.puzzles].places?;
        let Member { key, value: puzzle } = next.next(finder.document)?;
        let member = |column: &mut Column| {
            let value: Node<'_> = column.take(&key, finder.document).unwrap_or(Node::NULL);
            Member { key: column.name.clone().into(), value }
        };
        let members: Vec<Member<'_>> = self.columns.iter_mut().map(member).collect();
        let mut found: ValueRecords =
            finder.find_named(puzzle).unwrap_or_else(|| finder.missing(puzzle));
        finder.describe(&mut found, &members, self.puzzles);
        Some(found)
    }
}

impl Column {
    /// The value under `key`, which nearly always is the next one.
    fn take<'a>(&mut self, key: &str, document: &'a str) -> Option<Node<'a>> {
        let (first, next) = self.places.as_mut()?;
        let value_at = |place: &mut Bookmark| place.next(document).filter(|it| it.key == key);
        let mut after: Bookmark = *next;
        if let Some(member) = value_at(&mut after) {
            *next = after;
            return Some(member.value);
        }
        let mut place: Bookmark = Some(*first).filter(|first| first.has_keys)?;
        if self.index.is_empty() {
            self.index = index(place, document);
            // From now on the index finds every key, so the member in the way is not parsed again.
            next.offset = document.len();
        }
        let wanted: u32 = hash(key);
        let start: usize = self.index.partition_point(|&(hash, _)| hash < wanted);
        let mut alike = self.index[start..].iter().take_while(|&&(hash, _)| hash == wanted);
        alike.find_map(|&(_, offset)| {
            place.offset = offset as usize;
            value_at(&mut place).map(|member| member.value)
        })
    }
}

fn index(mut place: Bookmark, document: &str) -> Vec<(u32, u32)> {
    let entry = || {
        let offset: u32 = place.offset.try_into().ok()?;
        Some((hash(&place.next(document)?.key), offset))
    };
    let mut index: Vec<(u32, u32)> = std::iter::from_fn(entry).collect();
    index.sort_unstable();
    index
}

fn hash(key: &str) -> u32 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(key) as u32
}

impl<'a> RecordFinder<'a> {
    /// Whether member `at`, in which records were `found`, is the puzzle column of a frame.
    pub(super) fn is_column(
        self,
        members: &[Member<'a>],
        at: usize,
        found: &ValueRecords,
        by: KnownBy,
    ) -> bool {
        let holder: Node<'a> = members[at].value;
        let is_numbered = || holder.is_array() || holder.members().all(|it| is_index(&it.key));
        let is_single = || holder.children().nth(1).is_none();
        let has_answer_column = || {
            members.iter().filter(|other| has_same_keys(holder, other.value)).any(|other| {
                let is_answer = |value: &Node<'a>| self.unnamed_answer(*value) != Answer::Absent;
                other.value.children().filter(is_answer).nth(1).is_some()
            })
        };
        holder.children().all(|value| self.is_single_value(value))
            && (matches!(found.records, Records::Many(List::Items(_)))
                || ((by == KnownBy::Key || is_single()) && is_numbered())
                || has_answer_column())
    }
}

/// Whether two different objects have the same keys in the same order.
pub(super) fn has_same_keys(a: Node<'_>, b: Node<'_>) -> bool {
    a.is_object()
        && b.is_object()
        && a.offset != b.offset
        && a.members().map(|member| member.key).eq(b.members().map(|member| member.key))
}

pub(super) fn is_index(key: &str) -> bool {
    key.parse::<i64>().is_ok()
}

/// The names that the member `columns` lists, if a frame is written row by row.
pub(super) fn column_names(members: &[Member<'_>]) -> Option<Vec<String>> {
    let names: Node<'_> = members.iter().find(|member| member.key == "columns")?.value;
    let names =
        names.is_array().then(|| names.children().take(crate::limits::JSON_RECORD_MEMBERS))?;
    Some(names.map(|name| name.text().into_owned()).collect())
}
