//! What data sets call their fields.

/// The names of a puzzle's column or key. Where several occur, the earliest here wins.
const PUZZLE: [&str; 15] = [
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

const ANSWER: [&str; 8] =
    ["solution", "solutions", "answer", "answers", "ans", "solved", "解答", "答え"];

pub(crate) const RULES: &str = "rules";
pub(crate) const REGIONS: &str = "regions";
pub(crate) const CAGES: &str = "cages";

pub(crate) fn is(name: &str, wanted: &str) -> bool {
    name.trim().eq_ignore_ascii_case(wanted)
}

/// How well `name` names a puzzle. Less is better.
pub(crate) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE.iter().position(|known| is(name, known))
}

pub(crate) fn answer_rank(name: &str) -> Option<usize> {
    ANSWER.iter().position(|known| is(name, known))
}

/// Whether a field of this `name` makes a row or an object a record.
pub(crate) fn is_of_puzzle(name: &str) -> bool {
    puzzle_rank(name).is_some() || is(name, CAGES)
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}

pub(crate) fn starts_with_answer(title: &str) -> bool {
    answer_rank(first_word(title)).is_some()
}

pub(crate) fn starts_with_cages(title: &str) -> bool {
    [CAGES, "sums"].iter().any(|name| is(first_word(title), name))
}

/// Whether a line of text is a header or an object with a field that changes what its puzzles are.
pub(crate) fn has_variant_field(line: &[u8]) -> bool {
    let variants = [RULES, REGIONS, CAGES, "cage_map"].map(str::as_bytes);
    let is_key = |key: &[u8]| variants.iter().any(|it| key.eq_ignore_ascii_case(it));
    let is_puzzle = |field: &[u8]| str::from_utf8(field).is_ok_and(|it| puzzle_rank(it).is_some());
    let fields = || line.split(|byte| b",;\t|\"'".contains(byte));
    fields().any(is_key) && fields().any(is_puzzle)
}
