//! One puzzle as Python gives it: text, an array or nested lists.

use std::fmt::Display;

use numplace::{
    Board, Cages, Cell, DigitSet, Geometry, ParseGridError, Puzzle, Reader, Record, Regions, Rules,
    Size,
};
use numpy::{PyArray3, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyString};

use crate::options::value_error;

/// A puzzle before the options of a call have been applied to it.
pub struct Written {
    /// Empty if there are pencil marks.
    pub givens: Board,
    pub extra: Option<Box<Extra>>,
}

/// What a puzzle may say besides its givens.
#[derive(Clone, Default)]
pub struct Extra {
    pub marks: Option<Vec<DigitSet>>,
    pub parts: Parts,
}

/// What a puzzle or a call says about the board.
#[derive(Clone, Default)]
pub struct Parts {
    pub rules: Option<Rules>,
    pub regions: Option<Regions>,
    pub cages: Option<Cages>,
}

impl Parts {
    /// Whether nothing is said, so that diagonal rules are only assumed.
    pub fn is_empty(&self) -> bool {
        self.rules.is_none() && self.regions.is_none() && self.cages.is_none()
    }

    /// With no rules named, a jigsaw or a killer has no diagonals.
    pub fn geometry(self, size: Size) -> PyResult<Geometry> {
        let unnamed: Rules = if self.is_empty() { Rules::Diagonal } else { Rules::Classic };
        Geometry::from_parts(size, self.rules.unwrap_or(unnamed), self.regions, self.cages)
            .map_err(value_error)
    }
}

/// A puzzle under the options of a call.
pub struct Settled {
    pub puzzle: Puzzle,
    /// Whether neither the puzzle nor the call gave it its rules.
    pub are_rules_assumed: bool,
}

impl Written {
    /// All that is no puzzle of this size is a `ValueError`.
    pub fn parse(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Self> {
        let (py, side) = (value.py(), size.side());
        if let Ok(text) = value.cast::<PyString>() {
            Self::from_text(&text.to_string_lossy(), size)
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Self::from_text(&String::from_utf8_lossy(bytes.as_bytes()), size)
        } else if value.is_instance_of::<PyList>() {
            from_sequence(value, size).map(Self::from)
        } else if value.hasattr(intern!(py, "__array__"))? {
            let array: Bound<'_, PyUntypedArray> = unmasked(value)?;
            if let Ok(flags) = array.cast::<PyArray3<bool>>()
                && flags.shape() == [side; 3]
            {
                return Ok(Self::from_flags(flags, size));
            }
            // A list of rows in a table's column is an array of objects.
            if ![&[size.cells()][..], &[side], &[side, side]].contains(&array.shape()) {
                return Err(wrong_shape(format_args!("shape {}", array.getattr("shape")?), size));
            }
            // Python's integers hold the values of every type exactly.
            from_sequence(&array.call_method0(intern!(py, "tolist"))?, size).map(Self::from)
        } else if value.hasattr(intern!(py, "as_py"))? {
            // An item of a PyArrow array.
            Self::parse(&value.call_method0(intern!(py, "as_py"))?, size)
        } else {
            from_sequence(value, size).map(Self::from)
        }
    }

    /// Most text has a character a cell. The reader of files takes the other layouts.
    fn from_text(text: &str, size: Size) -> PyResult<Self> {
        let line: &str = text.trim_end_matches(['\r', '\n']);
        let error: ParseGridError = match Board::parse(size, line) {
            Ok(board) => return Ok(board.into()),
            Err(error) => error,
        };
        if line.contains(['\n', '|', ':']) || line.len() == size.cells() * size.side() {
            return Self::read(text, size);
        }
        // The cells may have separators. A file's line may have words too, but a puzzle may not.
        let has_words: bool =
            line.contains(|it: char| it.is_alphabetic() && !it.is_digit(size.side() as u32 + 1));
        let separated: Option<Self> = (!has_words).then(|| Self::read(text, size).ok()).flatten();
        separated.ok_or_else(|| value_error(error))
    }

    fn read(text: &str, size: Size) -> PyResult<Self> {
        let records: Result<Vec<Record>, _> =
            Reader::new(text.as_bytes()).size(size).take(2).collect();
        match &records.map_err(value_error)?[..] {
            [record] => Ok(Self::from_record(record)),
            [] => Err(value_error("the text holds no puzzle")),
            _ => Err(value_error("the text holds more than one puzzle")),
        }
    }

    fn from_record(record: &Record) -> Self {
        let puzzle: &Puzzle = record.as_puzzle();
        let parts = Parts {
            rules: record.own_rules(),
            regions: puzzle.geometry().regions().cloned(),
            cages: puzzle.geometry().cages().cloned(),
        };
        let extra = Extra { marks: puzzle.marks().map(<[DigitSet]>::to_vec), parts };
        let says_more: bool = extra.marks.is_some() || !extra.parts.is_empty();
        Self { givens: puzzle.givens().clone(), extra: says_more.then(|| extra.into()) }
    }

    /// Flags that allow each cell one digit or all of them are only givens.
    fn from_flags(flags: &Bound<'_, PyArray3<bool>>, size: Size) -> Self {
        let flags = flags.readonly();
        let set = |cell: numpy::ndarray::ArrayView1<'_, bool>| {
            (1..).zip(cell).filter_map(|(digit, &is_allowed)| is_allowed.then_some(digit)).collect()
        };
        let marks: Vec<DigitSet> = flags.as_array().rows().into_iter().map(set).collect();
        let given = |set: &DigitSet| set.single().or((*set == DigitSet::all(size)).then_some(0));
        let givens: Option<Vec<u8>> = marks.iter().map(given).collect();
        givens.and_then(|digits| Board::new(size, &digits).ok()).map(Self::from).unwrap_or_else(
            || {
                let extra = Extra { marks: Some(marks), ..Extra::default() };
                Self { givens: Board::empty(size), extra: Some(extra.into()) }
            },
        )
    }

