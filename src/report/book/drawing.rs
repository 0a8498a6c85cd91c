//! Puzzles as SVG, for the book and for files of their own.
//!
//! A cell is ten units wide. Everything is black, grey or white, opaque and styled by attributes, so
//! that it looks the same in a browser, in a layout program and on a press.

use std::collections::HashSet;
use std::fmt;

use numplace::{Board, Cage, Cell, Geometry, Puzzle, Size};

use super::kind::{Kind, Language, MarkedUnits, Marking, Wording};
use crate::report::format::Style;
use crate::sources::SourceName;

/// Printers of books ask for lines of 0.75 pt and type of 7 pt. These are a little more, in
/// millimetres, to survive rounding.
const LEAST_LINE: f64 = 0.28;
const LEAST_TYPE: f64 = 2.54;

const CELL: usize = 10;

const FONT: &str = "font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\"";

/// The font size of a digit, and of one that shares its cell with a sum.
const DIGIT: f64 = 6.5;
const CAGED_DIGIT: f64 = 5.4;

/// How far below its centre a digit's baseline is, as a share of the font size.
const BASELINE: f64 = 0.35;

/// The font size of a sum: as a rule, at most in a cell to be written in, and at most in a picture.
const SUM: [f64; 3] = [2.6, 3.1, 4.6];

/// How far inside its cells a cage's outline runs.
const CAGE_INSET: f64 = 0.9;

/// The height of a file's caption, and its font size unless the text is then too wide.
const CAPTION: [f64; 2] = [7.0, 4.0];

/// Text from users, which displays as HTML or XML that is only text.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' => write!(f, "&#{};", u32::from(character)),
            _ if SourceName::is_unprintable(character) => f.write_str(" "),
            _ => write!(f, "{character}"),
        })
    }
}

/// What a drawing in a book shows of its puzzle.
#[derive(Clone, Copy)]
pub(super) enum View<'a> {
    Puzzle,
    Answer(&'a Board),
    /// The board without digits. Under a rule of pairs, crosses show the cells that must differ
    /// from a dot in the middle.
    Rules,
}

/// The width of a board in units, with room on either side for its outer line.
fn outer_width(size: Size) -> usize {
    size.side() * CELL + 2
}

/// The least width of a puzzle, in millimetres, at which all its type is legible.
pub(super) fn least_width(kind: Kind) -> f64 {
    let marks: f64 = if kind.has_pencil_marks { Keypad::of(kind).largest_font() } else { DIGIT };
    let font_size: f64 = marks.min(if kind.is_killer() { SUM[1] } else { DIGIT });
    outer_width(kind.size) as f64 * LEAST_TYPE / font_size
}

pub(super) fn least_width_of_answer(size: Size) -> f64 {
    outer_width(size) as f64 * LEAST_TYPE / DIGIT
}

/// Appends an `svg` element that is `width` millimetres wide.
pub(super) fn draw(puzzle: &Puzzle, view: View<'_>, width: f64, style: Style, out: &mut Vec<u8>) {
    let units: usize = outer_width(puzzle.size());
    append!(out, "<svg viewBox=\"-1 -1 {units} {units}\" width=\"{width:.1}mm\" {FONT}>");
    let mut pen = Pen { puzzle, scale: width / units as f64, style, out };
    pen.board();
    match view {
        View::Puzzle => {
            pen.cages();
            pen.clues(None);
        }
        View::Answer(solution) => pen.digits(Some(solution), DIGIT),
        View::Rules => {
            pen.cages();
            pen.pairs();
        }
    }
    append!(out, "</svg>");
}

