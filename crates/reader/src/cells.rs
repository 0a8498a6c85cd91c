//! Characters to cells.
//!
//! Lines are judged as bytes, so [`fold`] first gives each character one byte.

use std::borrow::Cow;

use numplace_core::{Board, Size};

use crate::message::Cause;
use crate::options::{ReadOptions, Sizes};

/// The most cells in a row.
pub(crate) const SIDE: usize = Size::MAX.side();

/// What [`fold`] leaves of a letter beyond ASCII, and of any other such character.
pub(crate) const FOREIGN_LETTER: u8 = 0x80;
pub(crate) const FOREIGN_SIGN: u8 = 0x81;

/// The ASCII that `character` is typed for, if any. An invisible character gives `None`.
pub(crate) fn fold_character(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' => return None,
        '！'..='～' => char::from_u32(character as u32 - 0xfee0)?,
        '\u{a0}' | '\u{3000}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => ' ',
        '・' | '･' | '·' | '•' | '□' | '〇' | '○' | '◯' => '.',
        'ー' | 'ｰ' | '−' | '‐' | '–' | '—' | '―' | '─' | '┄' | '┈' | '╌' => {
            '-'
        }
        '━' | '═' => '=',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '、' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    })
}

/// `line` with one byte for each character.
pub(crate) fn fold(line: &[u8]) -> Cow<'_, [u8]> {
    // Text from a PDF has a form feed where each page starts.
    let line: &[u8] = line.strip_prefix(b"\x0c").unwrap_or(line);
    if line.is_ascii() {
        return Cow::Borrowed(line);
    }
    let byte = |character: char| match character {
        _ if character.is_ascii() => character as u8,
        _ if character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER => {
            FOREIGN_LETTER
        }
        _ => FOREIGN_SIGN,
    };
    String::from_utf8_lossy(line).chars().filter_map(fold_character).map(byte).collect()
}

/// Each line of `text` without its LF, CRLF or CR.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text).unwrap_or((text, &[])))?;
        text = rest;
        Some(line)
    })
}

/// The first line of `text` and what follows its end, if it has one.
#[inline]
pub(crate) fn split_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, end) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    Some((line, end.strip_prefix(b"\r\n").unwrap_or(&end[1..])))
}

/// The number of line ends in `text`.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    // Sums of bytes are vectorised. This runs in order, and takes half of the time of `memchr`.
    let (mut ends, mut has_return): (u64, bool) = (0, false);
    for block in text.chunks(224) {
        let add =
            |(ends, has): (u8, bool), &it: &u8| (ends + u8::from(it == b'\n'), has | (it == b'\r'));
        let (more, has) = block.iter().fold((0, false), add);
        (ends, has_return) = (ends + u64::from(more), has_return | has);
    }
    if !has_return {
        return ends;
    }
    let blocks = std::iter::zip(text.chunks(224), text[1..].chunks(224));
    let is_lone = |(&a, &b): (&u8, &u8)| u8::from((a == b'\r') & (b != b'\n'));
    let lone: u64 = blocks.map(|(a, b)| u64::from(a.iter().zip(b).map(is_lone).sum::<u8>())).sum();
    ends + lone + u64::from(text.ends_with(b"\r"))
}

/// Whether `count` is within a quarter of `wanted`.
pub(crate) fn is_near(count: usize, wanted: usize) -> bool {
    4 * count.abs_diff(wanted) <= wanted
}

/// How cells are written, as bits. In an [`Alphabet`], the bits below these hold a digit.
pub(crate) mod written {
    pub(crate) const DIGIT: u16 = 31;
    /// A dot, or a word such as `None` or `-1`.
    pub(crate) const DOT: u16 = 1 << 5;
    pub(crate) const ZERO: u16 = 1 << 6;
    pub(crate) const SPACE: u16 = 1 << 7;
    /// An empty field.
    pub(crate) const EMPTY: u16 = 1 << 8;
    pub(crate) const DASH: u16 = 1 << 9;
    pub(crate) const UNDERSCORE: u16 = 1 << 10;
    pub(crate) const STAR: u16 = 1 << 11;
    pub(crate) const CROSS: u16 = 1 << 12;
    /// `?`.
    pub(crate) const UNKNOWN: u16 = 1 << 13;
    pub(crate) const BLANK: u16 = (1 << 14) - DOT;
    /// A digit above 9, as a number.
    pub(crate) const NUMBER: u16 = 1 << 14;
    pub(crate) const STRAY: u16 = 1 << 15;
}

