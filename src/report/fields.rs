//! Values in the notation of a table: CSV, TSV or JSON Lines.
//!
//! A row must cost far less than the quarter of a microsecond in which a puzzle is solved, which
//! the writers of `csv` and `serde_json` do not. Only text from users is searched for what needs
//! escaping, and a source's name only once.

use std::borrow::Cow;
use std::fmt::Display;

use numplace::{Board, Cages, Puzzle, Regions, Size};

use super::format::{Format, Style};
use crate::sources::SourceName;

/// Excel refuses a formula with a longer string. Longer boards have letters or dots, and stay text.
const LONGEST_EXCEL_STRING: usize = 255;

/// The notation of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Csv,
    /// CSV with a byte order mark, and with strings of digits as `="…"` so that they stay text.
    Excel,
    Tsv,
    JsonLines,
}

impl Dialect {
    /// The dialect of a format that is a table, and else CSV.
    pub const fn of(format: Format) -> Self {
        match format {
            Format::Tsv => Self::Tsv,
            Format::Jsonl => Self::JsonLines,
            _ => Self::Csv,
        }
    }

    const fn delimiter(self) -> u8 {
        match self {
            Self::Tsv => b'\t',
            Self::Csv | Self::Excel | Self::JsonLines => b',',
        }
    }

    /// What comes before the first row.
    pub fn header<'a>(self, names: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let mut out: Vec<u8> = match self {
            Self::JsonLines => return Vec::new(),
            Self::Excel => "\u{feff}".into(),
            Self::Csv | Self::Tsv => Vec::new(),
        };
        let mut fields = FieldWriter::new(self, Style::default(), &mut out);
        for name in names {
            fields.next(&Key::new(name)).text(Some(name));
        }
        fields.end_row();
        out
    }
}

/// A column's name, and the same as it stands before a value in JSON.
#[derive(Clone, Debug)]
pub struct Key {
    name: String,
    json: Vec<u8>,
}

impl Key {
    pub fn new(name: &str) -> Self {
        let mut json: Vec<u8> = Vec::new();
        json_string(name, &mut json);
        json.push(b':');
        Self { name: name.to_owned(), json }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Which parts of a puzzle a table has columns for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    pub regions: bool,
    pub cages: bool,
}

/// Appends rows: for each field [`next`](Self::next) and one value, then [`end_row`](Self::end_row).
pub struct FieldWriter<'a> {
    dialect: Dialect,
    delimiter: u8,
    pub style: Style,
    pub(super) out: &'a mut Vec<u8>,
    is_in_row: bool,
    /// The address of the last source's name, and the name as it was written.
    last_source: (*const SourceName, Vec<u8>),
}

impl<'a> FieldWriter<'a> {
    pub fn new(dialect: Dialect, style: Style, out: &'a mut Vec<u8>) -> Self {
        let (delimiter, last_source) = (dialect.delimiter(), (std::ptr::null(), Vec::new()));
        Self { dialect, delimiter, style, out, is_in_row: false, last_source }
    }

    #[inline(always)]
    fn is_json(&self) -> bool {
        self.dialect == Dialect::JsonLines
    }

    #[inline(always)]
    pub fn next(&mut self, key: &Key) -> &mut Self {
        let follows_another = std::mem::replace(&mut self.is_in_row, true);
        if self.is_json() {
            self.out.push(if follows_another { b',' } else { b'{' });
            self.out.extend_from_slice(&key.json);
        } else if follows_another {
            self.out.push(self.delimiter);
        }
        self
    }

    #[inline]
    pub fn end_row(&mut self) {
        // A row of one empty field needs quotes, since readers skip an empty line.
        if self.out.last().is_none_or(|&last| last == b'\n') {
            self.out.extend_from_slice(b"\"\"");
        }
        self.out.extend_from_slice(match self.dialect {
            Dialect::Csv | Dialect::Excel => b"\r\n",
            Dialect::Tsv => b"\n",
            Dialect::JsonLines => b"}\n",
        });
        self.is_in_row = false;
    }

    #[inline(always)]
    pub fn absent(&mut self) {
        if self.is_json() {
            self.out.extend_from_slice(b"null");
        }
    }

    #[inline(always)]
    pub fn number(&mut self, number: Option<u64>) {
        let Some(number) = number else { return self.absent() };
        write_number(number, self.out);
    }

