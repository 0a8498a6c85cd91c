//! Finding grids, and what was meant to be a grid, among the words of a line.

use numplace_core::notation::CELLS;
use numplace_core::{Grid, Rules, Size};

use super::cell::{count_strays, is_cell, is_clue, parse_grid};
use super::other_size::board_in_word;
use super::tolerance::{
    CELLS_FOR_A_STRAY, FEWEST_GRID_CELLS, MOST_STRAYS, NEARLY_A_GRID, WIDEST_PACKED_ROW,
};
use crate::malformed::{Cause, Confidence};
use crate::record::ANSWER_CLUES;
use crate::spreadsheet::is_scientific;

/// A shorter word is not examined. It is the length of the smallest board, a 4×4.
const SHORTEST_BOARD: usize = 16;

/// A puzzle with one solution has eight different digits, and damage may have taken one.
const DIGITS_OF_A_PUZZLE: usize = 7;

/// With fewer different digits, 81 cells are a bit mask or a ruler rather than a puzzle.
const FEWEST_DIGITS: usize = 4;

/// So many digits, with nothing but runs of spaces between them, are more than a row.
const SCRAP_CLUES: usize = 10;

/// A word of a line that is a grid, or may have been one.
#[derive(Clone, Copy)]
pub(super) enum GridWord {
    Grid(Grid),
    /// A damaged grid with hardly any blanks.
    BrokenAnswer(Cause),
    /// A damaged grid with many blanks.
    Damage(Cause, Confidence),
    /// An id or a hash if the line has a puzzle, and otherwise a damaged grid.
    Suspect(Cause, Confidence),
}

/// Whether `text` has a word that is as long as a grid.
pub(crate) fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= FEWEST_GRID_CELLS)
}

/// How many things in `text` look like puzzles, whole or damaged. Answers do not count.
pub(crate) fn count_batch(text: &str) -> usize {
    const DELIMITERS: [char; 7] = [';', '#', '/', ',', '\t', '"', '\''];
    let is_puzzle = |find: &&GridWord| match find {
        GridWord::Grid(_) => find.is_open_puzzle(),
        GridWord::Damage(cause, _) => *cause != Cause::CluePattern,
        GridWord::BrokenAnswer(_) | GridWord::Suspect(..) => false,
    };
    let has_space_blanks = |part: &&str| {
        may_have_space_blanks(part) && part.contains("  ") && confidence(part) == Confidence::High
    };
    let spaced: usize = text.split(DELIMITERS).filter(has_space_blanks).count();
    // Words are blanked out, since `cat` can join a puzzle straight onto the last word of a
    // comment.
    let is_letter = |c: char| c.is_alphabetic() && !is_cell(c);
    let cells: String = text.replace("null", "0").replace("None", "0").replace(is_letter, " ");
    if ('1'..='9').filter(|&digit| cells.contains(digit)).count() < FEWEST_DIGITS {
        return 0;
    }
    let found: usize = spaced + search_words(&cells).iter().filter(is_puzzle).count();
    // A puzzle with spaces for blanks has no long word, so a piece of one is known by its digits.
    let is_scrap = |text: &str| {
        let others = text.matches(|c| c != ' ' && !is_clue(c) && !DELIMITERS.contains(&c)).count();
        others <= 1 && text.matches(is_clue).count() >= SCRAP_CLUES && text.trim().contains("  ")
    };
    let after_words =
        text.rsplit(char::is_alphabetic).next().filter(|end| end.len() >= FEWEST_GRID_CELLS);
    found.max(usize::from(is_scrap(after_words.unwrap_or(text))))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;:|\"'`=<>()[]{}/#\\".contains(c);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `body` is about as long as a grid, and all clues and spaces but for one slip.
pub(super) fn may_have_space_blanks(body: &str) -> bool {
    (CELLS - 2..=CELLS + 2).contains(&body.len())
        && body.matches(|c| c != ' ' && !is_clue(c)).count() <= 1
}

/// The parts of a line that could each be a grid with spaces for blanks.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\t', '"', '\''])
}

/// The grids and damaged grids in `text`, from left to right.
pub(super) fn search(text: &str) -> Vec<GridWord> {
    let is_spaced_grid = |field: &str| {
        field.len() < text.len() && may_have_space_blanks(field) && field.trim().contains(' ')
    };
    if !fields(text).any(is_spaced_grid) {
        return search_words(text);
    }
    let grid = |field: &str| {
        parse_grid(field)
            .map_or_else(|cause| GridWord::Damage(cause, confidence(field)), GridWord::Grid)
    };
    fields(text)
        .flat_map(
            |field| if is_spaced_grid(field) { vec![grid(field)] } else { search_words(field) },
        )
        .collect()
}

