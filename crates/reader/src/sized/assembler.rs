//! Assembling the lines of a source into records, in order: each puzzle takes the map and the
//! answer that follow it.

use numplace_core::{Board, Rule};

use super::line::SizedLine;
use super::rows::PendingRows;
use super::written::WrittenBoard;
use crate::assemble::Pause;
use crate::draft::{Clues, Draft};
use crate::malformed::{Cause, Confidence, Malformed};
use crate::notice::{NoticeKind, notice};
use crate::options::ReadOptions;
use crate::pairing::Answers;
use crate::passed_over::GridWatch;
use crate::record::{Answer, Entry, Record, is_nearly_full};
use crate::scan::{LineGroup, ScannedLines};
use crate::screening::Screening;

/// One part of a block. Line numbers count from the start of the block.
#[derive(Debug)]
pub(crate) enum SizedPart {
    /// Records or damage from a table, from JSON or from the scanner's short cut.
    Group(LineGroup),
    /// A line of text, with its number.
    Line(u64, SizedLine),
}

/// What the assembler keeps from one block to the next.
#[derive(Default)]
pub(crate) struct SizedState {
    /// The number of lines in the blocks so far.
    lines: u64,
    rows: PendingRows,
    last: LastBoard,
    /// Whether a title has said that the next board is an answer.
    is_announced: bool,
    /// Whether the puzzle before the last was followed by its answer, if there was one.
    was_answered: Option<bool>,
    grid_watch: GridWatch,
}

/// The last puzzle, which the next board may belong to.
#[derive(Default)]
enum LastBoard {
    #[default]
    Nothing,
    /// A jigsaw that starts on this line, and waits for its map.
    Unmapped(u64, Draft),
    /// A record that waits for an answer.
    Open(Record),
    /// A record that has been given out, with an answer or without.
    Closed,
    /// A puzzle that was refused. Its map and its answer are no records either.
    Damaged,
}

pub(crate) struct SizedAssembler<'a> {
    pub(crate) state: &'a mut SizedState,
    pub(crate) options: &'a ReadOptions,
    pub(crate) answers: Answers,
    /// The next step, which takes the records.
    pub(crate) screening: &'a mut Screening,
}

