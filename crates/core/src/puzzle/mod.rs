//! The vocabulary that every stage shares: grids, cells, units and rule sets.

mod cell;
mod conflict;
mod grid;
mod layout;
mod name;
mod rules;
mod symmetry;
mod unit;

pub use cell::CELLS;
pub use cell::Cell;
pub use conflict::Conflict;
pub use grid::cell_value;
pub use grid::{Grid, ParseGridError};
pub use layout::FRAME_RULE;
pub use name::ParseNameError;
pub use name::{name_of, parse_name};
pub(crate) use rules::Peers;
pub use rules::{RuleChoice, Rules};
pub use symmetry::SYMMETRY_NAMES;
pub use symmetry::Symmetry;
pub use unit::Unit;
