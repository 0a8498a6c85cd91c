//! Seeded property tests of the reader.

mod damage;
mod layouts;
mod reading;
#[path = "../support/mod.rs"]
mod support;
