//! CSV and TSV under a header.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use csv_core::ReadFieldResult;
use numplace_core::{Geometry, Grid, Rules, Size};

use crate::cells::{count_lines, fold, split_line};
use crate::draft::{Found, Setting};
use crate::fields::{FieldReader, Names, Value};
use crate::message::{Cause, LINE_BYTES, Malformed, TABLE_COLUMNS};
use crate::options::{Answers, ReadOptions};
use crate::plain::{after_line_end, plain_board, plain_grid, split_plain, unrolled};
use crate::record::FieldRole;
use crate::row::{Body, Doubt};
use crate::scan::{Item, Scan};
use crate::{cages, names, prose, text};

const DELIMITERS: [u8; 4] = [b'|', b';', b'\t', b','];

/// The most lines in one row. Beyond it, a quote was never meant to open a field.
const ROW_LINES: u64 = 1000;

/// The first row of some text.
pub(crate) struct RowEnd {
    /// Its length without its line end, and with it.
    pub(crate) length: usize,
    pub(crate) next: usize,
    pub(crate) has_quote: bool,
    /// Whether a quote opens a field and does not close it. The row is then just that line.
    pub(crate) has_stray_quote: bool,
}

/// Finds the first line end outside quotes. Gives `None` if that needs more `text`.
#[inline]
pub(crate) fn row_end(text: &[u8], is_all: bool) -> Option<RowEnd> {
    let (mut at, mut has_quote) = (0, false);
    let end_at = |length: usize, has_quote: bool, has_stray_quote: bool| {
        let next: usize =
            text.len() - split_line(&text[length..]).map_or(0, |(_, rest)| rest.len());
        Some(RowEnd { length, next, has_quote, has_stray_quote })
    };
    loop {
        let Some(found) = memchr::memchr3(b'\n', b'\r', b'"', &text[at..]).map(|it| at + it) else {
            return end_at(text.len(), has_quote, false).filter(|_| is_all);
        };
        if text[found] != b'"' {
            return end_at(found, has_quote, false);
        }
        (at, has_quote) = (found + 1, true);
        let before: &[u8] =
            text[..found].strip_suffix("\u{feff}".as_bytes()).unwrap_or(&text[..found]);
        if before.last().is_some_and(|it| !DELIMITERS.contains(it)) {
            continue;
        }
        let mut close: Option<usize> = memchr::memchr(b'"', &text[at..]).map(|it| at + it);
        while let Some(first) = close.filter(|&it| text.get(it + 1) == Some(&b'"')) {
            close = memchr::memchr(b'"', &text[first + 2..]).map(|it| first + 2 + it);
        }
        let field: &[u8] = &text[at..close.unwrap_or(text.len())];
        let line_end: Option<usize> = memchr::memchr2(b'\n', b'\r', field).map(|it| at + it);
        let is_too_long: bool =
            line_end.is_some() && (field.len() > LINE_BYTES || count_lines(field) > ROW_LINES);
        let is_closed: bool = match close.map(|close| text.get(close + 1)) {
            _ if is_too_long => false,
            Some(Some(next)) => {
                line_end.is_none() || DELIMITERS.contains(next) || b"\r\n".contains(next)
            }
            _ if is_all => close.is_some(),
            _ => return None,
        };
        match close.filter(|_| is_closed) {
            Some(close) => at = close + 1,
            None => return end_at(line_end.unwrap_or(text.len()), true, true),
        }
    }
}

/// Splits rows into their fields.
#[derive(Default)]
pub(crate) struct Splitter {
    /// The parser for rows with quotes, and its delimiter. It takes long to build.
    parser: Option<(u8, Box<csv_core::Reader>)>,
}

impl Splitter {
    pub(crate) fn split<'a>(
        &mut self,
        row: &'a str,
        delimiter: u8,
        has_quote: bool,
        values: &mut Vec<Value<'a>>,
    ) {
        values.clear();
        let row: &str = row.strip_prefix('\u{feff}').unwrap_or(row);
        if !has_quote {
            let mut start: usize = 0;
            for end in memchr::memchr_iter(delimiter, row.as_bytes()).take(TABLE_COLUMNS) {
                values.push(Value::plain(&row[std::mem::replace(&mut start, end + 1)..end]));
            }
            return values.push(Value::plain(&row[start..]));
        }
        self.parser.take_if(|(its, _)| *its != delimiter);
        let build =
            || (delimiter, Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build()));
        let (_, parser) = self.parser.get_or_insert_with(build);
        parser.reset();
        let (mut rest, mut field, mut length) = (row.as_bytes(), vec![0; row.len() + 1], 0);
        while values.len() <= TABLE_COLUMNS {
            let (result, read, written) = parser.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::Field { .. } => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => break,
            }
            let text: Cow<'_, str> = String::from_utf8_lossy(&field[..std::mem::take(&mut length)]);
            // `="007"` keeps a spreadsheet from taking the text for a number.
            let inner: Option<&str> = text.strip_prefix("=\"").and_then(|it| it.strip_suffix('"'));
            values.push(Value::plain(inner.unwrap_or(&text).to_owned()));
        }
    }
}

