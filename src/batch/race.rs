//! Timing engines and thread counts against each other, on puzzles in memory.

use std::fmt;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::{Job, RuleChoice, Solve, Status, Times, Verdict};
use crate::engine::{self, Engine, Goal};
use crate::puzzle::Conflict;
use crate::reader::Record;

/// A run repeats its puzzles until it has lasted this long, or the clock's noise would decide.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// One combination of an engine and a thread count.
pub struct Contender<'a> {
    pub engine: Engine,
    pub pool: &'a ThreadPool,
}

impl fmt::Display for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads: usize = self.pool.current_num_threads();
        write!(
            f,
            "{}, {threads} thread{}",
            self.engine.algorithm.name(),
            if threads == 1 { "" } else { "s" }
        )
    }
}

pub struct Race<'a> {
    pub contenders: Vec<Contender<'a>>,
    pub goal: Goal,
    pub choice: RuleChoice,
    pub runs: usize,
    /// The time that a contender has for one run.
    pub budget: Duration,
}

/// How a contender did on the puzzles that all finished.
#[derive(Default)]
pub struct Score {
    /// Puzzles a second in each run, ascending.
    pub rates: Vec<f64>,
    /// The time of each puzzle in each run.
    pub times: Times,
    /// The guesses that go with `times`.
    pub guesses: u64,
    /// The puzzles that it gave up on, which no contender is then scored on.
    pub timeouts: usize,
}

impl Score {
    pub fn median_rate(&self) -> Option<f64> {
        let upper: f64 = *self.rates.get(self.rates.len() / 2)?;
        Some(upper.midpoint(self.rates[(self.rates.len() - 1) / 2]))
    }

    /// The range of the rates over their median, given two runs or more.
    pub fn spread(&self) -> Option<f64> {
        let [slowest, .., fastest] = self.rates[..] else { return None };
        Some((fastest - slowest) / self.median_rate()?)
    }
}

pub struct Results {
    /// The number of puzzles that every contender finished.
    pub compared: usize,
    /// One for each contender.
    pub scores: Vec<Score>,
    pub disagreements: Vec<Disagreement>,
}

/// A contender's verdict is not that of the first contender.
pub struct Disagreement {
    pub contender: usize,
    /// The puzzle's place among the records.
    pub record: usize,
}

impl Race<'_> {
    /// The number of times that [`run`](Self::run) calls its `step`.
    pub fn steps(&self) -> usize {
        self.contenders.len() * (self.runs + 1)
    }

    /// Races on `records`, calling `step` as each contender starts its warm-up or a run.
    pub fn run(&self, records: &[Record], step: impl Fn(&Contender<'_>)) -> Results {
        let mut scores: Vec<Score> = self.contenders.iter().map(|_| Score::default()).collect();
        let mut disagreements: Vec<Disagreement> = Vec::new();

        // Each warm-up narrows the field to what that contender finishes within the budget.
        let mut field: Vec<(usize, Option<Verdict>)> =
            (0..records.len()).map(|at| (at, None)).collect();
        for (number, contender) in self.contenders.iter().enumerate() {
            step(contender);
            let entrants: Vec<&Record> = field.iter().map(|&(at, _)| &records[at]).collect();
            // No single puzzle may take the whole budget and leave nothing to compare.
            let timeout: Duration = contender.engine.timeout.min(self.budget / 16);
            let mut verdicts = self.pass(contender, timeout, &entrants, self.budget).into_iter();
            field.retain_mut(|(at, first)| match verdicts.next().flatten() {
                None => false,
                Some(verdict) if verdict.status == Status::Timeout => {
                    scores[number].timeouts += 1;
                    false
                }
                Some(verdict) => {
                    if !agree(&records[*at], first.get_or_insert_with(|| verdict.clone()), &verdict)
                    {
                        disagreements.push(Disagreement { contender: number, record: *at });
                    }
                    true
                }
            });
        }

        let entrants: Vec<&Record> = field.into_iter().map(|(at, _)| &records[at]).collect();
        for _ in 0..self.runs {
            for (contender, score) in self.contenders.iter().zip(&mut scores) {
                step(contender);
                self.time(contender, &entrants, score);
            }
        }
        Results { compared: entrants.len(), scores, disagreements }
    }

    fn time(&self, contender: &Contender<'_>, entrants: &[&Record], score: &mut Score) {
        let (mut spent, mut solved) = (Duration::ZERO, 0);
        while spent < SHORTEST_RUN && !entrants.is_empty() {
            let start: Instant = Instant::now();
            // They all finished once, and a timeout now would flatter the contender.
            let verdicts: Vec<Option<Verdict>> =
                self.pass(contender, Duration::MAX, entrants, Duration::MAX);
            spent += start.elapsed();
            solved += entrants.len();
            for verdict in verdicts.iter().flatten() {
                score.times.record(verdict.effort.nanos);
                score.guesses += verdict.effort.guesses;
            }
        }
        score.rates.extend((solved > 0).then(|| solved as f64 / spent.as_secs_f64()));
        score.rates.sort_by(f64::total_cmp);
    }

    /// Judges those of `records` that start within `budget`.
    fn pass(
        &self,
        contender: &Contender<'_>,
        timeout: Duration,
        records: &[&Record],
        budget: Duration,
    ) -> Vec<Option<Verdict>> {
        let job = Solve::new(Engine { timeout, ..contender.engine }, self.goal, self.choice);
        let start: Instant = Instant::now();
        let work = |quantum: Duration, records: &[&Record]| match start.elapsed() < budget {
            true => job.judge(quantum, records).into_iter().map(Some).collect(),
            false => Vec::new(),
        };
        let mut verdicts: Vec<Option<Verdict>> = vec![None; records.len()];
        contender.pool.install(|| engine::spread(records, &mut verdicts, &work));
        verdicts
    }
}

/// Engines may find different first solutions, so those need only be right.
fn agree(record: &Record, first: &Verdict, other: &Verdict) -> bool {
    let is_right = other.solution.is_none_or(|solution| {
        solution.is_full()
            && solution.extends(&record.puzzle)
            && Conflict::find(&solution, other.rules).is_none()
    });
    (first.status, first.rules) == (other.status, other.rules)
        && (first.solution == other.solution || first.status == Status::Solved)
        && is_right
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Grid, Rules};

    #[test]
    fn contenders_that_differ_are_caught() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let contender = |rules| Contender { engine: Engine::new(rules), pool: &pool };
        let race = Race {
            contenders: vec![
                contender(Rules::Classic),
                contender(Rules::Classic),
                contender(Rules::Diagonal),
            ],
            goal: Goal::Verdict,
            choice: RuleChoice::Stated,
            runs: 1,
            budget: Duration::MAX,
        };
        let results = race.run(&[Record::new(1, Grid::EMPTY)], |_| {});
        let culprits: Vec<_> = results.disagreements.iter().map(|it| it.contender).collect();
        assert_eq!(culprits, [2]);
    }
}
