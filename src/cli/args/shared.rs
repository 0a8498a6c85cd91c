//! The flags about searching and messages, which most commands share.

use std::time::Duration;

use clap::Args;
use numplace::RuleChoice;
use numplace_core::engine::{Backend, Goal, Settings};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::values::{all_cores, duration, rule_choice, thread_count};
use crate::cli::console::{LogOptions, ProblemsShown};
use crate::cli::failure::Failure;
use crate::jobs::Search;
use crate::report::Purpose;
use crate::stats::Ranking;

#[derive(Args)]
pub struct SearchArgs {
    /// The rules; auto tries diagonal, then classic [default: diagonal, or x]
    #[arg(short, long, value_parser = rule_choice(), help_heading = "Solving")]
    rules: Option<RuleChoice>,
    /// Give up on a puzzle after this long; 0 for never
    #[arg(long, value_name = "TIME", default_value = "10s")]
    #[arg(value_parser = duration, help_heading = "Solving")]
    pub timeout: Duration,
}

impl SearchArgs {
    pub fn choice(&self) -> RuleChoice {
        self.rules.unwrap_or_default()
    }

    pub fn assumes_rules(&self) -> bool {
        self.rules.is_none()
    }

    pub fn settings(&self, backend: Backend) -> Settings {
        Settings { choice: self.choice(), timeout: self.timeout, backend, ..Settings::default() }
    }

    pub fn search(&self, settings: Settings, goal: Goal) -> Search {
        let search = Search::new(settings, goal);
        if self.assumes_rules() { search.watching_for_classic() } else { search }
    }
}

#[derive(Args)]
pub struct ThreadArgs {
    /// Worker threads [default: all cores]
    #[arg(short = 'j', long = "threads", id = "threads", value_name = "N")]
    #[arg(value_parser = thread_count, help_heading = "Solving")]
    pub count: Option<usize>,
}

#[derive(Args, Clone, Copy)]
pub struct MessageArgs {
    /// Print only problems and notices: no progress and no summary
    #[arg(short, long, help_heading = "Messages")]
    pub quiet: bool,
    /// List the skipped files, and every problem rather than the first 50
    #[arg(short, long, help_heading = "Messages")]
    verbose: bool,
    /// Fail if there is any notice, such as one about a puzzle in a comment
    #[arg(long, help_heading = "Messages")]
    pub strict: bool,
}

impl MessageArgs {
    /// A log that lists the failures of `purpose`.
    pub fn log_options(self, purpose: Purpose) -> LogOptions {
        LogOptions {
            purpose,
            problems: ProblemsShown::OnlyByLog,
            is_quiet: self.quiet,
            is_verbose: self.verbose,
            is_strict: self.strict,
            top: None,
            ranking: Ranking::Time,
            assumes_rules: false,
        }
    }
}

/// A pool of this many threads, or of one for each core.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool, Failure> {
    Ok(ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(all_cores)).build()?)
}
