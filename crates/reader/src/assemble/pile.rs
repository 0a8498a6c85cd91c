//! The rows that wait to be cut into grids.

use numplace_core::notation::{CELLS, grid_of};

use super::boundary::grid_length;
use super::cut::{self, Cut};
use super::rhythm::{self, History, Rhythm};
use super::role::as_spacing;
use super::window::{CLOSED, LOOKAHEAD, Window};
use crate::classify::{Marks, Row, Spacing, Style, read_grid};
use crate::malformed::{Cause, Confidence, Malformed};
use crate::record::Record;

/// What the first rows of the pile turned out to be.
pub(super) enum Taken {
    Grid(Record),
    Damage(Malformed, Confidence),
    /// A title, a rule, a comment or a separator.
    NoRow(Row),
}

/// How long a source has had nothing more to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Its writer may be waiting for an answer, or may only be slow.
    Brief,
    /// Long enough that the writer has probably finished a puzzle.
    Long,
}

/// Whether more rows will come.
#[derive(Clone, Copy)]
pub(super) enum Prospect {
    Soon,
    /// Not for now. This spacing follows the last row.
    Paused(Pause, Spacing),
    Never,
}

#[derive(Default)]
pub(super) struct Pile {
    rows: Vec<Row>,
    /// The number of rows that have been used.
    used: usize,
    history: History,
    /// The line of the first grid that has had no title or empty line between it and these rows.
    run_start: Option<u64>,
}

impl Pile {
    pub(super) fn extend(&mut self, mut rows: Vec<Row>, lines_before: u64) {
        rows.iter_mut().for_each(|row| row.line += lines_before);
        rows.splice(..0, self.rows.drain(self.used..));
        (self.rows, self.used) = (rows, 0);
    }

    /// The number of rows that wait.
    pub(super) fn len(&self) -> usize {
        self.rows.len() - self.used
    }

    /// Gives up the waiting rows, which the caller cuts back to back.
    pub(super) fn take_back(&mut self) {
        self.run_start = self.run_start.or(self.rows.get(self.used).map(|row| row.line));
        self.history = History { between: Some(0), has_rules: false, ..self.history };
        self.rows.truncate(self.used);
    }

    /// Starts afresh, after a title or an empty line.
    pub(super) fn restart(&mut self) {
        (self.run_start, self.history.between) = (None, None);
    }

    /// Takes the first rows, if enough are in view to tell what they are.
    #[inline(always)]
    pub(super) fn next(&mut self, prospect: Prospect) -> Option<Taken> {
        if self.len() < if matches!(prospect, Prospect::Soon) { LOOKAHEAD } else { 1 } {
            return None;
        }
        if self.rows[self.used].above.empty_lines > 0 {
            self.restart();
        }
        let Some(record) = plain_grid(&self.rows[self.used..]) else { return self.cut(prospect) };
        self.advance(9, Rhythm::default());
        Some(Taken::Grid(record))
    }

    #[inline(never)]
    fn cut(&mut self, prospect: Prospect) -> Option<Taken> {
        let waiting = &self.rows[self.used..];
        let has_doubt = cut::has_doubt(waiting);
        let reach = if has_doubt { rhythm::REACH } else { LOOKAHEAD };
        let (below, pause) = match prospect {
            _ if waiting.len() >= reach => (0, None),
            Prospect::Soon => return None,
            Prospect::Paused(pause, below) => (below.empty_lines.min(CLOSED - 1), Some(pause)),
            Prospect::Never => (CLOSED, None),
        };
        let rows = &waiting[..waiting.len().min(reach)];
        let window = Window { rows, below, is_fresh: self.run_start.is_none() };
        let cut = match has_doubt {
            true => cut::with_doubt(&window, self.history),
            false => Cut::Plain(grid_length(&window)),
        };
        if pause.is_some_and(|pause| !is_final(&cut, &window, pause)) {
            return None;
        }
        let read = |rows: &[Row], lines: usize| {
            let is_run = lines == rows.len() && self.history.between.is_none_or(|it| it == 0);
            read_grid(rows, self.run_start.filter(|_| is_run && window.gap(lines) > 0))
        };
        let (lines, rhythm, result) = match cut {
            Cut::NoRow => return Some(Taken::NoRow(self.drop_first())),
            Cut::Plain(length) => (length, Rhythm::default(), read(&rows[..length], length)),
            Cut::Picked { rows, lines, rhythm, .. } => (lines, rhythm, read(&rows, lines)),
            Cut::Ambiguous { spans, lines } => {
                self.used += lines;
                let damage = Malformed::new(spans[0][0], Cause::TwoReadings(spans));
                return Some(Taken::Damage(damage, Confidence::Clear));
            }
        };
        self.advance(lines, rhythm);
        Some(
            result
                .map_or_else(|(damage, confidence)| Taken::Damage(damage, confidence), Taken::Grid),
        )
    }

