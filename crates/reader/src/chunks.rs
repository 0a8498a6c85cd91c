//! Finding a source's kind, and cutting it where each part can be read without the others.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use serde::de::IgnoredAny;

use crate::cells::{Alphabet, count_lines, fold, lines, split_line};
use crate::fields::FieldReader;
use crate::input::{self, Decoded};
use crate::json::{self, Span};
use crate::message::{Cause, JSON_VALUE_BYTES, LINE_BYTES, Malformed};
use crate::options::{InputFormat, ReadOptions};
use crate::row::Doubt;
use crate::scan::{Item, Scan, Title};
use crate::stencil::Stencil;
use crate::table::{self, Header};
use crate::{prose, text};

/// The most that is read at once, and so about the size of a chunk.
pub const CHUNK_BYTES: usize = 64 << 10;

/// If so much has not shown a source to be a table or JSON, it is text.
const MOST_BEFORE_KIND: usize = 1 << 20;

/// How much of a source with a NUL shows whether it is binary.
const BINARY_HEAD: usize = 1024;

#[derive(Clone)]
pub(crate) enum Kind {
    Text,
    /// The header of a table, and its rows.
    Header,
    Table(Arc<Header>),
    JsonLines,
    /// Whole values of a document.
    Json(Vec<Span>),
    /// The value with a document's first syntax error, and the text from its start on.
    Broken(Malformed),
    Unread,
    /// Damage that cutting has shown, and whether it was clearly a puzzle.
    Refused(Cause, bool),
}

/// Whole lines, rows or JSON values of a source, for an [`Assembler`](crate::Assembler).
pub struct Chunk {
    pub(crate) text: Vec<u8>,
    /// The number of its first line.
    pub(crate) line: u64,
    pub(crate) kind: Kind,
    /// Whether a part of the next line or value has come already.
    pub(crate) has_sequel: bool,
    /// Whether the source is known to end with it.
    is_last: bool,
    options: Arc<ReadOptions>,
    /// What it holds, and for a table the header that holds at its end.
    pub(crate) scanned: Option<(Scan, Option<Arc<Header>>)>,
}

impl Chunk {
    /// The length of its text, in bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Does most of the work of reading it. This may run on any thread and in any order, or be left
    /// to the assembler.
    pub fn scan(&mut self) {
        let (text, line, options) = (&self.text[..], self.line, &*self.options);
        let alphabet = &Alphabet::new(options);
        let (reader, mut last_header, mut scan) =
            (FieldReader { options, alphabet }, None, Scan::default());
        match &self.kind {
            Kind::Text => scan = text::scan(text, line, options, alphabet),
            Kind::Header => scan.push(line, Item::Title(Title::Other)),
            Kind::Table(header) => {
                scan = table::scan(text, line, last_header.insert(Arc::clone(header)), reader)
            }
            Kind::JsonLines => scan = json::scan_lines(text, line, reader),
            Kind::Json(spans) => scan = json::scan_values(text, spans, line, reader),
            Kind::Broken(damage) => scan.push(damage.line, Item::Damage(damage.clone(), false)),
            Kind::Unread if prose::is_prose(&String::from_utf8_lossy(text)) => {}
            Kind::Unread => scan.push(line, Item::Suspect),
            Kind::Refused(cause, is_sure) => scan.refuse(line, cause.clone(), *is_sure),
        }
        // A gap after the last board lets it take the short cut.
        if let (true, [.., (_, Item::Rows(count, style))]) = (self.is_last, &scan.items[..])
            && *count == style.size.side()
        {
            scan.push(line, Item::EmptyLine);
        }
        self.scanned = Some((scan, last_header));
    }
}

