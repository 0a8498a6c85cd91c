//! Lines that say more about a puzzle than its givens.
//!
//! ```text
//! 319.5.278…|111112233…|X        givens, a map of regions, and flags for rules
//! 319.5.278…||H                  either of the last two may be empty or missing
//! .234567.912.4.678.…            729 characters: nine candidates for each cell
//! ```

use std::borrow::Cow;

use numplace_core::notation::CELLS;
use numplace_core::{Board, RuleSet, Size};

use super::cell::{is_clue, parse_grid};
use super::find::{Find, NEAR_MISS, search, words};
use super::line::{Line, split_comment};
use crate::draft::{Clues, Draft};
use crate::malformed::{Cause, Confidence};
use crate::record::Answer;
use crate::regions::{read_map, rules_of_flags};

/// The length of pencil marks on one line.
const MARKS: usize = 9 * CELLS;

/// Reads a line with regions, flags or pencil marks. Any other is left to the rules for plain grids.
pub(super) fn read(text: &str) -> Option<Line> {
    let body: &str = split_comment(text).0.trim();
    let draft: Result<Draft, Cause> = with_regions_or_flags(body).or_else(|| pencil_marks(body))?;
    Some(
        draft.map_or_else(
            |cause| Line::Damage(cause, Confidence::Clear),
            |it| Line::Draft(it.into()),
        ),
    )
}

fn with_regions_or_flags(body: &str) -> Option<Result<Draft, Cause>> {
    let (cells, rest) = body.split_once('|').filter(|(cells, _)| cells.len() >= NEAR_MISS)?;
    let (map, rest) = split_part(rest);
    let has_flags: bool = rest.starts_with('|');
    let (flags, rest) = if has_flags { split_part(&rest[1..]) } else { ("", rest) };
    // `givens|map|solution` has no flags.
    let (flags, after) = if flags.len() >= NEAR_MISS { ("", flags) } else { (flags, rest) };
    let rules: Result<RuleSet, Cause> = rules_of_flags(flags);
    let clues: Result<Clues, Cause> = match Clues::read_marks(Size::NINE, cells.as_bytes()) {
        Some(marks) => Ok(marks),
        None => parse_grid(cells).map(|grid| Clues::Givens(grid.into())),
    };
    // `puzzle|solution|7.2` is a row of a table with no header, and so is `puzzle||7.2`.
    let is_variant: bool = match map {
        "" => {
            has_flags
                && rules.is_ok()
                && !after.starts_with('|')
                && (!flags.is_empty() || after.len() != CELLS)
        }
        _ => is_map(map, clues.as_ref().ok(), has_flags && rules.is_ok() && !flags.is_empty()),
    };
    is_variant.then(|| {
        let regions = (!map.is_empty()).then(|| read_map(Size::NINE, map));
        Ok(Draft { rules: Some(rules?), regions, answer: answer_in(after), ..Draft::new(clues?) })
    })
}

/// Splits `text` before its first delimiter.
fn split_part(text: &str) -> (&str, &str) {
    text.split_at(text.find(['|', ',', ' ', '\t']).unwrap_or(text.len()))
}

/// Whether the second part of a line is a map, perhaps damaged, rather than an answer or an id.
fn is_map(labels: &str, clues: Option<&Clues>, has_flags: bool) -> bool {
    let bytes: &[u8] = labels.as_bytes();
    let alike =
        |step: usize| bytes.iter().zip(bytes.iter().skip(step)).filter(|(a, b)| a == b).count();
    // Most cells of a map have the label of the cell to their right or below. None of an answer do.
    let has_regions: bool = bytes.len() > 9 && alike(1) + alike(9) >= bytes.len() / 2;
    let is_puzzle = || labels.contains('.') || labels.matches('0').count() > 2 * 9;
    let is_answer = || {
        let answer = parse_grid(labels).map(|grid| Clues::Givens(grid.into()));
        answer.is_ok_and(|answer| clues.is_some_and(|clues| answer.follows_from(clues)))
    };
    if has_regions { !is_puzzle() } else { has_flags && !is_answer() }
}

/// Reads a line that has one word of about 729 pencil marks, among ids, ratings and an answer.
fn pencil_marks(body: &str) -> Option<Result<Draft, Cause>> {
    (body.len() > CELLS + NEAR_MISS).then_some(())?;
    let mut long_words = words(body).filter(|word| word.len() > CELLS + NEAR_MISS);
    let word: &str = long_words.next().filter(|_| long_words.next().is_none())?;
    if let Some(marks) = Clues::read_marks(Size::NINE, word.as_bytes()) {
        let answer: Answer = answer_in(&body.replace(word, " "));
        return Some(Ok(Draft { answer, ..Draft::new(marks) }));
    }
    let is_in_place = |&(mark, digit): &(char, char)| mark == digit || ".0".contains(mark);
    let from_start = || word.chars().zip(('1'..='9').cycle());
    let from_end = word.chars().rev().zip(('1'..='9').rev().cycle());
    // Damage shifts the marks after it, so only those before it or after it are still in place.
    let intact: usize = from_start()
        .take_while(is_in_place)
        .chain(from_end.take_while(is_in_place))
        .filter(|&(mark, _)| is_clue(mark))
        .count();
    let is_damaged: bool = 2 * intact > word.matches(is_clue).count() && intact >= CELLS;
    is_damaged.then(|| match from_start().find(|pair| !is_in_place(pair)) {
        Some((mark, _)) if word.chars().count() == MARKS => Err(Cause::Stray(mark)),
        _ => Err(Cause::MarkCount(word.chars().count())),
    })
}

/// The answer among the other words of a line.
fn answer_in(text: &str) -> Answer {
    match search(text).into_iter().find(Find::is_answer) {
        Some(Find::Grid(grid)) => Board::from(grid).into(),
        Some(_) => Answer::Illegible,
        None => Answer::Absent,
    }
}

/// Writes digits for the labels of a map's row, or of a whole map, that has the letters `A` to `I`.
pub(super) fn number_labels(text: &str) -> Cow<'_, str> {
    let digit = |label: char| {
        char::from_digit(label.to_digit(19)?.checked_sub(9)?, 10).filter(|&it| it != '0')
    };
    let labels = || text.chars().filter(|c| c.is_alphanumeric());
    if [9, CELLS].contains(&labels().count()) && labels().all(|label| digit(label).is_some()) {
        return text.chars().map(|c| digit(c).unwrap_or(c)).collect();
    }
    Cow::Borrowed(text)
}