    /// The givens, for a call that could not honour anything more.
    pub fn into_givens(self) -> PyResult<Board> {
        let more: &str = match self.extra.as_deref() {
            Some(Extra { marks: Some(_), .. }) => "pencil marks",
            Some(Extra { parts, .. }) if parts.regions.is_some() => "regions",
            Some(Extra { parts, .. }) if parts.cages.is_some() => "cages",
            Some(Extra { parts, .. }) if parts.rules.is_some_and(|it| !it.is_plain()) => "rules",
            _ => return Ok(self.givens),
        };
        Err(value_error(format_args!("the puzzle has {more} of its own, which a grid cannot hold")))
    }

    /// The puzzle under the `parts` of a call, which win over its own.
    pub fn settle(self, parts: Parts) -> PyResult<Settled> {
        let Extra { marks, parts: own } = self.extra.map(|extra| *extra).unwrap_or_default();
        let parts = Parts {
            rules: parts.rules.or(own.rules),
            regions: parts.regions.or(own.regions),
            cages: parts.cages.or(own.cages),
        };
        let are_rules_assumed: bool = parts.is_empty();
        let geometry: Geometry = parts.geometry(self.givens.size())?;
        let puzzle = match marks {
            Some(marks) => Puzzle::from_marks(geometry, &marks),
            None => Puzzle::new(geometry, self.givens),
        };
        Ok(Settled { puzzle: puzzle.map_err(value_error)?, are_rules_assumed })
    }
}

impl From<Board> for Written {
    fn from(givens: Board) -> Self {
        Self { givens, extra: None }
    }
}

/// `value` as an array. A masked cell is blank: 0, or in pencil marks any digit.
fn unmasked<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let py = value.py();
    let array =
        if value.is_instance_of::<PyUntypedArray>() && value.hasattr(intern!(py, "filled"))? {
            value.call_method1(intern!(py, "filled"), (value.getattr("dtype")?.eq("bool")?,))?
        } else {
            value.call_method0(intern!(py, "__array__"))?
        };
    Ok(array.cast_into()?)
}