/// An iterator over the [`Chunk`]s of a source, which it unpacks and decodes. It gives each as soon
/// as it has been read, and ends after an error.
pub struct Chunks<R> {
    /// The source, until it has ended.
    source: Option<Decoded<R>>,
    failure: Option<io::Error>,
    options: Arc<ReadOptions>,
    buffer: Vec<u8>,
    /// How much the next read asks for.
    wanted: usize,
    /// The line on which the buffer starts, and how many bytes of that line came before it.
    line: u64,
    column: usize,
    /// Whether the last chunk ended in a CR, which may be half of a CRLF.
    is_after_return: bool,
    kind: Option<Kind>,
    /// How much of the buffer is known to hold no place to cut, or nothing that shows the kind.
    searched: usize,
    /// Whether the rest of an overlong line is being dropped.
    is_skipping: bool,
    array: Array,
}

/// Where a JSON document stands in a top-level array that is read item by item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Array {
    Outside,
    BeforeItem,
    AfterItem,
}

/// How the JSON value at the start of some text ends.
enum Ending {
    At(usize),
    NotYet,
    /// With a syntax error at this place.
    Broken(usize),
}

impl<R: Read> Chunks<R> {
    /// The chunks of `source`, which needs no buffering.
    pub fn new(source: R, options: &Arc<ReadOptions>) -> Self {
        Self {
            source: Some(input::decode(source, options.encoding)),
            ..Self::of_text(Vec::new(), options)
        }
    }

    /// The chunks of a whole source that needs no decoding.
    pub(crate) fn of_text(buffer: Vec<u8>, options: &Arc<ReadOptions>) -> Self {
        Self {
            source: None,
            failure: None,
            options: Arc::clone(options),
            buffer,
            wanted: CHUNK_BYTES / 8,
            line: 1,
            column: 0,
            is_after_return: false,
            kind: None,
            searched: 0,
            is_skipping: false,
            array: Array::Outside,
        }
    }

    fn fill(&mut self) {
        let (Some(source), start) = (&mut self.source, self.buffer.len()) else { return };
        self.wanted = self.wanted.max(start.min(CHUNK_BYTES));
        self.buffer.resize(start + self.wanted, 0);
        let result: io::Result<usize> = source.read(&mut self.buffer[start..]);
        self.buffer.truncate(start + result.as_ref().map_or(0, |&count| count));
        match result {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => (self.source, self.failure) = (None, result.err()),
            Ok(_) => {}
        }
    }

    /// Whether the buffer has all that is left. After a failure, its last line may be cut.
    fn has_all(&self) -> bool {
        self.source.is_none() && self.failure.is_none()
    }

    /// Makes a chunk of the first `length` bytes.
    fn take(&mut self, length: usize, kind: Kind) -> Chunk {
        let room: usize = if self.source.is_some() { CHUNK_BYTES } else { 0 };
        let mut rest: Vec<u8> = Vec::with_capacity(self.buffer.len() - length + room);
        rest.extend_from_slice(&self.buffer[length..]);
        let mut text: Vec<u8> = std::mem::replace(&mut self.buffer, rest);
        text.truncate(length);
        if 4 * length < CHUNK_BYTES && room > 0 {
            text.shrink_to_fit();
        }
        let line: u64 = self.line;
        self.line += count_lines(&text);
        // Outside text, even the shortest line is an entry, which takes many times its bytes.
        let lines: usize = if matches!(kind, Kind::Text) { 0 } else { (self.line - line) as usize };
        self.wanted = (CHUNK_BYTES * length.min(CHUNK_BYTES) / (32 * lines).max(1))
            .clamp(CHUNK_BYTES / 16, CHUNK_BYTES);
        self.column = memchr::memrchr2(b'\n', b'\r', &text)
            .map_or(self.column + length, |at| length - at - 1);
        (self.is_after_return, self.searched) = (text.ends_with(b"\r"), 0);
        Chunk {
            text,
            line,
            kind,
            has_sequel: !self.buffer.is_empty(),
            is_last: self.buffer.is_empty() && self.has_all(),
            options: Arc::clone(&self.options),
            scanned: None,
        }
    }

    fn cut(&mut self) -> Option<Chunk> {
        if !self.buffer.is_empty()
            && std::mem::take(&mut self.is_after_return)
            && self.buffer[0] == b'\n'
        {
            self.buffer.remove(0);
        }
        match self.kind.clone() {
            Some(Kind::Json(_)) => self.cut_values(),
            _ if self.buffer.is_empty() => None,
            None => self.cut_start(),
            Some(kind @ Kind::Refused(..)) => {
                self.source = None;
                Some(self.take(self.buffer.len(), kind))
            }
            Some(kind) => self.cut_lines(kind),
        }
    }

