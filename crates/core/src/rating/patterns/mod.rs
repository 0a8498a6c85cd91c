//! The techniques that look for a fixed shape. Each offers every instance that it finds.

pub mod aligned;
pub mod grave;
pub mod locks;
pub mod loops;
pub mod sets;
pub mod singles;
pub mod wings;

mod deadly;
#[cfg(test)]
mod sketch;

use super::deduction::Findings;
use super::position::MarkTable;

pub type Finder = fn(&MarkTable, &mut Findings);
