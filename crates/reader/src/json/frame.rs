//! JSON seen as a table: its columns, its rows and a record's fields.

use super::cells::content;
use super::node::{Member, Node};
use crate::fields::{Field, FieldRole, Fields};

/// The values of an array by their places, or of an object by their keys.
pub(super) fn column(node: Node<'_>) -> Option<Vec<Member<'_>>> {
    let numbered = |(at, item): (usize, _)| (at.to_string().into(), item);
    node.members().or_else(|| Some(node.items()?.into_iter().enumerate().map(numbered).collect()))
}

pub(super) fn is_index(key: &str) -> bool {
    key.parse::<i64>().is_ok()
}

/// The rows of `data`, each with its values under the names that the member `columns` lists.
pub(super) fn named_rows<'a>(
    members: &[Member<'a>],
    data: Node<'a>,
) -> Option<Vec<(Node<'a>, Vec<Member<'a>>)>> {
    let names = members.iter().find(|(key, _)| key == "columns")?.1.items()?;
    let name_values = |row: Node<'a>| {
        let values = row.items().filter(|values| values.len() == names.len())?;
        let is_flat = content(row).is_none() && values.iter().all(|&it| content(it).is_some());
        is_flat.then(|| (row, names.iter().map(|name| name.text()).zip(values).collect()))
    };
    data.items()?.into_iter().map(name_values).collect()
}

/// The `members` as fields. If the one that holds the `puzzle` has `inner` fields, they stand in
/// its place, and hide any others of their names.
pub(super) fn fields(
    members: &[Member<'_>],
    puzzle: usize,
    answer: Option<usize>,
    inner: Option<Box<Fields>>,
) -> Fields {
    let texts: Vec<_> = members.iter().map(|(_, value)| value.text()).collect();
    let inner = || inner.iter().flat_map(|fields| fields.iter());
    let mut all = Vec::new();
    for (place, ((name, value), text)) in members.iter().zip(&texts).enumerate() {
        let role = match place {
            _ if place == puzzle => FieldRole::Puzzle,
            _ if Some(place) == answer => FieldRole::Answer,
            _ => FieldRole::Other,
        };
        if place == puzzle && inner().next().is_some() {
            all.extend(inner());
        } else if inner().all(|field| field.name != name) {
            all.push(Field { name, text, role, is_json: !value.source().starts_with('"') });
        }
    }
    let mut fields = Fields::new(all.iter().map(|field| field.name.to_owned()).collect());
    all.iter().for_each(|field| fields.push(field.text, field.role, field.is_json));
    fields
}