    fn cut_lines(&mut self, kind: Kind) -> Option<Chunk> {
        let (buffer, searched) = (&self.buffer, self.searched);
        let first: Option<usize> =
            memchr::memchr2(b'\n', b'\r', &buffer[searched..]).map(|at| searched + at);
        let length: usize = first.unwrap_or(buffer.len());
        if self.is_skipping || length > LINE_BYTES {
            let is_told: bool =
                self.is_skipping || buffer.starts_with(b"#") || buffer.starts_with(b";");
            self.is_skipping = first.is_none();
            let chunk: Chunk = self.take(length, Kind::Refused(Cause::LongLine, true));
            return if is_told { self.cut() } else { Some(chunk) };
        }
        let end: usize = match kind {
            _ if self.has_all() => buffer.len(),
            _ if first.is_none() => 0,
            Kind::Table(_) if memchr::memchr(b'"', buffer).is_some() => {
                let next =
                    |&at: &usize| table::row_end(&buffer[at..], false).map(|end| at + end.next);
                std::iter::successors(Some(0), next).last().unwrap_or(0)
            }
            _ => memchr::memrchr2(b'\n', b'\r', buffer).map_or(0, |at| at + 1),
        };
        self.searched = length;
        (end > 0).then(|| self.take(end, kind))
    }

    /// Looks past titles and comments for the line that shows the kind. What stands above a header
    /// or above JSON is text.
    fn cut_start(&mut self) -> Option<Chunk> {
        let options: Arc<ReadOptions> = Arc::clone(&self.options);
        let alphabet = &Alphabet::new(&options);
        let is_all: bool = self.source.is_none() || self.buffer.len() > MOST_BEFORE_KIND;
        let (kind, length) = loop {
            match opening(
                &self.buffer,
                self.searched,
                is_all,
                FieldReader { options: &options, alphabet },
            )? {
                Opening::Passed(length) => self.searched += length,
                Opening::Kind(kind, length) => break (kind, length),
            }
        };
        let start: usize = std::mem::take(&mut self.searched);
        if matches!(kind, Kind::Text | Kind::Refused(..)) || start + length == 0 {
            self.kind = Some(kind);
            return self.cut();
        }
        // The titles go first. The header is then found again.
        if start > 0 {
            return Some(self.take(start, Kind::Text));
        }
        let header = match &kind {
            Kind::Table(header) if header.is_undecodable() => {
                Kind::Refused(Cause::Encoding("the header is not UTF-8"), true)
            }
            _ => Kind::Header,
        };
        self.kind = Some(kind);
        Some(self.take(length, header))
    }

