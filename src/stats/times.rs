//! A distribution of times.

use std::ops::Range;

use hdrhistogram::Histogram;

/// Times in nanoseconds. Percentiles are right to three digits, and the maximum is exact.
#[derive(Clone, Debug)]
pub struct Times {
    histogram: Histogram<u64>,
    max: u64,
}

/// The number of times in a range of nanoseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bin {
    pub nanos: Range<u64>,
    pub count: u64,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            histogram: Histogram::new(3).expect("three digits are within the limit of five"),
            max: 0,
        }
    }
}

impl Times {
    #[inline]
    pub fn record(&mut self, nanos: u64) {
        // The histogram grows to fit, and fails only for times of centuries.
        let _ = self.histogram.record(nanos);
        self.max = self.max.max(nanos);
    }

    pub fn merge(&mut self, other: &Self) {
        let _ = self.histogram.add(&other.histogram);
        self.max = self.max.max(other.max);
    }

    pub fn count(&self) -> u64 {
        self.histogram.len()
    }

    /// The time within which `percent` of the puzzles were done, if there were any.
    pub fn percentile(&self, percent: f64) -> Option<u64> {
        (self.count() > 0).then(|| self.histogram.value_at_percentile(percent).min(self.max))
    }

    pub fn max(&self) -> Option<u64> {
        (self.count() > 0).then_some(self.max)
    }

    /// A histogram, with bins from the least time to the greatest. In each decade, they start at the `steps`, which
    /// ascend from 100: `[100, 200, 500]` gives 10, 20, 50, 100, 200 ns and so on.
    pub fn bins(&self, steps: &[u64]) -> Vec<Bin> {
        let edges =
            (0..16).flat_map(|decade| steps.iter().map(move |step| step * 10_u64.pow(decade) / 10));
        let starts = std::iter::once(0).chain(edges.clone());
        let mut bins: Vec<Bin> =
            starts.zip(edges).map(|(start, end)| Bin { nanos: start..end, count: 0 }).collect();
        for recorded in self.histogram.iter_recorded() {
            let nanos: u64 = recorded.value_iterated_to().min(self.max);
            let at: usize = bins.partition_point(|bin| bin.nanos.end <= nanos).min(bins.len() - 1);
            bins[at].count += recorded.count_at_value();
        }
        bins.truncate(bins.iter().rposition(|bin| bin.count > 0).map_or(0, |last| last + 1));
        bins.into_iter().skip_while(|bin| bin.count == 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_and_bins_of_known_times() {
        let (mut low, mut high) = (Times::default(), Times::default());
        (101..=150).for_each(|nanos| low.record(nanos));
        (151..=199).chain([1_234_567]).for_each(|nanos| high.record(nanos));
        low.merge(&high);

        assert_eq!([50.0, 99.0, 100.0].map(|p| low.percentile(p).unwrap()), [150, 199, 1_234_567]);
        let bins = low.bins(&[100, 200, 500]);
        assert_eq!(bins[0], Bin { nanos: 100..200, count: 99 });
        assert_eq!(bins[12..], [Bin { nanos: 1_000_000..2_000_000, count: 1 }]);
        assert_eq!(Times::default().percentile(50.0), None);
    }
}
