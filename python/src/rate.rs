//! Rating and explaining.

use std::borrow::Cow;

use numplace::{
    Candidate, Difficulty, Explanation, Link, Opening, Puzzle, Rater, Rating, Rules, Status, Step,
    Unrated,
};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use rayon::prelude::*;

use crate::arrays::{Column, Labels, Names, candidate, indices, names};
use crate::batch::{Batch, Part};
use crate::options::{self, value_error};

/// The ratings, the levels and the techniques.
pub type Difficulties<'py> = (Column<'py, f64>, Names<'py>, Names<'py>);

/// An absent difficulty is NaN and `None`.
pub fn to_columns<'py>(
    py: Python<'py>,
    difficulties: impl Iterator<Item = Option<Difficulty>> + Clone,
) -> PyResult<Difficulties<'py>> {
    let ratings = difficulties.clone().map(|difficulty| Some(difficulty?.rating));
    let levels: Labels = ratings.clone().map(|rating| Some(rating?.level().name())).collect();
    let techniques: Labels =
        difficulties.map(|difficulty| Some(difficulty?.technique?.name())).collect();
    Ok((to_floats(py, ratings), names(py, [&levels])?, names(py, [&techniques])?))
}

fn to_float(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn to_floats(py: Python<'_>, ratings: impl Iterator<Item = Option<Rating>>) -> Column<'_, f64> {
    PyArray1::from_iter(py, ratings.map(|rating| rating.map_or(f64::NAN, to_float)))
}

fn rater(batch: &Batch, timeout: Option<f64>) -> PyResult<Rater> {
    Rater::check(batch.size, Rules::Classic)
        .map_err(|error| value_error(format_args!("size: {error}")))?;
    Ok(Rater::from(batch.choice).timeout(options::timeout(timeout)?))
}

/// The puzzles of a part, if the scale applies to them all.
fn rateable<'a>(part: &Part<'a>) -> PyResult<Cow<'a, [Puzzle]>> {
    let puzzles: Cow<'a, [Puzzle]> = part.puzzles()?;
    for (index, puzzle) in (part.first..).zip(&*puzzles) {
        Rater::check(puzzle.size(), puzzle.rules())
            .map_err(|error| value_error(format_args!("puzzles[{index}]: {error}")))?;
    }
    Ok(puzzles)
}

/// The status of a puzzle that was given to the rater. `Ok` says whether the rater finished.
fn status(rated: Result<bool, &Unrated>) -> &'static str {
    match rated {
        Ok(true) => Status::Unique,
        Err(Unrated::Outcome(outcome)) => outcome.status(),
        _ => Status::Timeout,
    }
    .name()
}

/// The statuses and the difficulties.
#[pyfunction]
pub fn rate_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Difficulties<'py>)> {
    let rater = rater(batch, timeout)?;
    let parts: Vec<(Labels, Vec<Option<Difficulty>>)> = batch.in_parts(py, threads, |part| {
        let rated = rater.clone().cancel_on(part.cancel).rate_batch(&rateable(part)?);
        let statuses = rated.iter().map(|it| status(it.as_ref().map(|it| it.is_exact))).collect();
        Ok((statuses, rated.into_iter().map(Result::ok).collect()))
    })?;
    Ok((
        names(py, parts.iter().map(|(statuses, _)| statuses))?,
        to_columns(py, parts.iter().flat_map(|(_, difficulties)| difficulties).copied())?,
    ))
}

/// The statuses, the ratings up to the first placement, and those of the first step.
#[pyfunction]
pub fn rate_opening_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Column<'py, f64>, Column<'py, f64>)> {
    let rater = rater(batch, timeout)?;
    let parts: Vec<(Labels, Vec<Option<Opening>>)> = batch.in_parts(py, threads, |part| {
        let rated = rater.clone().cancel_on(part.cancel).opening_batch(&rateable(part)?);
        let statuses = rated.iter().map(|it| status(it.as_ref().map(|it| it.is_exact))).collect();
        Ok((statuses, rated.into_iter().map(Result::ok).collect()))
    })?;
    let openings = parts.iter().flat_map(|(_, openings)| openings).map(Option::as_ref);
    Ok((
        names(py, parts.iter().map(|(statuses, _)| statuses))?,
        to_floats(py, openings.clone().map(|opening| Some(opening?.first_placement))),
        to_floats(py, openings.map(|opening| Some(opening?.first_step))),
    ))
}

/// The fields of `numplace.Step`. They are tuples, which Python's garbage collector learns to skip:
/// walking millions of lists would keep Ctrl-C waiting.
fn to_fields<'py>(py: Python<'py>, step: &Step) -> PyResult<Bound<'py, PyTuple>> {
    let with_digit = |it: &Candidate| candidate(it.cell, it.digit);
    let link = |link: &Link| {
        let (row, column, digit) = with_digit(&link.candidate);
        let nested = link.nested.as_ref().map(|step| to_fields(py, step)).transpose()?;
        Ok((row, column, digit, link.is_on, PyTuple::new(py, &link.premises)?, nested))
    };
    let chain =
        |links: &Vec<Link>| PyTuple::new(py, links.iter().map(link).collect::<PyResult<Vec<_>>>()?);
    let fields = (
        to_float(step.rating()),
        PyString::intern(py, step.technique().name()),
        PyTuple::new(py, step.cells().iter().copied().map(indices))?,
        PyTuple::new(py, step.placements().iter().map(with_digit))?,
        PyTuple::new(py, step.removals().iter().map(with_digit))?,
        step.to_string(),
        PyTuple::new(py, step.links().iter().map(chain).collect::<PyResult<Vec<_>>>()?)?,
    );
    fields.into_pyobject(py)
}

/// For each puzzle from index `start` up to `stop`, its status and its first steps.
#[pyfunction]
pub fn explain_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    start: usize,
    stop: usize,
    most_steps: Option<usize>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<Bound<'py, PyList>> {
    let rater = rater(batch, timeout)?;
    let walk = |explained: Result<Explanation, Unrated>| match explained {
        Ok(mut path) => {
            let steps: Vec<Step> = path.by_ref().take(most_steps.unwrap_or(usize::MAX)).collect();
            (status(Ok(path.is_finished() || Some(steps.len()) == most_steps)), steps)
        }
        Err(unrated) => (status(Err(&unrated)), Vec::new()),
    };
    let parts: Vec<Vec<(&str, Vec<Step>)>> =
        batch.in_parts_of(py, start..stop, threads, |part| {
            let explained = rater.clone().cancel_on(part.cancel).explain_batch(&rateable(part)?);
            Ok(explained.into_par_iter().with_max_len(1).map(walk).collect())
        })?;
    let list = PyList::empty(py);
    for (status, steps) in parts.into_iter().flatten() {
        py.check_signals()?;
        let steps: PyResult<Vec<_>> = steps.iter().map(|step| to_fields(py, step)).collect();
        list.append((status, steps?))?;
    }
    Ok(list)
}
