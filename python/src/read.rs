//! Reading a file of puzzles.
//!
//! Python does the input, so that any file object will do and a signal ends a wait on a pipe.

use std::io::{self, Read};
use std::time::Instant;

use numplace::{ReadError, Reader, Record};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::batch::Column;
use crate::options::named;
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

/// What has been read, with the grids end to end.
#[derive(Default)]
struct Contents {
    puzzles: Vec<u8>,
    /// They stop after the last record that has an answer.
    answers: Vec<u8>,
    lines: Vec<i64>,
    /// The line and the message of each damaged record.
    damage: Vec<(u64, String)>,
}

impl Contents {
    fn add(&mut self, record: &Record) {
        let line = record.line();
        if record.has_illegible_answer() {
            return self
                .damage
                .push((line, format!("line {line}: the answer is not a grid of 81 cells")));
        }
        if let Some(answer) = record.answer() {
            self.answers.resize(self.puzzles.len(), 0);
            self.answers.extend(answer.digits());
        }
        self.puzzles.extend(record.puzzle().digits());
        self.lines.push(line.cast_signed());
    }

    fn read(reader: Reader<&mut Source>, stops_at_damage: bool) -> io::Result<Self> {
        let mut contents = Self::default();
        for entry in reader {
            match entry {
                Ok(record) => contents.add(&record),
                Err(ReadError::Malformed(damage)) => {
                    contents.damage.push((damage.line(), damage.to_string()))
                }
                Err(ReadError::Io(error)) => return Err(error),
                Err(other) => return Err(io::Error::other(other)),
            }
            if stops_at_damage && !contents.damage.is_empty() {
                break;
            }
        }
        Ok(contents)
    }
}

/// The cells of the puzzles, those of the answers if there are any, the lines and the damage.
type Columns<'py> =
    (Column<'py, u8>, Option<Column<'py, u8>>, Column<'py, i64>, Vec<(u64, String)>);

#[pyfunction]
pub fn read<'py>(
    next_block: Bound<'py, PyAny>,
    input_format: &str,
    answers_follow: bool,
    stops_at_damage: bool,
) -> PyResult<Columns<'py>> {
    let (py, format) = (next_block.py(), named("input_format", input_format)?);
    let mut source = Source {
        next_block: next_block.unbind(),
        block: io::Cursor::default(),
        last_signal_check: Instant::now(),
        exception: None,
    };
    let contents = py.detach(|| {
        let reader = Reader::with_format(&mut source, format);
        Contents::read(
            if answers_follow { reader.answers_follow() } else { reader },
            stops_at_damage,
        )
    });
    if let Some(exception) = source.exception {
        return Err(exception);
    }
    let Contents { puzzles, mut answers, lines, damage } = contents?;
    let answers = (!answers.is_empty()).then(|| {
        answers.resize(puzzles.len(), 0);
        answers.into_pyarray(py)
    });
    Ok((PyArray1::from_vec(py, puzzles), answers, lines.into_pyarray(py), damage))
}
