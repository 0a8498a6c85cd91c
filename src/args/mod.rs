//! The commands and their flags.

mod collecting;
mod input;
mod measuring;
mod reporting;
mod shared;
mod table;
mod values;

use std::ffi::OsStr;
use std::path::Path;

use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
pub use collecting::{FilterArgs, GenerateArgs, PuzzleOutputArgs};
pub use input::expand_wildcards;
pub use measuring::{BenchArgs, CompareArgs};
use numplace::Backend;
pub use reporting::{
    CheckArgs, CountArgs, EnumerateArgs, ExplainArgs, RateArgs, ReportArgs, RunArgs, SolveArgs,
};
pub use shared::pool;
pub use table::{FormatChoice, Formats};
pub use values::all_cores;

use crate::failure::Failure;

const EXAMPLES: &str = "\
Exit status: 0 if all is well, 1 if a puzzle fails, 2 on bad input or usage.

Examples:
  numplace puzzles/                      Solve a folder of diagonal puzzles
  cat a.txt b.txt | numplace             Solve a stream
  numplace puzzles/ -o report.csv        Write a report with timings
  numplace puzzles/ --into solved/       Write a solution file for each file
  numplace --rules classic sudoku.txt    Solve ordinary Sudoku
  numplace check --duplicates book/      Find what is not fit to print
  numplace generate -n 100 --into new/   Make puzzles";

fn examples(commands: &[&str]) -> String {
    format!("Examples:\n  {}", commands.join("\n  "))
}

#[derive(Parser)]
#[command(name = "numplace", version, about, after_help = EXAMPLES, max_term_width = 100)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    disable_help_flag = true
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Print help: -h for the usual flags, --help for all
    #[arg(short, long, action = ArgAction::HelpShort, global = true)]
    help: Option<bool>,
}

// Building the flags of every command would add a tenth to the time of a small run.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve puzzles (the default)
    #[command(after_help = examples(&[
        "numplace solve puzzles/ -o report.csv --columns +rating",
        "numplace solve --format grid puzzle.txt",
    ]))]
    Solve(SolveArgs),
    /// List the puzzles that lack a unique solution or carry a wrong answer
    #[command(after_help = examples(&[
        "numplace check --minimal --duplicates book/",
        "numplace check --rules classic --require-answers set.csv -o checked.csv",
    ]))]
    Check(CheckArgs),
    /// Count solutions
    #[command(after_help = examples(&[
        "numplace count --rules classic puzzle.txt",
        "numplace count --limit 0 --timeout 1m draft.txt",
    ]))]
    Count(CountArgs),
    /// List each puzzle's solutions, in ascending order
    #[command(after_help = examples(&[
        "numplace enumerate draft.txt",
        "numplace enumerate --limit 0 --format line draft.txt",
    ]))]
    Enumerate(EnumerateArgs),
    /// Rate difficulty, from 1.0 to 11.9 on the scale of Sudoku Explainer
    #[command(after_help = examples(&[
        "numplace rate puzzles/ -o ratings.csv",
        "numplace rate --rules classic --stats --plot ratings.svg set.txt",
    ]))]
    Rate(RateArgs),
    /// Show the steps by which a person can solve a puzzle
    #[command(after_help = examples(&[
        "numplace explain puzzle.txt",
        "numplace explain --steps 1 stuck.txt",
    ]))]
    Explain(ExplainArgs),
    /// Convert a collection, and keep the puzzles that meet some conditions
    #[command(after_help = examples(&[
        "numplace filter --status unique --distinct submissions/ -o good.csv",
        "numplace filter --rules classic --not-in test.csv all.csv.gz -o train.csv",
        "numplace filter --difficulty easy --limit 40 puzzles/ -o book.html",
    ]))]
    Filter(FilterArgs),
    /// Make puzzles that have exactly one solution
    #[command(after_help = examples(&[
        "numplace generate -n 1000 --rules classic --solutions --blank 0 -o set.csv",
        "numplace generate -n 48 --difficulty medium --symmetry rotational -o book.html",
        "numplace generate -n 50 --seed 7 --min-clues 30 --into new/",
    ]))]
    Generate(GenerateArgs),
    /// Time engines, thread counts and other solvers
    #[command(after_help = examples(&[
        "numplace bench --engine simd,singles --threads 1,2 puzzles/",
        "numplace bench --rules classic --peer 'mine=./solver {}' set.txt --plot bench.svg",
    ]))]
    Bench(BenchArgs),
    /// Compare the verdicts and times of two reports
    #[command(after_help = examples(&[
        "numplace compare old.csv new.csv --plot change.svg",
        "numplace compare old.csv new.csv --by work --fail-over 10%",
    ]))]
    Compare(CompareArgs),
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the manual page
    Man,
}