/// The delimiter that `row` has most of, outside quotes.
pub(crate) fn delimiter(row: &str) -> u8 {
    let count = |delimiter: &u8| {
        row.split('"').step_by(2).flat_map(str::bytes).filter(|it| it == delimiter).count()
    };
    DELIMITERS.into_iter().max_by_key(count).unwrap_or(b',')
}

fn split(row: &str, delimiter: u8) -> Vec<Value<'_>> {
    let mut values: Vec<Value<'_>> = Vec::new();
    Splitter::default().split(row, delimiter, row.contains('"'), &mut values);
    values
}

#[derive(Debug, PartialEq)]
pub(crate) struct Header {
    delimiter: u8,
    /// The number of columns as they are written.
    width: usize,
    /// The columns that have a cell each: the puzzle's, and then any of the answer.
    cells: Vec<Range<usize>>,
    /// Each of those runs of columns counts as one here.
    names: Names,
}

impl Header {
    /// Whether the line `first` could be a header, so that the next row must be waited for.
    pub(crate) fn may_be(first: &str, reader: FieldReader<'_>) -> bool {
        let delimiters: usize = first.bytes().filter(|it| DELIMITERS.contains(it)).count();
        let is_named = |name: &str| Self::is_known(name.trim_matches(['"', '\u{feff}']), reader);
        match delimiters {
            0 => is_named(first),
            1 if first.starts_with("; ") => false,
            _ => {
                first.contains(char::is_alphabetic)
                    || first.contains(char::REPLACEMENT_CHARACTER)
                    || delimiters + 1 >= reader.alphabet.sizes.smallest().cells()
            }
        }
    }

    fn is_known(name: &str, reader: FieldReader<'_>) -> bool {
        names::is_of_puzzle(name)
            || reader.options.puzzle_field.as_ref().is_some_and(|it| names::is(name, it))
    }

    fn new(row: &str, reader: FieldReader<'_>) -> Self {
        let delimiter: u8 = delimiter(row);
        // NumPy writes the header as a comment.
        let row: &str = row.strip_prefix("# ").unwrap_or(row);
        let mut all: Vec<String> =
            split(row, delimiter).into_iter().map(|it| it.text.into()).collect();
        let (width, mut cells) = (all.len(), Vec::new());
        if !all.iter().any(|name| Self::is_known(name, reader)) {
            let is_numbered = |name: &String| {
                name.trim_end_matches([' ', ']', ')']).ends_with(|it: char| it.is_ascii_digit())
            };
            let (start, count) = (
                all.iter().position(is_numbered).unwrap_or(0),
                all.iter().filter(|it| is_numbered(it)).count(),
            );
            let sizes = reader
                .alphabet
                .sizes
                .iter()
                .filter(|size| [size.cells(), 2 * size.cells()].contains(&count));
            if let Some(size) =
                sizes.last().filter(|_| all[start..start + count].iter().all(is_numbered))
                && HashSet::<&String>::from_iter(&all[start..start + size.cells()]).len()
                    == size.cells()
            {
                cells = (start..start + count)
                    .step_by(size.cells())
                    .map(|at| at..at + size.cells())
                    .collect();
                all.splice(
                    start..start + count,
                    ["puzzle", "solution"].map(String::from).into_iter().take(cells.len()),
                );
            }
        }
        Self { delimiter, width, cells, names: Names::new(all, reader.options) }
    }