    /// Takes the whole values of a document, or the whole items of a top-level array.
    fn cut_values(&mut self) -> Option<Chunk> {
        let (is_all, buffer) = (self.source.is_none(), &self.buffer);
        // A long value is parsed again only when it has doubled.
        if !is_all
            && self.searched > 4 * CHUNK_BYTES
            && buffer.len() < (2 * self.searched).min(JSON_VALUE_BYTES)
        {
            return None;
        }
        let (mut spans, mut done): (Vec<Span>, usize) = (Vec::new(), 0);
        let broken: Option<usize> = loop {
            let rest: &[u8] = buffer[done..].trim_ascii_start();
            let at: usize = buffer.len() - rest.len();
            let step = |array: Array| Some((array, 1));
            let stepped: Option<(Array, usize)> = match (self.array, rest) {
                (array, []) => break (self.has_all() && array != Array::Outside).then_some(at),
                (Array::AfterItem, [b',', ..]) => step(Array::BeforeItem),
                (Array::AfterItem, [b']', ..]) => step(Array::Outside),
                (Array::AfterItem, _) => break Some(at),
                (Array::Outside, [0xef, 0xbb, 0xbf, ..]) => Some((Array::Outside, 3)),
                (Array::Outside, [0xef] | [0xef, 0xbb] | [b'/']) if !is_all => break None,
                (Array::Outside, [b'#', ..] | [b'/', b'/', ..]) => {
                    let Some((line, _)) = split_line(rest).or(is_all.then_some((rest, &[]))) else {
                        break None;
                    };
                    spans.push((at..at + line.len(), false));
                    Some((Array::Outside, line.len()))
                }
                (Array::Outside, [b'[', items @ ..]) => {
                    match (items.trim_ascii_start(), ending(&rest[..rest.len().min(CHUNK_BYTES)])) {
                        ([b'{', ..], _) => step(Array::BeforeItem),
                        (_, Ending::NotYet) if rest.len() >= CHUNK_BYTES => step(Array::BeforeItem),
                        _ => None,
                    }
                }
                _ => None,
            };
            if let Some((array, length)) = stepped {
                (self.array, done) = (array, at + length);
                continue;
            }
            match ending(rest) {
                // A number may go on.
                Ending::At(length)
                    if length < rest.len() || is_all || !rest[length - 1].is_ascii_digit() =>
                {
                    spans.push((at..at + length, self.array != Array::Outside));
                    done = at + length;
                    self.array = if self.array == Array::Outside {
                        Array::Outside
                    } else {
                        Array::AfterItem
                    };
                }
                Ending::Broken(place) => break Some(at + place),
                _ => break self.has_all().then_some(buffer.trim_ascii_end().len()),
            }
        };
        if done > 0 {
            return Some(self.take(done, Kind::Json(spans)));
        }
        self.searched = buffer.len();
        let (cause, before): (Cause, &[u8]) = match broken {
            Some(place) => {
                let before: &[u8] = &buffer[..place.min(buffer.trim_ascii_end().len())];
                let start: Option<usize> = memchr::memrchr2(b'\n', b'\r', before);
                (
                    Cause::Json(
                        start.map_or(self.column + before.len() + 1, |at| before.len() - at),
                        true,
                    ),
                    before,
                )
            }
            None if buffer.len() >= JSON_VALUE_BYTES => (Cause::LargeJson, &[]),
            None => return None,
        };
        let gap: &[u8] = &before[..before.len() - before.trim_ascii_start().len()];
        let [first_line, line] = [gap, before].map(|text| self.line + count_lines(text));
        self.kind = Some(Kind::Unread);
        Some(self.take(0, Kind::Broken(Malformed { first_line, line, cause })))
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        loop {
            if let Some(chunk) = self.cut() {
                return Some(Ok(chunk));
            }
            if self.source.is_none() {
                (self.buffer, self.kind) = (Vec::new(), Some(Kind::Text));
                return self.failure.take().map(Err);
            }
            self.fill();
        }
    }
}

/// Lets serde_json find the end of the value that starts `text`.
fn ending(text: &[u8]) -> Ending {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => Ending::At(values.byte_offset()),
        Some(Err(error)) if !error.is_eof() => {
            let lines = text.split_inclusive(|&byte| byte == b'\n').take(error.line() - 1);
            let place: usize =
                (lines.map(<[u8]>::len).sum::<usize>() + error.column()).saturating_sub(1);
            // A number that stops at its sign or point is invalid, though it may only be unfinished.
            let is_unfinished: bool =
                place + 1 >= text.len() && text.last().is_some_and(|it| b"+-.eE".contains(it));
            if is_unfinished { Ending::NotYet } else { Ending::Broken(place) }
        }
        _ => Ending::NotYet,
    }
}

/// What a line near the start of a source shows.
enum Opening {
    /// Nothing: it is a title, a comment or a gap of this length.
    Passed(usize),
    /// The kind, and the length of the header if it is a table.
    Kind(Kind, usize),
}

