//! The word `givens|regions|flags`, as the program Andoku writes it, at any size.
//!
//! ```text
//! ..43...1.2......|1113133322442244|X      a jigsaw with diagonals
//! ..43...1.2......||X                      either of the last two parts may be empty or missing
//! ..43...1.2......|2143342112344312|7.2    no such word, but a row of a table with no header
//! ```

use numplace_core::{Rule, Rules, Size};

use crate::classify::cell_value;
use crate::draft::{Clues, Draft};
use crate::malformed::Cause;
use crate::regions::{has_runs_of_a_map, read_map};
use crate::sized::Sizes;

const FLAGS: [(char, Rule); 4] =
    [('X', Rule::Diagonal), ('H', Rule::Windoku), ('P', Rule::Percent), ('C', Rule::Disjoint)];

/// The parts of such a word, as they are written.
pub(crate) struct VariantWord<'a> {
    pub(crate) givens: &'a str,
    map: &'a str,
    flags: &'a str,
    /// Any further parts, such as an answer.
    pub(crate) rest: &'a str,
}

impl<'a> VariantWord<'a> {
    /// Splits `word` at its bars, unless its parts are ordinary fields. An id may come first.
    pub(crate) fn split(word: &'a str, sizes: Sizes) -> Option<Self> {
        let is_long = |part: &str| part.len() >= sizes.fewest_cells();
        let (first, after_first) = word.split_once('|')?;
        let has_id: bool = !is_long(first);
        let (givens, after_givens) = match has_id {
            true => after_first.split_once('|').filter(|(givens, _)| is_long(givens))?,
            false => (first, after_first),
        };
        let (map, after_map) = after_givens.split_once('|').unwrap_or((after_givens, ""));
        let (flags, rest) = match after_map.split_once('|').unwrap_or((after_map, "")) {
            (answer, _) if is_long(answer) => ("", after_map),
            parts => parts,
        };
        let word = Self { givens, map, flags, rest };
        let is_variant: bool = match map {
            "" if flags.is_empty() => after_givens == "|" && !has_id,
            "" => word.has_known_flags() && rest.is_empty(),
            _ => word.has_map(sizes.nearest(map.len(), Size::cells)),
        };
        // Even with letters for its larger digits, a board is mostly digits and blanks.
        let has_cells: bool =
            2 * givens.matches(|c| cell_value(c).is_some()).count() > givens.len();
        (is_variant && has_cells).then_some(word)
    }

    /// Whether it says anything but that the rules are classic.
    pub(crate) fn has_map_or_flags(&self) -> bool {
        !self.map.is_empty() || !self.flags.is_empty()
    }

    /// The puzzle, given the `clues` that were read from [`givens`](Self::givens).
    pub(crate) fn draft(&self, clues: Clues) -> Result<Draft, Cause> {
        let regions = (!self.map.is_empty()).then(|| read_map(clues.size(), self.map));
        Ok(Draft { rules: Some(rules_of_flags(self.flags)?), regions, ..Draft::new(clues) })
    }

    fn has_known_flags(&self) -> bool {
        !self.flags.is_empty() && rules_of_flags(self.flags).is_ok()
    }

    /// Whether the second part is a map, perhaps damaged, rather than an answer, a puzzle or an id.
    fn has_map(&self, size: Size) -> bool {
        let Self { givens, map, .. } = *self;
        if has_runs_of_a_map(map.as_bytes(), size) {
            // The blanks of a second puzzle stand side by side too. A label 0 fills only one
            // region.
            return !map.contains('.') && map.matches('0').count() <= 2 * size.side();
        }
        let keeps_given = |(given, cell): (char, char)| given == cell || ".0".contains(given);
        let is_answer: bool =
            givens.len() == map.len() && givens.chars().zip(map.chars()).all(keeps_given);
        self.has_known_flags() && !is_answer
    }
}

/// The words of `text`, each of which keeps its bars.
pub(crate) fn words_with_bars(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:\"'=()[]#".contains(c))
}

/// The last part of a `givens|regions|flags` line, if there are flags for all of `rules`.
pub fn flags_of_rules(rules: Rules) -> Option<String> {
    let flag = |rule: Rule| Some(FLAGS.iter().find(|(_, known)| *known == rule)?.0);
    rules.without(Rule::Jigsaw).iter().map(flag).collect()
}

/// The rules that some `flags` name. No flags mean classic.
fn rules_of_flags(flags: &str) -> Result<Rules, Cause> {
    let rule = |flag: char| FLAGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&flag));
    flags.chars().map(|flag| rule(flag).map(|it| it.1).ok_or(Cause::UnknownFlag(flag))).collect()
}
