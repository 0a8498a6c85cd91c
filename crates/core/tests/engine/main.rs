//! Seeded property tests of the searches, against solvers that share no code with them.
//!
//! They hand the solver [`Puzzle`](numplace_core::Puzzle)s, as the command does.

mod counts;
mod effort;
mod geometries;
mod heavy_tails;
mod killers;
mod minimality;
mod oracle;
mod samples;
#[path = "../../../../tests/support/mod.rs"]
mod support;
mod verdicts;
