//! Options, read as the command reads its flags.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use numplace::{RuleChoice, Rules, Size, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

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
pub fn rules(names: Option<&str>) -> PyResult<(RuleChoice, Option<Rules>)> {
    let choice: Option<RuleChoice> = names.map(|names| named("rules", names)).transpose()?;
    Ok((choice.unwrap_or_default(), choice.map(RuleChoice::first_rules)))
}

pub fn solver(choice: RuleChoice, seconds: Option<f64>) -> PyResult<Solver> {
    Ok(Solver::from(choice).timeout(timeout(seconds)?))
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
