//! The part of reading that must see a source in order.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use numplace_core::{GeometryError, Puzzle, Size};

use crate::boards::{Boards, Done};
use crate::cells::{self, count_lines};
use crate::chunks::{Chunk, Chunks, Kind};
use crate::draft::{Found, Setting};
use crate::message::{Cause, Malformed, Notice, NoticeKind, Packaging};
use crate::one_line::has_repeat;
use crate::options::{ReadOptions, Sizes};
use crate::pairing::Pairing;
use crate::prose::{self, Watch};
use crate::record::{Entry, ReadError, Records};
use crate::scan::{Item, Title, passed_over};
use crate::symbols::Symbols;
use crate::table::Header;
use crate::{cages, input};

/// How much of a source that gives no puzzle is read again at other sizes.
const HEAD_BYTES: usize = 16 << 10;
const HEAD_ENTRIES: usize = 1000;

/// How a source came to be read, which decides what it means if it has nothing like a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user named the file, so it is malformed even if empty.
    Named,
    /// It is a stream, which is malformed unless it has only comments and empty lines.
    Stream,
    /// It was found in a folder, which may also hold notes and source code. It is rejected.
    Walked,
}

/// Why a file that was found in a folder gives no records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It holds nothing that looks like a puzzle.
    NoPuzzle,
    /// It is an archive or a document that the reader cannot open.
    Unopenable(Packaging),
}

/// Reads a whole source that is in memory.
///
/// # Errors
///
/// If it was [walked](Origin::Walked), and is no file of puzzles.
pub fn read_all(
    bytes: &[u8],
    options: &Arc<ReadOptions>,
    origin: Origin,
) -> Result<Records, Rejection> {
    Assembler::new(options, origin).read_all(bytes)
}

/// Turns the [`Chunks`] of one source into its records.
///
/// This is what [`Reader`](crate::Reader) does, for a program that [scans](Chunk::scan) the chunks
/// on several threads, or that answers the writer of a pipe while it waits.
pub struct Assembler {
    options: Arc<ReadOptions>,
    origin: Origin,
    boards: Boards,
    pairing: Pairing,
    watch: Watch,
    /// The header that holds after the last chunk of a table.
    header: Option<Arc<Header>>,
    /// The start of a source that has given no puzzle yet, until it has been tried at other sizes.
    head: Option<Vec<u8>>,
    list: List,
    /// The last line, and whether it lacks its end.
    last_line: (u64, bool),
    /// The line and the cause of the last damage in a table or JSON.
    last_damage: Option<(u64, Cause)>,
    is_in_line: bool,
    has_text: bool,
    has_content: bool,
}

/// What shows whether a line of text has taken the place of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    /// No title so far, and whether the last line was a puzzle.
    Bare(bool),
    /// Text on this line has followed a puzzle. It is damage if the list goes on.
    Interrupted(u64),
    Titled,
}

impl Assembler {
    /// An assembler for the start of a source.
    pub fn new(options: &Arc<ReadOptions>, origin: Origin) -> Self {
        let sizes: Sizes = options.board_sizes();
        Self {
            options: Arc::clone(options),
            origin,
            boards: Boards::new(sizes, Setting::new(sizes.largest(), options.rules, None)),
            pairing: Pairing::new(options),
            watch: Watch::default(),
            header: None,
            head: Some(Vec::new()),
            list: List::Bare(false),
            last_line: (0, false),
            last_damage: None,
            is_in_line: false,
            has_text: false,
            has_content: false,
        }
    }

    /// Takes the next chunk, and gives the records that no later one can change.
    pub fn push(&mut self, chunk: Chunk) -> Records {
        self.add(chunk);
        let is_long: bool = self.head.as_ref().is_some_and(|head| head.len() >= HEAD_BYTES);
        if is_long || self.pairing.out.len() >= HEAD_ENTRIES {
            self.name_flag(false);
        }
        self.release()
    }

    /// Gives the records that seem finished, since the source is silent and its writer may be
    /// waiting for their results. An answer that matters is still waited for.
    pub fn pause(&mut self) -> Records {
        // A writer that stops in the middle of a line is only slow.
        if !self.is_in_line {
            self.boards.pause();
            self.pass_boards();
            self.pairing.pause();
        }
        if !self.pairing.out.is_empty() {
            self.name_flag(false);
        }
        self.release()
    }

    /// Ends a source that has failed. The records that were finished still count.
    pub fn fail(mut self, error: io::Error) -> Records {
        self.boards.fail();
        self.pass_boards();
        self.pairing.finish();
        self.pairing.out.fail(error);
        self.pairing.out
    }

