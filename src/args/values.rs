//! The values that flags take.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use numplace::{Algorithm, InputFormat, Rating, Rule, RuleChoice, Rules, Size, Status, Symmetry};

const AUTO: &str = "auto";

/// Parses one of some choices, each of which has a name and a line of help.
fn described<T>(
    choices: &'static [(T, &'static str, &'static str)],
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let values = choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|name| {
        choices
            .iter()
            .find(|choice| choice.1 == name)
            .map(|choice| choice.0)
            .ok_or("no such choice")
    })
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    use Algorithm::{Backtrack, Simd, Singles};
    described(
        const {
            &[
                (Simd, Simd.name(), "Many search nodes at a time, across vector lanes"),
                (Singles, Singles.name(), "Backtracking with naked singles"),
                (Backtrack, Backtrack.name(), "Backtracking without propagation"),
            ]
        },
    )
}

pub fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    use InputFormat::{Auto, Csv, Grid, Jsonl, Line, Numplace};
    described(&[
        (Auto, "auto", "Any of the others, told apart by content"),
        (Numplace, "numplace", "Nine rows of nine characters, with `;` comments and no titles"),
        (Line, "line", "A puzzle on every line that is not empty or a comment"),
        (Grid, "grid", "Nine rows in any layout, with or without titles"),
        (Csv, "csv", "Sheets and tables, delimited by commas, semicolons or tabs"),
        (Jsonl, "jsonl", "JSON Lines, or a JSON document"),
    ])
}

/// Parses `auto`, or rule names joined by `+`. Unlike a plain function, it gives completions.
#[derive(Clone)]
pub struct RuleChoiceParser;

impl TypedValueParser for RuleChoiceParser {
    type Value = RuleChoice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<RuleChoice, clap::Error> {
        str::parse::<RuleChoice>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = [AUTO, Rules::Classic.name()].into_iter().chain(Rule::all().map(Rule::name));
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    let value = |it: Symmetry| PossibleValue::new(it.name()).aliases(it.aliases());
    PossibleValuesParser::new(Symmetry::ALL.map(value)).try_map(|name| name.parse::<Symmetry>())
}

/// A status that plain `check` can give to a puzzle.
pub fn puzzle_status() -> impl TypedValueParser<Value = Status> {
    use Status::{Conflict, Multiple, Timeout, Unique, Unsolvable, WrongAnswer};
    let names = [Unique, Multiple, Unsolvable, Conflict, WrongAnswer, Timeout].map(Status::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Status>())
}

/// A number of clues, or a range that includes both ends, either of which may be left out.
pub fn clue_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    const MOST: usize = Size::MAX.cells();
    let number = |end: &str| end.parse().ok().filter(|&clues: &usize| clues <= MOST);
    let or = |end: &str, open: usize| if end.is_empty() { Some(open) } else { number(end) };
    let ends: Option<(usize, usize)> = match text.split_once("..") {
        Some((start, end)) => or(start, 0).zip(or(end.trim_start_matches('='), MOST)),
        None => number(text).map(|clues| (clues, clues)),
    };
    match ends {
        Some((start, end)) if start <= end => Ok(start..=end),
        Some(_) => Err("the range ends before it starts".to_owned()),
        None => Err(format!("write a number from 0 to {MOST}, or a range such as 17..24")),
    }
}

/// A range whose ends are levels or ratings.
pub fn difficulty(text: &str) -> Result<RangeInclusive<Rating>, String> {
    Rating::parse_range(text).map_err(|error| error.to_string())
}

/// A number of percent, with or without its sign.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    percent.filter(|it| it.is_finite() && *it >= 0.0).ok_or("write a percentage such as 10%")
}

/// A time such as `250ms`, or a number of seconds. Zero means no limit.
pub fn duration(text: &str) -> Result<Duration, String> {
    let time = match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds < 1e-9 => Duration::from_nanos(1),
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())?,
        Err(_) => {
            humantime::parse_duration(text).map_err(|_| "write a time such as 250ms, 10s or 2m")?
        }
    };
    Ok(if time.is_zero() { Duration::MAX } else { time })
}

/// A number of threads. Zero means all cores.
pub fn thread_count(text: &str) -> Result<usize, String> {
    const MOST: usize = 1024;
    match text.parse::<usize>() {
        Ok(0) => Ok(all_cores()),
        Ok(count @ ..=MOST) => Ok(count),
        _ => Err(format!("write a number from 1 to {MOST}, or 0 for all cores")),
    }
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
