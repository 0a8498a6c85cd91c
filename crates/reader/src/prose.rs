//! The test that all passed-over text must pass: is it prose?
//!
//! It knows no size and no alphabet, so that it also notices the boards that the reader cannot
//! read. What gives any board away is that it has few symbols, one of which is a frequent blank,
//! and that the others never repeat in a row or a column.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::cells::{fold_character, lines};

/// The cells of the smallest board, and of its row.
const SHORTEST_RUN: usize = 16;
const SHORTEST_ROW: usize = 4;

/// A run of this length is no id, number or name, so less is asked of it.
const LONG_RUN: usize = 36;

/// A longer line is no row, even with a tag around each cell.
const LONGEST_ROW: usize = 1024;

/// So many rows in a column make a board. More than the most are not compared.
const FEWEST_ROWS: usize = 4;
const MOST_ROWS: usize = 25;

/// Rows of one board are at most this many lines apart: a border and an empty line may part them.
const WIDEST_STEP: u64 = 3;

/// What stands before a row, as in `row 1:` or `grid[0] =`. A longer name is that of a constant.
const LONGEST_LABEL: usize = 12;

const BLANKS: &str = ".0-_*xX?";

/// How programs write a blank between separators.
const BLANK_WORDS: [&str; 7] = ["None", "null", "NaN", "nan", "NA", "\"\"", "''"];

/// Whether nothing in `text` looks like a board. It may have several lines, even escaped ones.
pub(crate) fn is_prose(text: &str) -> bool {
    let mut watch = Watch::default();
    let mut lines = (0..).zip(text.split(['\n', '\r']).flat_map(|line| line.split("\\n")));
    text.len() < SHORTEST_RUN
        || !(has_run(text)
            || lines
                .any(|(at, line)| Shape::of(line).is_some_and(|it| watch.add(at, it).is_some())))
}

/// Whether `line` is too wordy for a row, and has too little else for a run. That is quick to see,
/// and so spares most titles and comments the full test.
#[inline]
pub(crate) fn is_a_few_words(line: &[u8]) -> bool {
    !may_have_run(line) && !line.iter().any(|it| b":;<=.".contains(it)) && has_word(line)
}

/// Whether `line` has three letters that stand together in no board, as in `Grid` or `two`.
#[inline]
fn has_word(line: &[u8]) -> bool {
    // No board's letters go beyond `p` in lower case, but for the blank `x`.
    line.windows(3).any(|it| {
        it[1..].iter().all(u8::is_ascii_lowercase)
            && it[0].is_ascii_alphabetic()
            && !it.contains(&b'x')
            && (it[0].is_ascii_uppercase() || it.iter().any(|&letter| letter > b'p'))
    })
}

/// Whether most lines of `text` that have a letter or a digit have a word.
pub(crate) fn is_mostly_words(text: &[u8]) -> bool {
    let filled = || lines(text).filter(|line| line.iter().any(u8::is_ascii_alphanumeric));
    2 * filled().filter(|line| has_word(line)).count() > filled().count()
}

/// Whether `text` has enough digits, blanks and capitals for the smallest board.
#[inline]
fn may_have_run(text: &[u8]) -> bool {
    let is_of_words = |byte: &&u8| matches!(byte, b'a'..=b'w' | b'y' | b'z' | b' ');
    let has_wide_gap = || text.windows(2).any(|it| it == b"  ");
    text.len() >= SHORTEST_RUN
        && (text.len() - text.iter().filter(is_of_words).count() >= 2 * SHORTEST_RUN / 5
            || has_wide_gap())
}

#[inline]
pub(crate) fn has_run_in_bytes(text: &[u8]) -> bool {
    may_have_run(text) && has_run(&String::from_utf8_lossy(text))
}

