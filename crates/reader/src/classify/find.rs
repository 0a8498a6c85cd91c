//! Finding grids, and what was meant to be a grid, among the words of a line.

use numplace_core::notation::CELLS;
use numplace_core::{Grid, Rules, Size};

use super::cell::{count_strays, is_cell, is_clue, parse_grid};
use super::other_size::board_in_word;
use crate::malformed::{Cause, Confidence};
use crate::record::ANSWER_CLUES;
use crate::spreadsheet::is_scientific;

/// A word this long is a grid or a damaged one, never an id or a hash.
pub(crate) const NEAR_MISS: usize = 70;

/// With fewer different digits, 81 cells are a bit mask or a ruler rather than a puzzle.
const FEWEST_DIGITS: usize = 4;

/// So many digits, with nothing but runs of spaces between them, are more than a row.
const SCRAP_CLUES: usize = 10;

/// Something on a line that bears on its puzzles.
#[derive(Clone, Copy)]
pub(super) enum Find {
    Grid(Grid),
    /// Nearly a full grid.
    BrokenAnswer(Cause),
    /// Nearly a puzzle.
    Damage(Cause, Confidence),
    /// Damage, unless the line has a puzzle, in which case it is an id or a hash.
    Suspect(Cause, Confidence),
}

/// Whether `text` has a word that is as long as a grid.
pub(crate) fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= NEAR_MISS)
}

