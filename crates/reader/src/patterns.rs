//! Patterns of clues: boards that show only which cells are to hold one.
//!
//! Each symbol is rewritten as a digit, and then the text is read as puzzles are.

use std::io::{self, Read};

use numplace_core::{Pattern, Size};

use crate::message::Malformed;
use crate::raw::RowReader;
use crate::reader::Reader;
use crate::record::ReadError;

/// What follows a symbol such as a heart, to have it shown in colour.
const EMOJI_STYLE: char = '\u{fe0f}';

/// A pattern, and where it stands in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternRecord {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The cells that are to hold a clue.
    pub pattern: Pattern,
}

/// Reads patterns of clues in any layout of puzzles. `.`, `-`, `_`, `0`, `□` and a space are blanks, and
/// any other symbol is a clue.
///
/// # Errors
///
/// If the source fails, or has symbols that are not UTF-8.
pub fn read_patterns(
    source: impl Read,
    size: Size,
) -> io::Result<Vec<Result<PatternRecord, Malformed>>> {
    let (mut lines, mut text) = (RowReader::new(source), String::new());
    let mut undecodable: Vec<u64> = Vec::new();
    while let Some((number, line)) = lines.next_line()? {
        undecodable.extend(line.contains(char::REPLACEMENT_CHARACTER).then_some(number));
        text += &(with_digits(&line.replace(EMOJI_STYLE, ""), size) + "\n");
    }
    let pattern = |entry: crate::record::Entry| match entry {
        Ok(record) => {
            Ok(Ok(PatternRecord { line: record.line, pattern: record.puzzle.givens().into() }))
        }
        Err(ReadError::Malformed(damage)) if undecodable.binary_search(&damage.line).is_ok() => {
            Err(io::Error::other(format!(
                "line {} is not UTF-8; save the file as UTF-8",
                damage.line
            )))
        }
        Err(ReadError::Malformed(damage)) => Ok(Err(damage)),
        Err(ReadError::Io(error)) => Err(error),
    };
    Reader::new(text.as_bytes()).size(size).map(pattern).collect()
}

/// `line` with a digit for each symbol. Titles, comments and borders stay what they are.
fn with_digits(line: &str, size: Size) -> String {
    let is_digit = |it: char| it.is_digit(size.side().max(9) as u32 + 1);
    let is_word = |letters: &str| {
        letters.contains(|it: char| !it.is_uppercase() && !is_digit(it))
            && letters
                .contains(|it: char| !letters.to_lowercase().starts_with(it.to_ascii_lowercase()))
    };
    let is_layout = |it: char| {
        it.is_whitespace() || "|,;:[]{}()\"'、".contains(it) || ('─'..='╿').contains(&it)
    };
    let cells: usize = line.matches(|it| !is_layout(it)).count();
    let is_border: bool = ["--", "==", "+ "].iter().any(|part| line.contains(part))
        && line.chars().all(|it| is_layout(it) || "-+*=".contains(it))
        && (![size.side(), size.cells()].contains(&cells) || line.contains("   "));
    let mut words = line.split(|it: char| !it.is_alphabetic());
    let is_comment: bool = line.starts_with("//")
        || (line.starts_with("# ")
            && line[1..].contains(|it: char| it.is_alphanumeric() && it != '0'));
    if is_border || (is_comment && cells < size.side()) {
        return line.to_owned();
    }
    // A word is a title, a comment or a field. A pattern beside it is a word of its own.
    let is_bare: bool = !words.any(is_word);
    let rewrite = |part: &str| -> String {
        let cell = |it: char| match it {
            _ if is_layout(it) || is_digit(it) || ".-_．－＿０・·□".contains(it) => it,
            _ => '1',
        };
        let is_board: bool = part.trim_end_matches(is_layout).chars().count() == size.cells();
        if is_bare || is_board { part.chars().map(cell).collect() } else { part.to_owned() }
    };
    match line.split_once(';').or_else(|| line.split_once(" #").filter(|_| !is_bare)) {
        Some((row, _))
            if !is_bare && !row.trim().is_empty() && row.chars().count() < size.cells() =>
        {
            with_digits(row, size) + &line[row.len()..]
        }
        _ => line.split_inclusive(is_layout).map(rewrite).collect(),
    }
}
