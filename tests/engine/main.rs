//! Seeded property tests of the searches.

mod engines;
mod heavy_tails;
#[path = "../support/mod.rs"]
mod support;
