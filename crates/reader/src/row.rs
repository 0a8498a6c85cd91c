//! A line of text as one row of a board.
//!
//! | Splitter | Example |
//! |---|---|
//! | [`delimited`] | `2,3,6,,,1,,9,` |
//! | [`Body::by_character`] | `236  1 9 ;` |
//! | [`framed`], [`walled`] | `\| 2  3  6 \|       1 \|    9    \|` |
//! | [`by_word`] | `2 3 6 . . 1 . 9 .`, `236\|..1\|.9.` |
//! | [`pencil_marks`] | `57 5789 79 \| 6 3 1 \| 2 789 4` |

use numplace_core::Size;

use crate::cells::written::*;
use crate::cells::{Alphabet, Cells, FOREIGN_SIGN, SIDE, is_near, stray_in, unquoted};
use crate::message::Cause;

/// The characters from one wall of a jigsaw to the next: the wall, and a cell between spaces.
pub(crate) const WALL_PITCH: usize = 4;

type RowCells = Cells<SIDE>;

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) digits: [u8; SIDE],
    /// The size whose row it is. A trimmed or damaged row shows none.
    pub(crate) size: Option<Size>,
    pub(crate) layout: Layout,
    /// How its cells are written.
    pub(crate) written: u16,
    /// Bit C is set if a bar stands left of the cell in column C, counted from 0.
    pub(crate) bars: u32,
    pub(crate) doubt: Doubt,
    pub(crate) is_below_border: bool,
    pub(crate) is_below_heavy_border: bool,
    pub(crate) is_below_gap: bool,
    pub(crate) extra: Option<Box<Extra>>,
}

/// What few rows have.
#[derive(Clone, Default)]
pub(crate) struct Extra {
    pub(crate) damage: Option<Cause>,
    /// For each cell, its candidates and the place in the line where they start.
    pub(crate) marks: Vec<(u16, usize)>,
    /// The border above, if it has gaps, as the walls of a jigsaw have.
    pub(crate) wall: Vec<u8>,
    /// The row of a smaller jigsaw that it may also be: `| 1   2 |` is three cells, or two.
    pub(crate) as_walled: Option<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A character for each cell. The `width` counts any spaces after the last.
    Characters {
        width: u8,
        has_semicolon: bool,
    },
    /// The `surplus` fields after the last cell are empty.
    Delimited {
        delimiter: u8,
        surplus: u8,
    },
    /// Between bars that are as far apart as the walls of a jigsaw.
    Walled,
    Words,
}

/// Why a line may be something else than a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    None,
    /// `,,,,,,,,` or `---------` may be a separator.
    Blank,
    /// Spaces before `; text` may only line the comment up.
    Comment,
    /// `12` may be a title.
    Number,
}

impl Row {
    #[inline(always)]
    pub(crate) fn blank(size: Option<Size>, layout: Layout) -> Self {
        Self {
            line: 0,
            digits: [0; SIDE],
            size,
            layout,
            written: 0,
            bars: 0,
            doubt: Doubt::None,
            is_below_border: false,
            is_below_heavy_border: false,
            is_below_gap: false,
            extra: None,
        }
    }

    #[inline]
    fn new(cells: &RowCells, size: Option<Size>, layout: Layout) -> Self {
        let is_blank: bool = cells.written & (DIGIT | DOT | ZERO | UNKNOWN) == 0;
        let doubt: Doubt = if is_blank { Doubt::Blank } else { Doubt::None };
        Self {
            digits: cells.digits,
            written: cells.written & !DIGIT,
            doubt,
            ..Self::blank(size, layout)
        }
    }

    /// The row of `cells`, if none is stray and they are as many as a row has.
    #[inline]
    fn whole(cells: &RowCells, layout: Layout, alphabet: &Alphabet) -> Option<Self> {
        let size: Size = alphabet.sizes.with_side(cells.count).filter(|_| !cells.has_stray())?;
        Some(Self::new(cells, Some(size), layout))
    }

