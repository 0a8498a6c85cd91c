//! Assembling the scanned lines of a source into records, in order.
//!
//! Puzzles on one line pass straight through. Rows wait in a queue until enough of them are in view
//! to tell where each grid ends. These words are used throughout:
//!
//! | Word | Meaning |
//! |---|---|
//! | border | A line of a frame, such as `+---+---+` |
//! | band | Three rows that share their boxes |
//! | gap | One or more empty lines |
//! | paragraph | The lines from one gap or title to the next |
//! | run | Grids that follow each other with no gap or title between them |
//! | doubtful line | A line that may be a row or not, such as `,,,,,,,,`, `---------` or `12` |
//! | filler | A doubtful line that proves to be no row: a separator, a number or a border |
//! | separator | A filler between two grids |
//! | divider | A comment, a border or a change of layout that shows where a grid ends |
//! | layout | How a row is written: packed, framed, with commas, and so on |
//! | trimmed row | A row with spaces for blanks that has lost those at its end. It looks like a number |

mod boundary;
mod cut;
mod divider;
mod fillers;
mod fit;
mod queue;
mod role;
mod rows;
mod spacing_check;
mod titles;
mod window;

use numplace_core::Grid;

use super::classify::{Spacing, Text};
use super::draft::Draft;
use super::malformed::{Confidence, Malformed};
use super::pairing::{GridForm, Pairing};
use super::passed_over::GridWatch;
use super::record::{Entry, Record};
use super::scan::{LineGroup, ScannedLines};
pub use queue::Pause;
use queue::{MoreRows, RowQueue};
use rows::RowOrPuzzle;
use titles::{ListKind, PreviousLine};

pub(super) struct Assembler {
    /// The next step, which takes all that is assembled.
    pub(super) pairing: Pairing,
    /// The number of lines in the blocks so far.
    lines: u64,
    /// The empty lines and comments at the end of the last block.
    spacing: Spacing,
    queue: RowQueue,
    undecided: Vec<RowOrPuzzle>,
    grid_watch: GridWatch,
    previous: PreviousLine,
    list_kind: ListKind,
    /// Whether the user named the source, so that 81 dashes at its top are an empty puzzle.
    expects_puzzles: bool,
}

impl Assembler {
    pub(super) fn new(pairing: Pairing, expects_puzzles: bool) -> Self {
        Self {
            pairing,
            lines: 0,
            spacing: Spacing::default(),
            queue: RowQueue::default(),
            undecided: Vec::new(),
            grid_watch: GridWatch::default(),
            previous: PreviousLine::Nothing,
            list_kind: ListKind::Bare,
            expects_puzzles,
        }
    }

    pub(super) fn is_after_one_line_puzzle(&self) -> bool {
        matches!(self.previous, PreviousLine::OneLinePuzzle) && self.queue.len() == 0
    }

    /// Adds the next block.
    pub(super) fn add(&mut self, scanned: ScannedLines) {
        let screening = &mut self.pairing.screening;
        if scanned.has_content {
            screening.note_content();
        }
        self.grid_watch.add(scanned.passed_over, self.lines, |notice| screening.add_notice(notice));
        for group in scanned.groups {
            let above: Spacing = std::mem::take(&mut self.spacing);
            self.add_group(group, above);
        }
        self.spacing.add(scanned.spacing);
        self.lines += scanned.lines;
    }

    /// Gives out the grids that no later line could change, since the source's writer may be
    /// waiting for an answer.
    pub(super) fn pause(&mut self, pause: Pause) {
        if pause == Pause::Long {
            self.settle_undecided_as_puzzles();
        }
        self.cut_grids(MoreRows::AfterPause(pause, self.spacing));
    }

    /// The source has ended.
    pub(super) fn finish(&mut self) {
        if matches!(self.previous, PreviousLine::Nothing) {
            self.queue.restore_trimmed_rows(self.spacing);
        }
        self.end_rows();
        self.end_table_row();
    }

    /// Adds a `group` of the current block. The spacing `above` it is from the block before.
    fn add_group(&mut self, group: LineGroup, above: Spacing) {
        match group {
            LineGroup::Rows(rows) => self.add_rows(rows, above),
            LineGroup::Packed(rows) => self.add_packed(&rows, above),
            LineGroup::RowOrPuzzles(row, entries) => self.add_undecided(row, entries, above),
            LineGroup::Grids(entries) => {
                self.end_rows();
                self.add_grids(entries);
            }
            LineGroup::Puzzles(entries) => {
                self.end_rows();
                self.add_one_line_puzzles(entries, self.lines);
            }
            LineGroup::Drafts(drafts) => {
                self.end_rows();
                self.add_drafts(drafts);
            }
            LineGroup::Answer(line, answer) => {
                self.end_rows();
                self.pairing.add_labelled_answer(Record::new(self.lines + line, *answer));
            }
            LineGroup::Text(line, Text::Dashes, _) if self.is_in_list_of_puzzles() => {
                self.add_one_line_puzzles(vec![Ok(Record::new(line, Grid::EMPTY))], self.lines);
            }
            LineGroup::Text(line, text, above_in_block) => {
                self.end_rows();
                let follows_gap: bool = above.empty_lines > 0 || above_in_block.empty_lines > 0;
                let text: Text =
                    if text == Text::Prose && follows_gap { Text::Heading } else { text };
                self.add_text(self.lines + line, text);
            }
            LineGroup::Damage(line, cause, confidence) => {
                self.end_rows();
                self.add_damage(Malformed::new(self.lines + line, cause), confidence);
            }
        }
    }

    fn is_in_list_of_puzzles(&self) -> bool {
        let is_at_top: bool =
            matches!(self.previous, PreviousLine::Nothing) && self.queue.len() == 0;
        self.is_after_one_line_puzzle() || (is_at_top && self.expects_puzzles)
    }

    fn add_drafts(&mut self, drafts: Vec<(u64, Draft)>) {
        let mut run: Vec<Entry> = Vec::with_capacity(drafts.len());
        for (line, draft) in drafts {
            match draft.settle_before_map(line, self.pairing.rules) {
                Ok(record) => run.push(Ok(record)),
                Err(cause) => {
                    self.add_one_line_puzzles(std::mem::take(&mut run), self.lines);
                    self.add_damage(Malformed::new(self.lines + line, cause), Confidence::High);
                }
            }
        }
        self.add_one_line_puzzles(run, self.lines);
    }

    /// Adds whole grids of the current block, which need no cutting.
    fn add_grids(&mut self, entries: Vec<Entry>) {
        self.pairing.add_records(entries, self.lines, GridForm::Rows);
        self.end_list();
    }
}
