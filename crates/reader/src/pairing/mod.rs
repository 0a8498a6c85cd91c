//! Giving a puzzle the grids that follow it: its answer, and for a jigsaw its map of regions.

mod jigsaw;

use numplace_core::{Board, Puzzle, Rule};

use super::malformed::{Cause, Confidence, Malformed};
use super::notice::{NoticeKind, notice};
use super::options::ChosenRules;
use super::passed_over::PassedText;
use super::record::{Answer, Entry, Record, is_nearly_full};
use super::regions::as_map;
use super::screening::Screening;
use jigsaw::MapSearch;

/// What becomes of answers that stand apart from their puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Those under a title such as `Solution` are dropped, so no puzzle need wait.
    Dropped,
    /// Those under such a title are paired with the puzzle above.
    Titled,
    /// Every full grid after a puzzle is paired with it, with or without a title.
    Following,
}

/// What the last record was.
enum LastRecord {
    Nothing,
    /// A puzzle on this line that has no answer yet.
    Unanswered(u64, Puzzle),
    /// A damaged puzzle. Its answer, if one follows, is dropped.
    Damaged,
    Answered,
}

/// Whether a grid stands on one line or on several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GridForm {
    OneLine,
    Rows,
}

pub(super) struct Pairing {
    /// The next step, which takes the records.
    pub(super) screening: Screening,
    pub(super) answers: Answers,
    pub(super) rules: ChosenRules,
    last: LastRecord,
    /// The last record, while it waits for an answer.
    held: Option<Record>,
    /// Whether a title has announced that the next grid is an answer.
    is_announced: bool,
    /// Whether an answer followed the latest puzzle of which that is known.
    was_answered: Option<bool>,
    map_search: MapSearch,
}

impl Pairing {
    pub(super) fn new(screening: Screening, answers: Answers) -> Self {
        Self {
            screening,
            answers,
            rules: ChosenRules::default(),
            last: LastRecord::Nothing,
            held: None,
            is_announced: false,
            was_answered: None,
            map_search: MapSearch::Idle,
        }
    }

    pub(super) fn is_announced(&self) -> bool {
        self.is_announced
    }

    pub(super) fn add_title(&mut self, announces_answer: bool) {
        let follows_puzzle: bool = !matches!(self.last, LastRecord::Nothing) || self.awaits_map();
        self.is_announced = announces_answer && follows_puzzle;
        self.screening.note_text();
    }

    pub(super) fn add_damage(&mut self, damage: Malformed, confidence: Confidence) {
        match self.rules.needs_regions() {
            true => self.add_jigsaw_damage(damage, confidence),
            false => self.refuse(damage, confidence),
        }
        self.is_announced = false;
    }

    /// Adds a grid of several lines.
    #[inline]
    pub(super) fn add_grid(&mut self, record: Record) {
        match self.rules.needs_regions() {
            true => self.add_to_jigsaw(record, GridForm::Rows),
            false => self.add_puzzle_or_answer(record, GridForm::Rows),
        }
    }

    /// Adds the records of a block, and adds `lines_before` to their line numbers. All are `Ok`:
    /// they come as entries so that they can be passed on without being copied.
    pub(super) fn add_records(
        &mut self,
        mut entries: Vec<Entry>,
        lines_before: u64,
        form: GridForm,
    ) {
        let placed = |record: Record| Record { line: record.line + lines_before, ..record };
        if self.rules.needs_regions() {
            let records = entries.into_iter().flatten().map(placed);
            records.for_each(|record| self.add_to_jigsaw(record, form));
        } else if self.answers == Answers::Following || self.is_announced {
            let records = entries.into_iter().flatten().map(placed);
            records.for_each(|record| self.add_puzzle_or_answer(record, form));
        } else if let Some(Ok(last)) = entries.pop() {
            // None of them is an answer, and only the last can get one. The rest pass in one piece.
            if !entries.is_empty() {
                self.pass_on_held();
                self.was_answered = Some(false);
                self.screening.add_records(entries, lines_before);
            }
            self.add_puzzle(placed(last));
        }
    }

    /// Adds a grid that has a word such as `Solution` before it on its line.
    pub(super) fn add_labelled_answer(&mut self, record: Record) {
        self.is_announced = true;
        self.add_grid(record);
    }

    /// The source has fallen silent. Passes on the last puzzle, unless its answer is sure to come.
    pub(super) fn pause(&mut self) {
        let is_promised: bool = self.is_announced || self.was_answered == Some(true);
        if !is_promised && self.answers != Answers::Following {
            self.pass_on_held();
        }
    }

    /// Passes on whatever waits, since nothing more will come.
    pub(super) fn finish(&mut self) {
        self.give_up_on_map();
        self.pass_on_held();
    }

    fn pass_on_held(&mut self) {
        if let Some(record) = self.held.take() {
            self.screening.add(record);
        }
    }

    fn keeps_answers(&self) -> bool {
        matches!(self.answers, Answers::Titled | Answers::Following)
    }

