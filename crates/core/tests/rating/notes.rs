//! Pencil marks, kept as a person who follows an explanation would keep them.

use numplace_core::{Candidate, Cell, Grid, Rules};

#[derive(Clone)]
pub struct Notes {
    pub grid: Grid,
    /// The rows, the columns, the boxes and then any diagonals.
    pub units: Vec<Vec<Cell>>,
    /// For each cell, whether it sees each other one.
    sight: Vec<[bool; 81]>,
    /// For each cell, whether it may hold each digit. A filled cell keeps its own.
    allowed: [[bool; 10]; 81],
}

impl Notes {
    pub fn new(puzzle: &Grid, rules: Rules) -> Self {
        let unit = |has: &dyn Fn(u8, u8) -> bool| -> Vec<Cell> {
            Cell::all().filter(|cell| has(cell.row() - 1, cell.column() - 1)).collect()
        };
        let mut units = Vec::new();
        units.extend((0..9).map(|n| unit(&|row, _| row == n)));
        units.extend((0..9).map(|n| unit(&|_, column| column == n)));
        units.extend((0..9).map(|n| unit(&|row, column| row / 3 * 3 + column / 3 == n)));
        match rules {
            Rules::Classic => {}
            Rules::Diagonal => {
                units.push(unit(&|row, column| row == column));
                units.push(unit(&|row, column| row + column == 8));
            }
            _ => panic!("no units are known for {rules}"),
        }
        let mut sight = vec![[false; 81]; 81];
        for unit in &units {
            for one in unit {
                unit.iter().for_each(|other| sight[one.index()][other.index()] = one != other);
            }
        }
        let mut notes = Self { grid: Grid::EMPTY, units, sight, allowed: [[true; 10]; 81] };
        for cell in Cell::all().filter(|&cell| puzzle.get(cell) != 0) {
            notes.place(Candidate { cell, digit: puzzle.get(cell) });
        }
        notes
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.allowed[candidate.cell.index()][usize::from(candidate.digit)]
    }

    pub fn remove(&mut self, candidate: Candidate) {
        self.allowed[candidate.cell.index()][usize::from(candidate.digit)] = false;
    }

    pub fn place(&mut self, candidate: Candidate) {
        self.grid.set(candidate.cell, candidate.digit).unwrap();
        for other in self.groups_of(candidate).concat() {
            if other != candidate {
                self.remove(other);
            }
        }
    }

    /// Whether the two cannot both be right.
    pub fn clash(&self, one: Candidate, other: Candidate) -> bool {
        if one.digit == other.digit {
            self.sight[one.cell.index()][other.cell.index()]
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
