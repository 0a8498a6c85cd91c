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

use anstyle::{AnsiColor, Color};
use numplace::{Board, Cell, DigitSet, Puzzle, Regions, Rule, Rules, Size, Unit};

use super::format::{Blank, Style};

/// A cell's shading has this bit if it is on a long diagonal that counts.
const ON_DIAGONAL: u8 = 1;

/// A cell's shading has this bit if it is in a window, or in another unit that a rule adds.
const IN_EXTRA_UNIT: u8 = 2;

/// What stands left and right of a cell, for each shading.
const BRACKETS: [[u8; 2]; 4] = [*b"  ", *b"()", *b"[]", *b"{}"];

/// What stands left and right of a marked cell, whatever its shading.
const MARK: [u8; 2] = *b"<>";

/// Draws one puzzle, and the boards that go with it.
pub struct Frames<'a> {
    puzzle: &'a Puzzle,
    style: Style,
    /// The shading of each cell, or nothing if none is shown.
    shading: Vec<u8>,
    /// The regions to draw walls around, in place of boxes.
    walls: Option<&'a Regions>,
    /// The indices of the cells to point out.
    marked: Vec<usize>,
    has_brackets: bool,
    has_colour: bool,
}

impl<'a> Frames<'a> {
    /// Frames as forums post them: boxes even for a jigsaw, and bare cells.
    pub fn plain(puzzle: &'a Puzzle, style: Style) -> Self {
        let (shading, walls, marked) = Default::default();
        Self { puzzle, style, shading, walls, marked, has_brackets: false, has_colour: false }
    }

    /// Frames that set off the units that the rules add, with a space for a blank.
    ///
    /// Without colour, a plain 9×9 puzzle is left as the original C program drew it.
    pub fn shaded(puzzle: &'a Puzzle, style: Style, has_colour: bool) -> Self {
        let has_brackets: bool = puzzle.as_grid().is_none();
        let is_shown: bool = has_brackets || has_colour;
        Self {
            shading: if is_shown { shading(puzzle.size(), puzzle.rules()) } else { Vec::new() },
            walls: puzzle.geometry().regions(),
            has_brackets,
            has_colour,
            ..Self::plain(puzzle, Style { blank: Blank::Space, ..style })
        }
    }

    /// Points out these `cells` from now on, and no others.
    pub(super) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let size: Size = self.puzzle.size();
        self.marked = cells.into_iter().filter_map(|cell| size.index_of(cell)).collect();
    }

    /// Whether the frames show a jigsaw's regions.
    pub fn has_walls(&self) -> bool {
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
            let symbols = set.iter().map(|digit| self.style.symbol(digit));
            out.extend(symbols.chain(set.is_empty().then_some(b'.')));
            out.resize(end, b' ');
        };
        self.write(&widths, write_marks, out);
    }

    /// Appends `board`, which has the puzzle's size.
    pub fn write_board(&self, board: &Board, out: &mut Vec<u8>) {
        let digits: &[u8] = board.digits();
        let widths: &[usize] = &[1; Size::MAX.side()][..board.size().side()];
        let mark = |cell: usize| self.style.symbol(digits[cell]);
        let is_bare = self.shading.is_empty() && self.walls.is_none() && self.marked.is_empty();
        match board.size().box_shape() {
            // Bare cells are written in bulk, so they skip the brackets and the colours.
            Some(shape) if is_bare => {
                write_boxes(shape, widths, |cell, out| out.extend([b' ', mark(cell), b' ']), out);
            }
            _ => self.write(widths, |cell, out| out.push(mark(cell)), out),
        }
    }

    /// `content` appends as many bytes for a cell as `widths` gives its column.
    fn write(&self, widths: &[usize], content: impl Fn(usize, &mut Vec<u8>), out: &mut Vec<u8>) {
        let write_cell = |cell: usize, out: &mut Vec<u8>| {
            let shading: u8 = self.shading.get(cell).copied().unwrap_or(0);
            let is_marked: bool = self.marked.contains(&cell);
            let [left, right] = match is_marked {
                true => MARK,
                false => BRACKETS[if self.has_brackets { usize::from(shading) } else { 0 }],
            };
            let paint = self.has_colour.then(|| self.paint(cell, shading, is_marked));
            paint.inspect(|paint| append!(out, "{paint}"));
            out.push(left);
            content(cell, out);
            out.push(right);
            paint.inspect(|paint| append!(out, "{paint:#}"));
        };
        match (self.walls, self.puzzle.size().box_shape()) {
            (Some(regions), _) => write_regions(regions, widths, write_cell, out),
            (None, shape) => {
                write_boxes(shape.unwrap_or((widths.len(), widths.len())), widths, write_cell, out)
            }
        }
    }

    /// Givens are bold, and shaded or marked cells are tinted.
    fn paint(&self, cell: usize, shading: u8, is_marked: bool) -> anstyle::Style {
        let paint = match self.puzzle.givens().digits()[cell] {
            0 => AnsiColor::Cyan.on_default(),
            _ => anstyle::Style::new().bold(),
        };
        let tint: AnsiColor = match shading {
            _ if is_marked => AnsiColor::Red,
            0 => return paint,
            IN_EXTRA_UNIT => AnsiColor::Magenta,
            _ => AnsiColor::Blue,
        };
        paint.fg_color(Some(Color::Ansi(AnsiColor::BrightWhite))).bg_color(Some(Color::Ansi(tint)))
    }
}

