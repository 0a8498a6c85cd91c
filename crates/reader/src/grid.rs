//! Reading one board from its rows, with any pencil marks and drawn regions.
//!
//! ```text
//! +-----------+---+
//! |         4 | 3 |      a jigsaw has a line of cells, with the walls between them,
//! |   +-------+   |      and then a line of the walls below those cells
//! |   |         1 |
//! ```

use numplace_core::{DigitSet, Regions, Size};

use crate::cells::written::{BLANK, EMPTY, NUMBER, SPACE};
use crate::cells::{self, SIDE};
use crate::draft::{Draft, Found, as_map};
use crate::message::{Cause, Malformed};
use crate::row::{Layout, Row, WALL_PITCH, are_of_board};

/// Whether `rows` start below a border and have something between each two, as a jigsaw's do.
pub(crate) fn may_be_drawing(rows: &[Row]) -> bool {
    let is_wall_or_cells =
        |row: &Row| (row.line - rows[0].line).is_multiple_of(2) || row.is_blank();
    rows.first().is_some_and(|first| first.is_below_border && first.bars & 1 == 1)
        && rows.iter().all(is_wall_or_cells)
}

/// How many of `rows` belong to the drawing that they start with, if some of those are lines of
/// walls. Where no wall runs across, such a line looks like a blank row.
pub(crate) fn drawing_length(rows: &[Row], size: Size) -> Option<usize> {
    let first: &Row = rows.first().filter(|first| first.is_below_border)?;
    let last_line: u64 = first.line + 2 * (size.side() as u64 - 1);
    let length: usize =
        rows.iter().take(2 * size.side()).position(|row| row.line == last_line)? + 1;
    let of_cells = rows[..length].iter().filter(|row| (row.line - first.line).is_multiple_of(2));
    (may_be_drawing(&rows[..length]) && of_cells.count() == size.side()).then_some(length)
}

/// The board of `rows`, which are as many as it has, or else a whole drawing.
pub(crate) fn read(rows: &[Row], size: Size) -> Found {
    let first_line: u64 = rows[0].line;
    let of_cells: Vec<Row>;
    let rows: &[Row] = if rows.len() == size.side() {
        rows
    } else {
        of_cells =
            rows.iter().filter(|row| (row.line - first_line).is_multiple_of(2)).cloned().collect();
        &of_cells
    };
    board(rows, size).unwrap_or_else(|(line, cause)| {
        Found::Damage(Malformed { first_line, line, cause }, are_of_board(rows, size))
    })
}

fn board(rows: &[Row], size: Size) -> Result<Found, (u64, Cause)> {
    let (side, line) = (size.side(), rows[0].line);
    let (mut digits, mut written, mut bars) = ([0; SIDE * SIDE + SIDE], 0, 0);
    for (at, row) in rows.iter().enumerate() {
        digits[at * side..][..SIDE].copy_from_slice(&row.digits);
        (written, bars) = (written | row.written, bars | row.bars);
    }
    let digits: &[u8] = &digits[..size.cells()];
    check(rows, size, written)?;
    let mut draft: Draft = if rows.iter().any(|row| !row.marks().is_empty()) {
        let marks =
            rows.iter().map(|row| candidates(row, size).ok_or((row.line, Cause::BlankAmongMarks)));
        Draft::of_marks(size, marks.collect::<Result<Vec<_>, _>>()?.concat())
    } else if let Some(map) = as_map(digits, size) {
        return Ok(Found::Map(line, map));
    } else {
        Draft::new(
            cells::board(size, digits, written).map_err(|cause| (line_of(&cause, rows), cause))?,
        )
    };
    draft.line = line;
    if bars != 0 {
        draw(&mut draft, rows).map_err(|cause| (line, cause))?;
    }
    Ok(Found::Board(draft))
}

