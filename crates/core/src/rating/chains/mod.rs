//! The techniques that follow an assumption from fact to fact.
//!
//! A mark that is on turns off the others of its cell, and its digit in the cell's peers. When all
//! but one of a group are off, the last is on. A chain's *complexity* is its number of facts, and
//! adds to its rating.

mod alternating;
mod branch;
mod forcing;
mod web;

pub use alternating::{find as alternating, shortest_chain};
pub use branch::Branch;
pub use forcing::{Reasoner, ends, find as forcing};
