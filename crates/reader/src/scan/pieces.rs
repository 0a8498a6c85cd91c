//! What a block holds, gathered into runs of one kind.

use numplace_core::Grid;

use super::packed::PackedRows;
use crate::classify::{Flaw, Line, Row, Spacing, Style, Text};
use crate::malformed::{Cause, Confidence};
use crate::record::{Answer, Entry, Record};

/// Neighbouring lines of one kind. Line numbers count from the start of the block.
#[derive(Debug)]
pub(crate) enum Piece {
    /// Records of a line each, of a table or of JSON.
    Puzzles(Vec<Entry>),
    /// Grids that have an empty line above and below, and so are whole.
    Grids(Vec<Entry>),
    Packed(PackedRows),
    Rows(Vec<Row>),
    RowOrPuzzles(Row, Vec<Entry>),
    Answer(u64, Box<Grid>),
    /// With the spacing above it in this block.
    Text(u64, Text, Spacing),
    Damage(u64, Cause, Confidence),
}

#[derive(Debug, Default)]
pub(crate) struct Pieces {
    pub(crate) list: Vec<Piece>,
    /// The number of line ends so far.
    pub(crate) lines: u64,
    /// The empty lines and comments after the last piece.
    pub(crate) spacing: Spacing,
}

impl Pieces {
    /// About how many records they will make.
    pub(crate) fn records(&self) -> usize {
        let records = |piece: &Piece| match piece {
            Piece::Puzzles(entries) | Piece::Grids(entries) => entries.len(),
            Piece::Packed(rows) => rows.len() / 9,
            Piece::Rows(rows) => rows.len().div_ceil(9),
            _ => 1,
        };
        self.list.iter().map(records).sum()
    }

    /// Adds the current line, and goes on to the next.
    pub(super) fn add(&mut self, content: Line) {
        self.put(0, content);
        self.lines += 1;
    }

    /// Adds what stands so many lines `below` the current one.
    pub(super) fn put(&mut self, below: u64, content: Line) {
        let (line, above) = (self.lines + 1 + below, self.spacing);
        let records = |found: Vec<(Grid, Answer)>| {
            let record = move |(puzzle, answer)| Ok(Record { answer, ..Record::new(line, puzzle) });
            found.into_iter().map(record)
        };
        match content {
            Line::Empty => return self.spacing.add(Spacing::EMPTY_LINE),
            Line::Note => return self.spacing.add(Spacing::NOTE),
            Line::Text(text) => self.list.push(Piece::Text(line, text, above)),
            Line::Answer(grid) => self.list.push(Piece::Answer(line, Box::new(grid))),
            Line::Damage(cause, confidence) => {
                self.list.push(Piece::Damage(line, cause, confidence))
            }
            Line::Row(row) => self.rows().push(Row { line, above, ..row }),
            Line::JoinedRows(row) => {
                let second = Row::flawed(Style::Compact, Flaw::Joined).doubtful_if(true);
                self.rows().extend([Row { line, above, ..row }, Row { line, ..second }]);
            }
            Line::RowOrPuzzles(row, found) => {
                let row = Row { line, above, ..row };
                self.list.push(Piece::RowOrPuzzles(row, records(found).collect()));
            }
            Line::Puzzles(found) => self.puzzles(0).extend(records(found)),
        }
        self.spacing = Spacing::default();
    }

    /// Adds a record that starts so many lines `below` the current one. `room` is as for
    /// [`puzzles`](Self::puzzles).
    #[inline]
    pub(super) fn put_record(&mut self, below: u64, record: Record, room: usize) {
        let line = self.lines + 1 + below;
        self.puzzles(room).push(Ok(Record { line, ..record }));
    }

    /// The run of puzzles that the next line may join. The first piece of a block is likely to
    /// fill it, and gets `room` for as many as could follow.
    #[inline]
    pub(super) fn puzzles(&mut self, room: usize) -> &mut Vec<Entry> {
        self.spacing = Spacing::default();
        if !matches!(self.list.last(), Some(Piece::Puzzles(_))) {
            let room = if self.list.is_empty() { room } else { 0 };
            // One more is for a record that the last block held back.
            self.list.push(Piece::Puzzles(Vec::with_capacity(room + 1)));
        }
        let Some(Piece::Puzzles(entries)) = self.list.last_mut() else { unreachable!("pushed") };
        entries
    }

    /// The run of rows that the next line may join.
    pub(super) fn rows(&mut self) -> &mut Vec<Row> {
        if !matches!(self.list.last(), Some(Piece::Rows(_))) {
            self.list.push(Piece::Rows(Vec::with_capacity(9)));
        }
        let Some(Piece::Rows(rows)) = self.list.last_mut() else { unreachable!("pushed") };
        rows
    }
}
