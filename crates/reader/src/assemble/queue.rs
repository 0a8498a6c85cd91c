//! The rows that wait to be cut into grids.
//!
//! The words used here are defined in [the parent module](super).

use numplace_core::Grid;

use super::boundary::grid_length;
use super::cut::{self, Cut, DECIDING_LINES};
use super::divider;
use super::fillers::{FillerHistory, LONG_LOOKAHEAD, Pattern};
use super::role::as_spacing;
use super::spacing_check::SpacingCheck;
use super::window::{CLOSED, LOOKAHEAD, Window};
use crate::classify::{
    BlankKinds, Row, Spacing, Style, grid_of_rows, other_board, read_grid, read_pencil_marks,
};
use crate::draft::Clues;
use crate::malformed::{Cause, Confidence, Malformed};
use crate::notice::Notice;

/// The number of empty lines that a divider counts as: more than between the bands of any grid, but
/// fewer than [`CLOSED`], which stands for the end of the rows.
const DIVIDER_GAP: u8 = CLOSED - 1;

/// With fewer lines of text than this, nine lines are not taken for a grid that was trimmed.
const FEWEST_TRIMMED_ROWS: usize = 3;

/// What the first lines of the queue turned out to be.
pub(super) enum Taken {
    /// A grid that starts on this line.
    Grid(u64, Grid),
    /// A grid of pencil marks that starts on this line.
    PencilMarks(u64, Clues),
    Damage(Malformed, Confidence),
    /// A title, a border, a comment or a separator.
    NoRow(Row),
}

/// How long a source has had nothing more to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The source's writer may be waiting for a result, or may only be slow.
    Brief,
    /// The writer is taken to be waiting.
    Long,
}

/// Whether more rows will join the queue.
#[derive(Clone, Copy)]
pub(super) enum MoreRows {
    Soon,
    /// Not for now. The spacing is what has followed the last row so far.
    AfterPause(Pause, Spacing),
    Never,
}

#[derive(Default)]
pub(super) struct RowQueue {
    rows: Vec<Row>,
    /// The number of `rows` at the front that have been taken.
    taken: usize,
    /// The line of the first grid in the current run.
    run_start: Option<u64>,
    history: FillerHistory,
    spacing_check: SpacingCheck,
}

impl RowQueue {
    /// Adds the `rows` of a block, and adds `lines_before` to their line numbers.
    pub(super) fn extend(&mut self, mut rows: Vec<Row>, lines_before: u64) {
        rows.iter_mut().for_each(|row| row.line += lines_before);
        rows.splice(..0, self.rows.drain(self.taken..));
        (self.rows, self.taken) = (rows, 0);
    }

    /// The number of rows that wait.
    pub(super) fn len(&self) -> usize {
        self.rows.len() - self.taken
    }

    /// Forgets the waiting rows, because the caller has them too, and cuts them into grids of nine
    /// itself. Those grids are all alike, so the spacing check needs only the first.
    pub(super) fn forget_waiting(&mut self) {
        if let Some(rows) = self.rows[self.taken..].get(..9) {
            self.spacing_check.add_plain_grid(rows);
        }
        self.run_start = self.run_start.or(self.rows.get(self.taken).map(|row| row.line));
        self.history = FillerHistory { between: Some(0), has_borders: false, ..self.history };
        self.rows.truncate(self.taken);
    }

    /// Ends the current run, at a title or a gap.
    #[inline]
    pub(super) fn end_run(&mut self) {
        (self.run_start, self.history.between) = (None, None);
        self.spacing_check.end_run();
    }

