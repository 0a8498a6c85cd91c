//! The puzzles of a call, and working on them in parallel parts.

use std::borrow::Cow;
use std::ops::Range;

use numplace::{Board, Cancel, Geometry, Grid, Puzzle, RuleChoice, Rules, Size, Solver};
use numpy::{PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{size_of, to_array};
use crate::options::{self, named, naming, value_error};
use crate::pool;
use crate::written::{Extra, Parts, Settled, Written, to_cages, to_regions};

/// The puzzles that are taken out of the array at once: enough to keep the vector lanes full, and
/// few enough for the cache.
pub const PART: usize = 2048;

/// The puzzle of a call that takes one, and then its `size`, `rules`, `regions` and `cages`.
#[derive(FromPyObject)]
pub struct Lone<'py>(Bound<'py, PyAny>, usize, Option<String>, Bound<'py, PyAny>, Option<String>);

impl Lone<'_> {
    pub fn settle(self) -> PyResult<(Settled, RuleChoice)> {
        let Self(puzzle, side, names, map, cages) = self;
        let (py, size) = (puzzle.py(), options::size(side)?);
        let (choice, rules) = options::rules(names.as_deref())?;
        let regions = to_regions(&map, size).map_err(naming(py, "regions"))?;
        let cages = to_cages(cages.as_deref(), size).map_err(naming(py, "cages"))?;
        Ok((Written::parse(&puzzle, size)?.settle(Parts { rules, regions, cages })?, choice))
    }
}

/// What some puzzles of a batch say besides their givens, with their indices in ascending order.
#[pyclass]
#[derive(Default)]
pub struct Extras(pub Vec<(usize, Box<Extra>)>);

#[pymethods]
impl Extras {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}

/// Puzzles with their rules, regions and cages settled.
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
    Alike {
        geometry: Geometry,
        are_rules_assumed: bool,
    },
    Mixed {
        puzzles: Vec<Puzzle>,
        are_rules_assumed: Vec<bool>,
    },
}

#[pymethods]
impl Batch {
    /// Each list has one item for all the puzzles, or else one for each.
    #[new]
    fn new(
        grids: Bound<'_, PyArray3<u8>>,
        mut extras: PyRefMut<'_, Extras>,
        rules: Vec<Option<String>>,
        regions: Vec<Bound<'_, PyAny>>,
        cages: Vec<Option<String>>,
    ) -> PyResult<Self> {
        let (py, cells) = (grids.py(), grids.try_readwrite()?);
        let size: Size = size_of(&cells)?;
        let (choice, shared_rules) =
            options::rules(if let [names] = &rules[..] { names.as_deref() } else { None })?;
        let mut shared = Parts { rules: shared_rules, ..Parts::default() };
        if let [map] = &regions[..] {
            shared.regions = to_regions(map, size).map_err(naming(py, "regions"))?;
        }
        if let [text] = &cages[..] {
            shared.cages = to_cages(text.as_deref(), size).map_err(naming(py, "cages"))?;
        }
        let grids: Py<PyArray3<u8>> = grids.clone().unbind();
        if extras.0.is_empty() && [rules.len(), regions.len(), cages.len()] == [1; 3] {
            let are_rules_assumed: bool = shared.is_empty();
            let kinds = Kinds::Alike { geometry: shared.geometry(size)?, are_rules_assumed };
            return Ok(Self { grids, kinds, size, choice });
        }
        let mut extras = std::mem::take(&mut extras.0).into_iter().peekable();
        let settle = |(index, digits): (usize, &[u8])| {
            py.check_signals()?;
            let mut parts: Parts = shared.clone();
            if let Some(Some(names)) = own(&rules, index) {
                parts.rules = Some(named(&format!("rules[{index}]"), names)?);
            }
            if let Some(map) = own(&regions, index) {
                parts.regions =
                    to_regions(map, size).map_err(naming(py, format_args!("regions[{index}]")))?;
            }
            if let Some(text) = own(&cages, index) {
                parts.cages = to_cages(text.as_deref(), size)
                    .map_err(naming(py, format_args!("cages[{index}]")))?;
            }
            let givens = Board::new(size, digits).map_err(value_error)?;
            let extra = extras.next_if(|(at, _)| *at == index).map(|(_, extra)| extra);
            let settled: Settled = Written { givens, extra }
                .settle(parts)
                .map_err(naming(py, format_args!("puzzles[{index}]")))?;
            Ok((settled.puzzle, settled.are_rules_assumed))
        };
        let settled = cells.as_slice()?.chunks(size.cells()).enumerate().map(settle);
        let (puzzles, are_rules_assumed) = settled.collect::<PyResult<_>>()?;
        Ok(Self { grids, kinds: Kinds::Mixed { puzzles, are_rules_assumed }, size, choice })
    }

