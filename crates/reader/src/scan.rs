//! What is made of a chunk by itself, on any thread.

use numplace_core::Rules;

use crate::draft::Found;
use crate::message::{Cause, Malformed, Notice, NoticeKind};
use crate::prose::Shape;
use crate::record::{Entry, Run};
use crate::row::Row;
use crate::stencil::Style;

/// A line, or several that are records.
pub(crate) enum Item {
    EmptyLine,
    /// A comment that starts with `#` or `//`.
    Comment,
    Border(Border),
    Row(Row),
    /// So many rows of one stencil, whose digits are the next of the scan's `digits`.
    Rows(usize, Style),
    /// The same for so many whole boards of rows, each with an empty line after it.
    Paragraphs(usize, Style),
    Title(Title),
    /// `; rules: …` and `; regions: …`, which belong to the next puzzle.
    Rules(Result<Rules, Box<str>>),
    Regions(Box<str>),
    Cages(Result<String, Cause>),
    /// A board or damage on one line of text.
    OneLine(Box<Found>),
    /// Plain puzzles, each on one line of text.
    Plain(Run),
    /// Rows of a table or JSON values, which nothing around them can change. All are `Ok`.
    Records(Vec<Entry>),
    /// Damage there, and whether hardly anything but a puzzle looks like it.
    Damage(Malformed, bool),
    /// A line that could be a row of some board, and whether it was passed over or is damage.
    Shape(Box<Shape>, bool),
    /// Damage above, or text that was not read, looks like a board.
    Suspect,
    Notice(Notice),
}

/// What a title announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Title {
    Answer,
    Cages,
    /// Little but cells such as `r1c1`, or a number and a colon. Among cages, these are damaged ones.
    Cells,
    Sum,
    Other,
}

/// A line of frame characters.
pub(crate) enum Border {
    /// Whether it is drawn with `=`, as between the bands of a frame that rules every row.
    Solid { is_heavy: bool },
    /// The rule under the header of a Markdown table.
    Markdown,
    /// It has gaps, as the walls of a jigsaw have.
    Wall(Vec<u8>),
}

/// The items of a chunk, each after its line.
#[derive(Default)]
pub(crate) struct Scan {
    pub(crate) items: Vec<(u64, Item)>,
    pub(crate) digits: Vec<u8>,
    /// About how many records are to come, so that their list need not grow.
    pub(crate) room: usize,
}

impl Scan {
    #[inline]
    pub(crate) fn push(&mut self, line: u64, item: Item) {
        self.items.push((line, item));
    }

    /// The records of a table or of JSON at the end, which start on `line` if there are none yet.
    #[inline]
    pub(crate) fn records(&mut self, line: u64) -> &mut Vec<Entry> {
        if !matches!(self.items.last(), Some((_, Item::Records(_)))) {
            let entries: Vec<Entry> = Vec::with_capacity(std::mem::take(&mut self.room));
            self.push(line, Item::Records(entries));
        }
        match self.items.last_mut() {
            Some((_, Item::Records(entries))) => entries,
            _ => unreachable!("they have just been added"),
        }
    }

    /// Adds to the plain puzzles of text at the end, which start on `line` if there are none yet.
    #[inline(always)]
    pub(crate) fn add_plain(&mut self, line: u64, add: impl FnOnce(&mut Run)) {
        if let Some((_, Item::Plain(run))) = self.items.last_mut() {
            return add(run);
        }
        let mut run = Run::with_room(std::mem::take(&mut self.room));
        add(&mut run);
        self.push(line, Item::Plain(run));
    }

    pub(crate) fn refuse(&mut self, line: u64, cause: Cause, is_sure: bool) {
        self.push(line, Item::Damage(Malformed::new(line, cause), is_sure));
    }

    /// Tells the user that `place`, such as "this comment", seems to hold a puzzle.
    pub(crate) fn tell(&mut self, line: u64, place: &str) {
        self.push(line, Item::Notice(passed_over(line, place)));
    }
}

pub(crate) fn passed_over(line: u64, place: &str) -> Notice {
    let cause: String = format!("{place} seems to hold a puzzle, which was not read");
    Notice::new(line, NoticeKind::PassedOver, cause)
}