    /// Removes the notices about the grids that have been taken.
    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.spacing_check.notices)
    }

    /// Takes the first lines, if enough are in view to tell what they are.
    #[inline(always)]
    pub(super) fn next(&mut self, more: MoreRows) -> Option<Taken> {
        if self.len() < if matches!(more, MoreRows::Soon) { LOOKAHEAD } else { 1 } {
            return None;
        }
        if self.rows[self.taken].above.empty_lines > 0 {
            self.end_run();
        }
        let waiting: &mut [Row] = &mut self.rows[self.taken..];
        let Some(grid) = plain_grid(waiting) else { return self.cut(more) };
        let line: u64 = waiting[0].line;
        if divider::is_between_comments(waiting, self.run_start.is_none()) {
            waiting[9].above.empty_lines = DIVIDER_GAP;
        }
        self.spacing_check.add_plain_grid(&waiting[..9]);
        self.advance(9, Pattern::default());
        Some(Taken::Grid(line, grid))
    }

    /// As [`next`](Self::next), for rows that are not plainly a grid.
    #[inline(never)]
    fn cut(&mut self, more: MoreRows) -> Option<Taken> {
        let has_doubt: bool = cut::has_doubt(&self.rows[self.taken..]);
        let lookahead: usize = if has_doubt { LONG_LOOKAHEAD } else { LOOKAHEAD };
        let (below, pause): (u8, Option<Pause>) = match more {
            _ if self.len() >= lookahead => (0, None),
            MoreRows::Soon => return None,
            MoreRows::AfterPause(pause, spacing) => {
                (spacing.empty_lines.min(DIVIDER_GAP), Some(pause))
            }
            MoreRows::Never => (CLOSED, None),
        };
        self.end_other_layout();
        let in_view = self.taken..self.rows.len().min(self.taken + lookahead);
        for find_divider in [divider::change_of_layout, divider::end_of_first_grid] {
            let rows: &[Row] = &self.rows[in_view.clone()];
            let window = Window { rows, below, starts_run: self.run_start.is_none() };
            if let Some(index) = find_divider(&window) {
                self.rows[self.taken + index].above.empty_lines = DIVIDER_GAP;
            }
        }

        let window =
            Window { rows: &self.rows[in_view], below, starts_run: self.run_start.is_none() };
        let cut: Cut = match other_board(window.rows) {
            Some(board) => Cut::AllRows(board.rows),
            None if matches!(window.rows[0].style, Style::SmallBoard(_)) => Cut::NoRow,
            None if has_doubt => cut::with_doubt(&window, self.history),
            None => Cut::AllRows(grid_length(&window)),
        };
        if pause.is_some_and(|pause| !is_final(&cut, &window, pause)) {
            return None;
        }
        let (rows, lines, pattern): (&[Row], usize, Pattern) = match &cut {
            Cut::NoRow => return Some(Taken::NoRow(self.leave_out_first())),
            Cut::AllRows(length) => (&window.rows[..*length], *length, Pattern::default()),
            Cut::SomeRows { rows, lines, pattern, .. } => (rows, *lines, *pattern),
            &Cut::Ambiguous { spans, lines } => {
                self.taken += lines;
                let damage = Malformed::new(spans[0][0], Cause::TwoReadings(spans));
                return Some(Taken::Damage(damage, Confidence::High));
            }
        };
        let ends_at_gap: bool = window.gap(lines) > 0;
        // With no separators, the row that a short last grid lacks may have been lost anywhere in
        // the run, so its error points back to the run's start.
        let has_no_separators: bool = self.history.between.is_none_or(|fillers| fillers == 0);
        let run_start: Option<u64> = self.run_start.filter(|_| has_no_separators && ends_at_gap);
        let taken: Taken = match read_pencil_marks(rows) {
            Some(marks) => Taken::PencilMarks(rows[0].line, marks),
            None => read_grid(rows, run_start).map_or_else(
                |(damage, confidence)| Taken::Damage(damage, confidence),
                |grid| Taken::Grid(rows[0].line, grid),
            ),
        };
        match &taken {
            Taken::Damage(Malformed { cause: Cause::BoardSize(_), .. }, _) => {}
            Taken::Damage(damage, _) if damage.shifted_from().is_some() => {
                self.spacing_check.add_left_over(rows)
            }
            _ => self.spacing_check.add_grid(&window.rows[..lines], rows, ends_at_gap),
        }
        self.advance(lines, pattern);
        Some(taken)
    }

    /// Starts afresh, with no history, where `cat` has joined on a file of another layout.
    fn end_other_layout(&mut self) {
        let next_grid = self.rows[self.taken..].iter().take(9);
        let mut with_clues = next_grid.filter(|row| row.shows_layout()).peekable();
        if let (Some(last), Some(_)) = (self.spacing_check.last_layout(), with_clues.peek())
            // A doubtful line of the old layout may be a row that is left over from its run.
            && !self.rows[self.taken].has_layout_of(last)
            && with_clues.all(|row| !row.has_layout_of(last))
        {
            self.end_run();
            self.history = FillerHistory::default();
        }
    }

    /// Moves past the `lines` of a grid, and records the fillers above it: within a run, those are
    /// the ones between two grids. `pattern.between` is only a forecast, and is not recorded.
    #[inline]
    fn advance(&mut self, lines: usize, pattern: Pattern) {
        match self.run_start {
            Some(_) => self.history.between = Some(pattern.above),
            None if pattern.above > 0 => self.history.usually_above = Some(pattern.above),
            None => {}
        }
        self.run_start.get_or_insert(self.rows[self.taken].line);
        self.history.has_borders = pattern.has_borders;
        self.taken += lines;
    }

    /// Takes a line that is no row. It becomes part of the spacing above the next.
    fn leave_out_first(&mut self) -> Row {
        let row: Row = self.rows[self.taken];
        self.taken += 1;
        if let Some(next) = self.rows.get_mut(self.taken) {
            next.above.add(as_spacing(&row));
        }
        // A blank line after a run's last grid shows that separators follow their grids. So expect
        // none above the first grid of the next run.
        if self.run_start.is_some() && row.is_blank() {
            self.history.usually_above.get_or_insert(0);
        }
        self.spacing_check.leave_out(&row);
        row
    }

    /// If the whole source is nine trimmed lines, its empty lines were rows of nine spaces.
    pub(super) fn restore_trimmed_rows(&mut self, below: Spacing) {
        let empty = |spacing: Spacing| usize::from(spacing.empty_lines);
        let lines = self.rows.iter().map(|row| 1 + empty(row.above)).sum::<usize>() + empty(below);
        let is_trimmed: bool =
            self.rows.len() >= FEWEST_TRIMMED_ROWS && self.rows.iter().all(Row::may_be_trimmed);
        if lines != 9 || self.taken > 0 || !is_trimmed {
            return;
        }
        let (mut restored, blank): (Vec<Row>, Row) = (Vec::new(), Row::blank(Style::Trimmed));
        for row in &self.rows {
            let line: u64 = row.line - u64::from(row.above.empty_lines);
            restored.resize(restored.len() + empty(row.above), Row { line, ..blank });
            restored.push(Row { above: Spacing::default(), doubtful: false, ..*row });
        }
        restored.resize(9, blank);
        self.rows = restored;
    }
}

