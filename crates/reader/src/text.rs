//! Judging each line of text by itself.
//!
//! In this order, a line is a gap, a row, a border, a cage, puzzles, a trimmed row, damage or a
//! title.

use numplace_core::{Rules, Size};

use crate::cells::{Alphabet, FOREIGN_LETTER, SIDE, fold, fold_character, split_line};
use crate::draft::{Draft, Found, Setting, read_rules};
use crate::message::{Cause, Malformed};
use crate::options::{InputFormat, ReadOptions};
use crate::plain::{add_grids, after_line_end, plain_board, split_line_of_plain, unrolled};
use crate::prose::{self, Shape};
use crate::record::Record;
use crate::row::{self, Body, Doubt, Layout, Row};
use crate::scan::{Border, Item, Scan, Title};
use crate::stencil::Stencil;
use crate::{cages, names, one_line};

/// With less text than this to come, a stencil is not worth making.
const WORTH_A_STENCIL: usize = 256;

/// A date with its time and zone. Beside a date, even the smallest board makes a longer line.
const LONGEST_DATE: usize = 25;

/// Judges the lines of `text`, of which the first has the number `line`.
pub(crate) fn scan(mut text: &[u8], line: u64, options: &ReadOptions, alphabet: &Alphabet) -> Scan {
    use InputFormat::*;
    let size: Size = alphabet.sizes.largest();
    let mut judge = Judge {
        options,
        alphabet,
        line,
        scan: Scan { room: text.len() / (size.cells() + 1), ..Scan::default() },
        found: Vec::new(),
        stencil: Stencil::usual(options.format, alphabet),
        digits: 0,
    };
    let setting: Option<Setting> = Setting::new(size, options.rules, None)
        .filter(|_| alphabet.is_usual && !matches!(options.format, Numplace | Grid));
    let mut border: Option<(&[u8], bool)> = None;
    loop {
        text = judge.like_rows(text);
        if let Some(rest) = after_line_end(text) {
            judge.push(Item::EmptyLine);
            (text, judge.line) = (rest, judge.line + 1);
            continue;
        }
        let Some((line, rest)) = split_line(text).or((!text.is_empty()).then_some((text, &[])))
        else {
            return judge.scan;
        };
        if let [b';', comment @ ..] = line
            && prose::is_a_few_words(comment)
        {
            (text, judge.line) = (rest, judge.line + 1);
            continue;
        }
        if let Some(setting) = setting.as_ref().filter(|_| line.len() >= size.cells())
            && let Some(rest) = unrolled(
                size,
                #[inline(always)]
                |size| judge.plain_lines(text, size, setting),
            )
        {
            text = rest;
            continue;
        }
        let before: usize = judge.scan.items.len();
        match border {
            Some((last, is_heavy)) if last == line => {
                judge.push(Item::Border(Border::Solid { is_heavy }));
            }
            _ => judge.judge(line),
        }
        match &judge.scan.items[before..] {
            &[(_, Item::Border(Border::Solid { is_heavy }))] => border = Some((line, is_heavy)),
            [(_, Item::Row(row))] if rest.len() >= WORTH_A_STENCIL => {
                judge.stencil = Stencil::of(line, row, alphabet).or(judge.stencil.take());
            }
            _ => {}
        }
        (text, judge.line) = (rest, judge.line + 1);
    }
}

struct Judge<'a> {
    options: &'a ReadOptions,
    alphabet: &'a Alphabet,
    line: u64,
    scan: Scan,
    /// A list for the boards of each line in turn.
    found: Vec<Found>,
    /// How the last row was written.
    stencil: Option<Stencil>,
    /// How many of the scan's digits are filled in.
    digits: usize,
}

