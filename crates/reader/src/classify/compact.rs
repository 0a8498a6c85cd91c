//! Rows with a character for each cell: the NumPlace format, and plain grids.

use numplace_core::notation::CELLS;

use super::blanks::BlankKinds;
use super::cell::{count_strays, is_cell, is_clue};
use super::line::{Line, Text, split_comment};
use super::other_size::GIANT_SIDE;
use super::row::{Flaw, Row, Style};
use super::tolerance::{MOST_STRAYS, NEARLY_A_ROW, TWO_ROWS, WIDEST_PACKED_ROW};
use super::{find, one_line};

/// So many cells, or so many dots and zeros, are more than a list's number or an ellipsis.
const FEWEST_CELLS_OF_A_SCRAP: usize = 4;

/// So many single characters with spaces between them are a spaced row, perhaps with a few lost.
const FEWEST_SPACED_CELLS: usize = 6;

/// A number up to this long that has a zero is a title rather than a damaged row.
const LONGEST_NUMBER: usize = 4;

/// The length of `2024-01-31`.
const LONGEST_DATE: usize = 10;

/// More digits than a date and a time have, such as `20240131120000`.
const LONGEST_ID: usize = 15;

/// Reads a line that may be a compact row, an empty line or a `;` comment.
pub(super) fn read(text: &str) -> Option<Line> {
    let (body, comment) = split_comment(text);
    if body.trim().is_empty() {
        return blank(body, comment);
    }
    let body = if comment.is_none() { without_hash_comment(body) } else { body };
    let content = body.trim_end();
    let width = content.chars().count();
    let words = content.split_whitespace().count();
    let is_whole_puzzle = width > 9 && find::may_have_space_blanks(body);
    if width > WIDEST_PACKED_ROW
        || is_whole_puzzle
        || content.contains('|')
        || is_spaced(body, width, words)
    {
        return None;
    }
    if comment.is_none()
        && let Some(line) = decoration(content)
    {
        return Some(line);
    }
    let row = row(body, comment);
    if let Some(line) = join(row, body, comment) {
        return Some(line);
    }
    if row.flaw.is_none() {
        let is_bare_number = row.style == Style::Trimmed && !content.contains(' ');
        let is_border = row.is_blank() && row.blanks.are_all(BlankKinds::RARE) && comment.is_none();
        return Some(Line::Row(row.doubtful_if(is_bare_number || is_border)));
    }

    if comment.is_none() && width <= LONGEST_NUMBER && content.parse::<u16>().is_ok() {
        return Some(Line::Row(Row { style: Style::Trimmed, doubtful: true, ..row }));
    }
    // An indent is no part of a row whose blanks are written.
    let cells: &str = content.trim_start();
    let is_indented: bool = width > *NEARLY_A_ROW.end()
        && cells.len() < width
        && !cells.contains(' ')
        && cells.contains(['.', '0']);
    let row: Row = if is_indented { Row::new(Style::Spaced, cells.chars()) } else { row };
    // `7;003020600…` is an id and a puzzle, not a short row with a comment.
    if comment.is_some_and(find::has_long_word) {
        return None;
    }
    damaged(row, body, comment).map(Line::Row)
}

/// The flawed `row`, unless its text is too unlike a row. It is doubtful if it could be a title.
///
/// ```text
/// 236  l 9 ;     surely a row: it has a `;`, and one stray
/// ..3.2.6.       surely a row: no title starts with a blank
/// No. 12345      possibly a row
/// ```
fn damaged(row: Row, body: &str, comment: Option<&str>) -> Option<Row> {
    let content = body.trim_end();
    let width = content.chars().count();
    let strays = count_strays(content.chars());
    let blanks = content.matches(['.', '0']).count();
    let has_clue = content.contains(is_clue);
    let is_row_sized =
        width <= *NEARLY_A_ROW.end() && body.chars().count() >= *NEARLY_A_ROW.start();
    let is_sure = match comment {
        Some(_) => {
            strays == 0 || (strays <= MOST_STRAYS && (is_row_sized || content.contains('\t')))
        }
        None => {
            strays <= 1
                && has_clue
                && width >= FEWEST_CELLS_OF_A_SCRAP
                && content.starts_with(['.', '0'])
        }
    };
    let is_possible = (strays == 0 && (has_clue || blanks >= FEWEST_CELLS_OF_A_SCRAP))
        || (strays <= MOST_STRAYS
            && (is_row_sized || content.contains('\t') || content.starts_with(' ')))
        || (strays == 1 && content.contains(' '))
        || (comment.is_some() && is_row_sized)
        || (!content.contains(' ') && width == GIANT_SIDE && blanks >= FEWEST_CELLS_OF_A_SCRAP);
    // Single spaces part the words of a title such as `1 - 20`.
    let is_words: bool = content.contains(' ')
        && !content.contains("..")
        && content.trim_start().split(' ').all(|word| word.len() <= LONGEST_ID)
        && !content.contains("  ");
    let is_bare: bool = comment.is_none() && strays == 0 && has_clue && !is_words;
    let style: Style = match is_bare && !is_sure {
        true if is_part_of_puzzle(content) => Style::Fragment,
        true => Style::Number,
        false => row.style,
    };
    (is_sure || is_possible).then_some(Row { style, doubtful: !is_sure, ..row })
}

