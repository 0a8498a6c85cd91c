//! What the releases have promised: what their manuals show, and what their users have stored.
//!
//! A folder with a commit's name holds what that release wrote, and none of it may be edited. Each
//! line of its `commands.tsv` has a file, and the arguments that wrote it when followed by its name.
//! The promises of the Python package are in `python/tests/test_release.py`.

mod exit_status;
mod library;
mod recordings;
#[path = "../cli/run.rs"]
#[allow(dead_code, reason = "these tests use a part")]
mod run;
mod stored_files;
#[path = "../support/mod.rs"]
mod support;
mod written_again;
