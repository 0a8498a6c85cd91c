//! The short cut for rows that are written like the last one.
//!
//! It takes only what the general rules would read in the same way, and leaves the rest to them.
//! That may include a chunk's last rows, since it looks at whole blocks of bytes.

use numplace_core::Size;

use crate::cells::written::*;
use crate::cells::{Alphabet, SIDE, split_line};
use crate::options::InputFormat;
use crate::plain::{after_line_end, unrolled};
use crate::prose;
use crate::row::{Doubt, Layout, Row};

/// The bytes of a packed row that are looked at together, and the most of any other row.
const BLOCK: usize = 16;
const WIDEST: usize = 64;

/// What rows of one stencil have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) size: Size,
    layout: Layout,
    bars: u32,
    /// The one way in which they write a blank.
    blank: u16,
}

impl Style {
    /// The row on `line` that has these `digits`.
    pub(crate) fn row(self, line: u64, digits: &[u8]) -> Row {
        let written: u16 = if digits.contains(&0) { self.blank } else { 0 };
        let mut row =
            Row { line, written, bars: self.bars, ..Row::blank(Some(self.size), self.layout) };
        row.digits[..digits.len()].copy_from_slice(digits);
        row
    }

    /// Whether a board of such rows is just its digits: its zeros are blanks, and it draws no boxes
    /// of its own.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        let (side, width) = (self.size.side(), (self.bars & !1).trailing_zeros() as usize);
        let is_usual = |(rows, columns)| width == columns || (width == 1 && rows == columns);
        (side <= 9 || self.blank != ZERO)
            && (width >= side || self.size.box_shape().is_some_and(is_usual))
    }
}

/// How a row is written, apart from its digits and its comment.
pub(crate) struct Stencil {
    pub(crate) style: Style,
    cells: Cells,
    /// The row's length, up to and with any `;`.
    length: usize,
    /// The bytes that stand around the cells, under a mask.
    frame: [u8; WIDEST],
    mask: [u8; WIDEST],
}

/// Where the cells of a row are.
enum Cells {
    /// At its start, as the digits 1 to 9 and this blank.
    Packed(u8),
    At([u8; SIDE]),
    /// Between these delimiters, in fields of one character or none.
    Between(u8),
}

impl Stencil {
    /// That of `236  1 9 ;`.
    const NUMPLACE: Self = {
        let (mut frame, mut mask) = ([0; WIDEST], [0; WIDEST]);
        (frame[9], mask[9]) = (b';', u8::MAX);
        let layout = Layout::Characters { width: 9, has_semicolon: true };
        let style = Style { size: Size::NINE, layout, bars: 0, blank: SPACE };
        Self { style, cells: Cells::Packed(b' '), length: 10, frame, mask }
    };

    /// That of NumPlace rows, which most files have, if those are read.
    pub(crate) fn usual(format: InputFormat, alphabet: &Alphabet) -> Option<Self> {
        use InputFormat::{Auto, Grid, Numplace};
        let is_read: bool = alphabet.is_usual && alphabet.sizes == Size::NINE.into();
        (is_read && matches!(format, Auto | Numplace | Grid)).then_some(Self::NUMPLACE)
    }

    /// Whether `text` starts with a row that fits.
    pub(crate) fn fits(&self, text: &[u8], alphabet: &Alphabet) -> bool {
        self.read(text, alphabet, &mut [0; SIDE]).0 > 0
    }

