//! Joining rows into boards.
//!
//! Rows between gaps are a paragraph. A board leaves when as many rows again have followed it, or
//! when its paragraph ends, since only then is it known that no row is missing or extra.

use std::ops::Range;
use std::vec::IntoIter;

use numplace_core::{Board, Grid, Size};

use crate::cells::SIDE;
use crate::cells::written::{BLANK, SPACE};
use crate::draft::{Found, Setting};
use crate::grid;
use crate::message::{Cause, Malformed, Notice, NoticeKind};
use crate::options::Sizes;
use crate::plain::{may_be_map, unrolled};
use crate::record::Run;
use crate::row::{Doubt, Layout, Row, are_of_board};
use crate::scan::{Border, Item};
use crate::stencil::Style;

/// How many boards are looked at to tell separators from blank rows.
const WINDOW: usize = 24;

/// The most separators between two boards.
const MOST_SEPARATORS: usize = 3;

/// So many separators in their places are no chance, even if they could all be rows.
const TELLING_SEPARATORS: usize = 8;

/// Where lines that look like rows stand among the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rhythm {
    /// How many stand between two boards.
    spacing: usize,
    /// Within a board, one follows this many rows. Mostly that is all of them.
    band: usize,
}

impl Rhythm {
    /// The lines from one board's first row to the next one's.
    fn period(self, side: usize) -> usize {
        side + side / self.band - 1 + self.spacing
    }

    fn is_row(self, at: usize, side: usize) -> bool {
        let place: usize = at % self.period(side);
        place + self.spacing < self.period(side) && place % (self.band + 1) < self.band
    }
}

pub(crate) enum Done {
    Plain(Run),
    Other(Found),
    /// A number that was no row, on this line, and whether it is too long for a count.
    Number(u64, bool),
}

pub(crate) struct Boards {
    /// What is finished, in order.
    pub(crate) done: Vec<Done>,
    /// About how many plain puzzles are to come, so that their list need not grow.
    pub(crate) room: usize,
    pub(crate) notices: Vec<Notice>,
    /// Whether there has been a whole row that could be nothing else.
    pub(crate) has_had_row: bool,
    /// That of plain puzzles, if they are to become records at once.
    setting: Option<Setting>,
    size: Size,
    rows: Vec<Row>,
    /// How many of the rows belong to earlier paragraphs, which were unfinished.
    earlier: usize,
    has_doubt: bool,
    /// The line of the first board that has left this paragraph.
    since: Option<u64>,
    /// The same for the first board that gaps have parted into bands, where a band may be lost.
    banded_since: Option<u64>,
    /// It is known once a window has shown it.
    rhythm: Option<Rhythm>,
    /// What stands between the last row and the next.
    border: Option<Border>,
    /// How many borders with gaps have come since the last row or text.
    walls: usize,
    is_after_gap: bool,
    is_in_markdown: bool,
}

impl Boards {
    pub(crate) fn new(sizes: Sizes, setting: Option<Setting>) -> Self {
        Self {
            room: 0,
            setting,
            done: Vec::new(),
            notices: Vec::new(),
            has_had_row: false,
            size: sizes.largest(),
            rows: Vec::new(),
            earlier: 0,
            has_doubt: false,
            since: None,
            banded_since: None,
            rhythm: None,
            border: None,
            walls: 0,
            is_after_gap: false,
            is_in_markdown: false,
        }
    }