/// Finds a row that is damaged, or is written so unlike the others that it may be shifted.
fn check(rows: &[Row], size: Size, written: u16) -> Result<(), (u64, Cause)> {
    let side: usize = size.side();
    if let Some((row, cause)) = rows.iter().find_map(|row| Some((row, row.damage()?))) {
        return Err((row.line, cause.clone()));
    }
    let count = |test: &dyn Fn(usize, bool) -> bool| {
        let fits = |row: &&Row| match row.layout {
            Layout::Characters { width, has_semicolon } => test(width.into(), has_semicolon),
            _ => false,
        };
        rows.iter().filter(fits).count()
    };
    let (by_character, semicolons) =
        (count(&|_, _| true), count(&|_, has_semicolon| has_semicolon));
    let has_spaces: bool = rows
        .iter()
        .any(|row| matches!(row.layout, Layout::Characters { .. }) && row.written & SPACE != 0);
    let is_trimmed: bool = count(&|width, _| width < side) > 0;
    let band: usize = size.box_shape().map_or(side, |(rows, _)| rows);
    let surplus = |row: &Row| {
        if let Layout::Delimited { surplus, .. } = row.layout { Some(surplus) } else { None }
    };
    let usual_surplus: Option<u8> = surplus(&rows[0])
        .filter(|&it| rows[1..3].iter().any(|row| surplus(row) == Some(it)))
        .or(surplus(&rows[1]));
    for (at, row) in rows.iter().enumerate() {
        let fault: Option<Cause> = match (row.layout, row.size) {
            (_, Some(other)) if other != size && !row.is_blank() => {
                Some(Cause::RowWidth(other.side(), size))
            }
            (Layout::Characters { width, .. }, None)
                if written & BLANK != SPACE
                    || 2 * semicolons > side
                    || by_character < side
                    || usize::from(width) > side =>
            {
                Some(Cause::RowWidth(width.into(), size))
            }
            _ if is_trimmed && row.is_below_gap && at % band != 0 => Some(Cause::GapInBand),
            // An inserted character would shift the row, and leave only a space too many.
            (Layout::Characters { width, has_semicolon }, _)
                if has_spaces && usize::from(width) > side =>
            {
                let is_odd: bool = match has_semicolon {
                    true => count(&|width, has_semicolon| has_semicolon && width == side) > 0,
                    false => count(&|width, _| width > side) == 1,
                };
                (is_odd || by_character < side && 2 * by_character < side).then_some(Cause::OddRow)
            }
            (Layout::Characters { .. }, _) => {
                (row.written & SPACE != 0 && 2 * by_character < side).then_some(Cause::OddRow)
            }
            _ if has_spaces && 2 * by_character >= side => Some(Cause::OddRow),
            _ if written & EMPTY == 0 || surplus(row) == usual_surplus => None,
            // A flat array has a comma after every row but the last.
            _ if at + 1 == side && (surplus(row), usual_surplus) == (Some(0), Some(1)) => None,
            _ => Some(match (surplus(row), usual_surplus) {
                (Some(own), Some(0)) => Cause::RowWidth(side + usize::from(own), size),
                _ => Cause::OddRow,
            }),
        };
        fault.map_or(Ok(()), |cause| Err((row.line, cause)))?;
    }
    Ok(())
}

/// The line of the row that is to blame for `cause`.
fn line_of(cause: &Cause, rows: &[Row]) -> u64 {
    let sharing =
        |row: &Row| rows.iter().filter(|other| row.written & BLANK & !other.written == 0).count();
    let row: Option<&Row> = match *cause {
        Cause::AboveSize(digit, _) => rows.iter().find(|row| row.digits.contains(&digit)),
        Cause::MixedBlanks => rows.iter().min_by_key(|row| sharing(row)),
        _ => None,
    };
    row.unwrap_or(&rows[0]).line
}

/// The candidates of each cell of a row in a grid of pencil marks, unless one has none.
fn candidates(row: &Row, size: Size) -> Option<Vec<DigitSet>> {
    let of_digit = |&digit: &u8| match digit {
        0 => DigitSet::EMPTY,
        // What seemed to be the number 12 is two candidates.
        10.. if row.written & NUMBER != 0 => {
            [1, digit - 10].into_iter().filter(|&it| it > 0).collect()
        }
        _ => DigitSet::only(digit),
    };
    let sets: Vec<DigitSet> = match row.marks() {
        [] => row.digits[..size.side()].iter().map(of_digit).collect(),
        marks => marks.iter().map(|&(bits, _)| DigitSet::from_bits(bits)).collect(),
    };
    let is_sound =
        |set: &DigitSet| !set.is_empty() && set.bits() & !DigitSet::all(size).bits() == 0;
    sets.iter().all(is_sound).then_some(sets)
}

