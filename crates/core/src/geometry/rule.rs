//! The rules that a puzzle can have besides its rows, columns and boxes, and their units.
//!
//! A new rule of units or pairs needs only a variant of [`Rule`] and its line in [`DEFINITIONS`].

use std::fmt;
use std::str::FromStr;

use super::names::{ParseNameError, parse_name};
use super::size::{Cell, Size};

/// One rule of a [`Rules`](super::Rules). It parses and displays by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The puzzle's own regions take the place of the boxes.
    Jigsaw,
    /// Both long diagonals are units.
    Diagonal,
    /// Four 3×3 windows are units.
    Windoku,
    /// Two 3×3 windows and the anti-diagonal are units.
    Percent,
    /// The cells at the same position of their boxes are a unit.
    Disjoint,
    /// Nine cells in the shape of an asterisk are a unit.
    Asterisk,
    /// The centres of the boxes are a unit.
    CentreDot,
    /// The corners, the centre, and the four cells three steps from it are a unit.
    Girandola,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// The digits in each of the puzzle's own cages differ, and add up to its sum.
    Killer,
}

/// A rule, its name followed by any aliases, and what it adds to a board.
struct Definition(Rule, &'static [&'static str], Addition);

enum Addition {
    /// What each puzzle has of its own: regions or cages.
    Own,
    Diagonals,
    /// A unit for each position within a box.
    BoxPositions,
    /// Units of a 9×9 board: what each is called, the cells of each as row and column digits, and
    /// any diagonals besides.
    Drawn(&'static str, &'static [[u8; 9]], &'static [Unit]),
    /// Pairs of cells that differ: how they are related, and the rows and columns between them,
    /// either way round.
    Pairs(&'static str, [u8; 2]),
}

const DEFINITIONS: [Definition; 11] = {
    use Addition::{BoxPositions, Diagonals, Drawn, Own, Pairs};
    const WINDOWS: [[u8; 9]; 4] = [window(22), window(26), window(62), window(66)];
    const ASTERISK: [u8; 9] = [25, 33, 37, 52, 55, 58, 73, 77, 85];
    const CENTRES: [u8; 9] = [22, 25, 28, 52, 55, 58, 82, 85, 88];
    const GIRANDOLA: [u8; 9] = [11, 19, 25, 52, 55, 58, 85, 91, 99];
    [
        Definition(Rule::Jigsaw, &["jigsaw"], Own),
        Definition(Rule::Diagonal, &["diagonal", "x", "sudoku-x", "x-sudoku"], Diagonals),
        Definition(Rule::Windoku, &["windoku", "hyper"], Drawn("window", &WINDOWS, &[])),
        Definition(
            Rule::Percent,
            &["percent"],
            Drawn("window", &[WINDOWS[0], WINDOWS[3]], &[Unit::AntiDiagonal]),
        ),
        Definition(Rule::Disjoint, &["disjoint"], BoxPositions),
        Definition(Rule::Asterisk, &["asterisk"], Drawn("asterisk", &[ASTERISK], &[])),
        Definition(
            Rule::CentreDot,
            &["centre-dot", "center-dot"],
            Drawn("centre dots", &[CENTRES], &[]),
        ),
        Definition(Rule::Girandola, &["girandola"], Drawn("girandola", &[GIRANDOLA], &[])),
        Definition(Rule::AntiKnight, &["anti-knight"], Pairs("a knight's move apart", [1, 2])),
        Definition(Rule::AntiKing, &["anti-king"], Pairs("a king's move apart", [1, 1])),
        Definition(Rule::Killer, &["killer"], Own),
    ]
};

/// The 3×3 cells from the one with the row and column digits of `corner`.
const fn window(corner: u8) -> [u8; 9] {
    let (mut cells, mut index) = ([0; 9], 0);
    while index < 9 {
        cells[index as usize] = corner + index / 3 * 10 + index % 3;
        index += 1;
    }
    cells
}

impl Rule {
    pub(super) const COUNT: usize = DEFINITIONS.len();

    /// Every rule, in the order in which a set of them displays.
    pub fn all() -> impl Iterator<Item = Self> {
        DEFINITIONS.iter().map(|definition| definition.0)
    }

    /// The name in flags and reports.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The units that the rule adds at `size`, with their cells. A jigsaw's regions are its
    /// puzzle's own, and are not among them.
    pub fn units(self, size: Size) -> Vec<(Unit, Vec<Cell>)> {
        let added = |count: usize| (1..=count as u8).map(move |number| Unit::Added(self, number));
        let units: Vec<Unit> = match *self.addition() {
            Addition::Diagonals => vec![Unit::MainDiagonal, Unit::AntiDiagonal],
            Addition::BoxPositions if size.box_shape().is_some() => added(size.side()).collect(),
            Addition::Drawn(_, drawn, diagonals) if size == Size::NINE => {
                added(drawn.len()).chain(diagonals.iter().copied()).collect()
            }
            _ => Vec::new(),
        };
        units.into_iter().map(|unit| (unit, unit.cells_on(size).collect())).collect()
    }

    /// Whether the rule makes `a` and `b` differ as a pair, as a knight's move does.
    pub fn separates(self, a: Cell, b: Cell) -> bool {
        let Addition::Pairs(_, [short, long]) = *self.addition() else { return false };
        let (rows, columns) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
        (rows.min(columns), rows.max(columns)) == (short, long)
    }

    /// How the cells of a pair are related, such as "a knight's move apart", if the rule has pairs.
    pub fn relation(self) -> Option<&'static str> {
        match *self.addition() {
            Addition::Pairs(relation, _) => Some(relation),
            _ => None,
        }
    }

    pub(super) fn names(self) -> &'static [&'static str] {
        DEFINITIONS[self as usize].1
    }