    /// Takes what the next of `items` mean for the rows, and gives the first that means more than
    /// that. `digits` are the rest of the scan's.
    #[inline(always)]
    pub(crate) fn take_rows(
        &mut self,
        items: &mut IntoIter<(u64, Item)>,
        digits: &mut &[u8],
    ) -> Option<(u64, Item)> {
        loop {
            if let Some(count) = self.take_plain_board(items.as_slice(), digits) {
                items.nth(count - 1);
                // A record ends any list of cages, which is all that an empty line means elsewhere.
                if let [(_, Item::EmptyLine), ..] = items.as_slice() {
                    self.is_after_gap = items.next().is_some();
                }
                continue;
            }
            let (line, item) = items.next()?;
            match item {
                Item::Row(row) => self.add(row, line),
                Item::Rows(count, style) => {
                    let own: Option<&[u8]> = digits.split_off(..count * style.size.side());
                    self.add_alike(own.unwrap_or_default(), line, style);
                }
                Item::Paragraphs(count, style) => self.add_paragraphs(count, digits, line, style),
                Item::Border(border) => self.add_border(border, line),
                item => {
                    let walls: usize = std::mem::take(&mut self.walls);
                    match item {
                        Item::EmptyLine | Item::Comment => self.gap(),
                        Item::Shape(..) | Item::Suspect | Item::Notice(_) => {}
                        // The empty frame of a killer of another size is nothing but borders.
                        Item::Cages(_) if self.rows.is_empty() && Size::new(walls).is_some() => {
                            let damage = Malformed::new(line, Cause::OtherSize(walls));
                            self.done.push(Done::Other(Found::Damage(damage, true)));
                            self.end();
                        }
                        _ => self.end(),
                    }
                    return Some((line, item));
                }
            }
        }
    }

    /// The short cut for `items` that start with a plain board which nothing later can change.
    /// Returns how many of them it takes.
    #[inline(always)]
    fn take_plain_board(&mut self, items: &[(u64, Item)], digits: &mut &[u8]) -> Option<usize> {
        let (side, mut first) = (self.size.side(), None);
        let (mut rows, mut is_after_border): (usize, bool) = (0, false);
        for (at, (line, item)) in items.iter().enumerate() {
            let is_ended: bool = match *item {
                Item::Border(Border::Solid { .. }) if !is_after_border => {
                    is_after_border = true;
                    continue;
                }
                Item::Rows(count, style)
                    if rows < side && first.get_or_insert((*line, style)).1 == style =>
                {
                    (rows, is_after_border) = (rows + count, false);
                    continue;
                }
                Item::Rows(count, _) if count >= side && !is_after_border => false,
                Item::Border(Border::Solid { .. })
                | Item::EmptyLine
                | Item::Comment
                | Item::Title(_) => true,
                _ => return None,
            };
            let (line, style) = first.filter(|_| rows == side)?;
            self.add_plain(digits, line, style)?;
            self.since.take_if(|_| is_ended);
            return Some(at);
        }
        None
    }

    /// Makes a record of the board that `digits` start with, if it is plain and nothing waits before it.
    #[inline(always)]
    fn add_plain(&mut self, digits: &mut &[u8], line: u64, style: Style) -> Option<()> {
        // A board that waits has enough rows after it now.
        if let [first, ..] = &self.rows[..]
            && (self.rows.len(), self.earlier) == (self.size.side(), 0)
            && !(self.has_doubt || first.is_below_border || self.rhythm.is_some())
        {
            self.leave(self.size.side());
        }
        let is_next: bool = self.rows.is_empty() && self.border.is_none();
        let setting: &Setting = self.setting.as_ref().filter(|_| is_next && style.is_plain())?;
        if !matches!(self.done.last(), Some(Done::Plain(_))) {
            self.done.push(Done::Plain(Run::with_room(std::mem::take(&mut self.room))));
        }
        let Some(Done::Plain(run)) = self.done.last_mut() else { return None };
        *digits = unrolled(
            style.size,
            #[inline(always)]
            |size| {
                let (cells, rest) = digits.split_at_checked(size.cells())?;
                if may_be_map(cells, size, 0) {
                    return None;
                }
                match <&[u8; 81]>::try_from(cells) {
                    Ok(cells) => run.push(setting.of_grid(line, Grid::clamped(*cells))),
                    Err(_) => Board::new(size, cells)
                        .map(|it| run.push(setting.of_board(line, it)))
                        .ok()?,
                }
                Some(rest)
            },
        )?;
        self.since.get_or_insert(line);
        (self.has_had_row, self.is_after_gap) = (true, false);
        Some(())
    }

