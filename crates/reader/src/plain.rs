//! The short cut for plain puzzles, which are what most lines and fields hold.
//!
//! It takes only what the general rules would read in the same way, and leaves the rest to them.

use numplace_core::{Board, Grid, Size};

use crate::cells::{Alphabet, SIDE};
use crate::draft::Setting;
use crate::record::Run;

/// A run of digits that is shorter than a row is an id or a rating, and never a piece of a board.
const LONGEST_WORD: usize = 8;

/// The most bytes that may stand on either side of a plain puzzle.
const LONGEST_MARGIN: usize = 24;

/// Calls `with` in a way that lets the compiler unroll its loops for the commonest sizes.
#[inline(always)]
pub(crate) fn unrolled<T>(size: Size, with: impl FnOnce(Size) -> T) -> T {
    match size {
        Size::NINE => with(Size::NINE),
        Size::MIN => with(Size::MIN),
        size => with(size),
    }
}

/// What follows the line end at the start of `text`.
#[inline(always)]
pub(crate) fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

/// Splits off a plain board: the usual digits and dots, and up to 9×9 also zeros.
#[inline(always)]
pub(crate) fn split_plain(text: &[u8], size: Size) -> Option<(&[u8], &[u8])> {
    let (cells, rest) = text.split_at_checked(size.cells())?;
    let side = size.side() as u8;
    // Any stray becomes a digit above the size, so that one maximum finds it.
    let digit = |byte: u8| match byte {
        _ if side <= 9 => (byte ^ b'0') & u8::from(byte == b'.').wrapping_sub(1),
        b'.' => 0,
        b'1'..=b'9' | b'A'..=b'G' => value(byte),
        _ => u8::MAX,
    };
    let mut highest: u8 = 0;
    // One cell left over after the vectors would get a loop of its own.
    let (even, odd) = cells.split_at(size.cells() & !1);
    for &byte in even {
        highest = highest.max(digit(byte));
    }
    let highest: u8 = odd.first().map_or(highest, |&last| highest.max(digit(last)));
    // With no clue it may be a pattern.
    ((1..=side).contains(&highest) & !may_be_map(cells, size, b'0')).then_some((cells, rest))
}

#[inline(always)]
fn value(cell: u8) -> u8 {
    cell.saturating_sub(if cell > b'9' { b'A' - 10 } else { b'0' })
}

/// Adds the lines at the start of `text` that are a plain 9×9 puzzle and nothing else, and have this
/// `LENGTH` with their ends. Returns their number.
#[inline(never)]
pub(crate) fn add_grids<const LENGTH: usize>(
    text: &[u8],
    line: u64,
    setting: &Setting,
    run: &mut Run,
) -> usize {
    // Checking all lines first lets each record be built in its place.
    let (lines, mut count) = (text.as_chunks::<LENGTH>().0, 0);
    while let Some(next) = lines.get(count)
        && let Some((_, end)) = split_plain(next, Size::NINE)
        && after_line_end(end).is_some_and(<[u8]>::is_empty)
    {
        count += 1;
    }
    let grid = |text: &[u8; LENGTH]| text.first_chunk().map_or(Grid::EMPTY, plain_grid);
    let lines = lines[..count].iter().enumerate();
    run.extend(lines.map(|(at, text)| setting.of_grid(line + at as u64, grid(text))));
    count
}

/// Whether the last of `cells` is above `blank` and has a neighbour like it, as in a map.
#[inline(always)]
pub(crate) fn may_be_map(cells: &[u8], size: Size, blank: u8) -> bool {
    let (end, last) = (size.cells() - 1, cells[size.cells() - 1]);
    (last > blank) & ((last == cells[end - 1]) | (last == cells[end - size.side()]))
}

/// The grid of `cells`, which [`split_plain`] has passed.
#[inline(always)]
pub(crate) fn plain_grid(cells: &[u8; 81]) -> Grid {
    let mut digits: [u8; 81] = *cells;
    for digit in &mut digits {
        *digit = digit.saturating_sub(b'0');
    }
    Grid::clamped(digits)
}

/// The board of `cells`, which [`split_plain`] has passed.
#[inline(always)]
pub(crate) fn plain_board(cells: &[u8], size: Size) -> Board {
    if let Ok(cells) = cells.try_into() {
        return plain_grid(cells).into();
    }
    let mut digits = [0; SIDE * SIDE];
    for (digit, &byte) in digits.iter_mut().zip(cells) {
        *digit = value(byte);
    }
    Board::new(size, &digits[..size.cells()]).unwrap_or_else(|_| Board::empty(size))
}

/// The board that `text` is, if it is a plain one.
#[inline]
pub(crate) fn read(text: &[u8], alphabet: &Alphabet) -> Option<Board> {
    let size: Size = alphabet.sizes.with_cells(text.len()).filter(|_| alphabet.is_usual)?;
    unrolled(
        size,
        #[inline(always)]
        |size| Some(plain_board(split_plain(text, size)?.0, size)),
    )
}

/// The plain board on the first line of `text`, and what follows that line.
#[inline(always)]
pub(crate) fn split_line_of_plain(text: &[u8], size: Size) -> Option<(&[u8], &[u8])> {
    match text.get(size.cells()..).and_then(after_line_end) {
        Some(rest) => Some((split_plain(text, size)?.0, rest)),
        None => split_rated(text, size),
    }
}

/// The same for a board among a few short words, such as an id and a rating.
#[inline(never)]
fn split_rated(text: &[u8], size: Size) -> Option<(&[u8], &[u8])> {
    let is_gap = |byte: &u8| matches!(byte, b' ' | b'\t' | b',');
    let is_margin = |margin: &[u8]| {
        let mut word: usize = 0;
        margin.iter().all(|byte| {
            let is_joint: bool = word > 0 && b"=/".contains(byte);
            word = if byte.is_ascii_alphanumeric() || *byte == b'.' { word + 1 } else { 0 };
            (word > 0 || is_gap(byte) || is_joint) && word <= LONGEST_WORD
        })
    };
    // In smaller boards, the words could be rows.
    let head: &[u8] = text.get(..LONGEST_MARGIN).filter(|_| size >= Size::NINE)?;
    let (before, text) = text.split_at(head.iter().rposition(is_gap).map_or(0, |at| at + 1));
    let (cells, rest) = unrolled(
        size,
        #[inline(always)]
        |size| split_plain(text, size),
    )?;
    let length: usize = rest.iter().take(LONGEST_MARGIN).position(|it| b"\r\n".contains(it))?;
    let (after, rest) = rest.split_at(length);
    let is_apart: bool =
        before.first().is_none_or(u8::is_ascii_digit) && after.first().is_none_or(is_gap);
    let has_letter: bool = before.iter().any(u8::is_ascii_alphabetic);
    (is_apart && !has_letter && is_margin(before) && is_margin(after))
        .then_some((cells, after_line_end(rest)?))
}