/// Judges the line at `start` of `buffer`. Gives `None` if that needs more of the source.
fn opening(buffer: &[u8], start: usize, is_all: bool, reader: FieldReader<'_>) -> Option<Opening> {
    let (rest, format) = (&buffer[start..], reader.options.format);
    let kind = |kind: Kind| Some(Opening::Kind(kind, 0));
    if Stencil::usual(format, reader.alphabet).is_some_and(|it| it.fits(rest, reader.alphabet)) {
        return kind(Kind::Text);
    }
    let may_be_json = matches!(format, InputFormat::Auto | InputFormat::Jsonl);
    let is_first = || {
        lines(&buffer[..start]).all(|it| matches!(it.trim_ascii(), [] | [b'#' | b';' | b'/', ..]))
    };
    let value: &[u8] = &rest[rest.iter().take_while(|it| b" \t".contains(it)).count()..];
    if may_be_json
        && (value.starts_with(b"{") || (value.starts_with(b"[") && is_first()))
        && let Some(json) = json_kind(value, is_all)?
    {
        return kind(json);
    }
    let (line, after) = split_line(rest).or(is_all.then_some((rest, &[])))?;
    if after.is_empty() && !is_all && rest.ends_with(b"\r") && line.is_empty() {
        return None;
    }
    let has_nul: bool = line.iter().find(|it| b";#\0".contains(it)) == Some(&0);
    if has_nul || (start == 0 && input::signature(line).is_some()) {
        let head: &[u8] = buffer.get(..BINARY_HEAD).or(is_all.then_some(buffer))?;
        return kind(kind_with_nul(head, reader));
    }
    match format {
        _ if rest.is_empty() => return kind(Kind::Text),
        InputFormat::Jsonl if !is_comment(line) => return kind(Kind::JsonLines),
        InputFormat::Numplace | InputFormat::Line | InputFormat::Grid => return kind(Kind::Text),
        _ => {}
    }
    let first = String::from_utf8_lossy(line);
    let is_shown = |(_, item): &(u64, Item)| match item {
        Item::Row(row) => row.doubt == Doubt::None,
        item => matches!(item, Item::Plain(_) | Item::OneLine(_) | Item::Cages(_)),
    };
    let is_sound = |(_, item): &(u64, Item)| {
        matches!(item, Item::Plain(_)) || matches!(item, Item::Row(row) if row.size.is_some())
    };
    let items: Vec<(u64, Item)> = text::scan(line, 1, reader.options, reader.alphabet).items;
    if !items.iter().any(is_sound) && Header::may_be(&first, reader) {
        let end = table::row_end(rest, is_all)?;
        let next: Option<&[u8]> = first_row(&rest[end.next..], &first, is_all)?;
        let (first, next) =
            (String::from_utf8_lossy(&rest[..end.length]), next.map(String::from_utf8_lossy));
        if let Some(header) =
            Header::of(&first, next.as_deref(), !items.iter().any(is_shown), reader)
        {
            return Some(Opening::Kind(Kind::Table(Arc::new(header)), end.next));
        }
    }
    if items.iter().any(is_shown) {
        kind(Kind::Text)
    } else {
        Some(Opening::Passed(rest.len() - after.len()))
    }
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..])
}

/// The kind of a source whose `head` has a NUL or a signature.
fn kind_with_nul(head: &[u8], reader: FieldReader<'_>) -> Kind {
    let is_cells = |(_, item): &(u64, Item)| match item {
        Item::Row(row) => row.size.is_some() && !row.is_blank(),
        item => matches!(item, Item::Plain(_)),
    };
    let has_cells =
        || text::scan(head, 1, reader.options, reader.alphabet).items.iter().any(is_cells);
    let is_empty: bool = head.iter().all(|it| *it == 0 || it.is_ascii_whitespace());
    match input::signature(head) {
        Some(cause) => Kind::Refused(cause, false),
        None if input::is_like_utf16(head) => {
            Kind::Refused(Cause::Encoding("the file has NUL bytes, as UTF-16 has"), true)
        }
        None if is_empty || has_cells() => Kind::Text,
        None => Kind::Refused(Cause::Binary("a binary file"), false),
    }
}

