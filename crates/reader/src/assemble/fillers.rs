//! Telling blank rows from fillers: separators, numbers and borders that only look like rows.
//!
//! ```text
//! ,,,8,,,,,4     the last row of a grid
//! ,,,,,,,,       a separator
//! ,,,,,,,,       the blank first row of the next grid
//! ```
//!
//! No line shows by itself which it is. But a file puts its fillers in the same places for every
//! grid. So each [`Pattern`] of places is tried on the rows in view, and the best [`Fit`] wins.

use std::cmp::Reverse;

use super::fit::{Fit, Fitter, UNEVEN_FILLER_COST};
use super::role::{JudgedRows, LineRole};

/// The most fillers that may stand above a grid or between two: a separator and a title.
const MOST_FILLERS: usize = 2;

/// The most lines that one grid takes up: its fillers, nine rows, and two borders between bands.
pub(super) const MOST_GRID_LINES: usize = MOST_FILLERS + 9 + 2;

/// How many grids a pattern is tried on. Suppose that the grids have no separator, but a pattern
/// expects one. It takes row 1 of the second grid for that, row 2 of the third, and so on. Over
/// nine grids it meets all nine row numbers, and real puzzles are not blank in all of those.
const GRIDS_TRIED: usize = 9;

/// How many rows are in view if any is doubtful: the grids that are tried, the fillers after them,
/// and one row to show what follows.
pub(super) const LONG_LOOKAHEAD: usize = GRIDS_TRIED * MOST_GRID_LINES + MOST_FILLERS + 1;

/// Where the fillers stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern {
    /// The number above the first grid in view.
    pub(super) above: usize,
    /// The number between two grids.
    pub(super) between: usize,
    /// Whether a border follows the third row and the sixth.
    pub(super) has_borders: bool,
}

/// Where the source has put its fillers so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FillerHistory {
    /// The number between the last two grids, if they are both in the current run.
    pub(super) between: Option<usize>,
    pub(super) has_borders: bool,
    /// The number above the first grid, in the latest run that had a filler at either end.
    pub(super) usually_above: Option<usize>,
}

pub(super) enum Choice {
    One(Fit),
    /// Two patterns fit equally well, and read the first grid differently.
    Two(Fit, Fit),
}

impl Pattern {
    /// The indices of the first grid's rows, if the grid has `length` lines with its borders.
    pub(super) fn rows(self, length: usize) -> impl Iterator<Item = usize> {
        (0..length).filter(move |&line| !self.is_border(line)).map(move |line| self.above + line)
    }

    /// The number of lines in a whole grid, with its borders.
    pub(super) fn grid_lines(self) -> usize {
        if self.has_borders { 9 + 2 } else { 9 }
    }

    /// Whether a grid's `line`, counted from 0, is a border.
    pub(super) fn is_border(self, line: usize) -> bool {
        self.has_borders && matches!(line, 3 | 7)
    }

    fn has_same_first_grid(self, other: Self) -> bool {
        (self.above, self.has_borders) == (other.above, other.has_borders)
    }

    fn all() -> impl Iterator<Item = Self> {
        let counts = || 0..=MOST_FILLERS;
        let pairs = move || counts().flat_map(move |above| counts().map(move |it| (above, it)));
        [false, true].into_iter().flat_map(move |has_borders| {
            pairs().map(move |(above, between)| Self { above, between, has_borders })
        })
    }
}

/// The pattern that fits best. Of two with equal scores, the one that the source used before wins.
pub(super) fn choose(judged: &JudgedRows, history: FillerHistory) -> Option<Choice> {
    let fits: Vec<Fit> = possible_fits(judged, history);
    let is_usual = |fit: &Fit| Some(fit.pattern.above) == history.usually_above;
    let rank = |fit: &Fit| (fit.score, fit.has_no_damage && is_usual(fit));
    let best: Fit = *fits.iter().min_by_key(|fit| Reverse(rank(fit)))?;
    let is_rival = |other: &&Fit| {
        rank(other) == rank(&best)
            && [other, &best].iter().all(|fit| fit.has_no_damage && fit.reaches_gap)
            && !other.pattern.has_same_first_grid(best.pattern)
    };
    Some(fits.iter().find(is_rival).map_or(Choice::One(best), |&other| Choice::Two(best, other)))
}

/// Whether the first grid is as `chosen` reads it, whatever rows may yet come.
pub(super) fn is_sure(judged: &JudgedRows, history: FillerHistory, chosen: &Fit) -> bool {
    let has_damaged_row = |fit: &Fit| {
        let mut rows = fit.pattern.rows(fit.pattern.grid_lines());
        rows.any(|row| judged.roles.get(row) == Some(&LineRole::DamageOrTitle))
    };
    let may_yet_win = |fit: &&Fit| fit.first_is_whole && !has_damaged_row(fit);
    let agrees = |fit: &Fit| fit.pattern.has_same_first_grid(chosen.pattern);
    chosen.reaches_gap || possible_fits(judged, history).iter().filter(may_yet_win).all(agrees)
}

/// The fits to choose from. Once a run has a pattern, it keeps it for as long as it gives whole
/// grids.
fn possible_fits(judged: &JudgedRows, history: FillerHistory) -> Vec<Fit> {
    let fitter = Fitter::new(judged);
    let has_borders: bool = history.has_borders;
    let current = history.between.map(|between| Pattern { above: between, between, has_borders });
    if let Some(fit) = current.and_then(|current| fitter.fit(current, 1))
        && fit.first_is_whole
    {
        return vec![fit];
    }
    let mut fits: Vec<Fit> = Pattern::all().filter_map(|it| fitter.fit(it, GRIDS_TRIED)).collect();
    for fit in fits.iter_mut().filter(|fit| Some(fit.pattern) == current) {
        // The pattern in use gets a head start.
        fit.score += UNEVEN_FILLER_COST;
    }
    fits
}
