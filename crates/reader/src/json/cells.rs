//! Reading a JSON value as one grid.

use std::borrow::Cow;

use numplace_core::Size;
use numplace_core::notation::{CELLS, grid_of};

use super::node::Node;
use crate::classify::{BlankKinds, MOST_STRAYS, cell_value, sheet_cell};
use crate::decode::fold;
use crate::draft::Clues;
use crate::malformed::{Cause, Confidence};
use crate::sized::{Cells, Sizes, is_convincing_puzzle};
use crate::value::Content;

/// What `node` holds as a single value, or `None` if it is a collection that may hold several.
pub(super) fn content(node: Node<'_>, sizes: Sizes) -> Option<Content> {
    if !node.is_array() {
        // A long number is a puzzle that has kept its digits, or lost its leading zeros.
        return (!node.is_object()).then(|| Content::of(&node.text(), sizes));
    }
    if node.source()[1..].trim_ascii_start().starts_with('{') {
        return None;
    }
    let read =
        |size: Size| if sizes.is_only_nine() { read_grid(node) } else { read_board(node, size) };
    let mut causes: Vec<(Size, Cause)> = Vec::new();
    for size in sizes.iter() {
        match read(size) {
            Ok(content) => return Some(content),
            Err(cause) => causes.push((size, cause)),
        }
    }
    if let Some(size) = other_size(node, sizes) {
        return Some(Content::Damage(Cause::BoardSize(size.side()), Confidence::High));
    }
    let mut counts = CellCounts::new(sizes);
    counts.add(node)?;
    let CellCounts { cells, strays, .. } = counts;
    let (size, cause) = causes.into_iter().min_by_key(|(size, _)| size.cells().abs_diff(cells))?;
    let is_near = (Sizes::from(size).fewest_cells()..=size.cells() + size.side()).contains(&cells);
    let confidence = Confidence::high_if(is_near && strays <= MOST_STRAYS);
    Some(match Size::with_cells(cells) {
        _ if cells == 0 => Content::Nothing,
        Some(found) if found == size => Content::Damage(cause, confidence),
        Some(other) => {
            let is_puzzle = read_board(node, other).is_ok_and(|board| board.is_puzzle());
            let has_rows: bool = node.children().count() == other.side();
            Content::Damage(
                Cause::BoardSize(other.side()),
                Confidence::high_if(is_puzzle && has_rows),
            )
        }
        None if sizes.is_only_nine() => Content::Damage(Cause::Cells(cells), confidence),
        None => Content::Damage(Cause::BoardCells(cells, size), confidence),
    })
}

/// The size of the `array`, if it is a puzzle of a size that was not chosen. A list of puzzles that
/// are smaller than any chosen size has their size too, and is not counted as the cells of one
/// grid.
fn other_size(array: Node<'_>, sizes: Sizes) -> Option<Size> {
    let is_puzzle = |node: Node<'_>, size: Size| match read_board(node, size) {
        Ok(Content::Clues(Clues::Givens(board))) => is_convincing_puzzle(&board),
        _ => false,
    };
    let rows: usize = array.children().take(Size::MAX.side() + 1).count();
    let own = Size::new(rows).filter(|&size| !sizes.contains(size) && is_puzzle(array, size));
    let mut smaller = (Size::MIN.side()..sizes.smallest().side()).filter_map(Size::new);
    own.or_else(|| smaller.find(|&size| rows > 0 && array.children().all(|it| is_puzzle(it, size))))
}

/// Whether `node` is no collection of records. It is quicker than [`content`].
pub(super) fn is_single_value(node: Node<'_>, sizes: Sizes) -> bool {
    !node.is_object() && (!node.is_array() || content(node, sizes).is_some())
}

/// Whether `node` is at most a part of a grid: a cell, a row or a band.
pub(super) fn is_part_of_grid(node: Node<'_>, sizes: Sizes) -> bool {
    CellCounts::new(sizes).add_part(node).is_some()
}

