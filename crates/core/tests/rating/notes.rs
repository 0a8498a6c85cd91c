//! Pencil marks, kept as a person who follows an explanation would keep them.

use numplace_core::{Candidate, Cell, DigitSet, Grid, Puzzle, Rule, Size};

#[derive(Clone)]
pub struct Notes {
    pub grid: Grid,
    /// The rows, the columns, the boxes or regions, and then any others.
    pub units: Vec<Vec<Cell>>,
    /// For each cell, whether it sees each other one.
    sight: Vec<[bool; 81]>,
    /// For each cell, whether it may hold each digit. A filled cell keeps its own.
    allowed: [[bool; 10]; 81],
}

impl Notes {
    /// The notes of a player, who under windoku uses the hidden windows too.
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_windoku = puzzle.rules().contains(Rule::Windoku);
        Self::with_units(puzzle, if is_windoku { hidden_windows() } else { Vec::new() })
    }

    /// The notes that the puzzle's rules and the `hidden` units leave.
    pub fn with_units(puzzle: &Puzzle, hidden: Vec<Vec<Cell>>) -> Self {
        let cells = |squares: Vec<Cell>| squares.into_iter();
        let geometry = puzzle.geometry();
        let mut units =
            Vec::from_iter(geometry.units().into_iter().map(|it| cells(it.1).collect()));
        let (mut sight, mut allowed) = (vec![[false; 81]; 81], [[false; 10]; 81]);
        for cell in Size::NINE.all_cells() {
            cells(geometry.peers(cell)).for_each(|it| sight[index(cell)][index(it)] = true);
            let digits = puzzle.allowed(cell);
            digits.iter().for_each(|digit| allowed[index(cell)][usize::from(digit)] = true);
        }
        for unit in hidden {
            for one in &unit {
                unit.iter().for_each(|other| sight[index(one)][index(other)] = one != other);
            }
            units.push(unit);
        }
        let mut notes = Self { grid: Grid::EMPTY, units, sight, allowed };
        let givens = puzzle.givens().as_grid().unwrap();
        for cell in Size::NINE.all_cells().filter(|&cell| givens.get(cell) != 0) {
            notes.place(Candidate { cell, digit: givens.get(cell) });
        }
        notes
    }

    pub fn candidates(&self) -> Vec<DigitSet> {
        Size::NINE
            .all_cells()
            .map(|cell| self.in_cell(cell).iter().map(|it| it.digit).collect())
            .collect()
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.allowed[index(candidate.cell)][usize::from(candidate.digit)]
    }

    pub fn remove(&mut self, candidate: Candidate) {
        self.allowed[index(candidate.cell)][usize::from(candidate.digit)] = false;
    }

    pub fn place(&mut self, candidate: Candidate) {
        self.grid.set(candidate.cell, candidate.digit).unwrap();
        let in_peers = Size::NINE.all_cells().map(|cell| Candidate { cell, ..candidate });
        for other in in_peers.chain(self.in_cell(candidate.cell)) {
            if other != candidate && self.clash(other, candidate) {
                self.remove(other);
            }
        }
    }

    /// Whether the two cannot both be right.
    pub fn clash(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit {
            self.sight[index(one.cell)][index(other.cell)]
        } else {
            one.cell == other.cell
        }
    }

    pub fn in_cell(&self, cell: Cell) -> Vec<Candidate> {
        (1..=9).map(|digit| Candidate { cell, digit }).filter(|&it| self.has(it)).collect()
    }

    pub fn in_unit(&self, unit: &[Cell], digit: u8) -> Vec<Candidate> {
        unit.iter().map(|&cell| Candidate { cell, digit }).filter(|&it| self.has(it)).collect()
    }

    /// The candidates of its cell, and then those of its digit in each of its units.
    pub fn groups_of(&self, Candidate { cell, digit }: Candidate) -> Vec<Vec<Candidate>> {
        let units = self.units.iter().filter(|unit| unit.contains(&cell));
        let mut groups = vec![self.in_cell(cell)];
        groups.extend(units.map(|unit| self.in_unit(unit, digit)));
        groups
    }

    /// Whether `cells` can be filled without a clash among them or with `chosen`.
    pub fn can_fill(&self, cells: &[Cell], chosen: &[Candidate]) -> bool {
        let Some((&cell, rest)) = cells.split_first() else { return true };
        self.in_cell(cell).into_iter().any(|next| {
            chosen.iter().all(|&earlier| !self.clash(earlier, next))
                && self.can_fill(rest, &[chosen, &[next]].concat())
        })
    }
}

fn hidden_windows() -> Vec<Vec<Cell>> {
    let (first, second, rest) = ([2, 3, 4], [6, 7, 8], [1, 5, 9]);
    let window = |(rows, columns): ([u8; 3], [u8; 3])| {
        Size::NINE
            .all_cells()
            .filter(|it| rows.contains(&it.row()) && columns.contains(&it.column()))
            .collect()
    };
    [(rest, first), (rest, second), (first, rest), (second, rest), (rest, rest)].map(window).into()
}

fn index(cell: impl std::borrow::Borrow<Cell>) -> usize {
    Size::NINE.index_of(*cell.borrow()).unwrap()
}
