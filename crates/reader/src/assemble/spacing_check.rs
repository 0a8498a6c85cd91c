//! A check on the cuts: the grids of one run should all be spaced alike.
//!
//! A lost or extra row usually leaves rows over at the end of its run, which is an error. But if a
//! blank row is taken for a separator, or the reverse, the count comes out right and the grids in
//! between are shifted. The spacing is then uneven, and a notice says so.
//!
//! The words used here are defined in [the parent module](super).
//! Only those fillers are counted that are written like the rows of their grid.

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
    /// One of its rows, to show its layout. It lists the kinds of blank that any of them has.
    sample: Row,
}

impl CutGrid {
    /// Whether its number of rows is so far from nine that the reader must have lost its place.
    fn is_misfit(&self) -> bool {
        !NEARLY_NINE.contains(&self.rows)
    }

    fn has_fillers(&self) -> bool {
        self.fillers_above + self.shape.fillers > 0
    }
}

/// The length of a [misfit](CutGrid::is_misfit), and the line of the whole grid after it.
#[derive(Clone, Copy)]
struct Misfit {
    rows: usize,
    next_start: u64,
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
    /// The latest misfit, if a whole grid came next.
    misfit: Option<Misfit>,
    /// The line at which the latest notice points, so that no line gets two.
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
        // A bare number is scanned as a trimmed row. One that follows a separator is the next
        // puzzle's number, and is not counted.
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
        // `ends_at_gap` matters only to a grid with a gap inside it, which this is not.
        let ends_at_gap: bool = true;
        if self.left_out.is_some() {
            self.add_grid(rows, rows, ends_at_gap);
        } else if !is_like_the_last {
            let shape = Shape {
                borders: bit_for_each(rows, |row| row.above.borders() > 0),
                ..Shape::default()
            };
            let (start, sample) = (rows[0].line, sample_of(rows));
            self.add(
                CutGrid { start, rows: 9, is_whole: true, shape, fillers_above: 0, sample },
                ends_at_gap,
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
        if let Some(last) = self.last.filter(CutGrid::is_misfit) {
            self.misfit =
                grid.is_whole.then_some(Misfit { rows: last.rows, next_start: grid.start });
        }
        let shifted_from: Option<u64> = match self.first {
            Some(first) => (!self.continues_evenly(&first, &grid)).then_some(first.start),
            None => self.shift_at_start(&grid, ends_at_gap),
        };
        if self.first.is_some() {
            self.between.get_or_insert(grid.fillers_above);
        }
        self.first.get_or_insert(grid);
        self.last = Some(grid);
        if let Some(start) = shifted_from {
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

    /// Describes a grid, and charges it with the lines that were left out above it.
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
            // One filler more above the first grid than above the second may have been a row.
            None => first.fillers_above != grid.fillers_above + 1,
        };
        // The only fillers that belong inside a grid are the two borders between its bands.
        let has_stray_filler: bool = !matches!(first.shape.fillers, 0 | 2);
        let is_plausible: bool = match grid.is_whole {
            true => {
                let follows_misfit: bool =
                    self.misfit.is_some_and(|it| it.next_start >= first.start);
                grid.shape == first.shape && !follows_misfit
            }
            // A separator above a damaged grid shows that the damage is its own.
            false => grid.fillers_above > 0 && !grid.is_misfit(),
        };
        is_in_step && is_plausible && !has_stray_filler
    }

    /// The line from which grids may be shifted, going by `grid`, the first of its run.
    fn shift_at_start(&self, grid: &CutGrid, ends_at_gap: bool) -> Option<u64> {
        if !grid.is_whole {
            return self.shift_above(grid);
        }
        let is_after_damage: bool = self.last.is_some_and(|last| !last.is_whole);
        // A stray empty line is harmless in a grid that stands alone.
        let has_stray_gap =
            !USUAL_GAPS.contains(&grid.shape.gaps) && (is_after_damage || !ends_at_gap);
        // What was taken for a filler may be a row, and the misfit above the start of this grid.
        let may_continue_last: bool =
            self.last.is_some_and(|last| last.is_misfit()) && grid.has_fillers();
        (has_stray_gap || may_continue_last).then_some(grid.start)
    }

    /// The line from which the grids above a `damaged` one may be shifted.
    fn shift_above(&self, damaged: &CutGrid) -> Option<u64> {
        // If two misfits add up to a grid, each grid between them has rows of two puzzles.
        if let Some(misfit) = self.misfit
            && damaged.is_misfit()
            && NEARLY_NINE.contains(&(misfit.rows + damaged.rows))
        {
            return Some(misfit.next_start);
        }
        // If fillers of the last grid were really rows, it has taken rows from this one.
        let last: CutGrid = self.last?;
        (damaged.rows < 8 && last.is_whole && last.has_fillers()).then_some(last.start)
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
        // A number can be a row only where blanks are spaces and no `;` keeps them from being
        // trimmed. `10` is no valid row, but counts as `9` does, or numbered grids would seem uneven.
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
