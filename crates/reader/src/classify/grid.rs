//! Turning the rows of one grid into a puzzle, or naming what is wrong with them.

use numplace_core::Grid;
use numplace_core::notation::{CELLS, grid_of};

use super::blanks::BlankKinds;
use super::other_size::{other_board, square_confidence};
use super::row::{Flaw, Row, Style};
use crate::malformed::{Cause, Confidence, Malformed};

/// So many rows were more than one grid, so their number matters more than a flaw in one of them.
const ROWS_OF_TWO_GRIDS: usize = 14;

/// More than half of a grid's rows.
const MOST_OF_THE_ROWS: usize = 5;

/// All of a grid's rows but one.
const NEARLY_ALL_ROWS: usize = 8;

/// Rows that end in a bare `;` are found only in NumPlace files, so hardly any clues are needed.
const CLUES_IN_NUMPLACE_ROWS: usize = 2;

/// Rows with flaws could be a list of numbers, so they need the clues of the sparsest puzzle.
const CLUES_IN_FLAWED_ROWS: usize = 12;

/// A band of intact rows is what is left of a grid if it has two clues for each row.
const CLUES_IN_A_BAND: usize = 6;

/// Reads `rows`, of which there is at least one. If they end a run of grids with nothing between
/// them, `run_start` is its first line.
pub(crate) fn read(rows: &[Row], run_start: Option<u64>) -> Result<Grid, (Malformed, Confidence)> {
    let start = rows[0].line;
    if let Some((line, cause)) = fault(rows, run_start) {
        return Err((Malformed { start, line, cause }, confidence(rows, cause)));
    }
    Ok(grid_of_rows(rows))
}

#[inline]
pub(crate) fn grid_of_rows(rows: &[Row]) -> Grid {
    let mut values: [u8; CELLS] = [0; CELLS];
    for (cells, row) in values.as_chunks_mut().0.iter_mut().zip(rows) {
        *cells = row.cells;
    }
    grid_of(values)
}

