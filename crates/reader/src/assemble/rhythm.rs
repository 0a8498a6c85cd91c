//! Telling blank rows from separators, by the rhythm in which the lines recur.
//!
//! Each rhythm is tried on the rows in view. It scores a point for every doubtful line that it
//! explains, and loses several for every grid that it leaves short, long or with a title for a row.

use std::cmp::Reverse;

use super::role::{Lineup, Role};
use super::window::{CLOSED, Window};
use crate::classify::{Row, Style};

/// The most lines that may stand above a grid or between two: a separator and a title.
const MOST_FILLERS: usize = 2;

/// Among grids that are back to back, a separator is sought in each of the nine rows by then.
const GRIDS_TRIED: usize = 9;

/// The most lines that one grid takes up, with its rules and the lines above it.
pub(super) const SPAN: usize = MOST_FILLERS + 11;

/// How many rows the trials may look at.
pub(super) const REACH: usize = GRIDS_TRIED * SPAN + MOST_FILLERS + 1;

/// More than a false rhythm can gain from grids that all start with four or five blank rows.
const DAMAGE_COST: i32 = 6;

/// The cost of a line that stands above or below the grids, but not between them.
const ODD_LINE_COST: i32 = 2;

/// Where the lines that are no rows stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rhythm {
    /// The number above the first grid.
    pub(super) above: usize,
    /// The number between two grids.
    pub(super) between: usize,
    /// Whether a rule follows the third row and the sixth.
    pub(super) has_rules: bool,
}

/// What the source has shown of its rhythm.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct History {
    /// The number of lines between the last two grids, if no title or empty line came since.
    pub(super) between: Option<usize>,
    pub(super) has_rules: bool,
    /// The number of lines that stood above a grid, when one last had any above or below it.
    pub(super) usually_above: Option<usize>,
}

/// How well a rhythm fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) rhythm: Rhythm,
    /// The number of lines in the first grid, rules included, if separators or a gap show it.
    pub(super) length: Option<usize>,
    /// Whether the first grid is nine rows, as far as it is in view.
    pub(super) starts_well: bool,
    /// Whether every grid is.
    pub(super) is_clean: bool,
    /// Whether the walk reached a gap, so that more rows could not change the score.
    pub(super) is_final: bool,
    score: i32,
}

pub(super) enum Choice {
    One(Trial),
    /// Two fit equally well, and read the first grid differently.
    Two(Trial, Trial),
}

impl Rhythm {
    /// The places of the first grid's rows, if it has `length` lines.
    pub(super) fn rows(self, length: usize) -> impl Iterator<Item = usize> {
        (0..length).filter(move |&line| !self.is_rule(line)).map(move |line| self.above + line)
    }

    pub(super) fn grid_lines(self) -> usize {
        if self.has_rules { 11 } else { 9 }
    }

    fn is_rule(self, line: usize) -> bool {
        self.has_rules && matches!(line, 3 | 7)
    }

    fn reads_like(self, other: Self) -> bool {
        (self.above, self.has_rules) == (other.above, other.has_rules)
    }

    fn all() -> impl Iterator<Item = Self> {
        let counts = || 0..=MOST_FILLERS;
        let pairs = move || counts().flat_map(move |above| counts().map(move |it| (above, it)));
        [false, true].into_iter().flat_map(move |has_rules| {
            pairs().map(move |(above, between)| Self { above, between, has_rules })
        })
    }
}

/// The rhythm that fits best. One that is under way goes on while its next grid is whole.
pub(super) fn choose(lineup: &Lineup, history: History) -> Option<Choice> {
    let trials = contenders(lineup, history);
    let is_usual = |trial: &Trial| Some(trial.rhythm.above) == history.usually_above;
    let rank = |trial: &Trial| (trial.score, trial.is_clean && is_usual(trial));
    let best = *trials.iter().min_by_key(|trial| Reverse(rank(trial)))?;
    let is_rival = |other: &&Trial| {
        rank(other) == rank(&best)
            && [other, &best].iter().all(|trial| trial.is_clean && trial.is_final)
            && !other.rhythm.reads_like(best.rhythm)
    };
    Some(trials.iter().find(is_rival).map_or(Choice::One(best), |&other| Choice::Two(best, other)))
}

/// Whether no rows that may yet come could make the first grid other than `chosen` has it.
pub(super) fn is_sure(lineup: &Lineup, history: History, chosen: &Trial) -> bool {
    let has_damage = |trial: &Trial| {
        let mut rows = trial.rhythm.rows(trial.rhythm.grid_lines());
        rows.any(|row| lineup.roles.get(row) == Some(&Role::DamageOrTitle))
    };
    let is_possible = |trial: &&Trial| trial.starts_well && !has_damage(trial);
    let trials = contenders(lineup, history);
    chosen.is_final
        || trials.iter().filter(is_possible).all(|it| it.rhythm.reads_like(chosen.rhythm))
}

fn contenders(lineup: &Lineup, history: History) -> Vec<Trial> {
    let walker = Walker::new(lineup);
    let has_rules = history.has_rules;
    let usual = history.between.map(|between| Rhythm { above: between, between, has_rules });
    if let Some(trial) = usual.and_then(|usual| walker.try_out(usual, 1))
        && trial.starts_well
    {
        return vec![trial];
    }
    let mut trials: Vec<_> =
        Rhythm::all().filter_map(|it| walker.try_out(it, GRIDS_TRIED)).collect();
    for trial in trials.iter_mut().filter(|trial| Some(trial.rhythm) == usual) {
        trial.score += ODD_LINE_COST;
    }
    trials
}

struct Walker<'a> {
    window: Window<'a>,
    roles: &'a [Role],
    /// The empty lines that stand between all rows of a double-spaced grid, and part nothing.
    spacing: u8,
}