    pub(crate) fn damaged(cause: Cause) -> Self {
        let mut row = Self::blank(None, Layout::Words);
        row.extra().damage = Some(cause);
        row
    }

    pub(crate) fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub(crate) fn damage(&self) -> Option<&Cause> {
        self.extra.as_ref()?.damage.as_ref()
    }

    pub(crate) fn marks(&self) -> &[(u16, usize)] {
        self.extra.as_ref().map_or(&[], |extra| &extra.marks)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.digits == [0; SIDE] && self.damage().is_none() && self.marks().is_empty()
    }

    /// Whether it can be nothing but a row, and has no digit twice as `(1998-2001)` has.
    fn is_sound(&self) -> bool {
        self.doubt == Doubt::None && self.damage().is_none() && !has_digit_twice(&self.digits)
    }

    fn between_bars(mut self, width: usize) -> Self {
        // Spaces between bars are no separator.
        if self.written & (BLANK & !SPACE) == 0 {
            self.doubt = Doubt::None;
        }
        if self.size.is_some_and(|size| width == WALL_PITCH * size.side() + 1) {
            self.layout = Layout::Walled;
        }
        self
    }
}

/// Whether `rows` were clearly meant as a board, rather than as a list of years or of pairs.
pub(crate) fn are_of_board(rows: &[Row], size: Size) -> bool {
    let sound = || rows.iter().filter(|row| row.is_sound());
    let is_used = |&at: &usize| sound().any(|row| row.digits[at] != 0 || !row.marks().is_empty());
    2 * sound().count() >= size.side() && 3 * (0..SIDE).filter(is_used).count() >= size.side()
}

pub(crate) fn has_digit_twice(row: &[u8]) -> bool {
    (0..row.len()).any(|at| row[at] != 0 && row[..at].contains(&row[at]))
}

/// The kinds of punctuation in a line, as bits.
const SEMICOLON: u8 = 1;
const COMMA: u8 = 2;
const TAB: u8 = 4;
const BAR: u8 = 8;
const WRAPPER: u8 = 16;
const COMMENT: u8 = 32;
const GAP: u8 = 64;

const PUNCTUATION: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b';' => SEMICOLON,
            b',' => COMMA,
            b'\t' => TAB | GAP,
            b'|' => BAR | GAP,
            b' ' => GAP,
            b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'<' | b'>' => WRAPPER | GAP,
            b'"' | b'\'' => WRAPPER,
            b'#' | b'/' => COMMENT,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

#[inline]
fn punctuation(text: &[u8]) -> u8 {
    text.iter().fold(0, |kinds, &byte| kinds | PUNCTUATION[usize::from(byte)])
}

#[inline]
fn is_gap(byte: u8) -> bool {
    PUNCTUATION[usize::from(byte)] & GAP != 0
}

/// A line without its comment, and without any brackets or quotes around all of its cells.
pub(crate) struct Body<'a> {
    line: &'a [u8],
    pub(crate) text: &'a [u8],
    pub(crate) comment: &'a [u8],
    has_semicolon: bool,
    /// Whether brackets or quotes were dropped, and whether a word with them.
    is_wrapped: bool,
    has_label: bool,
    punctuation: u8,
}

impl<'a> Body<'a> {
    #[inline]
    pub(crate) fn of(line: &'a [u8]) -> Self {
        let (mut text, mut comment, mut kinds) = (line, &[][..], punctuation(line));
        let [mut has_semicolon, mut is_wrapped, mut has_label] = [false; 3];
        if kinds & (SEMICOLON | COMMENT) != 0 {
            let is_start = |&at: &usize| {
                line[at] == b';'
                    || matches!(
                        line[at..],
                        [b' ' | b'\t', b'#', ..] | [b' ' | b'\t', b'/', b'/', ..]
                    )
            };
            if let Some(at) = (0..line.len()).find(is_start) {
                (text, comment, has_semicolon) = (&line[..at], &line[at + 1..], line[at] == b';');
                kinds = punctuation(text) | kinds & SEMICOLON;
            }
        }
        if kinds & WRAPPER != 0 && kinds & BAR == 0 {
            let inner: &[u8] = unwrap(text);
            let letters = |it: &[u8]| it.iter().filter(|it| it.is_ascii_alphabetic()).count();
            is_wrapped = inner.len() < text.len();
            has_semicolon &= !is_wrapped;
            has_label = letters(inner) < letters(text);
            (text, kinds) = (inner, punctuation(inner) | kinds & SEMICOLON);
        }
        Self { line, text, comment, has_semicolon, is_wrapped, has_label, punctuation: kinds }
    }