/// Whether a `cut` that is made in a pause would stand, whatever undamaged input came next.
fn is_final(cut: &Cut, window: &Window<'_>, pause: Pause) -> bool {
    let (rows, lines): (usize, usize) = match cut {
        Cut::NoRow => return window.rows.len() >= 9,
        Cut::Ambiguous { .. } => return true,
        Cut::SomeRows { is_sure: false, .. } => return false,
        Cut::AllRows(length) => (*length, *length),
        Cut::SomeRows { rows, lines, .. } => (rows.len(), *lines),
    };
    // Eight rows and an empty line may be a grid with a stray empty line, whose last row is still
    // to come. They are damage only once a whole grid or a long silence has followed.
    let has_waited_enough: bool = pause == Pause::Long
        && window.paragraph(0) == Some(lines)
        && rows >= 8
        && !window.rows.iter().all(Row::may_be_trimmed);
    rows == 9 || (window.gap(lines) > 0 && (window.rows.len() >= lines + 9 || has_waited_enough))
}

/// The short cut for clean files: the grid of the first nine rows, if [`RowQueue::cut`] could read
/// them in no other way.
#[inline]
fn plain_grid(rows: &[Row]) -> Option<Grid> {
    let rows: &[Row; DECIDING_LINES] = rows.first_chunk()?;
    let is_plain = |row: &Row| {
        (row.style == Style::Compact)
            & !row.doubtful
            & row.flaw.is_none()
            & !row.blanks.overlaps(BlankKinds::RARE)
    };
    // A divider above the ninth row or the eleventh could end a grid of eight rows or of ten.
    let ends_no_grid = |row: &Row| {
        (row.above.empty_lines == 0) & !row.above.has_comment_or_border() & !row.doubtful
    };
    let is_grid: bool = rows[..9].iter().fold(true, |all, row| all & is_plain(row))
        & rows[1..9].iter().fold(true, |all, row| all & (row.above.empty_lines == 0))
        & ((rows[9].above.empty_lines > 0) | (ends_no_grid(&rows[8]) & ends_no_grid(&rows[10])));
    // With no clue, its two kinds of blank may be a picture of where clues go, which is refused.
    let has_clue = || rows[..9].iter().any(|row| row.cells != [0; 9]);
    (is_grid && has_clue()).then(|| grid_of_rows(&rows[..9]))
}