/// How many things in `text` look like puzzles, whole or damaged. Answers do not count.
pub(crate) fn count_puzzles(text: &str) -> usize {
    const DELIMITERS: [char; 7] = [';', '#', '/', ',', '\t', '"', '\''];
    let is_puzzle = |find: &&Find| match find {
        Find::Grid(_) => find.is_open_puzzle(),
        Find::Damage(cause, _) => *cause != Cause::CluePattern,
        Find::BrokenAnswer(_) | Find::Suspect(..) => false,
    };
    let has_space_blanks = |part: &&str| {
        may_have_space_blanks(part) && part.contains("  ") && confidence(part) == Confidence::Clear
    };
    let spaced: usize = text.split(DELIMITERS).filter(has_space_blanks).count();
    // Words are blanked out, since `cat` can join a puzzle straight onto the last word of a comment.
    let is_letter = |c: char| c.is_alphabetic() && !is_cell(c);
    let cells: String = text.replace("null", "0").replace("None", "0").replace(is_letter, " ");
    if ('1'..='9').filter(|&digit| cells.contains(digit)).count() < FEWEST_DIGITS {
        return 0;
    }
    let found: usize = spaced + search_words(&cells).iter().filter(is_puzzle).count();
    // A puzzle with spaces for blanks has no long word to show for it once it is cut or joined on.
    let is_scrap = |text: &str| {
        let others = text.matches(|c| c != ' ' && !is_clue(c) && !DELIMITERS.contains(&c)).count();
        others <= 1 && text.matches(is_clue).count() >= SCRAP_CLUES && text.trim().contains("  ")
    };
    let after_words = text.rsplit(char::is_alphabetic).next().filter(|end| end.len() >= NEAR_MISS);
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

pub(super) fn search(text: &str) -> Vec<Find> {
    let is_spaced_grid = |field: &str| {
        field.len() < text.len() && may_have_space_blanks(field) && field.trim().contains(' ')
    };
    if !fields(text).any(is_spaced_grid) {
        return search_words(text);
    }
    let grid = |field: &str| {
        parse_grid(field).map_or_else(|cause| Find::Damage(cause, confidence(field)), Find::Grid)
    };
    fields(text)
        .flat_map(
            |field| if is_spaced_grid(field) { vec![grid(field)] } else { search_words(field) },
        )
        .collect()
}

fn search_words(text: &str) -> Vec<Find> {
    let words: Vec<&str> = words(text).collect();
    let mut finds = Vec::new();
    let is_group = |word: &str| [1, 3, 9, 27].contains(&word.len()) && word.chars().all(is_cell);
    for run in words.chunk_by(|a, b| a.len() == b.len() && is_group(a) && is_group(b)) {
        match run {
            [word] => examine(word, &mut finds),
            _ if run.len() * run[0].len() >= NEAR_MISS => {
                let cells = run.concat();
                let has_id = run.len() == cells.len() && run.len() % CELLS == 1;
                examine(after_id(&cells).filter(|_| has_id).unwrap_or(&cells), &mut finds);
            }
            _ => {}
        }
    }
    finds
}

/// The cells after an id of one digit, unless the givens make sense only if the first is a cell.
pub(super) fn after_id(text: &str) -> Option<&str> {
    let clashes = |start: usize| {
        let grid: Option<Grid> =
            text.get(start..start + CELLS).and_then(|cells| parse_grid(cells).ok());
        grid.is_none_or(|grid| grid.conflict(Rules::Classic).is_some())
    };
    text.strip_prefix(|c: char| c.is_ascii_digit()).filter(|_| !clashes(1) || clashes(0))
}

fn examine(word: &str, finds: &mut Vec<Find>) {
    if is_scientific(word, Size::NINE) {
        return finds.push(Find::Suspect(Cause::Scientific, Confidence::Faint));
    }
    let length = word.chars().count();
    if length < 16 {
        return;
    }
    let strays = count_strays(word.chars());
    let clues = word.matches(is_clue).count();
    let blanks = length - strays - clues;
    let stray = word.chars().find(|&c| !is_cell(c)).or_else(|| lone_rare_mark(word));

    if stray.is_none() && length.is_multiple_of(CELLS) {
        if length.is_multiple_of(9 * CELLS) && clues >= CELLS && are_pencil_marks(word) {
            return finds.push(Find::Damage(Cause::PencilMarks, Confidence::Clear));
        }
        let find = |at: usize| match parse_grid(&word[at..at + CELLS]) {
            Ok(grid) => Find::Grid(grid),
            Err(Cause::Stray(mark)) if blanks * 10 <= length => {
                Find::BrokenAnswer(Cause::Stray(mark))
            }
            Err(cause) => Find::Damage(cause, Confidence::Clear),
        };
        return finds.extend((0..length).step_by(CELLS).map(find));
    }
    if let Some((cause, confidence)) = board_in_word(word) {
        return finds.push(Find::Suspect(cause, confidence));
    }
    if strays * 8 > length || (clues == 0 && !word.starts_with(['.', '0'])) {
        return;
    }
    let cause = match stray {
        Some(character) => Cause::Stray(character),
        None if length > CELLS + NEAR_MISS => Cause::RunTogether(length),
        None => Cause::Cells(length),
    };
    finds.push(match length {
        NEAR_MISS..=90 if clues * 10 >= length * 9 => Find::BrokenAnswer(cause),
        NEAR_MISS.. if clues > 0 && blanks * 5 >= length => Find::Damage(cause, confidence(word)),
        _ => Find::Suspect(cause, confidence(word)),
    });
}

/// Whether `text` is a damaged puzzle rather than a long number, a bit mask or a table: it has most
/// of the digits, many blanks, and hardly anything else.
pub(super) fn confidence(text: &str) -> Confidence {
    let (length, clues) = (text.len(), text.matches(is_clue).count());
    let digits = ('1'..='9').filter(|&digit| text.contains(digit)).count();
    let is_dotted = text.contains("..") && length > 25;
    Confidence::clear_if(
        count_strays(text.chars()) <= 2
            && (digits >= 7 || (is_dotted && digits >= 4))
            && (is_dotted || (length >= NEAR_MISS && clues * 4 <= length * 3)),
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

impl Find {
    pub(super) fn is_open_puzzle(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.clues() < ANSWER_CLUES)
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::BrokenAnswer(_)) && !self.is_open_puzzle()
    }
}
