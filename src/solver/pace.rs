//! Keeping the time that is charged for a step of work steady from batch to batch.
//!
//! The thread's clock hides a preemption, but not a neighbour on the same core or cache. That can
//! halve the speed for tens of milliseconds, and would make the puzzles of those batches look the
//! hardest. Noise only ever adds time. So the pace falls at once but rises slowly, and what a slow
//! batch is not charged is spread over the batches that follow.

use std::sync::Mutex;

use crate::engine::{Finding, Ratio};
use crate::puzzle::Rules;
use crate::sync::lock;

/// A batch of fewer puzzles leaves lanes idle, and is charged just what it took.
const FEWEST_PUZZLES: usize = 16;

/// The pace rises by 1% in every hundredth of this much solving, at the most.
const RISE_NANOS: f64 = 2e9;

/// At most this share of all time so far may be left to later batches. So times still add up where
/// the speed has changed for good.
const MOST_OWED: f64 = 0.2;

/// A pace for each set of rules, since their steps differ in cost.
#[derive(Debug, Default)]
pub(super) struct Paces {
    diagonal: Mutex<Pace>,
    classic: Mutex<Pace>,
}

impl Paces {
    /// Scales the times of a batch whose puzzles shared the lanes.
    pub(super) fn steady(&self, rules: Rules, findings: &mut [Finding]) {
        if findings.len() < FEWEST_PUZZLES || findings.iter().any(|finding| finding.timed_out) {
            return;
        }
        let (work, nanos) =
            findings.iter().fold((0, 0), |(work, nanos), Finding { effort, .. }| {
                (work + effort.work, nanos + effort.nanos)
            });
        let pace = match rules {
            Rules::Diagonal => &self.diagonal,
            Rules::Classic => &self.classic,
        };
        let mut pace = lock(pace);
        let charged = pace.charge(work as f64, nanos as f64) as u64;
        drop(pace);
        if charged != nanos {
            let scale = Ratio::new(charged, nanos);
            for Finding { effort, .. } in findings {
                effort.nanos = scale.times(effort.nanos);
            }
        }
    }
}

/// Its times are in nanoseconds.
#[derive(Debug, Default)]
struct Pace {
    /// The steady time for a step.
    per_step: Option<f64>,
    spent: f64,
    owed: f64,
}

impl Pace {
    /// The time to charge for a batch that did `work` in `nanos`.
    fn charge(&mut self, work: f64, nanos: f64) -> f64 {
        self.spent += nanos;
        let due = self.owed + nanos;
        let steady = self.per_step.map_or(due, |pace| work * pace * (1.0 + nanos / RISE_NANOS));
        let steady = steady.min(due);
        let charged = steady.max(due - self.spent * MOST_OWED);
        (self.per_step, self.owed) = (Some(steady / work), due - charged);
        charged
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each of some equal batches is charged, in milliseconds like their times.
    fn charges(stretches: &[(usize, f64)]) -> Vec<f64> {
        let mut pace = Pace::default();
        let times = stretches.iter().flat_map(|&(batches, time)| vec![time; batches]);
        times.map(|time| pace.charge(1000.0, time * 1e6) / 1e6).collect()
    }

    #[test]
    fn a_spell_at_half_speed_is_spread_out_and_paid_for() {
        let charges = charges(&[(100, 2.0), (5, 4.0), (100, 2.0)]);
        assert!(charges.iter().all(|charge| (2.0..2.25).contains(charge)), "{charges:?}");
        assert!((charges.iter().sum::<f64>() - 420.0).abs() < 0.01);
    }

    #[test]
    fn a_lasting_change_is_followed() {
        assert_eq!(charges(&[(3, 4.0), (2, 2.0)]), [4.0, 4.0, 4.0, 2.0, 2.0]);
        let slowed: f64 = charges(&[(10, 2.0), (100, 6.0)]).iter().sum();
        assert!((620.0 * 0.8 - 0.01..=620.01).contains(&slowed), "{slowed}");
    }
}
