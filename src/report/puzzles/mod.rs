//! Writing puzzles, rather than results. Every format but `html` and `svg` reads back as the same
//! puzzles, or reports a [`Loss`].

mod book;
mod drawing;
mod input_header;
mod loss;
mod summary;
mod table;
mod text;

use book::BookPuzzle;
pub use book::{Book, BookDesign, Paper};
pub use input_header::InputHeader;
pub use loss::Loss;
use numplace::{Board, Puzzle, Size, Status, Transform};
pub use summary::FilterSummary;
pub use table::{Placement, Places, PuzzleTable};

use super::format::{Blank, Format, Style};
use super::table::level;
use crate::jobs::{Row, Verdict};

/// Which equivalent of a puzzle is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Equivalent {
    #[default]
    Itself,
    /// The canonical form, which the job must have found.
    Canonical,
    /// A random equivalent, chosen by this seed and the puzzle's place in the output.
    Scrambled(u64),
}

pub struct PuzzleWriter {
    pub format: Format,
    /// The mark of `--blank`. Otherwise each format has its own.
    pub blank: Option<Blank>,
    /// Whether each puzzle is followed by its solution, in a format that has no columns.
    pub adds_solutions: bool,
    pub equivalent: Equivalent,
    /// Whether each puzzle is a file of its own.
    pub is_separate: bool,
    pub book: Book,
}

impl PuzzleWriter {
    /// Appends a puzzle that was read. `number` counts the puzzles before it in the output.
    #[inline]
    pub fn write_row(
        &self,
        number: u64,
        row: Row<'_>,
        placement: Placement<'_>,
        out: &mut Vec<u8>,
    ) -> Option<Loss> {
        let (record, verdict) = row.record.zip(row.verdict.ok())?;
        let puzzle: &Puzzle = verdict.minimised().or(row.puzzle)?;
        // The commonest case needs no row of columns, which would cost more than its text.
        if self.format == Format::Line && self.equivalent == Equivalent::Itself {
            let is_own: bool = record.own_rules().is_some();
            let holds_rules: bool = self.write_line(puzzle, verdict.solution(), is_own, out);
            return Loss::of_rules(puzzle).filter(|_| is_own && !holds_rules);
        }
        let row = Row { puzzle: Some(puzzle), ..row };
        let transform: Transform = match self.equivalent {
            Equivalent::Itself => return self.write(number, &row, placement, None, out),
            Equivalent::Canonical => verdict.canonical()?.transform,
            Equivalent::Scrambled(seed) => Transform::random_for(puzzle, seed, number).ok()?,
        };
        let moved: Option<Puzzle> = transform.apply_puzzle(puzzle);
        let boards = [row.answer, row.solution].map(|board| transform.apply_board(board?));
        let [answer, solution] = boards.each_ref().map(Option::as_ref);
        let row = Row { puzzle: moved.as_ref(), answer, solution, ..row };
        self.write(number, &row, placement, Some(&transform), out)
    }

    /// Appends a puzzle that was made.
    pub fn write_made(
        &self,
        number: u64,
        (puzzle, verdict): &(Puzzle, Verdict),
        table: &PuzzleTable,
        out: &mut Vec<u8>,
    ) -> Option<Loss> {
        let row = Row::made(number.saturating_add(1), puzzle, verdict);
        self.write(number, &row, Placement { table, places: &[] }, None, out)
    }

    #[inline]
    fn write(
        &self,
        number: u64,
        row: &Row<'_>,
        placement: Placement<'_>,
        transform: Option<&Transform>,
        out: &mut Vec<u8>,
    ) -> Option<Loss> {
        let puzzle: &Puzzle = row.puzzle?;
        let solution: Option<&Board> = row.solution.filter(|_| self.adds_solutions);
        let holds_rules: bool = match self.format {
            Format::Csv | Format::Tsv | Format::Jsonl => {
                let held = placement.write(row, transform, out);
                if puzzle.geometry().regions().is_some() && !held.regions {
                    return Some(Loss::Regions);
                }
                held.rules
            }
            Format::Html => {
                self.book.add(number, book_puzzle(puzzle, row));
                true
            }
            Format::Svg => {
                drawing::write_svg_file(puzzle, solution, out);
                true
            }
            Format::Line | Format::Text => {
                self.write_line(puzzle, solution, has_own_rules(row), out)
            }
            // At other sizes, pencil marks are read from one line only.
            Format::Numplace | Format::Grid
                if puzzle.marks().is_some() && puzzle.size() != Size::NINE =>
            {
                self.write_line(puzzle, solution, has_own_rules(row), out)
            }
            Format::Numplace | Format::Grid => {
                // An empty line keeps damage to one puzzle from shifting the next.
                if number > 0 && !self.is_separate {
                    out.push(b'\n');
                }
                text::write_rows(puzzle, solution, self.format, self.blank, out)
            }
        };
        Loss::of_rules(puzzle).filter(|_| has_own_rules(row) && !holds_rules)
    }

    /// Appends a line, and returns whether such a line can state the puzzle's rules.
    #[inline(always)]
    fn write_line(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Board>,
        has_own_rules: bool,
        out: &mut Vec<u8>,
    ) -> bool {
        let blank = Style { blank: self.blank.unwrap_or_default(), symbols: None };
        text::write_line(
            puzzle,
            solution.filter(|_| self.adds_solutions),
            has_own_rules,
            blank,
            out,
        );
        text::line_states_rules(puzzle)
    }
}

/// Whether a puzzle's rules belong to it, rather than to the command line that read it.
#[inline]
fn has_own_rules(row: &Row<'_>) -> bool {
    row.record.is_none_or(|record| record.own_rules().is_some())
}

fn book_puzzle(puzzle: &Puzzle, row: &Row<'_>) -> BookPuzzle {
    let verdict: Option<&Verdict> = row.verdict.ok();
    let searched: Option<Status> =
        verdict.and_then(|it| it.outcome.as_ref()).map(numplace::Outcome::status);
    BookPuzzle {
        puzzle: puzzle.clone(),
        solution: row.solution.cloned(),
        level: verdict.and_then(Verdict::difficulty).and_then(level),
        flaw: searched.filter(|&status| status != Status::Unique),
    }
}
