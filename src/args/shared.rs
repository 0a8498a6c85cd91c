//! The flags about searching and messages, which most commands share.

use std::time::Duration;

use clap::Args;
use numplace::{Backend, Goal, Rater, Rule, RuleChoice, Rules, Settings, Transform};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::input::InputArgs;
use super::values::{RuleChoiceParser, all_cores, duration, thread_count};
use crate::console::{LogOptions, ProblemsShown};
use crate::failure::Failure;
use crate::jobs::{CanonicalNeed, Demand, Examine, Rate, Solving};
use crate::report::Columns;
use crate::sources::Sources;
use crate::stats::Measures;

#[derive(Args)]
pub struct SearchArgs {
    /// The rules, joined by +: diagonal (or x), classic, windoku, percent, disjoint, asterisk,
    /// centre-dot, girandola, anti-knight, anti-king, jigsaw, killer. auto tries diagonal, then classic
    /// [default: a record's own, else diagonal]
    #[arg(short, long, value_parser = RuleChoiceParser, hide_possible_values = true)]
    #[arg(help_heading = "Solving")]
    rules: Option<RuleChoice>,
    /// Give up on a puzzle after this long; 0 for never
    #[arg(long, value_name = "TIME", default_value = "10s")]
    #[arg(value_parser = duration, help_heading = "Solving")]
    pub timeout: Duration,
}

impl SearchArgs {
    /// The rules that win over a record's own. Under `auto`, a record keeps its own.
    pub fn rules(&self) -> Option<Rules> {
        if let Some(RuleChoice::Fixed(rules)) = self.rules { Some(rules) } else { None }
    }

    pub fn is_auto(&self) -> bool {
        self.rules == Some(RuleChoice::Auto)
    }

    pub fn assumes_rules(&self) -> bool {
        self.rules.is_none()
    }

    /// The search that settles the rules of puzzles, or confirms assumed ones, if that is needed.
    pub fn solving_for_rules(&self, backend: Backend) -> Option<Solving> {
        let is_needed: bool = self.is_auto() || self.assumes_rules();
        is_needed.then(|| Solving::new(self.settings(backend), Goal::Any))
    }

    /// The rules of a record that names none. Under `auto`, they depend on the puzzle.
    pub fn usual_rules(&self) -> Option<Rules> {
        (!self.is_auto()).then(|| self.rules().unwrap_or(Rules::Diagonal))
    }

    /// The sources of `input`, whose records get these rules. Fails if a size lacks a rule.
    pub fn sources(&self, input: &InputArgs) -> Result<Sources, Failure> {
        // A size that has no boxes still has jigsaws, and any record may bring its regions.
        let rules: Rules = self.rules().unwrap_or_default().with(Rule::Jigsaw);
        input.sizes().iter().try_for_each(|size| rules.check(size)).map_err(Failure::usage)?;
        input.sources(self.rules())
    }

    /// Refuses a `job` that needs what these rules, or the sizes of `input`, do not have.
    pub fn check_job(&self, input: &InputArgs, job: &Examine) -> Result<(), Failure> {
        let rules: Rules = self.rules().unwrap_or_default();
        for size in input.sizes().iter() {
            if job.requires_rateable {
                Rater::check(size, rules).map_err(Failure::usage)?;
            }
            if job.finds_canonical() {
                Transform::check(size, rules).map_err(Failure::usage)?;
            }
        }
        Ok(())
    }

    /// The solver's settings. Each puzzle carries its own rules, so only `--rules auto` matters here.
    pub fn settings(&self, backend: Backend) -> Settings {
        let choice: RuleChoice = match self.usual_rules() {
            Some(rules) => rules.into(),
            None => RuleChoice::Auto,
        };
        Settings { choice, timeout: self.timeout, backend, ..Settings::default() }
    }

    /// A job that searches, and then finds what `columns` need.
    pub fn job(&self, settings: Settings, goal: Goal, columns: &Columns) -> Examine {
        let rate = Rate { finds_opening: columns.need_opening(), ..Rate::new(self.timeout) };
        Examine {
            search: Some(Solving::new(settings, goal)),
            rate: columns.need_rating().then_some(rate),
            requires_rateable: columns.need_rating(),
            canonical: CanonicalNeed::of(columns.need_canonical(), false),
            ..Examine::default()
        }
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
    pub verbose: bool,
    /// Fail if there is any notice, such as one about a puzzle in a comment
    #[arg(long, help_heading = "Messages")]
    pub strict: bool,
}

impl MessageArgs {
    /// A log that lists the records that fall short of `demand`.
    pub fn log_options(self, demand: Demand) -> LogOptions {
        LogOptions {
            demand,
            problems: ProblemsShown::OnlyByLog,
            is_quiet: self.quiet,
            is_verbose: self.verbose,
            is_strict: self.strict,
            measures: Measures::default(),
        }
    }
}

/// A pool of this many threads, or of one for each core.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool, Failure> {
    Ok(ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(all_cores)).build()?)
}