/// The first row `below` a possible `header` that is no filler or comment, if there is one. The
/// outer `None` asks for more text.
fn first_row<'a>(mut below: &'a [u8], header: &str, is_all: bool) -> Option<Option<&'a [u8]>> {
    // Under a title in a sheet, an empty row may be a grid's.
    let is_named: bool = header.split([',', ';', '\t']).skip(1).all(|it| !it.is_empty());
    loop {
        let row = table::row_end(below, is_all)?;
        let line: &[u8] = &below[..row.length];
        let is_filler: bool = is_named && line.iter().all(|it| b" ,;\t|-:".contains(it));
        let is_remark =
            || is_comment(line) && !prose::has_run(&String::from_utf8_lossy(&fold(line)));
        if below.is_empty() || !(is_filler || is_remark()) {
            return Some((!below.is_empty()).then_some(line));
        }
        below = &below[row.next..];
    }
}

/// The kind of JSON that starts `text`, if it is JSON. The outer `None` asks for more text.
fn json_kind(text: &[u8], is_all: bool) -> Option<Option<Kind>> {
    let is_all: bool = is_all || text.len() >= CHUNK_BYTES;
    let text: &[u8] = &text[..text.len().min(CHUNK_BYTES)];
    let (document, is_array) = (Some(Some(Kind::Json(Vec::new()))), text[0] == b'[');
    let inner: &[u8] = text[1..].trim_ascii_start();
    let object: Option<&[u8]> = if is_array { inner.strip_prefix(b"{") } else { Some(inner) };
    // An object shows itself by its first key.
    let has_key: bool = match object.map(|it| (it.trim_ascii_start(), ending(it))) {
        None if inner.is_empty() && !is_all => return None,
        Some(([b'}', ..], _)) => true,
        Some(([b'"', ..], Ending::At(end))) => match object?[end..].trim_ascii_start().first() {
            None if !is_all => return None,
            next => next == Some(&b':'),
        },
        Some(([] | [b'"', ..], Ending::NotYet)) if !is_all => return None,
        _ => false,
    };
    if object.is_some() && (is_array || !has_key) {
        return if has_key { document } else { Some(None) };
    }
    let first_line: Option<&[u8]> = split_line(text).map(|it| it.0).or(is_all.then_some(text));
    let first_line: &[u8] = first_line?.trim_ascii_end();
    let is_lines = || {
        matches!(
            ending(json::without_nan(&String::from_utf8_lossy(first_line)).as_bytes()),
            Ending::At(_)
        )
    };
    if !is_array {
        let is_broken_early = |place: usize| {
            first_line.len() > 1
                && count_lines(&text[..place]) <= 1
                && !lines(text).nth(1).is_some_and(|it| it.starts_with(b" "))
        };
        return match ending(text) {
            _ if is_lines() => Some(Some(Kind::JsonLines)),
            Ending::Broken(_) if lines(text).nth(1).is_none() => document.filter(|_| is_all),
            Ending::Broken(place) if is_broken_early(place) => Some(Some(Kind::JsonLines)),
            Ending::NotYet if !is_all && count_lines(text) < 2 => None,
            _ => document,
        };
    }
    // Source code lists rows as JSON does, and reads as text with whatever stands around them.
    let is_row: bool = first_line.len() < 8 * crate::cells::SIDE
        && first_line.iter().filter(|it| **it == b',').count()
            < crate::cells::SIDE - 1 + usize::from(first_line.ends_with(b",")) * 2
        && first_line.iter().any(u8::is_ascii_alphanumeric)
        && !first_line.contains(&b'"');
    match ending(text) {
        _ if is_row => Some(None),
        Ending::At(end) if end < first_line.len() && !first_line[end..].starts_with(b"[") => {
            Some(None)
        }
        _ if is_lines() => Some(Some(Kind::JsonLines)),
        Ending::NotYet if !is_all => None,
        Ending::Broken(place)
            if place > first_line.len()
                || first_line.contains(&b'\'')
                || first_line.len() < 64
                || !first_line.contains(&b',')
                || first_line.windows(4).any(|it| it == b"None") =>
        {
            Some(None)
        }
        _ => document,
    }
}