    /// The stencil of `line`, which has been read as `row`.
    pub(crate) fn of(mut line: &[u8], row: &Row, alphabet: &Alphabet) -> Option<Self> {
        let Row { layout, bars, written: blank, .. } = *row;
        let size: Size = row.size.filter(|&size| alphabet.sizes == size.into())?;
        let has_one_blank: bool = blank.is_power_of_two() && blank & BLANK != 0;
        if row.extra.is_some() || row.doubt != Doubt::None || !has_one_blank || !line.is_ascii() {
            return None;
        }
        let (side, style) = (size.side(), Style { size, layout, bars, blank });
        let is_cell = |&at: &usize| line[at] != b' ' && alphabet.is_cell(line[at]);
        let places: Vec<usize> = match layout {
            Layout::Delimited { delimiter, surplus: 0 | 1 } if blank == EMPTY => {
                return Some(Self { style, cells: Cells::Between(delimiter), ..Self::NUMPLACE });
            }
            Layout::Characters { has_semicolon: true, .. } => {
                line = &line[..=memchr::memchr(b';', line)?];
                (0..side).collect()
            }
            _ if line.len() == "2024-03-01".len() => return None,
            Layout::Characters { .. } => (0..side).collect(),
            _ if blank == SPACE => between_bars(line, side)?,
            _ => (0..line.len()).filter(is_cell).collect(),
        };
        let (mut frame, mut at) = ([0; WIDEST], [0; SIDE]);
        frame.get_mut(..line.len())?.copy_from_slice(line);
        let mut mask = std::array::from_fn(|at| if at < line.len() { u8::MAX } else { 0 });
        for (&place, at) in places.iter().zip(&mut at) {
            (*at, *mask.get_mut(place)?) = (place as u8, 0);
        }
        let is_packed: bool = alphabet.is_usual && side <= 9 && places.last() == Some(&(side - 1));
        let cells: Cells = match line.iter().find(|&&byte| alphabet.code(byte) == blank) {
            Some(&blank) if is_packed && line.len() <= BLOCK => Cells::Packed(blank),
            _ => Cells::At(at),
        };
        let digits = places.iter().map(|&place| (alphabet.code(frame[place]) & DIGIT) as u8);
        let is_true: bool = digits.eq(row.digits[..side].iter().copied());
        is_true.then_some(Self { style, cells, length: line.len(), frame, mask })
    }

    /// Reads rows from the start of `text` for as long as they fit, and `digits` has room for them
    /// end to end. Returns their number, and what follows them.
    #[inline(never)]
    pub(crate) fn read<'t>(
        &self,
        text: &'t [u8],
        alphabet: &Alphabet,
        digits: &mut [u8],
    ) -> (usize, &'t [u8]) {
        unrolled(
            self.style.size,
            #[inline(always)]
            |size| match &self.cells {
                &Cells::Packed(blank) => self.each_row(
                    text,
                    size,
                    digits,
                    #[inline(always)]
                    |text, digits| self.packed(text, blank, size, digits),
                ),
                Cells::At(places) => self.each_row(
                    text,
                    size,
                    digits,
                    #[inline(always)]
                    |text, digits| self.placed(text, places, alphabet, &mut digits[..size.side()]),
                ),
                &Cells::Between(delimiter) => self.each_row(
                    text,
                    size,
                    digits,
                    #[inline(always)]
                    |text, digits| {
                        self.delimited(text, delimiter, alphabet, &mut digits[..size.side()])
                    },
                ),
            },
        )
    }

    /// `read` gives the length of a row. Were it the rest, each row would wait for the last one's test.
    #[inline(always)]
    fn each_row<'t>(
        &self,
        mut text: &'t [u8],
        size: Size,
        digits: &mut [u8],
        read: impl Fn(&[u8], &mut [u8; SIDE]) -> Option<usize>,
    ) -> (usize, &'t [u8]) {
        let has_semicolon =
            matches!(self.style.layout, Layout::Characters { has_semicolon: true, .. });
        let is_never_doubtful: bool = self.style.blank & (DOT | ZERO) != 0
            || (has_semicolon && self.length == size.side() + 1);
        let mut count: usize = 0;
        while let Some(row) = digits[count * size.side()..].first_chunk_mut::<SIDE>()
            && let Some(length) = read(text, row)
            && let Some(rest) = text.get(length..)
        {
            let row: &[u8] = &row[..size.side()];
            let has_digit = || row.iter().fold(0, |any, digit| any | digit) != 0;
            let has_blank = || row.iter().fold(false, |any, &digit| any | (digit == 0));
            text = match after_line_end(rest) {
                Some(next) if is_never_doubtful || has_digit() => next,
                // Before a comment, a full row may be an id, and a blank one its margin.
                None if has_semicolon && has_blank() && has_digit() => match after_comment(rest) {
                    Some(next) => next,
                    None => break,
                },
                _ => break,
            };
            count += 1;
        }
        (count, text)
    }

    #[inline(always)]
    fn packed(&self, text: &[u8], blank: u8, size: Size, digits: &mut [u8; SIDE]) -> Option<usize> {
        let line: [u8; BLOCK] = text.first_chunk().copied().unwrap_or_else(|| padded(text));
        let mut faults = [0; BLOCK];
        let cells: [u8; BLOCK] = (u128::MAX >> (8 * (BLOCK - size.side()))).to_le_bytes();
        for at in 0..BLOCK {
            let is_digit: bool = line[at].wrapping_sub(b'1') < 9;
            digits[at] = if is_digit { line[at].wrapping_sub(b'0') } else { 0 };
            faults[at] = if is_digit { 0 } else { (line[at] ^ blank) & cells[at] }
                | (line[at] ^ self.frame[at]) & self.mask[at];
        }
        (faults == [0; BLOCK]).then_some(self.length)
    }

    #[inline(always)]
    fn placed(
        &self,
        text: &[u8],
        places: &[u8; SIDE],
        alphabet: &Alphabet,
        digits: &mut [u8],
    ) -> Option<usize> {
        let (line, mut faults): (&[u8; WIDEST], u64) = (text.first_chunk()?, 0);
        let words =
            |bytes: &'_ [u8; WIDEST], at: usize| u64::from_ne_bytes(bytes.as_chunks().0[at]);
        for at in 0..WIDEST / 8 {
            faults |= (words(line, at) ^ words(&self.frame, at)) & words(&self.mask, at);
        }
        let mut written: u16 = 0;
        for (digit, &place) in digits.iter_mut().zip(places) {
            let code: u16 = alphabet.code(line[usize::from(place) % WIDEST]);
            (*digit, written) = ((code & DIGIT) as u8, written | code);
        }
        let fits: bool = faults == 0 && written & !(DIGIT | self.style.blank) == 0;
        fits.then_some(self.length)
    }

    /// No branch depends on which fields are empty.
    #[inline(always)]
    fn delimited(
        &self,
        text: &[u8],
        delimiter: u8,
        alphabet: &Alphabet,
        digits: &mut [u8],
    ) -> Option<usize> {
        let (line, (last, others)): (&[u8; WIDEST], _) =
            (text.first_chunk()?, digits.split_last_mut()?);
        let mut ends: u64 = places_of(delimiter, &line[..(2 * others.len()).next_multiple_of(8)]);
        let (mut start, mut widths, mut written): (usize, usize, u16) = (0, 0, 0);
        for digit in others {
            let end = ends.trailing_zeros() as usize;
            let code: u16 =
                alphabet.code(line[start % WIDEST]) & (start as u16).wrapping_sub(end as u16);
            (*digit, written, widths) =
                ((code & DIGIT) as u8, written | code, widths | end.wrapping_sub(start));
            (start, ends) = (end + 1, ends & ends.wrapping_sub(1));
        }
        *last = (alphabet.code(line[start % WIDEST]) & DIGIT) as u8;
        let length: usize = start + usize::from(*last != 0);
        let fits: bool = widths <= 1 && written & !DIGIT == 0;
        match self.style.layout {
            Layout::Delimited { surplus: 0, .. } => fits.then_some(length),
            _ => (fits && text.get(length) == Some(&delimiter)).then_some(length + 1),
        }
    }
}

