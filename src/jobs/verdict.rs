//! All that is known of one puzzle: the outcome of its search, and what the job adds.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};

use numplace::{
    Board, Count, Difficulty, Effort, NamesDigits, NoSymmetries, Opening, Outcome, Puzzle, Record,
    Rules, RulesOrigin, Searched, Status, Suggestion, Transform, Unrated,
};

use crate::sources::SourceName;

/// What a command requires of every record. A record that falls short is a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// A puzzle, however bad, of a kind for which the command can do what was asked.
    Readable,
    Solvable,
    Unique,
}

impl Demand {
    #[inline]
    pub fn rejects(self, status: Status) -> bool {
        match status {
            Status::Unique | Status::Solved => false,
            Status::Unsupported | Status::Malformed | Status::Unreadable => true,
            Status::Multiple => self == Self::Unique,
            _ => self != Self::Readable,
        }
    }
}

/// In this order of its fields, a verdict is written without a stall of the processor.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Verdict {
    pub effort: Effort,
    pub count: Count,
    /// `None` if nothing asked for a search.
    pub outcome: Option<Outcome<Board>>,
    /// The rules that the search reported.
    pub(super) rules: Option<Rules>,
    /// `unique` or `multiple`, if the puzzle is known to fail under rules that were only assumed,
    /// and to suit classic ones.
    pub under_classic: Option<Status>,
    /// Whether a selection has left the puzzle out.
    pub is_dropped: bool,
    /// Plain solving should not pay for moving them, nor for the call that drops an absent box.
    additions: Option<Arc<Additions>>,
}

#[derive(Clone, Debug, Default)]
struct Additions {
    /// The puzzle, if `--rules auto` gave it other rules than its record has.
    settled: Option<Puzzle>,
    remarks: Vec<Remark>,
    difficulty: Option<Difficulty>,
    opening: Option<Opening>,
    canonical: Option<Canonical>,
    minimised: Option<Puzzle>,
}

/// How much a job must find out about the equivalents of each puzzle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CanonicalNeed {
    #[default]
    Nothing,
    Form,
    /// The form, and the fingerprint by which puzzles are compared.
    Fingerprint,
}

impl CanonicalNeed {
    pub fn of(writes_form: bool, compares_puzzles: bool) -> Self {
        match (writes_form, compares_puzzles) {
            (_, true) => Self::Fingerprint,
            (true, false) => Self::Form,
            (false, false) => Self::Nothing,
        }
    }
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

impl From<Searched<Board>> for Verdict {
    #[inline]
    fn from(Searched { outcome, count, rules, effort, .. }: Searched<Board>) -> Self {
        let (outcome, rules) = (Some(outcome), Some(rules));
        Self {
            effort,
            count,
            additions: None,
            rules,
            under_classic: None,
            is_dropped: false,
            outcome,
        }
    }
}

impl Fingerprint {
    /// That of a `puzzle` with this canonical `form`.
    pub fn new(puzzle: &Puzzle, form: &Board) -> Self {
        static KEYS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        Self {
            class: KEYS.each_ref().map(|key| key.hash_one((form.digits(), puzzle.rules()))),
            cells: KEYS[0].hash_one(puzzle.givens().digits()),
        }
    }
}

impl Verdict {
    #[inline]
    pub(super) fn unsearched() -> Self {
        Self {
            outcome: None,
            count: Count::AtLeast(0),
            effort: Effort::default(),
            rules: None,
            under_classic: None,
            is_dropped: false,
            additions: None,
        }
    }

    /// The verdict on a puzzle that was made to have this one `solution`.
    pub fn unique(solution: Board) -> Self {
        Self {
            outcome: Some(Outcome::Unique(solution)),
            count: Count::Exact(1),
            ..Self::unsearched()
        }
    }

    /// The puzzle of `record`, under the rules for which this verdict holds.
    #[inline]
    pub fn puzzle<'a>(&'a self, record: &'a Record) -> &'a Puzzle {
        self.additions.as_ref().and_then(|it| it.settled.as_ref()).unwrap_or(record.as_puzzle())
    }

    /// Whether the puzzle of `record` has no solution under rules that were only assumed.
    #[inline]
    pub fn fails_assumed_rules(&self, record: &Record) -> bool {
        self.outcome.as_ref().is_some_and(Outcome::is_refuted)
            && record.rules_origin() == RulesOrigin::Assumed
    }

    fn additions_mut(&mut self) -> &mut Additions {
        Arc::make_mut(self.additions.get_or_insert_default())
    }

    pub(super) fn settle(&mut self, puzzle: Puzzle) {
        self.additions_mut().settled = Some(puzzle);
    }