    fn add_paragraphs(&mut self, count: usize, digits: &mut &[u8], first: u64, style: Style) {
        for line in (first..).step_by(style.size.side() + 1).take(count) {
            if self.add_plain(digits, line, style).is_none() {
                self.add_alike(
                    digits.split_off(..style.size.cells()).unwrap_or_default(),
                    line,
                    style,
                );
            }
            self.gap();
        }
    }

    /// Adds the rows of one `style` that have these `digits`, of which the first is on `line`.
    fn add_alike(&mut self, mut digits: &[u8], mut line: u64, style: Style) {
        let (side, cells) = (style.size.side(), style.size.cells());
        while !digits.is_empty() {
            if digits.len() >= 2 * cells && self.add_plain(&mut digits, line, style).is_some() {
                line += side as u64;
            } else if let Some(row) = digits.split_off(..side) {
                self.add(style.row(line, row), line);
                line += 1;
            }
        }
    }

    #[inline]
    fn add(&mut self, mut row: Row, line: u64) {
        if row.extra.is_some() || row.layout == Layout::Walled {
            self.join_drawing(&mut row);
        }
        self.walls = 0;
        self.has_had_row |= row.doubt == Doubt::None && row.size.is_some();
        let verdict = |other: &Row| is_like(&row, other, self.size.side());
        if row.doubt == Doubt::Number && self.rows.iter().rev().find_map(verdict) == Some(false) {
            return self.end();
        }
        // A blank row may fit several sizes, so any later row overrules it.
        let shows_size: bool =
            !row.is_blank() || (row.doubt == Doubt::None && self.rows.is_empty());
        if let Some(size) = row.size.filter(|&size| size != self.size && shows_size) {
            if self.rows.iter().any(|it| it.size == Some(self.size) && !it.is_blank()) {
                self.end();
            }
            self.size = size;
        }
        (row.line, row.is_below_gap) = (line, std::mem::take(&mut self.is_after_gap));
        if let Some(border) = self.border.take() {
            row.is_below_border = true;
            row.is_below_heavy_border = matches!(border, Border::Solid { is_heavy: true });
            if let Border::Wall(wall) = border {
                row.extra().wall = wall;
            }
        }
        self.has_doubt |= row.doubt != Doubt::None;
        self.rows.push(row);
        let boards: usize = if self.has_doubt { WINDOW } else { 2 };
        if self.rows.len() - self.earlier >= boards * self.size.side() {
            self.leave_window();
        }
    }

    /// Rows that fit a frame and a smaller jigsaw are the jigsaw's if one among them fits only that.
    fn join_drawing(&mut self, row: &mut Row) {
        let as_walled = |row: &Row, size: Option<Size>| {
            let other: Row = row.extra.as_ref()?.as_walled.clone().filter(|it| it.size == size)?;
            let Row { line, is_below_border, is_below_gap, .. } = *row;
            Some(Row { line, is_below_border, is_below_gap, extra: row.extra.clone(), ..other })
        };
        let Some(last) = self.rows.last() else { return };
        if last.layout == Layout::Walled {
            as_walled(row, last.size).into_iter().for_each(|walled| *row = walled);
        } else if row.layout == Layout::Walled
            && let Some(rows) = self.rows.iter().map(|it| as_walled(it, row.size)).collect()
        {
            (self.rows, self.size) = (rows, row.size.unwrap_or(self.size));
        }
    }