impl Judge<'_> {
    /// The short cut for lines with a plain puzzle each. Returns what follows them, if there are any.
    #[inline(always)]
    fn plain_lines<'t>(
        &mut self,
        text: &'t [u8],
        size: Size,
        setting: &Setting,
    ) -> Option<&'t [u8]> {
        split_line_of_plain(text, size)?;
        let (mut text, mut line) = (text, self.line);
        self.scan.add_plain(
            line,
            #[inline(always)]
            |run| loop {
                let (count, length): (usize, usize) = match text.get(81) {
                    Some(b'\n') if size == Size::NINE => {
                        (add_grids::<82>(text, line, setting, run), 82)
                    }
                    Some(b'\r') if size == Size::NINE => {
                        (add_grids::<83>(text, line, setting, run), 83)
                    }
                    _ => (0, 0),
                };
                (text, line) = (&text[count * length..], line + count as u64);
                let Some((cells, rest)) = split_line_of_plain(text, size) else { break };
                run.push(setting.of_board(line, plain_board(cells, size)));
                (text, line) = (rest, line + 1);
            },
        );
        self.line = line;
        Some(text)
    }

    /// The short cut for rows that are written like the last one. Returns what follows them.
    #[inline(always)]
    fn like_rows<'t>(&mut self, mut text: &'t [u8]) -> &'t [u8] {
        let (Some(stencil), digits) = (&self.stencil, &mut self.scan.digits) else { return text };
        if digits.is_empty() {
            if !stencil.fits(text, self.alphabet) {
                return text;
            }
            // A row has at least as many bytes as cells.
            digits.resize(text.len() + SIDE, 0);
        }
        let (style, side, first) = (stencil.style, stencil.style.size.side(), self.line);
        let mut paragraphs: usize = 0;
        let count: usize = loop {
            let (count, rest) = stencil.read(text, self.alphabet, &mut digits[self.digits..]);
            (text, self.digits) = (rest, self.digits + count * side);
            match after_line_end(rest).filter(|_| count == side) {
                Some(next) => (text, paragraphs) = (next, paragraphs + 1),
                None => break count,
            }
        };
        self.line += (paragraphs * (side + 1)) as u64;
        if paragraphs > 0 {
            self.scan.push(first, Item::Paragraphs(paragraphs, style));
        }
        if count > 0 {
            self.push(Item::Rows(count, style));
        }
        self.line += count as u64;
        text
    }

    #[inline(always)]
    fn push(&mut self, item: Item) {
        self.scan.push(self.line, item);
    }

    fn refuse(&mut self, cause: Cause, is_sure: bool) {
        self.push(Item::OneLine(Box::new(Found::Damage(
            Malformed::new(self.line, cause),
            is_sure,
        ))));
    }

    fn judge(&mut self, raw: &[u8]) {
        let (folded, alphabet, format) = (fold(raw), self.alphabet, self.options.format);
        let text: &[u8] = &folded;
        match text.trim_ascii_start() {
            [] if text.len() < alphabet.sizes.smallest().side() - 1 => {
                return self.push(Item::EmptyLine);
            }
            [b'#', ..] | [b'/', b'/', ..] => return self.comment(raw, text),
            [b';', rest @ ..] if text[0] == b';' && !rest.contains(&b';') => {
                return self.comment(raw, text);
            }
            _ => {}
        }
        let mut body = Body::of(text);
        let row: Option<Row> = match format {
            InputFormat::Line => None,
            InputFormat::Numplace => body.by_character(alphabet).or_else(|| body.trimmed(alphabet)),
            InputFormat::Csv => {
                body.row(alphabet).filter(|it| matches!(it.layout, Layout::Delimited { .. }))
            }
            _ => body.row(alphabet),
        };
        if let Some(mut row) = row.filter(|row| !is_no_row(row, &body, text, alphabet)) {
            if format == InputFormat::Numplace && row.doubt != Doubt::Comment {
                row.doubt = Doubt::None;
            }
            self.push(Item::Row(row));
            return self.pass_over_comment(body.comment);
        }
        if text.trim_ascii().is_empty() {
            // It may be a row that has lost its only clue.
            let row: Option<Row> = body.trimmed(alphabet).filter(|_| format == InputFormat::Auto);
            return self.push(row.map_or(Item::EmptyLine, Item::Row));
        }
        if text.trim_ascii_start()[0] == b';' && text.iter().filter(|&&it| it == b';').count() < 3 {
            return self.comment(raw, text);
        }
        if let Some(cause) = undecodable(raw, body.text, alphabet) {
            return self.push(Item::Damage(Malformed::new(self.line, cause), true));
        }
        if format == InputFormat::Numplace {
            return match text.trim_ascii_start()[0] {
                b';' => self.comment(raw, text),
                _ => self.damaged_row(raw, body.damage(alphabet).unwrap_or(Cause::Text)),
            };
        }
        if let Some(border) = border(text, alphabet) {
            return self.push(Item::Border(border));
        }
        self.judge_content(raw, text, &body);
    }

    /// Judges a line that is no gap, whole row or border.
    fn judge_content(&mut self, raw: &[u8], text: &[u8], body: &Body<'_>) {
        let (alphabet, format) = (self.alphabet, self.options.format);
        let (has_rows, has_lines) = (format != InputFormat::Line, format != InputFormat::Grid);
        let is_comment: bool = text.trim_ascii_start()[0] == b';';
        if cages::start(text.trim_ascii_start()) == Some(0) {
            // A semicolon parts two cages, or starts a comment.
            let is_comment: bool = cages::start(body.comment.trim_ascii_start()) != Some(0);
            return self.cages(if is_comment { body.text } else { text });
        }
        let first_word: Option<usize> =
            text.iter().take(40).position(|&byte| alphabet.is_letter(byte));
        let has_letters: bool = first_word.is_some() && !is_comment;
        let announces: bool =
            has_letters && names::starts_with_answer(&String::from_utf8_lossy(raw));
        if announces {
            self.push(Item::Title(Title::Answer));
            // The first row may share the title's line.
            let label: usize =
                text.iter().position(|&byte| byte == b':').map_or(text.len(), |at| at + 1);
            if let Some(row) = Body::of(text[label..].trim_ascii())
                .row(alphabet)
                .filter(|it| it.doubt == Doubt::None)
            {
                return self.push(Item::Row(row));
            }
        }
        if has_rows
            && !is_comment
            && let Some(row) = row::pencil_marks(body.text, alphabet)
        {
            return self.push(Item::Row(row));
        }
        if has_letters && text.len() > 11 && names::has_variant_field(text) {
            return self.refuse(Cause::JoinedKinds, false);
        }
        let is_title: bool = announces || is_numeric_title(body.text);
        let is_only_date: bool = is_title && !announces && text.len() <= LONGEST_DATE;
        if has_lines
            && !is_only_date
            && (!is_comment || text.len() >= 2 * alphabet.sizes.smallest().cells())
            && self.one_line(raw, text)
        {
            return;
        }
        if has_rows && !is_title {
            if let Some(row) = body.trimmed(alphabet).or_else(|| body.labels(alphabet)) {
                self.push(Item::Row(row));
                return self.pass_over_comment(body.comment);
            }
            let uncommented: &[u8] = &text[..text.len() - body.comment.len()];
            if cages::may_be_cage(&String::from_utf8_lossy(uncommented)) {
                return self.cages(body.text);
            }
            if let Some(cause) = body.damage(alphabet) {
                return self.damaged_row(raw, cause);
            }
        }
        if is_comment {
            self.comment(raw, text);
        } else if !has_rows {
            self.refuse(body.damage(alphabet).unwrap_or(Cause::Text), false);
        } else {
            if !announces {
                self.push(Item::Title(title(&String::from_utf8_lossy(body.text))));
            }
            self.pass_over(raw, "this text");
        }
    }

    /// Returns whether the line has boards, or damage that is too long for a row.
    fn one_line(&mut self, raw: &[u8], text: &[u8]) -> bool {
        let mut all: Vec<Found> = std::mem::take(&mut self.found);
        let comment: &[u8] = one_line::read(text, self.alphabet, &mut all);
        let has_any: bool = !all.is_empty();
        let is_alone: bool = !all.iter().any(|found| matches!(found, Found::Map(..)));
        for mut found in all.drain(..) {
            match &mut found {
                Found::Board(Draft { line, .. }) | Found::Map(line, _) => *line = self.line,
                Found::Damage(damage, is_sure) => {
                    // In a sentence or a formula, a large number is just that.
                    *is_sure &=
                        damage.cause != Cause::Scientific || !text.trim_ascii().contains(&b' ');
                    *damage = Malformed::new(self.line, named(damage.cause.clone(), raw))
                }
            }
            let setting: Option<Setting> = match &found {
                Found::Board(draft) if is_alone && draft.is_plain() => {
                    Setting::new(draft.size(), self.options.rules, None)
                }
                _ => None,
            };
            match (found, setting) {
                (Found::Board(draft), Some(setting)) => {
                    let record = Record {
                        answer: draft.answer,
                        ..setting.of_board(self.line, draft.givens)
                    };
                    self.scan.add_plain(self.line, |run| run.push(record));
                }
                (found, _) => self.push(Item::OneLine(Box::new(found))),
            }
        }
        self.found = all;
        self.pass_over_comment(comment);
        has_any
    }

    fn cages(&mut self, text: &[u8]) {
        let size = self.alphabet.sizes.largest();
        self.push(Item::Cages(cages::checked(&String::from_utf8_lossy(text), size)));
    }

    fn damaged_row(&mut self, raw: &[u8], cause: Cause) {
        let text: &str = &String::from_utf8_lossy(raw);
        match named(cause, raw) {
            cause @ (Cause::Cells(..) | Cause::UnevenGroups) => {
                self.refuse(cause, prose::has_run(text))
            }
            cause
                if prose::has_run(text)
                    && raw.len() > 4 * self.alphabet.sizes.largest().side()
                    && Shape::of(text).is_none() =>
            {
                self.refuse(cause, true);
            }
            cause => {
                self.push(Item::Row(Row::damaged(cause)));
                if prose::has_run(text) {
                    self.push(Item::Suspect);
                }
            }
        }
        if let Some(shape) = Shape::of(text) {
            self.push(Item::Shape(Box::new(shape), false));
        }
    }

    fn comment(&mut self, raw: &[u8], text: &[u8]) {
        let mark: u8 = text.trim_ascii_start()[0];
        let content: &str = &String::from_utf8_lossy(text);
        let content: &str = content.trim_start_matches([' ', '\t', ';', '#', '/']).trim_end();
        let (name, value) = content.split_once(':').unwrap_or(("", content));
        let is_name = |wanted: &str| name.trim_end().eq_ignore_ascii_case(wanted);
        // A sentence after `# Rules:` is for people.
        let is_names: bool = mark == b';' || read_rules(value.trim()).is_ok();
        if is_name(names::RULES) && is_names && !value.is_empty() {
            self.push(Item::Rules(read_rules(value.trim())));
        } else if is_name(names::REGIONS) && value.len() >= self.alphabet.sizes.smallest().cells() {
            self.push(Item::Regions(value.trim().into()));
        } else if let (b'#', Ok(rules)) = (mark, content.parse::<Rules>())
            && (rules.name() == content && !rules.is_plain())
        {
            // Version 0.1 wrote the rules so, above each grid.
            self.push(Item::Rules(Ok(rules)));
        } else {
            if mark != b';' {
                self.push(Item::Comment);
            }
            self.pass_over(raw, "this comment");
        }
    }

    #[inline]
    fn pass_over_comment(&mut self, comment: &[u8]) {
        if prose::has_run_in_bytes(comment) {
            self.scan.tell(self.line, "this comment");
        }
    }

    fn pass_over(&mut self, raw: &[u8], place: &str) {
        if prose::is_a_few_words(raw) {
            return;
        }
        let text: &str = &String::from_utf8_lossy(raw);
        if !prose::is_prose(text) || cages::is_in(text) {
            self.scan.tell(self.line, place);
        } else if let Some(shape) = Shape::of(text) {
            self.push(Item::Shape(Box::new(shape), true));
        }
    }
}

