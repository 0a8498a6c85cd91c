//! A puzzle in the middle of being solved. Cells, digits and units are all counted from 0.

mod bits;
mod marks;
#[expect(clippy::module_inception, reason = "the folder is named after its main type")]
mod position;
mod table;
mod topology;

pub use bits::{
    Cells, Nine, Units, bits, cells, count, first_cell, has_several, subsets, unit_set, units,
};
pub use marks::{Fact, MARKS, Mark, Marks};
pub use position::Position;
pub use table::{Group, MarkTable};
pub use topology::{BOXES, COLUMNS, LINES, MOST_UNITS, ROWS, Topology};