    fn add_border(&mut self, border: Border, line: u64) {
        let (side, count) = (self.size.side(), self.rows.len());
        let above: Option<u32> = self.rows.iter().nth_back(1).map(|row| row.bars);
        let is_header = |row: &mut Row| {
            // `c1` passes for a candidate with a note.
            let is_numbered = || {
                row.digits[..side].iter().copied().eq(1..=side as u8)
                    || row.marks().iter().map(|it| it.0).eq((0..side).map(|at| 1 << at))
            };
            let is_first: bool =
                !row.is_below_border && (count - 1 - self.earlier).is_multiple_of(side);
            row.line + 1 == line
                && (row.is_blank() || (is_first && (is_numbered() || row.damage().is_some())))
                && (is_first
                    || above != Some(row.bars)
                    || self.is_in_markdown && !row.is_below_border)
        };
        let is_markdown = matches!(border, Border::Markdown) && count > self.earlier;
        if is_markdown && self.rows.pop_if(is_header).is_some() {
            self.end();
            self.is_in_markdown = true;
        } else if self.border.is_some() && !self.rows.is_empty() {
            // One frame ends, and the next begins.
            self.gap();
        }
        self.walls += usize::from(matches!(border, Border::Wall(_)));
        self.border = Some(border);
    }

    /// Ends the paragraph. If it is unfinished, the next may join it.
    #[inline]
    fn gap(&mut self) {
        (self.is_after_gap, self.border) = (true, None);
        if self.rows.len() > self.earlier {
            self.end_paragraph();
        } else if self.rows.is_empty() {
            self.since = None;
        }
    }

    /// Ends the paragraph, and joins nothing to it.
    #[inline]
    pub(crate) fn end(&mut self) {
        self.gap();
        if !self.rows.is_empty() {
            self.leave_rest(self.rows.len());
        }
        self.banded_since = None;
    }

    /// Ends a source of exactly as many `lines` as a board has rows, if those are trimmed rows and
    /// empty lines. An empty line is then a blank row.
    pub(crate) fn end_alone(&mut self, lines: u64) {
        let is_trimmed = |row: &Row| {
            matches!(row.layout, Layout::Characters { has_semicolon: false, .. })
                && row.written & BLANK & !SPACE == 0
        };
        if lines == self.size.side() as u64
            && 2 * self.rows.len() > self.size.side()
            && self.rows.iter().all(is_trimmed)
            && self.rows.iter().any(|row| row.size.is_none())
        {
            let blank = Row { digits: Default::default(), size: None, ..self.rows[0].clone() };
            let row = |line: u64| {
                let own: &Row = self.rows.iter().find(|row| row.line == line).unwrap_or(&blank);
                Row { line, is_below_gap: false, doubt: Doubt::None, ..own.clone() }
            };
            (self.rows, self.earlier) = ((1..=lines).map(row).collect(), 0);
        }
        self.end();
    }

    /// The source is silent. Releases the boards that are finished, unless a separator or a wall
    /// may be among their rows.
    pub(crate) fn pause(&mut self) {
        if self.rows.last().is_some_and(|row| row.doubt == Doubt::None) {
            self.drop_unlike();
        }
        let side: usize = self.size.side();
        let is_clear = |board: &[Row]| {
            board.len() == side
                && board[0].doubt == Doubt::None
                && !board.iter().any(|row| {
                    row.layout == Layout::Walled && row.is_blank() && grid::may_be_drawing(board)
                })
        };
        if let Some(length) = grid::drawing_length(&self.rows, self.size) {
            self.leave(length);
        } else if self.rhythm.is_none()
            && self.rows.chunks(side).all(is_clear)
            && (self.earlier == 0 || self.rows.len() == side)
        {
            self.earlier = 0;
            while !self.rows.is_empty() {
                self.leave(side);
            }
        }
    }

    /// The source has failed, which explains any rows left over.
    pub(crate) fn fail(&mut self) {
        self.rows.truncate(self.rows.len() - self.rows.len() % self.size.side());
        self.earlier = self.earlier.min(self.rows.len());
        self.pause();
    }

