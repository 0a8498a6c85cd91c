//! Any combination of rules, and the sizes at which it exists.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::names::{ParseNameError, parse_name};
use super::rule::Rule;
use super::size::{Cell, Size};

/// The rules that a puzzle has besides its rows, columns and boxes.
///
/// It parses from names joined by `+`, in any order and letter case, and with or without `-`, `_` or
/// spaces. It displays them in one fixed order. The empty set is `classic`, `standard` or `normal`,
/// and the default is `diagonal`.
///
/// ```
/// use numplace_core::{Rule, Rules};
///
/// let rules: Rules = "hyper+X".parse()?;
/// assert_eq!(rules, Rules::from(Rule::Diagonal).with(Rule::Windoku));
/// assert_eq!(rules.name(), "diagonal+windoku");
/// # Ok::<(), numplace_core::ParseNameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules(u16);

impl Rules {
    /// Rows, columns and boxes alone.
    #[expect(non_upper_case_globals, reason = "it reads and matches like a variant")]
    pub const Classic: Self = Self(0);
    /// Sudoku-X.
    #[expect(non_upper_case_globals, reason = "it reads and matches like a variant")]
    pub const Diagonal: Self = Self::Classic.with(Rule::Diagonal);

    /// The number of different sets.
    const COUNT: usize = 1 << Rule::COUNT;

    /// This set and `rule`.
    #[must_use]
    pub const fn with(self, rule: Rule) -> Self {
        Self(self.0 | 1 << rule as u16)
    }

    /// This set less `rule`.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self(self.0 & !(1 << rule as u16))
    }

    /// Whether the set has `rule`.
    #[inline]
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 1
    }

    /// The rules, in the order in which they display.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::all().filter(move |&rule| self.contains(rule))
    }

    /// Whether the rules are just diagonal or just classic.
    #[inline]
    pub const fn is_plain(self) -> bool {
        matches!(self, Self::Diagonal | Self::Classic)
    }

    /// Whether relabelling the digits of a solution always gives another. Sums do not allow it, so
    /// whatever relies on it, such as a canonical form, must ask.
    #[inline]
    pub const fn allows_relabelling(self) -> bool {
        !self.contains(Rule::Killer)
    }

    /// The name in flags and reports.
    #[inline]
    pub fn name(self) -> &'static str {
        static NAMES: Cache<String> = Cache::new();
        let join = || self.iter().map(Rule::name).collect::<Vec<&str>>().join("+");
        match self {
            Self::Diagonal => "diagonal",
            Self::Classic => "classic",
            _ => NAMES.get(Size::NINE, self, join).as_str(),
        }
    }

    /// Checks that every rule exists at `size`.
    ///
    /// # Errors
    ///
    /// The first rule that does not.
    #[inline]
    pub fn check(self, size: Size) -> Result<(), GeometryError> {
        if size == Size::NINE {
            return Ok(());
        }
        if let Some(rule) = self.iter().find(|rule| rule.is_nine_only()) {
            return Err(GeometryError::NineOnly(rule, size));
        }
        let needs_boxes = !self.contains(Rule::Jigsaw) || self.iter().any(Rule::needs_boxes);
        if needs_boxes && size.box_shape().is_none() {
            return Err(GeometryError::NoBoxes(size));
        }
        Ok(())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::Diagonal
    }
}

impl From<Rule> for Rules {
    fn from(rule: Rule) -> Self {
        Self::Classic.with(rule)
    }
}

impl FromIterator<Rule> for Rules {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::Classic, Self::with)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl FromStr for Rules {
    type Err = ParseNameError;

    fn from_str(names: &str) -> Result<Self, ParseNameError> {
        let mut choices: [(Self, &[&str]); Rule::COUNT + 1] =
            [(Self::Classic, &["classic", "standard", "normal"]); Rule::COUNT + 1];
        for (choice, rule) in choices[1..].iter_mut().zip(Rule::all()) {
            *choice = (rule.into(), rule.names());
        }
        names.split('+').try_fold(Self::Classic, |all, name| {
            parse_name(name, &choices).map(|named| Self(all.0 | named.0))
        })
    }
}

/// How the rules are chosen for a puzzle. It parses from the name of some [`Rules`], or `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleChoice {
    /// These rules, for every puzzle.
    Fixed(Rules),
    /// Diagonal rules, but a puzzle loses its diagonals if it has no solution with them, and exactly
    /// one without.
    Auto,
}

impl RuleChoice {
    /// The rules under which a puzzle that has none of its own is searched first.
    #[inline]
    pub const fn first_rules(self) -> Rules {
        match self {
            Self::Fixed(rules) => rules,
            Self::Auto => Rules::Diagonal,
        }
    }
}

impl Default for RuleChoice {
    fn default() -> Self {
        Self::Fixed(Rules::default())
    }
}

impl From<Rules> for RuleChoice {
    fn from(rules: Rules) -> Self {
        Self::Fixed(rules)
    }
}

impl fmt::Display for RuleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(rules) => rules.fmt(f),
            Self::Auto => f.pad("auto"),
        }
    }
}

impl FromStr for RuleChoice {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        if name.trim().eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            name.parse().map(Self::Fixed)
        }
    }
}

/// Why a size, some rules, regions, cages and cells do not make a puzzle together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// The rule is defined for 9×9 boards only.
    #[error("{0} is a rule of 9x9 boards, not of {1}x{1}")]
    NineOnly(Rule, Size),
    /// The rules need boxes, and the size is a prime.
    #[error("a {0}x{0} board has no boxes, so it must be a jigsaw, and cannot be disjoint")]
    NoBoxes(Size),
    /// A jigsaw has no regions.
    #[error("a jigsaw needs a map of its regions")]
    NoRegions,
    /// A killer has no cages.
    #[error("a killer needs its cages")]
    NoCages,
    /// A map has too many or too few cells.
    #[error("the map of regions has {0} cells, where the board has {cells}", cells = .1.cells())]
    MapLength(usize, Size),
    /// A region is too large or too small.
    #[error("the region of {cell} has {cells} cells, where it needs {size}")]
    RegionSize {
        /// The region's first cell.
        cell: Cell,
        /// How many cells have its label.
        cells: usize,
        /// The size of the board.
        size: Size,
    },
    /// The digits, candidates, regions or cages are those of another size.
    #[error("{0} cells, where a {1}x{1} board has {cells}", cells = .1.cells())]
    BoardLength(usize, Size),
}

/// The values for one size, by set of rules.
type Shelf<T> = Box<[OnceLock<Box<T>>]>;

/// A value for each size and set of rules, made when it is first asked for. Reading takes no lock.
pub(crate) struct Cache<T>([OnceLock<Shelf<T>>; Size::MAX.side() + 1]);

impl<T> Cache<T> {
    pub(crate) const fn new() -> Self {
        Self([const { OnceLock::new() }; Size::MAX.side() + 1])
    }

    pub(crate) fn get(&self, size: Size, rules: Rules, make: impl FnOnce() -> T) -> &T {
        let empty_shelf = || (0..Rules::COUNT).map(|_| OnceLock::new()).collect();
        self.0[size.side()].get_or_init(empty_shelf)[usize::from(rules.0)]
            .get_or_init(|| Box::new(make()))
    }
}