    /// The header that `first` is, if it is one. It needs a known name, or else the shape of the
    /// `next` row, which must then hold a puzzle.
    pub(crate) fn of(
        first: &str,
        next: Option<&str>,
        is_text: bool,
        reader: FieldReader<'_>,
    ) -> Option<Self> {
        let mut header = Self::new(first, reader);
        let is_board = |value: &Value<'_>| reader.read(value).is_some();
        let is_surely_board = |value: &Value<'_>| {
            reader.read(value).is_some_and(|it| !matches!(it, Found::Damage(_, false)))
        };
        let is_puzzle = |value: &&Value<'_>| match reader.read(value) {
            Some(Found::Board(draft)) => !draft.is_nearly_full(),
            _ => false,
        };
        let mut values: Vec<Value<'_>> = split(next.unwrap_or_default(), header.delimiter);
        let (width, next) = (values.len(), next.unwrap_or_default());
        let is_of_grid = |line: &str| {
            Body::of(&fold(line.as_bytes())).row(reader.alphabet).is_some_and(|it| {
                it.doubt == Doubt::None || header.names.all.iter().any(String::is_empty)
            })
        };
        header.join_cells(&mut values);
        let is_known: bool = header.names.all.iter().any(|name| Self::is_known(name, reader));
        let is_chosen: bool =
            reader.options.puzzle_field.is_some() || reader.options.answer_field.is_some();
        let holds_puzzle: bool = values.iter().any(is_board);
        // A title is written as a sentence is, as in `Sudoku, easy`.
        let is_title: bool = first.starts_with(char::is_uppercase)
            && (header.width == 1 && reader.options.puzzle_field.is_none()
                || first.contains(", ") && !next.contains(", "))
            && !next.starts_with('"');
        let is_header: bool = match header.width {
            _ if !header.cells.is_empty() => true,
            _ if is_title || is_of_grid(next) || is_board(&Value::plain(first)) => false,
            1 => is_known && width == 1 && (holds_puzzle || next.starts_with('"')),
            _ if is_known && (!first.starts_with(['#', '/']) || header.names.all[0] == "#") => {
                // `    input, output` is a line of prose or of code.
                let is_bare: bool = !first.starts_with(' ') && !first.contains(", ");
                if holds_puzzle { width > 1 } else { is_bare }
            }
            _ => {
                // With no name to choose by, a row of several puzzles is read whole, as text.
                width == header.width
                    && values.iter().any(is_surely_board)
                    && (is_known || is_chosen || values.iter().filter(is_puzzle).count() < 2)
                    && (is_known || is_text && !first.starts_with(['#', '/']))
            }
        };
        reader.learn(&mut header.names, &values);
        reader.learn_answer(&mut header.names, &values);
        is_header.then_some(header)
    }

    fn join_cells(&self, values: &mut Vec<Value<'_>>) {
        for run in self.cells.iter().rev().filter(|run| run.start < self.width) {
            let run: Range<usize> = run.start.min(values.len())..run.end.min(values.len());
            let cells: Vec<&str> = values[run.clone()].iter().map(|cell| &*cell.text).collect();
            let codes: Option<String> = cells
                .iter()
                .map(|cell| {
                    Some(match cell.trim() {
                        "" => '.',
                        cell if cell.len() == 1 => cell.chars().next()?,
                        _ => return None,
                    })
                })
                .collect();
            let text: String = if cells.iter().all(|it| it.is_empty()) {
                String::new()
            } else {
                codes.unwrap_or_else(|| cells.join(","))
            };
            values.splice(run, [Value::plain(text)]);
        }
    }

    pub(crate) fn is_undecodable(&self) -> bool {
        self.names.all.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER))
    }
}