/// What `text` is, as a title that announces no answer.
fn title(text: &str) -> Title {
    let is_sum = |(sum, cells): (&str, &str)| {
        sum.trim().parse::<u8>().is_ok() && cells.split_whitespace().all(|it| it.starts_with('r'))
    };
    match text {
        _ if names::starts_with_cages(text) => Title::Cages,
        _ if cages::is_mostly_cells(text) => Title::Cells,
        _ if text.split_once(':').is_some_and(is_sum) => Title::Sum,
        _ => Title::Other,
    }
}

/// Whether a line that splits as a row is something else all the same.
#[inline]
fn is_no_row(row: &Row, body: &Body<'_>, text: &[u8], alphabet: &Alphabet) -> bool {
    // An id of nine digits, as in `123456789;..3.2.6…`.
    let is_id = || {
        let cells: usize =
            body.comment.iter().take_while(|&&it| it != b' ' && alphabet.is_cell(it)).count();
        body.text.iter().all(u8::is_ascii_digit) && cells >= alphabet.sizes.smallest().cells()
    };
    (text.len() == 10 && is_numeric_title(text))
        || (!body.comment.is_empty() && is_id())
        || (row.doubt == Doubt::Blank && matches!(border(text, alphabet), Some(Border::Markdown)))
}

/// Whether `text` is a title of digits: a date such as `2024-03-01`, a time, a size such as `9 9`,
/// or `1.`.
fn is_numeric_title(text: &[u8]) -> bool {
    let text: &str = str::from_utf8(text).unwrap_or_default();
    let parts = text.split([' ', 'T', ',']).next().unwrap_or_default().split(['-', '/', '.']);
    let numbers: Option<Vec<u16>> = parts.map(|part| part.parse().ok()).collect();
    let is_date = matches!(
        numbers.as_deref(),
        Some([1900..2100, 1..=12, 1..=31] | [1..=31, 1..=31, 10..100 | 1900..2100])
    );
    let is_size = |(a, b): (&str, &str)| a == b && a.parse::<u8>().is_ok();
    let is_time = |(hour, minute): (&str, &str)| {
        minute.len() == 2 && [hour, minute].iter().all(|it| it.parse::<u8>().is_ok())
    };
    is_date
        || text.split_once(':').is_some_and(is_time)
        || text.split_once([' ', 'x', 'X']).is_some_and(is_size)
        || text
            .strip_suffix(['.', ')'])
            .is_some_and(|it| it.len() <= 3 && it.parse::<u16>().is_ok())
}

