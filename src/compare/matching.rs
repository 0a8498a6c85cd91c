//! Pairing the rows of two reports by puzzle, rules and regions.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use rayon::slice::ParallelSliceMut;

use super::columns::{ColumnSet, ComparedColumn};
use super::load::LoadedReport;
use super::row::{Measure, ReportRow};

/// What stands for the partner of a row that has none.
const UNPAIRED: u32 = u32::MAX;

pub struct Comparison {
    pub old: LoadedReport,
    pub new: LoadedReport,
    /// The columns that both reports have.
    pub shared: ColumnSet,
    /// The places of the rows of each match: in the order of the new report, and then the rest.
    places: Vec<[u32; 2]>,
}

/// A puzzle's row in one report or both.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub old: Option<&'a ReportRow>,
    pub new: Option<&'a ReportRow>,
    pub either: &'a ReportRow,
    shared: ColumnSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Status,
    /// The solution, the count or the rating.
    Result,
    OnlyOld,
    OnlyNew,
}

impl Change {
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "same",
            Self::Status => "status",
            Self::Result => "result",
            Self::OnlyOld => "only-old",
            Self::OnlyNew => "only-new",
        }
    }
}

impl Match<'_> {
    pub fn change(&self) -> Change {
        let Some(old) = self.old else { return Change::OnlyNew };
        let Some(new) = self.new else { return Change::OnlyOld };
        if self.shared.contains(ComparedColumn::Status) && old.status != new.status {
            Change::Status
        } else if old.contradicts(new, self.shared) {
            Change::Result
        } else {
            Change::None
        }
    }

    /// The old cost and the new, if both are known.
    pub fn costs(&self, measure: Measure) -> Option<[u64; 2]> {
        Some([self.old?.cost(measure)?, self.new?.cost(measure)?])
    }
}

impl Comparison {
    /// A puzzle that a report has several times is paired in the order of its rows.
    pub fn new(mut old: LoadedReport, mut new: LoadedReport) -> Self {
        let has_rules = [&old, &new].iter().all(|it| it.rows.iter().all(|row| row.rules.is_some()));
        let shared = old.columns.intersection(new.columns);
        let order = |a: &ReportRow, b: &ReportRow| {
            let rules = |row: &ReportRow| row.rules.filter(|_| has_rules);
            let regions =
                |row: &ReportRow| row.regions.filter(|_| shared.contains(ComparedColumn::Regions));
            (&a.puzzle, rules(a), regions(a)).cmp(&(&b.puzzle, rules(b), regions(b)))
        };
        for report in [&mut old, &mut new] {
            report.rows.par_sort_unstable_by(|a, b| order(a, b).then(a.place.cmp(&b.place)));
        }
        let (mut olds, mut news) = (old.rows.iter().peekable(), new.rows.iter().peekable());
        let mut places: Vec<[u32; 2]> = Vec::new();
        while olds.peek().or(news.peek()).is_some() {
            let next = olds.peek().zip(news.peek()).map_or(Ordering::Equal, |(a, b)| order(a, b));
            let rows = [olds.next_if(|_| next.is_le()), news.next_if(|_| next.is_ge())];
            places.push(rows.map(|row| row.map_or(UNPAIRED, |row| row.place)));
        }
        places.par_sort_unstable_by_key(|&[old, new]| (new, old));
        for report in [&mut old, &mut new] {
            report.rows.par_sort_unstable_by_key(|row| row.place);
        }
        Self { old, new, shared, places }
    }

    fn at(&self, [old, new]: [u32; 2]) -> Option<Match<'_>> {
        let (old, new) = (self.old.rows.get(old as usize), self.new.rows.get(new as usize));
        Some(Match { old, new, either: new.or(old)?, shared: self.shared })
    }

    pub fn matches(&self) -> impl Iterator<Item = Match<'_>> + Clone {
        self.places.iter().filter_map(|&places| self.at(places))
    }

    /// The columns of verdicts that both reports have, and that are therefore compared.
    pub fn verdict_columns(&self) -> impl Iterator<Item = ComparedColumn> {
        ComparedColumn::VERDICTS.into_iter().filter(|&column| self.shared.contains(column))
    }

    /// The columns of verdicts that only one report has.
    pub fn unshared_columns(&self) -> impl Iterator<Item = ComparedColumn> {
        let columns = [self.old.columns, self.new.columns];
        let is_unshared =
            move |&it: &ComparedColumn| columns[0].contains(it) != columns[1].contains(it);
        ComparedColumn::VERDICTS.into_iter().filter(is_unshared)
    }

    /// The number of puzzles that both reports have.
    pub fn pairs(&self) -> usize {
        self.places.iter().filter(|places| !places.contains(&UNPAIRED)).count()
    }

    /// Whether every verdict of each report was compared with one of the other.
    pub fn is_complete(&self) -> bool {
        !self.places.is_empty()
            && self.pairs() == self.places.len()
            && self.verdict_columns().next().is_some()
            && self.unshared_columns().next().is_none()
    }

    /// Whether a puzzle that both reports have has another status or result.
    pub fn has_changed(&self) -> bool {
        self.matches().any(|pair| matches!(pair.change(), Change::Status | Change::Result))
    }

    /// The old and the new cost of each puzzle that has both.
    pub fn costs(&self, measure: Measure) -> impl Iterator<Item = [u64; 2]> + Clone {
        self.matches().filter_map(move |pair| pair.costs(measure))
    }

    /// The `top` puzzles whose cost changed by the most, and so moved the total most.
    pub fn moved_most(&self, measure: Measure, top: usize) -> Vec<(Match<'_>, [u64; 2])> {
        let mut largest = BinaryHeap::new();
        for &places in &self.places {
            if let Some([old, new]) = self.at(places).and_then(|pair| pair.costs(measure))
                && old != new
            {
                largest.push(Reverse((old.abs_diff(new), places, [old, new])));
                if largest.len() > top {
                    largest.pop();
                }
            }
        }
        let ranked = largest.into_sorted_vec().into_iter();
        ranked.filter_map(|Reverse((_, places, costs))| Some((self.at(places)?, costs))).collect()
    }
}