    /// The row, if a splitter gives exactly as many cells as a row has.
    #[inline]
    pub(crate) fn row(&mut self, alphabet: &Alphabet) -> Option<Row> {
        let (text, has) = (self.text, |kind: u8| self.punctuation & kind != 0);
        if has(SEMICOLON)
            && let Some(row) = delimited(self.line, b';', alphabet)
        {
            self.comment = &[];
            return Some(row);
        }
        if has(COMMA) {
            return delimited(text, b',', alphabet);
        }
        if has(BAR) {
            return barred(text, alphabet);
        }
        let tabbed: Option<Row> = has(TAB).then(|| delimited(text, b'\t', alphabet)).flatten();
        tabbed.or_else(|| self.by_character(alphabet)).or_else(|| by_word(text, alphabet)).or_else(
            // In a YAML list, a dash stands before each row.
            || {
                let item: &[u8] = text.trim_ascii().strip_prefix(b"- ")?;
                Row::whole(&Cells::of(item, alphabet), Layout::Words, alphabet)
                    .filter(|row| row.written & SPACE == 0)
            },
        )
    }

    /// Spaces may follow the last cell, to line a comment up.
    #[inline]
    pub(crate) fn by_character(&self, alphabet: &Alphabet) -> Option<Row> {
        let (text, has_semicolon) = (self.text, self.has_semicolon);
        let (sizes, filled) = (alphabet.sizes, text.trim_ascii_end().len());
        let size: Size = sizes.with_side(text.len()).or_else(|| {
            sizes.iter().find(|it| {
                (filled > 0 || has_semicolon) && (filled..text.len()).contains(&it.side())
            })
        })?;
        let width: usize =
            if has_semicolon || self.comment.is_empty() { text.len() } else { size.side() };
        let layout: Layout = match self.is_wrapped {
            true => (text.len() == size.side()).then_some(Layout::Words)?,
            false => Layout::Characters { width: width.min(255) as u8, has_semicolon },
        };
        let mut row = Row::whole(&Cells::of(&text[..size.side()], alphabet), layout, alphabet)?;
        if has_semicolon {
            let is_aligned: bool =
                filled == 0 && (width > size.side() || !self.comment.trim_ascii().is_empty());
            row.doubt = if is_aligned { Doubt::Comment } else { Doubt::None };
            if self.comment.get(size.side()) == Some(&b';')
                && stray_in(&self.comment[..size.side()], alphabet).is_none()
            {
                row.extra().damage = Some(Cause::JoinedRows);
            }
        } else if row.written & SPACE != 0 && is_decorated(text) {
            return None;
        }
        Some(row)
    }

    /// A row that an editor has cut its last spaces from, or a number that may be one.
    pub(crate) fn trimmed(&self, alphabet: &Alphabet) -> Option<Row> {
        let (text, size) = (self.text, alphabet.sizes.largest());
        let cells = RowCells::of(text, alphabet);
        let layout = Layout::Characters { width: text.len().min(255) as u8, has_semicolon: false };
        let has_case = |is_case: fn(&u8) -> bool| text.iter().any(is_case);
        if self.has_semicolon
            || self.has_label
            || text.is_empty()
            || (has_case(u8::is_ascii_uppercase) && has_case(u8::is_ascii_lowercase))
        {
            return None;
        }
        let mut row = Row::new(&cells, None, layout);
        row.written |= SPACE;
        let is_short: bool = text.len() < size.side() && cells.written & !(DIGIT | SPACE) == 0;
        // A number with a leading zero is a title only if it is as short as `007`.
        let number: &[u8] = text.trim_ascii_end();
        let is_number: bool = text.len() <= number.len() + 1
            && matches!(number, [b'1'..=b'9', ..] | [b'0', _] | [b'0', _, _])
            && number.iter().all(u8::is_ascii_digit)
            && (number.len() <= 7 || number.len() <= size.side() + size.side() / 4);
        if is_number || (is_short && !text.contains(&b' ')) {
            row.doubt = Doubt::Number;
            if !is_short {
                row.extra().damage = Some(Cause::RowWidth(number.len(), size));
            }
        }
        (is_short || is_number).then_some(row)
    }

