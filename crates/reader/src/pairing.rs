//! Giving a puzzle what stands around it in text: the rules above, and the map, the cages and the
//! answer below.

use numplace_core::{Answer, Board, Regions, Rule, Rules};

use crate::draft::{Draft, Found, keeps_givens, read_map};
use crate::message::{Cause, Malformed, Notice, NoticeKind};
use crate::options::{Answers, ReadOptions, Sizes};
use crate::record::{Entry, Record, Records, Run};
use crate::scan::Title;

/// So many lines like cages are a killer in another notation. Fewer may be formulas in source code.
const TELLING_CAGES: usize = 8;

/// The latest puzzle, which waits for what may follow it.
enum Last {
    Nothing,
    Puzzle(Draft),
    /// It has been passed on during a pause.
    Released(Draft),
    /// It was refused. What belongs to it is dropped, which is a map too if it `needs_map`.
    Damaged {
        needs_map: bool,
        has_cages: bool,
    },
}

pub(crate) struct Pairing {
    pub(crate) out: Records,
    chosen: Option<Rules>,
    answers: Answers,
    sizes: Sizes,
    last: Last,
    /// What the comments above the next puzzle say of it.
    rules: Option<Result<Rules, Box<str>>>,
    regions: Option<Box<str>>,
    /// Whether a title has announced that the next board is an answer.
    is_announced: bool,
    /// Whether a title has come since the last puzzle, and whether the last line was a cage.
    is_after_title: bool,
    is_in_cages: bool,
    /// The line of the last title that was little but cells.
    loose_cells: Option<u64>,
    /// The line of the last cage, and how many have stood close above it.
    cages_in_a_row: (u64, usize),
    /// Whether the puzzle before the last had no answer.
    was_unanswered: bool,
}

