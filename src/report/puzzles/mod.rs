//! Writing puzzles, rather than results. Every format but `html` and `svg` reads back as the same
//! puzzles, or reports a [`Loss`].

mod table;

use std::fmt;
use std::sync::Mutex;

use numplace::{Board, Outcome, Puzzle, Rules, Size, Status, Transform, flags_of_rules};
use table::Parts;
pub use table::{InputHeader, Placement, PuzzleTable};

use super::book::{self, BookPuzzle, Design};
use super::format::{Blank, Format, Style};
use super::frames::{Frames, write_cages, write_rules_comment};
use super::table::level;
use crate::jobs::{Row, Verdict};
use crate::sync::lock;

/// Which equivalent of a puzzle is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equivalent {
    Itself,
    /// The canonical form, which the job must have found.
    Canonical,
    /// A random equivalent, chosen by this seed and the puzzle's place in the output.
    Scrambled(u64),
}

/// What the output cannot hold of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    /// The output does not state these rules, so it reads back rightly only with `--rules`.
    Rules(Rules),
    /// Outlines cannot show which cells form a cage.
    Cages,
}

impl Loss {
    /// Whether users expect it: other programs take a bare line for a classic puzzle.
    pub fn is_customary(self) -> bool {
        self == Self::Rules(Rules::Classic)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(rules) => write!(
                f,
                "the output cannot hold the rules {rules}: read it with --rules {rules}, or write \
                 numplace, grid or a table with a rules column"
            ),
            Self::Cages => f.write_str("a drawing cannot show cages that overlap or are in pieces"),
        }
    }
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
    /// The look of a book or a drawing, and the symbols of every format.
    pub design: Design,
    /// The puzzles of a book, each with its place in the output. Many threads add them, in any order.
    pub book: Mutex<Vec<(u64, BookPuzzle)>>,
}

impl PuzzleWriter {
    /// Appends the puzzle of `row`. `number` counts the puzzles before it in the output.
    #[inline]
    pub fn write(
        &self,
        number: u64,
        row: Row<'_>,
        placement: Placement<'_>,
        out: &mut Vec<u8>,
    ) -> Option<Loss> {
        let verdict: &Verdict = row.verdict.ok()?;
        let puzzle: &Puzzle = verdict.minimised().or(row.puzzle)?;
        let transform: Transform = match self.equivalent {
            Equivalent::Itself => return self.write_as(puzzle, number, row, placement, None, out),
            Equivalent::Canonical => verdict.canonical()?.transform,
            Equivalent::Scrambled(seed) => puzzle.random_transform(seed, number).ok()?,
        };
        let boards = [row.answer, row.solution].map(|board| transform.apply(board?));
        let [answer, solution] = boards.each_ref().map(Option::as_ref);
        let row = Row { answer, solution, ..row };
        self.write_as(&transform.apply(puzzle)?, number, row, placement, Some(&transform), out)
    }

    /// Appends `puzzle` in the place of the row's own.
    #[inline(always)]
    fn write_as(
        &self,
        puzzle: &Puzzle,
        number: u64,
        row: Row<'_>,
        placement: Placement<'_>,
        transform: Option<&Transform>,
        out: &mut Vec<u8>,
    ) -> Option<Loss> {
        let solution: Option<&Board> = row.solution.filter(|_| self.adds_solutions);
        // Rules that came from the command line can come from there again.
        let is_own: bool = row.record.is_none_or(|record| record.own_rules().is_some());
        let holds_rules: bool = match self.format {
            Format::Line | Format::Text => self.write_line(puzzle, solution, is_own, out),
            Format::Csv | Format::Tsv | Format::Jsonl => {
                let has_zeros = || row.record.is_some_and(|record| record.has_zero_blanks());
                let usual =
                    if self.blank.is_none() && has_zeros() { Blank::Zero } else { Blank::Dot };
                let row = Row { puzzle: Some(puzzle), ..row };
                placement.write(puzzle, &row, self.style(usual), transform, out)
            }
            Format::Numplace | Format::Grid => {
                // An empty line keeps damage to one puzzle from shifting the next.
                if number > 0 && !self.is_separate {
                    out.push(b'\n');
                }
                self.write_rows(puzzle, solution, out);
                true
            }
            Format::Html | Format::Svg => {
                self.draw(puzzle, number, row, out);
                return (!book::can_draw(puzzle)).then_some(Loss::Cages);
            }
        };
        let rules: Rules = puzzle.rules();
        (is_own && !holds_rules && rules != Rules::Diagonal).then_some(Loss::Rules(rules))
    }

    #[inline]
    fn style(&self, usual: Blank) -> Style {
        Style { blank: self.blank.unwrap_or(usual), ..self.design.wording.style }
    }

