//! What releases have promised: their API, their reports, their exit codes and their seeds.
//!
//! Commits 04826aa and bea66b9 are released. The folder of each name holds what that release wrote,
//! and none of it may be edited. `record.sh` fills such a folder for a new release. The program on
//! the Python API is `python/tests/test_release.py`.

mod first_api;
mod first_command;
#[path = "../cli/run.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod run;
mod second_api;
mod second_command;
#[path = "../support/mod.rs"]
mod support;
