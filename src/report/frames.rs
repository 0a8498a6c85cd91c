//! A puzzle or its solution in frames, at any size.
//!
//! Boxes have the frames of the original C program. A jigsaw has a wall around each region:
//!
//! ```text
//! +------+------+      +-----------+---+
//! |(1)   |   (4)|      | 1   2   3 | 4 |
//! |   ( )|(1)   |      |   +-------+   |
//! +------+------+      | 4 | 3   2   1 |
//! ```

use anstyle::{AnsiColor, Color, Style};
use numplace::{Board, DigitSet, Puzzle, Regions, Rule, Rules, Size, Unit};
use numplace_core::notation::symbol;

/// A cell's shading has this bit if it is on a long diagonal that counts.
const ON_DIAGONAL: u8 = 1;

/// A cell's shading has this bit if it is in a window, or in another unit that a rule adds.
const IN_EXTRA_UNIT: u8 = 2;

/// What stands left and right of a cell, for each shading.
const BRACKETS: [[u8; 2]; 4] = [*b"  ", *b"()", *b"[]", *b"{}"];

/// Draws one puzzle, and the boards that go with it.
pub struct Frames<'a> {
    puzzle: &'a Puzzle,
    blank: u8,
    /// The shading of each cell, or nothing if none is shown.
    shading: Vec<u8>,
    /// The regions to draw walls around, in place of boxes.
    walls: Option<&'a Regions>,
    has_brackets: bool,
    has_colour: bool,
}

impl<'a> Frames<'a> {
    /// Frames as forums post them: boxes even for a jigsaw, bare cells, and `blank` for an empty one.
    pub fn plain(puzzle: &'a Puzzle, blank: u8) -> Self {
        Self {
            puzzle,
            blank,
            shading: Vec::new(),
            walls: None,
            has_brackets: false,
            has_colour: false,
        }
    }

    /// Frames that set off the units that `rules` add.
    ///
    /// Without colour, a plain 9×9 puzzle is left as the original C program drew it.
    pub(super) fn shaded(puzzle: &'a Puzzle, rules: Rules, has_colour: bool) -> Self {
        let has_brackets = puzzle.as_grid().is_none();
        let is_shown = has_brackets || has_colour;
        let shading = if is_shown { shading(puzzle.size(), rules) } else { Vec::new() };
        let walls: Option<&Regions> = puzzle.geometry().regions();
        Self { puzzle, blank: b' ', shading, walls, has_brackets, has_colour }
    }

    /// Whether the frames show a jigsaw's regions.
    pub(super) fn has_walls(&self) -> bool {
        self.walls.is_some()
    }

    /// Appends the puzzle: its pencil marks, or else its givens.
    pub fn write_puzzle(&self, out: &mut Vec<u8>) {
        let Some(marks) = self.puzzle.marks() else {
            return self.write_board(self.puzzle.givens(), out);
        };
        let side: usize = self.puzzle.size().side();
        let longest = |column: usize| marks[column..].iter().step_by(side).map(|it| it.len()).max();
        let widths: Vec<usize> = (0..side).map(|it| longest(it).unwrap_or(0).max(1)).collect();
        let write_marks = |cell: usize, out: &mut Vec<u8>| {
            let (set, end): (DigitSet, usize) = (marks[cell], out.len() + widths[cell % side]);
            out.extend(set.iter().map(symbol).chain(set.is_empty().then_some(b'.')));
            out.resize(end, b' ');
        };
        self.write(&widths, write_marks, out);
    }

    /// Appends `board`, which has the puzzle's size.
    pub fn write_board(&self, board: &Board, out: &mut Vec<u8>) {
        let digits: &[u8] = board.digits();
        let widths: &[usize] = &[1; Size::MAX.side()][..board.size().side()];
        let mark = |cell: usize| if digits[cell] == 0 { self.blank } else { symbol(digits[cell]) };
        match board.size().box_shape() {
            // Bare cells are written in bulk, so they skip the brackets and the colours.
            Some(shape) if self.shading.is_empty() && self.walls.is_none() => {
                write_boxes(shape, widths, |cell, out| out.extend([b' ', mark(cell), b' ']), out);
            }
            _ => self.write(widths, |cell, out| out.push(mark(cell)), out),
        }
    }

