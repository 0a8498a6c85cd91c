//! What a block holds, gathered into groups of lines of one kind.

use numplace_core::Grid;

use super::packed::PackedRows;
use crate::classify::{Flaw, Line, Row, Spacing, Style, Text};
use crate::draft::Draft;
use crate::malformed::{Cause, Confidence};
use crate::passed_over::{PassedOver, PassedText};
use crate::record::{Answer, Entry, Record};

/// Neighbouring lines of one kind. Line numbers count from the start of the block.
#[derive(Debug)]
pub(crate) enum LineGroup {
    /// Records of a line each, of a table or of JSON.
    Puzzles(Vec<Entry>),
    /// Grids that have an empty line above and below, and so are whole.
    Grids(Vec<Entry>),
    Packed(PackedRows),
    Rows(Vec<Row>),
    RowOrPuzzles(Row, Vec<Entry>),
    /// One-line puzzles that have rules, regions or pencil marks, each with its line number.
    Drafts(Vec<(u64, Draft)>),
    /// A grid after a word such as `Solution` on its line.
    Answer(u64, Box<Grid>),
    /// A title, with the spacing above it in this block.
    Text(u64, Text, Spacing),
    Damage(u64, Cause, Confidence),
}

#[derive(Debug, Default)]
pub(crate) struct ScannedLines {
    pub(crate) groups: Vec<LineGroup>,
    /// The number of line ends so far.
    pub(crate) lines: u64,
    /// The empty lines and comments after the last group.
    pub(crate) spacing: Spacing,
    pub(crate) passed_over: PassedOver,
    /// Whether the block has anything but white space and NULs.
    pub(crate) has_content: bool,
}

impl ScannedLines {
    /// About how many records they will make.
    pub(crate) fn records(&self) -> usize {
        let records = |group: &LineGroup| match group {
            LineGroup::Puzzles(entries) | LineGroup::Grids(entries) => entries.len(),
            LineGroup::Drafts(drafts) => drafts.len(),
            LineGroup::Packed(rows) => rows.len() / 9,
            LineGroup::Rows(rows) => rows.len().div_ceil(9),
            _ => 1,
        };
        self.groups.iter().map(records).sum()
    }

    /// Accounts for `text` that goes into no record, and starts so many lines `below` the current
    /// one. If it looks like a puzzle, the user is told.
    pub(super) fn pass_over(&mut self, below: u64, text: &str, kind: PassedText) {
        self.passed_over.check(self.lines + 1 + below, text, kind, 0);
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
            Line::Comment => return self.spacing.add(Spacing::COMMENT),
            Line::Border => return self.spacing.add(Spacing::BORDER),
            Line::Text(text) => self.groups.push(LineGroup::Text(line, text, above)),
            Line::Answer(grid) => self.groups.push(LineGroup::Answer(line, Box::new(grid))),
            Line::Damage(cause, confidence) => {
                self.groups.push(LineGroup::Damage(line, cause, confidence))
            }
            Line::Draft(draft) => match self.groups.last_mut() {
                Some(LineGroup::Drafts(drafts)) => drafts.push((line, *draft)),
                _ => self.groups.push(LineGroup::Drafts(vec![(line, *draft)])),
            },
            Line::AnswerRow(row) => {
                self.groups.push(LineGroup::Text(line, Text::AnswerTitle, above));
                self.rows().push(Row { line, ..row });
            }
            Line::Row(row) => self.rows().push(Row { line, above, ..row }),
            Line::JoinedRows(row) => {
                let second = Row::flawed(Style::Compact, Flaw::Joined).doubtful_if(true);
                self.rows().extend([Row { line, above, ..row }, Row { line, ..second }]);
            }
            Line::RowOrPuzzles(row, found) => {
                let row = Row { line, above, ..row };
                self.groups.push(LineGroup::RowOrPuzzles(row, records(found).collect()));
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

    /// The run of puzzles that the next line may join. A run that starts a block is likely to fill
    /// the block, so it reserves `room` for so many records.
    #[inline]
    pub(super) fn puzzles(&mut self, room: usize) -> &mut Vec<Entry> {
        self.spacing = Spacing::default();
        if !matches!(self.groups.last(), Some(LineGroup::Puzzles(_))) {
            let room = if self.groups.is_empty() { room } else { 0 };
            // One more is for a record that the last block held back.
            self.groups.push(LineGroup::Puzzles(Vec::with_capacity(room + 1)));
        }
        let Some(LineGroup::Puzzles(entries)) = self.groups.last_mut() else {
            unreachable!("pushed")
        };
        entries
    }

    /// The run of rows that the next line may join.
    pub(super) fn rows(&mut self) -> &mut Vec<Row> {
        if !matches!(self.groups.last(), Some(LineGroup::Rows(_))) {
            self.groups.push(LineGroup::Rows(Vec::with_capacity(9)));
        }
        let Some(LineGroup::Rows(rows)) = self.groups.last_mut() else { unreachable!("pushed") };
        rows
    }
}
