//! Statistics in bounded memory, for the summary, `--stats`, `bench` and the plots.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use hdrhistogram::Histogram;
use numplace::{Answer, Board, Effort, Level, Outcome, Rating, Record, Status};

use crate::jobs::{RecordPiece, Row, Verdict};
use crate::sources::SourceName;

/// What a tally keeps besides the statuses. Each costs some time for every puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measures {
    pub answers: bool,
    pub ratings: bool,
    /// If times are kept: how many of the costliest puzzles are, and by which cost.
    pub times: Option<(usize, Ranking)>,
}

/// The counts and times of a run.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub measures: Measures,
    pub records: u64,
    statuses: [u64; Status::ALL.len()],
    pub answers: Answers,
    pub times: Times,
    pub ratings: Ratings,
    pub costliest: Costliest,
}

impl Tally {
    pub fn new(measures: Measures) -> Self {
        let (wanted, ranking) = measures.times.unwrap_or_default();
        let costliest = Costliest { ranking, wanted, ..Costliest::default() };
        Self { measures, costliest, ..Self::default() }
    }

    /// The short cut for a `piece` of puzzles that are all unique or all unsearched, if only their
    /// number is kept. Returns whether it is one.
    pub fn add_if_alike(&mut self, piece: &RecordPiece) -> bool {
        let (Measures { answers, ratings, times }, count) = (self.measures, piece.span.len());
        let status: Option<Status> = piece.results.first().and_then(Verdict::status);
        let are_alike: bool = !(answers || ratings || times.is_some())
            && matches!(status, None | Some(Status::Unique))
            && piece.results.len() == count
            && piece.results.iter().all(|verdict| verdict.status() == status);
        if are_alike {
            self.records += count as u64;
            status.inspect(|&status| self.statuses[status as usize] += count as u64);
        }
        are_alike
    }

    /// Adds a `row` with this `status`.
    #[inline(always)]
    pub fn add(&mut self, row: &Row<'_>, status: Option<Status>) {
        self.records += 1;
        let Some(status) = status else { return };
        self.statuses[status as usize] += 1;
        let (Some(record), Ok(verdict)) = (row.record, row.verdict) else { return };
        if self.measures.answers {
            self.answers.add(record, verdict);
        }
        if let Some(difficulty) = verdict.difficulty().filter(|_| self.measures.ratings) {
            self.ratings.record(difficulty.rating, 1);
        }
        if self.measures.times.is_some() && verdict.outcome.is_some() {
            self.times.record(verdict.effort.nanos());
            self.costliest.offer(&verdict.effort, row.source, record.line());
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.records += other.records;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.answers.merge(&other.answers);
        self.times.merge(&other.times);
        other.ratings.counts().for_each(|(rating, count)| self.ratings.record(rating, count));
        self.costliest.merge(&other.costliest);
    }

    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// The records that are puzzles.
    pub fn puzzles(&self) -> u64 {
        self.records - self.count(Status::Malformed) - self.count(Status::Unreadable)
    }

    /// The statuses that occurred.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        Status::ALL.into_iter().filter(|&status| self.count(status) > 0)
    }
}

/// What became of the answers that came with the puzzles.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// Right or wrong, but not left open by a timeout.
    pub verified: u64,
    pub absent: u64,
    /// The fields that answers were taken from, in records whose other fields hold full grids too.
    pub chosen_fields: BTreeSet<String>,
    /// Of the puzzles with exactly one solution, those whose answer is that solution.
    pub right_answers: Share,
    /// Of the blank cells of those puzzles, the ones that the answer fills rightly.
    pub right_cells: Share,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub part: u64,
    pub whole: u64,
}

impl Share {
    fn add(&mut self, part: u64, whole: u64) {
        (self.part, self.whole) = (self.part + part, self.whole + whole);
    }
}

impl Answers {
    fn add(&mut self, record: &Record, verdict: &Verdict) {
        match record.given_answer() {
            Answer::Absent => self.absent += 1,
            _ => self.verified += u64::from(verdict.outcome != Some(Outcome::Timeout)),
        }
        if let Some(field) = record.contested_answer()
            && !self.chosen_fields.contains(field)
        {
            self.chosen_fields.insert(field.to_owned());
        }
        if let Some(Outcome::Unique(solution)) = &verdict.outcome {
            self.score(record.as_puzzle().givens(), solution, record.answer_board());
        }
    }

