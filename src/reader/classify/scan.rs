//! Classifying a whole block, with short cuts for the lines of clean files.

use super::plain::{self, after_line_end};
use super::row::{Flaw, Row, Spacing, Style};
use super::{Context, Line, Stack};
use crate::puzzle::CELLS;
use crate::reader::InputFormat;
use crate::reader::decode::{Block, LINE_LIMIT, plain_text};
use crate::reader::record::{Cause, Entry, Likeness, Record};

/// Neighbouring lines of one kind. Line numbers count from the start of the block.
#[derive(Debug)]
pub(crate) enum Piece {
    Puzzles(Vec<Entry>),
    /// Grids that have an empty line above and below, and so are whole.
    Grids(Vec<Entry>),
    Stack(Stack),
    Rows(Vec<Row>),
    /// With the spacing above it in this block.
    Text(u64, Text, Spacing),
    Damage(u64, Cause, Likeness),
}

/// The kinds of line that hold no cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Text {
    /// It shows itself to be a heading or markup.
    Heading,
    /// It announces that the next grid is a solution.
    AnswerTitle,
    /// 81 dashes or the like, which only among puzzles are an empty one.
    Rule,
    Prose,
}

/// A classified block.
#[derive(Debug)]
pub(crate) struct Scan {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) lines: u64,
    /// The empty lines and comments after the last piece.
    pub(crate) spacing: Spacing,
    /// The context after the last line.
    pub(crate) context: Context,
}

impl Scan {
    pub(crate) fn new(block: &Block, context: Context) -> Self {
        let mut scan = Self { pieces: Vec::new(), lines: 0, spacing: Spacing::default(), context };
        match block {
            Block::Lines(bytes) => scan.add_lines(bytes),
            Block::LongLine(head) => scan.add_long_line(head),
            Block::Binary(kind) => scan.add(Line::Damage(Cause::Binary(kind), Likeness::Faint)),
        }
        scan
    }

    fn add_lines(&mut self, mut rest: &[u8]) {
        while !rest.is_empty() {
            let unread: usize = rest.len();
            if self.context.table.is_none() {
                let format: InputFormat = self.context.format;
                if matches!(format, InputFormat::Auto | InputFormat::Line) {
                    rest = self.add_plain_puzzles(rest);
                }
                if matches!(format, InputFormat::Auto | InputFormat::Numplace | InputFormat::Grid) {
                    rest = self.add_plain_comments(rest);
                    rest = self.add_plain_grids(rest);
                    rest = self.add_plain_rows(rest);
                }
            }
            if rest.len() == unread {
                let (line, after) = split_line(rest);
                if line.len() > LINE_LIMIT {
                    self.add_long_line(line);
                } else {
                    let line: Line = self.context.classify(&plain_text(line));
                    self.add(line);
                }
                rest = after;
            }
        }
    }