/// The end of a chunk, followed by NULs.
#[cold]
fn padded(end: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..end.len()].copy_from_slice(end);
    block
}

/// A bit for each place at which `text` has `byte`, found eight places at a time.
#[inline(always)]
fn places_of(byte: u8, text: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Multiplying by this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut places: u64 = 0;
    for (at, &word) in text.as_chunks::<8>().0.iter().enumerate() {
        let differences: u64 = u64::from_le_bytes(word) ^ u64::from_le_bytes([byte; 8]);
        let matches: u64 = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        places |= ((matches >> 7).wrapping_mul(GATHER) >> 56) << (8 * at);
    }
    places
}

/// What follows the line of `text`, if that is a comment with nothing in it to tell of.
#[inline(always)]
fn after_comment(text: &[u8]) -> Option<&[u8]> {
    let short: Option<usize> = text.iter().take(BLOCK).position(|it| b";\r\n".contains(it));
    if let Some(length) = short {
        return after_line_end(&text[length..]);
    }
    let (comment, rest) = split_line(text)?;
    (!comment.contains(&b';') && !prose::has_run_in_bytes(comment)).then_some(rest)
}

/// The places of cells that are evenly spaced in each box of a frame.
fn between_bars(line: &[u8], side: usize) -> Option<Vec<usize>> {
    let bars: Vec<usize> = memchr::memchr_iter(b'|', line).collect();
    let width: usize = side.checked_div(bars.len().checked_sub(1)?).filter(|&it| it > 0)?;
    let of_box = |pair: &[usize]| {
        let (start, length) = (pair[0] + 1, pair[1] - pair[0] - 1);
        let pitch: usize = (length + 1) / width;
        let margin: usize = length.saturating_sub((width - 1) * pitch) / 2;
        (0..width).map(move |at| start + margin + at * pitch)
    };
    Some(bars.windows(2).flat_map(of_box).collect())
}
