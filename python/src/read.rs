//! Reading a file of puzzles.
//!
//! Python does the input, so that any file object will do and a signal ends a wait on a pipe.

use std::collections::HashMap;
use std::io::{self, Read};
use std::time::Instant;

use numplace::{Notice, Puzzle, ReadError, Reader, Record, Rules, RulesOrigin, Size, Symbols};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{Column, Labels, Names, allowed, flags, names};
use crate::options::{self, named, value_error};
use crate::pool::SIGNAL_DELAY;

/// Signals are checked between reads. Gzip can pack a thousand bytes in one, and this many still
/// unpack in a few hundredths of a second.
const MOST_BYTES: u64 = 16 << 10;

/// The bytes that a Python function gives, block by block, up to an empty one.
struct Source {
    next_block: Py<PyAny>,
    block: io::Cursor<Vec<u8>>,
    last_signal_check: Instant,
    /// What Python raised. The reader sees only that its source failed.
    exception: Option<PyErr>,
}

impl Source {
    fn is_drained(&self) -> bool {
        self.block.position() == self.block.get_ref().len() as u64
    }

    fn call_python(&mut self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if self.is_drained() {
            let block = self.next_block.bind(py).call0()?.cast_into::<PyBytes>()?;
            self.block = io::Cursor::new(block.as_bytes().to_vec());
        }
        self.last_signal_check = Instant::now();
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.exception.is_none()
            && (self.is_drained() || self.last_signal_check.elapsed() > SIGNAL_DELAY)
        {
            self.exception = Python::attach(|py| self.call_python(py)).err();
        }
        match self.exception {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => self.block.by_ref().take(MOST_BYTES).read(buffer),
        }
    }
}

/// The options of `numplace.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    input_format: String,
    answers_follow: bool,
    puzzle_field: Option<String>,
    answer_field: Option<String>,
    encoding: Option<String>,
    variants: bool,
    rules: Option<String>,
    size: Option<usize>,
    symbols: Option<String>,
    stops_at_damage: bool,
}

impl Options {
    fn symbols(&self) -> PyResult<Option<Symbols>> {
        self.symbols.as_deref().map(|symbols| named("symbols", symbols)).transpose()
    }

    fn size(&self) -> PyResult<Size> {
        let given: Option<Size> = self.size.map(options::size).transpose()?;
        match (given, self.symbols()?.map(|symbols| symbols.size())) {
            (Some(size), Some(other)) if size != other => {
                Err(value_error(format_args!("symbols: there are {other}, but the size is {size}")))
            }
            (given, implied) => Ok(given.or(implied).unwrap_or(Size::NINE)),
        }
    }

    /// What `record` has that its givens alone would misrepresent, unless the caller expects it.
    fn unexpected(&self, record: &Record) -> Option<&'static str> {
        let puzzle: &Puzzle = record.as_puzzle();
        if self.variants || self.rules.is_some() || self.size.is_some() {
            None
        } else if puzzle.marks().is_some() {
            Some("pencil marks")
        } else {
            (!puzzle.rules().is_plain()).then(|| puzzle.rules().name())
        }
    }

    fn reader<'a>(&self, source: &'a mut Source) -> PyResult<Reader<&'a mut Source>> {
        let mut reader = Reader::with_format(source, named("input_format", &self.input_format)?);
        if self.answers_follow {
            reader = reader.answers_follow();
        }
        if let Some(name) = &self.puzzle_field {
            reader = reader.puzzle_field(name);
        }
        if let Some(name) = &self.answer_field {
            reader = reader.answer_field(name);
        }
        if let Some(label) = &self.encoding {
            reader = reader.encoding(named("encoding", label)?);
        }
        if let Some(names) = &self.rules {
            reader = reader.rules(named::<Rules>("rules", names)?);
        }
        reader = reader.size(self.size()?);
        Ok(self.symbols()?.into_iter().fold(reader, Reader::symbols))
    }
}

/// What has been read, with the grids end to end.
#[derive(Default)]
struct Contents {
    puzzles: Vec<u8>,
    /// These stop after the last record that has one, and are zeros for any that has none.
    answers: Vec<u8>,
    regions: Vec<u8>,
    /// The puzzles that have pencil marks, with their indices.
    marked: Vec<(usize, Puzzle)>,
    /// The indices of the puzzles whose answer is no grid.
    illegible: Vec<usize>,
    /// The rules of each puzzle, unless they were only assumed.
    rules: Vec<Option<Rules>>,
    /// The cages of the killers, by their indices.
    cages: HashMap<usize, String>,
    lines: Vec<i64>,
    /// The line and the message of each damaged record.
    damage: Vec<(u64, String)>,
    notices: Vec<Notice>,
}