/// Reads cages from their text, or from the JSON record that the package makes of a list.
pub fn to_cages(text: Option<&str>, size: Size) -> PyResult<Option<Cages>> {
    match text {
        Some(record) if record.starts_with('{') => {
            Ok(Written::read(record, size)?.extra.and_then(|extra| extra.parts.cages))
        }
        _ => text.map(|text| Cages::parse(size, text).map_err(value_error)).transpose(),
    }
}

/// Reads a label for each cell, as text or as integers. `None`, no text and all zeros mean no map.
pub fn to_regions(map: &Bound<'_, PyAny>, size: Size) -> PyResult<Option<Regions>> {
    let labels: Vec<i64> = if map.is_none() {
        Vec::new()
    } else if let Ok(text) = map.cast::<PyString>() {
        let text = text.to_string_lossy();
        text.chars().filter(|it| !it.is_whitespace()).map(|it| u32::from(it).into()).collect()
    } else {
        let not_a_label =
            |cell: &Bound<'_, PyAny>| value_error(format_args!("{cell:?} is not an integer"));
        let cells = cells(map, size)?;
        cells
            .iter()
            .map(|cell| cell.extract().map_err(|_| not_a_label(cell)))
            .collect::<PyResult<_>>()?
    };
    let is_absent = labels.iter().all(|&label| label == 0);
    (!is_absent).then(|| Regions::new(size, &labels).map_err(value_error)).transpose()
}

fn from_sequence(puzzle: &Bound<'_, PyAny>, size: Size) -> PyResult<Board> {
    let mut board = Board::empty(size);
    for (cell, value) in size.all_cells().zip(&cells(puzzle, size)?) {
        board.set(cell, to_digit(cell, value, size)?).map_err(value_error)?;
    }
    Ok(board)
}

/// The items of a sequence of cells, or of a sequence of rows.
fn cells<'py>(grid: &Bound<'py, PyAny>, size: Size) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let mut values: Vec<Bound<'py, PyAny>> = Vec::with_capacity(size.cells());
    let mut push = |sequence: &Bound<'py, PyAny>, most: usize| {
        sequence.try_iter()?.take(most).try_for_each(|value| value.map(|value| values.push(value)))
    };
    let refuse = |found: std::fmt::Arguments<'_>| Err(wrong_shape(found, size));
    match length(grid)? {
        Some(cells) if cells == size.cells() => push(grid, cells)?,
        Some(rows) if rows == size.side() => {
            for (number, row) in (1..=rows).zip(grid.try_iter()?) {
                let row = row?;
                match length(&row)? {
                    Some(cells) if cells == rows => push(&row, cells)?,
                    Some(other) => return refuse(format_args!("{other} cells in row {number}")),
                    None => return refuse(format_args!("{row:?} for row {number}")),
                }
            }
        }
        Some(other) => return refuse(format_args!("{other} items")),
        None => return refuse(format_args!("{grid:?}")),
    }
    match values.len() {
        cells if cells == size.cells() => Ok(values),
        other => refuse(format_args!("{other} cells")),
    }
}

fn length(value: &Bound<'_, PyAny>) -> PyResult<Option<usize>> {
    match value.len() {
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Ok(None),
        length => length.map(Some),
    }
}

fn to_digit(cell: Cell, value: &Bound<'_, PyAny>, size: Size) -> PyResult<u8> {
    let refuse = |kind| Err(value_error(format_args!("{value:?} at {cell} is not {kind}")));
    match value.extract::<u8>() {
        // Python takes them for integers, but a mask of the clues is no puzzle.
        Ok(_) if value.is_instance_of::<PyBool>() => refuse("an integer"),
        Ok(digit) if usize::from(digit) > size.side() => {
            Err(value_error(format_args!("{digit} at {cell} is not a digit")))
        }
        Err(_) if value.get_type().name()? == "MaskedConstant" => Ok(0),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => refuse("an integer"),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => refuse("a digit"),
        byte => byte,
    }
}

fn wrong_shape(found: impl Display, size: Size) -> PyErr {
    let cells = size.cells();
    value_error(format_args!("{found}, where a puzzle has {cells} cells or {size} rows of {size}"))
}