impl Cli {
    /// Reads the arguments and `NUMPLACE_SIMD`. On `--help` or wrong usage, this exits.
    pub fn from_environment() -> Result<(Self, Backend), Failure> {
        let backend: Backend =
            match std::env::var_os("NUMPLACE_SIMD").filter(|name| !name.is_empty()) {
                Some(name) => name
                    .to_string_lossy()
                    .parse()
                    .map_err(|error| Failure::usage(format!("NUMPLACE_SIMD: {error}")))?,
                None => Backend::default(),
            };
        let version = format!("{} (SIMD back end: {backend})", env!("CARGO_PKG_VERSION"));
        let command = brief_if_asked(Self::command().version(&*version.leak()));
        refuse_near_command(&command, std::env::args_os().nth(1).as_deref())?;
        let cli = Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|it| it.exit());
        refuse_late_command(cli.solve.report.run.input.first_path())?;
        Ok((cli, backend))
    }
}

/// `-h` fits on a screen by leaving out the flags that few runs need. `--help` lists them all.
fn brief_if_asked(mut command: clap::Command) -> clap::Command {
    const RARE_HEADINGS: [&str; 2] = ["Timing", "Book"];
    const RARE_FLAGS: [&str; 8] = [
        "input-format",
        "answers-follow",
        "encoding",
        "symbols",
        "excel",
        "no-header",
        "top",
        "force",
    ];
    let hide_rare = |command: clap::Command| {
        command.mut_args(|arg: Arg| {
            let is_rare = arg.get_help_heading().is_some_and(|it| RARE_HEADINGS.contains(&it))
                || arg.get_long().is_some_and(|it| RARE_FLAGS.contains(&it));
            if is_rare { arg.hide(true) } else { arg }
        })
    };
    if !std::env::args_os().take_while(|word| word != "--").any(|word| word == "-h") {
        return command;
    }
    // The flags of the subcommands exist only once they are built.
    command.build();
    hide_rare(command).mut_subcommands(hide_rare)
}

/// Refuses a first argument that names no file, and is nearly one of the commands of `top`.
/// `numplace chekc a.txt` would otherwise solve `a.txt` without checking it.
fn refuse_near_command(top: &clap::Command, first: Option<&OsStr>) -> Result<(), Failure> {
    /// A word is near a command if at most one letter in this many is wrong.
    const LETTERS_PER_TYPO: usize = 3;
    let is_bare = |word: &&str| word.chars().all(char::is_alphabetic);
    let Some(word) = first.and_then(OsStr::to_str).filter(is_bare) else { return Ok(()) };
    let slips = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), name);
    let names = top.get_subcommands().map(clap::Command::get_name);
    let near = names.filter(|name| slips(name) * LETTERS_PER_TYPO <= name.len());
    match near.min_by_key(|name| slips(name)) {
        Some(name) if name != word && !Path::new(word).exists() => Err(Failure::usage(format!(
            "there is no command or file called '{word}'; did you mean '{name}'?"
        ))),
        _ => Ok(()),
    }
}

/// Refuses a command that comes after a flag.
fn refuse_late_command(first_path: Option<&Path>) -> Result<(), Failure> {
    match first_path.and_then(Path::to_str) {
        Some(name) if Command::has_subcommand(name) && !Path::new(name).exists() => {
            Err(Failure::usage(format!(
                "the command comes before its options: numplace {name} [OPTIONS]"
            )))
        }
        _ => Ok(()),
    }
}