    /// Ends the source.
    ///
    /// # Errors
    ///
    /// If it was [walked](Origin::Walked), and is no file of puzzles.
    pub fn finish(mut self) -> Result<Records, Rejection> {
        let (lines, is_cut) = self.last_line;
        // The lines are counted only until the first record.
        if self.has_text || self.pairing.out.has_record {
            self.boards.end()
        } else {
            self.boards.end_alone(lines)
        };
        if let Some(last @ &mut Done::Number(line, _)) = self.boards.done.last_mut()
            && (is_cut, line, self.list) == (true, lines, List::Bare(true))
        {
            *last = Done::Other(Found::Damage(Malformed::new(lines, Cause::CutShort), true));
        }
        self.pass_boards();
        self.pairing.finish();
        let out: &Records = &self.pairing.out;
        if out.has_record {
            return Ok(self.pairing.out);
        }
        let is_suspect: bool = out.has_notices();
        self.name_flag(true);
        let mut out: Records = self.pairing.out;
        match (self.origin, self.last_damage) {
            (Origin::Walked, _) if out.has_sure_damage => {}
            (Origin::Walked, Some((_, Cause::Packaged(kind)))) => {
                return Err(Rejection::Unopenable(*kind));
            }
            (Origin::Walked, _) if !self.has_content => {
                let cause = "the file is empty or all NULs, so a puzzle may have been lost";
                out = Records::default();
                out.tell(Notice::new(1, NoticeKind::EmptySource, cause));
            }
            (Origin::Walked, _) if is_suspect => out.clear_entries(),
            (Origin::Walked, _) if self.has_text || !self.boards.has_had_row => {
                return Err(Rejection::NoPuzzle);
            }
            _ if out.has_damage => {}
            (Origin::Stream, _) if !self.has_text => {}
            _ => out.refuse(Malformed::new(1, Cause::NoPuzzle), true),
        }
        Ok(out)
    }

    fn read_all(mut self, bytes: &[u8]) -> Result<Records, Rejection> {
        let chunks = match input::needs_decoding(bytes, self.options.encoding) {
            true => Chunks::new(bytes, &self.options),
            false => Chunks::of_text(bytes.to_vec(), &self.options),
        };
        for chunk in chunks {
            match chunk {
                Ok(chunk) => self.add(chunk),
                Err(error) => return Ok(self.fail(error)),
            }
        }
        self.finish()
    }

    fn add(&mut self, mut chunk: Chunk) {
        // A chunk was scanned in vain if an earlier one has replaced the header.
        if let (Kind::Table(assumed), Some(header)) = (&mut chunk.kind, &self.header)
            && assumed != header
        {
            (*assumed, chunk.scanned) = (Arc::clone(header), None);
        }
        if chunk.scanned.is_none() {
            chunk.scan();
        }
        let Some((scan, header)) = chunk.scanned else { return };
        (self.header, self.is_in_line) = (header.or(self.header.take()), chunk.has_sequel);
        self.has_content =
            self.has_content || chunk.text.iter().any(|it| *it != 0 && !it.is_ascii_whitespace());
        self.boards.room = scan.digits.len() / self.options.board_sizes().largest().cells();
        let (mut items, mut digits) = (scan.items.into_iter(), &scan.digits[..]);
        while let Some((line, item)) = self.boards.take_rows(&mut items, &mut digits) {
            // Plain puzzles are passed on together, as long as only gaps stand between them.
            if !matches!(
                (&item, &self.boards.done[..]),
                (Item::EmptyLine | Item::Comment, [Done::Plain(_)])
            ) {
                self.pass_boards();
            }
            self.add_item(item, line);
        }
        self.pass_boards();
        if !self.pairing.out.has_record {
            let is_cut: bool = chunk.text.last().is_some_and(|it| !b"\r\n".contains(it));
            self.last_line =
                (chunk.line - 1 + count_lines(&chunk.text) + u64::from(is_cut), is_cut);
        } else if chunk.text.last().is_some_and(|it| !b"\r\n".contains(it)) {
            self.last_line = (chunk.line + count_lines(&chunk.text), true);
        }
        match &mut self.head {
            Some(head) if !self.pairing.out.has_record => {
                head.extend(chunk.text.iter().take(HEAD_BYTES))
            }
            head => *head = None,
        }
    }

