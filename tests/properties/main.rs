//! Seeded property tests of the library.

mod damage;
mod engines;
mod heavy_tails;
mod layouts;
mod reading;
#[path = "../support/mod.rs"]
mod support;