    #[inline(never)]
    fn end_paragraph(&mut self) {
        let side: usize = self.size.side();
        // pandas numbers the columns of a sheet from 0.
        if (self.earlier, self.rows.len(), self.since) == (0, side + 1, None)
            && matches!(self.rows[0].layout, Layout::Delimited { .. })
            && self.rows[0].digits[..side].iter().copied().eq(0..side as u8)
        {
            self.rows.remove(0);
        }
        self.drop_unlike();
        self.join_or_part();
        while let Some(length) = grid::drawing_length(&self.rows, self.size) {
            self.leave(length);
        }
        let is_open: bool = self.has_doubt && self.rows.len() != side;
        let readings: Vec<Vec<usize>> = if is_open { self.readings() } else { Vec::new() };
        if let [first, second, ..] = &readings[..] {
            let (a, b) = first.iter().zip(second).find(|(a, b)| a != b).unwrap_or((&0, &0));
            let (a, b) = (self.rows[*a.min(b)].line, self.rows[*a.max(b)].line);
            let damage = Malformed::new(self.rows[0].line, Cause::TwoReadings(a, b));
            let is_sure: bool = self.rows.iter().any(|row| row.doubt == Doubt::None);
            self.done.push(Done::Other(Found::Damage(damage, is_sure)));
            self.rows.clear();
        } else if let [only] = &readings[..] {
            let mut places = 0..;
            self.rows.retain(|_| places.next().is_some_and(|at| only.binary_search(&at).is_ok()));
        }
        // The last rows may be bands, which the next paragraph completes.
        let rest: usize = self.rows.len() % side;
        let is_unfinished: bool =
            self.is_bands(rest) || (self.rows.len() < side && self.since.is_none());
        while self.rows.len() >= if is_unfinished || rest == 0 { side } else { 2 * side } {
            self.leave(side);
        }
        if self.rows.is_empty() || !is_unfinished {
            self.leave_rest(self.rows.len());
        }
        (self.earlier, self.is_in_markdown) = (self.rows.len(), false);
    }

    /// Whether `count` rows are whole bands, as they are only if gaps have parted bands before.
    fn is_bands(&self, count: usize) -> bool {
        let has_gap_inside = || self.rows.iter().skip(1).any(|row| row.is_below_gap);
        count > 0
            && count.is_multiple_of(self.band())
            && (self.rows.len() < self.size.side() || has_gap_inside())
    }

    /// Joins the earlier paragraphs to this one, if together they are at most a board, or are
    /// bands. Otherwise they are damage.
    fn join_or_part(&mut self) {
        let (side, later) = (self.size.side(), self.rows.len() - self.earlier);
        // A band with an extra row must not push the last band into the next board.
        let is_joined: bool = self.rows.len()
            <= side + usize::from(self.earlier + 1 < side && later < side)
            || (later < side && self.is_bands(self.earlier) && self.is_bands(later))
            || (self.has_doubt && later < side && self.readings().len() == 1);
        if self.earlier > 0 && !is_joined {
            self.leave_rest(self.earlier);
        }
        self.earlier = 0;
    }

    /// Lets the first half of a long paragraph leave.
    fn leave_window(&mut self) {
        self.drop_unlike();
        self.join_or_part();
        let side: usize = self.size.side();
        if self.has_doubt && self.rhythm.is_none() {
            let fits = |&(lead, rhythm): &(usize, Rhythm)| {
                self.fits(lead, rhythm, 0..lead + TELLING_SEPARATORS * rhythm.period(side))
            };
            let unled = self.rhythms().map(|it| (0, it));
            let led = self.rhythms().flat_map(|it| (1..=it.spacing).map(move |lead| (lead, it)));
            if let Some((lead, rhythm)) = Vec::from_iter(unled.chain(led)).into_iter().find(fits) {
                self.rows.drain(..lead);
                self.rhythm = Some(rhythm);
            }
        }
        let kept: usize = if self.has_doubt { WINDOW / 2 * side } else { 2 * side };
        while self.rows.len() >= kept {
            match self.rhythm {
                Some(rhythm) if self.fits(0, rhythm, 0..rhythm.period(side)) => {
                    let mut places = 0..rhythm.period(side);
                    self.rows.retain(|_| places.next().is_none_or(|at| rhythm.is_row(at, side)));
                }
                Some(_) => {
                    let cause = "the grids are spaced unevenly from here on, so a row may be \
                        missing or extra, and the puzzles may be shifted";
                    let line: u64 = self.rows[0].line;
                    self.notices.push(Notice::new(line, NoticeKind::MayBeShifted, cause));
                    self.rhythm = None;
                }
                None => {}
            }
            self.leave(grid::drawing_length(&self.rows, self.size).unwrap_or(side));
        }
        self.has_doubt = self.rows.iter().any(|row| row.doubt != Doubt::None);
    }

