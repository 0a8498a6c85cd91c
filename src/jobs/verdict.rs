//! All that is known of one puzzle: the outcome of its search, and what the job adds.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use numplace::{Board, Count, Difficulty, Effort, Opening, Outcome, Puzzle, Rules, Transform};

use super::examine::CanonicalNeed;
use super::remark::Remark;
use super::search::Solved;
use super::status::Status;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// `None` if nothing asked for a search.
    pub outcome: Option<Outcome<Board>>,
    pub count: Count,
    /// The rules under which all of this holds: the puzzle's own, unless `auto` dropped the diagonals.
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
    opening: Option<Opening>,
    canonical: Option<Canonical>,
    minimised: Option<Puzzle>,
}

/// A puzzle's canonical form, and what identifies it.
#[derive(Clone, Debug)]
pub struct Canonical {
    pub form: Board,
    pub transform: Transform,
    /// Only if the job [needs](CanonicalNeed) it.
    pub fingerprint: Option<Fingerprint>,
}

/// Hashes of a puzzle. They are keyed afresh in each run, so no input can be made to collide.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    /// The same for equivalent puzzles.
    pub class: [u64; 2],
    /// The same for identical puzzles.
    pub cells: u64,
}

impl From<Solved> for Verdict {
    #[inline]
    fn from(Solved { outcome, count, rules, effort }: Solved) -> Self {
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
    pub fn solution(&self) -> Option<&Board> {
        self.outcome.as_ref()?.solution()
    }

    #[inline]
    pub fn remarks(&self) -> &[Remark] {
        self.additions.as_ref().map_or(&[], |additions| &additions.remarks)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.additions.as_ref()?.difficulty
    }

    pub fn opening(&self) -> Option<Opening> {
        self.additions.as_ref()?.opening
    }

    /// `puzzle` under the rules of this verdict.
    #[inline]
    pub fn apply_rules<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        let changed = (puzzle.rules() != self.rules).then(|| puzzle.with_rules(self.rules).ok());
        changed.flatten().map_or(Cow::Borrowed(puzzle), Cow::Owned)
    }

    pub fn canonical(&self) -> Option<&Canonical> {
        self.additions.as_ref()?.canonical.as_ref()
    }

    /// The puzzle without its spare clues. The rating and the canonical form then describe it.
    #[inline]
    pub fn minimised(&self) -> Option<&Puzzle> {
        self.additions.as_ref()?.minimised.as_ref()
    }

    /// Whether the puzzle is of a kind that lacks something that was asked for.
    #[inline]
    pub fn is_unsupported(&self) -> bool {
        self.remarks().iter().any(|remark| remark.status() == Some(Status::Unsupported))
    }

    pub(super) fn add_minimised(&mut self, puzzle: Puzzle) {
        self.additions.get_or_insert_default().minimised = Some(puzzle);
    }

    pub fn remark(&mut self, remark: Remark) {
        self.additions.get_or_insert_default().remarks.push(remark);
    }

    pub(super) fn add_difficulty(&mut self, difficulty: Difficulty) {
        self.additions.get_or_insert_default().difficulty = Some(difficulty);
    }

    pub(super) fn add_opening(&mut self, opening: Opening) {
        self.additions.get_or_insert_default().opening = Some(opening);
    }

    /// `puzzle` must have the verdict's rules. If it has no canonical form, a remark says so.
    pub(super) fn add_canonical(&mut self, puzzle: &Puzzle, need: CanonicalNeed) {
        static KEYS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        let transform: Transform = match Transform::canonical_for(puzzle) {
            Ok(transform) => transform,
            Err(cause) => return self.remark(Remark::NoCanonicalForm(cause)),
        };
        let Some(form) = transform.apply_board(puzzle.givens()) else { return };
        let fingerprint = (need == CanonicalNeed::Fingerprint).then(|| Fingerprint {
            class: KEYS.each_ref().map(|key| key.hash_one((form.digits(), self.rules))),
            cells: KEYS[0].hash_one(puzzle.givens().digits()),
        });
        self.additions.get_or_insert_default().canonical =
            Some(Canonical { form, transform, fingerprint });
    }
}