    /// Why the line is no row, if it is so like one that it cannot be a title.
    pub(crate) fn damage(&self, alphabet: &Alphabet) -> Option<Cause> {
        let near = |count: usize| alphabet.sizes.nearest(count, Size::side);
        let is_near_row = |count: usize| is_near(count, near(count).side());
        for (text, delimiter) in [(self.line, b';'), (self.text, b','), (self.text, b'\t')] {
            let fields = || text.split(|&byte| byte == delimiter);
            let mut strays = fields().filter(|field| alphabet.word_code(field) == STRAY);
            let (count, stray) = (fields().count(), strays.next().map(unquoted));
            if is_near_row(count) && strays.next().is_none() && stray.is_none_or(|it| it.len() <= 2)
            {
                let wide = |field: &[u8]| stray_in(field, alphabet).unwrap_or(Cause::WideCell);
                return Some(stray.map_or(Cause::RowWidth(count, near(count)), wide));
            }
        }
        // Spaces beyond a row's width only line a comment up.
        let filled: usize = self.text.trim_ascii_end().len();
        let width: usize = if self.has_semicolon { near(filled).side() } else { usize::MAX };
        let text: &[u8] = &self.text[..self.text.len().min(filled.max(width))];
        let solid: Vec<u8> =
            text.iter().copied().filter(|&it| !is_gap(it) && !b",\"'".contains(&it)).collect();
        let count = |test: &dyn Fn(u8) -> bool| solid.iter().filter(|&&byte| test(byte)).count();
        let (strays, digits) =
            (count(&|it| !alphabet.is_cell(it)), count(&|it| alphabet.is_digit(it)));
        let (letters, blanks) =
            (count(&|it| alphabet.is_letter(it)), count(&|it| b".0".contains(&it)));
        let is_by_character: bool = self.punctuation & (BAR | COMMA) == 0
            && (self.has_semicolon || is_near_row(text.len()))
            && !is_near_row(solid.len()) | (solid.len() == text.len()) | self.has_semicolon;
        let words: usize = text.split(|&byte| is_gap(byte)).filter(|word| !word.is_empty()).count();
        let cells: usize = match is_near_row(words) && !self.has_semicolon {
            true => words,
            false if is_by_character => text.len(),
            false => solid.len(),
        };
        let is_label: bool = cells < near(cells).side()
            && matches!(&solid[..], [first, rest @ ..] if alphabet.is_letter(*first)
                && rest.iter().all(u8::is_ascii_digit))
            && !text.starts_with(b" ")
            && self.punctuation & BAR == 0
            && !self.has_semicolon;
        let has_unknown_blank = || {
            let mut signs = text.iter().filter(|&&byte| !alphabet.is_digit(byte));
            letters == 0 && signs.next().is_some_and(|first| signs.all(|other| other == first))
        };
        let is_damage: bool = match digits + blanks {
            _ if is_label
                || (self.has_label && 4 * cells < 3 * near(cells).side())
                || count(&|it| it == b'&') > 2
                || (is_decorated(text) && text.contains(&b' ') && digits < 4) =>
            {
                false
            }
            _ if self.has_semicolon && is_near_row(cells) && strays <= 2 => true,
            _ if strays == 1 && memchr::memchr_iter(b'|', text).count() > 2 => true,
            0 if solid.len() == 1 || strays == 1 => {
                [text.len(), cells].contains(&near(cells).side())
            }
            0 => strays == 0 && solid.iter().any(|&byte| alphabet.code(byte) == CROSS) && cells > 3,
            _ if is_near_row(cells) && (strays <= 1 || has_unknown_blank()) => true,
            _ if strays == 0 && (self.has_semicolon || self.punctuation & BAR != 0) => true,
            _ if 4 * strays <= solid.len() && letters <= 1 && digits + blanks >= 3 => true,
            _ => letters == 0 && digits >= 3 && text.len() > near(cells).side(),
        };
        is_damage.then(|| {
            let width: Cause = match cells {
                _ if cells > 2 * alphabet.sizes.largest().side() => {
                    let size: Size = alphabet.sizes.nearest(cells, Size::cells);
                    if cells == size.cells() {
                        Cause::UnevenGroups
                    } else {
                        Cause::Cells(cells, size)
                    }
                }
                _ if cells == near(cells).side() => Cause::OddRow,
                _ => Cause::RowWidth(cells, near(cells)),
            };
            let has_tab: bool = text.trim_ascii().contains(&b'\t') && self.has_semicolon;
            let stray =
                || stray_in(&solid, alphabet).filter(|_| !matches!(width, Cause::Cells(..)));
            has_tab.then_some(Cause::Tab).or_else(stray).unwrap_or(width)
        })
    }

