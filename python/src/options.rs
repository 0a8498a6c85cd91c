//! Options, read as the command reads its flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use numplace::{Level, Puzzle, Rating, RuleChoice, RuleSet, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::written::{Written, to_regions};

/// The puzzle of a call that takes one, and then its `size`, `rules` and `regions`.
#[derive(FromPyObject)]
pub struct Lone<'py>(Bound<'py, PyAny>, usize, Option<String>, Bound<'py, PyAny>);

impl Lone<'_> {
    pub fn settle(self) -> PyResult<(Puzzle, RuleChoice)> {
        let Self(puzzle, side, names, map) = self;
        let (size, (choice, rules)) = (size(side)?, rules(names.as_deref())?);
        let regions = to_regions(&map, size).map_err(naming(map.py(), "regions"))?;
        Ok((Written::parse(&puzzle, size)?.settle(rules, regions)?, choice))
    }
}

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Starts the message of a `ValueError` with the `place` of its cause.
pub fn naming(py: Python<'_>, place: impl Display) -> impl FnOnce(PyErr) -> PyErr {
    move |error| match error.is_instance_of::<PyValueError>(py) {
        true => value_error(format_args!("{place}: {}", error.value(py))),
        false => error,
    }
}

pub fn size(side: usize) -> PyResult<Size> {
    Size::new(side).ok_or_else(|| value_error(format_args!("size: {side} is not from 4 to 16")))
}

/// How to make a solver, and the rules to give each puzzle. With no names, a puzzle keeps its own.
pub fn rules(names: Option<&str>) -> PyResult<(RuleChoice, Option<RuleSet>)> {
    match names {
        Some(name) if name.parse() == Ok(RuleChoice::Auto) => {
            Ok((RuleChoice::Auto, Some(RuleSet::DIAGONAL)))
        }
        _ => Ok((RuleChoice::default(), names.map(|names| named("rules", names)).transpose()?)),
    }
}

/// The value that `text` names. An error starts with the name of the `option`.
pub fn named<T: FromStr<Err: Display>>(option: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format_args!("{option}: {error}")))
}

/// Neither 0 nor `None` sets a limit.
pub fn timeout(seconds: Option<f64>) -> PyResult<Duration> {
    match seconds {
        None | Some(0.0) => Ok(Duration::MAX),
        Some(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Some(other) => {
            Err(value_error(format_args!("timeout: {other} is not a number of seconds")))
        }
    }
}

/// A level, a rating, or a range between two of them. Either end of a range may be open.
pub fn difficulty(text: &str) -> PyResult<RangeInclusive<Rating>> {
    let (lowest, highest) = text.split_once("..").unwrap_or((text, text));
    let ratings = *stretch(lowest)?.start()..=*stretch(highest)?.end();
    if text.is_empty() || ratings.is_empty() {
        return Err(value_error(format_args!("difficulty: {text:?} holds no rating")));
    }
    Ok(ratings)
}

/// The ratings that one end of a range stands for.
fn stretch(end: &str) -> PyResult<RangeInclusive<Rating>> {
    match end.chars().next() {
        None => Ok(Rating::MIN..=Rating::MAX),
        Some('a'..='z' | 'A'..='Z') => named("difficulty", end).map(Level::ratings),
        Some(_) => named("difficulty", end).map(|rating| rating..=rating),
    }
}
