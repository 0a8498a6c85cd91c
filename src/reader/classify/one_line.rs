//! Whole puzzles on one line, among ids, ratings and answers.

use super::compact::split_comment;
use super::row::{count_strays, is_cell, is_clue};
use super::{Line, names_an_answer, record_of};
use crate::puzzle::{CELLS, Grid};
use crate::reader::record::{Answer, Cause, Likeness};

/// A word this long is a grid or a damaged one, never an id or a hash.
const NEAR_MISS: usize = 70;

/// A grid with this many digits, beside another, is that one's answer.
const ANSWER_CLUES: usize = 72;

/// Something on a line that bears on its puzzles.
#[derive(Clone, Copy)]
enum Find {
    Grid(Grid),
    /// Nearly a full grid.
    BrokenAnswer(Cause),
    /// Nearly a puzzle.
    Damage(Cause),
    /// Damage, unless the line has a puzzle, in which case it is an id or a hash.
    Suspect(Cause, Likeness),
}

pub(super) fn read(text: &str) -> Option<Line> {
    let (body, comment) = split_comment(text);
    if let Some(line) = with_space_blanks(body, comment) {
        return Some(line);
    }
    let mut finds: Vec<Find> = search(body);
    if let Some(comment) = comment {
        // A `;` may also delimit fields. After a puzzle, only an answer is looked for.
        let has_puzzle: bool = finds.iter().any(Find::is_open_puzzle);
        if !has_puzzle && !comment.starts_with(' ') || finds.is_empty() {
            finds.extend(search(comment));
        } else if !comment.starts_with(' ') {
            finds.extend(search(comment).into_iter().filter(Find::is_answer).take(1));
        }
    }
    if let [Find::Grid(grid)] = finds[..]
        && grid.is_full()
        && names_an_answer(text)
    {
        return Some(Line::Note);
    }
    pair_up(&finds).or_else(|| scattered_cells(body))
}

/// Whether `text` has a word that is as long as a grid.
pub(super) fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= NEAR_MISS)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;:|\"'`=<>()[]{}/#\\".contains(c);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `body` is about as long as a grid, and has only clues and spaces.
pub(super) fn may_have_space_blanks(body: &str) -> bool {
    (CELLS - 2..=CELLS + 2).contains(&body.len()) && body.chars().all(|c| c == ' ' || is_clue(c))
}

/// The NumPlace format on one line.
fn with_space_blanks(body: &str, comment: Option<&str>) -> Option<Line> {
    let cells: &str = body.get(..CELLS)?;
    // Beside written blanks, a space is more likely to pad a line that lost a cell.
    let is_plain: bool = cells.chars().all(|c| c == ' ' || is_clue(c))
        || (cells.trim().matches(' ').count() >= 9 && cells.contains("  "));
    let lines_up_comment: bool =
        comment.is_some_and(|text| !text.is_empty()) && body[CELLS..].trim().is_empty();
    (is_plain && (body.len() == CELLS || lines_up_comment))
        .then(|| cells.parse().ok().map(record_of))?
}

fn search(text: &str) -> Vec<Find> {
    let words: Vec<&str> = words(text).collect();
    let mut finds: Vec<Find> = Vec::new();
    let is_group = |word: &str| [1, 3, 9, 27].contains(&word.len()) && word.chars().all(is_cell);
    for run in words.chunk_by(|a, b| a.len() == b.len() && is_group(a) && is_group(b)) {
        match run {
            [word] => examine(word, &mut finds),
            _ if run.len() * run[0].len() >= NEAR_MISS => examine(&run.concat(), &mut finds),
            _ => {}
        }
    }
    finds
}

fn examine(word: &str, finds: &mut Vec<Find>) {
    if is_scientific(word) {
        return finds.push(Find::Suspect(Cause::Scientific, Likeness::Clear));
    }
    let length: usize = word.chars().count();
    if length < 16 {
        return;
    }
    let strays: usize = count_strays(word.chars());
    let clues: usize = word.matches(is_clue).count();
    let blanks: usize = length - strays - clues;
    let stray: Option<char> = word.chars().find(|&c| !is_cell(c)).or_else(|| lone_rare_mark(word));

    if stray.is_none() && length.is_multiple_of(CELLS) {
        if length.is_multiple_of(9 * CELLS) && clues >= CELLS && are_pencil_marks(word) {
            return finds.push(Find::Damage(Cause::PencilMarks));
        }
        let grids = (0..length).step_by(CELLS).filter_map(|at| word[at..at + CELLS].parse().ok());
        return finds.extend(grids.map(Find::Grid));
    }
    let side: usize = length.isqrt();
    if side * side == length
        && [4, 6, 12, 16, 25].contains(&side)
        && blanks * 4 >= length
        && clues > 0
    {
        let is_board: bool =
            side > 9 || word.chars().all(|c| c.to_digit(36).is_none_or(|d| d as usize <= side));
        if is_board && (side > 9 || strays == 0) {
            let likeness = Likeness::clear_if(word.contains("..") || word.contains("000"));
            return finds.push(Find::Suspect(Cause::BoardSize(side), likeness));
        }
    }
    if strays * 8 > length || (clues == 0 && !word.starts_with(['.', '0'])) {
        return;
    }
    let cause: Cause = match stray {
        Some(character) => Cause::Stray(character),
        None if length > CELLS + NEAR_MISS => Cause::RunTogether(length),
        None => Cause::Cells(length),
    };
    finds.push(match length {
        NEAR_MISS..=90 if clues * 10 >= length * 9 => Find::BrokenAnswer(cause),
        NEAR_MISS.. if clues > 0 && blanks * 5 >= length => Find::Damage(cause),
        _ => Find::Suspect(
            cause,
            Likeness::clear_if(clues >= 5 && strays == 0 && blanks * 2 >= length),
        ),
    });
}