    /// Something that displays as a decimal number.
    pub fn decimal(&mut self, number: Option<impl Display>) {
        let Some(number) = number else { return self.absent() };
        append!(self.out, "{number}");
    }

    pub fn flag(&mut self, flag: Option<bool>) {
        let Some(flag) = flag else { return self.absent() };
        self.out.extend_from_slice(if flag { b"true" } else { b"false" });
    }

    /// One of our own words, which need no escaping.
    #[inline(always)]
    pub fn word(&mut self, word: Option<&str>) {
        let Some(word) = word else { return self.absent() };
        self.plain(|out| out.extend_from_slice(word.as_bytes()));
    }

    #[inline(always)]
    fn plain(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.is_json() {
            self.out.push(b'"');
        }
        write(self.out);
        if self.is_json() {
            self.out.push(b'"');
        }
    }

    /// Digits and dots, which a spreadsheet would round or strip of their zeros.
    #[inline(always)]
    fn digits(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.dialect == Dialect::Excel {
            self.out.extend_from_slice(br#""="""#);
        }
        self.plain(write);
        if self.dialect == Dialect::Excel {
            self.out.extend_from_slice(br#"""""#);
        }
    }

    /// So many cells, as `write` appends them.
    #[inline(always)]
    fn cells(&mut self, length: usize, write: impl FnOnce(Style, &mut Vec<u8>)) {
        let style: Style = self.style;
        match length <= LONGEST_EXCEL_STRING {
            true => self.digits(|out| write(style, out)),
            false => self.plain(|out| write(style, out)),
        }
    }

    #[inline(always)]
    pub fn board(&mut self, board: Option<&Board>) {
        let Some(board) = board else { return self.absent() };
        self.cells(board.size().cells(), |style, out| style.write_board(board, out));
    }

    /// The givens or the pencil marks, and nothing else of the puzzle.
    #[inline(always)]
    pub fn puzzle(&mut self, puzzle: Option<&Puzzle>) {
        let Some(puzzle) = puzzle else { return self.absent() };
        let size: Size = puzzle.size();
        let length: usize = size.cells() * if puzzle.marks().is_some() { size.side() } else { 1 };
        self.cells(length, |style, out| style.write_puzzle(puzzle, out));
    }

    /// As [`puzzle`](Self::puzzle), and then the parts that are not `elsewhere` in the row, as in
    /// `givens|regions cages`.
    #[inline(always)]
    pub fn whole_puzzle(&mut self, puzzle: Option<&Puzzle>, elsewhere: Parts) {
        let Some(whole) = puzzle else { return self.absent() };
        let regions: Option<&Regions> = whole.geometry().regions().filter(|_| !elsewhere.regions);
        let cages: Option<&Cages> = whole.geometry().cages().filter(|_| !elsewhere.cages);
        if regions.is_none() && cages.is_none() {
            return self.puzzle(puzzle);
        }
        let mut text: Vec<u8> = Vec::new();
        self.style.write_puzzle(whole, &mut text);
        regions.inspect(|regions| append!(&mut text, "|{regions}"));
        cages.inspect(|cages| append!(&mut text, " {cages}"));
        self.text(Some(&String::from_utf8_lossy(&text)));
    }

    pub fn cages(&mut self, cages: Option<&Cages>) {
        self.text(cages.map(Cages::to_string).as_deref());
    }

    pub fn regions(&mut self, regions: Option<&Regions>) {
        let Some(regions) = regions else { return self.absent() };
        self.cells(regions.size().cells(), |_, out| append!(out, "{regions}"));
    }

    /// Text from users, written so that no spreadsheet takes it for a formula or a number.
    pub fn text(&mut self, text: Option<&str>) {
        let Some(text) = text else { return self.absent() };
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.digits(|out| out.extend_from_slice(text.as_bytes()));
        } else if self.is_json() {
            json_string(text, self.out);
        } else {
            delimited(&defuse(text), self.delimiter, self.out);
        }
    }

    /// As [`text`](Self::text), with escapes for the control characters that a terminal would act on.
    pub fn printable_text(&mut self, text: Option<&str>) {
        match text.filter(|_| !self.is_json()) {
            Some(text) => self.text(Some(&escape(text, |it| it.is_ascii_whitespace()))),
            None => self.text(text),
        }
    }

    /// A JSON value as it was written.
    pub fn json(&mut self, value: &str) {
        if self.is_json() { json(value, self.out) } else { self.text(Some(value)) }
    }

    /// A source's name, which is escaped only when it differs from the last one. Names are borrowed
    /// for as long as this writer lives, so comparing addresses is enough.
    #[inline(always)]
    pub fn source(&mut self, source: Option<&'a SourceName>) {
        let Some(source) = source else { return self.absent() };
        if !std::ptr::eq(self.last_source.0, source) {
            self.remember(source);
        }
        self.out.extend_from_slice(&self.last_source.1);
    }

    fn remember(&mut self, source: &SourceName) {
        let (address, written) = &mut self.last_source;
        *address = source;
        written.clear();
        match self.dialect {
            Dialect::JsonLines => json_string(source.unescaped(), written),
            _ => delimited(&source_cell(source), self.delimiter, written),
        }
    }
}

#[inline(always)]
pub(super) fn write_number(number: u64, out: &mut Vec<u8>) {
    // A copy of unknown length costs more than the digits of a small number.
    let digit = |unit: u64| b'0' + (number / unit % 10) as u8;
    match number {
        ..10 => out.push(digit(1)),
        10..100 => out.extend_from_slice(&[digit(10), digit(1)]),
        100..1000 => out.extend_from_slice(&[digit(100), digit(10), digit(1)]),
        1000..100_000_000 => {
            let pair = |unit: u64| u64::from(DIGIT_PAIRS[(number / unit % 100) as usize]);
            let digits: u64 =
                pair(1_000_000) | pair(10_000) << 16 | pair(100) << 32 | pair(1) << 48;
            let zeros: u32 = (digits ^ u64::from_le_bytes([b'0'; 8])).trailing_zeros() / 8;
            out.extend_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
            out.truncate(out.len() - zeros as usize);
        }
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// The two characters of each number below 100, the first in the low byte.
const DIGIT_PAIRS: [u16; 100] = {
    let (mut pairs, mut number) = ([0; 100], 0);
    while number < 100 {
        pairs[number as usize] = u16::from_le_bytes([b'0' + number / 10, b'0' + number % 10]);
        number += 1;
    }
    pairs
};

/// Whether a spreadsheet would run `text`. It takes the full-width signs for their ASCII forms.
fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n'])
}

/// Whether `text` is a plain decimal number, which is harmless whatever its sign.
fn is_number(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// A source's name, with its control characters escaped. If it starts like a formula it gets `./` in
/// front, which names the same file, because only a relative path can start so.
fn source_cell(source: &SourceName) -> String {
    let name = source.unescaped();
    let escaped = escape(name, |character| character == '\n');
    format!("{}{escaped}", if is_formula(name) { "./" } else { "" })
}

/// Text that no spreadsheet runs: they all take a leading `'` to mean text.
fn defuse(text: &str) -> Cow<'_, str> {
    if is_formula(text) && !is_number(text) { format!("'{text}").into() } else { text.into() }
}

/// Text with escapes for the characters that a terminal would act on, except those that `may_stay`.
fn escape(text: &str, may_stay: fn(char) -> bool) -> Cow<'_, str> {
    let must_go = |character: char| SourceName::is_unprintable(character) && !may_stay(character);
    if !text.contains(must_go) {
        return text.into();
    }
    let escaped =
        |it: char| if must_go(it) { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(escaped).collect()
}

/// Appends one field of a delimited table, quoted if it must be.
fn delimited(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    // A spreadsheet splits CSV at `;` and tabs too, and would run a formula that follows them.
    let must_quote: bool = text.contains([char::from(delimiter), '\t', '"', '\r', '\n'])
        || (delimiter == b',' && text.contains(';'))
        // A row that starts so could be taken for a comment.
        || text.starts_with(['#', ';'])
        || text.starts_with("//");
    match must_quote {
        true => append!(out, "\"{}\"", text.replace('"', "\"\"")),
        false => out.extend_from_slice(text.as_bytes()),
    }
}

/// Appends `text` as a JSON string.
fn json_string(text: &str, out: &mut Vec<u8>) {
    json(&serde_json::Value::from(text).to_string(), out);
}

/// Appends some valid JSON on one line. Every control character that a terminal would act on is
/// escaped, even where JSON allows it bare.
fn json(value: &str, out: &mut Vec<u8>) {
    for character in value.chars() {
        match character {
            // In valid JSON these can only stand between tokens.
            '\t' | '\r' | '\n' => {}
            _ if SourceName::is_unprintable(character) => {
                append!(out, "\\u{:04x}", u32::from(character));
            }
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