/// Gives `draft` the regions that the frame of its `rows` draws, unless those are the usual boxes.
fn draw(draft: &mut Draft, rows: &[Row]) -> Result<(), Cause> {
    let (size, side) = (draft.size(), rows.len());
    let inner = |row: &Row| row.bars & ((1 << side) - 2);
    let wall = |row: &'_ Row| -> Vec<u8> {
        row.extra.as_ref().map(|it| it.wall.clone()).unwrap_or_default()
    };
    let has_partial_wall: bool = rows.iter().any(|row| {
        row.extra
            .as_ref()
            .is_some_and(|it| it.wall.contains(&b'-') && it.wall.windows(3).any(|it| it == b"   "))
    });
    let is_even: bool = rows.iter().all(|row| inner(row) == inner(&rows[0]));
    if is_even && !has_partial_wall {
        if let Some(width) = other_box_width(rows, inner(&rows[0]), size) {
            let height: usize = side / width;
            let boxes = (0..size.cells()).map(|cell| (cell / side / height, cell % side / width));
            draft.regions = Some(Regions::new(size, &Vec::from_iter(boxes))?);
            draft.has_other_boxes = true;
        }
        return Ok(());
    }
    let marks: &[(u16, usize)] =
        rows.iter().map(Row::marks).find(|it| !it.is_empty()).unwrap_or_default();
    let place = |column: usize| marks.get(column).map_or(WALL_PITCH * column + 2, |it| it.1);
    // Each cell gets the label of the first cell that no wall parts from it.
    let mut labels: Vec<usize> = (0..size.cells()).collect();
    for (at, row) in rows.iter().enumerate() {
        let wall: Vec<u8> = wall(row);
        for (column, cell) in (at * side..(at + 1) * side).enumerate() {
            let is_open_left: bool = column > 0 && row.bars >> column & 1 == 0;
            let is_open_above: bool =
                at > 0 && (!row.is_below_border || wall.get(place(column)) == Some(&b' '));
            for other in [is_open_left.then(|| cell - 1), is_open_above.then(|| cell - side)]
                .into_iter()
                .flatten()
            {
                let (a, b) = (labels[cell], labels[other]);
                labels.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
            }
        }
    }
    match Regions::new(size, &labels) {
        Ok(regions) => draft.regions = Some(regions),
        Err(_) => draft.has_broken_walls = has_partial_wall,
    }
    Ok(())
}

/// The width of the boxes in a frame with these inner `bars`, unless it is the usual one.
fn other_box_width(rows: &[Row], bars: u32, size: Size) -> Option<usize> {
    let ((usual_height, usual_width), side) = (size.box_shape()?, size.side());
    let width: usize = (bars.trailing_zeros() as usize).min(side);
    let is_each = |step: usize, test: &dyn Fn(usize) -> bool| {
        (1..side).all(|at| test(at) == at.is_multiple_of(step))
    };
    // Where every cell has bars, only heavy borders show the boxes.
    if width == 1 {
        let are_turned: bool = is_each(usual_width, &|at| rows[at].is_below_heavy_border);
        return Some(usual_height).filter(|&it| are_turned && it != usual_width);
    }
    let is_border = |row: &Row| {
        row.is_below_border
            && row.extra.as_ref().is_none_or(|it| it.wall.is_empty() || it.wall.contains(&b'-'))
    };
    let first_border: Option<usize> = (1..side).find(|&at| is_border(&rows[at]));
    let are_boxes: bool = side.is_multiple_of(width)
        && is_each(width, &|column| bars >> column & 1 == 1)
        && first_border.is_none_or(|at| at == side / width);
    Some(width).filter(|&it| are_boxes && it != usual_width && it != side)
}