/// Appends the comments that must stand directly above a grid for it to read back as `puzzle`.
pub fn write_rules_comment(puzzle: &Puzzle, out: &mut Vec<u8>) {
    if puzzle.rules() != Rules::Diagonal {
        append!(out, "; rules: {}\n", puzzle.rules());
    }
    let defies_walls = |regions: &&Regions| are_scattered(regions) || are_boxes(regions);
    if let Some(regions) = puzzle.geometry().regions().filter(defies_walls) {
        append!(out, "; regions: {regions}\n");
    }
}

/// Appends a killer's cages, one to a line, as they stand below its grid.
pub fn write_cages(puzzle: &Puzzle, out: &mut Vec<u8>) {
    for cage in puzzle.geometry().cages().into_iter().flat_map(|cages| cages.iter()) {
        append!(out, "{cage:#}\n");
    }
}

/// Whether the regions are the usual boxes, whose walls look like any frame.
fn are_boxes(regions: &Regions) -> bool {
    let (side, numbers) = (regions.size().side(), regions.numbers());
    regions.size().box_shape().is_some_and(|(rows, columns)| {
        let corner = |cell: usize| cell - cell / side % rows * side - cell % columns;
        (0..numbers.len()).all(|cell| numbers[cell] == numbers[corner(cell)])
    })
}

/// Whether some region is in several parts, which walls could not tell from separate regions.
fn are_scattered(regions: &Regions) -> bool {
    let (side, numbers) = (regions.size().side(), regions.numbers());
    // Each cell has the name of its part. Two parts become one where they touch.
    let mut parts: Vec<usize> = (0..numbers.len()).collect();
    for cell in 0..numbers.len() {
        let neighbours = [(cell % side > 0).then(|| cell - 1), cell.checked_sub(side)];
        for other in neighbours.into_iter().flatten().filter(|&it| numbers[it] == numbers[cell]) {
            let (old, new) = (parts[cell], parts[other]);
            parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
        }
    }
    parts.sort_unstable();
    parts.dedup();
    parts.len() > side
}

fn shading(size: Size, rules: Rules) -> Vec<u8> {
    let mut shading: Vec<u8> = vec![0; size.cells()];
    // The disjoint groups cover every cell, so shading would not show them.
    for (unit, cells) in rules.without(Rule::Disjoint).iter().flat_map(|rule| rule.units(size)) {
        let is_diagonal = matches!(unit, Unit::MainDiagonal | Unit::AntiDiagonal);
        for cell in cells.into_iter().filter_map(|cell| size.index_of(cell)) {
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
