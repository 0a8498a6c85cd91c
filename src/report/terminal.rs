//! Laying text out to fit a terminal.

use anstyle::AnsiColor;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

/// What starts a line that continues the one above, beyond that line's own indent.
const INDENT: &str = "  ";

/// What stands between two columns.
const GAP: &str = "  ";

/// The width of a time, such as `1.85 ms`.
const TIME_WIDTH: usize = 7;

/// The width of `unsolvable`. Only rare statuses are longer.
const STATUS_WIDTH: usize = 10;

/// The last column continues below itself only if it has room for three rows of a 9×9 board.
const NARROWEST_LAST_COLUMN: usize = 29;

/// Breaks each line of `text` that is wider than `width` columns, at spaces.
pub fn wrap(text: &str, width: usize) -> String {
    let wrap_line = |line: &str| {
        let words: &str = line.trim_start_matches(' ');
        let indent: &str = &line[..line.len() - words.len()];
        match display_width(line) <= width {
            true => line.to_owned(),
            false => fill(words, indent, &format!("{indent}{INDENT}"), width),
        }
    };
    text.split('\n').map(wrap_line).collect::<Vec<String>>().join("\n")
}

/// `words` after `head`, continued after `indent`. A word that is too long is left whole.
fn fill(words: &str, head: &str, indent: &str, width: usize) -> String {
    let options = Options::new(width)
        .initial_indent(head)
        .subsequent_indent(indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(words, options)
}

/// The columns in which results line up.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    pub width: usize,
    place_width: usize,
}

/// One result, for [`Terminal::write_row`].
pub(super) struct Line<'a> {
    pub(super) place: &'a str,
    /// `None` if there is no column for times.
    pub(super) time: Option<&'a str>,
    pub(super) status: &'a str,
    /// Whether the status is in the colour of a failure.
    pub(super) is_red: bool,
    pub(super) words: &'a str,
    /// A board on one line, or nothing.
    pub(super) board: &'a str,
}

impl Terminal {
    /// Columns for these `places`. One that would leave the others no room gets a line of its own.
    pub fn new(width: usize, places: impl Iterator<Item = String>) -> Self {
        let widths = places.map(|place| display_width(&place));
        Self { width, place_width: widths.filter(|&it| it <= width / 2).max().unwrap_or(0) }
    }

    /// Appends a result. A board that does not fit on the line is broken between its rows:
    ///
    /// ```text
    /// q9.txt:1    431 ns  unique      978254361 541369728 236871495 692145873 485736912
    ///                                 713982654 127498536 364527189 859613247
    /// q10.txt:1    12 ns  unsolvable  no solution under diagonal rules
    /// ```
    pub(super) fn write_row(self, line: &Line<'_>, out: &mut Vec<u8>) {
        let Line { place, time, status, is_red, words, board } = *line;
        let mut head: String = match self.place_width.checked_sub(display_width(place)) {
            Some(room) => format!("{place}{:room$}{GAP}", ""),
            None => {
                append!(out, "{place}\n");
                " ".repeat(self.place_width) + GAP
            }
        };
        head.extend(time.map(|time| format!("{time:>TIME_WIDTH$}{GAP}")));
        let paint = if is_red { AnsiColor::Red.on_default().bold() } else { anstyle::Style::new() };
        let room: usize = STATUS_WIDTH.saturating_sub(status.len());
        head += &format!("{paint}{status}{paint:#}{:room$}{GAP}", "");

        let column: usize = display_width(&head);
        let is_roomy: bool = column + NARROWEST_LAST_COLUMN <= self.width;
        let indent: String = if is_roomy { " ".repeat(column) } else { INDENT.to_owned() };
        let whole: String =
            format!("{head}{board}{}{words}", if board.is_empty() { "" } else { GAP });
        if display_width(whole.trim_end()) <= self.width {
            return append!(out, "{}\n", whole.trim_end());
        }
        let mut rows = share_rows(board, self.width.saturating_sub(indent.len())).into_iter();
        let first: String = match words {
            "" if is_roomy => head + &rows.next().unwrap_or_default(),
            "" => head.trim_end().to_owned(),
            _ => fill(words, &head, &indent, self.width),
        };
        append!(out, "{first}\n");
        rows.for_each(|rows| append!(out, "{indent}{rows}\n"));
    }

    /// Two drawings of one height beside each other, if they fit.
    pub(super) fn side_by_side(self, left: &[u8], right: &[u8]) -> Option<String> {
        let [left, right] = [left, right].map(String::from_utf8_lossy);
        let pair = |(left, right): (&str, &str)| {
            let line: String = format!("{left}{GAP}{GAP}{right}\n");
            (display_width(line.trim_end()) <= self.width).then_some(line)
        };
        left.lines().zip(right.lines()).map(pair).collect()
    }
}

/// The rows of `board` on as few lines of `width` as possible, evenly shared.
fn share_rows(board: &str, width: usize) -> Vec<String> {
    let side: usize = board.len().isqrt();
    let rows: Vec<&str> = (0..side).map(|row| &board[row * side..][..side]).collect();
    let lines: usize = side.div_ceil(((width + 1) / (side + 1)).max(1));
    rows.chunks(side.div_ceil(lines.max(1)).max(1)).map(|rows| rows.join(" ")).collect()
}
