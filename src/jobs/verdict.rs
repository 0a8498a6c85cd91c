//! All that is known of one puzzle: the outcome of its search, and what the job adds.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use numplace::{Count, Difficulty, Effort, Grid, Outcome, Rules, Transform};
use numplace_core::engine::Searched;

use super::remark::Remark;
use super::status::Status;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// There is none if nothing asked for a search.
    pub outcome: Option<Outcome>,
    pub count: Count,
    /// The rules under which all of this holds.
    pub rules: Rules,
    pub effort: Effort,
    /// Whether a selection has left the puzzle out.
    pub is_dropped: bool,
    /// Boxed, so that plain solving does not pay for moving them.
    additions: Option<Box<Additions>>,
}

#[derive(Clone, Debug, Default)]
struct Additions {
    remarks: Vec<Remark>,
    difficulty: Option<Difficulty>,
    canonical: Option<Canonical>,
}

/// A puzzle's canonical form, and what identifies it.
#[derive(Clone, Copy, Debug)]
pub struct Canonical {
    pub form: Grid,
    pub transform: Transform,
    pub fingerprint: Fingerprint,
}

/// Hashes of a puzzle. They are keyed afresh in each run, so no input can be made to collide.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    /// The same for equivalent puzzles.
    pub class: [u64; 2],
    /// The same for identical puzzles.
    pub cells: u64,
}

impl From<Searched> for Verdict {
    #[inline]
    fn from(Searched { outcome, count, rules, effort }: Searched) -> Self {
        Self { outcome: Some(outcome), count, rules, effort, is_dropped: false, additions: None }
    }
}

impl Verdict {
    pub(super) fn unsearched(rules: Rules) -> Self {
        let (count, effort) = (Count::AtLeast(0), Effort::default());
        Self { outcome: None, count, rules, effort, is_dropped: false, additions: None }
    }

    /// The status of the latest remark that has one, or else that of the outcome.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        let overruled = self.remarks().iter().rev().find_map(Remark::status);
        overruled.or_else(|| self.outcome.as_ref().map(Status::of))
    }

    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.outcome.as_ref()?.solution()
    }

    #[inline]
    pub fn remarks(&self) -> &[Remark] {
        self.additions.as_ref().map_or(&[], |additions| &additions.remarks)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.additions.as_ref()?.difficulty
    }

    pub fn canonical(&self) -> Option<&Canonical> {
        self.additions.as_ref()?.canonical.as_ref()
    }

    pub fn remark(&mut self, remark: Remark) {
        self.additions.get_or_insert_default().remarks.push(remark);
    }

    pub(super) fn add_difficulty(&mut self, difficulty: Difficulty) {
        self.additions.get_or_insert_default().difficulty = Some(difficulty);
    }

    pub(super) fn add_canonical(&mut self, puzzle: &Grid) {
        static KEYS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        let transform = Transform::to_canonical(puzzle, self.rules);
        let form = transform.apply(puzzle);
        let class = KEYS.each_ref().map(|key| key.hash_one((form, self.rules)));
        let fingerprint = Fingerprint { class, cells: KEYS[0].hash_one(puzzle) };
        self.additions.get_or_insert_default().canonical =
            Some(Canonical { form, transform, fingerprint });
    }
}
