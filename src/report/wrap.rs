//! Laying text out to fit a terminal.

use unicode_width::UnicodeWidthStr;

/// What starts a line that continues the one above, beyond that line's own indent.
const INDENT: &str = "  ";

/// The boards that are broken into rows. A line with a smaller one can break around it.
const BOARD_SIZES: std::ops::RangeInclusive<usize> = 6..=16;

/// Breaks each line of `text` that is wider than `width` columns, at spaces.
///
/// A solution is wider than most terminals by itself, so it moves below its line, row by row:
///
/// ```text
/// q1.txt:1  unique  431 ns
///   978254361 541369728 236871495 692145873 485736912
///   713982654 127498536 364527189 859613247
/// ```
pub fn wrap(text: &str, width: usize) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content: &str = line.trim_end_matches('\n');
        if content.width() <= width || is_drawing(content) {
            out.push_str(line);
            continue;
        }
        let (boards, fields): (Vec<&str>, Vec<&str>) =
            content.split("  ").partition(|field| board_size(field).is_some());
        fill(&fields.join("  "), width, &mut out);
        boards.iter().for_each(|board| write_rows(board, width, &mut out));
        out.push_str(&line[content.len()..]);
    }
    out
}

/// Breaking a frame or a histogram would only spoil it further.
fn is_drawing(line: &str) -> bool {
    line.starts_with(['|', '+']) || line.contains(['\x1b', '█'])
}

/// Appends `line` with as many words on each line as fit. A longer word is left whole.
fn fill(line: &str, width: usize, out: &mut String) {
    let indent: &str = &line[..line.len() - line.trim_start_matches(' ').len()];
    let mut words = line[indent.len()..].split(' ');
    let first: &str = words.next().unwrap_or_default();
    out.extend([indent, first]);
    let mut column: usize = indent.len() + first.width();
    for word in words {
        if column + 1 + word.width() <= width || word.is_empty() {
            out.push(' ');
            column += 1;
        } else {
            out.truncate(out.trim_end_matches(' ').len());
            out.extend(["\n", indent, INDENT]);
            column = indent.len() + INDENT.len();
        }
        out.push_str(word);
        column += word.width();
    }
}

/// The number of rows, if `field` is a full board.
fn board_size(field: &str) -> Option<usize> {
    let size: usize = field.len().isqrt();
    let is_digit = |byte: u8| matches!(byte, b'1'..=b'9' | b'A'..=b'G');
    (size * size == field.len() && BOARD_SIZES.contains(&size) && field.bytes().all(is_digit))
        .then_some(size)
}

/// Appends the rows of `board` on as few new lines as possible, evenly shared.
fn write_rows(board: &str, width: usize, out: &mut String) {
    let size: usize = board.len().isqrt();
    let most_a_line: usize = ((width + 1).saturating_sub(INDENT.len()) / (size + 1)).max(1);
    let rows_a_line: usize = size.div_ceil(size.div_ceil(most_a_line));
    for row in 0..size {
        let gap: [&str; 2] = if row % rows_a_line == 0 { ["\n", INDENT] } else { [" ", ""] };
        out.extend(gap);
        out.push_str(&board[row * size..][..size]);
    }
}
