//! Reading a JSON value as one grid.

use numplace_core::notation::{CELLS, grid_of};

use super::node::Node;
use crate::classify::{Marks, NEAR_MISS, cell_value, sheet_cell};
use crate::decode::fold;
use crate::malformed::{Cause, Confidence};
use crate::value::Content;

/// What `node` holds as a single value, or `None` if it is a collection that may hold several.
pub(super) fn content(node: Node<'_>) -> Option<Content> {
    if node.is_object() {
        return None;
    } else if !node.is_array() {
        // A long number is a puzzle that has kept its digits, or lost its leading zeros.
        return Some(Content::of(&node.text()));
    }
    let mut values: [u8; CELLS] = [0; CELLS];
    let cause: Cause = match fill(&mut values, node).and_then(|marks| marks.check(grid_of(values)))
    {
        Ok(grid) => return Some(Content::Grid(grid)),
        Err(cause) => cause,
    };
    let mut tally = Tally::default();
    tally.add(node)?;
    let side = tally.cells.isqrt();
    let is_nearly_a_grid = (NEAR_MISS..=90).contains(&tally.cells) && tally.misfits <= 2;
    Some(match cause {
        _ if tally.cells == 0 => Content::Nothing,
        _ if side * side == tally.cells && [4, 6, 12, 16, 25].contains(&side) => {
            Content::Damage(Cause::BoardSize(side), Confidence::Faint)
        }
        _ if tally.cells == CELLS => Content::Damage(cause, Confidence::clear_if(is_nearly_a_grid)),
        _ => Content::Damage(Cause::Cells(tally.cells), Confidence::clear_if(is_nearly_a_grid)),
    })
}

/// Whether `node` is at most a part of a grid: a cell, a row or a band.
pub(super) fn is_part_of_grid(node: Node<'_>) -> bool {
    Tally::default().add_part(node).is_some()
}

/// Reads `node` into `cells`. An array shares them evenly among its items. Returns its blanks.
fn fill(cells: &mut [u8], node: Node<'_>) -> Result<Marks, Cause> {
    if let Some(items) = node.items() {
        if items.is_empty() || !cells.len().is_multiple_of(items.len()) {
            return Err(if cells.len() == 1 { Cause::WideCell } else { Cause::UnevenGroups });
        }
        let share = cells.len() / items.len();
        let mut parts = cells.chunks_mut(share).zip(items);
        return parts.try_fold(Marks::NONE, |marks, (part, item)| Ok(marks | fill(part, item)?));
    }
    let text = fold(node.text());
    let mut marks: Marks = Marks::NONE;
    let mut value = |mark: char| {
        marks = marks | Marks::of(mark);
        cell_value(mark).ok_or(Cause::Stray(mark))
    };
    if let [cell] = cells {
        *cell = value(sheet_cell(&text).ok_or(Cause::WideCell)?)?;
    } else if text.chars().count() == cells.len() {
        for (cell, mark) in cells.iter_mut().zip(text.chars()) {
            *cell = value(mark)?;
        }
    } else {
        return Err(Cause::UnevenGroups);
    }
    Ok(marks)
}

/// The cells of an array that is no grid.
#[derive(Default)]
struct Tally {
    cells: usize,
    /// The values that are no cell and no row.
    misfits: usize,
}

impl Tally {
    /// Counts `node`, unless it holds an object or something as large as a grid.
    fn add(&mut self, node: Node<'_>) -> Option<()> {
        if let Some(items) = node.items() {
            return items.into_iter().try_for_each(|item| self.add_part(item));
        }
        let text = (!node.is_object()).then(|| fold(node.text()))?;
        let marks = sheet_cell(&text).map_or(text, |mark| mark.to_string().into());
        let length = marks.chars().count();
        let is_row = length >= 7 && !marks.contains(['e', 'E']);
        self.cells += if is_row { length } else { 1 };
        let is_cells = marks.chars().all(|mark| cell_value(mark).is_some());
        self.misfits += usize::from(!is_cells || (length > 1 && !is_row));
        Some(())
    }

    fn add_part(&mut self, node: Node<'_>) -> Option<()> {
        let before = self.cells;
        self.add(node).filter(|()| self.cells - before < NEAR_MISS)
    }
}
