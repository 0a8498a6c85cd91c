//! The techniques that look for a fixed shape. Each offers every instance that it finds.

pub mod locks;
pub mod sets;
pub mod singles;
pub mod uniqueness;
pub mod wings;

#[cfg(test)]
mod sketch;

use super::deduction::Findings;
use super::position::MarkTable;

pub type Finder = fn(&MarkTable, &mut Findings);