    /// Appends a line, with any solution after a comma. Returns whether it states the rules.
    ///
    /// It is bare, as other programs read it, unless the puzzle has regions, cages, or rules of its
    /// own that have a flag.
    #[inline(always)]
    fn write_line(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Board>,
        has_own_rules: bool,
        out: &mut Vec<u8>,
    ) -> bool {
        if let (Some((grid, _)), None, None) =
            (puzzle.as_grid(), solution, &self.design.wording.style.symbols)
        {
            // Nearly all lines are such, and a style costs more to put together than they to write.
            grid.write_line(self.blank.unwrap_or(Blank::Dot).mark(), out);
            out.push(b'\n');
            return false;
        }
        let (style, rules) = (self.style(Blank::Dot), puzzle.rules());
        let is_bare: bool = rules.is_plain()
            || !(Parts::NONE.lacks_shape_of(puzzle)
                || has_own_rules && flags_of_rules(rules).is_some());
        if is_bare {
            style.write_puzzle(puzzle, out);
        } else if let Some(code) = puzzle.forum_code() {
            append!(out, "{code}");
        } else {
            Parts::NONE.write_puzzle_with_the_rest(puzzle, style, out);
        }
        if let Some(solution) = solution {
            out.push(b',');
            style.write_board(solution, out);
        }
        out.push(b'\n');
        !is_bare
    }

    /// Appends the rules, the puzzle in rows, its cages, and any solution.
    ///
    /// The `grid` format shows regions and shaded units. Its frames are bare under `--blank`, which is
    /// for other programs. Pencil marks get bare frames in both formats, as forums post them.
    fn write_rows(&self, puzzle: &Puzzle, solution: Option<&Board>, out: &mut Vec<u8>) {
        // Read at a larger size, short rows of spaces would be comments, and leave only the cages.
        let is_unseen: bool = self.format == Format::Numplace
            && puzzle.size() < Size::NINE
            && puzzle.givens().clues() == 0;
        let usual: Blank = if is_unseen { Blank::Dot } else { Blank::Space };
        let (style, geometry) = (self.style(usual), puzzle.geometry());
        let frames: Option<Frames<'_>> = match self.format {
            _ if puzzle.marks().is_some() => Some(Frames::plain(puzzle, style)),
            Format::Grid if self.blank.is_some() => Some(Frames::plain(puzzle, style)),
            Format::Grid => Some(Frames::shaded(puzzle, style, false)),
            _ => None,
        };
        let write_board = |board: &Board, out: &mut Vec<u8>| match &frames {
            Some(frames) => frames.write_board(board, out),
            None => write_numplace(board, style, out),
        };
        // A map in a second grid would be read in the symbols, and would part a grid from its cages.
        let has_walls: bool = frames.as_ref().is_some_and(Frames::has_walls);
        let has_map: bool = !has_walls && style.symbols.is_none() && geometry.cages().is_none();
        match geometry.regions() {
            Some(regions) if !has_walls => {
                append!(out, "; rules: {}\n", puzzle.rules());
                if !has_map {
                    append!(out, "; regions: {regions}\n");
                }
            }
            _ => write_rules_comment(puzzle, out),
        }
        match &frames {
            Some(frames) => frames.write_puzzle(out),
            None => write_numplace(puzzle.givens(), style, out),
        }
        if let Some(regions) = geometry.regions().filter(|_| has_map)
            && let Ok(map) = Board::new(regions.size(), regions.numbers())
        {
            out.push(b'\n');
            write_board(&map, out);
        }
        write_cages(puzzle, out);
        if let Some(solution) = solution {
            out.extend_from_slice(b"\nSolution\n");
            write_board(solution, out);
        }
    }

    /// Appends a drawing, or keeps the puzzle for the book.
    fn draw(&self, puzzle: &Puzzle, number: u64, row: Row<'_>, out: &mut Vec<u8>) {
        if self.format == Format::Svg {
            let solution: Option<&Board> = row.solution.filter(|_| self.adds_solutions);
            return book::write_svg(puzzle, solution, self.design.wording, out);
        }
        let verdict: Option<&Verdict> = row.verdict.ok();
        let status: Option<Status> =
            verdict.and_then(|it| it.outcome.as_ref()).map(Outcome::status);
        let entry = BookPuzzle {
            puzzle: puzzle.clone(),
            solution: row.solution.cloned(),
            level: verdict.and_then(Verdict::difficulty).and_then(level),
            flaw: status.filter(|&status| status != Status::Unique),
        };
        lock(&self.book).push((number, entry));
    }
}

#[inline]
fn write_numplace(board: &Board, style: Style, out: &mut Vec<u8>) {
    if board.as_grid().is_some() && style.symbols.is_none() {
        // Rows of a fixed length take a third of the instructions.
        let blank: u8 = style.symbol(0);
        for row in board.digits().as_chunks::<9>().0 {
            out.extend_from_slice(&row.map(|digit| if digit == 0 { blank } else { b'0' + digit }));
            out.extend_from_slice(b";\n");
        }
        return;
    }
    for row in board.digits().chunks(board.size().side()) {
        out.extend(row.iter().map(|&digit| style.symbol(digit)));
        out.extend_from_slice(b";\n");
    }
}