    /// A row of a jigsaw's map in letters, which count from 10 as the digits of large boards do.
    pub(crate) fn labels(&self, alphabet: &Alphabet) -> Option<Row> {
        let mut cells = RowCells::new();
        for &byte in self.text.iter().filter(|&&byte| !is_gap(byte) && byte != b',') {
            let place: u8 = byte.to_ascii_lowercase().wrapping_sub(b'a');
            if usize::from(place) >= alphabet.sizes.largest().side() || cells.count == SIDE {
                return None;
            }
            cells.push(u16::from(place) + 10);
        }
        let has_run: bool = cells.digits[..cells.count].windows(2).any(|it| it[0] == it[1]);
        Row::whole(&cells, Layout::Words, alphabet).filter(|_| has_run && alphabet.is_usual)
    }
}

/// Whether `text` is like `--- 1 ---`.
fn is_decorated(text: &[u8]) -> bool {
    let is_sign = |byte: u8| b"-*=_~".contains(&byte) || byte == FOREIGN_SIGN;
    matches!(*text.trim_ascii(), [a, b, .., c, d] if is_sign(a) && [b, c, d] == [a; 3])
}

/// What is between the brackets or the quotes of a row of source code, such as `grid = [[1, 2],`.
fn unwrap(mut text: &[u8]) -> &[u8] {
    let has_digit = |part: &[u8]| part.iter().any(u8::is_ascii_digit);
    if let Some(open) = text.iter().rposition(|byte| b"[{(".contains(byte)) {
        let name: usize = text[..open].iter().rposition(|&it| it == b'=').map_or(0, |at| at + 1);
        // In `int grid[9][9] = {`, the digits belong to the name.
        if has_digit(&text[name..open]) || text[..name].contains(&b',') {
            return text;
        }
        text = &text[open + 1..];
    }
    if let Some(close) = text.iter().position(|byte| b"]})".contains(byte)) {
        let mut after = text[close..].split(|byte| b" ,]})".contains(byte));
        if after.all(|word| !has_digit(word) || word.starts_with(b"dtype")) {
            text = &text[..close];
        }
    }
    let mut quotes = (0..text.len()).filter(|&at| b"\"'".contains(&text[at]));
    match (quotes.next(), quotes.next(), quotes.next()) {
        (Some(open), Some(close), None)
            if !has_digit(&text[..open]) && !has_digit(&text[close..]) && close - open > 3 =>
        {
            &text[open + 1..close]
        }
        _ => text,
    }
}

