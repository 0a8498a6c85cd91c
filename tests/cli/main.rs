//! Tests through the real binary.

mod bench;
mod book;
mod check;
mod columns;
mod compare;
mod count;
mod enumerate;
#[cfg(unix)]
mod faults;
mod files;
mod filter;
mod folders;
mod generate;
mod killer;
mod manual;
#[cfg(unix)]
mod many_machines;
mod messages;
mod rate;
mod reports;
mod run;
mod solution_files;
mod solve;
mod streams;
mod suggest;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
mod timings;
mod variants;