/// Reads the rows of `text`, of which the first is on `line`. A row may replace the `header`.
pub(crate) fn scan(
    text: &[u8],
    mut line: u64,
    header: &mut Arc<Header>,
    reader: FieldReader<'_>,
) -> Scan {
    let text: Cow<'_, str> =
        str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Cow::from);
    let (mut rest, mut splitter, mut values) = (&*text, Splitter::default(), Vec::new());
    let room: usize =
        text.len() / split_line(text.as_bytes()).map_or(0, |it| it.0.len()).max(64) + 8;
    let mut scan = Scan { room, ..Scan::default() };
    let (size, mut plain_rows) = (reader.alphabet.sizes.largest(), PlainRows::new(header, reader));
    loop {
        if let Some(rows) = &plain_rows {
            let left: &[u8] = unrolled(
                size,
                #[inline(always)]
                |size| rows.add_all(rest.as_bytes(), size, &mut line, &mut scan),
            );
            rest = &rest[rest.len() - left.len()..];
        }
        let Some(end) = row_end(rest.as_bytes(), true).filter(|_| !rest.is_empty()) else {
            return scan;
        };
        let row: &str = &rest[..end.length];
        splitter.split(row, header.delimiter, end.has_quote, &mut values);
        while values.len() > header.width && values.pop_if(|it| it.text.is_empty()).is_some() {}
        let is_short: bool = values.len() < header.width;
        header.join_cells(&mut values);
        let result = match values.len() {
            _ if end.has_stray_quote => Err((Cause::StrayQuote, false)),
            count if count > TABLE_COLUMNS => Err((Cause::WideTable, true)),
            _ if reader.options.answer_field.is_some() && header.names.answer.is_none() => {
                Err((Cause::NoAnswerField, true))
            }
            _ if row.starts_with(['#', '/'])
                && header.names.puzzles.first() == Some(&0)
                && !row.starts_with("#N/A") =>
            {
                Err((Cause::Text, false))
            }
            _ => reader.add(&header.names, &values, line, &mut scan),
        };
        if let Err((cause, is_sure)) = result {
            match repeated(row, header, reader) {
                Some(next) => {
                    *header = if next == **header { Arc::clone(header) } else { Arc::new(next) };
                    plain_rows = PlainRows::new(header, reader);
                }
                None => {
                    let width: Option<usize> = Some(values.len()).filter(|_| is_short && !is_sure);
                    add_other(row, width, Malformed::new(line, cause), is_sure, reader, &mut scan);
                }
            }
        }
        line += 1 + if end.has_quote { count_lines(row.as_bytes()) } else { 0 };
        rest = &rest[end.next..];
    }
}

/// Adds a `row` that has no puzzle as this `damage`, unless it is empty, a comment or prose. For
/// those it must be short of fields, and `width` is then their number.
fn add_other(
    row: &str,
    width: Option<usize>,
    damage: Malformed,
    is_sure: bool,
    reader: FieldReader<'_>,
    scan: &mut Scan,
) {
    let is_empty: bool = row
        .trim_start_matches('\u{feff}')
        .bytes()
        .all(|it| b" -:".contains(&it) || DELIMITERS.contains(&it));
    let is_comment: bool = row.trim_start().starts_with(['#', ';']) || row.starts_with("//");
    let is_sentence: bool = row.trim().contains(' ') || !row.contains(char::is_alphanumeric);
    let is_of_grid = || {
        let items = text::scan(row.as_bytes(), 1, &ReadOptions::default(), reader.alphabet).items;
        items.iter().any(|(_, item)| {
            matches!(item, Item::Row(_) | Item::Rows(..) | Item::Plain(_) | Item::OneLine(_))
        })
    };
    let line: u64 = damage.line;
    let is_passed_over: bool = match width {
        _ if is_empty || damage.cause == Cause::Text => true,
        Some(width) if is_comment || (width == 1 && is_sentence) => match is_of_grid() {
            true => return scan.refuse(line, Cause::GridInTable, true),
            false => true,
        },
        _ => false,
    };
    if !is_passed_over {
        scan.push(line, Item::Damage(damage, is_sure || !prose::is_prose(row)));
    } else if !prose::is_prose(row) {
        scan.tell(line, "this line");
    } else if let Some(shape) = prose::Shape::of(row) {
        scan.push(line, Item::Shape(Box::new(shape), true));
    }
}

/// The short cut for rows of a plain puzzle, perhaps its answer and its rules, and short fields.
struct PlainRows<'a> {
    options: &'a ReadOptions,
    delimiter: u8,
    columns: Vec<FieldRole>,
}

impl<'a> PlainRows<'a> {
    fn new(
        Header { names, delimiter, width, cells }: &Header,
        reader: FieldReader<'a>,
    ) -> Option<Self> {
        let FieldReader { options, alphabet } = reader;
        let mut columns: Vec<FieldRole> = vec![FieldRole::Other; *width];
        let roles = [
            (Some(*names.puzzles.first()?), FieldRole::Puzzle),
            (names.answer, FieldRole::Answer),
            (names.rules, FieldRole::Rules),
            (names.regions, FieldRole::Regions),
            (names.cages, FieldRole::Cages),
        ];
        for (at, role) in roles.into_iter().filter_map(|(at, role)| Some((at?, role))) {
            *columns.get_mut(at).filter(|it| **it == FieldRole::Other)? = role;
        }
        let is_plain: bool = alphabet.is_usual
            && !options.keeps_fields
            && cells.is_empty()
            && names.of_killers.is_empty()
            && (options.answer_field.is_none() || names.answer.is_some());
        is_plain.then_some(Self { options, delimiter: *delimiter, columns })
    }