fn border(text: &[u8], alphabet: &Alphabet) -> Option<Border> {
    let text: &[u8] = text.trim_ascii_end();
    let is_frame = |byte: &u8| b"-+=|*.:'_~ \t".contains(byte);
    if !text.iter().all(is_frame) || !text.iter().any(|byte| b"-+=|*_~".contains(byte)) {
        return None;
    }
    let columns = || text.trim_ascii().split(|&byte| byte == b'|').filter(|it| !it.is_empty());
    let is_rule = |column: &[u8]| {
        column.contains(&b'-')
            && column.trim_ascii().iter().all(|it| b"-:".contains(it))
            && column != b" - "
    };
    Some(match columns().count() {
        count if alphabet.sizes.with_side(count).is_some() && columns().all(is_rule) => {
            Border::Markdown
        }
        _ if text.trim_ascii().contains(&b' ') => {
            Border::Wall(text.iter().map(|&it| if it == b'=' { b'-' } else { it }).collect())
        }
        _ => Border::Solid { is_heavy: text.contains(&b'=') },
    })
}

/// `cause`, with the character that a stray was before it was folded.
fn named(cause: Cause, raw: &[u8]) -> Cause {
    let Cause::Stray('\u{80}'..) = cause else { return cause };
    match String::from_utf8_lossy(raw).chars().filter_map(fold_character).find(|it| !it.is_ascii())
    {
        Some(char::REPLACEMENT_CHARACTER) => Cause::Encoding("these cells are not UTF-8"),
        stray => stray.map_or(cause, Cause::Stray),
    }
}

