//! What a format cannot hold of a puzzle.

use std::fmt;

use numplace::{Puzzle, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    /// The output does not state these rules, so it reads back rightly only with `--rules`.
    Rules(Rules),
    /// A table has no column for a jigsaw's map.
    Regions,
}

impl Loss {
    /// What is lost if `puzzle` is written without its rules: nothing, if they are the default ones.
    #[inline]
    pub(super) fn of_rules(puzzle: &Puzzle) -> Option<Self> {
        (puzzle.rules() != Rules::Diagonal).then_some(Self::Rules(puzzle.rules()))
    }

    /// Whether users expect it: classic puzzles have always been written without their rules.
    pub fn is_customary(self) -> bool {
        self == Self::Rules(Rules::Classic)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(rules) => write!(
                f,
                "the output cannot hold the rules {rules}: read it with --rules {rules}, or write \
                 csv, tsv or jsonl with a rules column"
            ),
            Self::Regions => f.write_str(
                "the output has no column for the regions of a jigsaw: add regions to --columns",
            ),
        }
    }
}