impl Contents {
    /// A field that the user chose for the answers may hold a model's attempts. There an illegible
    /// answer is a wrong one, and elsewhere it is damage.
    fn add(&mut self, record: &Record, options: &Options) {
        let (line, puzzle) = (record.line(), record.as_puzzle());
        if let Some(kind) = options.unexpected(record) {
            let message = format!("line {line}: this is a puzzle of {kind}; pass variants=True");
            return self.damage.push((line, message));
        }
        if record.has_illegible_answer() && options.answer_field.is_some() {
            self.illegible.push(self.lines.len());
        } else if record.has_illegible_answer() {
            let cells = puzzle.size().cells();
            let message = format!("line {line}: the answer is not a grid of {cells} cells");
            return self.damage.push((line, message));
        }
        if let Some(answer) = record.answer_board() {
            self.answers.resize(self.puzzles.len(), 0);
            self.answers.extend(answer.digits());
        }
        if let Some(regions) = puzzle.geometry().regions() {
            self.regions.resize(self.puzzles.len(), 0);
            self.regions.extend(regions.numbers());
        }
        if let Some(cages) = puzzle.geometry().cages() {
            self.cages.insert(self.lines.len(), cages.to_string());
        }
        if puzzle.marks().is_some() {
            self.marked.push((self.lines.len(), puzzle.clone()));
        }
        self.puzzles.extend(puzzle.givens().digits());
        self.rules.push((record.rules_origin() != RulesOrigin::Assumed).then(|| puzzle.rules()));
        self.lines.push(line.cast_signed());
    }

    fn read(mut reader: Reader<&mut Source>, options: &Options) -> io::Result<Self> {
        let mut contents = Self::default();
        for entry in &mut reader {
            match entry {
                Ok(record) => contents.add(&record, options),
                Err(ReadError::Malformed(damage)) => {
                    contents.damage.push((damage.line(), damage.to_string()))
                }
                Err(ReadError::Io(error)) => return Err(error),
                Err(other) => return Err(io::Error::other(other)),
            }
            if options.stops_at_damage && !contents.damage.is_empty() {
                break;
            }
        }
        contents.notices = reader.take_notices();
        Ok(contents)
    }
}

/// [`Contents`] as Python's values.
#[derive(IntoPyObject)]
pub struct Columns<'py> {
    size: usize,
    puzzles: Column<'py, u8>,
    answers: Column<'py, u8>,
    regions: Column<'py, u8>,
    /// The indices of the puzzles that have pencil marks, and those marks.
    marked: Vec<usize>,
    marks: Column<'py, bool>,
    illegible: Vec<usize>,
    /// Rules that all puzzles share are named once.
    rules: Names<'py>,
    cages: HashMap<usize, String>,
    lines: Column<'py, i64>,
    damage: Vec<(u64, String)>,
    notices: Vec<(u64, String)>,
}

#[pyfunction]
pub fn read<'py>(next_block: Bound<'py, PyAny>, options: Options) -> PyResult<Columns<'py>> {
    let py = next_block.py();
    let mut source = Source {
        next_block: next_block.unbind(),
        block: io::Cursor::default(),
        last_signal_check: Instant::now(),
        exception: None,
    };
    let reader = options.reader(&mut source)?;
    let contents = py.detach(|| Contents::read(reader, &options));
    if let Some(exception) = source.exception {
        return Err(exception);
    }
    let Contents {
        puzzles,
        answers,
        regions,
        marked,
        illegible,
        mut rules,
        cages,
        lines,
        damage,
        notices,
    } = contents?;
    if rules.windows(2).all(|pair| pair[0] == pair[1]) {
        rules.truncate(1);
    }
    let marks = marked.iter().flat_map(|(_, puzzle)| flags(puzzle.size(), allowed(puzzle)));
    Ok(Columns {
        size: options.size()?.side(),
        cages,
        puzzles: puzzles.into_pyarray(py),
        answers: answers.into_pyarray(py),
        regions: regions.into_pyarray(py),
        marks: marks.collect::<Vec<bool>>().into_pyarray(py),
        marked: marked.iter().map(|&(index, _)| index).collect(),
        rules: names(py, [&rules.into_iter().map(|it| it.map(Rules::name)).collect::<Labels>()])?,
        illegible,
        lines: lines.into_pyarray(py),
        damage,
        notices: notices.iter().map(|notice| (notice.line(), notice.to_string())).collect(),
    })
}
