//! Grids that are written with an object for each cell, such as `{"row": 0, "col": 2, "value": 3}`.
//! No two programs agree on the keys, so they are refused by name.

use numplace_core::notation::CELLS;

use super::node::Node;
use crate::malformed::{Cause, Confidence};

/// The keys under which a cell's object gives its digit or its place.
const CELL_KEYS: [&str; 13] = [
    "value", "val", "v", "digit", "number", "num", "given", "row", "r", "col", "column", "cell",
    "x",
];

/// A list of more cells than this is a whole grid. A row has at most so many.
pub(super) const MOST_IN_ROW: usize = 16;

/// No value of a cell is longer, even a list of candidates with a line for each.
const LONGEST_VALUE: usize = 64;

/// The damage of a value that is a list of cell objects, or has one under some key.
pub(super) fn refusal(node: Node<'_>) -> Option<(Cause, Confidence)> {
    match count(node) {
        Some(cells) => Some((Cause::CellObjects, Confidence::high_if(cells == CELLS))),
        None if node.is_object() => node.children().filter(|it| !is_cell(*it)).find_map(refusal),
        None => None,
    }
}

/// The number of cells in `node`, if it is a cell's object or arrays of nothing else.
pub(super) fn count(node: Node<'_>) -> Option<usize> {
    if !node.is_array() {
        return is_cell(node).then_some(1);
    }
    let cells = node.children().filter(|item| !item.is_null()).map(count);
    cells.sum::<Option<usize>>().filter(|&cells| cells > 0)
}

fn is_cell(node: Node<'_>) -> bool {
    let length = |value: Node<'_>| value.source().split_ascii_whitespace().map(str::len).sum();
    let is_cell_key = |key: &str| CELL_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
    node.is_object()
        && node.members().any(|it| is_cell_key(&it.key) && it.value.source().len() <= "false".len())
        && node.children().all(|value| (..=LONGEST_VALUE).contains::<usize>(&length(value)))
}
