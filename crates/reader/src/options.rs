//! What a user may say of a source, so that the reader need not guess.

use numplace_core::{Rule, Rules};

use crate::decode::Encoding;
use crate::format::InputFormat;
use crate::sized::Sizes;

/// How to read a source. The default leaves everything to the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The layouts to accept.
    pub format: InputFormat,
    /// The column, or the dotted JSON path, that holds the puzzle.
    pub puzzle_field: Option<String>,
    /// The column, or the dotted JSON path, that holds the answer.
    pub answer_field: Option<String>,
    /// The encoding of the text.
    pub encoding: Option<Encoding>,
    /// The rules that the records get.
    pub rules: ChosenRules,
    /// The sizes of the boards.
    pub sizes: Sizes,
    /// The characters of the digits.
    pub symbols: Option<crate::Symbols>,
    /// Whether a record keeps all the fields of its table row or JSON object.
    pub keeps_fields: bool,
}

/// The rules that records get. A record's regions always stay with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChosenRules {
    /// A record's own rules, or diagonal if it names none.
    #[default]
    Own,
    /// The same, for a caller that sees only grids. Jigsaws and pencil marks are malformed.
    OwnForGrids,
    /// These, whatever a record says.
    Given(Rules),
    /// Diagonal, for a solver that falls back on classic. A record that names either one agrees.
    Auto,
}

impl ChosenRules {
    /// The rules that win over a record's own.
    #[inline]
    pub fn given(self) -> Option<Rules> {
        match self {
            Self::Own | Self::OwnForGrids => None,
            Self::Given(rules) => Some(rules),
            Self::Auto => Some(Rules::Diagonal),
        }
    }

    /// Whether every puzzle must come with a map of its regions.
    #[inline]
    pub(crate) fn needs_regions(self) -> bool {
        self.given().is_some_and(|rules| rules.contains(Rule::Jigsaw))
    }
}
