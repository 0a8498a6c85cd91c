//! A check on the cuts: the grids of one run should all be spaced alike.
//!
//! A lost or extra row usually leaves rows over at the end of its run, which is an error. But if a
//! blank row is taken for a separator, or the reverse, the count comes out right and the grids in
//! between are shifted. The spacing is then uneven, and a notice says so.

use std::ops::RangeInclusive;

use crate::classify::{BlankKinds, Row, Style};
use crate::notice::{Notice, NoticeKind, notice};

/// The [`Shape::gaps`] of a grid with none, with one after each band, and with one after each row.
const USUAL_GAPS: [u16; 3] = [0, 0b0_0100_1000, 0b1_1111_1110];

/// The rows of a grid that has lost or gained at most one.
const NEARLY_NINE: RangeInclusive<usize> = 8..=10;

/// What stands between the rows of one grid.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Shape {
    /// A bit for each row that has an empty line above it.
    gaps: u16,
    /// A bit for each row that has a border above it.
    borders: u16,
    /// The number of fillers. Here and below, only those count that could as well be rows.
    fillers: usize,
}

/// One grid as it was cut, whole or damaged.
#[derive(Clone, Copy)]
struct CutGrid {
    start: u64,
    rows: usize,
    /// Whether the grid has nine rows, and neither its first nor its last could be a title.
    is_whole: bool,
    shape: Shape,
    fillers_above: usize,
    /// A row in its layout, with the kinds of blank of all its rows.
    sample: Row,
}

impl CutGrid {
    /// Whether its number of rows is so far from nine that the reader must have lost its place.
    fn is_part(&self) -> bool {
        !NEARLY_NINE.contains(&self.rows)
    }
}

/// The spacing of the grids so far.
#[derive(Default)]
pub(super) struct SpacingCheck {
    /// The first grid of the current run.
    first: Option<CutGrid>,
    /// The number of fillers between the first grid of the run and the second.
    between: Option<usize>,
    /// The last grid, even if it was in the run before.
    last: Option<CutGrid>,
    /// The number of lines that were left out since the last grid, and the last of them.
    left_out: Option<(usize, Row)>,
    /// The latest grid that [is only a part](CutGrid::is_part): its number of rows, and the line
    /// of the whole grid after it.
    part: Option<(usize, u64)>,
    /// The line of the latest notice. A run gets only one.
    told: Option<u64>,
    pub(super) notices: Vec<Notice>,
}

impl SpacingCheck {
    /// A row in the layout of the last grid.
    pub(super) fn last_layout(&self) -> Option<&Row> {
        self.last.as_ref().map(|last| &last.sample)
    }

    /// Takes note of a line that was left out before the next grid.
    pub(super) fn leave_out(&mut self, line: &Row) {
        // Of a separator and the number after it, only the separator could have been a row.
        let is_number = |line: &Row| line.style == Style::Trimmed;
        let follows_separator = self.left_out.is_some_and(|(_, last)| !is_number(&last));
        let counts: bool = if is_number(line) { !follows_separator } else { line.flaw.is_none() };
        if counts {
            self.left_out = Some((1 + self.left_out.map_or(0, |(count, _)| count), *line));
        }
    }

    /// Takes note of nine rows with no gap or filler among them.
    #[inline]
    pub(super) fn add_plain_grid(&mut self, rows: &[Row]) {
        let is_plain = |grid: &CutGrid| grid.is_whole && grid.shape == Shape::default();
        let is_like_the_last: bool =
            self.between == Some(0) && self.last.as_ref().is_some_and(is_plain);
        if self.left_out.is_some() {
            self.add_grid(rows, rows, true);
        } else if !is_like_the_last {
            let shape = Shape {
                borders: bit_for_each(rows, |row| row.above.borders() > 0),
                ..Shape::default()
            };
            let (start, sample) = (rows[0].line, sample_of(rows));
            self.add(
                CutGrid { start, rows: 9, is_whole: true, shape, fillers_above: 0, sample },
                true,
            );
        }
    }

    /// Takes note of a grid whose `rows` were picked from these `lines`.
    pub(super) fn add_grid(&mut self, lines: &[Row], rows: &[Row], ends_at_gap: bool) {
        let grid: CutGrid = self.measure(lines, rows);
        self.add(grid, ends_at_gap);
    }

    #[inline]
    fn add(&mut self, grid: CutGrid, ends_at_gap: bool) {
        if let Some(part) = self.last.filter(|last| last.is_part()) {
            self.part = grid.is_whole.then_some((part.rows, grid.start));
        }
        let doubt_starts: Option<u64> = match self.first {
            Some(first) => (!self.continues_evenly(&first, &grid)).then_some(first.start),
            None => self.doubt_at_start(&grid, ends_at_gap),
        };
        if self.first.is_some() {
            self.between.get_or_insert(grid.fillers_above);
        }
        self.first.get_or_insert(grid);
        self.last = Some(grid);
        if let Some(start) = doubt_starts {
            self.tell(start, grid.start);
        }
    }

    /// Takes note of `rows` that were left over. Their error says that the run may be shifted.
    pub(super) fn add_left_over(&mut self, rows: &[Row]) {
        self.last = Some(self.measure(rows, rows));
    }

