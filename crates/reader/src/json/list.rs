//! The ways in which one JSON value holds many records, each read a record at a time.

use super::found::Found;
use super::frame::Frame;
use super::node::{Bookmark, Member, Node};
use super::search::{Parent, Search};

/// The records of a value that have not been read yet.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum List {
    /// Every child is a record, or damage: `[record, record]` or `{"0": record, "1": record}`.
    Items(Bookmark),
    /// The nth puzzle goes with the nth answer: `[puzzle, answer, puzzle, answer]`.
    Pairs { items: Bookmark, answers: Bookmark },
    /// Some members hold records: `{"easy": […], "version": 2, "hard": […]}`.
    Holders(Bookmark),
    /// A data frame by rows: `{"columns": ["id", "puzzle"], "data": [[1, puzzle], …]}`.
    Rows { names: Vec<String>, rows: Bookmark },
    /// A data frame by columns: `{"puzzle": {"0": …, "1": …}, "solution": {"0": …, "1": …}}`.
    Columns(Box<Frame>),
}

impl List {
    /// The rows of `data`, if each has a single value for each of the `names`.
    pub(super) fn rows(names: &[String], data: Node<'_>, search: Search<'_>) -> Option<Self> {
        let is_row = |row: Node<'_>| {
            row.is_array()
                && row.children().count() == names.len()
                && !search.is_single_value(row)
                && row.children().all(|value| search.is_single_value(value))
        };
        // A null row is damage, and must not cost the other rows their names.
        let mut rows = data.children().filter(|row| !row.is_null()).peekable();
        (data.is_array() && rows.peek().is_some() && rows.all(is_row))
            .then(|| Self::Rows { names: names.to_vec(), rows: data.children().bookmark() })
    }

    /// The records of the next child that has any.
    pub(super) fn next(&mut self, search: Search<'_>) -> Option<Found> {
        let document: &str = search.document;
        match self {
            Self::Items(items) => Some(search.demand(items.next_value(document)?, Parent::List)),
            Self::Pairs { items, answers } => next_pair(items, answers, search),
            Self::Holders(members) => std::iter::from_fn(|| members.next(document))
                .find_map(|member| search.in_unnamed_member(&member)),
            Self::Rows { names, rows } => {
                let row: Node<'_> = rows.next_value(document)?;
                let member =
                    |(name, value): (&String, _)| Member { key: name.clone().into(), value };
                let members: Vec<Member<'_>> =
                    names.iter().zip(row.children()).map(member).collect();
                Some(search.in_members(members).unwrap_or_else(|| search.missing(row)))
            }
            Self::Columns(frame) => frame.next(search),
        }
    }
}

fn next_pair(items: &mut Bookmark, answers: &mut Bookmark, search: Search<'_>) -> Option<Found> {
    loop {
        let item: Node<'_> = items.next_value(search.document)?;
        if let Some(mut found) = search.find(item, Parent::List).filter(Found::has_puzzle) {
            let answer = std::iter::from_fn(|| answers.next_value(search.document))
                .find_map(|item| search.paired_answer(item));
            if let Some((record, answer)) = found.only_record().zip(answer) {
                record.answer = answer;
            }
            return Some(found);
        } else if search.is_gap(item) && search.paired_answer(item).is_none() {
            return Some(search.missing(item));
        }
    }
}
