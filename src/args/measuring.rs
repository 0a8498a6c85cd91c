//! The flags of `bench` and `compare`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use numplace::Algorithm;
use numplace::Size;

use super::input::InputArgs;
use super::shared::{MessageArgs, SearchArgs};
use super::table::{Formats, HeaderArgs};
use super::values::{duration, percentage, thread_count};
use crate::bench::Peer;
use crate::compare::Measure;
use crate::report::Format;

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// Time each puzzle alone, rather than as its share of a batch
    #[arg(long, help_heading = "Solving")]
    pub isolate: bool,
    /// Stop at any one solution, with no proof that it is unique
    #[arg(long, help_heading = "Solving")]
    pub first: bool,
    /// The engines to compare, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "simd")]
    #[arg(value_parser = super::values::algorithm(), help_heading = "Measuring")]
    pub engine: Vec<Algorithm>,
    /// The thread counts to compare [default: 1 and all cores]
    #[arg(short = 'j', long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = thread_count, help_heading = "Measuring")]
    pub threads: Vec<usize>,
    /// Also time another solver, run with no shell. {} in its command stands for a file of
    /// one-line puzzles, which else come on standard input; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Measuring")]
    pub peer: Vec<Peer>,
    /// Timed runs of each combination
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..), help_heading = "Measuring")]
    pub runs: u16,
    /// Time for one run of one solver on one input. A slower one is timed on the puzzles that it
    /// can finish; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "2s")]
    #[arg(value_parser = duration, help_heading = "Measuring")]
    pub budget: Duration,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_parser = Formats::MEASUREMENTS.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    /// Write the results to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Replace FILE even if it holds puzzles
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    /// Draw the rates and the distributions of times
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub header: HeaderArgs,
    #[command(flatten)]
    pub messages: MessageArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The earlier report: CSV, TSV or JSON Lines
    pub old: PathBuf,
    /// The later report
    pub new: PathBuf,
    /// Exit with 1 if the total grew by more than this, such as 10%
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_over: Option<f64>,
    /// Exit with 1 if a puzzle, or a column of verdicts, is in only one report
    #[arg(long)]
    pub strict: bool,
    /// Refuse puzzles of another size [default: any]
    #[arg(long, value_name = "N")]
    pub size: Option<Size>,
    /// What to measure; work needs reports made with --columns +work
    #[arg(long, value_name = "MEASURE", value_enum, default_value_t)]
    pub by: Measure,
    /// The length of each list of puzzles
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub top: usize,
    /// The layout [default: text, but a table for -o, by the extension of FILE]
    #[arg(short, long, value_parser = Formats::MEASUREMENTS.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    /// Write a row for each puzzle to a file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Replace FILE even if it holds puzzles
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    /// Draw each puzzle's new cost against its old
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
}