/// Whether `text` has a run of symbols like a board on one line, with or without separators.
pub(crate) fn has_run(text: &str) -> bool {
    if text.len() < SHORTEST_RUN {
        return false;
    }
    let text: &str = &with_plain_signs(text);
    let is_break = |it: char| {
        it.is_whitespace()
            || matches!(it, ',' | '/' | '"' | '\''..=')' | ':'..='>' | '['..=']' | '{'..='}')
    };
    // The latest words that are of one length, or are single cells.
    let (mut spaced, mut group): (Vec<char>, usize) = (Vec::new(), 0);
    for word in text.split(is_break).filter(|word| !word.is_empty()).chain(["the end"]) {
        if word.len() >= SHORTEST_RUN && is_board(&word.chars().collect::<Vec<char>>()) {
            return true;
        }
        let cell: Option<char> = symbol(word);
        let length: usize = if cell.is_some() { 1 } else { word.chars().count() };
        if length != group {
            // A row is a whole number of groups.
            if (spaced.len() + 2).isqrt().is_multiple_of(group) && is_whole_board(&spaced) {
                return true;
            }
            spaced.clear();
            group = length;
        }
        match cell {
            Some(cell) => spaced.push(cell),
            None if length <= MOST_ROWS => spaced.extend(word.chars()),
            None => {}
        }
    }
    // Where the blanks are spaces, only digits stand out from prose.
    let mut stretches = text.split(|it: char| it != ' ' && !('1'..='9').contains(&it));
    stretches.any(|it| {
        let cells = || Vec::from_iter(it.replace(' ', ".").chars());
        it.len() >= 2 * LONG_RUN
            && it.contains("  ")
            && (is_board(&cells()) || is_whole_board(&cells()))
    })
}

/// `text` with ASCII for the characters that stand for it, and a dot for each of the [`BLANK_WORDS`].
fn with_plain_signs(text: &str) -> Cow<'_, str> {
    let mut text: Cow<'_, str> = match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter_map(fold_character).collect(),
    };
    if BLANK_WORDS.iter().any(|word| text.contains(word)) {
        let is_break = |it: char| " \t,;[]{}()".contains(it);
        let plain = |part: &str| match part.trim_end_matches(is_break) {
            word if BLANK_WORDS.contains(&word) => part.replace(word, "."),
            _ => part.to_owned(),
        };
        text = text.split_inclusive(is_break).map(plain).collect::<String>().into();
    }
    text
}

/// The one symbol that `word` stands for, if it is a character or a small number.
fn symbol(word: &str) -> Option<char> {
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => Some(only),
        _ if word == "-1" => Some('.'),
        _ if word.len() == 2 => char::from_digit(word.parse().ok()?, 36),
        _ => None,
    }
}

/// Tables of small numbers are common in source code, so separated cells must also fill a square.
fn is_whole_board(cells: &[char]) -> bool {
    let side: usize = (cells.len() + 2).isqrt();
    let miscount: usize = cells.len().abs_diff(side * side);
    let most_repeats: usize = match (side, miscount) {
        (..=5, _) => 0,
        (_, 0) => side,
        _ => usize::MAX,
    };
    // A mark or an id may stand before the cells, or a rating after them.
    let surplus: usize = cells.len().saturating_sub(side * side);
    let squares = [&cells[surplus..], &cells[..cells.len() - surplus]];
    miscount <= 2
        && squares.iter().any(|it| is_board(it) && lines_with_repeats(it, side) <= most_repeats)
}

/// How many rows and columns of a square have a symbol twice.
fn lines_with_repeats(cells: &[char], side: usize) -> usize {
    let has_repeat = |line: &&[char]| {
        (0..line.len()).any(|at| !BLANKS.contains(line[at]) && line[..at].contains(&line[at]))
    };
    let column = |first: usize| cells.iter().skip(first).step_by(side).copied();
    let columns: Vec<char> = (0..side).flat_map(column).collect();
    cells.chunks(side).chain(columns.chunks(side)).filter(has_repeat).count()
}

/// Whether `run` is a square in which no row or column repeats a symbol. So much order shows a
/// board however few its blanks, though one with hardly any is just an answer.
fn is_latin(run: &[char]) -> bool {
    let side: usize = run.len().isqrt();
    let mut blanks = BLANKS.chars().filter(|blank| run.contains(blank));
    let blank: Option<char> = blanks.next();
    let mut symbols: Vec<char> = run.iter().copied().filter(|&it| Some(it) != blank).collect();
    let clues: usize = symbols.len();
    symbols.sort_unstable();
    symbols.dedup();
    run.len() == side * side
        // Beside the dots of a large board, 0 is a digit.
        && (side > 9 || blanks.next().is_none())
        && (side..8 * run.len() / 9).contains(&clues)
        && symbols.len() <= side
        && symbols.iter().all(|it| it.is_alphanumeric())
        && lines_with_repeats(run, side) == 0
}

