//! Finding a killer's cages, and rewriting each notation as `16:r1c1,r1c2 21:r1c3`.

use std::fmt::Write;

use numplace_core::{Cages, Size};
use serde_json::Value;

use crate::message::Cause;

/// The labels of a map of cages, in the order of their sums.
const LABELS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A whole killer has a number for each cell, and at least nine sums.
const FEWEST_NUMBERS: usize = 81 + 9;

fn cell_at(index: u64, size: Size) -> String {
    format!("r{}c{}", index / size.side() as u64 + 1, index % size.side() as u64 + 1)
}

/// Where the first cage like `16: r1c1` starts in `text`.
pub(crate) fn start(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b':', text).find_map(|colon| {
        let sum: usize = text[..colon].iter().rev().take_while(|it| it.is_ascii_digit()).count();
        let is_cell = matches!(
            text[colon + 1..].trim_ascii_start(),
            [b'r' | b'R', b'0'..=b'9', b'0'..=b'9' | b'c' | b'C', ..]
        );
        let is_apart: bool = text[..colon - sum].last().is_none_or(|it| b" \t,;|\"".contains(it));
        (is_cell && is_apart && (1..=4).contains(&sum)).then_some(colon - sum)
    })
}

/// Whether `text` has a cage in a notation that is read, JSON with their keys, or a whole killer.
pub(crate) fn is_in(text: &str) -> bool {
    let has_keys =
        || text.contains("\"cells\"") && (text.contains("cage") || text.contains("\"sum\""));
    (text.contains(':')
        && (start(text.as_bytes()).is_some() || forum_code(text).is_some() || has_keys()))
        || is_whole_killer(text)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `text` is nothing but a sum and several cells, in whatever notation: `15 = A1 + A2`.
/// Beside a word such as `cage`, the cells may be numbers too.
pub(crate) fn may_be_cage(text: &str) -> bool {
    let (mut numbers, mut cells, mut is_named) = (0, 0, false);
    for word in words(text) {
        match word.as_bytes() {
            _ if word.parse::<u8>().is_ok() => numbers += 1,
            _ if ["cage", "cells"].iter().any(|it| it.eq_ignore_ascii_case(word)) => {
                is_named = true
            }
            _ if word.eq_ignore_ascii_case("sum") => {}
            [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9'] => cells += 1,
            _ if is_cell(word) => cells += 1,
            _ => return false,
        }
    }
    ((1..=2).contains(&numbers) && cells >= 2) || (is_named && numbers + 2 * cells >= 3)
}

/// Whether `text` is a whole killer in a notation that is not read.
pub(crate) fn is_whole_killer(text: &str) -> bool {
    // This sees every field of a table, so a board on one line must be quick to pass.
    (text.len() >= 2 * FEWEST_NUMBERS - 1 && has_total_of_killer(text))
        || (text.contains('^') && text.split_whitespace().any(is_arrows))
}

/// Whether `word` is like `S<J<<O^<…`, where most cells point to a neighbour in their cage.
fn is_arrows(word: &str) -> bool {
    word.len() >= 81 && ['<', '^'].iter().all(|&it| 8 * word.matches(it).count() > word.len())
}

/// Whether the numbers in `text` are the sums and the cells of a 9×9 killer. In any notation and
/// order, the sums make 405 and each cell stands once.
fn has_total_of_killer(text: &str) -> bool {
    /// The total of the cells as `A1`, as `r1c1`, as `11` and as indices, from 1 and then from 0.
    const CELL_TOTALS: [usize; 8] = [405, 810, 4455, 3321, 324, 648, 3564, 3240];
    let numbers = || text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let total =
        || numbers().map(|it| it.parse::<u8>().ok().map(usize::from)).sum::<Option<usize>>();
    (FEWEST_NUMBERS..=243).contains(&numbers().take(244).count())
        && total().is_some_and(|total| CELL_TOTALS.iter().any(|cells| cells + 405 == total))
}

/// Whether `text` has a cell, and no other word that is longer than a mistyped sum.
pub(crate) fn is_mostly_cells(text: &str) -> bool {
    words(text).all(|word| word.len() <= 2 || is_cell(word)) && words(text).any(is_cell)
}

fn is_cell(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'1'..=b'9', ..]) && word.contains(['c', 'C'])
}