impl Pairing {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self {
            out: Records::default(),
            chosen: options.rules,
            answers: options.answers,
            sizes: options.board_sizes(),
            last: Last::Nothing,
            rules: None,
            regions: None,
            is_announced: false,
            is_after_title: false,
            is_in_cages: false,
            loose_cells: None,
            cages_in_a_row: (0, 0),
            was_unanswered: false,
        }
    }

    pub(crate) fn set_rules(&mut self, rules: Result<Rules, Box<str>>) {
        (self.rules, self.is_in_cages) = (Some(rules), false);
    }

    pub(crate) fn set_regions(&mut self, map: Box<str>) {
        (self.regions, self.is_in_cages) = (Some(map), false);
    }

    pub(crate) fn add_title(&mut self, line: u64, title: Title) {
        match title {
            Title::Cells | Title::Sum if self.is_in_cages => return self.add_damaged_cage(line),
            // It is a damaged cage too if the next line is a cage.
            Title::Cells => return self.loose_cells = Some(line),
            _ => {}
        }
        self.is_announced = title == Title::Answer && !matches!(self.last, Last::Nothing);
        self.is_after_title |= title != Title::Cages;
        self.is_in_cages = false;
    }

    pub(crate) fn add_empty_line(&mut self) {
        self.is_in_cages = false;
    }

    /// Adds plain puzzles. Only the last can get anything from below, so the others pass in one piece.
    #[inline]
    pub(crate) fn add_plain(&mut self, mut run: Run, is_in_rows: bool) {
        let last: Option<Record> = run.pop();
        if self.is_announced
            || self.has_comments()
            || self.needs_map()
            || self.answers == Answers::Following
        {
            run.records().for_each(|record| self.add_board(record.into(), is_in_rows));
        } else if !run.is_empty() {
            self.finish();
            self.was_unanswered = true;
            self.out.append_run(run);
        }
        last.into_iter().for_each(|record| self.add_board(record.into(), is_in_rows));
        self.is_in_cages = false;
    }

    #[inline]
    pub(crate) fn add(&mut self, found: Found, is_in_rows: bool) {
        match found {
            Found::Board(draft) => self.add_board(draft, is_in_rows),
            Found::Map(line, map) => self.add_map(line, map),
            Found::Damage(damage, is_sure) => self.add_damage(damage, is_sure, is_in_rows),
        }
        self.is_in_cages = false;
    }

    /// Adds the records of a table or of JSON, which take nothing from the text around them.
    pub(crate) fn add_records(&mut self, line: u64, entries: Vec<Entry>) {
        if self.rules.take().is_some() && self.chosen.is_none() {
            let cause = "a comment above names rules, but a table or JSON needs a rules field";
            self.out.tell(Notice::new(line, NoticeKind::PassedOver, cause));
        }
        self.out.append(entries);
    }

    fn has_comments(&self) -> bool {
        self.rules.is_some() || self.regions.is_some()
    }

    fn needs_map(&self) -> bool {
        match &self.last {
            Last::Puzzle(last) => {
                last.regions.is_none() && last.is_under(Rule::Jigsaw, self.chosen)
            }
            Last::Damaged { needs_map, .. } => *needs_map,
            Last::Nothing | Last::Released(_) => false,
        }
    }

    #[inline]
    fn add_board(&mut self, mut draft: Draft, is_in_rows: bool) {
        let is_announced: bool = std::mem::take(&mut self.is_announced);
        let may_follow: bool =
            is_announced || self.answers == Answers::Following || self.needs_map();
        if may_follow && !self.has_comments() && self.takes(&draft, is_announced, is_in_rows) {
            return;
        }
        self.finish();
        (self.is_after_title, self.is_in_cages) = (false, false);
        if self.has_comments() {
            draft.rules = match (draft.rules, self.rules.take()) {
                (Some(Ok(own)), Some(Ok(above))) => Some(Ok(above.iter().fold(own, Rules::with))),
                (Some(Ok(_)) | None, above @ Some(_)) => above,
                (own, _) => own,
            };
            match self.regions.take().map(|map| read_map(draft.size(), &map)) {
                Some(Ok(map)) => (draft.regions, draft.has_other_boxes) = (Some(map), false),
                Some(Err(error)) => {
                    return self.add_damage(Malformed::new(draft.line, error.into()), true, false);
                }
                None => {}
            }
        }
        self.last = Last::Puzzle(draft);
    }

    /// Whether `draft` is the map or the answer of the last puzzle, and so is no record.
    fn takes(&mut self, draft: &Draft, is_announced: bool, is_in_rows: bool) -> bool {
        let board: &Board = &draft.givens;
        if !draft.is_nearly_full() || draft.answer != Answer::Absent || draft.rules.is_some() {
            return false;
        }
        let needs_map: bool = self.needs_map() && !is_announced;
        let is_expected: bool = is_announced || self.answers == Answers::Following;
        match &mut self.last {
            Last::Puzzle(last)
                if needs_map
                    && (last.givens.clues() == 0 || !keeps_givens(board, &last.givens)) =>
            {
                match Regions::new(last.size(), board.digits()) {
                    Ok(map) => last.regions = Some(map),
                    Err(error) => self.spoil(draft.line, error.into()),
                }
                return true;
            }
            Last::Damaged { needs_map: needs @ true, .. } if needs_map => {
                return std::mem::take(needs);
            }
            // A board with blanks and no title may be the next puzzle, which must not be lost.
            Last::Damaged { .. } if is_announced || (is_expected && board.is_full()) => {
                self.last = Last::Nothing;
                return true;
            }
            Last::Puzzle(last) | Last::Released(last)
                if is_expected && last.answer == Answer::Absent =>
            {
                // If earlier puzzles had no answer, this may be a book with all its answers at the
                // back. Its first answer then follows the last puzzle, but does not belong to it.
                let may_be_book: bool = self.was_unanswered && self.answers != Answers::Following;
                if board.size() == last.size()
                    && (is_announced || !last.givens.is_full())
                    && (!may_be_book || keeps_givens(board, &last.givens))
                {
                    last.answer = Answer::Given(Box::new(board.clone()));
                    return true;
                }
            }
            _ => {}
        }
        // A full grid of rows under an answer's title is never a puzzle.
        let is_stray: bool = is_announced && is_in_rows && board.is_full();
        if is_stray && self.answers >= Answers::Titled {
            let cause = "this answer does not follow its puzzle, so it was not paired with any";
            self.out.tell(Notice::new(draft.line, NoticeKind::UnpairedAnswer, cause));
        }
        is_stray
    }

    fn add_map(&mut self, line: u64, map: Regions) {
        // A wrong answer may look like a map.
        if self.is_announced
            && let Ok(board) = Board::new(map.size(), map.numbers())
        {
            return self.add_board(Draft { line, ..Draft::new(board) }, true);
        }
        match (self.needs_map(), &mut self.last) {
            (true, Last::Puzzle(last)) => last.regions = Some(map),
            (true, Last::Damaged { needs_map, .. }) => *needs_map = false,
            (_, Last::Puzzle(last)) if last.line == line => self.spoil(line, Cause::StrayMap),
            _ => self.add_damage(Malformed::new(line, Cause::StrayMap), true, false),
        }
    }

    /// Adds the cages on `line`. They belong to the puzzle above, or else start one with no givens.
    pub(crate) fn add_cages(&mut self, line: u64, cages: Result<String, Cause>) {
        if self.loose_cells.take() == Some(line - 1) {
            self.add_damaged_cage(line - 1);
        }
        let (above, count) = self.cages_in_a_row;
        self.cages_in_a_row = (line, if line <= above + 3 { count + 1 } else { 1 });
        self.out.has_sure_damage |= cages.is_err() && self.cages_in_a_row.1 >= TELLING_CAGES;
        let is_new = |has_cages: bool| {
            !self.is_in_cages && (has_cages || self.is_after_title || self.has_comments())
        };
        match &self.last {
            Last::Puzzle(last) if !is_new(!last.cages.is_empty()) => {}
            &Last::Damaged { has_cages, .. } if !is_new(has_cages) => {}
            Last::Released(last) if !is_new(!last.cages.is_empty()) => {
                self.spoil(line, Cause::LateCages)
            }
            _ => {
                let board = Board::empty(self.sizes.smallest());
                self.is_announced = false;
                self.add_board(Draft { line, lacks_grid: true, ..Draft::new(board) }, false);
            }
        }
        self.is_in_cages = true;
        match (&mut self.last, cages) {
            (Last::Puzzle(last), Ok(cages)) => last.add_cages(&cages, self.sizes),
            (Last::Puzzle(_), Err(cause)) => self.spoil(line, cause),
            _ => {}
        }
        if let Last::Damaged { has_cages, .. } = &mut self.last {
            *has_cages = true;
        }
    }

    fn add_damaged_cage(&mut self, line: u64) {
        self.add_cages(line, Err(Cause::UnreadCages("this line is no whole cage".into())));
    }

    fn add_damage(&mut self, damage: Malformed, is_sure: bool, is_in_rows: bool) {
        let is_announced: bool = std::mem::take(&mut self.is_announced);
        // On one line, a damaged map has no blanks, and so does not look like a puzzle.
        if !is_announced
            && self.needs_map()
            && (is_in_rows || !is_sure)
            && matches!(self.last, Last::Puzzle(_))
        {
            return self.spoil(damage.line, damage.cause);
        }
        let is_answer: bool = is_announced
            || (self.answers == Answers::Following
                && matches!(&self.last, Last::Puzzle(last) if last.answer == Answer::Absent));
        let is_jigsaw = |rules: Rules| rules.contains(Rule::Jigsaw);
        let own: Option<Rules> = self.rules.take().and_then(Result::ok);
        let needs_map: bool =
            self.regions.take().is_none() && self.chosen.or(own).is_some_and(is_jigsaw);
        self.finish();
        self.out.refuse(damage, is_sure);
        self.is_after_title = false;
        if !is_answer {
            self.last = Last::Damaged { needs_map, has_cages: false };
        }
    }

    /// Refuses the last puzzle for damage on a later `line`.
    fn spoil(&mut self, line: u64, cause: Cause) {
        let damaged = Last::Damaged { needs_map: false, has_cages: false };
        let first_line: u64 = match std::mem::replace(&mut self.last, damaged) {
            Last::Puzzle(last) if last.lacks_grid && last.cages.is_empty() => {
                return self.out.refuse(Malformed::new(line, cause), false);
            }
            Last::Puzzle(last) => last.line,
            _ => line,
        };
        self.out.refuse(Malformed { first_line, line, cause }, true);
    }

    /// The source is silent. Passes on the last puzzle, unless something of it is still to come.
    pub(crate) fn pause(&mut self) {
        let Last::Puzzle(last) = &self.last else { return };
        let needs_cages: bool =
            self.is_in_cages || (last.cages.is_empty() && last.is_under(Rule::Killer, self.chosen));
        let needs_answer: bool = self.answers >= Answers::Titled && last.answer == Answer::Absent;
        if !self.needs_map() && !needs_cages && !needs_answer {
            let (last, was_unanswered) = (last.clone(), self.was_unanswered);
            self.finish();
            (self.last, self.was_unanswered) = (Last::Released(last), was_unanswered);
        }
    }

    /// Passes on the last puzzle, since nothing more belongs to it.
    #[inline]
    pub(crate) fn finish(&mut self) {
        match std::mem::replace(&mut self.last, Last::Nothing) {
            Last::Puzzle(last) => {
                let line: u64 = last.line;
                self.was_unanswered = last.answer == Answer::Absent;
                match last.settle(self.chosen) {
                    Ok(record) => self.out.add(record),
                    Err(cause) => self.out.refuse(Malformed::new(line, cause), true),
                }
            }
            Last::Released(last) => self.was_unanswered = last.answer == Answer::Absent,
            Last::Nothing | Last::Damaged { .. } => {}
        }
    }
}
