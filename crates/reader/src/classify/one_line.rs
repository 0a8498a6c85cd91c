//! Whole puzzles on one line, among ids, ratings and answers.

use numplace_core::Grid;
use numplace_core::notation::CELLS;

use super::cell::{is_cell, is_clue, mark_minus_ones, parse_grid};
use super::find::{GridWord, confidence, search, words};
use super::line::{Line, names_an_answer, split_comment};
use super::other_programs::notation;
use super::tolerance::{CELLS_FOR_A_STRAY, NEARLY_A_GRID, WIDEST_PACKED_ROW};
use crate::malformed::{Cause, Confidence};
use crate::record::{ANSWER_CLUES, Answer};
use crate::value::keeps_clues;

/// A line of only digits, dots and spaces is a cut puzzle if it has so many clues.
const CLUES_IN_A_CUT_PUZZLE: usize = 4;

/// A line that has other characters too needs twice as many, and the length of half a puzzle.
const CLUES_AMONG_STRAYS: usize = 2 * CLUES_IN_A_CUT_PUZZLE;

/// Reads the puzzles of a line and their answers, or its damage. A line with neither gives `None`.
pub(crate) fn read(text: &str) -> Option<Line> {
    let text: &str = &mark_minus_ones(text);
    let (body, comment) = split_comment(text);
    // Between semicolons, a puzzle is one of a list, or was joined on by `cat`.
    let is_puzzle =
        |part: &str| parse_grid(part).is_ok_and(|grid| (1..ANSWER_CLUES).contains(&grid.clues()));
    let parts = || text.split_terminator(';');
    if text.matches(';').count() >= 2 && parts().all(is_puzzle) {
        return Some(Line::Puzzles(
            parts().flat_map(parse_grid).map(|grid| (grid, Answer::Absent)).collect(),
        ));
    }
    if let Some(line) = with_space_blanks(body, comment) {
        return Some(line);
    }
    let mut finds = search(body);
    if let Some(comment) = comment {
        // A `;` may also delimit fields. After a puzzle, only an answer is looked for.
        let has_puzzle = finds.iter().any(GridWord::is_open_puzzle);
        if !has_puzzle && !comment.starts_with(' ') || finds.is_empty() {
            finds.extend(search(comment));
        } else if !comment.starts_with(' ') {
            finds.extend(search(comment).into_iter().filter(GridWord::is_answer).take(1));
        }
    }
    if let [GridWord::Grid(grid)] = finds[..]
        && !finds[0].is_open_puzzle()
        && names_an_answer(text)
    {
        return Some(Line::Answer(grid));
    }
    match notation(body) {
        // A puzzle may be followed by a link to where it can be played.
        Some(name)
            if body.trim_start().starts_with(':')
                || !finds.iter().any(GridWord::is_open_puzzle) =>
        {
            Some(Line::Damage(Cause::Notation(name), Confidence::High))
        }
        _ => pair_up(&finds).or_else(|| scattered_cells(body)),
    }
}

/// The NumPlace format on one line.
fn with_space_blanks(body: &str, comment: Option<&str>) -> Option<Line> {
    let cells = body.get(..CELLS)?;
    // Beside written blanks, a space is more likely to pad a line that lost a cell.
    let is_plain = cells.chars().all(|c| c == ' ' || is_clue(c))
        || (cells.trim().matches(' ').count() >= 9 && cells.contains("  "));
    let lines_up_comment: bool =
        comment.is_some_and(|text| !text.is_empty()) && body[CELLS..].trim().is_empty();
    (is_plain && (body.len() == CELLS || lines_up_comment)).then(|| Line::of_cells(cells))?
}

/// Gives each puzzle the answer beside it, or names the damage that spoils the line.
fn pair_up(finds: &[GridWord]) -> Option<Line> {
    let has_puzzle = finds.iter().any(GridWord::is_open_puzzle);
    let has_grid = finds.iter().any(|find| matches!(find, GridWord::Grid(_)));
    let refuse = |cause: Cause, confidence: Confidence| {
        Some(Line::Damage(cause, if has_grid { Confidence::High } else { confidence }))
    };
    let damage = finds.iter().enumerate().find_map(|(place, find)| match *find {
        GridWord::Damage(cause, confidence) => refuse(cause, confidence),
        GridWord::BrokenAnswer(cause) if !has_puzzle && place == 0 => {
            refuse(cause, Confidence::Low)
        }
        // With no puzzle on the line, a suspect word is the damaged puzzle.
        GridWord::Suspect(cause, confidence) if !has_puzzle => refuse(cause, confidence),
        _ => None,
    });
    if damage.is_some() {
        return damage;
    }

    let mut records: Vec<(Grid, Answer)> = Vec::new();
    for find in finds {
        let unanswered = records.last_mut().filter(|(_, answer)| *answer == Answer::Absent);
        match (*find, unanswered) {
            // A full or nearly full grid answers the puzzle before it. Of two such grids, the
            // fuller is the answer, and a longer list of full grids is a list of records.
            (GridWord::Grid(grid), Some((puzzle, answer))) if !find.is_open_puzzle() => {
                if finds.len() > 2 && puzzle.is_full() && grid != *puzzle {
                    records.push((grid, Answer::Absent));
                } else if puzzle.is_full() && !grid.is_full() {
                    (*answer, *puzzle) = (Answer::from(*puzzle), grid);
                } else {
                    *answer = grid.into();
                }
            }
            // The answer came first.
            (GridWord::Grid(grid), Some((first, answer)))
                if first.is_full() && (finds.len() == 2 || keeps_clues(first, &grid)) =>
            {
                (*answer, *first) = (Answer::from(*first), grid);
            }
            (GridWord::Grid(grid), _) => records.push((grid, Answer::Absent)),
            (
                GridWord::BrokenAnswer(_) | GridWord::Suspect(Cause::Scientific, _),
                Some((_, answer)),
            ) => {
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
    let strays = written().filter(|&c| !is_cell(c)).count();
    let is_cut_short = clues >= CLUES_IN_A_CUT_PUZZLE
        && body.len() > WIDEST_PACKED_ROW
        && body.chars().all(|c| c.is_ascii_digit() || ". ".contains(c));
    if !is_cut_short
        && (body.len() < CELLS / 2
            || clues < CLUES_AMONG_STRAYS
            || strays * CELLS_FOR_A_STRAY > length)
    {
        return None;
    }
    let has_space_blanks = length - clues <= strays && body.contains("  ");
    let cells = if has_space_blanks { body.chars().count() } else { length };
    let cause = match written().find(|&c| !is_cell(c)) {
        Some(stray) => Cause::Stray(stray),
        None if body.contains('\t') && has_space_blanks => Cause::Tab,
        None if cells == CELLS => Cause::UnevenGroups,
        None => Cause::Cells(cells),
    };
    let is_grid_sized = NEARLY_A_GRID.contains(&cells) || body.contains("..");
    Some(Line::Damage(cause, if is_grid_sized { confidence(body) } else { Confidence::Low }))
}