/// Whether `cells` have two dots together, or are long and a quarter blank. An id, a date and
/// `--1--` are neither.
fn is_part_of_puzzle(cells: &str) -> bool {
    let blanks: usize = cells.matches(|c| !is_clue(c)).count();
    let is_long: bool = match cells.bytes().all(|byte| byte.is_ascii_digit()) {
        true => cells.len() > LONGEST_ID,
        false => cells.len() > LONGEST_DATE,
    };
    cells.contains("..") || (is_long && 4 * blanks >= cells.len())
}

/// Reads a line that is known to be in the NumPlace format, where nothing is in doubt.
pub(super) fn read_as_numplace(text: &str) -> Line {
    let (body, comment) = split_comment(text);
    if body.trim().is_empty() && body.len() != 9 {
        return blank(body, comment).or_else(|| one_line::read(text)).unwrap_or(Line::Empty);
    }
    let one_line = || one_line::read(text).filter(|_| body.trim_end().len() > WIDEST_PACKED_ROW);
    one_line().unwrap_or_else(|| Line::Row(row(body, comment)))
}

/// Reads a line with only white space before its comment, except an empty grid on one line.
fn blank(body: &str, comment: Option<&str>) -> Option<Line> {
    let is_wide = body.starts_with("         ");
    Some(match comment {
        Some("") if body.len() == CELLS => return None,
        Some(text) if is_wide => {
            let row = row(body, comment);
            let is_sure = body.len() == 9 && text.trim().is_empty();
            join(row, body, comment).unwrap_or(Line::Row(row.doubtful_if(!is_sure)))
        }
        Some(_) => Line::Comment,
        None if is_wide && body.len() == 9 => Line::Row(row(body, None).doubtful_if(true)),
        None => Line::Empty,
    })
}

fn row(body: &str, comment: Option<&str>) -> Row {
    let is_trimmed = comment.is_none()
        && body.chars().count() < 9
        && !body.ends_with(' ')
        && body.chars().all(|c| c == ' ' || !is_cell(c) || is_clue(c));
    let row = if is_trimmed {
        Row::new(Style::Trimmed, body.chars().chain(std::iter::repeat(' ')).take(9))
    } else {
        // White space after the ninth cell only lines up the comments.
        let width = body.trim_end().chars().count().max(9);
        let overhangs = comment.is_none_or(str::is_empty)
            && body.len() > width
            && body.chars().all(|c| c == ' ' || is_clue(c));
        let style = if overhangs { Style::Overhanging } else { Style::Compact };
        Row::new(style, body.chars().take(width))
    };
    let semicolon = comment.map_or(0, |_| body.len().try_into().unwrap_or(u8::MAX));
    Row { semicolon, ..row }
}

/// Finds a second row on this row's line, which `cat` puts there if a file has no final newline.
fn join(row: Row, body: &str, comment: Option<&str>) -> Option<Line> {
    let ends_in_row = |comment: &str| {
        comment.match_indices(';').any(|(end, _)| {
            let cells: Option<&str> = comment.get(end.wrapping_sub(9)..end);
            cells.is_some_and(|cells| cells.chars().all(is_cell))
        })
    };
    if row.flaw.is_none() && comment.is_some_and(ends_in_row) {
        Some(Line::JoinedRows(row))
    } else if body.len() == TWO_ROWS
        && matches!(row.flaw, Some(Flaw::Width(_)))
        && body.chars().all(is_cell)
    {
        let row = Row::flawed(Style::Compact, Flaw::Joined);
        body.contains(is_clue).then_some(Line::JoinedRows(row))
    } else {
        None
    }
}

/// Whether the cells stand apart, singly or in threes, or are indented.
fn is_spaced(body: &str, width: usize, words: usize) -> bool {
    let all_of = |length: usize| body.split_whitespace().all(|word| word.len() == length);
    let is_two_rows = body.len() == TWO_ROWS && body.trim().contains("  ");
    width > 9
        && !is_two_rows
        && ((words >= FEWEST_SPACED_CELLS && all_of(1)) || (words == 3 && all_of(3)) || all_of(9))
}

/// Reads what could pass for a damaged row: a border, a bracket, a date or a title like
/// `--- 1 ---`.
fn decoration(content: &str) -> Option<Line> {
    let is_date: bool =
        content.split(['-', '/']).map(str::len).eq([4, 2, 2]) && !content.contains('.');
    let is_title = (content.starts_with("--") || content.starts_with("**"))
        && content.contains(' ')
        && content.contains(is_clue);
    let is_markup = content.chars().all(|c| c == ' ' || "=+~{}[](),".contains(c));
    (is_date || is_title).then_some(Line::Text(Text::Heading)).or(is_markup.then_some(Line::Border))
}

fn without_hash_comment(body: &str) -> &str {
    match body.find(" #").or_else(|| body.find(" //")) {
        // The space before the mark may be the ninth cell.
        Some(space) if space >= 8 => {
            body.get(..body[..space].trim_end().len().max(9)).unwrap_or(body)
        }
        _ => body,
    }
}
