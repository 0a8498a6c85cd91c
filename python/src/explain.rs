//! Explaining.

use numplace::{Candidate, Explanation, Link, Step, UnratedPuzzle};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use rayon::prelude::*;

use crate::arrays::{candidate, indices};
use crate::batch::Batch;
use crate::rate::{rater, status, to_float};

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
    let walk = |explained: Result<Explanation, UnratedPuzzle>| match explained {
        Ok(mut path) => {
            let steps: Vec<Step> = path.by_ref().take(most_steps.unwrap_or(usize::MAX)).collect();
            (status(Ok(path.is_finished() || Some(steps.len()) == most_steps)), steps)
        }
        Err(unrated) => (status(Err(&unrated)), Vec::new()),
    };
    let parts: Vec<Vec<(&str, Vec<Step>)>> =
        batch.in_parts_of(py, start..stop, threads, |part| {
            let explained = rater.clone().cancel_on(part.cancel).explain_puzzles(part.puzzles);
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
