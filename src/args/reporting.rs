//! The flags of the commands that report on each puzzle.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use numplace::{Algorithm, Backend, Settings, Symmetry, Timing};

use super::input::InputArgs;
use super::shared::{MessageArgs, SearchArgs, ThreadArgs};
use super::table::{FormatChoice, Formats, TableArgs};
use super::values::symmetry;
use crate::jobs::Demand;
use crate::report::{Columns, Format, Report, Shows, Style};

// The flags that all of these commands have.
#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub threads: ThreadArgs,
    /// Write the results to a file, which appears only when it is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Replace FILE even if it holds puzzles, and with --into the results of other sources
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    #[command(flatten)]
    pub messages: MessageArgs,
}

impl RunArgs {
    /// A report in the format of `choice`, or else in `text`, as a file or a pipe gets it.
    pub fn report(
        &self,
        choice: FormatChoice,
        shows: Shows,
        demand: Demand,
        columns: Columns,
    ) -> Report {
        Report {
            format: choice.format.unwrap_or(Format::Text),
            shows,
            demand,
            columns,
            dialect: choice.dialect,
            style: Style::default(),
            usual_rules: self.search.usual_rules(),
            has_times: true,
            has_colour: false,
            terminal: None,
        }
    }
}

#[derive(Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_parser = Formats::REPORT.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    #[command(flatten)]
    pub table: TableArgs,
    /// Draw the distribution of times, or for rate of ratings
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    /// Add percentiles, histograms and the slowest puzzles to the summary
    #[arg(long, help_heading = "Messages")]
    stats: bool,
    /// The number of slowest puzzles; implies --stats [default: 10]
    #[arg(long, value_name = "N", help_heading = "Messages")]
    top: Option<usize>,
}

impl ReportArgs {
    /// If statistics are wanted, the number of slowest puzzles in them.
    pub fn top(&self) -> Option<usize> {
        self.top.or(self.stats.then_some(10))
    }
}

#[derive(Args)]
pub struct EngineArgs {
    /// The search
    #[arg(long, default_value = "simd", value_parser = super::values::algorithm())]
    #[arg(help_heading = "Timing")]
    engine: Algorithm,
    /// Time each puzzle alone, rather than as its share of a batch
    #[arg(long, help_heading = "Timing")]
    isolate: bool,
    /// Solve each puzzle N times, and report its least time
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Timing")]
    repeat: NonZeroU32,
}

impl EngineArgs {
    pub fn settings(&self, search: &SearchArgs, backend: Backend) -> Settings {
        let timing = if self.isolate { Timing::Isolated } else { Timing::Shared };
        Settings { algorithm: self.engine, timing, repeat: self.repeat, ..search.settings(backend) }
    }
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Stop at any one solution, with no proof that it is unique
    #[arg(long, help_heading = "Solving")]
    pub first: bool,
    /// Write a solution file for each input file: DIR/q1.solution.txt for q1.txt
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub into: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("edits").multiple(true))]
pub struct CheckArgs {
    /// Also require that no clue can be removed
    #[arg(long, group = "edits", help_heading = "Checking")]
    pub minimal: bool,
    /// Say how to mend each failure: which clues to change, remove or add
    #[arg(long, group = "edits", help_heading = "Checking")]
    pub suggest: bool,
    /// With --minimal or --suggest: remove and add clues in the groups of this pattern
    #[arg(long, value_name = "KIND", requires = "edits")]
    #[arg(value_parser = symmetry(), help_heading = "Checking")]
    pub symmetry: Option<Symmetry>,
    /// Also require that no puzzle is an earlier one, plain or disguised
    #[arg(long, help_heading = "Checking")]
    pub duplicates: bool,
    /// Also require that every puzzle comes with its answer
    #[arg(long, help_heading = "Checking")]
    pub require_answers: bool,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Stop counting a puzzle at N solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000, help_heading = "Solving")]
    pub limit: u64,
}

#[derive(Args)]
pub struct RateArgs {
    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(Args)]
pub struct EnumerateArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Cut a puzzle's list after N solutions; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1000, help_heading = "Solving")]
    pub limit: u64,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_parser = Formats::SOLUTIONS.parser(), help_heading = "Output")]
    pub format: Option<Format>,
    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Give only the next N steps, each with its reason
    #[arg(long, value_name = "N", help_heading = "Solving")]
    pub steps: Option<NonZeroU64>,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_parser = Formats::STEPS.parser(), help_heading = "Output")]
    pub format: Option<Format>,
}