    /// Drops each doubtful line whose nearest certain rows write their blanks in another way.
    fn drop_unlike(&mut self) {
        if !self.has_doubt {
            return;
        }
        let (rows, side) = (&self.rows, self.size.side());
        // Where many rows keep their last spaces and none has lost them, a number is a title.
        let certain =
            || rows.iter().filter(|row| row.doubt == Doubt::None && row.damage().is_none());
        let are_whole: bool = rows.len() > side
            && certain().all(|row| row.size.is_some())
            && 3 * certain().filter(|row| row.digits[side - 1] == 0).count() > side;
        let is_row = |at: usize| {
            let row: &Row = &rows[at];
            match row.doubt {
                Doubt::None => return true,
                Doubt::Number if are_whole && row.digits[side / 2..] == [0; SIDE][side / 2..] => {
                    return false;
                }
                _ => {}
            }
            let verdict = |other: &Row| is_like(row, other, side);
            let above: Option<bool> = rows[..at].iter().rev().take(2 * side).find_map(verdict);
            let below: Option<bool> = rows[at..].iter().take(2 * side).find_map(verdict);
            above.max(below).unwrap_or(true)
        };
        let kept: Vec<bool> = (0..rows.len()).map(is_row).collect();
        self.earlier = kept[..self.earlier].iter().filter(|&&is_kept| is_kept).count();
        let (mut kept, mut is_after_gap) = (kept.into_iter(), false);
        self.rows.retain_mut(|row| {
            row.is_below_gap |= std::mem::take(&mut is_after_gap);
            let is_kept: bool = kept.next() == Some(true);
            is_after_gap = !is_kept && row.is_below_gap;
            is_kept
        });
        self.has_doubt = self.rows.iter().any(|row| row.doubt != Doubt::None);
    }