    /// Passes the `lines` of a grid. Only what they showed is remembered, never what was foreseen,
    /// so that it does not matter how many rows were in view.
    #[inline]
    fn advance(&mut self, lines: usize, Rhythm { above, has_rules, .. }: Rhythm) {
        match self.run_start {
            Some(_) => self.history.between = Some(above),
            None if above > 0 => self.history.usually_above = Some(above),
            None => {}
        }
        self.run_start.get_or_insert(self.rows[self.used].line);
        self.history.has_rules = has_rules;
        self.used += lines;
    }

    /// Drops a line that is no row. It becomes part of the spacing above the next.
    fn drop_first(&mut self) -> Row {
        let row = self.rows[self.used];
        self.used += 1;
        if let Some(next) = self.rows.get_mut(self.used) {
            next.above.add(as_spacing(&row));
        }
        if self.run_start.is_some() && row.is_blank() {
            self.history.usually_above.get_or_insert(0);
        }
        row
    }

    /// If the whole source is nine lines that an editor trimmed, its empty lines are blank rows.
    pub(super) fn restore_trimmed_rows(&mut self, below: Spacing) {
        let empty = |spacing: Spacing| usize::from(spacing.empty_lines);
        let lines = self.rows.iter().map(|row| 1 + empty(row.above)).sum::<usize>() + empty(below);
        let is_trimmed = self.rows.len() >= 3 && self.rows.iter().all(Row::may_be_trimmed);
        if lines != 9 || self.used > 0 || !is_trimmed {
            return;
        }
        let (mut restored, blank) = (Vec::new(), Row::blank(Style::Trimmed));
        for row in &self.rows {
            let line = row.line - u64::from(row.above.empty_lines);
            restored.resize(restored.len() + empty(row.above), Row { line, ..blank });
            restored.push(Row { above: Spacing::default(), doubtful: false, ..*row });
        }
        restored.resize(9, blank);
        self.rows = restored;
    }
}

/// Whether a `cut` that is made in a pause would stand, whatever undamaged input came next.
fn is_final(cut: &Cut, window: &Window<'_>, pause: Pause) -> bool {
    let (rows, lines) = match cut {
        Cut::NoRow => return window.rows.len() >= 9,
        Cut::Ambiguous { .. } => return true,
        Cut::Picked { is_sure: false, .. } => return false,
        Cut::Plain(length) => (*length, *length),
        Cut::Picked { rows, lines, .. } => (rows.len(), *lines),
    };
    // A short grid may be one with a stray empty line, unless a whole grid or a long silence follows.
    let is_given_up = pause == Pause::Long
        && window.paragraph(0) == Some(lines)
        && rows >= 8
        && !window.rows.iter().all(Row::may_be_trimmed);
    rows == 9 || (window.gap(lines) > 0 && (window.rows.len() >= lines + 9 || is_given_up))
}

/// The grid of the first nine rows, if none of the rules could question them.
#[inline]
fn plain_grid(rows: &[Row]) -> Option<Record> {
    let rows = rows.first_chunk::<11>()?;
    let is_plain = |row: &Row| {
        (row.style == Style::Compact)
            & !row.doubtful
            & row.flaw.is_none()
            & !row.marks.overlaps(Marks::RARE)
    };
    let is_bare = |row: &Row| (row.above.empty_lines == 0) & !row.above.has_note & !row.doubtful;
    let is_grid = rows[..9].iter().fold(true, |all, row| all & is_plain(row))
        & rows[1..9].iter().fold(true, |all, row| all & (row.above.empty_lines == 0))
        & ((rows[9].above.empty_lines > 0) | (is_bare(&rows[8]) & is_bare(&rows[10])));
    is_grid.then(|| {
        let mut values: [u8; CELLS] = [0; CELLS];
        for (cells, row) in values.as_chunks_mut().0.iter_mut().zip(rows) {
            *cells = row.cells;
        }
        Record::new(rows[0].line, grid_of(values))
    })
}
