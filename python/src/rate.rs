//! Rating and explaining.

use numplace::{
    Candidate, Cell, Difficulty, Explanation, Rater, Rating, RuleChoice, Step, Unrated,
};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use rayon::prelude::*;

use crate::batch::{Column, Grids, Names, in_parts, names};
use crate::options;
use crate::status::Status;

/// The ratings, the levels and the techniques.
pub type Difficulties<'py> = (Column<'py, f64>, Names<'py>, Names<'py>);

/// An absent difficulty is NaN and `None`.
pub fn to_columns<'py>(
    py: Python<'py>,
    difficulties: impl ExactSizeIterator<Item = Option<Difficulty>> + Clone,
) -> PyResult<Difficulties<'py>> {
    let ratings = difficulties.clone().map(|difficulty| Some(difficulty?.rating));
    Ok((
        PyArray1::from_iter(py, ratings.clone().map(|rating| rating.map_or(f64::NAN, to_float))),
        names(py, ratings.map(|rating| rating.map(Rating::level)))?,
        names(py, difficulties.map(|difficulty| difficulty?.technique))?,
    ))
}

fn to_float(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn rater(rules: &str, timeout: Option<f64>) -> PyResult<Rater> {
    let choice: RuleChoice = options::named("rules", rules)?;
    Ok(Rater::from(choice).timeout(options::timeout(timeout)?))
}

/// The statuses and the difficulties.
#[pyfunction]
pub fn rate_batch<'py>(
    grids: Grids<'py>,
    rules: &str,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Difficulties<'py>)> {
    let (py, rater) = (grids.py(), rater(rules, timeout)?);
    let keep = |rated: Result<Difficulty, Unrated>| match rated {
        Ok(difficulty) if difficulty.is_exact => (Status::Unique, Some(difficulty)),
        Ok(lower_bound) => (Status::Timeout, Some(lower_bound)),
        Err(unrated) => (Status::of(&unrated.outcome()), None),
    };
    let results = in_parts(grids, threads, |part, _, cancel| {
        rater.clone().cancel_on(cancel).rate_batch(part).into_iter().map(keep).collect()
    })?;
    Ok((
        names(py, results.iter().map(|&(status, _)| Some(status)))?,
        to_columns(py, results.iter().map(|&(_, difficulty)| difficulty))?,
    ))
}

/// The fields of `numplace.Step`. They are tuples, which Python's garbage collector learns to skip:
/// walking millions of lists would keep Ctrl-C waiting.
fn to_fields<'py>(py: Python<'py>, step: &Step) -> PyResult<Bound<'py, PyTuple>> {
    let indices = |cell: &Cell| (cell.row() - 1, cell.column() - 1);
    let with_digit = |Candidate { cell, digit }: &Candidate| {
        let (row, column) = indices(cell);
        (row, column, *digit)
    };
    let fields = (
        to_float(step.rating()),
        PyString::intern(py, step.technique().name()),
        PyTuple::new(py, step.cells().iter().map(indices))?,
        PyTuple::new(py, step.placements().iter().map(with_digit))?,
        PyTuple::new(py, step.removals().iter().map(with_digit))?,
        step.to_string(),
    );
    fields.into_pyobject(py)
}

/// For each puzzle, its status and its first steps.
#[pyfunction]
pub fn explain_batch<'py>(
    grids: Grids<'py>,
    rules: &str,
    most_steps: Option<usize>,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<Bound<'py, PyList>> {
    let (py, rater) = (grids.py(), rater(rules, timeout)?);
    let walk = |explained: Result<Explanation, Unrated>| match explained {
        Ok(mut path) => {
            let steps: Vec<Step> = path.by_ref().take(most_steps.unwrap_or(usize::MAX)).collect();
            let is_whole = path.is_finished() || Some(steps.len()) == most_steps;
            (if is_whole { Status::Unique } else { Status::Timeout }, steps)
        }
        Err(unrated) => (Status::of(&unrated.outcome()), Vec::new()),
    };
    let results = in_parts(grids, threads, |part, _, cancel| {
        let explained = rater.clone().cancel_on(cancel).explain_batch(part);
        explained.into_par_iter().with_max_len(1).map(walk).collect()
    })?;
    let list = PyList::empty(py);
    for (status, steps) in results {
        py.check_signals()?;
        let steps: PyResult<Vec<_>> = steps.iter().map(|step| to_fields(py, step)).collect();
        list.append((status.to_string(), steps?))?;
    }
    Ok(list)
}