    /// An answer that is missing, or is no grid, has every cell wrong.
    fn score(&mut self, givens: &Board, solution: &Board, answer: Option<&Board>) {
        let blanks = (givens.size().cells() - givens.clues()) as u64;
        let is_right: bool = answer == Some(solution);
        let right_cells: u64 = match answer {
            _ if is_right => blanks,
            Some(answer) => {
                let cells = givens.digits().iter().zip(solution.digits()).zip(answer.digits());
                cells.filter(|&((&given, right), filled)| given == 0 && filled == right).count()
                    as u64
            }
            None => 0,
        };
        self.right_answers.add(is_right.into(), 1);
        self.right_cells.add(right_cells, blanks);
    }

    fn merge(&mut self, other: &Self) {
        self.verified += other.verified;
        self.absent += other.absent;
        self.chosen_fields.extend(other.chosen_fields.iter().cloned());
        self.right_answers.add(other.right_answers.part, other.right_answers.whole);
        self.right_cells.add(other.right_cells.part, other.right_cells.whole);
    }
}

/// How many puzzles have each rating.
#[derive(Clone, Debug, Default)]
pub struct Ratings(BTreeMap<Rating, u64>);

impl Ratings {
    fn record(&mut self, rating: Rating, puzzles: u64) {
        *self.0.entry(rating).or_default() += puzzles;
    }

    /// The ratings that occurred, ascending, each with its number of puzzles.
    pub fn counts(&self) -> impl Iterator<Item = (Rating, u64)> + Clone {
        self.0.iter().map(|(&rating, &count)| (rating, count))
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count_at(&self, level: Level) -> u64 {
        self.0.range(level.ratings()).map(|(_, count)| count).sum()
    }
}

/// The cost by which puzzles are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    #[default]
    Time,
    /// For shared times, which rise with any delay to the puzzle's batch.
    Work,
}

impl Ranking {
    fn cost(self, effort: &Effort) -> u64 {
        match self {
            Self::Time => effort.nanos(),
            Self::Work => effort.work,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CostlyPuzzle {
    pub effort: Effort,
    pub source: Arc<SourceName>,
    pub line: u64,
}

/// The puzzles that cost the most.
#[derive(Clone, Debug, Default)]
pub struct Costliest {
    pub ranking: Ranking,
    wanted: usize,
    /// Up to twice as many as are wanted, in no order, so that adding one seldom needs a sort.
    puzzles: Vec<CostlyPuzzle>,
    /// A puzzle that costs less cannot be among the costliest.
    least_cost: u64,
}

impl Costliest {
    #[inline]
    fn offer(&mut self, effort: &Effort, source: &Arc<SourceName>, line: u64) {
        if self.wanted == 0 || self.ranking.cost(effort) < self.least_cost {
            return;
        }
        self.puzzles.push(CostlyPuzzle { effort: *effort, source: Arc::clone(source), line });
        if self.puzzles.len() / 2 >= self.wanted {
            self.sort_and_trim();
            self.least_cost = self.puzzles.last().map_or(0, |it| self.ranking.cost(&it.effort));
        }
    }

    fn merge(&mut self, other: &Self) {
        self.puzzles.extend_from_slice(&other.puzzles);
        self.sort_and_trim();
    }

    /// Ties go by source and line, so that the list does not depend on the order of the threads.
    fn sort_and_trim(&mut self) {
        let cost = |puzzle: &CostlyPuzzle| Reverse(self.ranking.cost(&puzzle.effort));
        self.puzzles
            .sort_by(|a, b| (cost(a), &a.source, a.line).cmp(&(cost(b), &b.source, b.line)));
        self.puzzles.truncate(self.wanted);
    }

    /// After a merge, the puzzles, with the costliest first.
    pub fn puzzles(&self) -> &[CostlyPuzzle] {
        &self.puzzles
    }
}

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

    /// A histogram, with bins from the least time to the greatest. In each decade, they start at
    /// the `steps`, which ascend from 100: `[100, 200, 500]` gives 10, 20, 50, 100 ns and so on.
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