/// Searches the words of `text`. Neighbouring groups of cells, such as nine rows, count as one
/// word.
fn search_words(text: &str) -> Vec<GridWord> {
    let words: Vec<&str> = words(text).collect();
    let mut finds = Vec::new();
    let is_group = |word: &str| [1, 3, 9, 27].contains(&word.len()) && word.chars().all(is_cell);
    for run in words.chunk_by(|a, b| a.len() == b.len() && is_group(a) && is_group(b)) {
        match run {
            [word] => examine(word, &mut finds),
            _ if run.len() * run[0].len() >= FEWEST_GRID_CELLS => {
                let cells = run.concat();
                let has_id = run.len() == cells.len() && run.len() % CELLS == 1;
                examine(after_id(&cells).filter(|_| has_id).unwrap_or(&cells), &mut finds);
            }
            _ => {}
        }
    }
    finds
}

/// The last 81 of 82 cells, taking the first for an id. If those givens clash and the first 81 do
/// not, the first was no id, and there is a cell too many.
pub(super) fn after_id(text: &str) -> Option<&str> {
    let clashes = |start: usize| {
        let grid: Option<Grid> =
            text.get(start..start + CELLS).and_then(|cells| parse_grid(cells).ok());
        grid.is_none_or(|grid| grid.conflict(Rules::Classic).is_some())
    };
    text.strip_prefix(|c: char| c.is_ascii_digit()).filter(|_| !clashes(1) || clashes(0))
}

/// Adds to `finds` whatever `word` is: grids that run together, damage, or nothing.
fn examine(word: &str, finds: &mut Vec<GridWord>) {
    if is_scientific(word, Size::NINE) {
        return finds.push(GridWord::Suspect(Cause::Scientific, Confidence::Low));
    }
    let length = word.chars().count();
    if length < SHORTEST_BOARD {
        return;
    }
    let strays = count_strays(word.chars());
    let clues = word.matches(is_clue).count();
    let blanks = length - strays - clues;
    // An answer may have lost a few digits. A long number has a zero in about one place in ten.
    let (is_nearly_full, is_sparse) = (clues * 10 >= length * 9, blanks * 5 >= length);
    let stray = word.chars().find(|&c| !is_cell(c)).or_else(|| lone_rare_mark(word));

    if stray.is_none() && length.is_multiple_of(CELLS) {
        if length.is_multiple_of(9 * CELLS) && clues >= CELLS && are_pencil_marks(word) {
            return finds.push(GridWord::Damage(Cause::PencilMarks, Confidence::High));
        }
        let find = |at: usize| match parse_grid(&word[at..at + CELLS]) {
            Ok(grid) => GridWord::Grid(grid),
            Err(Cause::Stray(mark)) if is_nearly_full => GridWord::BrokenAnswer(Cause::Stray(mark)),
            Err(cause) => GridWord::Damage(cause, Confidence::High),
        };
        return finds.extend((0..length).step_by(CELLS).map(find));
    }
    if let Some((cause, confidence)) = board_in_word(word) {
        return finds.push(GridWord::Suspect(cause, confidence));
    }
    if strays * CELLS_FOR_A_STRAY > length || (clues == 0 && !word.starts_with(['.', '0'])) {
        return;
    }
    let cause = match stray {
        Some(character) => Cause::Stray(character),
        None if length > CELLS + FEWEST_GRID_CELLS => Cause::RunTogether(length),
        None => Cause::Cells(length),
    };
    finds.push(match length {
        _ if NEARLY_A_GRID.contains(&length) && is_nearly_full => GridWord::BrokenAnswer(cause),
        FEWEST_GRID_CELLS.. if clues > 0 && is_sparse => GridWord::Damage(cause, confidence(word)),
        _ => GridWord::Suspect(cause, confidence(word)),
    });
}

/// Whether `text` is a damaged puzzle rather than a long number, a bit mask or a table: it has most
/// of the digits, a quarter of blanks or more, and hardly anything else.
pub(super) fn confidence(text: &str) -> Confidence {
    let (length, clues) = (text.len(), text.matches(is_clue).count());
    let digits = ('1'..='9').filter(|&digit| text.contains(digit)).count();
    let is_dotted = text.contains("..") && length > WIDEST_PACKED_ROW;
    Confidence::high_if(
        count_strays(text.chars()) <= MOST_STRAYS
            && (digits >= DIGITS_OF_A_PUZZLE || (is_dotted && digits >= FEWEST_DIGITS))
            && (is_dotted || (length >= FEWEST_GRID_CELLS && clues * 4 <= length * 3)),
    )
}

/// One `x` or `-` among blanks of another kind is a slip of the finger, and may hide a clue.
fn lone_rare_mark(word: &str) -> Option<char> {
    let mut rare = word.chars().filter(|&c| !c.is_ascii_digit() && c != '.');
    rare.next()
        .filter(|_| rare.next().is_none() && word.contains(['.', '0']) && word.contains(is_clue))
}

/// Whether every digit stands in its own place of a group of nine.
fn are_pencil_marks(word: &str) -> bool {
    word.chars().zip(('1'..='9').cycle()).all(|(mark, digit)| mark == digit || !is_clue(mark))
}

impl GridWord {
    pub(super) fn is_open_puzzle(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.clues() < ANSWER_CLUES)
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::BrokenAnswer(_)) && !self.is_open_puzzle()
    }
}
