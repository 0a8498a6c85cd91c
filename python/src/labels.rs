//! Columns of names, such as statuses.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::Column;

/// A string or `None` for each puzzle.
pub type Names<'py> = Column<'py, Py<PyAny>>;

/// A name or none for each puzzle of a part, at two bytes each.
#[derive(Default)]
pub struct Labels {
    distinct: Vec<Option<&'static str>>,
    /// Places in `distinct`. There are far fewer rule sets, statuses and techniques than 2¹⁶.
    places: Vec<u16>,
}

impl<T: Into<Option<&'static str>>> FromIterator<T> for Labels {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut distinct: Vec<Option<&'static str>> = Vec::new();
        // The same name twice under two addresses does no harm, and addresses compare faster.
        let address = |name: Option<&str>| name.map(std::ptr::from_ref);
        let place = |name: T| {
            let name: Option<&'static str> = name.into();
            let known = distinct.iter().position(|&other| address(other) == address(name));
            known.unwrap_or_else(|| {
                distinct.push(name);
                distinct.len() - 1
            }) as u16
        };
        let places: Vec<u16> = names.into_iter().map(place).collect();
        Self { distinct, places }
    }
}

/// Joins the labels of some parts. Equal names share one string, so an entry costs only a pointer.
pub fn names<'a, 'py>(
    py: Python<'py>,
    parts: impl IntoIterator<Item = &'a Labels, IntoIter: Clone>,
) -> PyResult<Names<'py>> {
    let parts = parts.into_iter();
    let mut column = Vec::with_capacity(parts.clone().map(|part| part.places.len()).sum());
    for Labels { distinct, places } in parts {
        py.check_signals()?;
        let object = |name: &Option<&str>| match name {
            Some(name) => PyString::intern(py, name).into_any().unbind(),
            None => py.None(),
        };
        let objects: Vec<Py<PyAny>> = distinct.iter().map(object).collect();
        column.extend(places.iter().map(|&place| objects[usize::from(place)].clone_ref(py)));
    }
    Ok(PyArray1::from_vec(py, column))
}