impl SizedAssembler<'_> {
    /// Adds the next block: its `parts` up to the last line of text, and what was `scanned` after.
    pub(crate) fn add(&mut self, scanned: ScannedLines, parts: Vec<SizedPart>) {
        if scanned.has_content {
            self.screening.note_content();
        }
        let SizedState { grid_watch, lines: lines_before, .. } = self.state;
        grid_watch.add(scanned.passed_over, *lines_before, |it| self.screening.add_notice(it));
        for part in parts.into_iter().chain(scanned.groups.into_iter().map(SizedPart::Group)) {
            match part {
                SizedPart::Group(group) => self.add_group(group),
                SizedPart::Line(number, line) => self.add_line(self.state.lines + number, line),
            }
        }
        self.state.lines += scanned.lines;
        if self.answers == Answers::Dropped && matches!(self.state.last, LastBoard::Open(_)) {
            self.release();
        }
    }

    /// Gives out what is complete, since the source's writer may be waiting for a result.
    pub(crate) fn pause(&mut self, pause: Pause) {
        let board: Option<WrittenBoard> = self.state.rows.take_complete(self.options);
        board.into_iter().for_each(|board| self.add_board(board));
        let SizedState { is_announced, was_answered, rows, last, .. } = &self.state;
        let is_promised: bool = *is_announced || *was_answered == Some(true) || !rows.is_empty();
        let may_go: bool = match self.answers {
            Answers::Dropped => true,
            Answers::Titled => pause == Pause::Long && !is_promised,
            Answers::Following => false,
        };
        if may_go && matches!(last, LastBoard::Open(_)) {
            self.release();
        }
    }

    /// The source has ended.
    pub(crate) fn finish(&mut self) {
        self.end_rows();
        self.release();
    }

    /// The source has failed, so rows that make no board were not all that was written.
    pub(crate) fn fail(&mut self) {
        self.pause(Pause::Long);
        self.release();
    }

    fn add_group(&mut self, group: LineGroup) {
        self.end_rows();
        let lines_before: u64 = self.state.lines;
        match group {
            LineGroup::Puzzles(records) => self.add_records(records, lines_before),
            LineGroup::Damage(line, cause, confidence) => {
                self.refuse(Malformed::new(lines_before + line, cause), confidence);
            }
            _ => self.screening.note_text(),
        }
    }

    fn add_line(&mut self, number: u64, line: SizedLine) {
        let ended: Option<WrittenBoard> = match line {
            SizedLine::Border => None,
            SizedLine::Gap => self.state.rows.gap(self.options),
            SizedLine::Row(cells) => self.add_row(number, cells),
            SizedLine::AnswerRow(cells) => {
                self.add_title(true);
                self.add_row(number, cells)
            }
            SizedLine::Title => return self.add_title(false),
            SizedLine::AnswerTitle(boards) => {
                self.add_title(true);
                return self.add_boards(number, boards);
            }
            SizedLine::Boards(boards) => return self.add_boards(number, boards),
        };
        ended.into_iter().for_each(|board| self.add_board(board));
    }

    /// Adds a row, and returns the board above it, if the row shows that to be complete.
    fn add_row(&mut self, line: u64, cells: String) -> Option<WrittenBoard> {
        if self.state.rows.may_be_separator(&cells, self.options) {
            let cause = "the puzzles from here on may be shifted: this empty row was read as a \
                         board's first, but may be a separator; part the boards with empty lines";
            self.screening.add_notice(notice(line, NoticeKind::MayBeShifted, cause));
        }
        self.state.rows.push(line, cells, self.options)
    }

    fn add_title(&mut self, announces_answer: bool) {
        self.end_rows();
        self.screening.note_text();
        self.state.is_announced =
            announces_answer && !matches!(self.state.last, LastBoard::Nothing);
    }

    fn end_rows(&mut self) {
        let board: Option<WrittenBoard> = self.state.rows.end(self.options);
        board.into_iter().for_each(|board| self.add_board(board));
    }

    /// Adds the boards of one line. A full one beside a puzzle is its answer.
    fn add_boards(&mut self, line: u64, mut boards: Vec<WrittenBoard>) {
        self.end_rows();
        if let [first, second] = &boards[..]
            && first.as_answer().is_some_and(Board::is_full)
            && first.as_map.is_none()
            && second.is_puzzle()
        {
            boards.swap(0, 1);
        }
        for (place, board) in boards.into_iter().enumerate() {
            self.state.is_announced |= place > 0;
            self.add_board(WrittenBoard { line, damage_line: line, ..board });
        }
    }

    fn add_board(&mut self, board: WrittenBoard) {
        let is_announced: bool = std::mem::take(&mut self.state.is_announced);
        let is_puzzle: bool = board.is_puzzle();
        let is_map: bool = matches!(board.as_map, Some(Ok(_)));
        let is_answer: bool = match &self.state.last {
            // Under its own title, a board is an answer even if it is so wrong as to look like a map.
            LastBoard::Open(record) if is_announced && record.line != board.line => !is_puzzle,
            _ if is_puzzle || is_map => false,
            LastBoard::Open(record) if !is_announced => {
                self.follows_as_answer(record) && board.as_answer().is_some()
            }
            LastBoard::Damaged => is_announced || self.answers == Answers::Following,
            _ => is_announced,
        };
        match (std::mem::take(&mut self.state.last), board) {
            (LastBoard::Unmapped(line, draft), WrittenBoard { as_map: Some(map), .. })
                if !is_puzzle =>
            {
                self.add_draft(line, Draft { regions: Some(map), ..draft });
            }
            (LastBoard::Damaged, _) if is_map => self.state.last = LastBoard::Damaged,
            (last, board) => {
                self.state.last = last;
                match board.as_puzzle {
                    _ if is_answer => self.add_answer(board.line, board.as_answer().cloned()),
                    _ if is_map => {
                        self.refuse(Malformed::new(board.line, Cause::StrayMap), Confidence::High)
                    }
                    Ok(draft) => self.add_draft(board.line, draft),
                    Err((cause, confidence)) => {
                        self.refuse(
                            Malformed { start: board.line, line: board.damage_line, cause },
                            confidence,
                        );
                    }
                }
            }
        }
    }

    /// Whether a full board after `record` is its answer even with no title.
    fn follows_as_answer(&self, record: &Record) -> bool {
        self.answers == Answers::Following && !record.puzzle.givens().is_full()
    }

    /// Adds records whose line numbers lack `lines_before`. Most pass untouched.
    fn add_records(&mut self, mut records: Vec<Entry>, lines_before: u64) {
        let placed = |record: Record| Record { line: record.line + lines_before, ..record };
        if self.answers == Answers::Following || self.state.is_announced {
            for record in records.into_iter().flatten().map(placed) {
                let is_due: bool = std::mem::take(&mut self.state.is_announced)
                    || match &self.state.last {
                        LastBoard::Open(last) => self.follows_as_answer(last),
                        _ => false,
                    };
                match is_due
                    && record.answer == Answer::Absent
                    && is_nearly_full(record.puzzle.givens())
                {
                    true => self.add_answer(record.line, Some(record.puzzle.givens().clone())),
                    false => self.hold(record),
                }
            }
        } else if let Some(Ok(last)) = records.pop() {
            if !records.is_empty() {
                self.release();
                self.state.was_answered = Some(false);
                self.screening.add_records(records, lines_before);
            }
            self.hold(placed(last));
        }
    }

    fn add_draft(&mut self, line: u64, draft: Draft) {
        self.release();
        let rules = self.options.rules.given().or(draft.rules);
        if draft.regions.is_none() && rules.is_some_and(|rules| rules.contains(Rule::Jigsaw)) {
            self.state.last = LastBoard::Unmapped(line, draft);
            return;
        }
        match draft.settle(line, self.options.rules) {
            Ok(record) => self.hold(record),
            Err(cause) => self.refuse(Malformed::new(line, cause), Confidence::High),
        }
    }

    /// Gives the last puzzle the answer on `line`, which is `None` if it is illegible.
    fn add_answer(&mut self, line: u64, answer: Option<Board>) {
        // If earlier puzzles had no answer, this may be a book with all its answers at the back.
        // Its first answer then follows the last puzzle, but does not belong to it.
        let is_next = |record: &Record| {
            let clues = |board: &Board| Clues::Givens(board.clone());
            line == record.line
                || self.state.was_answered != Some(false)
                || self.answers == Answers::Following
                || answer
                    .as_ref()
                    .is_none_or(|it| clues(it).follows_from(&clues(record.puzzle.givens())))
        };
        match &self.state.last {
            LastBoard::Damaged | LastBoard::Unmapped(..) => {}
            LastBoard::Open(record) if is_next(record) => {
                let answer: Answer = answer.map_or(Answer::Illegible, Answer::from);
                self.screening.add(Record { answer, ..record.clone() });
                (self.state.last, self.state.was_answered) = (LastBoard::Closed, Some(true));
            }
            _ if self.answers == Answers::Dropped => {}
            _ => {
                let cause = "this answer does not follow its puzzle, so it was not verified";
                self.screening.add_notice(notice(line, NoticeKind::UnpairedAnswer, cause));
            }
        }
    }

    fn hold(&mut self, record: Record) {
        self.release();
        match record.answer {
            Answer::Absent => self.state.last = LastBoard::Open(record),
            _ => self.screening.add(record),
        }
    }

    fn refuse(&mut self, damage: Malformed, confidence: Confidence) {
        self.release();
        self.screening.add_damage(damage, confidence);
        self.state.last = LastBoard::Damaged;
    }

    /// Gives out the last puzzle as it is.
    fn release(&mut self) {
        match std::mem::replace(&mut self.state.last, LastBoard::Closed) {
            LastBoard::Open(record) => {
                self.screening.add(record);
                self.state.was_answered = Some(false);
            }
            LastBoard::Unmapped(line, _) => {
                self.screening.add_damage(Malformed::new(line, Cause::NoMap), Confidence::High);
            }
            LastBoard::Nothing | LastBoard::Closed | LastBoard::Damaged => {}
        }
    }
}
