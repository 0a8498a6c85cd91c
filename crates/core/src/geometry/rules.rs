//! Any combination of rules.

use std::fmt;
use std::str::FromStr;

use super::GeometryError;
use super::cache::Cache;
use super::name::{ParseNameError, parse_name};
use super::plain::PlainRules;
use super::rule::Rule;
use super::size::Size;
use super::unit::Unit;

/// The rules that a puzzle has besides its rows, columns and boxes.
///
/// It parses from names joined by `+`, in any order, and displays them in one fixed order. The
/// empty set is `classic`, and the default is `diagonal`.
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
    pub(super) const COUNT: usize = 1 << Rule::COUNT;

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

    /// The units of a 9×9 grid: rows, then columns, then boxes, then any others.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        let constraints = super::Constraints::of(Size::NINE, self.without(Rule::Jigsaw));
        constraints.units.iter().map(|&(unit, _)| unit)
    }

    /// Whether the rules are just diagonal or just classic.
    #[inline]
    pub const fn is_plain(self) -> bool {
        self.as_plain().is_some()
    }

    #[inline]
    pub(crate) const fn as_plain(self) -> Option<PlainRules> {
        match self {
            Self::Diagonal => Some(PlainRules::Diagonal),
            Self::Classic => Some(PlainRules::Classic),
            _ => None,
        }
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

    /// A number below [`COUNT`](Self::COUNT).
    pub(super) fn index(self) -> usize {
        self.0.into()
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
            [(Self::Classic, &["classic"]); Rule::COUNT + 1];
        for (choice, rule) in choices[1..].iter_mut().zip(Rule::all()) {
            *choice = (rule.into(), rule.names());
        }
        names.split('+').try_fold(Self::Classic, |all, name| {
            parse_name(name.trim(), &choices).map(|named| Self(all.0 | named.0))
        })
    }
}

/// How the rules are chosen for a puzzle. It parses from the name of some [`Rules`], or `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleChoice {
    /// These rules, for every puzzle.
    Fixed(Rules),
    /// Diagonal rules, or classic ones for a puzzle that has no diagonal solution.
    Auto,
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
        if name.eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            name.parse().map(Self::Fixed)
        }
    }
}