fn is_board(run: &[char]) -> bool {
    if run.len() < SHORTEST_RUN - 1 || run.starts_with(&['0', 'x']) {
        return false;
    }
    if is_latin(run) {
        return true;
    }
    let mut sorted: Vec<char> = run.to_vec();
    sorted.sort_unstable();
    let counts = || sorted.chunk_by(char::eq).map(|same| (same.len(), same[0]));
    let Some((blanks, blank)) = counts().max() else { return false };
    let others = || counts().filter(|&(_, other)| other != blank);
    let gaps: usize = run.chunk_by(char::eq).filter(|same| same[0] == blank).count();
    let signs: usize =
        others().filter(|(_, it)| it.is_ascii_punctuation()).map(|(count, _)| count).sum();
    let (side, symbols) = (run.len().isqrt() + 1, others().count());
    let is_blank: bool = BLANKS.contains(blank) || !blank.is_alphanumeric();
    match run.len() {
        _ if signs > 2 || symbols < 3 || gaps < 3 => false,
        // Most bytes of Shift_JIS prose decode to this.
        _ if blank == char::REPLACEMENT_CHARACTER => false,
        ..LONG_RUN => {
            // So little shows a board only in its digits. `v0.1.2...v0.1.3` is none.
            let highest: char = if run.len() > 25 { '9' } else { '5' };
            let strays = others().filter(|it| !('1'..=highest).contains(&it.1)).map(|it| it.0);
            is_blank
                && strays.sum::<usize>() <= 1
                && 5 * blanks >= 2 * run.len()
                && (symbols <= side || (run.len() > 25 && symbols <= 9))
                && others().all(|(count, _)| count <= side)
        }
        // In `0000ff00…`, a few symbols do all the work. A board uses its own about equally.
        _ => {
            // A hash or a name has more symbols than a board of its length, and seldom half blanks.
            blanks * if is_blank && 4 * symbols <= 5 * side { 4 } else { 2 } >= run.len()
                && gaps >= 5
                && (5..=2 * side.max(9)).contains(&symbols)
                && others().all(|(count, _)| 5 * count <= 2 * (run.len() - blanks))
        }
    }
}

/// A line that could be a row of some board.
pub(crate) struct Shape {
    /// Its length, and its number of fields or words. One of them is the same in all rows.
    length: usize,
    cells: usize,
    /// Each symbol that is no blank, after its place.
    symbols: Vec<(usize, char)>,
    blanks: usize,
}

impl Shape {
    pub(crate) fn of(line: &str) -> Option<Self> {
        if !(SHORTEST_ROW..=LONGEST_ROW).contains(&line.len()) {
            return None;
        }
        let text: String = without_markup(line);
        if text.trim_start().starts_with("0x") || (!text.contains('.') && has_word(text.as_bytes()))
        {
            return None;
        }
        let length: usize = text.chars().count();
        let count = |delimiter: char| text.matches(delimiter).count();
        let delimiter: Option<char> = ['\t', ',', ';', '&'].into_iter().find(|&it| count(it) >= 3);
        let words = || text.split([' ', '|', '!', ';']).filter(|word| !word.is_empty());
        let is_spaced: bool = words().all(|word| symbol(word).is_some())
            && (words().any(|word| BLANKS.contains(word)) || !text.trim().contains("  "));
        let cells: Vec<char> = match delimiter {
            Some(delimiter) => {
                let cell = |it: &str| if it.is_empty() { Some('.') } else { symbol(it) };
                text.split(delimiter).map(|field| cell(field.trim())).collect::<Option<_>>()?
            }
            None if is_spaced && words().count() >= SHORTEST_ROW => {
                words().filter_map(symbol).collect()
            }
            None => text.chars().map(|it| if " |!;".contains(it) { '.' } else { it }).collect(),
        };
        let mut symbols: Vec<(usize, char)> =
            cells.iter().copied().enumerate().filter(|(_, it)| !BLANKS.contains(*it)).collect();
        // One symbol may repeat, as an unknown blank does.
        let repeated = |symbols: &[(usize, char)]| {
            let is_repeat = |&at: &usize| symbols[..at].iter().any(|it| it.1 == symbols[at].1);
            (0..symbols.len()).find(is_repeat).map(|at| symbols[at].1)
        };
        if let Some(blank) = repeated(&symbols) {
            symbols.retain(|&(_, symbol)| symbol != blank);
        }
        // A letter may label a row of digits, and a line that counts may label the columns.
        if let [(0, 'A'..='Z'), rest @ ..] = &symbols[..]
            && !rest.is_empty()
            && rest.iter().all(|it| it.1.is_numeric())
        {
            symbols.remove(0);
        }
        let is_header: bool = symbols.len() >= 3.max(cells.len().saturating_sub(2))
            && symbols.windows(2).all(|it| it[0].1 as u32 + 1 == it[1].1 as u32);
        let is_row: bool = cells.len() >= SHORTEST_ROW
            && !is_header
            && repeated(&symbols).is_none()
            && symbols.iter().all(|(_, symbol)| !symbol.is_ascii_punctuation());
        let blanks: usize = cells.len() - symbols.len();
        (is_row && !symbols.is_empty()).then_some(Self {
            length,
            cells: cells.len(),
            symbols,
            blanks,
        })
    }
}

