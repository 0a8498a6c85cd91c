//! Seeded property tests of the searches, against a solver that shares no code with them.

mod counts;
mod effort;
mod geometries;
mod heavy_tails;
mod minimality;
mod oracle;
mod samples;
#[path = "../../../../tests/support/mod.rs"]
mod support;
mod verdicts;
