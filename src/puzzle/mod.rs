//! The vocabulary that every stage shares: grids, cells, units and rule sets.

mod conflict;
mod grid;
mod rules;

pub use conflict::Conflict;
pub(crate) use grid::{CELLS, cell_value};
pub use grid::{Cell, Grid, ParseGridError};
pub(crate) use rules::Peers;
pub use rules::{Rules, Unit};
