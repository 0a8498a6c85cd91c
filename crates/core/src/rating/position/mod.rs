//! A puzzle in the middle of being solved. Cells, digits and units are all counted from 0.

mod bits;
mod board;
mod geometry;
mod marks;
mod table;

pub use bits::{Cells, Nine, bits, cells, count, first_cell, has_several, subsets};
pub use board::Board;
pub use geometry::{BOXES, COLUMNS, LINES, MOST_UNITS, ROWS};
pub use marks::{Fact, MARKS, Mark, Marks};
pub use table::{Group, Table};