    /// Ends the run. If it has one filler more below its last grid than between its grids, that
    /// line may be a row that was left over.
    #[inline]
    pub(super) fn end_run(&mut self) {
        if let Some((count, line)) = self.left_out.take()
            && let (Some(first), Some(last), Some(between)) =
                (&self.first, &self.last, self.between)
            && count == between + 1
            && could_be_row_of(&last.sample, &line)
        {
            self.tell(first.start, line.line);
        }
        (self.first, self.between) = (None, None);
    }

    fn measure(&mut self, lines: &[Row], rows: &[Row]) -> CutGrid {
        let start: u64 = rows[0].line;
        let sample: Row = sample_of(rows);
        let gaps: u16 = bit_for_each(rows, |row| row.above.empty_lines > 0);
        let borders: u16 = bit_for_each(rows, |row| row.above.borders() > 0);
        let mut shape = Shape { gaps, borders, fillers: 0 };
        for line in lines.iter().filter(|line| line.doubtful) {
            if line.line < start {
                self.leave_out(line);
            } else if could_be_row_of(&sample, line) && rows.iter().all(|it| it.line != line.line) {
                shape.fillers += 1;
            }
        }
        let above = self.left_out.take().filter(|(_, line)| could_be_row_of(&sample, line));
        let may_be_title = |row: &Row| {
            row.doubtful
                && (row.flaw.is_some() || row.style == Style::Trimmed)
                && !could_be_row_of(&sample, row)
        };
        let is_whole: bool = rows.len() == 9 && !may_be_title(&rows[0]) && !may_be_title(&rows[8]);
        let fillers_above: usize = above.map_or(0, |(count, _)| count);
        CutGrid { start, rows: rows.len(), is_whole, shape, fillers_above, sample }
    }

    /// Whether `grid` is spaced like the others in the run that starts with `first`.
    fn continues_evenly(&self, first: &CutGrid, grid: &CutGrid) -> bool {
        let is_in_step: bool = match self.between {
            Some(between) => grid.fillers_above == between,
            None => first.fillers_above != grid.fillers_above + 1,
        };
        // The only fillers that belong inside a grid are the two borders between its bands.
        let has_stray_filler: bool = !matches!(first.shape.fillers, 0 | 2);
        let is_plausible: bool = match grid.is_whole {
            true => {
                grid.shape == first.shape && self.part.is_none_or(|(_, next)| next < first.start)
            }
            // Without separators, the row that this grid lacks may have been lost above it.
            false => grid.fillers_above > 0 && !grid.is_part(),
        };
        is_in_step && is_plausible && !has_stray_filler
    }

    /// The line from which grids may be shifted, if `grid`, the first of its run, casts doubt.
    fn doubt_at_start(&self, grid: &CutGrid, ends_at_gap: bool) -> Option<u64> {
        // A filler next to a short grid may be that grid's missing row.
        let has_fillers = |grid: &CutGrid| grid.fillers_above + grid.shape.fillers > 0;
        if !grid.is_whole {
            let last = self.last.filter(|last| grid.rows < 8 && last.is_whole && has_fillers(last));
            // If two parts add up to nine rows, each grid between them has rows of two puzzles.
            let is_the_rest = |(rows, _): &(usize, u64)| {
                grid.is_part() && NEARLY_NINE.contains(&(rows + grid.rows))
            };
            return self
                .part
                .filter(is_the_rest)
                .map(|(_, next)| next)
                .or(last.map(|last| last.start));
        }
        let is_after_damage: bool = self.last.is_some_and(|last| !last.is_whole);
        // A stray empty line is harmless in a grid that stands alone.
        let has_odd_gap =
            !USUAL_GAPS.contains(&grid.shape.gaps) && (is_after_damage || !ends_at_gap);
        let may_continue_last: bool =
            self.last.is_some_and(|last| last.is_part()) && has_fillers(grid);
        (has_odd_gap || may_continue_last).then_some(grid.start)
    }

    #[cold]
    fn tell(&mut self, start: u64, uneven_line: u64) {
        if self.told.replace(start) != Some(start) {
            let cause: String = format!(
                "the puzzles from here on may be shifted: the grids are spaced unevenly near line \
                 {uneven_line}, so a row may be missing or extra; part the grids with empty lines"
            );
            self.notices.push(notice(start, NoticeKind::MayBeShifted, cause));
        }
    }
}

/// Whether a `line` that was left out is written like the rows of a grid, given a `sample` of
/// those.
fn could_be_row_of(sample: &Row, line: &Row) -> bool {
    if line.style == Style::Trimmed {
        // The title `10` is no valid row, but must count as `9` does, or the spacing would seem
        // uneven.
        return sample.has_layout_of(line)
            && sample.blanks == BlankKinds::SPACE
            && sample.semicolon == 0;
    }
    line.flaw.is_none() && line.has_layout_of(sample) && line.blanks.resembles(sample.blanks)
}

/// The middle one of `rows`, with the kinds of blank that any of them has.
#[inline]
fn sample_of(rows: &[Row]) -> Row {
    let blanks: BlankKinds = rows.iter().fold(BlankKinds::NONE, |all, row| all | row.blanks);
    Row { blanks, ..rows[rows.len() / 2] }
}

/// A bit for each of the second to the ninth of `rows` that passes `test`.
#[inline]
fn bit_for_each(rows: &[Row], test: impl Fn(&Row) -> bool) -> u16 {
    (1..rows.len().min(9)).fold(0, |bits, index| bits | u16::from(test(&rows[index])) << index)
}
