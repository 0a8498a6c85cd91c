//! Pairing the rows of two reports, and the ratios of their costs.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::time::Duration;

use numplace::{Outcome, Rules, Solver, Status};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::slice::ParallelSliceMut;

use super::load::{ComparedColumn, LoadedReport, Measure, PresentColumns, ReportRow};

/// What stands for the partner of a row that has none.
const UNPAIRED: u32 = u32::MAX;

/// So many failures are solved again under classic rules, each for at most this long. Where the
/// rules were wrong, nearly every puzzle fails.
const MOST_RETRIED: usize = 1000;
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Comparison {
    pub old: LoadedReport,
    pub new: LoadedReport,
    /// The columns that both reports have.
    pub shared: PresentColumns,
    /// The places of the rows of each match: in the order of the new report, and then the rest.
    places: Vec<[u32; 2]>,
}

/// A puzzle's row in one report or both.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub old: Option<&'a ReportRow>,
    pub new: Option<&'a ReportRow>,
    pub either: &'a ReportRow,
    shared: PresentColumns,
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
    pub fn is_paired(&self) -> bool {
        self.old.is_some() && self.new.is_some()
    }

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
        // A report may leave out a jigsaw's regions, but a killer is nothing without its cages.
        let has_regions =
            [&old, &new].iter().all(|it| it.rows.iter().any(|row| row.regions().is_some()));
        let order = |a: &ReportRow, b: &ReportRow| {
            (a.givens.cmp(&b.givens))
                .then_with(|| a.cages().cmp(&b.cages()))
                .then_with(|| if has_rules { a.rules.cmp(&b.rules) } else { Ordering::Equal })
                .then_with(|| {
                    if has_regions { a.regions().cmp(&b.regions()) } else { Ordering::Equal }
                })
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

    /// A puzzle that failed under diagonal rules, and has one solution under classic rules. Its
    /// report may have been made without `--rules`. One that has no partner is preferred.
    pub fn misruled(&self) -> Option<Match<'_>> {
        let has_failed = |row: &&ReportRow| {
            row.rules == Some(Rules::Diagonal)
                && matches!(row.status, Some(Status::Conflict | Status::Unsolvable))
        };
        let solver = Solver::default().timeout(PATIENCE);
        let suits_classic = |row: &ReportRow| {
            row.puzzle(Rules::Classic)
                .is_some_and(|it| matches!(solver.solve(&it), Outcome::Unique(_)))
        };
        [false, true].into_iter().find_map(|is_paired| {
            let pairs = self.matches().filter(|pair| pair.is_paired() == is_paired);
            let failures = pairs.filter_map(|it| {
                Some((it, it.old.filter(has_failed).or(it.new.filter(has_failed))?))
            });
            failures.take(MOST_RETRIED).find_map(|(pair, row)| suits_classic(row).then_some(pair))
        })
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

/// The resamples of the bootstrap. Ten of them fall beyond each end of the interval.
const RESAMPLES: usize = 400;

/// A larger set is resampled at this size, and its interval narrowed by the square root of the
/// ratio of the sizes.
const LARGEST_RESAMPLE: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Total,
    Median,
    P99,
}

#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub old: u64,
    pub new: u64,
    /// For new over old, with 95% confidence.
    pub interval: [f64; 2],
}

impl Statistic {
    const ALL: [Self; 3] = [Self::Total, Self::Median, Self::P99];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Median => "median",
            Self::P99 => "p99",
        }
    }

    /// The old value and the new. `costs` must not be empty, and is reordered.
    fn of(self, costs: &mut [[u64; 2]]) -> [u64; 2] {
        let mut percentile = |percent: usize, side: usize| {
            let rank = (costs.len() * percent).div_ceil(100) - 1;
            costs.select_nth_unstable_by_key(rank, |pair| pair[side]).1[side]
        };
        match self {
            Self::Total => totals(costs.iter().copied()),
            Self::Median => [0, 1].map(|side| percentile(50, side)),
            Self::P99 => [0, 1].map(|side| percentile(99, side)),
        }
    }
}

fn totals(costs: impl Iterator<Item = [u64; 2]>) -> [u64; 2] {
    costs.fold([0, 0], |sums, pair| [0, 1].map(|side| pair[side].saturating_add(sums[side])))
}

fn ratio([old, new]: [u64; 2]) -> f64 {
    new.max(1) as f64 / old.max(1) as f64
}

impl Comparison {
    /// The new total over the old, if any puzzle has both costs.
    pub fn total_ratio(&self, measure: Measure) -> Option<f64> {
        self.costs(measure).next().map(|_| ratio(totals(self.costs(measure))))
    }

    /// The intervals are those of a paired bootstrap over the puzzles, with a fixed seed.
    pub fn ratios(&self, measure: Measure) -> Option<[(Statistic, Ratio); 3]> {
        let mut costs: Vec<[u64; 2]> = self.costs(measure).collect();
        let size = Some(costs.len().min(LARGEST_RESAMPLE)).filter(|&size| size > 0)?;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut resample = |_| {
            let mut draw = |_| costs[(random.next_u64() % costs.len() as u64) as usize];
            let mut sample: Vec<[u64; 2]> = (0..size).map(&mut draw).collect();
            Statistic::ALL.map(|statistic| ratio(statistic.of(&mut sample)))
        };
        let mut resampled: Vec<[f64; 3]> = (0..RESAMPLES).map(&mut resample).collect();
        let narrowing = (size as f64 / costs.len() as f64).sqrt();
        Some(Statistic::ALL.map(|statistic| {
            let (column, [old, new]) = (statistic as usize, statistic.of(&mut costs));
            resampled.sort_by(|a, b| a[column].total_cmp(&b[column]));
            let (whole, tail) = (ratio([old, new]), RESAMPLES / 40);
            let end = |rank: usize| whole * (resampled[rank][column] / whole).powf(narrowing);
            (statistic, Ratio { old, new, interval: [end(tail), end(RESAMPLES - 1 - tail)] })
        }))
    }
}