    #[staticmethod]
    fn of_one(py: Python<'_>, puzzle: Lone<'_>) -> PyResult<Self> {
        let (Settled { puzzle, are_rules_assumed }, choice) = puzzle.settle()?;
        let size: Size = puzzle.size();
        let grids = to_array(py, puzzle.givens())?.reshape([1, size.side(), size.side()])?.unbind();
        let kinds =
            Kinds::Mixed { puzzles: vec![puzzle], are_rules_assumed: vec![are_rules_assumed] };
        Ok(Self { grids, kinds, size, choice })
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.grids.bind(py).shape()[0]
    }
}

/// The item of the puzzle at `index`, unless all puzzles share one.
fn own<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index).filter(|_| items.len() > 1)
}

impl Batch {
    /// The rules of every puzzle, if they are known to be the same before any work.
    pub fn only_rules(&self) -> Option<Rules> {
        match &self.kinds {
            Kinds::Alike { geometry, .. } if self.choice != RuleChoice::Auto => {
                Some(geometry.rules())
            }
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
                work(&mut Part { batch: self, first, cancel, cells })
            };
            let parts = cells.par_chunks_mut(PART * cells_each).enumerate().with_max_len(1);
            // A cancelled call raises an exception, so the missing parts are never seen.
            parts.filter(|_| !cancel.is_cancelled()).map(work_on).collect()
        })
    }
}

/// Some consecutive puzzles of a batch.
pub struct Part<'a> {
    batch: &'a Batch,
    /// The index of the first.
    pub first: usize,
    pub cancel: &'a Cancel,
    cells: &'a mut [u8],
}

impl<'a> Part<'a> {
    pub fn puzzles(&self) -> PyResult<Cow<'a, [Puzzle]>> {
        let boards = self.cells.chunks_exact(self.batch.size.cells());
        match &self.batch.kinds {
            Kinds::Mixed { puzzles, .. } => Ok(puzzles[self.first..][..boards.len()].into()),
            Kinds::Alike { geometry, .. } => {
                let mut puzzles: Vec<Puzzle> = Vec::with_capacity(boards.len());
                for digits in boards {
                    let givens = Board::new(self.batch.size, digits).map_err(value_error)?;
                    puzzles.push(Puzzle::new(geometry.clone(), givens).map_err(value_error)?);
                }
                Ok(puzzles.into())
            }
        }
    }

    /// The puzzles as bare grids, which are quicker to make, if the batch's `choice` says the rest.
    pub fn grids(&self) -> Option<Vec<Grid>> {
        let Kinds::Alike { geometry, .. } = &self.batch.kinds else { return None };
        let are_grids: bool = geometry.size() == Size::NINE && geometry.rules().is_plain();
        are_grids.then(|| self.cells.as_chunks().0.iter().copied().map(Grid::clamped).collect())
    }

    /// The puzzles, for a call that would mislead if their rules were assumed wrongly.
    pub fn puzzles_of_sure_rules(&self, solver: &Solver) -> PyResult<Cow<'a, [Puzzle]>> {
        let puzzles: Cow<'a, [Puzzle]> = self.puzzles()?;
        let is_assumed = |&(index, _): &(usize, &Puzzle)| match &self.batch.kinds {
            Kinds::Alike { are_rules_assumed, .. } => *are_rules_assumed,
            Kinds::Mixed { are_rules_assumed, .. } => are_rules_assumed[index],
        };
        let (indices, assumed): (Vec<usize>, Vec<&Puzzle>) =
            (self.first..).zip(&*puzzles).filter(is_assumed).unzip();
        match solver.only_classic_batch(&assumed).iter().position(Option::is_some) {
            Some(at) => {
                Err(value_error(format_args!("puzzles[{}]: {WRONGLY_ASSUMED}", indices[at])))
            }
            None => Ok(puzzles),
        }
    }

    /// Replaces each puzzle in the array by some digits, or else by zeros.
    pub fn overwrite<'b>(&mut self, boards: impl IntoIterator<Item = Option<&'b [u8]>>) {
        for (cells, board) in self.cells.chunks_exact_mut(self.batch.size.cells()).zip(boards) {
            match board {
                Some(digits) => cells.copy_from_slice(digits),
                None => cells.fill(0),
            }
        }
    }
}

pub const WRONGLY_ASSUMED: &str = "the puzzle fails under the default diagonal rules, but suits \
    classic ones; pass rules=\"classic\", or rules=\"diagonal\" if those are meant";
