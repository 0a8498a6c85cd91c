//! One module for each kind of command. Each sets up a pipeline, and says how it went.

mod bench;
mod compare;
mod filter;
mod generate;
mod list;
mod manual;
mod puzzle_output;
mod report;

pub use bench::bench;
pub use compare::compare;
pub use filter::filter;
pub use generate::generate;
pub use list::{enumerate, explain};
pub use manual::{completions, man};
pub use report::{check, count, rate, solve};

use crate::failure::Failure;
use crate::jobs::Status;
use crate::output::Output;
use crate::stats::Tally;

/// Finishes the output of a run, unless an empty report would replace a file.
fn finish(output: Output, tally: &Tally) -> Result<(), Failure> {
    match tally.records == tally.count(Status::Unreadable) {
        true => output.finish_unless_replacing(),
        false => output.finish(),
    }
}

/// Warns of each `input.NAME` column that no record could fill, as its name may be misspelt.
fn mention_missing_fields(columns: &crate::report::Columns) {
    for name in columns.missing_fields() {
        crate::console::say(format_args!("numplace: no record has a field called {name:?}"));
    }
}