/// The cages of `text`, which must fit a board of `size`.
pub(crate) fn checked(text: &str, size: Size) -> Result<String, Cause> {
    Ok(Cages::parse(size, text)?.to_string())
}

/// The size of the board that has as many cells as `cages` have, and the same sum.
pub(crate) fn filled_size(cages: &Cages) -> Option<Size> {
    let cells: usize = cages.iter().map(|cage| cage.indices().len()).sum();
    let sum: usize = cages.iter().filter_map(|cage| cage.sum()).map(usize::from).sum();
    Size::new(cells.isqrt()).filter(|it| it.cells() == cells && 2 * sum == cells * (it.side() + 1))
}

/// The cages of a JSON list of objects with `sum` and `cells`, or of strings.
pub(crate) fn of_json(text: &str, size: Size) -> Result<String, Cause> {
    let cell = |it: &Value| {
        it.as_u64().map(|index| cell_at(index, size)).or(it.as_str().map(String::from))
    };
    let cage = |item: &Value| {
        let sum: u64 = match (item.as_str(), item.get("sum")) {
            (Some(text), _) => return Some(text.to_owned()),
            (_, Some(Value::Null)) => 0,
            // Another key may be the sum under another name.
            (_, None) => (item.as_object()?.len() == 1).then_some(0)?,
            (_, Some(sum)) => sum.as_u64()?,
        };
        let cells: Vec<String> =
            item.get("cells")?.as_array()?.iter().map(cell).collect::<Option<_>>()?;
        Some(format!("{sum}:{}", cells.join(",")))
    };
    let items: Option<Vec<Value>> = serde_json::from_str(text).ok();
    let cages: Option<Vec<String>> = items.and_then(|items| items.iter().map(cage).collect());
    let unread = || Cause::UnreadCages("the list has something else than a sum and cells".into());
    Ok(cages.ok_or_else(unread)?.join(" "))
}

/// The labels of `text`, if it has a letter for each cell, perhaps after a `K`, and more different
/// ones than a jigsaw has regions.
pub(crate) fn map(text: &[u8], size: Size) -> Option<&[u8]> {
    let labels: &[u8] = if text.len() > size.cells() { text.strip_prefix(b"K")? } else { text };
    let is_map: bool = labels.len() == size.cells()
        && labels.iter().all(u8::is_ascii_alphabetic)
        && LABELS.bytes().take(size.side() + 1).all(|label| labels.contains(&label));
    is_map.then_some(labels)
}

/// The cages of a [`map`], if `sums` has a number for each of its labels.
pub(crate) fn of_map(labels: &[u8], sums: &str, size: Size) -> Option<String> {
    let sums = sums.split(|it: char| " ,;[]".contains(it)).filter(|sum| !sum.is_empty());
    let (mut cages, mut caged) = (String::new(), 0);
    for (at, sum) in sums.enumerate() {
        let label: u8 = *LABELS.as_bytes().get(at).filter(|label| labels.contains(label))?;
        write!(cages, " {}:", sum.parse::<u16>().ok()?).ok()?;
        for (index, _) in (0..).zip(labels).filter(|&(_, &other)| other == label) {
            cages += &(cell_at(index, size) + ",");
            caged += 1;
        }
    }
    (caged == labels.len()).then_some(cages)
}

/// The first of the forums' codes in `text`, between what stands before and after it. A code is
/// `3x3::k:` and numbers with colons.
pub(crate) fn forum_code(text: &str) -> Option<[&str; 3]> {
    let (before, code) = text.split_at(text.find("3x3:")?);
    let numbers: usize = code.find(":k:").filter(|&at| at < 8)? + ":k:".len();
    let is_end = |it: char| it.is_whitespace() || ",;|\"'[<".contains(it);
    let (code, after) =
        code.split_at(code[numbers..].find(is_end).map_or(code.len(), |end| numbers + end));
    Some([before, code, after])
}
