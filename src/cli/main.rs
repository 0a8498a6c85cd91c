//! The `numplace` command: flags in, bytes out, and an exit status.

mod args;
mod commands;
mod console;
mod failure;
mod output;

use std::process::ExitCode;

use args::{Cli, Command};
use failure::{Exit, Failure};

fn main() -> ExitCode {
    run().unwrap_or_else(Failure::report).into()
}

fn run() -> Result<Exit, Failure> {
    let (cli, backend) = Cli::from_environment()?;
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => commands::solve(args, backend),
        Command::Check(args) => commands::check(args, backend),
        Command::Count(args) => commands::count(args, backend),
        Command::Generate(args) => commands::generate(&args, backend),
        Command::Bench(args) => commands::bench(args, backend),
        Command::Completions { shell } => commands::completions(shell),
        Command::Man => commands::man(),
    }
}
