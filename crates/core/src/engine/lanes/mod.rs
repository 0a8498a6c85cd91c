//! Depth-first search with a different node in each vector lane.
//!
//! [`search`] drives it: a [`round`] applies the deductions of [`chute`] and [`diagonal`] to the
//! whole [`board`] at once, and a lane that stalls guesses at the cell that [`guess`] picks. With
//! few nodes, a round is [`folded`].

mod board;
mod chute;
mod diagonal;
mod folded;
mod guess;
mod plan;
mod round;
mod search;
mod vector;

pub(super) use plan::{Branch, Order, Plan, Report, Roots};
