//! What the batch calls share: working on an array of grids in place, and columns of results.

use std::fmt::Display;

use numplace::{Cancel, Grid};
use numpy::{PyArray1, PyReadonlyArrayDyn, PyReadwriteArray3};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rayon::prelude::*;

use crate::options::value_error;
use crate::pool;

/// The grids that are taken out of the array at once: enough to keep the vector lanes full, and few
/// enough for the cache.
const PART: usize = 2048;

/// Filling this much of a column takes under a millisecond.
const BETWEEN_SIGNAL_CHECKS: usize = 1 << 16;

/// A contiguous array of shape (N, 9, 9) that the package made, and that a call may overwrite.
pub type Grids<'py> = PyReadwriteArray3<'py, u8>;

/// A value for each puzzle.
pub type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// A string or `None` for each puzzle.
pub type Names<'py> = Column<'py, Py<PyAny>>;

pub fn cells_of<'a>(grids: &'a mut Grids<'_>) -> PyResult<&'a mut [[u8; 81]]> {
    Ok(grids.as_slice_mut()?.as_chunks_mut().0)
}

/// Gives `work` each part of the grids and the index of its first, and joins the results. What
/// `work` leaves in a part is written back.
pub fn in_parts<T: Send>(
    mut grids: Grids<'_>,
    threads: usize,
    work: impl Fn(&mut [Grid], usize, &Cancel) -> Vec<T> + Sync,
) -> PyResult<Vec<T>> {
    let py = grids.py();
    let cells = cells_of(&mut grids)?;
    pool::run(py, threads, |cancel| {
        let work_on = |(number, cells): (usize, &mut [[u8; 81]])| {
            if cancel.is_cancelled() {
                return Ok(Vec::new());
            }
            let mut part = Vec::with_capacity(cells.len());
            for &digits in &*cells {
                part.push(Grid::try_from(digits).map_err(value_error)?);
            }
            let results = work(&mut part, number * PART, cancel);
            cells.iter_mut().zip(&part).for_each(|(cells, grid)| *cells = *grid.digits());
            Ok(results)
        };
        let parts = cells.par_chunks_mut(PART).enumerate().with_max_len(1);
        let results: Vec<Vec<T>> = parts.map(work_on).collect::<PyResult<_>>()?;
        Ok(results.into_iter().flatten().collect())
    })
}

/// Copies contiguous bytes into `grids`, and returns whether all were digits. On one thread, the
/// page faults of a copy would take longer than solving does on many.
#[pyfunction]
pub fn copy_digits(
    bytes: PyReadonlyArrayDyn<'_, u8>,
    mut grids: Grids<'_>,
    threads: usize,
) -> PyResult<bool> {
    let py = grids.py();
    let (source, target) = (bytes.as_slice()?, grids.as_slice_mut()?);
    pool::run(py, threads, |cancel| {
        let parts = source.par_chunks(PART * 81).zip(target.par_chunks_mut(PART * 81));
        Ok(parts.all(|(source, target)| {
            target.copy_from_slice(source);
            !cancel.is_cancelled() && target.iter().fold(0, |highest, &byte| byte.max(highest)) <= 9
        }))
    })
}

/// The names of some values. Equal values share one string, so an entry costs only a pointer.
pub fn names<'py, T: PartialEq + Display>(
    py: Python<'py>,
    values: impl ExactSizeIterator<Item = Option<T>>,
) -> PyResult<Names<'py>> {
    let mut known = vec![(None, py.None())];
    let mut column = Vec::with_capacity(values.len());
    for value in values {
        if column.len().is_multiple_of(BETWEEN_SIGNAL_CHECKS) {
            py.check_signals()?;
        }
        let at = known.iter().position(|(other, _)| *other == value).unwrap_or(known.len());
        if let Some(value) = value.filter(|_| at == known.len()) {
            let name = PyString::new(py, &value.to_string()).into_any().unbind();
            known.push((Some(value), name));
        }
        column.push(known[at].1.clone_ref(py));
    }
    Ok(PyArray1::from_vec(py, column))
}