/// Why the line `raw`, whose `body` is folded, needs another encoding, if it could be cells.
fn undecodable(raw: &[u8], body: &[u8], alphabet: &Alphabet) -> Option<Cause> {
    if body.contains(&0) {
        return Some(Cause::Encoding("the line has NUL bytes, as UTF-16 has"));
    }
    if raw.is_ascii() {
        return None;
    }
    if let Ok(text) = str::from_utf8(raw) {
        // Read as UTF-16, two characters of 8-bit text become one.
        let is_pair = |it: char| {
            u16::try_from(it).is_ok_and(|it| {
                it.to_be_bytes().iter().all(|byte| b"0123456789.,;-| \r\n".contains(byte))
            })
        };
        let is_joined: bool = text.split(|it| !is_pair(it)).any(|run| run.chars().count() >= 8);
        return is_joined.then_some(Cause::Encoding("8-bit text seems to follow UTF-16"));
    }
    // Shift_JIS and EUC-JP write full-width digits and signs as two bytes, in these ranges.
    let (mut rest, mut digits, mut cells) = (raw, 0, 0);
    while !matches!(rest, [] | [b';' | b'#', ..] | [0x81, 0x47, ..] | [0xa1, 0xa8, ..]) {
        let (length, is_digit) = match *rest {
            [0x82, 0x4f..=0x58, ..] | [0xa3, 0xb0..=0xb9, ..] => (2, true),
            [0x81 | 0x84 | 0xa1 | 0xa2 | 0xa8, _, ..] => (2, false),
            [byte, ..] if byte < FOREIGN_LETTER && !alphabet.is_letter(byte) => {
                (1, alphabet.is_digit(byte))
            }
            _ => return None,
        };
        (rest, digits, cells) = (&rest[length..], digits + usize::from(is_digit), cells + 1);
    }
    (digits > 0 && cells >= alphabet.sizes.smallest().side())
        .then_some(Cause::Encoding("these cells are not UTF-8"))
}