/// Whether `node` is a row's worth of cells or more, but no grid. An id or a rating is not.
pub(super) fn is_cut_grid(node: Node<'_>, sizes: Sizes) -> bool {
    let side: usize = sizes.smallest().side();
    if node.is_array() {
        let mut counts = CellCounts::new(sizes);
        return counts.add(node).is_some() && counts.cells >= side && counts.strays <= MOST_STRAYS;
    }
    let text: Cow<'_, str> = node.string().unwrap_or_default();
    let strays: usize = text.matches(|it: char| !it.is_ascii_digit() && it != '.').count();
    // A string may have one stray for each three rows that are left of it.
    text.len() >= side
        && strays <= MOST_STRAYS.min(text.len() / (3 * side))
        && (text.contains("..") || text.matches('0').count() >= side)
}

fn read_grid(node: Node<'_>) -> Result<Content, Cause> {
    let (mut values, mut blanks, mut filled) = ([0; CELLS], BlankKinds::NONE, 0);
    for_each_cell(node, CELLS, &mut |cell: &str| {
        let mark: char = sheet_cell(cell).ok_or(Cause::WideCell)?;
        values[filled] = cell_value(mark).ok_or(Cause::Stray(mark))?;
        (blanks, filled) = (blanks | BlankKinds::of(mark), filled + 1);
        Ok(())
    })?;
    blanks.check(grid_of(values)).map(Content::from)
}

fn read_board(node: Node<'_>, size: Size) -> Result<Content, Cause> {
    let mut cells = Cells::new(size);
    for_each_cell(node, size.cells(), &mut |cell: &str| cells.push(cell))?;
    cells.finish().map(Content::from)
}

/// Calls `visit` with each of the `count` cells of `node`. An array shares them evenly among its
/// items, and a string that must hold several has a character for each.
fn for_each_cell(
    node: Node<'_>,
    count: usize,
    visit: &mut impl FnMut(&str) -> Result<(), Cause>,
) -> Result<(), Cause> {
    if node.is_array() {
        let items: Vec<Node<'_>> = node.children().take(count + 1).collect();
        if items.is_empty() || !count.is_multiple_of(items.len()) {
            return Err(if count == 1 { Cause::WideCell } else { Cause::UnevenGroups });
        }
        return items.iter().try_for_each(|&item| for_each_cell(item, count / items.len(), visit));
    }
    let text: Cow<'_, str> = fold(node.text());
    match count {
        _ if node.is_object() => Err(Cause::WideCell),
        1 => visit(&text),
        _ if text.chars().count() == count => text.split_inclusive(|_| true).try_for_each(visit),
        _ => Err(Cause::UnevenGroups),
    }
}

/// The cells of an array that is no grid.
struct CellCounts {
    sizes: Sizes,
    cells: usize,
    /// The values that are no cell and no row.
    strays: usize,
}

impl CellCounts {
    fn new(sizes: Sizes) -> Self {
        Self { sizes, cells: 0, strays: 0 }
    }

    /// Counts `node`, unless it holds an object or something as large as a grid.
    fn add(&mut self, node: Node<'_>) -> Option<()> {
        if node.is_array() {
            return node.children().try_for_each(|item| self.add_part(item));
        }
        let text: Cow<'_, str> = (!node.is_object()).then(|| fold(node.text()))?;
        let is_cell = |cell: &str| Cells::new(Size::MAX).push(cell).is_ok();
        let length: usize = text.chars().count();
        // A row may have lost two cells. A number such as `1.0e+00` is one cell, however long.
        let shortest_row: usize = (self.sizes.smallest().side() - 2).max(3);
        if sheet_cell(&text).is_some_and(|mark| cell_value(mark).is_some()) || is_cell(&text) {
            self.cells += 1;
        } else if length >= shortest_row
            && (length >= self.sizes.fewest_cells() || !text.contains('e'))
        {
            self.cells += length;
            self.strays += usize::from(!text.split_inclusive(|_| true).all(is_cell));
        } else {
            (self.cells, self.strays) = (self.cells + 1, self.strays + 1);
        }
        Some(())
    }

    fn add_part(&mut self, node: Node<'_>) -> Option<()> {
        let before: usize = self.cells;
        self.add(node).filter(|()| self.cells - before < self.sizes.fewest_cells())
    }
}
