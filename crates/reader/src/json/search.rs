//! Finding the records in a JSON value, however it is arranged.

use std::collections::HashMap;

use super::cells::content;
use super::frame::{column, fields, is_index, named_rows};
use super::node::{Member, Node};
use crate::classify::NEAR_MISS;
use crate::malformed::{Cause, Confidence};
use crate::names;
use crate::record::{ANSWER_CLUES, Answer, Record};
use crate::value::{Content, is_flag};

/// A value that holds a puzzle or should, and its record with no line yet.
pub(super) type Hit<'a> = (Node<'a>, Result<Record, (Cause, Confidence)>);

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) keeps_fields: bool,
}

impl Search {
    /// The records in a value that must have one.
    pub(super) fn demand(self, node: Node<'_>) -> Vec<Hit<'_>> {
        let hits = self.find(node, Confidence::Faint);
        if hits.is_empty() { vec![missing(node)] } else { hits }
    }

    /// The records in `node`. Damage to `node` itself counts if it is as sure as `least`.
    pub(super) fn find(self, node: Node<'_>, least: Confidence) -> Vec<Hit<'_>> {
        match content(node) {
            Some(Content::Grid(grid)) => vec![(node, Ok(Record::new(0, grid)))],
            Some(Content::Damage(cause, confidence)) if confidence >= least => {
                vec![(node, Err((cause, confidence)))]
            }
            Some(Content::Damage(..) | Content::Nothing) => Vec::new(),
            None => match node.members() {
                Some(members) => self.in_object(&members),
                None => self.in_array(&node.items().unwrap_or_default()),
            },
        }
    }

    /// An array is a list of records, or one record's values with no names.
    fn in_array<'a>(self, items: &[Node<'a>]) -> Vec<Hit<'a>> {
        let mut hits: Vec<_> = items.iter().map(|&it| self.find(it, Confidence::Clear)).collect();
        let puzzles = hits.iter().flatten().filter(|hit| is_puzzle(hit)).count();
        if items.iter().all(|item| !item.is_object()) {
            let answers = items.iter().map(|&item| unnamed_answer(item));
            let answers: Vec<_> = answers.filter(|answer| *answer != Answer::Absent).collect();
            if puzzles > 0 && (answers.len() == puzzles || (puzzles, answers.len()) == (1, 0)) {
                let mut hits: Vec<_> = hits.into_iter().flatten().filter(is_puzzle).collect();
                for ((_, record), answer) in hits.iter_mut().zip(answers) {
                    record.iter_mut().for_each(|record| record.answer = answer.clone());
                }
                return hits;
            }
        }
        if hits.iter().any(|hits| !hits.is_empty()) {
            let gaps = hits.iter_mut().zip(items).filter(|(hits, _)| hits.is_empty());
            gaps.for_each(|(hits, &item)| hits.push(missing(item)));
        }
        hits.into_iter().flatten().collect()
    }

    /// The puzzles of an object are under its most telling key, or else wherever they stand.
    fn in_object<'a>(self, members: &[Member<'a>]) -> Vec<Hit<'a>> {
        let named = names::puzzles_among(members.iter().map(|(key, _)| key));
        let mut faint = Vec::new();
        for &at in &named {
            match self.find(members[at].1, Confidence::Faint) {
                hits if hits.iter().any(is_clear) => return self.complete(members, at, hits, true),
                hits if faint.is_empty() => faint = hits,
                _ => {}
            }
        }
        let is_void = |&&at: &&usize| matches!(&*members[at].1.text(), "" | "null");
        if let Some(&at) = named.first().filter(is_void) {
            let has_answer =
                members.iter().any(|member| unnamed_answer(member.1) != Answer::Absent);
            let damage = (Cause::EmptyColumn, Confidence::clear_if(has_answer));
            return vec![(members[at].1, Err(damage))];
        }
        let mut holders: Vec<(usize, Vec<Hit<'a>>)> = (0..members.len())
            .filter(|&at| !named.contains(&at) && !names::is_answer_name(&members[at].0))
            .map(|at| (at, self.find(members[at].1, Confidence::Clear)))
            .filter(|(_, hits)| !hits.is_empty())
            .collect();
        let has_puzzle = |(_, hits): &(usize, Vec<Hit<'_>>)| hits.iter().any(is_puzzle);
        let are_records = members.iter().all(|(key, _)| is_index(key));
        match holders.iter().filter(|holder| has_puzzle(holder)).count() {
            0 if !named.is_empty() => faint,
            1 if !are_records => {
                let (at, hits) =
                    holders.swap_remove(holders.iter().position(has_puzzle).unwrap_or(0));
                self.complete(members, at, hits, false)
            }
            1.. if are_records => {
                let mut holders = holders.into_iter().peekable();
                let hits = |(at, member): (usize, &Member<'a>)| {
                    let holder = holders.next_if(|holder| holder.0 == at);
                    holder.map_or_else(|| vec![missing(member.1)], |(_, hits)| hits)
                };
                members.iter().enumerate().flat_map(hits).collect()
            }
            _ => holders.into_iter().flat_map(|(_, hits)| hits).collect(),
        }
    }

    /// Gives the `hits` of member `at` what the other members say of them.
    fn complete<'a>(
        self,
        members: &[Member<'a>],
        at: usize,
        mut hits: Vec<Hit<'a>>,
        is_named: bool,
    ) -> Vec<Hit<'a>> {
        let (_, holder) = members[at];
        if let Some(rows) = named_rows(members, holder) {
            let records = |(row, members): &(Node<'a>, Vec<Member<'a>>)| {
                Some(self.in_object(members))
                    .filter(|hits| !hits.is_empty())
                    .unwrap_or_else(|| vec![missing(*row)])
            };
            return rows.iter().flat_map(records).collect();
        }
        let is_direct = matches!(hits[..], [(node, _)] if node.source() == holder.source());
        if !is_direct
            && let Some(column) = column(holder)
            && column.iter().all(|(_, value)| content(*value).is_some())
            && (column.len() == hits.len() || is_named && column.iter().all(|it| is_index(&it.0)))
            && (hits.len() > 1 || column.iter().all(|it| is_index(&it.0)))
        {
            return self.by_columns(members, at, &column);
        }
        if let [(_, Ok(record))] = &mut hits[..] {
            self.describe(record, members, at);
        }
        hits
    }

    /// Reads a data frame that is written column by column. Member `at` is the `puzzles`.
    fn by_columns<'a>(
        self,
        members: &[Member<'a>],
        at: usize,
        puzzles: &[Member<'a>],
    ) -> Vec<Hit<'a>> {
        let by_key = |member: &Member<'a>| column(member.1).into_iter().flatten().collect();
        let columns: Vec<HashMap<_, _>> = members.iter().map(by_key).collect();
        let record = |(key, puzzle): &Member<'a>| {
            let value = |((name, _), column): (&Member<'a>, &HashMap<_, _>)| {
                (name.clone(), column.get(key).copied().unwrap_or(Node::NULL))
            };
            let mut hit = self.demand(*puzzle).swap_remove(0);
            if let Ok(record) = &mut hit.1 {
                self.describe(
                    record,
                    &members.iter().zip(&columns).map(value).collect::<Vec<_>>(),
                    at,
                );
            }
            hit
        };
        puzzles.iter().map(record).collect()
    }

    /// Gives a record from member `at` the answer that it lacks, and the other members as fields.
    fn describe(self, record: &mut Record, members: &[Member<'_>], at: usize) {
        let named = names::answer_among(members.iter().map(|(key, _)| key));
        let others = (0..members.len()).filter(|&other| other != at && Some(other) != named);
        let answer = (named.into_iter().map(|place| (place, self.named_answer(members[place].1))))
            .chain(others.map(|place| (place, self.nested_answer(members[place].1))))
            .find(|(_, answer)| *answer != Answer::Absent);
        let is_no_flag = |&place: &usize| !is_flag(members[place].1.source().as_bytes());
        let mut answer_place = None;
        if record.answer == Answer::Absent {
            answer_place = answer.as_ref().map(|(place, _)| *place).or(named.filter(is_no_flag));
            record.answer = answer.map_or(Answer::Absent, |(_, answer)| answer);
        }
        if self.keeps_fields {
            record.fields = Some(Box::new(fields(members, at, answer_place, record.fields.take())));
        }
    }

    /// The answer in a value with no telling name, or under a telling key just inside it.
    fn nested_answer(self, node: Node<'_>) -> Answer {
        let Some(members) = node.members() else { return unnamed_answer(node) };
        let named = names::answer_among(members.iter().map(|(key, _)| key));
        named.map_or(Answer::Absent, |place| self.named_answer(members[place].1))
    }

    /// Of a list of solutions, the first is the answer.
    fn named_answer(self, node: Node<'_>) -> Answer {
        if let Some(content) = content(node) {
            return content.into_answer(&node.text());
        }
        match self.find(node, Confidence::Clear).first() {
            Some((_, Ok(record))) => record.puzzle.into(),
            None if node.is_object() => Answer::Absent,
            _ => Answer::Illegible,
        }
    }
}

fn unnamed_answer(node: Node<'_>) -> Answer {
    let content = (node.source().len() >= NEAR_MISS).then(|| content(node)).flatten();
    content.map_or(Answer::Absent, |content| content.into_unnamed_answer(node.source()))
}

/// The damage of a value that stands among records and holds none.
fn missing(node: Node<'_>) -> Hit<'_> {
    match content(node) {
        Some(Content::Damage(cause, confidence)) => (node, Err((cause, confidence))),
        _ => (node, Err((Cause::EmptyColumn, Confidence::Faint))),
    }
}

fn is_clear((_, record): &Hit<'_>) -> bool {
    !matches!(record, Err((_, Confidence::Faint)))
}

/// Whether it is a puzzle or a damaged one, rather than an answer.
fn is_puzzle(hit: &Hit<'_>) -> bool {
    match &hit.1 {
        Ok(record) => record.puzzle.clues() < ANSWER_CLUES,
        Err(_) => is_clear(hit) && unnamed_answer(hit.0) == Answer::Absent,
    }
}
