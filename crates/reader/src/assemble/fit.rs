//! Scoring how well one pattern of fillers fits the rows in view.
//!
//! The pattern gains a point for every doubtful line that it explains as a filler. It loses several
//! for every grid that it leaves short, long, or with a title for a row.
//!
//! The words used here are defined in [the parent module](super).

use std::ops::Range;

use super::fillers::Pattern;
use super::role::{JudgedRows, LineRole};
use super::window::{CLOSED, Window};
use crate::classify::{Row, Style};

/// The cost of a damaged grid. A wrong pattern gains a point for each blank row that it takes for a
/// separator, and sparse puzzles can give it five such points. The damage that follows costs more.
const DAMAGE_COST: i32 = 6;

/// The cost of fillers above the first grid or below the last that do not match those between grids.
/// It outweighs the point for explaining that filler, so such a line is read as a row if it can be.
pub(super) const UNEVEN_FILLER_COST: i32 = 2;

/// How well a pattern fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub(super) pattern: Pattern,
    /// The number of lines in the first grid, with its borders, if a separator or a gap shows it.
    pub(super) first_length: Option<usize>,
    /// Whether the first grid is nine rows and no title, as far as it is in view.
    pub(super) first_is_whole: bool,
    /// Whether every grid is nine undamaged rows.
    pub(super) has_no_damage: bool,
    /// Whether the grids reach a gap, so that more rows could not change the score.
    pub(super) reaches_gap: bool,
    pub(super) score: i32,
}

