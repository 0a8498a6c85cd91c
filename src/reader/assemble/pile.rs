//! The rows that wait to be cut into grids.

use super::boundary;
use super::doubt::{self, Intruder};
use super::grid;
use super::window::{LOOKAHEAD, Rhythm, Window};
use crate::reader::classify::{Marks, Row, Spacing, Style};
use crate::reader::record::{Likeness, Malformed, Record};

/// What the first rows of the pile turned out to be.
pub(super) enum Reading {
    Grid(Record),
    Damage(Malformed, Likeness),
    /// A title, a rule, a comment or a separator.
    NoRow(Row),
}

#[derive(Clone, Default)]
pub(super) struct Pile {
    rows: Vec<Row>,
    /// The number of rows that have been used.
    used: usize,
    rhythm: Rhythm,
    /// The line of the first grid that has had nothing between it and these rows.
    run_start: u64,
}

impl Pile {
    pub(super) fn extend(&mut self, mut rows: Vec<Row>, lines_before: u64) {
        rows.iter_mut().for_each(|row| row.line += lines_before);
        rows.splice(..0, self.rows.drain(self.used..));
        (self.rows, self.used) = (rows, 0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used == self.rows.len()
    }

    /// Gives up the waiting rows, which the caller cuts back to back, and returns their number.
    pub(super) fn take_back(&mut self) -> usize {
        self.rhythm = Rhythm::BackToBack;
        self.rows.drain(self.used..).len()
    }

    /// Starts afresh, after a line that is no row.
    pub(super) fn restart(&mut self) {
        self.rhythm = Rhythm::Fresh;
    }

    /// Reads the first rows, if enough are in view or the pile is `closed` to more.
    #[inline(always)]
    pub(super) fn next(&mut self, closed: bool) -> Option<Reading> {
        let waiting: &[Row] = &self.rows[self.used..];
        if waiting.len() < if closed { 1 } else { LOOKAHEAD } {
            return None;
        }
        if waiting[0].above.empty_lines > 0 {
            self.rhythm = Rhythm::Fresh;
        }
        let rows: &[Row] = &waiting[..waiting.len().min(LOOKAHEAD)];
        let window = Window { rows, closed: waiting.len() < LOOKAHEAD, rhythm: self.rhythm };
        if self.rhythm == Rhythm::Fresh {
            self.run_start = rows[0].line;
        }
        let (length, reading) = if is_plain_grid(&window) {
            (9, Reading::Grid(Record::new(rows[0].line, grid::puzzle(&rows[..9]))))
        } else if let Some(intruder) = doubt::intruder(&window) {
            return Some(Reading::NoRow(self.remove(intruder)));
        } else {
            self.cut(&window)
        };
        self.used += length;
        self.rhythm = match self.rhythm {
            Rhythm::Fresh => Rhythm::Second,
            Rhythm::Second | Rhythm::BackToBack => Rhythm::BackToBack,
            Rhythm::Separated => Rhythm::Separated,
        };
        Some(reading)
    }

    #[inline(never)]
    fn cut(&self, window: &Window<'_>) -> (usize, Reading) {
        let length: usize = boundary::grid_length(window);
        let ends_run: bool =
            matches!(self.rhythm, Rhythm::Second | Rhythm::BackToBack) && window.gap(length) > 0;
        match grid::read(&window.rows[..length], ends_run.then_some(self.run_start)) {
            Ok(record) => (length, Reading::Grid(record)),
            Err((damage, likeness)) => (length, Reading::Damage(damage, likeness)),
        }
    }

    /// Takes out a line that is no row. It becomes part of the spacing above the next.
    fn remove(&mut self, intruder: Intruder) -> Row {
        let index: usize = match intruder {
            Intruder::At(index) => index,
            Intruder::Separator => {
                self.rhythm = Rhythm::Separated;
                0
            }
        };
        let row: Row = self.rows[self.used + index];
        let is_empty: bool = matches!(row.style, Style::Compact | Style::Sheet)
            && row.is_blank()
            && row.marks == Marks::SPACE
            && row.semicolon == 0
            && matches!(intruder, Intruder::At(_));
        if let Some(next) = self.rows.get_mut(self.used + index + 1) {
            next.above.add(row.above);
            next.above.add(if is_empty { Spacing::EMPTY_LINE } else { Spacing::NOTE });
        }
        self.rows[self.used..=self.used + index].rotate_right(1);
        self.used += 1;
        row
    }

    /// Whether the rows so far end where a grid does, given the spacing `below` them.
    pub(super) fn looks_complete(&self, below: Spacing) -> bool {
        let mut trial = Self { rows: self.rows[self.used..].to_vec(), used: 0, ..*self };
        let (mut used, mut last_length) = (0, 0);
        while let Some(reading) = trial.next(true) {
            if !matches!(reading, Reading::NoRow(_)) {
                last_length = trial.used - used;
            }
            used = trial.used;
        }
        last_length == 9 || (last_length >= 8 && below.empty_lines > 0 && !self.may_be_trimmed())
    }

    fn may_be_trimmed(&self) -> bool {
        self.rows[self.used..].iter().all(|row| {
            let ends_in_clue: bool = row.style == Style::Compact && row.cells[8] != 0;
            (row.style == Style::Trimmed || ends_in_clue)
                && row.semicolon == 0
                && !row.marks.overlaps(Marks::DOT | Marks::RARE)
        })
    }

    /// If the whole source is nine lines that an editor trimmed, its empty lines are blank rows.
    pub(super) fn restore_trimmed_rows(&mut self, below: Spacing) {
        let empty = |spacing: Spacing| usize::from(spacing.empty_lines);
        let lines: usize =
            self.rows.iter().map(|row| 1 + empty(row.above)).sum::<usize>() + empty(below);
        if lines != 9 || self.used > 0 || self.rows.len() < 3 || !self.may_be_trimmed() {
            return;
        }
        let mut restored: Vec<Row> = Vec::new();
        for row in &self.rows {
            let line: u64 = row.line - u64::from(row.above.empty_lines);
            restored.resize(
                restored.len() + empty(row.above),
                Row { line, ..Row::blank(Style::Trimmed) },
            );
            restored.push(Row { above: Spacing::default(), doubtful: false, ..*row });
        }
        restored.resize(9, Row::blank(Style::Trimmed));
        self.rows = restored;
    }
}

/// Whether the window starts with nine rows that none of the rules could question.
#[inline]
fn is_plain_grid(window: &Window<'_>) -> bool {
    let Some(rows) = window.rows.first_chunk::<11>() else { return false };
    let is_plain = |row: &Row| {
        (row.style == Style::Compact)
            & !row.doubtful
            & row.flaw.is_none()
            & !row.marks.overlaps(Marks::RARE)
    };
    let is_bare = |row: &Row| (row.above.empty_lines == 0) & !row.above.has_note;
    rows[..9].iter().fold(true, |all, row| all & is_plain(row))
        & rows[1..9].iter().fold(true, |all, row| all & (row.above.empty_lines == 0))
        & ((rows[9].above.empty_lines > 0) | (is_bare(&rows[8]) & is_bare(&rows[10])))
}