/// `line` without its comment mark, label, quotes, brackets and the tags of an HTML table.
fn without_markup(line: &str) -> String {
    // A mark that stands again further on is a blank.
    let rest: &str = line.trim_start_matches(['#', '/', '%']);
    let line: &str = if line.starts_with(|mark: char| rest.contains(mark)) { line } else { rest };
    let line: &str =
        if line.matches(';').count() < 3 { line.trim_start_matches(';') } else { line };
    let is_label = |(label, _): &(&str, &str)| label.trim().len() <= LONGEST_LABEL;
    let labelled = line.rsplit_once([':', '=']).filter(|_| !line.contains('<')).filter(is_label);
    let line: &str = labelled.map_or(line, |(_, rest)| rest);
    let line: &str = line.split_once(r"\\").map_or(line, |(latex_row, _)| latex_row);
    let is_item = |item: &&str| item.ends_with([']', '}', ')', '"', '\'']) || !item.contains(',');
    let line: &str = line.strip_suffix(',').filter(is_item).unwrap_or(line);
    let (mut text, mut is_in_tag) = (String::new(), false);
    for character in with_plain_signs(line).replace("</td>", ",").chars() {
        match character {
            '<' | '>' => is_in_tag = character == '<',
            '"' | '\'' | '\\' | '[' | ']' | '{' | '}' | '(' | ')' => {}
            _ if is_in_tag => {}
            _ => text.push(character),
        }
    }
    text
}

/// Watches passed-over lines for enough rows of one shape to be a board.
#[derive(Default)]
pub(crate) struct Watch {
    /// The latest rows, each after its line.
    rows: Vec<(u64, Shape)>,
    has_told: bool,
}

impl Watch {
    /// Returns the line on which a board starts, once for each board.
    pub(crate) fn add(&mut self, line: u64, shape: Shape) -> Option<u64> {
        // Rows with no symbol have no shape, so the step allows for one.
        let is_apart = |(above, last): &(u64, Shape)| {
            line > above + WIDEST_STEP || (last.length != shape.length && last.cells != shape.cells)
        };
        if self.rows.last().is_some_and(is_apart) || self.rows.len() == MOST_ROWS {
            self.rows.clear();
            self.has_told = false;
        }
        self.rows.push((line, shape));
        let is_news: bool = !self.has_told && self.rows.len() > 1 && self.is_board();
        self.has_told |= is_news;
        is_news.then(|| self.rows[0].0)
    }

    fn is_board(&self) -> bool {
        let shapes = || self.rows.iter().map(|(_, shape)| shape);
        let placed = || shapes().flat_map(|it| it.symbols.iter().copied());
        let (count, different) = (placed().count(), HashSet::<_>::from_iter(placed()).len());
        let columns: usize = HashSet::<usize>::from_iter(placed().map(|it| it.0)).len();
        let symbols: usize = HashSet::<char>::from_iter(placed().map(|it| it.1)).len();
        let cells: usize = shapes().map(|it| it.cells).max().unwrap_or(0);
        let blanks: usize = shapes().map(|it| it.blanks).sum();
        // The smallest boards may have all their clues in two rows, and each digit once.
        let is_small: bool = cells == SHORTEST_ROW
            && (SHORTEST_ROW..=blanks).contains(&count)
            && placed().all(|(_, it)| matches!(it, '1'..='4' | 'A'..='D'));
        let is_large: bool = self.rows.len() >= FEWEST_ROWS && count > symbols && columns >= 3;
        (is_small || is_large)
            && (3..=(cells + 1).min(columns + 2)).contains(&symbols)
            && 5 * blanks >= count
            && 16 * (count - different) <= count
    }
}
