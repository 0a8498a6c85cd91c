//! The vocabulary that every stage shares: grids, cells, units and rule sets.

mod cell;
mod conflict;
mod grid;
mod layout;
mod name;
mod rules;
mod symmetry;
mod unit;

pub(crate) use cell::CELLS;
pub use cell::Cell;
pub use conflict::Conflict;
pub(crate) use grid::cell_value;
pub use grid::{Grid, ParseGridError};
#[cfg(feature = "cli")]
pub(crate) use layout::FRAME_RULE;
pub use name::ParseNameError;
pub(crate) use name::parse_name;
pub(crate) use rules::Peers;
pub use rules::{RuleChoice, Rules};
#[cfg(feature = "cli")]
pub use symmetry::SYMMETRY_NAMES;
pub use symmetry::Symmetry;
pub use unit::Unit;