    fn add_item(&mut self, item: Item, line: u64) {
        match item {
            Item::EmptyLine => self.pairing.add_empty_line(),
            Item::Title(title) => {
                self.list = match self.list {
                    List::Bare(true) if !matches!(title, Title::Answer | Title::Cages) => {
                        List::Interrupted(line)
                    }
                    _ => List::Titled,
                };
                self.has_text = true;
                self.pairing.add_title(line, title);
            }
            Item::Rules(rules) => self.pairing.set_rules(rules),
            Item::Regions(map) => self.pairing.set_regions(map),
            Item::Cages(cages) => self.pairing.add_cages(line, cages),
            Item::OneLine(found) => {
                self.continue_list();
                self.pairing.add(*found, false);
            }
            Item::Plain(run) => {
                self.continue_list();
                self.pairing.add_plain(run, false);
            }
            Item::Records(entries) => self.pairing.add_records(line, entries),
            Item::Damage(damage, is_sure) => {
                // One message does for all the cells of a grid, and for all the lines of binary data.
                let last = self.last_damage.replace((line, damage.cause.clone()));
                let is_same = |(above, cause): (u64, Cause)| {
                    cause == damage.cause && (cause == Cause::CellObjects || above + 3 >= line)
                };
                if !(matches!(
                    damage.cause,
                    Cause::CellObjects | Cause::Encoding(_) | Cause::GridInTable
                ) && last.is_some_and(is_same))
                {
                    self.pairing.finish();
                    self.pairing.out.refuse(damage, is_sure);
                }
            }
            Item::Shape(shape, is_passed_over) => match self.watch.add(line, *shape) {
                Some(first) if is_passed_over => {
                    self.pairing.out.tell(passed_over(first, "the text from here on"))
                }
                first => self.pairing.out.has_sure_damage |= first.is_some(),
            },
            Item::Suspect => self.pairing.out.has_sure_damage = true,
            Item::Notice(notice) => self.pairing.out.tell(notice),
            // The boards have taken all else.
            _ => {}
        }
    }

    fn continue_list(&mut self) {
        if let List::Interrupted(line) = self.list {
            self.pairing.add(Found::Damage(Malformed::new(line, Cause::Text), true), false);
        }
        self.list = if self.list == List::Titled { List::Titled } else { List::Bare(true) };
    }

    fn pass_boards(&mut self) {
        for done in self.boards.done.drain(..) {
            match done {
                Done::Plain(run) => self.pairing.add_plain(run, true),
                Done::Other(found) => self.pairing.add(found, true),
                Done::Number(line, true) if self.list == List::Bare(true) => {
                    let cause =
                        "this line was taken for an id, but may be what is left of a puzzle";
                    self.pairing.out.tell(Notice::new(line, NoticeKind::PassedOver, cause));
                    self.list = List::Titled;
                }
                Done::Number(..) => continue,
            }
            self.list =
                if matches!(self.list, List::Bare(_)) { List::Bare(false) } else { List::Titled };
        }
        self.boards.notices.drain(..).for_each(|notice| self.pairing.out.tell(notice));
    }

    /// The entries that are ready. Damage waits while it may yet be explained better, and in a walk
    /// until the file shows a puzzle.
    fn release(&mut self) -> Records {
        let out: &mut Records = &mut self.pairing.out;
        let is_in_doubt: bool = self.origin == Origin::Walked && !out.has_sure_damage;
        if !out.has_record && (self.head.is_some() || is_in_doubt) {
            Records::default()
        } else {
            out.take()
        }
    }

    /// If the head has boards of another size or alphabet, says so in place of the damage so far.
    /// If the head `is_all` of the source, each of its boards gets that message.
    fn name_flag(&mut self, is_all: bool) {
        let Some(mut head) = self.head.take().filter(|_| !self.pairing.out.has_record) else {
            return;
        };
        let is_all: bool = is_all && head.len() < HEAD_BYTES;
        head.truncate(HEAD_BYTES);
        let out: &mut Records = &mut self.pairing.out;
        // Trying every size takes long, and a folder may be full of notes and source code.
        let is_suspect: bool = out.has_sure_damage || out.has_notices();
        let found: Option<(Cause, Vec<u64>)> = match self.origin {
            _ if !is_suspect && cages::is_whole_killer(&String::from_utf8_lossy(&head)) => {
                Some((Cause::Notation("a killer in another notation"), vec![1]))
            }
            Origin::Walked if !is_suspect && prose::is_mostly_words(&head) => None,
            _ => explain(&head, &self.options, is_all),
        };
        let Some((cause, lines)) = found else { return };
        if !is_all {
            return out.replace_first(Malformed::new(lines[0], cause));
        }
        *out = Records::default();
        lines.into_iter().for_each(|line| out.refuse(Malformed::new(line, cause.clone()), true));
    }
}

