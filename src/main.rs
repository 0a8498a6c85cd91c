//! The `numplace` command: flags in, bytes out, and an exit status.

mod args;
mod bench;
mod commands;
mod compare;
mod console;
mod failure;
mod jobs;
mod output;
mod own_output;
#[cfg(target_os = "linux")]
mod pipe_size;
mod pipeline;
mod plot;
mod report;
mod select;
mod sources;
mod stats;
mod sync;

use std::process::ExitCode;

use args::{Cli, Command};
use failure::{Exit, Failure};

fn main() -> ExitCode {
    keep_freed_memory();
    output::stop_on_panic();
    run().unwrap_or_else(console::report_failure).into()
}

fn run() -> Result<Exit, Failure> {
    let (cli, backend) = Cli::from_environment()?;
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => commands::solve(&args, backend),
        Command::Check(args) => commands::check(&args, backend),
        Command::Count(args) => commands::count(&args, backend),
        Command::Rate(args) => commands::rate(&args, backend),
        Command::Explain(args) => commands::explain(&args, backend),
        Command::Enumerate(args) => commands::enumerate(&args, backend),
        Command::Filter(args) => commands::filter(&args, backend),
        Command::Generate(args) => commands::generate(&args, backend),
        Command::Bench(args) => commands::bench(&args, backend),
        Command::Compare(args) => commands::compare(&args),
        Command::Completions { shell } => commands::completions(shell),
        Command::Man => commands::man(),
    }
}

/// Frees one large block, which raises the size above which glibc returns memory to the kernel.
/// Otherwise every block of input is faulted in afresh, which doubles the time of easy puzzles.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}
