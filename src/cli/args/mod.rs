//! The commands and their flags.

mod groups;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use numplace::Rules;
use numplace::internal::{Algorithm, Backend, PuzzleFormat, Symmetry};

use crate::failure::Failure;
pub use groups::{CsvArgs, InputArgs, MessageArgs, RunArgs, SearchArgs, pool};
pub use values::{BenchFormat, RulesArg, all_cores};
use values::{duration, fixed_rules, thread_count};

const EXAMPLES: &str = "\
Exit status: 0 if all is well, 1 if a puzzle fails, 2 on bad input or usage.

Examples:
  numplace puzzles/                      Solve a folder of diagonal puzzles
  cat a.txt b.txt | numplace             Solve a stream
  numplace puzzles/ -o report.csv        Write a report with timings
  numplace --rules classic sudoku.txt    Solve ordinary Sudoku
  numplace check --minimal book/         Find what is not fit to print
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
    /// Print help
    #[arg(short, long, action = ArgAction::HelpShort, global = true)]
    help: Option<bool>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles (the default)
    #[command(after_help = examples(&[
        "numplace solve puzzles/ -o report.csv",
        "numplace solve --format grid puzzle.txt",
    ]))]
    Solve(SolveArgs),
    /// List the puzzles that lack a unique solution or carry a wrong answer
    #[command(after_help = examples(&[
        "numplace check --minimal book/",
        "numplace check --rules classic set.csv -o checked.csv",
    ]))]
    Check(CheckArgs),
    /// Count solutions
    #[command(after_help = examples(&[
        "numplace count --rules classic puzzle.txt",
        "numplace count --limit 0 --timeout 1m draft.txt",
    ]))]
    Count(CountArgs),
    /// Make puzzles that have exactly one solution
    #[command(after_help = examples(&[
        "numplace generate -n 1000 --format line",
        "numplace generate -n 50 --seed 7 --min-clues 30 --symmetry rotational --into book/",
    ]))]
    Generate(GenerateArgs),
    /// Compare engines and thread counts
    #[command(after_help = examples(&[
        "numplace bench --engine simd,singles --threads 1,2 puzzles/",
        "numplace bench easy.txt hard.txt -o bench.csv --plot bench.svg",
    ]))]
    Bench(BenchArgs),
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Stop at any one solution, with no proof that it is unique
    #[arg(long, help_heading = "Solving")]
    pub first: bool,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Also require that no clue can be removed
    #[arg(long, help_heading = "Solving")]
    pub minimal: bool,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Stop counting a puzzle at N solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000, help_heading = "Solving")]
    pub limit: u64,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    pub number: u64,
    /// The rules under which they are unique
    #[arg(short, long, default_value = "diagonal", value_parser = fixed_rules())]
    pub rules: Rules,
    /// Make the same puzzles on any machine [default: random, and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep at least N clues, for easier puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=81))]
    pub min_clues: u8,
    /// The pattern of the clues
    #[arg(long, value_name = "KIND", default_value = "none")]
    pub symmetry: Symmetry,
    /// Worker threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_count)]
    pub threads: Option<usize>,
    /// The layout of the puzzles
    #[arg(short, long, value_enum, default_value_t, help_heading = "Output")]
    pub format: PuzzleFormat,
    /// Write to a new file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Write a new file for each puzzle into a folder
    #[arg(long, value_name = "DIR", conflicts_with = "output", help_heading = "Output")]
    pub into: Option<PathBuf>,
    /// Print no progress and no summary
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// Stop at any one solution, with no proof that it is unique
    #[arg(long, help_heading = "Solving")]
    pub first: bool,
    /// The engines to compare, separated by commas
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "simd",
        help_heading = "Measuring"
    )]
    pub engine: Vec<Algorithm>,
    /// The thread counts to compare [default: 1 and all cores]
    #[arg(short = 'j', long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = thread_count, help_heading = "Measuring")]
    pub threads: Vec<usize>,
    /// Timed runs of each combination
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..), help_heading = "Measuring")]
    pub runs: u16,
    /// Time for one run of one combination on one input; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "2s")]
    #[arg(value_parser = duration, help_heading = "Measuring")]
    pub budget: Duration,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_enum, help_heading = "Output")]
    pub format: Option<BenchFormat>,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Draw the rates and the distributions of times
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub csv: CsvArgs,
    #[command(flatten)]
    pub messages: MessageArgs,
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
        let version: String = format!("{} (SIMD back end: {backend})", env!("CARGO_PKG_VERSION"));
        // On Windows, where the shell leaves wildcards alone, `wild` expands them.
        let matches = Self::command().version(&*version.leak()).get_matches_from(wild::args_os());
        let cli: Self = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        cli.refuse_late_command()?;
        Ok((cli, backend))
    }

    /// After a flag, `check` would be taken for a file, and the other files merely solved.
    fn refuse_late_command(&self) -> Result<(), Failure> {
        match self.solve.run.input.paths.first().and_then(|path| Some((path, path.to_str()?))) {
            Some((path, name)) if Command::has_subcommand(name) && !path.exists() => {
                Err(Failure::usage(format!(
                    "the command comes before its options: numplace {name} [OPTIONS]"
                )))
            }
            _ => Ok(()),
        }
    }
}
