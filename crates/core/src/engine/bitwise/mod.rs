//! Counting with a different node in each bit, 512 at a time.
//!
//! In a large count nearly every guess leads to solutions, so strong deductions and clever guesses
//! are wasted, and what the lanes do for one node at a time is most of their cost. Here nothing is
//! done for one node at a time. A round takes 256 nodes off the [`stack`], copies each, and in the
//! [`batch`] that results has the two copies guess in opposite ways and place their singles. The
//! nodes that are neither dead nor solved go back on the stack.
//!
//! ```text
//! candidate   node 0 1 2 3 4 5 ..
//! r1c2 = 4         1 0 1 1 0 0      Nodes 0 and 1 are copies that have just guessed at r1c2,
//! r1c2 = 7         0 1 0 0 1 1      and so have 2 and 3, and 4 and 5, at r1c5.
//! r1c5 = 2         1 1 1 0 1 0
//! r1c5 = 9         1 1 0 1 0 1
//! ```

mod batch;
mod node_set;
mod singles;
mod stack;
mod table;
mod units;

use batch::{Batch, Played};
pub(super) use stack::Stack;

use super::backend::{Instructions, Kernel};
use super::clock::Stopwatch;
use super::finding::{Effort, Finding};
use super::settings::Settings;
use crate::geometry::PlainRules;

/// Counts solutions below the nodes of `stack`, and leaves there what it has yet to visit. It stops
/// once it has made `budget` guesses or found `limit` solutions, and may overshoot either.
pub(super) fn count(
    settings: &Settings,
    rules: PlainRules,
    stack: &mut Stack,
    limit: u64,
    budget: u64,
) -> Finding {
    settings.backend.run(Rounds { settings, rules, stack, limit, budget })
}

struct Rounds<'a> {
    settings: &'a Settings,
    rules: PlainRules,
    stack: &'a mut Stack,
    limit: u64,
    budget: u64,
}

impl Kernel for Rounds<'_> {
    type Output = Finding;

    /// The sets are plain words, which the compiler maps to the vectors that are enabled.
    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Finding {
        let mut stopwatch = Stopwatch::start();
        let (mut batch, mut finding) = (Batch::new(self.rules), Finding::NOTHING);
        while !self.stack.is_empty()
            && finding.solutions < self.limit
            && finding.effort.guesses < self.budget
            && !self.settings.is_cancelled()
        {
            let Played { guesses, solutions } = batch.play(instructions, self.stack);
            finding.solutions += solutions as u64;
            finding.effort += Effort { guesses: guesses as u64, work: guesses as u64, nanos: 0 };
            stopwatch.lap();
        }
        finding.effort.add_time(stopwatch.elapsed());
        finding
    }
}