/// One `x` or `-` among blanks of another kind is a slip of the finger, and may hide a clue.
fn lone_rare_mark(word: &str) -> Option<char> {
    let mut rare = word.chars().filter(|&c| !c.is_ascii_digit() && c != '.');
    rare.next().filter(|_| rare.next().is_none() && word.contains(['.', '0']))
}

/// Whether `word` is like `4.3E+78`, with the exponent of a number of nearly 81 digits.
fn is_scientific(word: &str) -> bool {
    word.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let is_huge = |exponent: u8| (40..=81).contains(&exponent);
        mantissa.parse::<f64>().is_ok()
            && exponent.starts_with('+')
            && exponent.parse().is_ok_and(is_huge)
    })
}

/// Whether every digit stands in its own place of a group of nine.
fn are_pencil_marks(word: &str) -> bool {
    word.chars().zip(('1'..='9').cycle()).all(|(mark, digit)| mark == digit || !is_clue(mark))
}

impl Find {
    fn is_open_puzzle(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.clues() < ANSWER_CLUES)
    }

    fn is_answer(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::BrokenAnswer(_)) && !self.is_open_puzzle()
    }
}

/// Gives each puzzle the answer beside it, or names the damage that spoils the line.
fn pair_up(finds: &[Find]) -> Option<Line> {
    let has_puzzle: bool = finds.iter().any(Find::is_open_puzzle);
    let has_grid: bool = finds.iter().any(|find| matches!(find, Find::Grid(_)));
    let damage: Option<Line> = finds.iter().enumerate().find_map(|(place, find)| match *find {
        Find::Damage(cause) => Some(Line::Damage(cause, Likeness::Clear)),
        Find::BrokenAnswer(cause) if !has_puzzle && place == 0 => {
            Some(Line::Damage(cause, Likeness::Clear))
        }
        // Beside a full grid, it is what became of the puzzle that the grid answers.
        Find::Suspect(cause, likeness) if !has_puzzle => {
            Some(Line::Damage(cause, if has_grid { Likeness::Clear } else { likeness }))
        }
        _ => None,
    });
    if damage.is_some() {
        return damage;
    }

    let mut records: Vec<(Grid, Answer)> = Vec::new();
    for find in finds {
        let unanswered = records.last_mut().filter(|(_, answer)| *answer == Answer::Absent);
        match (*find, unanswered) {
            (Find::Grid(grid), Some((puzzle, answer))) if !find.is_open_puzzle() => {
                if finds.len() > 2 && puzzle.is_full() && grid != *puzzle {
                    records.push((grid, Answer::Absent));
                } else {
                    *answer = Answer::Given(Box::new(grid));
                }
            }
            (Find::Grid(grid), Some((first, answer)))
                if first.is_full() && (finds.len() == 2 || first.extends(&grid)) =>
            {
                (*answer, *first) = (Answer::Given(Box::new(*first)), grid);
            }
            (Find::Grid(grid), _) => records.push((grid, Answer::Absent)),
            (Find::BrokenAnswer(_) | Find::Suspect(Cause::Scientific, _), Some((_, answer))) => {
                *answer = Answer::Illegible;
            }
            _ => {}
        }
    }
    (!records.is_empty()).then_some(Line::Puzzles(records))
}

/// A line that is nearly all cells, though no word of it is a grid, is a damaged puzzle.
fn scattered_cells(body: &str) -> Option<Line> {
    let written = || words(body).flat_map(str::chars);
    let (length, clues) = (written().count(), written().filter(|&c| is_clue(c)).count());
    let strays: usize = written().filter(|&c| !is_cell(c)).count();
    if body.len() < 40 || clues < 8 || strays * 8 > length {
        return None;
    }
    let has_space_blanks: bool = length - clues <= strays && body.contains("  ");
    let cells: usize = if has_space_blanks { body.chars().count() } else { length };
    let cause: Cause = match written().find(|&c| !is_cell(c)) {
        Some(stray) => Cause::Stray(stray),
        None if body.contains('\t') && has_space_blanks => Cause::Tab,
        None if cells == CELLS => Cause::UnevenGroups,
        None => Cause::Cells(cells),
    };
    let is_sparse: bool = has_space_blanks || clues * 2 <= length;
    Some(Line::Damage(cause, Likeness::clear_if(is_sparse && (NEAR_MISS..=90).contains(&cells))))
}
