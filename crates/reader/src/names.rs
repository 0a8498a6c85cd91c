//! What data sets call their puzzles and answers.

/// The names of a puzzle's column or key. Where several occur, the earliest here wins.
const PUZZLE_NAMES: [&str; 15] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "問題",
    "sudoku",
    "grid",
    "board",
    "mission",
    "input",
    "givens",
    "clues",
];

const ANSWER_NAMES: [&str; 8] =
    ["solution", "solutions", "answer", "answers", "ans", "solved", "解答", "答え"];

/// The places of those of `names` that name a puzzle, best first.
pub(super) fn puzzles_among(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<usize> {
    let mut ranked: Vec<_> = ranks(names, &PUZZLE_NAMES).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, place)| place).collect()
}

/// The place of the one of `names` that best names an answer.
pub(super) fn answer_among(names: impl IntoIterator<Item: AsRef<str>>) -> Option<usize> {
    ranks(names, &ANSWER_NAMES).min().map(|(_, place)| place)
}

/// The name of a column or key that holds a record's own rules.
pub(super) const RULES: &str = "rules";

/// The name of a column or key that holds a jigsaw's map.
pub(super) const REGIONS: &str = "regions";

/// The place of the first of `names` that is `wanted`, in any letter case.
pub(super) fn place_of(wanted: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Option<usize> {
    names.into_iter().position(|name| name.as_ref().trim().eq_ignore_ascii_case(wanted))
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    ranks([name], &PUZZLE_NAMES).next().is_some()
}

pub(super) fn is_answer_name(name: &str) -> bool {
    answer_among([name]).is_some()
}

/// For each of `names` that is `known` in any letter case: its rank there, and its own place.
fn ranks(
    names: impl IntoIterator<Item: AsRef<str>>,
    known: &[&str],
) -> impl Iterator<Item = (usize, usize)> {
    names.into_iter().enumerate().filter_map(move |(place, name)| {
        let name = name.as_ref().trim();
        Some((known.iter().position(|known| known.eq_ignore_ascii_case(name))?, place))
    })
}
