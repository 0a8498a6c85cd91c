//! The puzzles of a batch call, and working on them in parallel parts.

use std::borrow::Cow;
use std::ops::Range;

use numplace::{Board, Cancel, Geometry, Puzzle, RuleChoice, RuleSet, Size};
use numpy::{PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{size_of, to_array};
use crate::convert::Extras;
use crate::options::{self, Lone, named, naming, value_error};
use crate::pool;
use crate::written::{Written, geometry, to_regions};

/// The puzzles that are taken out of the array at once: enough to keep the vector lanes full, and
/// few enough for the cache.
pub const PART: usize = 2048;

/// Puzzles with their rules and regions settled.
#[pyclass(frozen)]
pub struct Batch {
    /// A copy of the givens, of shape (N, size, size), which a call may overwrite with its result.
    #[pyo3(get)]
    grids: Py<PyArray3<u8>>,
    kinds: Kinds,
    pub size: Size,
    pub choice: RuleChoice,
}

enum Kinds {
    /// The array says all that differs between the puzzles, so they take no more memory.
    Alike(Geometry),
    Mixed(Vec<Puzzle>),
}

/// Some consecutive puzzles of a batch.
pub struct Part<'a> {
    pub puzzles: &'a [Puzzle],
    /// The index of the first.
    pub first: usize,
    pub cancel: &'a Cancel,
    cells: &'a mut [u8],
}

impl Part<'_> {
    /// Replaces each puzzle in the array by a board, or else by zeros.
    pub fn overwrite<'b>(&mut self, boards: impl IntoIterator<Item = Option<&'b Board>>) {
        let cells_each: usize = self.cells.len() / self.puzzles.len();
        for (cells, board) in self.cells.chunks_exact_mut(cells_each).zip(boards) {
            match board {
                Some(board) => cells.copy_from_slice(board.digits()),
                None => cells.fill(0),
            }
        }
    }
}

#[pymethods]
impl Batch {
    /// `rules` and `regions` are for all the puzzles. The lists have an item for each.
    #[new]
    fn new(
        grids: Bound<'_, PyArray3<u8>>,
        mut extras: PyRefMut<'_, Extras>,
        rules: Option<&str>,
        regions: &Bound<'_, PyAny>,
        rules_list: Option<Vec<Option<String>>>,
        regions_list: Option<Vec<Bound<'_, PyAny>>>,
    ) -> PyResult<Self> {
        let (py, cells) = (grids.py(), grids.try_readwrite()?);
        let (size, (choice, rules)) = (size_of(&cells)?, options::rules(rules)?);
        let regions = to_regions(regions, size).map_err(naming(py, "regions"))?;
        if extras.0.is_empty() && rules_list.is_none() && regions_list.is_none() {
            let kinds = Kinds::Alike(geometry(size, rules, regions)?);
            return Ok(Self { grids: grids.clone().unbind(), kinds, size, choice });
        }
        let mut extras = std::mem::take(&mut extras.0).into_iter().peekable();
        let settle = |(index, digits): (usize, &[u8])| {
            py.check_signals()?;
            let rules: Option<RuleSet> = match rules_list.as_ref().and_then(|it| it.get(index)) {
                Some(Some(name)) if !name.is_empty() => {
                    Some(named(&format!("rules[{index}]"), name)?)
                }
                _ => rules,
            };
            let regions = match regions_list.as_ref().and_then(|it| it.get(index)) {
                Some(map) => {
                    to_regions(map, size).map_err(naming(py, format_args!("regions[{index}]")))?
                }
                None => regions.clone(),
            };
            let givens = Board::new(size, digits).map_err(value_error)?;
            let extra = extras.next_if(|(at, _)| *at == index).map(|(_, extra)| extra);
            Written { givens, extra }
                .settle(rules, regions)
                .map_err(naming(py, format_args!("puzzles[{index}]")))
        };
        let puzzles = cells.as_slice()?.chunks(size.cells()).enumerate().map(settle);
        let kinds = Kinds::Mixed(puzzles.collect::<PyResult<_>>()?);
        Ok(Self { grids: grids.clone().unbind(), kinds, size, choice })
    }

    #[staticmethod]
    fn of_one(py: Python<'_>, puzzle: Lone<'_>) -> PyResult<Self> {
        let (puzzle, choice) = puzzle.settle()?;
        let size: Size = puzzle.size();
        let grids = to_array(py, puzzle.givens())?.reshape([1, size.side(), size.side()])?.unbind();
        Ok(Self { grids, kinds: Kinds::Mixed(vec![puzzle]), size, choice })
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.grids.bind(py).shape()[0]
    }
}

impl Batch {
    /// The rules of every puzzle, if they are known to be the same before any work.
    pub fn only_rules(&self) -> Option<RuleSet> {
        match &self.kinds {
            Kinds::Alike(geometry) if self.choice != RuleChoice::Auto => Some(geometry.rules()),
            _ => None,
        }
    }

    /// What `work` makes of each part, in order.
    pub fn in_parts<T: Send>(
        &self,
        py: Python<'_>,
        threads: usize,
        work: impl Fn(&mut Part<'_>) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        self.in_parts_of(py, 0..self.__len__(py), threads, work)
    }

    /// As [`in_parts`](Self::in_parts), for the puzzles at `indices` alone.
    pub fn in_parts_of<T: Send>(
        &self,
        py: Python<'_>,
        indices: Range<usize>,
        threads: usize,
        work: impl Fn(&mut Part<'_>) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let (mut grids, cells_each) = (self.grids.bind(py).try_readwrite()?, self.size.cells());
        let cells =
            grids.as_slice_mut()?.get_mut(indices.start * cells_each..indices.end * cells_each);
        let cells: &mut [u8] = cells.ok_or_else(|| value_error("there are not so many puzzles"))?;
        pool::run(py, threads, |cancel| {
            let work_on = |(number, cells): (usize, &mut [u8])| {
                let first: usize = indices.start + number * PART;
                work(&mut Part { puzzles: &self.puzzles(first, cells)?, first, cancel, cells })
            };
            let parts = cells.par_chunks_mut(PART * cells_each).enumerate().with_max_len(1);
            // A cancelled call raises an exception, so the missing parts are never seen.
            parts.filter(|_| !cancel.is_cancelled()).map(work_on).collect()
        })
    }

    /// The puzzles from index `first` on, whose givens are `cells`.
    fn puzzles(&self, first: usize, cells: &[u8]) -> PyResult<Cow<'_, [Puzzle]>> {
        let boards = cells.chunks_exact(self.size.cells());
        match &self.kinds {
            Kinds::Mixed(puzzles) => Ok(puzzles[first..][..boards.len()].into()),
            Kinds::Alike(geometry) => {
                let mut puzzles: Vec<Puzzle> = Vec::with_capacity(boards.len());
                for digits in boards {
                    let givens = Board::new(self.size, digits).map_err(value_error)?;
                    puzzles.push(Puzzle::new(geometry.clone(), givens).map_err(value_error)?);
                }
                Ok(puzzles.into())
            }
        }
    }
}