use written::*;

/// The code of each byte, in an alphabet that has no digits yet.
const BLANK_CODES: [u16; 256] = {
    let blanks = [DOT, ZERO, SPACE, DASH, UNDERSCORE, STAR, CROSS, CROSS, UNKNOWN];
    let (mut codes, mut at) = ([STRAY; 256], 0);
    while at < blanks.len() {
        codes[b".0 -_*xX?"[at] as usize] = blanks[at];
        at += 1;
    }
    codes
};

/// The sizes that are read, and what each byte means as a cell.
pub(crate) struct Alphabet {
    pub(crate) sizes: Sizes,
    /// Whether the digits are the usual ones, which may also be written as numbers.
    pub(crate) is_usual: bool,
    codes: [u16; 256],
}

impl Alphabet {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        let sizes: Sizes = options.board_sizes();
        let mut codes: [u16; 256] = BLANK_CODES;
        let (count, usual) = (sizes.largest().side(), b".123456789ABCDEFG");
        let count: u8 = if options.symbols.is_some() { count } else { count.max(9) } as u8;
        let symbol = |it: u8| options.symbols.map_or(usual[usize::from(it)], |own| own.symbol(it));
        let mut set = |byte: u8, digit: u8| codes[usize::from(byte)] = digit.into();
        // A symbol's own case goes last, so that it wins.
        for digit in (1..=count).filter(|&it| symbol(it).is_ascii_alphabetic()) {
            set(symbol(digit).to_ascii_lowercase(), digit);
            set(symbol(digit).to_ascii_uppercase(), digit);
        }
        (1..=count).for_each(|digit| set(symbol(digit), digit));
        let is_usual: bool = options.symbols.is_none();
        Self { sizes, is_usual, codes }
    }

    #[inline]
    pub(crate) fn code(&self, byte: u8) -> u16 {
        self.codes[usize::from(byte)]
    }

    #[inline]
    pub(crate) fn is_cell(&self, byte: u8) -> bool {
        self.code(byte) != STRAY
    }

    #[inline]
    pub(crate) fn is_digit(&self, byte: u8) -> bool {
        self.code(byte) & DIGIT != 0
    }

    /// Whether `byte` is a letter that is no cell.
    #[inline]
    pub(crate) fn is_letter(&self, byte: u8) -> bool {
        (byte.is_ascii_alphabetic() || byte == FOREIGN_LETTER) && !self.is_cell(byte)
    }

    /// The code of a cell that stands between separators, and so may be several characters.
    #[inline]
    pub(crate) fn word_code(&self, word: &[u8]) -> u16 {
        match word {
            [] => EMPTY,
            &[byte] if byte != b' ' => self.code(byte),
            _ => self.long_word_code(word),
        }
    }

    fn long_word_code(&self, word: &[u8]) -> u16 {
        let word: &[u8] = unquoted(word);
        let highest: f64 = self.sizes.largest().side().max(9) as f64;
        match word {
            [] | [_] => self.word_code(word),
            b"None" | b"null" | b"NaN" | b"nan" | b"NA" => DOT,
            // NumPy writes `3.000000000000000000e+00`. Any other long number is a run of cells.
            [b'-' | b'0'..=b'9', ..] if self.is_usual && is_number(word) => {
                match str::from_utf8(word).ok().and_then(|it| it.parse::<f64>().ok()) {
                    Some(0.0) if word[0] == b'0' => ZERO,
                    Some(-1.0) => DOT,
                    Some(value) if value.fract() == 0.0 && (1.0..=highest).contains(&value) => {
                        value as u16 | if value > 9.0 { NUMBER } else { 0 }
                    }
                    _ => STRAY,
                }
            }
            _ => STRAY,
        }
    }
}

