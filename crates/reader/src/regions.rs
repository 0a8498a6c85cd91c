//! Reading the map of a jigsaw: a label for each cell.

use std::collections::HashSet;

use numplace_core::notation::CELLS;
use numplace_core::{Board, GeometryError, Regions, Size};

use crate::malformed::Cause;
use crate::spreadsheet::{is_scientific, without_zero_fraction};

/// No map takes more bytes for a cell. Longer text is refused before its labels are collected.
const MOST_BYTES_FOR_A_CELL: usize = 16;

/// How many wrong labels a damaged map may have beyond one for each region. Prose has more.
const MOST_STRAY_LABELS: usize = 2;

/// What may stand between labels: white space, delimiters, quotes and brackets.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|/\"'=[]()".contains(character)
}

/// The map in `text`, which has one character for each cell, or else one word.
pub(crate) fn read_map(size: Size, text: &str) -> Result<Regions, Cause> {
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let (word_count, characters) = (words().count(), words().flat_map(str::chars));
    let map: Result<Regions, GeometryError> = if word_count == size.cells() {
        // The length comes first, so that 10 follows 9.
        Regions::new(size, &words().map(|word| (word.len(), word)).collect::<Vec<_>>())
    } else if word_count > size.cells() / 2 {
        Err(GeometryError::MapLength(word_count, size))
    } else if text.len() > MOST_BYTES_FOR_A_CELL * size.cells() {
        Err(GeometryError::MapLength(characters.count(), size))
    } else {
        Regions::new(size, &characters.collect::<Vec<char>>())
    };
    Ok(map?)
}

/// The map in a field called `regions`, unless the field is empty or means something else, as
/// `Europe` does. A damaged map is an error.
pub(crate) fn read_field(size: Size, text: &str) -> Option<Result<Regions, Cause>> {
    if is_scientific(text.trim(), size) {
        return Some(Err(Cause::ScientificMap));
    }
    let text: &str = without_zero_fraction(text, size);
    let map: Result<Regions, Cause> = read_map(size, text);
    let labels = || text.chars().filter(|&character| !is_separator(character));
    let is_meant_as_map = || {
        let different: usize = labels().collect::<HashSet<char>>().len();
        let is_numeric: bool = labels().all(|label| label.is_ascii_digit());
        match labels().count() {
            count if count == size.cells() => true,
            count if is_numeric => count > size.side(),
            count => different <= size.side() + MOST_STRAY_LABELS && count >= size.cells() * 2 / 3,
        }
    };
    (map.is_ok() || is_meant_as_map()).then_some(map)
}

/// The regions that `board` draws, if it is a map rather than an answer.
pub(crate) fn as_map(board: &Board) -> Option<Regions> {
    let (digits, size) = (board.digits(), board.size());
    // The blanks of a puzzle would pass for runs. A map labelled from 0 has one region of them.
    let has_labels: bool = board.clues() + size.side() >= size.cells();
    (has_labels && has_runs_of_a_map(digits, size)).then(|| Regions::new(size, digits).ok())?
}

/// Whether many of the `labels` equal the one to their right or below. In an answer, none do.
pub(crate) fn has_runs_of_a_map(labels: &[u8], size: Size) -> bool {
    let equal_pairs =
        |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| a == b).count();
    labels.len() > size.side() && equal_pairs(1) + equal_pairs(size.side()) >= labels.len() / 2
}

/// A test that is quick enough for every line: whether the last of 81 written `cells` is a digit
/// that a neighbour has too. That is so in a map of connected regions, and in no sound puzzle.
#[inline(always)]
pub(crate) fn may_be_map(cells: &[u8; CELLS]) -> bool {
    let [.., above, _, _, _, _, _, _, _, beside, last] = *cells;
    (last > b'0') & ((last == beside) | (last == above))
}
