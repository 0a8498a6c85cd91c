//! The groups of flags that several commands share, and what they mean to the library.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use globset::{Glob, GlobSetBuilder};
use numplace::internal::{
    Algorithm, Backend, Dialect, Engine, Format, RuleChoice, STDIN, Sources, Timing,
};
use numplace::{InputFormat, Rules};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::values::{RulesArg, all_cores, duration, thread_count};
use crate::failure::Failure;

/// The flags of every command that reads puzzles and reports on each.
#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// The search algorithm
    #[arg(long, value_enum, default_value_t, help_heading = "Solving")]
    pub engine: Algorithm,
    /// Worker threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(value_parser = thread_count, help_heading = "Solving")]
    pub threads: Option<usize>,
    /// The layout of the results [default: by the extension of FILE, else text]
    #[arg(short, long, value_enum, help_heading = "Output")]
    pub format: Option<Format>,
    /// Write the results to a file, which appears only when it is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub csv: CsvArgs,
    /// Draw the distribution of times
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    /// Add a histogram of times and the ten slowest puzzles to the summary
    #[arg(long, help_heading = "Messages")]
    pub stats: bool,
    #[command(flatten)]
    pub messages: MessageArgs,
}

#[derive(Args)]
pub struct InputArgs {
    /// Files and folders, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// In folders, read only the files that match; may be repeated
    #[arg(long, value_name = "PATTERN", help_heading = "Input")]
    glob: Vec<Glob>,
    /// The layout of the input
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, help_heading = "Input")]
    input_format: InputFormat,
}

impl InputArgs {
    pub fn sources(self) -> Result<Sources, Failure> {
        let mut globs = GlobSetBuilder::new();
        for glob in self.glob {
            globs.add(glob);
        }
        Ok(Sources {
            paths: if self.paths.is_empty() { vec![STDIN.into()] } else { self.paths },
            globs: globs.build().map_err(Failure::usage)?,
            format: self.input_format,
            is_report: numplace::internal::is_own_report,
            ..Sources::default()
        })
    }
}

#[derive(Args)]
pub struct SearchArgs {
    /// The rules; auto tries diagonal, then classic [default: diagonal, or x]
    #[arg(short, long, value_enum, help_heading = "Solving")]
    rules: Option<RulesArg>,
    /// Give up on a puzzle after this long; 0 for never
    #[arg(long, value_name = "TIME", default_value = "10s")]
    #[arg(value_parser = duration, help_heading = "Solving")]
    timeout: Duration,
    /// Time each puzzle alone, rather than as its share of a batch
    #[arg(long, help_heading = "Solving")]
    isolate: bool,
}

impl SearchArgs {
    pub fn rules(&self) -> RulesArg {
        self.rules.unwrap_or(RulesArg::Diagonal)
    }

    pub fn choice(&self) -> RuleChoice {
        match self.rules {
            None => RuleChoice::Assumed,
            Some(RulesArg::Auto) => RuleChoice::Auto,
            Some(RulesArg::Diagonal | RulesArg::Classic) => RuleChoice::Stated,
        }
    }

    pub fn engine(&self, algorithm: Algorithm, backend: Backend) -> Engine {
        Engine {
            rules: if self.rules() == RulesArg::Classic { Rules::Classic } else { Rules::Diagonal },
            algorithm,
            backend,
            preferred_timing: if self.isolate { Timing::Isolated } else { Timing::Shared },
            timeout: self.timeout,
        }
    }
}

#[derive(Args)]
pub struct CsvArgs {
    /// Write CSV that a spreadsheet opens intact
    #[arg(long, help_heading = "Output")]
    excel: bool,
    /// Leave out the CSV header, to join reports
    #[arg(long, help_heading = "Output")]
    pub no_header: bool,
}

impl CsvArgs {
    pub fn dialect(&self) -> Dialect {
        if self.excel { Dialect::Excel } else { Dialect::Plain }
    }

    /// The format that is `stated`, or else implied by `--excel` or by the output's extension.
    pub fn format(
        &self,
        stated: Option<Format>,
        output: Option<&PathBuf>,
    ) -> Result<Option<Format>, Failure> {
        match stated.or_else(|| Format::of_file(output?)) {
            None | Some(Format::Csv) if self.excel => Ok(Some(Format::Csv)),
            Some(_) if self.excel => {
                Err(Failure::usage("--excel writes CSV, but another format was asked for"))
            }
            format => Ok(format),
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct MessageArgs {
    /// Print only problems: no progress and no summary
    #[arg(short, long, help_heading = "Messages")]
    pub quiet: bool,
    /// List the skipped files, and every problem rather than the first 50
    #[arg(short, long, help_heading = "Messages")]
    pub verbose: bool,
}

/// A pool of this many threads, or of one for each core.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool, Failure> {
    Ok(ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(all_cores)).build()?)
}