    /// The ways to make whole boards of the rows by leaving doubtful ones out, each as the places
    /// of the rows that it keeps.
    fn readings(&self) -> Vec<Vec<usize>> {
        let (side, count) = (self.size.side(), self.rows.len());
        let mut readings: Vec<Vec<usize>> = Vec::new();
        for rhythm in self.rhythms() {
            let is_ruled: bool = rhythm.band < side;
            let edge: usize = if is_ruled { rhythm.spacing.min(1) } else { rhythm.spacing };
            let leads: &[usize] = if self.rhythm.is_some() { &[0] } else { &[0, edge] };
            for (&lead, trail) in leads.iter().flat_map(|lead| [(lead, 0), (lead, edge)]) {
                // One board shows no spacing, and one line in it may well be an extra row.
                let is_telling = |rows: &Vec<usize>| match is_ruled {
                    true => count - rows.len() > 1,
                    false => rows.len() > side,
                };
                readings.extend(self.reading(lead, rhythm, trail).filter(is_telling));
            }
        }
        if count.is_multiple_of(side) {
            if readings.iter().all(|rows| count - rows.len() < TELLING_SEPARATORS) {
                readings.push((0..count).collect());
            }
        } else if readings.is_empty() {
            // Such lines may also stand around the boards, or be comments.
            let rest: usize = count % side;
            let plain = Rhythm { spacing: 0, band: side };
            readings.extend((0..=rest).filter_map(|lead| self.reading(lead, plain, rest - lead)));
            let uncommented: Vec<usize> =
                (0..count).filter(|&at| self.rows[at].doubt != Doubt::Comment).collect();
            readings.extend(
                (uncommented.len() >= side && uncommented.len().is_multiple_of(side))
                    .then_some(uncommented),
            );
            // An extra row leaves as many lines, but shifts the rest.
            readings.retain(|rows| !self.has_repeat(rows));
            // So much shifting is not done on the evidence of one blank line.
            let is_shift = |rows: &Vec<usize>| rows[0] > 0 && self.rows[0].doubt == Doubt::Blank;
            if count > 2 * side && readings.iter().all(is_shift) {
                readings.clear();
            }
        }
        if readings.iter().any(|rows| !self.has_repeat(rows)) {
            readings.retain(|rows| !self.has_repeat(rows));
        }
        // A number is a title rather than a row, and two blank rows are the same.
        let numbers = |rows: &Vec<usize>| {
            rows.iter().filter(|&&at| self.rows[at].doubt == Doubt::Number).count()
        };
        let fewest: Option<usize> = readings.iter().map(numbers).min();
        let digits =
            |rows: &Vec<usize>| Vec::from_iter(rows.iter().map(|&at| self.rows[at].digits));
        let all_numbers: usize = numbers(&(0..count).collect());
        let drops_only_numbers =
            |rows: &Vec<usize>| count - rows.len() == all_numbers - numbers(rows);
        readings.retain(|rows| {
            Some(numbers(rows)) == fewest && (fewest == Some(0) || drops_only_numbers(rows))
        });
        readings.sort_by_cached_key(digits);
        readings.dedup_by_key(|rows| digits(rows));
        readings
    }

    /// The rhythms that the rows may have, of which those with more separators come first.
    fn rhythms(&self) -> impl Iterator<Item = Rhythm> {
        let (side, band) = (self.size.side(), self.band());
        let ruled = (0..MOST_SEPARATORS).map(move |spacing| Rhythm { spacing, band });
        let plain = (1..=MOST_SEPARATORS).map(move |spacing| Rhythm { spacing, band: side });
        let all = ruled.filter(move |_| band < side).chain(plain);
        all.filter(|&rhythm| self.rhythm.is_none_or(|known| known == rhythm))
    }

    /// Whether each of these `places` that `rhythm` leaves out, after `lead` others, is doubtful.
    fn fits(&self, lead: usize, rhythm: Rhythm, mut places: Range<usize>) -> bool {
        places.all(|at| {
            (at >= lead && rhythm.is_row(at - lead, self.size.side()))
                || self.rows.get(at).is_some_and(|row| row.doubt != Doubt::None)
        })
    }

    /// The places of the rows, if so many doubtful lines `lead` and `trail` boards in this `rhythm`.
    fn reading(&self, lead: usize, rhythm: Rhythm, trail: usize) -> Option<Vec<usize>> {
        let (side, count) = (self.size.side(), self.rows.len());
        let span: usize = count.checked_sub(lead + trail).filter(|&span| span >= side)?;
        let fits: bool = (span + rhythm.spacing).is_multiple_of(rhythm.period(side))
            && self.fits(lead, rhythm, 0..lead + span)
            && self.rows[lead + span..].iter().all(|row| row.doubt != Doubt::None);
        fits.then(|| (lead..lead + span).filter(|at| rhythm.is_row(at - lead, side)).collect())
    }

    /// Whether a board of the rows at these `places` has a digit twice in a column.
    fn has_repeat(&self, places: &[usize]) -> bool {
        let clash = |&a: &usize, &b: &usize| {
            std::iter::zip(self.rows[a].digits, self.rows[b].digits).any(|(a, b)| a != 0 && a == b)
        };
        let mut boards = places.chunks(self.size.side());
        boards
            .any(|rows| (0..rows.len()).any(|at| rows[..at].iter().any(|it| clash(it, &rows[at]))))
    }

