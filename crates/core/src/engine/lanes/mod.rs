//! Depth-first search with a different node in each vector lane.
//!
//! [`search`] drives it, with either of two kinds of [`deducer`]:
//!
//! - [`fixed`], for diagonal and classic 9×9 puzzles. A [`round`] applies the deductions of [`chute`]
//!   and [`diagonal`] to the whole [`board`] at once, and a lane that stalls guesses at the cell
//!   that [`guess`] picks, with [`foresight`] in a hard classic node. With few nodes, a round is [`folded`].
//! - [`derived`], for any other geometry. It reads tables in place of unrolled code.

mod board;
mod chute;
mod deducer;
mod derived;
mod diagonal;
mod fixed;
mod folded;
mod foresight;
mod guess;
mod plan;
mod round;
mod search;
mod tally;
mod vector;

pub(super) use plan::{Branch, Order, Plan, Report, Roots};
