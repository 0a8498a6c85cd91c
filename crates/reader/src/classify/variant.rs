//! Lines that say more about a 9×9 puzzle than its givens.
//!
//! ```text
//! 319.5.278…|111112233…|X        givens, a map of regions, and flags for rules
//! .234567.912.4.678.…            729 characters: nine candidates for each cell
//! ```
//!
//! Ids, ratings and an answer may stand beside either.

use std::borrow::Cow;

use numplace_core::notation::CELLS;
use numplace_core::{Board, Size};

use super::cell::{is_clue, parse_grid};
use super::find::{GridWord, search, words};
use super::line::Line;
use super::tolerance::FEWEST_GRID_CELLS;
use crate::comments::without_comment;
use crate::draft::{Clues, Draft};
use crate::malformed::{Cause, Confidence};
use crate::record::Answer;
use crate::regions::{as_map, read_map};
use crate::sized::Sizes;
use crate::variant_word::{VariantWord, words_with_bars};

/// The length of pencil marks on one line.
const MARKS_LENGTH: usize = 9 * CELLS;

/// A longer word is pencil marks or several grids, and not one grid with cells to spare.
const LONGEST_GRID: usize = CELLS + FEWEST_GRID_CELLS;

/// A puzzle or its damage, and the other text of its line.
type Parts = (Result<Draft, Cause>, String);

/// Reads a line with regions, flags or pencil marks. Any other is left to the rules for plain
/// grids.
pub(super) fn read(text: &str) -> Option<Line> {
    // A quick test spares nearly all lines the search.
    let has_long_run = || {
        let mut runs = text.as_bytes().split(|byte| !matches!(byte, b'.' | b'0'..=b'9'));
        text.len() > LONGEST_GRID && runs.any(|run| run.len() > LONGEST_GRID)
    };
    let may_be_variant: bool =
        text.len() >= FEWEST_GRID_CELLS && (text.contains('|') || has_long_run());
    if !may_be_variant || text.trim_start().starts_with(';') {
        return None;
    }
    let body: &str = without_comment(text).trim_end_matches([';', ' ']);
    let (draft, other_text): Parts = with_regions_or_flags(body).or_else(|| pencil_marks(body))?;
    Some(match draft.and_then(|draft| Ok(Draft { answer: answer_in(&other_text)?, ..draft })) {
        Ok(draft) => Line::Draft(draft.into()),
        Err(cause) => Line::Damage(cause, Confidence::High),
    })
}

fn with_regions_or_flags(body: &str) -> Option<Parts> {
    body.contains('|').then_some(())?;
    let split = |text| Some((text, VariantWord::split(text, Sizes::default())?));
    let (text, word) = words_with_bars(body).find_map(split)?;
    let clues: Result<Clues, Cause> = match Clues::read_marks(Size::NINE, word.givens.as_bytes()) {
        Some(marks) => Ok(marks),
        None => parse_grid(word.givens).map(|grid| Clues::Givens(grid.into())),
    };
    Some((clues.and_then(|clues| word.draft(clues)), body.replacen(text, word.rest, 1)))
}

/// Reads a line that has one word of about 729 pencil marks.
fn pencil_marks(body: &str) -> Option<Parts> {
    let is_longer_than_a_grid = |text: &&str| text.len() > LONGEST_GRID;
    let mut long_words =
        words(Some(body).filter(is_longer_than_a_grid)?).filter(is_longer_than_a_grid);
    let word: &str = long_words.next().filter(|_| long_words.next().is_none())?;
    let draft: Result<Draft, Cause> = match Clues::read_marks(Size::NINE, word.as_bytes()) {
        Some(marks) => Ok(Draft::new(marks)),
        None => Err(damage_of_pencil_marks(word)?),
    };
    Some((draft, body.replacen(word, " ", 1)))
}

/// What is wrong with `word`, if most of its digits stand where pencil marks would.
fn damage_of_pencil_marks(word: &str) -> Option<Cause> {
    let is_in_place = |&(mark, digit): &(char, char)| mark == digit || ".0".contains(mark);
    let from_start = || word.chars().zip(('1'..='9').cycle());
    let from_end = word.chars().rev().zip(('1'..='9').rev().cycle());
    // A lost or extra character shifts the marks after it, so count inwards from both ends.
    let intact: usize = from_start()
        .take_while(is_in_place)
        .chain(from_end.take_while(is_in_place))
        .filter(|&(mark, _)| is_clue(mark))
        .count();
    let were_marks: bool = 2 * intact > word.matches(is_clue).count() && intact >= CELLS;
    were_marks.then(|| match from_start().find(|pair| !is_in_place(pair)) {
        Some((mark, _)) if word.chars().count() == MARKS_LENGTH => Cause::Stray(mark),
        _ => Cause::MarkCount(word.chars().count()),
    })
}

/// The answer among the other words of a line. A second puzzle there is an error.
fn answer_in(text: &str) -> Result<Answer, Cause> {
    let finds: Vec<GridWord> = search(text);
    if finds.iter().any(|find| find.is_open_puzzle() || matches!(find, GridWord::Damage(..))) {
        return Err(Cause::SecondPuzzle);
    }
    Ok(match finds.into_iter().find(GridWord::is_answer) {
        Some(GridWord::Grid(grid)) => Board::from(grid).into(),
        Some(_) => Answer::Illegible,
        None => Answer::Absent,
    })
}

/// Refuses a `line` on which a jigsaw's map was read as an answer.
pub(super) fn refuse_map_as_answer(line: Line) -> Line {
    let is_map = |answer: &Answer| matches!(answer, Answer::Given(it) if as_map(it).is_some());
    match &line {
        Line::Puzzles(found) if found.iter().any(|(_, answer)| is_map(answer)) => {
            Line::Damage(Cause::StrayMap, Confidence::High)
        }
        _ => line,
    }
}

/// Writes digits for the labels of a map, so that it reads as a grid. A row may have the letters
/// `A` to `I`, and a whole map in one word any labels.
pub(crate) fn labels_as_digits(text: &str) -> Cow<'_, str> {
    let digit = |label: char| match label.to_ascii_uppercase() {
        letter @ 'A'..='I' => Some(char::from(letter as u8 - b'A' + b'1')),
        _ => None,
    };
    let labels = || text.chars().filter(|c| c.is_alphanumeric());
    if labels().all(|label| digit(label).is_some()) && [9, CELLS].contains(&labels().count()) {
        return text.chars().map(|c| digit(c).unwrap_or(c)).collect();
    }
    let has_letters = |word: &&str| word.len() == CELLS && word.contains(char::is_alphabetic);
    let numbered = |word: &str| {
        let map: String = read_map(Size::NINE, word).ok()?.to_string();
        Some(Cow::Owned(text.replacen(word, &map, 1)))
    };
    words(text).filter(has_letters).find_map(numbered).unwrap_or(Cow::Borrowed(text))
}