/// Appends a file, whose unit is the millimetre. If some rule cannot be seen in the grid, a caption
/// names the rules.
pub fn write_svg(puzzle: &Puzzle, solution: Option<&Board>, wording: Wording, out: &mut Vec<u8>) {
    let (kind, width) = (Kind::of(puzzle), outer_width(puzzle.size()) as f64);
    let (name, rules) = (kind.name(wording.language), kind.rules_in_brief(wording));
    let height: f64 = width + if kind.has_unseen_rule() { CAPTION[0] } else { 0.0 };
    append!(out, "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"numplace-puzzle\"\n");
    append!(out, " width=\"{width}mm\" height=\"{height}mm\"");
    append!(out, " viewBox=\"-1 -1 {width} {height}\" {FONT}>\n");
    append!(out, "<title>{name}</title><desc>{}</desc>\n", Escaped(&rules));
    append!(out, "<path fill=\"#fff\" d=\"M-1-1h{width}v{height}h-{width}z\"/>");
    let mut pen = Pen { puzzle, scale: 1.0, style: wording.style, out };
    pen.board();
    pen.cages();
    pen.clues(solution);
    if kind.has_unseen_rule() {
        let character: f64 = wording.language.pick(0.6, 1.0);
        let font_size = (width / (name.chars().count() as f64 * character)).min(CAPTION[1]);
        let (x, y) = (width / 2.0 - 1.0, height - 3.0);
        append!(out, "<text x=\"{x}\" y=\"{y}\" font-size=\"{font_size:.1}\">{name}</text>");
    }
    append!(out, "\n</svg>\n");
}

/// Whether outlines show the cages of `puzzle` beyond doubt: none overlap, and none is in pieces.
pub fn can_draw(puzzle: &Puzzle) -> bool {
    let mut caged: HashSet<Cell> = HashSet::new();
    cages(puzzle).iter().all(|cage| {
        let is_outer = |corners: &Vec<[f64; 2]>| {
            let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
            pairs.map(|([x, y], [next_x, next_y])| x * next_y - next_x * y).sum::<f64>() > 0.0
        };
        cage.cells().all(|cell| caged.insert(cell))
            && outlines(cage).into_iter().filter(is_outer).count() == 1
    })
}

fn cages(puzzle: &Puzzle) -> &[Cage] {
    puzzle.geometry().cages().map_or(&[], |cages| cages)
}

/// Draws the parts of one puzzle.
struct Pen<'a> {
    puzzle: &'a Puzzle,
    /// The millimetres to a unit.
    scale: f64,
    style: Style,
    out: &'a mut Vec<u8>,
}

