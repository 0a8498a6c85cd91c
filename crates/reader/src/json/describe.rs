//! Giving a record what the members beside its puzzle say: its rules, regions, answer and fields.

use std::borrow::Cow;
use std::collections::HashSet;

use numplace_core::{Rules, Size};

use super::finder::{Parent, RecordFinder};
use super::found::ValueRecords;
use super::node::{Member, Node};
use crate::draft::{Clues, Draft};
use crate::fields::{Field, FieldRole, Fields};
use crate::names;
use crate::record::Answer;
use crate::regions;
use crate::value::is_flag;

/// Tells two fields of one name apart: `{"id": 1, "data": {"id": 2, …}}` has `outer.id` and `id`.
const OUTER_PREFIX: &str = "outer.";

impl<'a> RecordFinder<'a> {
    /// Gives the records `found` in member `at` what the other members say of them. A list takes
    /// only the rules.
    pub(super) fn describe(self, found: &mut ValueRecords, members: &[Member<'a>], at: usize) {
        if self.wants_only_grids {
            return;
        }
        let place_of = |name: &str| names::place_of(name, members.iter().map(|it| &it.key));
        let rules_place: Option<usize> = place_of(names::RULES);
        let rules: Option<Rules> = rules_place.and_then(|it| read_rules(members[it].value));
        let Some(record) = found.only_record() else {
            found.shared_rules = found.shared_rules.or(rules);
            return;
        };
        let mut roles: Vec<(usize, FieldRole)> = vec![(at, FieldRole::Puzzle)];
        if record.rules.is_none() {
            record.rules = rules;
            let is_used = |&place: &usize| rules.is_some() || is_blank(members[place].value);
            roles.extend(rules_place.filter(is_used).map(|place| (place, FieldRole::Rules)));
        }
        let mut answer_place: Option<usize> = None;
        if record.answer == Answer::Absent {
            (answer_place, record.answer) = self.answer(members, at);
        }
        let others = || (0..members.len()).filter(|&it| it != at && Some(it) != answer_place);
        if record.regions.is_none() {
            let size: Size = record.clues.size();
            let unnamed =
                || others().find(|&it| self.unnamed_map(members[it].value, size).is_some());
            if let Some(place) = place_of(names::REGIONS).or_else(unnamed) {
                let map: Node<'a> = members[place].value;
                record.regions = regions::read_field(size, &map.text());
                roles.extend(
                    (record.regions.is_some() || is_blank(map))
                        .then_some((place, FieldRole::Regions)),
                );
            }
        }
        // A list of solutions holds more than the answer, so it must be copied whole.
        let plain_answer = answer_place.filter(|&it| self.holds_one_value(members[it].value));
        roles.extend(plain_answer.map(|place| (place, FieldRole::Answer)));
        if self.options.keeps_fields {
            self.add_fields(record, members, &roles);
        }
        let is_full_grid =
            |it: usize| matches!(self.unnamed_answer(members[it].value), Answer::Given(_));
        if let Some(place) =
            answer_place.filter(|_| record.answer != Answer::Absent && others().any(is_full_grid))
        {
            record.fields.get_or_insert_default().contested_answer =
                Some((*members[place].key).into());
        }
    }

    /// The answer to the puzzle in member `at`, and the place of the member that is meant for it.
    fn answer(self, members: &[Member<'a>], at: usize) -> (Option<usize>, Answer) {
        if let Some(path) = &self.options.answer_field {
            let place: Option<usize> = members.iter().position(|member| member.key == *path);
            return (
                place,
                place.map_or(Answer::Absent, |it| self.chosen_answer(members[it].value)),
            );
        }
        let named = names::answer_among(members.iter().map(|it| &it.key)).filter(|&it| it != at);
        let others = (0..members.len()).filter(|&other| {
            other != at
                && Some(other) != named
                && !members[other].key.eq_ignore_ascii_case(names::REGIONS)
        });
        let is_no_flag = |&place: &usize| !is_flag(members[place].value.source().as_bytes());
        (named.into_iter().map(|place| (Some(place), self.named_answer(members[place].value))))
            .chain(others.map(|place| (Some(place), self.nested_answer(members[place].value))))
            .find(|(_, answer)| *answer != Answer::Absent)
            .unwrap_or((named.filter(is_no_flag), Answer::Absent))
    }

    fn chosen_answer(self, node: Node<'a>) -> Answer {
        self.content(node)
            .map_or_else(|| self.named_answer(node), |it| it.into_chosen_answer(&node.text()))
    }

    /// The answer under a known key. Of a list of solutions, it is the first.
    fn named_answer(self, node: Node<'a>) -> Answer {
        if let Some(content) = self.content(node) {
            return content.into_answer(&node.text());
        }
        let grids_only: Self = self.grids_only();
        match grids_only
            .find(node, Parent::Other)
            .and_then(|it| grids_only.first_hit(it))
            .map(|it| it.record)
        {
            Some(Ok(Draft { clues: Clues::Givens(board), .. })) => board.into(),
            None if node.is_object() => Answer::Absent,
            _ => Answer::Illegible,
        }
    }

    /// The answer in a value with no known key, or under a known key just inside it.
    fn nested_answer(self, node: Node<'a>) -> Answer {
        if !node.is_object() {
            return self.unnamed_answer(node);
        }
        let named = names::answer_among(node.members().map(|member| member.key));
        named
            .and_then(|at| node.children().nth(at))
            .map_or(Answer::Absent, |it| self.named_answer(it))
    }

    /// Makes the `members` the record's fields. If the puzzle came from an object inside its
    /// member, the record has that object's fields already, and they take the member's place.
    fn add_fields(self, record: &mut Draft, members: &[Member<'a>], roles: &[(usize, FieldRole)]) {
        let inner: Box<Fields> = record.fields.take().unwrap_or_default();
        let inner_names: HashSet<&str> = inner.iter().map(|field| field.name).collect();
        let (mut fields, mut names) = (Fields::default(), Vec::<String>::new());
        for (place, Member { key, value }) in members.iter().enumerate() {
            let role: FieldRole =
                roles.iter().find(|it| it.0 == place).map_or(FieldRole::Other, |it| it.1);
            if role == FieldRole::Puzzle && !inner_names.is_empty() {
                for Field { name, text, role, is_json } in inner.iter() {
                    names.push(name.to_owned());
                    fields.push(text, role, is_json);
                }
                continue;
            }
            let prefix: &str = if inner_names.contains(&**key) { OUTER_PREFIX } else { "" };
            names.push([prefix, key].concat());
            let string: Option<Cow<'_, str>> = value.string();
            fields.push(string.as_deref().unwrap_or(value.source()), role, string.is_none());
        }
        fields.names = names.into();
        fields.contested_answer = inner.contested_answer;
        fields.check_decoding(self.is_guessed, self.options);
        record.fields = Some(Box::new(fields));
    }

    fn holds_one_value(self, node: Node<'a>) -> bool {
        let has_one_child = || node.children().nth(1).is_none();
        self.is_single_value(node)
            || (has_one_child() && node.children().all(|it| self.holds_one_value(it)))
    }
}

/// The rules in `"a+b"` or in `["a", "b"]`.
fn read_rules(node: Node<'_>) -> Option<Rules> {
    if !node.is_array() {
        return node.string()?.parse().ok();
    }
    let union = |a: Option<Rules>, b: Option<Rules>| Some(a?.iter().chain(b?.iter()).collect());
    node.children().map(|name| name.string()?.parse().ok()).reduce(union)?
}

pub(super) fn is_blank(node: Node<'_>) -> bool {
    matches!(node.source(), "null" | "\"\"")
}