    fn addition(self) -> &'static Addition {
        &DEFINITIONS[self as usize].2
    }

    pub(super) fn is_nine_only(self) -> bool {
        matches!(self.addition(), Addition::Drawn(..))
    }

    pub(super) fn needs_boxes(self) -> bool {
        matches!(self.addition(), Addition::BoxPositions)
    }

    /// Whether `cell` is in the rule's unit `number`.
    fn unit_has(self, number: u8, size: Size, cell: Cell) -> bool {
        let Some(index) = usize::from(number).checked_sub(1) else { return false };
        match *self.addition() {
            Addition::BoxPositions => size.box_shape().is_some_and(|(rows, columns)| {
                let [row, column] = [cell.row(), cell.column()].map(|it| usize::from(it) - 1);
                row % rows * columns + column % columns == index
            }),
            Addition::Drawn(_, drawn, _) if size == Size::NINE => drawn
                .get(index)
                .is_some_and(|cells| cells.contains(&(cell.row() * 10 + cell.column()))),
            _ => false,
        }
    }

    /// Names the rule's unit `number` in a sentence.
    fn describe_unit(self, number: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.addition() {
            Addition::Drawn(noun, [_], _) => write!(f, "the {noun}"),
            Addition::Drawn(noun, ..) => write!(f, "{noun} {number}"),
            _ => write!(f, "{self} group {number}"),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        parse_name(name, &DEFINITIONS.map(|Definition(rule, names, _)| (rule, names)))
    }
}

const _: () = {
    let mut index = 0;
    while index < Rule::COUNT {
        assert!(DEFINITIONS[index].0 as usize == index, "definitions follow the order of `Rule`");
        index += 1;
    }
};

/// Cells that hold each digit once. Numbers run from 1, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Unit {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box.
    Box(u8),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// A region of a jigsaw.
    Region(u8),
    /// One of the units that a rule adds, such as a window of [`Rule::Windoku`].
    Added(Rule, u8),
}

impl Unit {
    /// The unit's cells on a 9×9 board, in reading order. A unit with no such number has none, and
    /// nor has a region, which only its [`Geometry`](super::Geometry) knows.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cells_on(Size::NINE)
    }

    pub(super) fn cells_on(self, size: Size) -> impl Iterator<Item = Cell> {
        size.all_cells().enumerate().filter_map(move |(index, cell)| {
            let (row, column) = (cell.row(), cell.column());
            let is_inside: bool = match self {
                Self::Row(number) => row == number,
                Self::Column(number) => column == number,
                Self::Box(number) => {
                    size.box_of(index).is_some_and(|it| it + 1 == usize::from(number))
                }
                Self::MainDiagonal => row == column,
                Self::AntiDiagonal => usize::from(row + column) == size.side() + 1,
                Self::Region(_) => false,
                Self::Added(rule, number) => rule.unit_has(number, size, cell),
            };
            is_inside.then_some(cell)
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
            Self::Box(number) => write!(f, "box {number}"),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
            Self::Region(number) => write!(f, "region {number}"),
            Self::Added(rule, number) => rule.describe_unit(*number, f),
        }
    }
}