    /// The status of the latest remark that has one, or else that of the outcome.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        let overruled = self.remarks().iter().rev().find_map(Remark::status);
        overruled.or_else(|| self.outcome.as_ref().map(Outcome::status))
    }

    #[inline]
    pub fn solution(&self) -> Option<&Board> {
        self.outcome.as_ref()?.solution()
    }

    #[inline]
    pub fn remarks(&self) -> &[Remark] {
        self.additions.as_ref().map_or(&[], |additions| &additions.remarks)
    }

    /// Whether more is known than the search has said.
    #[inline]
    pub fn has_additions(&self) -> bool {
        self.additions.is_some()
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.additions.as_ref()?.difficulty
    }

    pub fn opening(&self) -> Option<Opening> {
        self.additions.as_ref()?.opening
    }

    /// The ways to mend the puzzle, with the best first.
    pub fn suggestions(&self) -> &[Suggestion] {
        let ways = self.remarks().iter().find_map(|remark| match remark {
            Remark::Checked(
                numplace::Remark::Suggestions(ways) | numplace::Remark::Removals(ways),
            ) => Some(&ways[..]),
            _ => None,
        });
        ways.unwrap_or_default()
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

    pub fn add_minimised(&mut self, puzzle: Puzzle) {
        self.additions_mut().minimised = Some(puzzle);
    }

    pub fn remark(&mut self, remark: Remark) {
        self.additions_mut().remarks.push(remark);
    }

    pub fn add_difficulty(&mut self, difficulty: Difficulty) {
        self.additions_mut().difficulty = Some(difficulty);
    }

    pub(super) fn add_opening(&mut self, opening: Opening) {
        self.additions_mut().opening = Some(opening);
    }

    /// If `puzzle` has no canonical form, a remark says so.
    pub(super) fn add_canonical(&mut self, puzzle: &Puzzle, need: CanonicalNeed) {
        let transform: Transform = match puzzle.canonical_transform() {
            Ok(transform) => transform,
            Err(cause) => return self.remark(Remark::NoCanonicalForm(cause)),
        };
        let Some(form) = transform.apply(puzzle.givens()) else { return };
        let fingerprint =
            (need == CanonicalNeed::Fingerprint).then(|| Fingerprint::new(puzzle, &form));
        self.additions_mut().canonical = Some(Canonical { form, transform, fingerprint });
    }
}

/// What a job finds wrong with a puzzle, beyond the outcome of its search.
#[derive(Clone, Debug)]
pub enum Remark {
    /// What the library's check says.
    Checked(numplace::Remark),
    /// Time ran out after the search.
    Unfinished,
    Duplicate(Original),
    NoCanonicalForm(NoSymmetries),
    NoRating(Unrated),
    /// The puzzle suits only classic rules, where diagonal ones were merely assumed.
    AssumedRules,
}

/// The first puzzle of a class of equivalents.
#[derive(Clone, Debug)]
pub struct Original {
    pub source: Arc<SourceName>,
    pub line: u64,
    /// Whether the later puzzle is the same in every cell.
    pub is_identical: bool,
}

impl Remark {
    /// Whether the remark says how to mend the puzzle, rather than what is wrong with it.
    pub fn is_advice(&self) -> bool {
        matches!(self, Self::Checked(remark) if remark.is_advice())
    }

    /// The status that replaces the outcome's, if any.
    fn status(&self) -> Option<Status> {
        match self {
            Self::Checked(remark) => remark.status(),
            Self::Unfinished => Some(Status::Timeout),
            Self::Duplicate(_) => Some(Status::Duplicate),
            Self::NoCanonicalForm(_) | Self::NoRating(_) | Self::AssumedRules => {
                Some(Status::Unsupported)
            }
        }
    }
}

impl NamesDigits for Remark {
    fn write(&self, f: &mut fmt::Formatter<'_>, symbol: &dyn Fn(u8) -> char) -> fmt::Result {
        match self {
            Self::Checked(remark) => remark.write(f, symbol),
            Self::Unfinished => numplace::Remark::Unfinished.write(f, symbol),
            Self::Duplicate(Original { source, line, is_identical: true }) => {
                write!(f, "an exact copy of {source}:{line}")
            }
            Self::Duplicate(Original { source, line, is_identical: false }) => {
                write!(f, "equivalent to {source}:{line}, with cells moved or digits relabelled")
            }
            Self::NoCanonicalForm(cause) => write!(f, "{cause}"),
            Self::NoRating(cause) => write!(f, "{cause}"),
            Self::AssumedRules => f.write_str(
                "diagonal rules were only assumed, and the puzzle suits classic ones: choose with \
                 --rules classic, diagonal or auto",
            ),
        }
    }
}