    fn refuse(&mut self, damage: Malformed, confidence: Confidence) {
        // Where answers alternate with puzzles, damage after a puzzle is taken for its answer.
        let is_answer =
            matches!(self.last, LastRecord::Unanswered(..)) && self.answers == Answers::Following;
        self.pass_on_held();
        self.last = if is_answer { LastRecord::Answered } else { LastRecord::Damaged };
        self.screening.add_damage(damage, confidence);
    }

    #[inline]
    fn add_puzzle_or_answer(&mut self, record: Record, form: GridForm) {
        // A map on one line has had its notice from the scanner.
        let grid: &Board = record.puzzle.givens();
        if form == GridForm::Rows && is_nearly_full(grid) && as_map(grid).is_some() {
            self.screening.add_notice(PassedText::Map.notice(record.line));
        }
        if !self.take_if_answer(&record, form) {
            self.add_puzzle(record);
        }
    }

    /// If `record` is an answer, pairs it with its puzzle or drops it. Returns whether it was one.
    #[inline]
    fn take_if_answer(&mut self, record: &Record, form: GridForm) -> bool {
        let is_announced: bool = std::mem::take(&mut self.is_announced);
        let grid: &Board = record.puzzle.givens();
        let is_expected: bool = is_announced || self.answers == Answers::Following;
        if !is_expected
            || record.answer != Answer::Absent
            || record.puzzle.marks().is_some()
            || !is_nearly_full(grid)
            || (!is_announced && as_map(grid).is_some())
        {
            return false;
        }
        let is_paired: bool = match &self.last {
            LastRecord::Unanswered(_, puzzle) => {
                (is_announced || !puzzle.givens().is_full()) && self.pair(record.line, grid)
            }
            // A grid with blanks and no title may be the next puzzle, which must not be lost.
            LastRecord::Damaged if is_announced || grid.is_full() => {
                self.last = LastRecord::Answered;
                true
            }
            _ => false,
        };
        // A full grid of rows under an answer's title is never a puzzle, even at the back of a book.
        let is_stray: bool = !is_paired && is_announced && form == GridForm::Rows && grid.is_full();
        if is_stray && self.keeps_answers() {
            let cause = "this answer does not follow its puzzle, so it was not paired with any";
            self.screening.add_notice(notice(record.line, NoticeKind::UnpairedAnswer, cause));
        }
        is_paired || is_stray
    }

    /// Pairs the `answer` on `line` with the last puzzle, if it belongs to it. Returns whether so.
    fn pair(&mut self, line: u64, answer: &Board) -> bool {
        let LastRecord::Unanswered(puzzle_line, puzzle) = &self.last else { return false };
        // If earlier puzzles had no answer, this may be a book with all its answers at the back.
        // Its first answer then follows the last puzzle, but does not belong to it.
        let may_be_book: bool =
            self.answers != Answers::Following && self.was_answered == Some(false);
        if answer.size() != puzzle.size()
            || (may_be_book && !keeps_half_the_clues(answer, puzzle.givens()))
        {
            return false;
        }
        match self.held.take() {
            Some(record) => self.screening.add(Record { answer: answer.clone().into(), ..record }),
            // The puzzle was passed on during a pause, so nothing later will verify this answer.
            None if self.keeps_answers() && !solves(answer, puzzle) => {
                let damage = Malformed::new(line, Cause::LateAnswer(*puzzle_line));
                self.screening.add_damage(damage, Confidence::High);
            }
            None => {}
        }
        (self.last, self.was_answered) = (LastRecord::Answered, Some(true));
        true
    }

    #[inline]
    fn add_puzzle(&mut self, record: Record) {
        self.pass_on_held();
        if matches!(self.last, LastRecord::Unanswered(..)) {
            self.was_answered = Some(false);
        }
        let lacks_answer: bool = record.answer == Answer::Absent;
        self.last = match lacks_answer {
            true => LastRecord::Unanswered(record.line, record.puzzle.clone()),
            false => LastRecord::Answered,
        };
        if lacks_answer && self.keeps_answers() {
            self.held = Some(record);
        } else {
            self.screening.add(record);
        }
    }
}

/// Whether `grid` has at least half of the clues of `puzzle`. An unrelated grid has about a ninth.
fn keeps_half_the_clues(grid: &Board, puzzle: &Board) -> bool {
    let pairs = std::iter::zip(puzzle.digits(), grid.digits());
    2 * pairs.filter(|&(clue, digit)| *clue != 0 && clue == digit).count() >= puzzle.clues()
}

/// Whether `answer` solves `puzzle`. The diagonals are left out: the reader gives a puzzle
/// numplace's default rules, which are diagonal, and those that the user chose are applied later.
fn solves(answer: &Board, puzzle: &Puzzle) -> bool {
    let mut pairs = std::iter::zip(puzzle.givens().digits(), answer.digits());
    let geometry = puzzle.geometry().with_rules(puzzle.rules().without(Rule::Diagonal));
    let filled = geometry.and_then(|geometry| Puzzle::new(geometry, answer.clone()));
    answer.is_full()
        && pairs.all(|(clue, digit)| *clue == 0 || clue == digit)
        && filled.is_ok_and(|filled| filled.conflict().is_none())
}
