//! Any combination of rules.

use std::fmt;
use std::str::FromStr;

use super::GeometryError;
use super::cache::Cache;
use super::name::{ParseNameError, parse_name};
use super::rule::Rule;
use super::rules::Rules;
use super::size::Size;

/// The rules that a puzzle has besides its rows, columns and boxes.
///
/// It parses from names joined by `+`, in any order, and displays them in one fixed order. The
/// empty set is `classic`, and the default is `diagonal`.
///
/// ```
/// use numplace_core::{Rule, RuleSet};
///
/// let rules: RuleSet = "hyper+X".parse()?;
/// assert_eq!(rules, RuleSet::from(Rule::Diagonal).with(Rule::Windoku));
/// assert_eq!(rules.name(), "diagonal+windoku");
/// # Ok::<(), numplace_core::ParseNameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleSet(u16);

impl RuleSet {
    /// Rows, columns and boxes alone.
    pub const CLASSIC: Self = Self(0);
    /// Sudoku-X.
    pub const DIAGONAL: Self = Self::CLASSIC.with(Rule::Diagonal);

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

    /// The same as [`Rules`], if the set is just diagonal or just classic.
    #[inline]
    pub const fn as_rules(self) -> Option<Rules> {
        match self {
            Self::DIAGONAL => Some(Rules::Diagonal),
            Self::CLASSIC => Some(Rules::Classic),
            _ => None,
        }
    }

    /// The name in flags and reports.
    #[inline]
    pub fn name(self) -> &'static str {
        static NAMES: Cache<String> = Cache::new();
        let join = || self.iter().map(Rule::name).collect::<Vec<&str>>().join("+");
        self.as_rules().map_or_else(|| NAMES.get(Size::NINE, self, join).as_str(), Rules::name)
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

impl Default for RuleSet {
    fn default() -> Self {
        Rules::default().into()
    }
}

impl From<Rule> for RuleSet {
    fn from(rule: Rule) -> Self {
        Self::CLASSIC.with(rule)
    }
}

impl From<Rules> for RuleSet {
    #[inline]
    fn from(rules: Rules) -> Self {
        super::Geometry::of_rules(rules).rules()
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::CLASSIC, Self::with)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSet({self})")
    }
}

impl FromStr for RuleSet {
    type Err = ParseNameError;

    fn from_str(names: &str) -> Result<Self, ParseNameError> {
        let mut choices: [(Self, &[&str]); Rule::COUNT + 1] =
            [(Self::CLASSIC, const { &[Rules::Classic.name()] }); Rule::COUNT + 1];
        for (choice, rule) in choices[1..].iter_mut().zip(Rule::all()) {
            *choice = (rule.into(), rule.names());
        }
        names.split('+').try_fold(Self::CLASSIC, |all, name| {
            parse_name(name.trim(), &choices).map(|named| Self(all.0 | named.0))
        })
    }
}
