//! What releases have promised: their API, their reports, their exit codes and their seeds.
//!
//! The folder `0.1.0` holds what that release wrote for its `input.txt`. None of it may be edited.

mod api;
mod command;
#[path = "../cli/run.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod run;
#[path = "../support/mod.rs"]
mod support;
