//! The `compare` command.

use std::fs::File;
use std::io;
use std::path::Path;

use numplace::Size;

use crate::args::{CompareArgs, Formats};
use crate::compare::{Comparison, ComparisonReport, LoadedReport, Measure, plot_comparison};
use crate::console::{say, write_patiently};
use crate::failure::{Exit, Failure};
use crate::output::{self, Existing, Output};
use crate::report::{Dialect, Format};
use crate::sources::{STDIN, SourceName, Sources};

pub fn compare(args: &CompareArgs) -> Result<Exit, Failure> {
    let format = Formats::MEASUREMENTS.choose(args.format, args.output.as_deref())?;
    let format = format.unwrap_or(if args.output.is_some() { Format::Csv } else { Format::Text });
    let mut sources =
        Sources { paths: vec![args.old.clone(), args.new.clone()], ..Sources::default() };
    let existing = Existing::for_report(args.force);
    output::check_plot(args.plot.as_deref(), args.output.as_deref(), existing, &mut sources)?;
    let mut output = Output::open(args.output.as_deref(), existing, &mut sources)?;
    drop(sources);

    let (old, new) = rayon::join(|| load(&args.old, args.size), || load(&args.new, args.size));
    let comparison = Comparison::new(old?, new?);
    let excess = excess(args, &comparison)?;
    let has_gaps = args.strict && !comparison.is_complete();
    let misruled = comparison.misruled();
    let is_unmatched: bool = misruled.is_some_and(|pair| !pair.is_paired());
    let exit =
        Exit::negative_if(comparison.has_changed() || excess.is_some() || has_gaps || is_unmatched);
    output.on_closed_pipe = exit;

    let names = [&args.old, &args.new].map(|path| SourceName::new(path));
    let report =
        ComparisonReport { comparison: &comparison, names, measure: args.by, top: args.top };
    let words = report.to_string();
    if format == Format::Text {
        output.write(words.as_bytes());
    } else {
        report.table(Dialect::of(format), |rows| output.write(rows));
        match output.is_stdout() {
            true => say(words.trim_end()),
            false => drop(write_patiently(io::stdout(), words.as_bytes())),
        }
    }
    output.finish()?;
    if let Some(path) = &args.plot {
        output::write_file(path, plot_comparison(&report).as_bytes())?;
    }
    excess.into_iter().for_each(say);
    if let Some(pair) = misruled {
        say(format_args!(
            "numplace: a report has diagonal rules for a puzzle that suits only classic rules; make \
             both with the same --rules:\n  {}",
            pair.either.puzzle_text()
        ));
    }
    if has_gaps {
        say("numplace: --strict needs the same puzzles and columns of verdicts in both reports");
    }
    Ok(exit)
}

fn load(path: &Path, size: Option<Size>) -> Result<LoadedReport, Failure> {
    let loaded = match path.as_os_str() == STDIN {
        true => LoadedReport::load(io::stdin(), size),
        false => {
            File::open(path).map_err(Into::into).and_then(|file| LoadedReport::load(file, size))
        }
    };
    loaded.map_err(|error| Failure::usage(format!("{}: {error}", SourceName::new(path))))
}

/// What to say if the total grew by more than `--fail-over` allows.
fn excess(args: &CompareArgs, comparison: &Comparison) -> Result<Option<String>, Failure> {
    let Some(ratio) = comparison.total_ratio(args.by) else {
        if args.by == Measure::Time && args.fail_over.is_none() {
            return match comparison.pairs() > 0 && comparison.verdict_columns().next().is_none() {
                true => Err(Failure::usage(
                    "there is nothing to compare: the reports share no status, solution, count, \
                     rating or time_ns",
                )),
                false => Ok(None),
            };
        }
        let column = args.by.column().name();
        return Err(Failure::usage(format!(
            "no puzzle has a value for {column} in both reports; make them from the same puzzles, \
             with --columns +{column}"
        )));
    };
    let (growth, measure) = (100.0 * ratio - 100.0, args.by);
    let exceeded = args.fail_over.filter(|allowed| ratio > (100.0 + allowed) / 100.0);
    Ok(exceeded.map(|allowed| {
        format!("numplace: the total {measure} grew by {growth:.1}%, which is over {allowed}%")
    }))
}
