//! Writing puzzles, rather than results. Every format but `html` and `svg` reads back as the same puzzles.

mod book;
mod drawing;
mod input_header;
mod summary;
mod table;

use book::BookPuzzle;
pub use book::{Book, BookDesign, Paper};
pub use input_header::InputHeader;
pub use summary::FilterSummary;
pub use table::{Places, PuzzleTable};

use numplace::{Board, Puzzle, PuzzleTransform};
use numplace_core::notation::symbol;

use super::cells;
use super::format::Format;
use super::frames::Frames;
use super::table::{Blank, TableRow, level};
use crate::jobs::{Row, Status, Verdict};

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
    pub fn write_row(
        &self,
        number: u64,
        row: Row<'_>,
        (table, places): (&PuzzleTable, &[Option<usize>]),
        out: &mut Vec<u8>,
    ) {
        let Some(verdict) = row.verdict() else { return };
        let row = TableRow::from(row);
        let Some(puzzle) = row.puzzle.map(|puzzle| verdict.apply_rules(puzzle)) else { return };
        let row = TableRow { puzzle: Some(&puzzle), ..row };
        let transform: Option<PuzzleTransform> = match self.equivalent {
            Equivalent::Itself => None,
            Equivalent::Canonical => verdict.canonical().map(|canonical| canonical.transform),
            Equivalent::Scrambled(seed) => PuzzleTransform::random(&puzzle, seed, number).ok(),
        };
        let Some(transform) = transform else {
            return self.write(number, &row, out, |out| table.write(&row, places, None, out));
        };
        let puzzle: Option<Puzzle> = transform.apply_puzzle(&puzzle);
        let boards = [row.answer, row.solution].map(|board| transform.apply(board?));
        let [answer, solution] = boards.each_ref().map(Option::as_ref);
        let row = TableRow { puzzle: puzzle.as_ref(), answer, solution, ..row };
        self.write(number, &row, out, |out| table.write(&row, places, Some(&transform), out));
    }

    /// Appends a puzzle that was made.
    pub fn write_made(
        &self,
        number: u64,
        made: &(Puzzle, Verdict),
        table: &PuzzleTable,
        out: &mut Vec<u8>,
    ) {
        let row = TableRow::made(number + 1, &made.0, &made.1);
        self.write(number, &row, out, |out| table.write(&row, &[], None, out));
    }

    fn write(
        &self,
        number: u64,
        row: &TableRow<'_>,
        out: &mut Vec<u8>,
        write_in_table: impl FnOnce(&mut Vec<u8>),
    ) {
        let Some(puzzle) = row.puzzle else { return };
        let solution: Option<&Board> = row.solution.filter(|_| self.adds_solutions);
        match self.format {
            Format::Csv | Format::Tsv | Format::Jsonl => write_in_table(out),
            Format::Html => {
                let Ok(verdict) = row.verdict else { return };
                let puzzle = BookPuzzle {
                    puzzle: puzzle.clone(),
                    solution: row.solution.cloned(),
                    level: verdict.difficulty().and_then(level),
                    flaw: row.status.filter(|&status| status != Status::Unique),
                };
                self.book.add(number, puzzle);
            }
            Format::Svg => drawing::write_svg_file(puzzle, solution, out),
            Format::Line | Format::Text => {
                cells::write_puzzle(puzzle, self.blank.unwrap_or_default().mark(), out);
                if let Some(solution) = solution {
                    out.push(b',');
                    cells::write_board(solution, b'.', out);
                }
                out.push(b'\n');
            }
            Format::Numplace | Format::Grid => {
                // An empty line keeps damage to one puzzle from shifting the next.
                if number > 0 && !self.is_separate {
                    out.push(b'\n');
                }
                self.write_rows(puzzle, None, out);
                if let Some(solution) = solution {
                    out.extend_from_slice(b"\nSolution\n");
                    self.write_rows(puzzle, Some(solution), out);
                }
            }
        }
    }

    /// Appends `puzzle`, or else a `board` that goes with it.
    fn write_rows(&self, puzzle: &Puzzle, board: Option<&Board>, out: &mut Vec<u8>) {
        let blank: u8 = self.blank.map_or(b' ', Blank::mark);
        match (self.format, board) {
            (Format::Grid, None) => Frames::plain(puzzle, blank).write_puzzle(out),
            (Format::Grid, Some(board)) => Frames::plain(puzzle, blank).write_board(board, out),
            _ => {
                for row in board.unwrap_or(puzzle.givens()).digits().chunks(puzzle.size().side()) {
                    out.extend(row.iter().map(|&it| if it == 0 { blank } else { symbol(it) }));
                    out.extend_from_slice(b";\n");
                }
            }
        }
    }
}

/// If `head` starts a book or the drawing of a puzzle, the line that ends it.
pub(super) fn is_book_or_drawing(head: &[u8]) -> Option<&'static str> {
    let shapes = [(book::START, book::END), (drawing::START, drawing::END)];
    shapes.into_iter().find(|(start, _)| head.starts_with(start.as_bytes())).map(|(_, end)| end)
}