    /// Takes the lines that are 81 cells and nothing else.
    fn add_plain_puzzles<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        if plain::puzzle(rest).is_none() {
            return rest;
        }
        let mut line: u64 = self.lines;
        let entries: &mut Vec<Entry> = self.puzzles(rest.len() / (CELLS + 1));
        while let Some((puzzle, after)) = plain::puzzle(rest) {
            line += 1;
            entries.push(Ok(Record::new(line, puzzle)));
            rest = after;
        }
        self.lines = line;
        rest
    }

    fn add_plain_comments<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        let after_hash_comment = |bytes: &'a [u8]| Some(split_line(bytes.strip_prefix(b"# ")?).1);
        while let Some(after) = plain::after_comment(rest).or_else(|| after_hash_comment(rest)) {
            self.add(Line::Note);
            rest = after;
        }
        rest
    }

    /// Takes plain rows nine at a time: as a stack, or as grids between empty lines.
    fn add_plain_grids<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        if self.pieces.is_empty()
            && let Some((stack, after)) = Stack::take(rest, self.lines + 1, self.spacing)
        {
            (self.lines, self.spacing) = (self.lines + stack.len() as u64, Spacing::default());
            self.pieces.push(Piece::Stack(stack));
            return after;
        }
        let mut grids: Vec<Entry> = Vec::new();
        while self.spacing.empty_lines > 0
            && let Some((text, after)) = plain::nine_rows(rest)
            && let Some(after) = after_line_end(after)
            && let puzzle = plain::grid(&text)
            // A full grid may be an answer, and an empty one no grid at all.
            && (1..CELLS).contains(&puzzle.clues())
        {
            grids.push(Ok(Record::new(self.lines + 1, puzzle)));
            (self.lines, self.spacing, rest) = (self.lines + 10, Spacing::EMPTY_LINE, after);
        }
        self.pieces.extend((!grids.is_empty()).then_some(Piece::Grids(grids)));
        rest
    }

    /// Takes the lines that are plain rows, and the empty lines and comments between them.
    fn add_plain_rows<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        if plain::row(rest).is_none() {
            return rest;
        }
        let (mut line, mut above) = (self.lines, self.spacing);
        let rows: &mut Vec<Row> = self.rows();
        loop {
            if let Some((row, after)) = plain::row(rest) {
                rows.push(Row { line: line + 1, above: std::mem::take(&mut above), ..row });
                rest = after;
            } else if let Some(after) = after_line_end(rest) {
                above.add(Spacing::EMPTY_LINE);
                rest = after;
                // A block starts in the middle of a grid, and whole ones may follow from here.
                if line < 10 {
                    (self.lines, self.spacing) = (line + 1, above);
                    return rest;
                }
            } else if let Some(after) = plain::after_comment(rest) {
                above.add(Spacing::NOTE);
                rest = after;
            } else {
                (self.lines, self.spacing) = (line, above);
                return rest;
            }
            line += 1;
        }
    }

    /// A line over the limit is fine if the excess is all comment.
    fn add_long_line(&mut self, head: &[u8]) {
        let text = plain_text(&head[..head.len().min(1024)]);
        let line: Line = match self.context.classify(&text) {
            Line::Note if text.trim_start().starts_with([';', '#', '/']) => Line::Note,
            line @ (Line::Row(_) | Line::Puzzles(_)) if text.contains("; ") => line,
            Line::Row(row) if row.semicolon > 0 => Line::Row(row),
            line => {
                let has_cells = matches!(line, Line::Puzzles(_) | Line::Damage(_, Likeness::Clear));
                Line::Damage(Cause::LongLine, Likeness::clear_if(has_cells))
            }
        };
        self.add(line);
    }

    fn add(&mut self, content: Line) {
        self.lines += 1;
        let (line, above) = (self.lines, self.spacing);
        match content {
            Line::Empty => return self.spacing.add(Spacing::EMPTY_LINE),
            Line::Note => return self.spacing.add(Spacing::NOTE),

            Line::Text(text) => self.pieces.push(Piece::Text(line, text, above)),
            Line::Damage(cause, likeness) => self.pieces.push(Piece::Damage(line, cause, likeness)),
            Line::Row(row) => self.rows().push(Row { line, above, ..row }),
            Line::JoinedRows(row) => {
                let second = Row::flawed(Style::Compact, Flaw::Joined).doubtful_if(true);
                self.rows().extend([Row { line, above, ..row }, Row { line, ..second }]);
            }
            Line::Puzzles(found) => {
                let records = found
                    .into_iter()
                    .map(|(puzzle, answer)| Record { answer, ..Record::new(line, puzzle) });
                self.puzzles(0).extend(records.map(Ok));
            }
        }
        self.spacing = Spacing::default();
    }

    /// The run of puzzles that the next line may join. The first piece of a block is likely to
    /// fill it, and gets room for the `most` that could follow.
    fn puzzles(&mut self, most: usize) -> &mut Vec<Entry> {
        self.spacing = Spacing::default();
        if !matches!(self.pieces.last(), Some(Piece::Puzzles(_))) {
            let room: usize = if self.pieces.is_empty() { most } else { 1 };
            self.pieces.push(Piece::Puzzles(Vec::with_capacity(room)));
        }
        let Some(Piece::Puzzles(entries)) = self.pieces.last_mut() else {
            unreachable!("just pushed")
        };
        entries
    }

    /// The run of rows that the next line may join.
    fn rows(&mut self) -> &mut Vec<Row> {
        if !matches!(self.pieces.last(), Some(Piece::Rows(_))) {
            self.pieces.push(Piece::Rows(Vec::with_capacity(9)));
        }
        let Some(Piece::Rows(rows)) = self.pieces.last_mut() else { unreachable!("just pushed") };
        rows
    }
}

fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (line, end) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
    (line, after_line_end(end).unwrap_or_default())
}
