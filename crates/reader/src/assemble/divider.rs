//! Dividers: things other than empty lines that show where one grid ends and the next starts.
//!
//! ```text
//! # puzzle 2          +-------+-------+-------+        8..6.3..7
//! 3,4,,,,,,5,         +-------+-------+-------+        3,4,,,,,,5,
//!                     | 3 4 . | . . . | . 5 . |
//! a comment           two borders                      a change of layout
//! ```
//!
//! A comment or a border may also stand inside a grid. So it is a divider only if the others in
//! view are spaced a grid apart. The queue then treats the divider as a gap.

use std::ops::RangeInclusive;

use super::fillers::MOST_GRID_LINES;
use super::window::Window;
use crate::classify::{Row, Spacing, Style};

/// The lines from one divider to the next. Damage can take two rows from a grid, or add one.
const SECTION_LINES: RangeInclusive<usize> = 7..=MOST_GRID_LINES + 1;

/// How many sections show that a divider stands where nine rows do not end. Comments that are
/// scattered at random almost never line up so often.
const SECTIONS_FOR_PROOF: usize = 4;

/// How many rows with clues show that a new layout has begun, rather than that a row is damaged.
const ROWS_FOR_NEW_LAYOUT: usize = 3;

/// The kinds of line that may part grids.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DividerKind {
    /// A comment, or the bottom of one frame and the top of the next.
    CommentOrTwoBorders,
    /// Any comment or border, in grids that have no border between their bands.
    AnyLine,
}

impl DividerKind {
    fn is_in(self, spacing: Spacing) -> bool {
        spacing.has_comment() || spacing.borders() >= if self == Self::AnyLine { 1 } else { 2 }
    }
}

/// The lines from one possible divider or gap to the next.
struct Section {
    lines: usize,
    /// Whether it may be exactly one grid, once some of its doubtful lines are left out.
    may_be_whole: bool,
    has_inner_divider: bool,
    ends_at_gap: bool,
}

/// Whether the first nine `rows` have a comment after them, none among them, and a comment or the
/// start of the run above them.
#[inline]
pub(super) fn is_between_comments(rows: &[Row], starts_run: bool) -> bool {
    rows.get(9).is_some_and(|next| next.above.has_comment())
        && (starts_run || rows[0].above.has_comment())
        && rows[1..9].iter().all(|row| !row.above.has_comment())
}

/// The row below the divider that ends the first grid, if there is one.
pub(super) fn end_of_first_grid(window: &Window<'_>) -> Option<usize> {
    [DividerKind::CommentOrTwoBorders, DividerKind::AnyLine]
        .into_iter()
        .find_map(|kind| end_at(kind, window))
}

/// As [`end_of_first_grid`], for one `kind` of divider.
fn end_at(kind: DividerKind, window: &Window<'_>) -> Option<usize> {
    let first: Section = section(kind, window, 0).filter(|first| !first.ends_at_gap)?;
    if !window.starts_run && !kind.is_in(window.rows[0].above) {
        return None;
    }
    let end: usize = first.lines;
    let is_nine_rows: bool = end == 9 && first.may_be_whole;
    let needed: usize = match is_nine_rows {
        true if window.rows[..9].iter().all(|row| !row.doubtful) => return Some(end),
        // With a doubtful line among the nine, one more section must agree.
        true => 2,
        false => SECTIONS_FOR_PROOF,
    };
    let (mut sections, mut lines): (Vec<Section>, usize) = (vec![first], end);
    while sections.len() < needed && !sections.last()?.ends_at_gap {
        let next: Section = section(kind, window, lines)?;
        lines += next.lines;
        sections.push(next);
    }
    let is_regular: bool = sections.iter().filter(|section| !section.may_be_whole).count() <= 1;
    // With too few sections for proof, prefer plain grids of nine if the lines divide evenly.
    let needs_no_divider: bool = sections.len() < needed && lines.is_multiple_of(9);
    let has_bands: bool =
        kind == DividerKind::AnyLine && sections.iter().any(|it| it.has_inner_divider);
    (is_regular && !needs_no_divider && !has_bands).then_some(end)
}

/// The section that starts at row `start`, if its end is in view and it is about a grid long.
fn section(kind: DividerKind, window: &Window<'_>, start: usize) -> Option<Section> {
    let is_divided = |index: usize| window.rows.get(index).is_some_and(|row| kind.is_in(row.above));
    // A gap after the seventh line does not end the grid: those may be a number and two bands.
    let ends_at_gap = |lines: usize| {
        window.gap(start + lines) > 0 && (lines > 7 || start + lines == window.rows.len())
    };
    let lines = SECTION_LINES.into_iter().find(|&it| is_divided(start + it) || ends_at_gap(it))?;
    let sure_rows: usize = window.rows[start..][..lines].iter().filter(|it| !it.doubtful).count();
    let has_inner_divider: bool = (start + 1..start + lines).any(is_divided);
    let may_be_whole: bool = (sure_rows..=lines).contains(&9) && !has_inner_divider;
    Some(Section { lines, may_be_whole, has_inner_divider, ends_at_gap: ends_at_gap(lines) })
}

/// The first row of the next layout, if `cat` has joined a file of another layout straight on.
pub(super) fn change_of_layout(window: &Window<'_>) -> Option<usize> {
    let rows: &[Row] = window.rows;
    let mut with_clues = (0..rows.len()).filter(|&index| rows[index].shows_layout());
    let mut last_old: usize = with_clues.next()?;
    let first_new: usize = with_clues.find(|&index| {
        let is_new: bool = !rows[index].has_layout_of(&rows[last_old]);
        last_old = if is_new { last_old } else { index };
        is_new
    })?;
    let witnesses = with_clues.take(ROWS_FOR_NEW_LAYOUT - 1);
    let alike: usize =
        witnesses.filter(|&index| rows[index].has_layout_of(&rows[first_new])).count();
    // A doubtful line between the two layouts stays with the old one if it is written like it.
    // A bare number is the title of the next grid.
    let is_old = |&index: &usize| {
        rows[index].style != Style::Trimmed && rows[index].has_layout_of(&rows[last_old])
    };
    let start: usize = 1 + (last_old + 1..first_new).rfind(is_old).unwrap_or(last_old);
    let has_gap: bool = (last_old + 1..=first_new).any(|index| window.gap(index) > 0);
    (1 + alike == ROWS_FOR_NEW_LAYOUT && start >= *SECTION_LINES.start() && !has_gap)
        .then_some(start)
}
