//! Finding what looks like a puzzle, or one of its rows, in text that is read as neither.

use numplace_core::{Board, Size};

use super::cells::value;
use super::row::split;
use super::sizes::Sizes;
use super::value::read_value;
use crate::comments::after_labels;
use crate::draft::Clues;
use crate::value::Content;
use crate::variant_word::words_with_bars;

/// With fewer different digits, a square of numbers is a matrix or a bit mask. Even a 4×4 puzzle
/// needs three to have one solution.
pub(crate) const FEWEST_DIGITS: usize = 3;

/// Whether `board` is a puzzle beyond reasonable doubt, rather than an id or a matrix: it has
/// blanks, several digits, clues in at least half of its rows, and no digit twice in a row.
pub(crate) fn is_convincing_puzzle(board: &Board) -> bool {
    let (digits, side) = (board.digits(), board.size().side());
    let rows_with_clues = digits.chunks(side).filter(|row| row.iter().any(|&it| it != 0)).count();
    is_varied(digits) && 2 * rows_with_clues >= side && digits.chunks(side).all(has_no_repeat)
}

pub(crate) fn has_no_repeat(row: &[u8]) -> bool {
    (1..row.len()).all(|at| row[at] == 0 || !row[..at].contains(&row[at]))
}

/// Whether there is a blank, and enough different digits for a puzzle.
pub(crate) fn is_varied(digits: &[u8]) -> bool {
    let different = (1..=Size::MAX.side() as u8).filter(|digit| digits.contains(digit));
    digits.contains(&0) && different.count() >= FEWEST_DIGITS
}

/// Whether a puzzle stands in `text`: in one word, after a label, or straight after the last word.
pub(crate) fn holds_puzzle(text: &str, sizes: Sizes) -> bool {
    let words = words_with_bars(text).flat_map(|word| word.split('|'));
    let after_last_word =
        text.rsplit(|c: char| c.is_alphabetic() && !matches!(c, 'A'..='G')).take(1);
    let is_puzzle = |part: &str| match Content::of(part, sizes) {
        Content::Clues(Clues::Givens(board)) => {
            is_convincing_puzzle(&board) || (part.contains("..") && board.clues() > 0)
        }
        Content::Clues(Clues::PencilMarks(..)) => true,
        Content::Damage(..) | Content::Nothing => false,
    };
    let parts = words.chain(after_labels(text)).chain(after_last_word);
    parts.filter(|part| part.len() >= sizes.fewest_cells()).any(is_puzzle) || is_scrap(text, sizes)
}

/// Whether `text` is nearly all cells, as a puzzle is once a stray character has split it, or
/// once it has been cut short.
fn is_scrap(text: &str, sizes: Sizes) -> bool {
    /// A comment mark, an id and the stray character. A date and a time have more.
    const MOST_STRAYS: usize = 3;
    /// A date and a time have fewer digits.
    const ENOUGH_CELLS: usize = 20;
    let highest: usize = sizes.iter().last().map_or(0, Size::side);
    let (mut clues, mut blanks, mut strays) = (0, 0, 0);
    for mark in text.chars().filter(|&c| !c.is_whitespace() && !",;\"[]".contains(c)) {
        match mark.to_digit(highest as u32 + 1).or((mark == '.').then_some(0)) {
            Some(0) => blanks += 1,
            Some(_) => clues += 1,
            None => strays += 1,
        }
    }
    clues + blanks >= sizes.fewest_cells().min(ENOUGH_CELLS)
        && clues.min(blanks) >= FEWEST_DIGITS
        && strays <= MOST_STRAYS
}

/// The board that follows a label such as `Answer:`, with its cells apart.
pub(super) fn board_after_label(text: &str, sizes: Sizes) -> Option<Board> {
    after_labels(text).find_map(|rest| match read_value(rest, sizes) {
        Content::Clues(Clues::Givens(board)) => Some(board),
        _ => None,
    })
}

/// The digits of the undamaged row that follows a comment mark or a label. A blank is 0.
pub(crate) fn row_after_label(text: &str, sizes: Sizes) -> Option<Vec<u8>> {
    after_labels(text).find_map(|rest| {
        let cells: Vec<&str> = split(rest, sizes);
        let size: Size = sizes.iter().find(|size| size.side() == cells.len())?;
        let digit = |cell: &str| value(cell).ok().filter(|&it| usize::from(it) <= size.side());
        cells.into_iter().map(digit).collect()
    })
}
