//! Options, read as the command reads its flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use numplace::{Level, Rating};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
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