#[inline]
fn delimited(text: &[u8], delimiter: u8, alphabet: &Alphabet) -> Option<Row> {
    let (mut cells, mut filled) = (RowCells::new(), 0);
    for field in text.split(|&byte| byte == delimiter) {
        let code: u16 = alphabet.word_code(field);
        if code == STRAY || cells.count > 2 * SIDE {
            return None;
        }
        cells.push(code & !EMPTY);
        if code != EMPTY {
            cells.written |= if filled + 1 < cells.count { EMPTY } else { 0 };
            filled = cells.count;
        }
    }
    let fits =
        |size: &Size| (filled.max(cells.count.div_ceil(2))..=cells.count).contains(&size.side());
    let size: Size = alphabet.sizes.iter().filter(fits).last()?;
    cells.written |= if filled < size.side() { EMPTY } else { 0 };
    let layout = Layout::Delimited { delimiter, surplus: (cells.count - size.side()) as u8 };
    Some(Row::new(&cells, Some(size), layout))
}

fn barred(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let trimmed: &[u8] = text.trim_ascii();
    let inner: &[u8] = match trimmed {
        [b'|', inner @ .., b'|'] => inner,
        // LaTeX's sudoku package ends each row with a dot.
        [b'|', inner @ .., b'|', b'.'] => inner,
        _ => text,
    };
    let row: Row = framed(inner, alphabet)
        .or_else(|| walled(trimmed, alphabet))
        .or_else(|| {
            let mut cells = RowCells::new();
            inner.split(|&it| it == b'|').for_each(|slot| cells.push(slot_code(slot, alphabet)));
            Some(Row { bars: u32::MAX, ..Row::whole(&cells, Layout::Words, alphabet)? })
        })
        .or_else(|| by_word(text, alphabet))?;
    let mut row: Row = row.between_bars(trimmed.len());
    if row.layout != Layout::Walled
        && alphabet.sizes.with_side(trimmed.len() / WALL_PITCH).is_some()
        && let Some(other) = walled(trimmed, alphabet)
    {
        row.extra().as_walled = Some(other.between_bars(trimmed.len()));
    }
    Some(row)
}

/// The code of the cell that is somewhere in `slot`, perhaps in the brackets that shade it.
#[inline]
fn slot_code(slot: &[u8], alphabet: &Alphabet) -> u16 {
    if let &[left, cell, right] = slot
        && is_gap(left) & is_gap(right) & !is_gap(cell)
    {
        return alphabet.code(cell);
    }
    let Some(start) = slot.iter().position(|&byte| !is_gap(byte)) else { return SPACE };
    let end: usize = slot.iter().rposition(|&byte| !is_gap(byte)).unwrap_or(start);
    alphabet.word_code(&slot[start..=end])
}

/// Boxes of one width between bars, in each of which the cells are evenly spaced.
fn framed(inner: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let length: usize = inner.iter().position(|&byte| byte == b'|')?;
    let boxes: usize = (inner.len() + 1) / (length + 1);
    // The same frame may fit two sizes. The usual spacings are ` 1  2 ` and ` 1 2 `.
    let widths = alphabet.sizes.iter().filter(|size| size.side() % boxes == 0);
    let width: usize = widths
        .map(|size| size.side() / boxes)
        .filter(|&width| width > 1 && width <= length)
        .min_by_key(|&width| (length != 3 * width, length != 2 * width + 1))?;
    let pitch: usize = (length + 1) / width;
    let (mut cells, mut bars) = (RowCells::new(), 0);
    for part in inner.chunks(length + 1) {
        let (part, bar) = part.split_at_checked(length)?;
        let (slots, rest) = part.split_at((pitch * width).min(length));
        if !matches!((rest, bar), ([] | [b' '], [] | [b'|']))
            || memchr::memchr(b'|', part).is_some()
        {
            return None;
        }
        // With one space between two cells, ` 1 2 ` is never three.
        if pitch == 2
            && length % 2 == 1
            && !slots.iter().skip(usize::from(rest.is_empty())).step_by(2).all(|&it| is_gap(it))
        {
            return None;
        }
        bars |= 1 << cells.count;
        slots.chunks(pitch).for_each(|slot| cells.push(slot_code(slot, alphabet)));
    }
    Some(Row { bars, ..Row::whole(&cells, Layout::Words, alphabet)? })
}