/// The size or the alphabet at which `head` is all boards, and the lines of those.
fn explain(head: &[u8], options: &ReadOptions, is_all: bool) -> Option<(Cause, Vec<u64>)> {
    let boards = |sizes: Size, symbols: Option<Symbols>| {
        let options = ReadOptions {
            sizes: sizes.into(),
            symbols,
            rules: None,
            encoding: None,
            ..options.clone()
        };
        let assembler =
            Assembler { head: None, ..Assembler::new(&Arc::new(options), Origin::Stream) };
        let (mut entries, _) = assembler.read_all(head).ok()?.into_parts();
        // The last board of a head only seems to be damaged.
        entries.pop_if(|last| !is_all && last.is_err());
        entries.retain(
            |entry| !matches!(entry, Err(ReadError::Malformed(it)) if it.cause == Cause::Text),
        );
        let line = |entry: &Entry| match entry {
            // A board with no clue shows no symbols.
            Ok(record) if symbols.is_some() && record.puzzle.givens().clues() == 0 => None,
            Ok(record) => Some(record.line).filter(|_| shows_size(&record.puzzle)),
            // A board of a prime size needs a map, but has been read.
            Err(ReadError::Malformed(Malformed {
                line,
                cause: Cause::Geometry(GeometryError::NoBoxes(_)),
                ..
            })) => Some(*line),
            Err(_) => None,
        };
        let lines: Vec<u64> = entries.iter().filter_map(line).collect();
        (!lines.is_empty() && 4 * lines.len() > 3 * entries.len()).then_some(lines)
    };
    let sizes = || (Size::MIN.side()..=Size::MAX.side()).rev().filter_map(Size::new);
    let by_size = sizes()
        .filter(|&size| options.symbols.is_some() || options.sizes.with_side(size.side()).is_none())
        .find_map(|size| Some((Cause::OtherSize(size.side()), boards(size, None)?)));
    let by_symbols = || {
        let alphabets = ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"];
        let mut all = (sizes().flat_map(|size| alphabets.map(|it| it[..size.side()].parse().ok())))
            .chain([capitals(head).parse::<Symbols>().ok()])
            .flatten();
        all.find_map(|symbols| {
            Some((Cause::OtherSymbols(symbols), boards(symbols.size(), Some(symbols))?))
        })
    };
    by_size.or_else(by_symbols).or_else(|| too_large(head))
}

/// The different capitals of the lines that have no small letter, as in a Sudoku of a word.
fn capitals(text: &[u8]) -> String {
    let rows = cells::lines(text).filter(|line| !line.iter().any(u8::is_ascii_lowercase));
    let letters: BTreeSet<u8> = rows.flatten().copied().filter(u8::is_ascii_uppercase).collect();
    letters.into_iter().map(char::from).collect()
}

/// Whether `puzzle` could hardly have been read at a wrong size. Stray cages fit any larger board.
fn shows_size(puzzle: &Puzzle) -> bool {
    match (puzzle.givens().clues(), puzzle.geometry().cages()) {
        (0, Some(cages)) => cages::filled_size(cages).is_some(),
        (0, None) => !puzzle.rules().is_plain(),
        _ => !has_repeat(puzzle.givens()),
    }
}

/// The size of a board above the largest, if `head` starts with its rows or with all its cells.
fn too_large(head: &[u8]) -> Option<(Cause, Vec<u64>)> {
    let text = String::from_utf8_lossy(head);
    let cells = |line: &str| {
        let words: usize = line.split([' ', '|', '\t']).filter(|it| !it.is_empty()).count();
        let fields: usize = line.trim_end_matches(['[', ']', ';']).split([',', ';', '\t']).count();
        let is_spaced: bool = line.split([' ', '|', '\t']).all(|word| word.len() <= 2);
        if fields > Size::MAX.side() {
            fields
        } else if is_spaced {
            words
        } else {
            line.trim().replace('|', "").len()
        }
    };
    let rows = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(char::is_alphanumeric) && !line.starts_with('#'));
    let rows: Vec<(u64, usize)> = rows.map(|(at, line)| (at, cells(line))).collect();
    let (side, line) = [20, 25, 36].into_iter().find_map(|side: usize| {
        let first = rows.iter().find(|it| it.1 == side * side || it.1 == side)?;
        (first.1 > side || rows.iter().filter(|it| it.1 == side).count() + 2 >= side)
            .then_some((side, first.0))
    })?;
    (!prose::is_mostly_words(head) && !prose::is_prose(&text))
        .then(|| (Cause::OtherSize(side), vec![line]))
}
