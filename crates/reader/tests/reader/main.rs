//! Seeded property tests of the reader.

mod accounting;
mod answers;
mod checked;
mod damage;
mod encodings;
mod json;
mod layouts;
mod reading;
#[path = "../../../../tests/support/mod.rs"]
mod support;
mod tables;
