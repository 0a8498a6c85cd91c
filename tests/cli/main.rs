//! Tests through the real binary.

mod bench;
mod check;
mod count;
#[cfg(unix)]
mod faults;
mod folders;
mod generate;
mod manual;
mod reports;
mod run;
mod solve;
mod streams;
#[path = "../support/mod.rs"]
mod support;
