//! Reading the map of a jigsaw: a label for each cell.

use std::collections::HashSet;

use numplace_core::{Board, GeometryError, Regions, Rule, RuleSet, Size};

use crate::malformed::Cause;

/// The flags of a `givens|regions|flags` line, as the program Andoku writes them.
const FLAGS: [(char, Rule); 4] =
    [('X', Rule::Diagonal), ('H', Rule::Windoku), ('P', Rule::Percent), ('C', Rule::Disjoint)];

/// What may stand between labels: white space, delimiters, quotes and brackets.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|/\"'=[]()".contains(character)
}

/// The map in `text`, which has one character for each cell, or else one word.
pub(crate) fn read_map(size: Size, text: &str) -> Result<Regions, GeometryError> {
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let (word_count, characters) = (words().count(), words().flat_map(str::chars));
    if word_count == size.cells() {
        // The length comes first, so that 10 follows 9.
        Regions::new(size, &words().map(|word| (word.len(), word)).collect::<Vec<_>>())
    } else if word_count > size.cells() / 2 {
        Err(GeometryError::MapLength(word_count, size))
    } else if text.len() > 16 * size.cells() {
        Err(GeometryError::MapLength(characters.count(), size))
    } else {
        Regions::new(size, &characters.collect::<Vec<char>>())
    }
}

/// The map in a field called `regions`, unless the field is empty or means something else, as
/// `Europe` does. A damaged map is an error.
pub(crate) fn read_field(size: Size, text: &str) -> Option<Result<Regions, GeometryError>> {
    let map: Result<Regions, GeometryError> = read_map(size, text);
    let labels = || text.chars().filter(|&character| !is_separator(character));
    let is_meant_as_map = || {
        // Prose has many different letters. A damaged map has about one for each region.
        let has_few_labels = labels().collect::<HashSet<char>>().len() <= size.side() + 2;
        let is_numeric: bool = labels().all(|label| label.is_ascii_digit());
        match labels().count() {
            count if count == size.cells() => true,
            count if is_numeric => count > size.side(),
            count => has_few_labels && count >= size.cells() * 2 / 3,
        }
    };
    (map.is_ok() || is_meant_as_map()).then_some(map)
}

/// The regions that `board` draws, if it is a map rather than an answer. Both have each digit as
/// often as the board is wide, but only in a map do most cells have a neighbour of the same digit.
pub(crate) fn as_map(board: &Board) -> Option<Regions> {
    let (digits, side) = (board.digits(), board.size().side());
    let pairs =
        |step: usize| std::iter::zip(digits, &digits[step..]).filter(|(a, b)| a == b).count();
    (pairs(1) + pairs(side) >= digits.len() / 2).then(|| Regions::new(board.size(), digits).ok())?
}

/// The last part of a `givens|regions|flags` line, if there are flags for all of `rules`.
pub fn flags_of_rules(rules: RuleSet) -> Option<String> {
    let flag = |rule: Rule| Some(FLAGS.iter().find(|(_, known)| *known == rule)?.0);
    rules.without(Rule::Jigsaw).iter().map(flag).collect()
}

/// The rules that the last part of a `givens|regions|flags` line names. No flags mean classic.
pub(crate) fn rules_of_flags(flags: &str) -> Result<RuleSet, Cause> {
    let rule = |flag: char| FLAGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&flag));
    flags.chars().map(|flag| rule(flag).map(|it| it.1).ok_or(Cause::UnknownFlag(flag))).collect()
}