impl<'a> Walker<'a> {
    fn new(lineup: &'a Lineup) -> Self {
        let window = lineup.window(0);
        let spacing = (1..9).map(|index| window.gap(index)).min().unwrap_or_default();
        Self { window, roles: &lineup.roles, spacing }
    }

    /// Walks up to so many `grids` in `rhythm`, unless it fails before the first.
    fn try_out(&self, rhythm: Rhythm, grids: usize) -> Option<Trial> {
        let Rhythm { above, between, has_rules } = rhythm;
        let (lines, top) = (rhythm.grid_lines(), self.roles.get(..above)?);
        let is_odd = if self.window.is_fresh { above > between } else { above != between };
        let hides_damage = is_odd && !self.window.is_fresh && top.contains(&Role::DamageOrTitle);
        if top.contains(&Role::Row) || above == self.roles.len() || hides_damage {
            return None;
        }
        // A title says more than a blank line that may only have fallen so.
        let titles =
            top.iter().filter(|role| matches!(role, Role::Title | Role::RowOrTitle)).count();
        let is_odd = is_odd && !(titles > 0 && self.has_markdown_rule(above));
        let score = titles as i32 - ODD_LINE_COST * i32::from(is_odd) - i32::from(between > 1);
        let mut trial = Trial {
            rhythm,
            length: None,
            starts_well: true,
            is_clean: true,
            is_final: false,
            score,
        };
        let mut start = above;
        for grid in 0..grids {
            let is_whole = self.is_whole(start, rhythm);
            if has_rules && !is_whole && grid == 0 {
                return None;
            }
            let length = if is_whole { Some(lines) } else { self.damaged_length(start, between) };
            let roles = || self.roles.iter().skip(start).take(length.unwrap_or(lines));
            let has_title = roles().any(|&role| role == Role::Title);
            let is_clean = is_whole && !has_title && roles().all(|&it| it != Role::DamageOrTitle);
            if grid == 0 {
                (trial.length, trial.starts_well) = (length, is_whole && !has_title);
            }
            trial.is_clean &= is_clean;
            trial.score += if is_clean { self.score_rules(start, rhythm) } else { -DAMAGE_COST };
            let Some(end) = length.map(|length| start + length) else { break };
            if let Some(below) = self.fillers_before_gap(end) {
                trial.score += self.score_ends(&trial, end..end + below);
                trial.is_final = true;
                break;
            } else if end + between >= self.roles.len() {
                trial.score += self.roles.len().saturating_sub(end) as i32;
                break;
            }
            trial.score += between as i32;
            start = end + between;
        }
        Some(trial)
    }

    /// Lines of dashes are drawn between bands more often than above and below a grid.
    fn score_rules(&self, start: usize, rhythm: Rhythm) -> i32 {
        let are_dashes = self.window.rows.get(start + 3).is_some_and(|row| row.is_border());
        if rhythm.has_rules { 2 + i32::from(are_dashes) } else { 0 }
    }

    /// The score for the lines above the first grid, and those `below` the last.
    fn score_ends(&self, trial: &Trial, below: std::ops::Range<usize>) -> i32 {
        let Rhythm { above, between, .. } = trial.rhythm;
        let separators = self.roles[below.clone()].iter().filter(|&&it| it != Role::RowOrTitle);
        let explained = separators.count().min(between) + if trial.starts_well { above } else { 0 };
        explained as i32 - ODD_LINE_COST * i32::from(below.len() > between)
    }

    /// Whether a rule stands above row `index` of a frame, but not above the next.
    fn has_markdown_rule(&self, index: usize) -> bool {
        let is_ruled = |row: &Row| row.style == Style::Framed && row.above.has_note;
        matches!(&self.window.rows[index..], [row, next, ..] if is_ruled(row) && !is_ruled(next))
    }

    fn has_gap(&self, index: usize) -> bool {
        self.window.gap(index) > self.spacing
    }

    /// Whether the lines from `start` make nine rows in `rhythm`, as far as they are in view.
    fn is_whole(&self, start: usize, rhythm: Rhythm) -> bool {
        let starts_band = |line| match rhythm.has_rules {
            true => matches!(line, 3 | 4 | 7 | 8),
            false => matches!(line, 3 | 6),
        };
        let is_cut_off =
            self.window.below == CLOSED && self.roles.len() < start + rhythm.grid_lines();
        let fits = |line: usize| {
            let role = self.roles.get(start + line);
            (starts_band(line) || !self.has_gap(start + line))
                && (!rhythm.is_rule(line) || role.is_none_or(|&role| role == Role::RowOrSeparator))
        };
        !is_cut_off
            && (1..rhythm.grid_lines()).all(fits)
            && self.may_end_at(start + rhythm.grid_lines(), rhythm.between)
    }

    fn may_end_at(&self, end: usize, between: usize) -> bool {
        let is_filler = |at: usize| self.roles.get(at) != Some(&Role::Row);
        let ends_paragraph = (1..=between).any(|count| self.has_gap(end + count));
        self.fillers_before_gap(end).is_some()
            || ((end..end + between).all(is_filler) && !ends_paragraph)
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

    /// The number of lines from `start` to a gap, if none of them need be a row.
    fn fillers_before_gap(&self, start: usize) -> Option<usize> {
        let may_trail = |(role, row): &(&Role, &Row)| match role {
            Role::Row => false,
            // A page may end in its number, but not in a header.
            Role::RowOrTitle => row.style == Style::Trimmed,
            Role::DamageOrTitle => row.style != Style::Framed,
            _ => true,
        };
        let lines = std::iter::zip(self.roles.get(start..)?, &self.window.rows[start..]);
        let fillers = lines.take_while(may_trail).count();
        (0..=fillers).find(|&count| self.has_gap(start + count))
    }
}
