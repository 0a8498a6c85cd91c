//! The ways in which one JSON value holds many records, each read a record at a time.

use super::data_frame::DataFrame;
use super::finder::{Parent, RecordFinder};
use super::found::ValueRecords;
use super::node::{Bookmark, Member, Node};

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
    Columns(Box<DataFrame>),
}

impl List {
    /// The rows of `data`, if each has a single value for each of the `names`.
    pub(super) fn rows(names: &[String], data: Node<'_>, finder: RecordFinder<'_>) -> Option<Self> {
        let is_row = |row: Node<'_>| {
            row.is_array()
                && row.children().count() == names.len()
                && !finder.is_single_value(row)
                && row.children().all(|value| finder.is_single_value(value))
        };
        // A null row is damage, and must not cost the other rows their names.
        let mut rows = data.children().filter(|row| !row.is_null()).peekable();
        (data.is_array() && rows.peek().is_some() && rows.all(is_row))
            .then(|| Self::Rows { names: names.to_vec(), rows: data.children().bookmark() })
    }

    /// The records of the next child that has any.
    pub(super) fn next(&mut self, finder: RecordFinder<'_>) -> Option<ValueRecords> {
        let document: &str = finder.document;
        match self {
            Self::Items(items) => {
                Some(finder.find_or_refuse(items.next_value(document)?, Parent::List))
            }
            Self::Pairs { items, answers } => next_pair(items, answers, finder),
            Self::Holders(members) => std::iter::from_fn(|| members.next(document))
                .find_map(|member| finder.in_unnamed_member(&member)),
            Self::Rows { names, rows } => {
                let row: Node<'_> = rows.next_value(document)?;
                let member =
                    |(name, value): (&String, _)| Member { key: name.clone().into(), value };
                let members: Vec<Member<'_>> =
                    names.iter().zip(row.children()).map(member).collect();
                Some(finder.in_members(members).unwrap_or_else(|| finder.missing(row)))
            }
            Self::Columns(data_frame) => data_frame.next(finder),
        }
    }
}

fn next_pair(
    items: &mut Bookmark,
    answers: &mut Bookmark,
    finder: RecordFinder<'_>,
) -> Option<ValueRecords> {
    loop {
        let item: Node<'_> = items.next_value(finder.document)?;
        if let Some(mut found) = finder.find(item, Parent::List).filter(ValueRecords::has_puzzle) {
            let answer = std::iter::from_fn(|| answers.next_value(finder.document))
                .find_map(|item| finder.paired_answer(item));
            if let Some((record, answer)) = found.only_record().zip(answer) {
                record.answer = answer;
            }
            return Some(found);
        } else if finder.is_lost_grid(item) && finder.paired_answer(item).is_none() {
            return Some(finder.missing(item));
        }
    }
}
