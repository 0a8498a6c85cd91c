//! A jigsaw that is drawn with a wall around each region, as the `grid` format reports it.
//!
//! ```text
//! +-----------+---+
//! |         4 | 3 |      a line of cells, and of the walls between them
//! |   +-------+   |      a line of the walls below those cells
//! |   |         1 |
//! ```

use numplace_core::notation::CELLS;
use numplace_core::{Regions, Size};

use crate::draft::{Clues, Draft};
use crate::lines::split_line;
use crate::malformed::Cause;
use crate::sized::Cells;

/// The characters from one wall to the next: the wall, and a cell between spaces or brackets.
const PITCH: usize = 4;

/// A drawing at the start of some input.
pub(crate) enum Drawing<'a> {
    /// The jigsaw or its damage, the number of its lines, and the bytes after them.
    Read(Result<Draft, Cause>, u64, &'a [u8]),
    /// The lines so far may start one.
    NeedMore,
}

/// Reads the drawing that starts `input`, if one does. A frame around nine 3×3 boxes is none.
pub(crate) fn read(input: &[u8], at_end: bool) -> Option<Drawing<'_>> {
    let (top, mut rest) = split_line(input)?;
    let size: Size = Size::new(top.len() / PITCH).filter(|_| is_wall_line(top))?;
    let mut lines: Vec<&[u8]> = vec![top];
    while lines.len() <= 2 * size.side() {
        let Some((line, after)) = split_line(rest).or(at_end.then_some((rest, &[]))) else {
            // An unfinished line that is too long already need not be waited for.
            return match rest.len() > top.len() {
                true => broken(&lines, rest),
                false => Some(Drawing::NeedMore),
            };
        };
        let fits = if lines.len() % 2 == 1 { is_cell_line } else { is_wall_line };
        if line.len() != top.len() || !fits(line) {
            return broken(&lines, rest);
        }
        lines.push(line);
        rest = after;
    }
    let regions: Regions = match Regions::new(size, &labels(size, &lines)) {
        Ok(regions) if size == Size::NINE && has_boxes(&regions) => return None,
        Ok(regions) => regions,
        Err(_) => return broken(&lines, rest),
    };
    let cells = lines.iter().skip(1).step_by(2).flat_map(|line| line.chunks_exact(PITCH));
    let cells: Vec<&str> = cells.filter_map(|slot| str::from_utf8(&slot[2..3]).ok()).collect();
    let jigsaw = |givens| Draft { regions: Some(Ok(regions)), ..Draft::new(Clues::Givens(givens)) };
    Some(Drawing::Read(Cells::board_of(size, &cells).map(jigsaw), lines.len() as u64, rest))
}

/// The damage of `lines` that make no jigsaw, if a wall across part of a row shows that they did.
fn broken<'a>(lines: &[&[u8]], rest: &'a [u8]) -> Option<Drawing<'a>> {
    let has_partial_wall = |line: &&[u8]| line.contains(&b'-') && line.contains(&b' ');
    let damage = Drawing::Read(Err(Cause::BrokenWalls), lines.len() as u64, rest);
    lines.iter().step_by(2).any(has_partial_wall).then_some(damage)
}

fn is_wall_line(line: &[u8]) -> bool {
    let is_slot = |slot: &[u8]| b"+-| ".contains(&slot[0]) && matches!(&slot[1..], b"---" | b"   ");
    line.len() % PITCH == 1
        && matches!(line, [b'+' | b'|', .., b'+' | b'|'])
        && line.chunks_exact(PITCH).all(is_slot)
}

fn is_cell_line(line: &[u8]) -> bool {
    let is_slot = |slot: &[u8]| {
        matches!(slot, [b'|' | b' ', b' ' | b'(' | b'[' | b'{', _, b' ' | b')' | b']' | b'}'])
    };
    matches!(line, [b'|', .., b'|']) && line.chunks_exact(PITCH).all(is_slot)
}

/// A label for each cell: the index of the first cell that no wall parts from it.
fn labels(size: Size, lines: &[&[u8]]) -> Vec<usize> {
    let side: usize = size.side();
    let mut labels: Vec<usize> = (0..size.cells()).collect();
    for cell in 0..size.cells() {
        let (row, column) = (cell / side, cell % side);
        let is_open_left: bool = column > 0 && lines[2 * row + 1][PITCH * column] == b' ';
        let is_open_above: bool = row > 0 && lines[2 * row][PITCH * column + 2] == b' ';
        let neighbours = [is_open_left.then(|| cell - 1), is_open_above.then(|| cell - side)];
        for neighbour in neighbours.into_iter().flatten() {
            let (a, b) = (labels[cell], labels[neighbour]);
            labels.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
        }
    }
    labels
}

fn has_boxes(regions: &Regions) -> bool {
    let boxes: Vec<(usize, usize)> = (0..CELLS).map(|cell| (cell / 27, cell % 9 / 3)).collect();
    Regions::new(Size::NINE, &boxes).is_ok_and(|boxes| boxes == *regions)
}