/// A row of a jigsaw, which has a bar wherever a region ends.
fn walled(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let (slots, [b'|']) = text.as_chunks::<WALL_PITCH>() else { return None };
    let (mut cells, mut bars) = (RowCells::new(), 0);
    for [wall, slot @ ..] in slots.iter().take(SIDE + 1) {
        bars |= u32::from(*wall == b'|') << cells.count;
        let is_slot: bool = b"| ".contains(wall) && !slot.contains(&b'|');
        cells.push(if is_slot { slot_code(slot, alphabet) } else { STRAY });
    }
    Some(Row { bars, ..Row::whole(&cells, Layout::Words, alphabet).filter(|_| bars & 1 == 1)? })
}

/// Calls `take` with each word of `text` and its place, until that returns the number of cells so
/// far no more. Returns the bars.
#[inline]
fn each_word(text: &[u8], mut take: impl FnMut(&[u8], usize) -> Option<usize>) -> Option<u32> {
    let (mut at, mut bars, mut count) = (0, 0, 0);
    while let Some(&byte) = text.get(at) {
        let start: usize = at;
        at += 1;
        if is_gap(byte) {
            bars |= u32::from(byte == b'|') << count;
            continue;
        }
        while text.get(at).is_some_and(|&byte| !is_gap(byte)) {
            at += 1;
        }
        count = take(&text[start..at], start).filter(|&count| count <= SIDE)?;
    }
    Some(bars)
}

/// A word for each cell, or else groups of one length with a character for each.
#[inline]
fn by_word(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let (mut cells, mut has_letter) = (RowCells::new(), false);
    let bars: Option<u32> = each_word(text, |word, _| {
        cells.push(alphabet.word_code(word));
        has_letter |= word[0] >= b'A' && word.len() == 1 && alphabet.is_digit(word[0]);
        (!cells.has_stray()).then_some(cells.count)
    });
    // Beside `A`, `12` is two candidates.
    if let Some(bars) = bars.filter(|_| !has_letter || cells.written & NUMBER == 0)
        && let Some(row) = Row::whole(&cells, Layout::Words, alphabet)
    {
        return Some(Row { bars, ..row });
    }
    let (mut cells, mut length) = (RowCells::new(), None);
    let bars: u32 = each_word(text, |word, _| {
        (*length.get_or_insert(word.len()) == word.len()).then(|| cells.extend(word, alphabet))?;
        Some(cells.count)
    })?;
    Some(Row { bars, ..Row::whole(&cells, Layout::Words, alphabet)? })
}

/// A word of candidates for each cell, as forums post them. A letter before a word and signs in it
/// are ignored, so `a579-8` is 5, 7, 8 and 9.
pub(crate) fn pencil_marks(text: &[u8], alphabet: &Alphabet) -> Option<Row> {
    let mut marks: Vec<(u16, usize)> = Vec::new();
    let bars: u32 = each_word(text, |word, start| {
        let (mut set, mut last): (u16, u16) = (0, 0);
        for (at, &byte) in word.iter().enumerate() {
            let digit: u16 = alphabet.code(byte) & DIGIT;
            let is_note: bool =
                b"-*#+^!'".contains(&byte) || (at == 0 && byte.is_ascii_alphabetic());
            if digit > last {
                set |= 1 << (digit - 1);
            } else if digit != 0 || !(is_note || word == b".") {
                return None;
            }
            last = digit;
        }
        marks.push((set, start));
        Some(marks.len())
    })?;
    let size: Size = alphabet.sizes.with_side(marks.len())?;
    if marks.iter().all(|(set, _)| set.count_ones() < 2) && marks.iter().any(|it| it.0 == 0) {
        return None;
    }
    let mut row = Row { bars, ..Row::blank(Some(size), Layout::Words) };
    row.extra().marks = marks;
    Some(row)
}