impl Pen<'_> {
    /// The attributes of a line that is `width` wide, or as much wider as it must be to print.
    fn stroke(&self, colour: &str, width: f64) -> String {
        let width: f64 = width.max(LEAST_LINE / self.scale);
        format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.3}\"")
    }

    /// The lines, the regions and the units that the rules add.
    fn board(&mut self) {
        Kind::of(self.puzzle).marked_units().iter().for_each(|marked| self.marking(marked));
        let geometry: &Geometry = self.puzzle.geometry();
        let width: usize = geometry.size().side() * CELL;
        let lines = (CELL..width).step_by(CELL).map(|at| format!("M{at} 0v{width}M0 {at}h{width}"));
        let borders = |rows: u8, columns: u8| {
            geometry.size().all_cells().filter(move |&cell| {
                let neighbour = Cell::new(cell.row() - rows, cell.column() - columns);
                neighbour.is_some_and(|it| geometry.region_of(it) != geometry.region_of(cell))
            })
        };
        let (lines, across) = (lines.collect::<String>(), path(borders(1, 0), "h10"));
        let borders =
            format!("M0 0h{width}v{width}h-{width}z{across}{}", path(borders(0, 1), "v10"));
        let thin: String = self.stroke("#000", 0.2);
        let bold: String = self.stroke("#000", (2.8 * LEAST_LINE / self.scale).max(0.8));
        append!(self.out, "<path class=\"cells\" {thin} d=\"{lines}\"/>");
        append!(
            self.out,
            "<path class=\"regions\" {bold} stroke-linecap=\"square\" d=\"{borders}\"/>"
        );
    }

    fn marking(&mut self, MarkedUnits { marking, units, .. }: &MarkedUnits) {
        let in_each_cell = |shape: &str| path(units.iter().flatten().copied(), shape);
        let line = |unit: &Vec<Cell>| {
            path(
                unit.iter().copied(),
                if unit[0].column() == 1 { "l10 10" } else { "m10 0l-10 10" },
            )
        };
        let outline: String = self.stroke("#555", 0.3);
        let (style, shape): (String, String) = match marking {
            Marking::Shade => ("fill=\"#ccc\"".to_owned(), in_each_cell("h10v10h-10z")),
            Marking::Line => (self.stroke("#777", 0.4), units.iter().map(line).collect()),
            Marking::Circle => {
                (outline, in_each_cell("m.8 5a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0"))
            }
            Marking::Diamond => (outline, in_each_cell("m5 0l5 5l-5 5l-5-5z")),
            Marking::Frame => (outline, in_each_cell("m1.4 1.4h7.2v7.2h-7.2z")),
        };
        let class: &str = marking.adjective(Language::English);
        append!(self.out, "<path class=\"{class}\" {style} d=\"{shape}\"/>");
    }

    /// A dashed outline for each cage, and its sum in its first cell if that has room.
    fn cages(&mut self) {
        let (dashed, font_size) = (self.stroke("#000", 0.2), SUM[0].max(LEAST_TYPE / self.scale));
        for cage in cages(self.puzzle) {
            let mut shape = String::new();
            for corners in outlines(cage) {
                let corners = corners.iter().map(|[x, y]| format!("{x:.1} {y:.1}"));
                shape += &format!("M{}z", Vec::from_iter(corners).join(" "));
            }
            append!(
                self.out,
                "<path class=\"cage\" {dashed} stroke-dasharray=\"1 .8\" d=\"{shape}\"/>"
            );
            let first = cage.cells().next().map(corner);
            if let Some((sum, [x, y])) = cage.sum().zip(first).filter(|_| font_size <= SUM[2]) {
                let inset: f64 = CAGE_INSET + 0.45;
                let (x, y) = (x as f64 + inset, y as f64 + inset + 0.76 * font_size);
                append!(
                    self.out,
                    "<text class=\"sum\" x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{font_size:.2}\" \
                     text-anchor=\"start\">{sum}</text>"
                );
            }
        }
    }

    /// The givens, and in the other cells the `solution` or else any pencil marks.
    fn clues(&mut self, solution: Option<&Board>) {
        let (puzzle, kind) = (self.puzzle, Kind::of(self.puzzle));
        self.digits(solution, if kind.is_killer() { CAGED_DIGIT } else { DIGIT });
        if solution.is_some() || !kind.has_pencil_marks {
            return;
        }
        let keypad = Keypad::of(kind);
        let font_size: f64 = (0.95 * keypad.step[1]).max(LEAST_TYPE / self.scale);
        append!(self.out, "<g font-size=\"{font_size:.2}\">");
        for cell in kind.size.all_cells().filter(|&cell| puzzle.givens().get(cell) == 0) {
            for digit in puzzle.allowed(cell).iter() {
                self.digit("mark", digit, cell, keypad.centre(digit), font_size);
            }
        }
        append!(self.out, "</g>");
    }

    /// The givens in bold, and the rest of any `solution`.
    fn digits(&mut self, solution: Option<&Board>, font_size: f64) {
        let givens: &Board = self.puzzle.givens();
        // A smaller digit keeps its baseline, which leaves room above it for a sum.
        let centre: [f64; 2] = [5.0, 5.0 + (DIGIT - font_size) / 2.0];
        append!(self.out, "<g font-size=\"{font_size}\"><g font-weight=\"bold\">");
        for cell in givens.size().all_cells() {
            self.digit("given", givens.get(cell), cell, centre, font_size);
        }
        append!(self.out, "</g>");
        for cell in givens.size().all_cells().filter(|&cell| givens.get(cell) == 0) {
            self.digit("found", solution.map_or(0, |it| it.get(cell)), cell, centre, font_size);
        }
        append!(self.out, "</g>");
    }

    /// Draws `digit`, unless it is a blank, around a `centre` that is measured within `cell`.
    fn digit(&mut self, class: &str, digit: u8, cell: Cell, centre: [f64; 2], font_size: f64) {
        if digit != 0 {
            let ([x, y], symbol) = (corner(cell), char::from(self.style.symbol(digit)).to_string());
            let (x, y) = (x as f64 + centre[0], y as f64 + centre[1] + BASELINE * font_size);
            let symbol = Escaped(&symbol);
            append!(self.out, "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{symbol}</text>");
        }
    }

    fn pairs(&mut self) {
        let (size, rules) = (self.puzzle.size(), self.puzzle.rules());
        let Some(middle) = size.all_cells().nth(size.side() / 2 * (size.side() + 1)) else {
            return;
        };
        let is_paired = |&other: &Cell| rules.iter().any(|rule| rule.separates(middle, other));
        let crosses: String = path(size.all_cells().filter(is_paired), "m2.5 2.5l5 5m0-5l-5 5");
        if !crosses.is_empty() {
            let ([x, y], stroke) =
                (corner(middle).map(|it| it + CELL / 2), self.stroke("#000", 1.0));
            append!(
                self.out,
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"2.8\"/><path {stroke} d=\"{crosses}\"/>"
            );
        }
    }
}

