//! A puzzle in the middle of being solved. Cells, digits and units are all counted from 0.

mod marks;
mod table;
mod topology;

pub use marks::{Cells, Fact, MARKS, Mark, Marks, Nine, Units};
pub use marks::{bits, cells, count, first_cell, has_several, subsets, unit_set, units};
pub use table::{Group, MarkTable, Position};
pub use topology::{BOXES, COLUMNS, LINES, MOST_UNITS, ROWS, Topology};
