//! The reports that have a row for each record, in every format.

use numplace::{Board, Puzzle, Rules, Status};

use super::fields::{Dialect, FieldWriter};
use super::format::{Format, Style};
use super::frames::{Frames, write_cages, write_rules_comment};
use super::problem::{Problem, detail};
use super::table::{Columns, level};
use super::terminal::{Line, Terminal, wrap};
use super::units::Nanos;
use crate::jobs::{Demand, RecordPiece, Row, Verdict};

/// The title between a puzzle and its solution, as the original C program wrote it.
const ANSWER_TITLE: &str = "ans";

/// What stands between two fields of the `text` format.
const GAP: &str = "  ";

/// What `text`, `grid` and `line` give as a puzzle's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    Solution,
    Count,
    Rating,
    /// Only what is wrong, with at most so many ways to mend it where each gets a line.
    Problems {
        most_ways: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Report {
    pub format: Format,
    pub shows: Shows,
    /// Which statuses are failures.
    pub demand: Demand,
    pub columns: Columns,
    pub dialect: Dialect,
    pub style: Style,
    /// The rules that go without saying for a plain 9×9 puzzle. Under `auto` there are none.
    pub usual_rules: Option<Rules>,
    /// Whether `text` and `grid` give each puzzle's time.
    pub has_times: bool,
    pub has_colour: bool,
    /// The layout, if `text` or `grid` goes to a terminal.
    pub terminal: Option<Terminal>,
}

impl Report {
    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        if self.format.is_table() { self.dialect.header(self.columns.names()) } else { Vec::new() }
    }

    /// Whether the report is a list of what is wrong, and nothing else.
    pub fn lists_only_problems(&self) -> bool {
        matches!(self.shows, Shows::Problems { .. }) && self.format.is_for_people()
    }

    pub fn render(&self, piece: &RecordPiece) -> Vec<u8> {
        let usual_row: usize = if self.format == Format::Line { 82 } else { 320 };
        let mut out: Vec<u8> = Vec::with_capacity(piece.span.len() * usual_row);
        // The two formats for bulk work get loops of their own.
        match self.format {
            Format::Line if self.shows == Shows::Solution && piece.is_all_solved() => {
                for solution in piece.results.iter().filter_map(Verdict::solution) {
                    self.style.write_board(solution, &mut out);
                    out.push(b'\n');
                }
            }
            Format::Line => piece.for_each_row(|row| self.write_line(&row, &mut out)),
            Format::Csv | Format::Tsv | Format::Jsonl => {
                self.columns.write_all(piece, &mut self.fields(&mut out));
            }
            _ => piece.for_each_row(|row| self.write_row(&row, &mut out)),
        }
        out
    }

    #[inline]
    pub fn write_row(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        match self.format {
            Format::Line => self.write_line(row, out),
            Format::Csv | Format::Tsv | Format::Jsonl => {
                self.columns.write(row, &mut self.fields(out));
            }
            _ if self.lists_only_problems() && !self.has_failed(row) => {}
            Format::Grid => self.write_grids(row, out),
            _ => self.write_text(row, out),
        }
    }

    pub(super) fn fields<'a>(&self, out: &'a mut Vec<u8>) -> FieldWriter<'a> {
        FieldWriter::new(self.dialect, self.style, out)
    }

    fn has_failed(&self, row: &Row<'_>) -> bool {
        row.status().is_some_and(|status| self.demand.rejects(status))
    }

    /// The `line` format: the result, or else the status.
    #[inline(always)]
    fn write_line(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        if let (Shows::Solution, Some(solution)) = (self.shows, row.solution) {
            self.style.write_board(solution, out);
        } else if let (Shows::Count, Ok(verdict)) = (self.shows, row.verdict) {
            append!(out, "{}", verdict.count);
        } else if let Some(difficulty) = row.verdict.ok().and_then(Verdict::difficulty) {
            append!(out, "{difficulty}");
        } else if let Some(status) = row.status() {
            out.extend_from_slice(status.name().as_bytes());
        }
        out.push(b'\n');
    }

    /// The `text` format. The `grid` format has it as a heading, without the solution.
    fn write_text(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        if let Shows::Problems { most_ways } = self.shows {
            return self.write_problem(row, most_ways, out);
        }
        let solution: Option<&Board> =
            row.solution.filter(|_| self.shows == Shows::Solution && self.format == Format::Text);
        let time: Option<Nanos> = row.verdict.ok().map(|verdict| Nanos(verdict.effort.nanos()));
        if let Some(terminal) = self.terminal {
            let mut words: Vec<u8> = Vec::new();
            self.write_figures(row, &mut words);
            detail(row, &self.style).inspect(|detail| append!(&mut words, "{GAP}{detail}"));
            self.write_unusual_rules(row, &mut words);
            let time: String = time.map(|time| time.to_string()).unwrap_or_default();
            let words: &str = &String::from_utf8_lossy(&words);
            let words: &str = words.strip_prefix(GAP).unwrap_or(words);
            return self.line_up(terminal, row, Some(&time), words, solution, out);
        }
        write_place(row, out);
        self.write_figures(row, out);
        solution.inspect(|solution| self.style.write_board(solution, next_field(out)));
        time.filter(|_| self.has_times).inspect(|time| time.write(next_field(out)));
        self.write_unusual_rules(row, out);
        detail(row, &self.style).inspect(|detail| append!(next_field(out), "{detail}"));
        out.push(b'\n');
    }

    /// Appends the count or the rating, if the row has one.
    #[inline]
    fn write_figures(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let Ok(verdict) = row.verdict else { return };
        if self.shows == Shows::Count {
            let plural = if verdict.status() == Some(Status::Unique) { "" } else { "s" };
            append!(next_field(out), "{} solution{plural}", verdict.count);
        } else if let Some(difficulty) = verdict.difficulty() {
            // On a terminal, these are as wide as `11.9` and `extreme`.
            let [rating_width, level_width] = if self.terminal.is_some() { [4, 7] } else { [0; 2] };
            append!(next_field(out), "{:>rating_width$}", difficulty.to_string());
            level(difficulty).inspect(|it| append!(next_field(out), "{:level_width$}", it.name()));
            difficulty.technique.inspect(|technique| append!(next_field(out), "{technique}"));
        }
    }

    #[inline]
    fn write_unusual_rules(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let is_usual = |it: &Puzzle| Some(it.rules()) == self.usual_rules && it.as_grid().is_some();
        if let Some(puzzle) = row.puzzle.filter(|puzzle| !is_usual(puzzle)) {
            next_field(out).extend_from_slice(puzzle.rules().name().as_bytes());
        }
    }

    /// Appends a row in the columns of a `terminal`: its place, any `time`, its status, `words` and
    /// any `board`.
    pub(super) fn line_up(
        &self,
        terminal: Terminal,
        row: &Row<'_>,
        time: Option<&str>,
        words: &str,
        board: Option<&Board>,
        out: &mut Vec<u8>,
    ) {
        let mut cells: Vec<u8> = Vec::new();
        board.inspect(|board| self.style.write_board(board, &mut cells));
        let line = Line {
            place: &row.place(),
            time,
            status: row.status().map_or("", Status::name),
            is_red: self.has_colour && self.has_failed(row),
            words,
            board: &String::from_utf8_lossy(&cells),
        };
        terminal.write_row(&line, out);
    }

    /// A failure of `check`. Piped text has it all on one line, since programs read that. For
    /// people, the best ways to mend the puzzle follow on lines of their own.
    fn write_problem(&self, row: &Row<'_>, most_ways: usize, out: &mut Vec<u8>) {
        let problem = Problem(*row, self.style);
        match self.terminal {
            Some(terminal) => {
                self.line_up(terminal, row, None, &problem.cause(), None, out);
                for way in problem.ways(most_ways) {
                    append!(out, "{}\n", wrap(&way, terminal.width));
                }
            }
            None if self.format == Format::Grid => {
                append!(out, "{}\n", problem.with_ways(most_ways))
            }
            None => append!(out, "{problem}\n"),
        }
    }

    /// The `grid` format: a heading, the puzzle in frames, and its solution.
    fn write_grids(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        self.write_text(row, out);
        if let (Some(puzzle), Ok(verdict)) = (row.puzzle, row.verdict) {
            let mut frames = Frames::shaded(puzzle, self.style, self.has_colour);
            if let Shows::Problems { most_ways } = self.shows {
                let ways = verdict.suggestions().iter().take(most_ways);
                frames.mark(ways.flat_map(|way| &way.edits).map(|edit| edit.cell()));
            }
            write_rules_comment(puzzle, out);
            let start: usize = out.len();
            frames.write_puzzle(out);
            let end: usize = out.len();
            write_cages(puzzle, out);
            let has_answer: bool = matches!(self.shows, Shows::Solution | Shows::Problems { .. });
            if let Some(solution) = row.solution.filter(|_| has_answer) {
                let mut answer: Vec<u8> = Vec::with_capacity(end - start);
                frames.mark([]);
                frames.write_board(solution, &mut answer);
                match self.terminal.and_then(|it| it.side_by_side(&out[start..end], &answer)) {
                    Some(both) => drop(out.splice(start..end, both.into_bytes())),
                    None => {
                        append!(out, "\n\n{ANSWER_TITLE}\n");
                        out.extend_from_slice(&answer);
                    }
                }
            }
        }
        out.push(b'\n');
    }
}

/// Appends `source:line  status`, with which every row of piped text starts.
#[inline]
pub(super) fn write_place(row: &Row<'_>, out: &mut Vec<u8>) {
    let name: &str = row.source.unescaped();
    match name.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
        true => out.extend_from_slice(name.as_bytes()),
        false => append!(out, "{}", row.source),
    }
    if let Some(line) = row.line() {
        out.push(b':');
        out.extend_from_slice(itoa::Buffer::new().format(line).as_bytes());
    }
    next_field(out).extend_from_slice(row.status().map_or("", Status::name).as_bytes());
}

#[inline]
pub(super) fn next_field(out: &mut Vec<u8>) -> &mut Vec<u8> {
    out.extend_from_slice(GAP.as_bytes());
    out
}
