//! JSON Lines: an object a line, with the puzzle under a key that a table could have as a column.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::table::{ANSWER_NAMES, PUZZLE_NAMES, answer_in, grid_in, rank};
use super::{Line, one_line};
use crate::reader::record::{Answer, Cause, Likeness};

/// Reads a line that starts as a JSON object does.
pub(super) fn read(text: &str) -> Option<Line> {
    if !text.strip_prefix('{')?.trim_start().starts_with('"') {
        return None;
    }
    let unkeyed = || one_line::read(text);
    let Ok(object) =
        serde_json::from_str::<Map<String, Value>>(text.trim_end().trim_end_matches(','))
    else {
        return Some(Line::Damage(Cause::Json, likeness(unkeyed())));
    };
    let field = |names: &[&str]| {
        let ranked = object.iter().filter_map(|(key, value)| Some((rank(key, names)?, value)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, value)| flatten(value))
    };
    Some(match field(&PUZZLE_NAMES).map(|puzzle| grid_in(&puzzle)) {
        Some(Ok(puzzle)) => {
            let answer: Answer =
                field(&ANSWER_NAMES).map_or(Answer::Absent, |text| answer_in(&text));
            Line::Puzzles(vec![(puzzle, answer)])
        }
        Some(Err(Some(damage))) => damage,
        Some(Err(None)) | None => match unkeyed() {
            Some(line) if line.has_open_puzzle() => line,
            found => Line::Damage(Cause::EmptyColumn, likeness(found)),
        },
    })
}

/// Most JSON has nothing to do with puzzles, so its damage is clear only beside what was `found`.
fn likeness(found: Option<Line>) -> Likeness {
    Likeness::clear_if(matches!(found, Some(Line::Puzzles(_) | Line::Damage(_, Likeness::Clear))))
}

/// The cells of a string, or of arrays of cells or rows, as one word.
fn flatten(value: &Value) -> Cow<'_, str> {
    let cell = |item| Some(flatten(item)).filter(|text| !text.is_empty()).unwrap_or(".".into());
    match value {
        Value::String(text) => Cow::Borrowed(text),
        Value::Array(items) => items.iter().map(cell).collect::<String>().into(),
        Value::Null => Cow::Borrowed(""),
        other => other.to_string().into(),
    }
}
