//! The ratios of new costs to old, and how far other puzzles of the same kind might move them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::matching::Comparison;
use super::row::Measure;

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