/// `field` without any spaces and quotes around it.
pub(crate) fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [open @ (b'"' | b'\''), inner @ .., close] if open == close => inner.trim_ascii(),
        bare => bare,
    }
}

/// Whether `word` has at most two characters before any `.`, `.0` or exponent.
fn is_number(word: &[u8]) -> bool {
    let point: usize = word.iter().position(|&byte| byte == b'.').unwrap_or(word.len());
    point <= 2 && (word.len() <= point + 2 || word.contains(&b'e'))
}

/// The cells of a row or a board, as they are collected. Any beyond the `MOST` are only counted.
pub(crate) struct Cells<const MOST: usize> {
    pub(crate) digits: [u8; MOST],
    pub(crate) count: usize,
    /// The union of their codes.
    pub(crate) written: u16,
}

pub(crate) type BoardCells = Cells<{ SIDE * SIDE }>;

impl<const MOST: usize> Cells<MOST> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { digits: [0; MOST], count: 0, written: 0 }
    }

    /// The cells of `text`, which has a character for each.
    #[inline]
    pub(crate) fn of(text: &[u8], alphabet: &Alphabet) -> Self {
        let mut cells = Self::new();
        cells.extend(text, alphabet);
        cells
    }

    #[inline]
    pub(crate) fn extend(&mut self, text: &[u8], alphabet: &Alphabet) {
        let mut written: u16 = self.written;
        for (digit, &byte) in self.digits[self.count.min(MOST)..].iter_mut().zip(text) {
            *digit = (alphabet.code(byte) & DIGIT) as u8;
            written |= alphabet.code(byte);
        }
        (self.count, self.written) = (self.count + text.len(), written);
    }

    #[inline]
    pub(crate) fn push(&mut self, code: u16) {
        if let Some(digit) = self.digits.get_mut(self.count) {
            *digit = (code & DIGIT) as u8;
        }
        self.count += 1;
        self.written |= code;
    }

    #[inline]
    pub(crate) fn has_stray(&self) -> bool {
        self.written & STRAY != 0
    }
}

impl BoardCells {
    /// The board, if there are as many cells as one of the `sizes` has, and none is stray.
    pub(crate) fn board(&self, sizes: Sizes) -> Result<Board, Cause> {
        let wrong_count = || Cause::Cells(self.count, sizes.nearest(self.count, Size::cells));
        let size: Size = sizes.with_cells(self.count).ok_or_else(wrong_count)?;
        match self.has_stray() {
            true => Err(Cause::WideCell),
            false => board(size, &self.digits[..self.count], self.written),
        }
    }
}

/// The board of `digits`, unless the way in which they were `written` shows damage.
pub(crate) fn board(size: Size, digits: &[u8], written: u16) -> Result<Board, Cause> {
    let (side, blanks) = (size.side(), written & BLANK);
    let highest: u8 = digits.iter().fold(0, |highest, &digit| digit.max(highest));
    let is_mixed: bool =
        blanks.count_ones() > 1 && (side > 9 || blanks & !(DOT | ZERO | SPACE) != 0);
    // A full board of 0 to F has one zero in each row, and no G.
    let has_zero_for_highest = || {
        usize::from(highest) < side
            && digits.chunks(side).all(|row| row.iter().filter(|&&digit| digit == 0).count() == 1)
    };
    if highest == 0 && (blanks & !SPACE).count_ones() > 1 {
        Err(Cause::CluePattern)
    } else if side > 9 && blanks & ZERO != 0 && (is_mixed || has_zero_for_highest()) {
        Err(Cause::ZeroAsDigit)
    } else if is_mixed {
        Err(Cause::MixedBlanks)
    } else {
        Board::new(size, digits).map_err(|_| Cause::AboveSize(highest, size))
    }
}

/// Why `text`, which has a character for each cell, is not all cells.
pub(crate) fn stray_in(text: &[u8], alphabet: &Alphabet) -> Option<Cause> {
    let stray: u8 = *text.iter().find(|&&byte| !alphabet.is_cell(byte))?;
    Some(if stray == b'\t' { Cause::Tab } else { Cause::Stray(stray.into()) })
}