/// Tries patterns on the same rows.
pub(super) struct Fitter<'a> {
    window: Window<'a>,
    roles: &'a [LineRole],
    /// The number of empty lines between all rows of a double-spaced grid. Only more make a gap.
    row_spacing: u8,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(judged: &'a JudgedRows) -> Self {
        let window: Window<'a> = judged.window(0);
        let row_spacing: u8 = (1..9).map(|index| window.gap(index)).min().unwrap_or_default();
        Self { window, roles: &judged.roles, row_spacing }
    }

    /// Reads at most `most_grids` by `pattern`. Gives `None` if it cannot even place the first.
    pub(super) fn fit(&self, pattern: Pattern, most_grids: usize) -> Option<Fit> {
        let mut fit = Fit {
            pattern,
            first_length: None,
            first_is_whole: true,
            has_no_damage: true,
            reaches_gap: false,
            score: self.score_start(pattern)?,
        };
        let (lines, between): (usize, usize) = (pattern.grid_lines(), pattern.between);
        let mut start: usize = pattern.above;
        for grid in 0..most_grids {
            let has_nine_rows: bool = self.has_nine_rows(start, pattern);
            if pattern.has_borders && !has_nine_rows && grid == 0 {
                return None;
            }
            let length =
                if has_nine_rows { Some(lines) } else { self.damaged_length(start, between) };
            let roles = || self.roles.iter().skip(start).take(length.unwrap_or(lines));
            let has_title: bool = roles().any(|&role| role == LineRole::Title);
            let is_intact =
                has_nine_rows && !has_title && roles().all(|&it| it != LineRole::DamageOrTitle);
            if grid == 0 {
                (fit.first_length, fit.first_is_whole) = (length, has_nine_rows && !has_title);
            }
            fit.has_no_damage &= is_intact;
            fit.score += if is_intact { self.score_borders(start, pattern) } else { -DAMAGE_COST };
            let Some(end) = length.map(|length| start + length) else { break };
            if let Some(below) = self.fillers_before_gap(end) {
                fit.score += self.score_ends(&fit, end..end + below);
                fit.reaches_gap = true;
                break;
            }
            fit.score += between.min(self.roles.len().saturating_sub(end)) as i32;
            start = end + between;
            if start >= self.roles.len() {
                break;
            }
        }
        Some(fit)
    }

    /// The score before any grid is read, or `None` if the lines above the first cannot be fillers.
    fn score_start(&self, Pattern { above, between, .. }: Pattern) -> Option<i32> {
        let (top, starts_run): (&[LineRole], bool) =
            (self.roles.get(..above)?, self.window.starts_run);
        let is_uneven: bool = if starts_run { above > between } else { above != between };
        let hides_damage: bool = is_uneven && !starts_run && top.contains(&LineRole::DamageOrTitle);
        if top.contains(&LineRole::Row) || above == self.roles.len() || hides_damage {
            return None;
        }
        // A title or a number above a grid earns a point, since a real row seldom looks like one.
        let titles = top
            .iter()
            .filter(|role| matches!(role, LineRole::Title | LineRole::RowOrTitle))
            .count();
        let is_markdown_header: bool = titles > 0 && self.has_markdown_border(above);
        let uneven_cost: i32 =
            if is_uneven && !is_markdown_header { UNEVEN_FILLER_COST } else { 0 };
        // Two fillers between grids are rarer than one, so they must earn a point more.
        Some(titles as i32 - uneven_cost - i32::from(between > 1))
    }

    /// The points for a grid's two borders, and one more if they are dashes: lines of dashes are
    /// drawn between bands more often than between grids.
    fn score_borders(&self, start: usize, pattern: Pattern) -> i32 {
        let are_dashes: bool = self.window.rows.get(start + 3).is_some_and(Row::is_border);
        if pattern.has_borders { 2 + i32::from(are_dashes) } else { 0 }
    }

    /// The score for the fillers above the first grid, and those `below` the last. It is given only
    /// at a gap, when both ends of the paragraph are in view.
    fn score_ends(&self, fit: &Fit, below: Range<usize>) -> i32 {
        let Pattern { above, between, .. } = fit.pattern;
        let separators = self.roles[below.clone()].iter().filter(|&&it| it != LineRole::RowOrTitle);
        let explained =
            separators.count().min(between) + if fit.first_is_whole { above } else { 0 };
        explained as i32 - UNEVEN_FILLER_COST * i32::from(below.len() > between)
    }

    /// Whether a border stands above row `index` but not above the next, as under a Markdown
    /// header.
    fn has_markdown_border(&self, index: usize) -> bool {
        let has_border =
            |row: &Row| row.style == Style::Framed && row.above.has_comment_or_border();
        matches!(&self.window.rows[index..], [row, next, ..] if has_border(row) && !has_border(next))
    }

    fn has_gap(&self, index: usize) -> bool {
        self.window.gap(index) > self.row_spacing
    }

    /// Whether the lines from `start` make nine rows by `pattern`, as far as they are in view.
    fn has_nine_rows(&self, start: usize, pattern: Pattern) -> bool {
        let end: usize = start + pattern.grid_lines();
        let may_follow_gap = |line: usize| match pattern.has_borders {
            // The two borders, and the rows just below them.
            true => matches!(line, 3 | 4 | 7 | 8),
            false => matches!(line, 3 | 6),
        };
        let fits = |line: usize| {
            let may_be_border =
                self.roles.get(start + line).is_none_or(|&it| it == LineRole::RowOrSeparator);
            (may_follow_gap(line) || !self.has_gap(start + line))
                && (may_be_border || !pattern.is_border(line))
        };
        let is_cut_off: bool = self.window.below == CLOSED && self.roles.len() < end;
        !is_cut_off && (1..pattern.grid_lines()).all(fits) && self.may_end_at(end, pattern.between)
    }

    /// Whether the lines from `end` can be the last fillers before a gap, or those `between` grids.
    fn may_end_at(&self, end: usize, between: usize) -> bool {
        let may_be_filler = |index: usize| self.roles.get(index) != Some(&LineRole::Row);
        let ends_paragraph: bool = (1..=between).any(|count| self.has_gap(end + count));
        self.fillers_before_gap(end).is_some()
            || ((end..end + between).all(may_be_filler) && !ends_paragraph)
    }

    /// The length nearest to nine at which the damaged grid at `start` meets separators or a gap.
    fn damaged_length(&self, start: usize, between: usize) -> Option<usize> {
        let is_end = |&length: &usize| {
            self.has_gap(start + length)
                || (between > 0
                    && start + length < self.roles.len()
                    && self.may_end_at(start + length, between))
        };
        (1..9).flat_map(|off| [9 - off, 9 + off]).find(is_end)
    }

    /// The number of lines from `start` to a gap, if all of them can be fillers.
    fn fillers_before_gap(&self, start: usize) -> Option<usize> {
        let may_be_last_filler = |(role, row): &(&LineRole, &Row)| match role {
            LineRole::Row => false,
            // A page number may follow the last grid, but a table's header may not.
            LineRole::RowOrTitle => row.style == Style::Trimmed,
            LineRole::DamageOrTitle => row.style != Style::Framed,
            _ => true,
        };
        let lines = std::iter::zip(self.roles.get(start..)?, &self.window.rows[start..]);
        let fillers: usize = lines.take_while(may_be_last_filler).count();
        (0..=fillers).find(|&count| self.has_gap(start + count))
    }
}