    /// `content` appends as many bytes for a cell as `widths` gives its column.
    fn write(&self, widths: &[usize], content: impl Fn(usize, &mut Vec<u8>), out: &mut Vec<u8>) {
        let write_cell = |cell: usize, out: &mut Vec<u8>| {
            let shading: u8 = self.shading.get(cell).copied().unwrap_or(0);
            let [left, right] = BRACKETS[if self.has_brackets { usize::from(shading) } else { 0 }];
            let style: Option<Style> = self.has_colour.then(|| self.style(cell, shading));
            style.inspect(|style| append!(out, "{style}"));
            out.push(left);
            content(cell, out);
            out.push(right);
            style.inspect(|style| append!(out, "{style:#}"));
        };
        match (self.walls, self.puzzle.size().box_shape()) {
            (Some(regions), _) => write_regions(regions, widths, write_cell, out),
            (None, shape) => {
                write_boxes(shape.unwrap_or((widths.len(), widths.len())), widths, write_cell, out)
            }
        }
    }

    /// Givens are bold, and shaded cells are tinted.
    fn style(&self, cell: usize, shading: u8) -> Style {
        let is_given = self.puzzle.givens().digits()[cell] != 0;
        let style = if is_given { Style::new().bold() } else { AnsiColor::Cyan.on_default() };
        let tint = if shading == IN_EXTRA_UNIT { AnsiColor::Magenta } else { AnsiColor::Blue };
        let colour = |colour: AnsiColor| Some(Color::Ansi(colour));
        match shading {
            0 => style,
            _ => style.fg_color(colour(AnsiColor::BrightWhite)).bg_color(colour(tint)),
        }
    }
}

fn shading(size: Size, rules: Rules) -> Vec<u8> {
    let mut shading: Vec<u8> = vec![0; size.cells()];
    // The disjoint groups cover every cell, so shading would not show them.
    for (unit, squares) in rules.without(Rule::Disjoint).iter().flat_map(|rule| rule.units(size)) {
        let is_diagonal = matches!(unit, Unit::MainDiagonal | Unit::AntiDiagonal);
        for cell in squares.into_iter().filter_map(|square| size.index_of(square)) {
            shading[cell] |= if is_diagonal { ON_DIAGONAL } else { IN_EXTRA_UNIT };
        }
    }
    shading
}

/// The bytes that a cell takes, with its brackets.
const fn outer(width: usize) -> usize {
    width + 2
}

fn write_boxes(
    (box_rows, box_columns): (usize, usize),
    widths: &[usize],
    write_cell: impl Fn(usize, &mut Vec<u8>),
    out: &mut Vec<u8>,
) {
    let (side, start) = (widths.len(), out.len());
    for stack in widths.chunks(box_columns) {
        out.push(b'+');
        out.resize(out.len() + stack.iter().copied().map(outer).sum::<usize>(), b'-');
    }
    out.extend_from_slice(b"+\n");
    let rule = start..out.len();
    for band in (0..side).step_by(box_rows) {
        for row in band..band + box_rows {
            let mut next_wall: usize = row * side;
            for cell in row * side..(row + 1) * side {
                if cell == next_wall {
                    out.push(b'|');
                    next_wall += box_columns;
                }
                write_cell(cell, out);
            }
            out.extend_from_slice(b"|\n");
        }
        out.extend_from_within(rule.clone());
    }
}

fn write_regions(
    regions: &Regions,
    widths: &[usize],
    write_cell: impl Fn(usize, &mut Vec<u8>),
    out: &mut Vec<u8>,
) {
    let side: usize = widths.len();
    // Rows and columns count from 1 here, so that the outside is a region all round.
    let region = |row: usize, column: usize| {
        let is_inside = (1..=side).contains(&row) && (1..=side).contains(&column);
        is_inside.then(|| regions.numbers()[(row - 1) * side + column - 1])
    };
    let has_wall_below = |row: usize, column: usize| region(row, column) != region(row + 1, column);
    let has_wall_right = |row: usize, column: usize| region(row, column) != region(row, column + 1);
    let mark = |has_wall: bool, wall: u8| if has_wall { wall } else { b' ' };
    for row in 0..=side {
        if row > 0 {
            out.push(b'|');
            for column in 1..=side {
                write_cell((row - 1) * side + column - 1, out);
                out.push(mark(has_wall_right(row, column), b'|'));
            }
            out.push(b'\n');
        }
        for (column, width) in
            std::iter::once(0).chain(widths.iter().copied().map(outer)).enumerate()
        {
            out.resize(out.len() + width, mark(has_wall_below(row, column), b'-'));
            let is_across = has_wall_below(row, column) || has_wall_below(row, column + 1);
            let is_down = has_wall_right(row, column) || has_wall_right(row + 1, column);
            out.push(if is_down && is_across {
                b'+'
            } else if is_down {
                b'|'
            } else {
                mark(is_across, b'-')
            });
        }
        out.push(b'\n');
    }
}
