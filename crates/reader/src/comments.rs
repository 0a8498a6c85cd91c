//! The parts of a line that are no cells: a comment after them, or a label before them.

/// The fewest semicolons that delimit cells. Fewer start a comment.
pub(crate) const FEWEST_DELIMITERS: usize = 3;

/// The most words in a label with no colon, such as `Row 1`.
const LABEL_WORDS: usize = 2;

/// The part of `text` before any comment that follows its cells.
pub(crate) fn without_comment(text: &str) -> &str {
    let is_sheet: bool = text.matches("; ").count() >= FEWEST_DELIMITERS;
    let marks: &[&str] = if is_sheet { &[" #", " //"] } else { &[" #", " //", "; "] };
    // The `;` stays, since it shows where a row with trailing blanks ends.
    let end = |mark: &&str| Some(text.find(mark)? + usize::from(mark.starts_with(';')));
    &text[..marks.iter().filter_map(end).min().unwrap_or(text.len())]
}

/// Each way to read `text` as what follows a comment mark, or a label such as `Answer:` or `Row 1`.
pub(crate) fn after_labels(text: &str) -> impl Iterator<Item = &str> {
    let text: &str = text.trim_start();
    let after_mark: Option<&str> = text.strip_prefix(['#', ';']).or(text.strip_prefix("//"));
    let after_colon: Option<&str> = text.split_once([':', '=']).map(|(_, rest)| rest);
    let after_words = text.match_indices(' ').take(LABEL_WORDS).map(|(at, _)| &text[at..]);
    let rests = after_mark.into_iter().chain(after_colon).chain(after_words);
    // A leading space may end the label, or be a blank cell.
    rests.flat_map(|rest| [rest.strip_prefix(' '), Some(rest)]).flatten()
}