/// The places of pencil marks in a cell. Each digit has its own, as on a telephone.
struct Keypad {
    per_row: usize,
    origin: [f64; 2],
    step: [f64; 2],
}

impl Keypad {
    fn of(kind: Kind) -> Self {
        let per_row: usize = (kind.size.side() - 1).isqrt() + 1;
        // A killer's marks keep clear of its outlines and sums.
        let (origin, end) = if kind.is_killer() { ([1.3, 3.7], 8.8) } else { ([0.7, 0.7], 9.3) };
        Self { per_row, origin, step: origin.map(|start| (end - start) / per_row as f64) }
    }

    /// A digit is less tall than its font size, so the font may be larger than a step.
    fn largest_font(&self) -> f64 {
        1.2 * self.step[1]
    }

    fn centre(&self, digit: u8) -> [f64; 2] {
        let place = usize::from(digit - 1);
        let steps: [usize; 2] = [place % self.per_row, place / self.per_row];
        [0, 1].map(|axis| self.origin[axis] + (steps[axis] as f64 + 0.5) * self.step[axis])
    }
}

/// The corners of each closed line just inside the edge of `cage`: clockwise around a piece, and
/// anticlockwise around a hole.
fn outlines(cage: &Cage) -> Vec<Vec<[f64; 2]>> {
    type Vector = [i32; 2];
    let add = |a: Vector, b: Vector| [a[0] + b[0], a[1] + b[1]];
    let left_of = |[x, y]: Vector| [y, -x];
    let inside: Vec<Vector> =
        cage.cells().map(|it| corner(it).map(|at| (at / CELL) as i32)).collect();
    let mut walked: HashSet<(Vector, Vector)> = HashSet::new();
    let mut outlines: Vec<Vec<[f64; 2]>> = Vec::new();
    for &start in inside.iter().filter(|&&it| !inside.contains(&add(it, [0, -1]))) {
        // Walk along the edge, with the outside on the left.
        let (mut at, mut ahead, mut corners) = (start, [1, 0], Vec::new());
        while walked.insert((at, ahead)) {
            let (left, next) = (left_of(ahead), add(at, ahead));
            let turn = |reach: f64| {
                let aside = |axis: usize| f64::from(left[axis]) * (5.0 - CAGE_INSET);
                [0, 1]
                    .map(|it| f64::from(at[it] * 10 + 5) + f64::from(ahead[it]) * reach + aside(it))
            };
            if !inside.contains(&next) {
                corners.push(turn(5.0 - CAGE_INSET));
                ahead = left.map(|it| -it);
            } else if inside.contains(&add(next, left)) {
                corners.push(turn(5.0 + CAGE_INSET));
                (at, ahead) = (add(next, left), left);
            } else {
                at = next;
            }
        }
        outlines.extend(Some(corners).filter(|it| !it.is_empty()));
    }
    outlines
}

/// The top left corner of `cell`.
fn corner(cell: Cell) -> [usize; 2] {
    [cell.column(), cell.row()].map(|number| usize::from(number - 1) * CELL)
}

/// A path that draws `shape` from the corner of each cell.
fn path(cells: impl Iterator<Item = Cell>, shape: &str) -> String {
    cells.map(corner).map(|[x, y]| format!("M{x} {y}{shape}")).collect()
}
