//! Rating.

use numplace::{Difficulty, Opening, PuzzleOutcome, Rater, Rating, UnratedPuzzle};
use numpy::PyArray1;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::Column;
use crate::batch::Batch;
use crate::labels::{Labels, Names, names};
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

pub fn to_float(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn to_floats(py: Python<'_>, ratings: impl Iterator<Item = Option<Rating>>) -> Column<'_, f64> {
    PyArray1::from_iter(py, ratings.map(|rating| rating.map_or(f64::NAN, to_float)))
}

pub fn rater(batch: &Batch, timeout: Option<f64>) -> PyResult<Rater> {
    Rater::check_size(batch.size).map_err(|error| value_error(format_args!("size: {error}")))?;
    Ok(Rater::from(batch.choice).timeout(options::timeout(timeout)?))
}

/// The status of a puzzle that was given to the rater. `Ok` says whether the rater finished.
pub fn status(rated: Result<bool, &UnratedPuzzle>) -> &'static str {
    match rated {
        Ok(true) => "unique",
        Err(UnratedPuzzle::Outcome(outcome)) => outcome.name(),
        _ => PuzzleOutcome::Timeout.name(),
    }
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
        let rated = rater.clone().cancel_on(part.cancel).rate_puzzles(part.puzzles);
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
        let rater = rater.clone().cancel_on(part.cancel);
        let rated: Vec<_> =
            part.puzzles.par_iter().with_max_len(1).map(|it| rater.rate_opening(it)).collect();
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
