//! The command line: flags, standard error, output files, signals and exit codes.

mod args;
mod commands;
mod console;
mod failure;
mod output;

use std::process::ExitCode;

use args::{Cli, Command};
use failure::{Exit, Failure};

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    output::stop_on_panic();
    run().unwrap_or_else(Failure::report).into()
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