    fn band(&self) -> usize {
        self.size.box_shape().map_or(self.size.side(), |(rows, _)| rows)
    }

    /// Makes a board of the first `count` rows.
    fn leave(&mut self, count: usize) {
        let rows: &[Row] = &self.rows[..count];
        self.since.get_or_insert(rows[0].line);
        if rows[1..].iter().any(|row| row.is_below_gap) {
            self.banded_since.get_or_insert(rows[0].line);
        }
        // The empty rows at the end of a sheet are no board.
        if rows.iter().any(|row| row.doubt == Doubt::None)
            || self.since == Some(rows[0].line)
                && self.rows.len() == count
                && rows.iter().all(Row::is_blank)
        {
            self.done.push(Done::Other(grid::read(rows, self.size)));
        }
        self.rows.drain(..count);
    }

    /// Refuses the first `count` rows, which end a paragraph and are no board.
    fn leave_rest(&mut self, count: usize) {
        let (rows, side) = (&self.rows[..count], self.size.side());
        let numbers: usize = rows.iter().filter(|row| row.doubt == Doubt::Number).count();
        let is_certain: bool = rows.iter().any(|row| row.doubt == Doubt::None);
        if count == side && is_certain {
            self.done.push(Done::Other(grid::read(rows, self.size)));
        } else if let (Some(first), true) = (rows.first(), is_certain) {
            let damaged: Option<&Row> =
                rows.iter().find(|row| row.damage().is_some() && row.doubt == Doubt::None);
            let (line, cause) = match (
                self.since.or(self.banded_since.filter(|_| count.is_multiple_of(self.band()))),
                damaged.and_then(|row| Some((row.line, row.damage()?))),
            ) {
                (Some(since), _) => (first.line, Cause::LeftOver { rows: count % side, since }),
                (None, Some((line, cause))) => (line, cause.clone()),
                (None, None) => (first.line, Cause::RowCount(count, self.size)),
            };
            let damage = Malformed { first_line: first.line, line, cause };
            self.done.push(Done::Other(Found::Damage(damage, are_of_board(rows, self.size))));
        } else if let (Some(last), 1..) = (rows.last(), numbers) {
            let is_long = matches!(last.layout, Layout::Characters { width: 8.., .. });
            self.done.push(Done::Number(last.line, is_long));
        }
        self.rows.drain(..count);
        (self.earlier, self.since, self.rhythm) = (0, None, None);
        self.has_doubt &= !self.rows.is_empty();
    }
}

/// Whether the doubtful line `row` is written as a row like `other` would be, if that shows.
fn is_like(row: &Row, other: &Row, side: usize) -> Option<bool> {
    let blanks: u16 = other.written & BLANK;
    if other.doubt != Doubt::None || other.damage().is_some() {
        return None;
    }
    match (row.layout, other.layout) {
        (
            Layout::Characters { width, has_semicolon },
            Layout::Characters { width: its, has_semicolon: its_semicolon },
        ) => {
            if row.doubt == Doubt::Number {
                // Among zeros, a long number is a row that has lost a digit.
                let is_damaged: bool = 4 * usize::from(width) >= 3 * side;
                let is_untrimmed: bool = its_semicolon || blanks & !SPACE != 0;
                return (is_damaged || is_untrimmed || blanks != 0)
                    .then_some(is_damaged || !is_untrimmed);
            }
            if row.doubt == Doubt::Comment && width != its && usize::from(width) != side {
                return Some(false);
            }
            match has_semicolon == its_semicolon || row.written & SPACE == 0 || has_semicolon {
                true => (blanks != 0).then_some(blanks & row.written != 0),
                false => Some(false),
            }
        }
        (Layout::Delimited { delimiter, .. }, Layout::Delimited { delimiter: its, .. })
            if delimiter != its =>
        {
            Some(false)
        }
        (a, b) if std::mem::discriminant(&a) != std::mem::discriminant(&b) => Some(false),
        _ => (blanks != 0).then_some(blanks & row.written != 0),
    }
}