    /// Adds the plain rows at the start of `text`, and returns what follows them.
    #[inline(always)]
    fn add_all<'t>(
        &self,
        mut text: &'t [u8],
        size: Size,
        line: &mut u64,
        scan: &mut Scan,
    ) -> &'t [u8] {
        while let Some(([.., rules], _)) = self.split(text, size) {
            let own: Option<Rules> = str::from_utf8(rules).ok().and_then(|it| it.parse().ok());
            let is_known: bool =
                rules.is_empty() || own.is_some_and(|it| Geometry::new(size, it).is_ok());
            let Some(setting) = Setting::new(size, self.options.rules, own).filter(|_| is_known)
            else {
                break;
            };
            // Finding all the rows first lets each record be built in its place.
            let mut rows: Vec<[&[u8]; 2]> = Vec::with_capacity(scan.room);
            while let Some(([puzzle, answer, same], rest)) = self.split(text, size)
                && (same.len() == rules.len() && (same.is_empty() || same == rules))
            {
                rows.push([puzzle, answer]);
                text = rest;
            }
            let (entries, first) = (scan.records(*line), *line);
            let start: usize = entries.len();
            let puzzles =
                rows.iter().enumerate().map(|(at, [puzzle, _])| (first + at as u64, *puzzle));
            match size {
                Size::NINE => entries.extend(puzzles.map(|(line, it)| {
                    Ok(setting.of_grid(line, it.first_chunk().map_or(Grid::EMPTY, plain_grid)))
                })),
                _ => entries.extend(
                    puzzles.map(|(line, it)| Ok(setting.of_board(line, plain_board(it, size)))),
                ),
            }
            let is_wanted: bool = self.options.answers != Answers::Unneeded;
            for (record, [puzzle, answer]) in
                entries[start..].iter_mut().flatten().zip(&rows).take_while(|_| is_wanted)
            {
                record.has_zero_blanks = puzzle.iter().fold(u8::MAX, |a, &b| a.min(b)) == b'0';
                if !answer.is_empty() {
                    record.answer = plain_board(answer, size).into();
                }
            }
            *line += rows.len() as u64;
        }
        text
    }

    /// The puzzle, the answer and the rules of the first row, and what follows it.
    #[inline(always)]
    fn split<'t>(&self, mut text: &'t [u8], size: Size) -> Option<([&'t [u8]; 3], &'t [u8])> {
        let [mut puzzle, mut answer, mut rules]: [&[u8]; 3] = [&[]; 3];
        for (at, role) in self.columns.iter().enumerate() {
            text = if at == 0 { text } else { text.strip_prefix(&[self.delimiter])? };
            match role {
                FieldRole::Puzzle => (puzzle, text) = split_plain(text, size)?,
                FieldRole::Answer => (answer, text) = split_plain(text, size)?,
                FieldRole::Regions | FieldRole::Cages => {}
                FieldRole::Rules | FieldRole::Other => {
                    let is_end =
                        |&byte: &u8| byte == self.delimiter || b"\r\n\"[{\\".contains(&byte);
                    let length: usize = text.iter().take(size.cells() / 2).position(is_end)?;
                    let field: &[u8] = &text[..length];
                    let has_cage = || length > "3:r1c1".len() && cages::start(field).is_some();
                    text = Some(&text[length..])
                        .filter(|_| !prose::has_run_in_bytes(field) && !has_cage())?;
                    rules = if *role == FieldRole::Rules { field } else { rules };
                }
            }
        }
        // An answer with blanks may be the puzzle.
        let has_blank = |start: &[u8; 16]| start.iter().fold(false, |any, &it| any | (it <= b'0'));
        let is_answer: bool = !answer.first_chunk().is_some_and(has_blank);
        is_answer.then_some(([puzzle, answer, rules], after_line_end(text)?))
    }
}

/// The header that `row` is, if it repeats the `current` one or has a known name.
fn repeated(row: &str, current: &Header, reader: FieldReader<'_>) -> Option<Header> {
    let header = Header::new(row, reader);
    let all: &[String] = &header.names.all;
    if *all == *current.names.all {
        return Some(Header { names: current.names.clone(), ..header });
    }
    let is_named: bool = all.iter().any(|name| Header::is_known(name, reader));
    let is_filled: bool = all.iter().skip(1).all(|name| !name.is_empty()) && prose::is_prose(row);
    (is_named && is_filled).then_some(header)
}