/// The line and the cause of what is most plainly wrong with `rows`, if anything is.
fn fault(rows: &[Row], run_start: Option<u64>) -> Option<(u64, Cause)> {
    let start = rows[0].line;
    if let Some(board) = other_board(rows).filter(|board| board.rows == rows.len()) {
        return Some((start, Cause::BoardSize(board.side)));
    }
    if let Some(since) = run_start
        && rows.len() < 9
        && rows.iter().any(|row| row.flaw.is_none())
    {
        return Some((start, Cause::LeftOver { rows: rows.len(), since }));
    }
    if rows.len() >= ROWS_OF_TWO_GRIDS {
        return Some((start, Cause::RowCount(rows.len())));
    }
    let flaws = || rows.iter().filter(|row| row.flaw.is_some());
    if let Some(row) = flaws().find(|row| !row.has_pencil_marks()) {
        return Some((row.line, describe(row.flaw?)));
    }
    if rows.len() != 9 {
        return Some((start, Cause::RowCount(rows.len())));
    }
    // Only rows of pencil marks are left. One such row has a typing error. Several were refused as
    // pencil marks because some cell is blank.
    if let Some(row) = flaws().next() {
        return Some((
            row.line,
            if flaws().count() > 1 { Cause::BlankAmongMarks } else { Cause::WideCell },
        ));
    }

    let count = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    if let Some(odd) = rows.iter().find(|row| !row.has_layout_of(&rows[0])) {
        let first_is_odd = count(&|row| row.has_layout_of(&rows[0])) < MOST_OF_THE_ROWS;
        return Some((if first_is_odd { start } else { odd.line }, Cause::OddRow));
    }
    // A bare number above eight rows that nothing has trimmed is their title, not their first row.
    let is_number = rows[0].doubtful && rows[0].style == Style::Trimmed;
    let keep_spaces = count(&|row| row.style == Style::Trimmed) == 1
        && count(&|row| !row.may_be_trimmed()) > 0
        && rows[0].cells[2] == 0;
    if is_number && (keep_spaces || count(&|row| row.semicolon > 0) == NEARLY_ALL_ROWS) {
        return Some((rows[1].line, Cause::RowCount(8)));
    }
    // An editor trims only spaces, so a short row among written blanks has lost a cell.
    let writes_blanks = count(&|row| row.blanks.overlaps(BlankKinds::USUAL | BlankKinds::RARE)) > 0;
    if writes_blanks && let Some(short) = rows.iter().find(|row| row.style == Style::Trimmed) {
        let width: usize =
            short.cells.iter().rposition(|&cell| cell != 0).map_or(0, |last| last + 1);
        return Some((short.line, Cause::RowWidth(width)));
    }
    // Trailing spaces are harmless if several rows have them. In one or two, a cell may be extra.
    if count(&|row| row.style == Style::Compact && row.semicolon <= 9) >= NEARLY_ALL_ROWS - 1
        && let Some(long) = rows.iter().find(|row| row.style == Style::Overhanging)
    {
        return Some((long.line, Cause::Overhang));
    }
    let blanks: BlankKinds = rows.iter().fold(BlankKinds::NONE, |blanks, row| blanks | row.blanks);
    if let Err(cause) = blanks.check(grid_of_rows(rows)) {
        let culprit = rows.iter().find(|row| row.blanks.has_question());
        return Some((culprit.map_or(start, |row| row.line), cause));
    }
    // An `x` or `-` in just one row, among other blanks, is a typing error.
    let rare = |row: &Row| row.blanks.overlaps(BlankKinds::RARE);
    let are_borders: bool = count(&rare) == count(&Row::is_border);
    if (count(&rare) == 1 || are_borders) && blanks.overlaps(BlankKinds::SPACE | BlankKinds::USUAL)
    {
        return rows.iter().find(|row| rare(row)).map(|row| (row.line, Cause::OddBlank));
    }

    // Among trimmed rows, an empty line may be a blank row, and then these belong to two grids.
    let has_gap = |index: &usize| rows[*index].above.empty_lines > 0;
    let is_harmless: bool =
        count(&|row| row.style == Style::Trimmed) == 0 || (1..9).all(|index| has_gap(&index));
    let gap_in_band = (1..9).filter(|index| index % 3 != 0).find(has_gap);
    gap_in_band.filter(|_| !is_harmless).map(|index| (rows[index].line - 1, Cause::GapInBand))
}

fn describe(flaw: Flaw) -> Cause {
    match flaw {
        Flaw::Width(width) => Cause::RowWidth(width.into()),
        Flaw::Stray('\t') => Cause::Tab,
        Flaw::Stray(character) => Cause::Stray(character),
        Flaw::WideCell | Flaw::PencilMarks { .. } => Cause::WideCell,
        Flaw::Emphasis => Cause::Emphasis,
        Flaw::Joined => Cause::Joined,
    }
}

/// Whether damaged rows were a grid, rather than numbers or a table in some other kind of file.
fn confidence(rows: &[Row], cause: Cause) -> Confidence {
    let count = |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let is_intact =
        |row: &Row| row.flaw.is_none() && !row.doubtful && row.blanks != BlankKinds::NONE;
    let intact = count(&is_intact);
    let is_nearly_intact = |row: &Row| {
        matches!(row.style, Style::Compact | Style::Fragment | Style::Number)
            && matches!(row.flaw, None | Some(Flaw::Stray(_) | Flaw::Width(8 | 10)))
    };
    let clues = grid_of_rows(rows).clues();
    Confidence::high_if(match cause {
        Cause::BoardSize(_) => return square_confidence(rows),
        _ if count(&Row::has_pencil_marks) >= MOST_OF_THE_ROWS => true,
        Cause::CluePattern | Cause::Emphasis => rows.len() >= NEARLY_ALL_ROWS,
        _ if count(&|row| is_intact(row) && row.semicolon == 9) == rows.len() => {
            clues >= CLUES_IN_NUMPLACE_ROWS
        }
        _ if count(&is_nearly_intact) >= NEARLY_ALL_ROWS => clues >= CLUES_IN_FLAWED_ROWS,
        _ => intact >= 3 && intact * 2 >= rows.len() && clues >= CLUES_IN_A_BAND,
    })
}
