//! The rules as the manual states them, and a plain search.

use numplace_core::{Cell, Clue, Puzzle, Symmetry};

/// The digits that each cell may hold, with bit 0 for digit 1.
pub type Allowed = Vec<u16>;

pub struct Oracle {
    pub side: usize,
    pub units: Vec<Vec<usize>>,
    pub peers: Vec<Vec<usize>>,
}

impl Oracle {
    pub fn new(puzzle: &Puzzle) -> Self {
        let side = puzzle.size().side();
        let height =
            (1..=side).rfind(|rows| rows * rows <= side && side.is_multiple_of(*rows)).unwrap();
        let width = side / height;
        let name = puzzle.rules().to_string();
        let has = |rule: &str| name.split('+').any(|it| it == rule);
        let mut units: Vec<Vec<usize>> = Vec::new();
        let mut add = |holds: &dyn Fn(usize, usize) -> bool| {
            units.push((0..side * side).filter(|cell| holds(cell / side, cell % side)).collect());
        };
        for n in 0..side {
            add(&|r, _| r == n);
            add(&|_, c| c == n);
            match puzzle.geometry().regions() {
                Some(map) => add(&|r, c| usize::from(map.numbers()[r * side + c]) == n + 1),
                None => add(&|r, c| r / height * height + c / width == n),
            }
            if has("disjoint") {
                add(&|r, c| r % height * width + c % width == n);
            }
        }
        if has("diagonal") {
            add(&|r, c| r == c);
        }
        if has("diagonal") || has("percent") {
            add(&|r, c| r + c == side - 1);
        }
        for (top, left) in [(1, 1), (1, 5), (5, 1), (5, 5)] {
            if has("windoku") || has("percent") && top == left {
                add(&|r, c| (top..top + 3).contains(&r) && (left..left + 3).contains(&c));
            }
        }
        for (rule, cells) in [
            ("asterisk", "25 33 37 52 55 58 73 77 85"),
            ("centre-dot", "22 25 28 52 55 58 82 85 88"),
            ("girandola", "11 19 25 52 55 58 85 91 99"),
        ] {
            if has(rule) {
                add(&|r, c| cells.contains(&format!("{}{}", r + 1, c + 1)));
            }
        }
        let differ = |a: usize, b: usize| {
            let product = (a / side).abs_diff(b / side) * (a % side).abs_diff(b % side);
            product == 2 && has("anti-knight")
                || product == 1 && has("anti-king")
                || a != b && units.iter().any(|unit| unit.contains(&a) && unit.contains(&b))
        };
        let peers_of = |a| (0..side * side).filter(|&b| differ(a, b)).collect();
        let peers = (0..side * side).map(peers_of).collect();
        Self { side, units, peers }
    }

    /// The number of solutions, up to 2.
    pub fn solutions(&self, allowed: &Allowed) -> usize {
        self.search(allowed.clone(), vec![false; allowed.len()], 2)
    }

    fn search(&self, mut allowed: Allowed, mut placed: Vec<bool>, limit: usize) -> usize {
        loop {
            let open = (0..allowed.len()).filter(|&cell| !placed[cell]);
            let Some(cell) = open.min_by_key(|&cell| allowed[cell].count_ones()) else { return 1 };
            if allowed[cell].is_power_of_two() {
                self.place(&mut allowed, &mut placed, cell);
            } else if let Some((cell, digit)) =
                self.hidden_single(&allowed, &placed).filter(|_| allowed[cell] != 0)
            {
                allowed[cell] = digit;
            } else {
                let mut found = 0;
                for digit in (0..self.side).map(|bit| 1 << bit).filter(|it| allowed[cell] & it != 0)
                {
                    let mut guess = allowed.clone();
                    guess[cell] = digit;
                    if found < limit {
                        found += self.search(guess, placed.clone(), limit - found);
                    }
                }
                return found;
            }
        }
    }

    fn place(&self, allowed: &mut Allowed, placed: &mut [bool], cell: usize) {
        placed[cell] = true;
        self.peers[cell].iter().for_each(|&peer| allowed[peer] &= !allowed[cell]);
    }

    fn hidden_single(&self, allowed: &Allowed, placed: &[bool]) -> Option<(usize, u16)> {
        self.units.iter().find_map(|unit| {
            (0..self.side).map(|bit| 1 << bit).find_map(|digit| {
                let mut places = unit.iter().filter(|&&cell| allowed[cell] & digit != 0);
                let &only = places.next().filter(|&&it| !placed[it] && places.next().is_none())?;
                Some((only, digit))
            })
        })
    }

    pub fn yields_to_hidden_singles(&self, mut allowed: Allowed) -> bool {
        let mut placed = vec![false; allowed.len()];
        let givens: Vec<usize> =
            (0..allowed.len()).filter(|&it| allowed[it].is_power_of_two()).collect();
        givens.into_iter().for_each(|cell| self.place(&mut allowed, &mut placed, cell));
        while let Some((cell, digit)) = self.hidden_single(&allowed, &placed) {
            allowed[cell] = digit;
            self.place(&mut allowed, &mut placed, cell);
        }
        !placed.contains(&false)
    }

    pub fn cell(&self, square: Cell) -> usize {
        usize::from(square.row() - 1) * self.side + usize::from(square.column() - 1)
    }

    /// What `puzzle` allows once `clues` are gone.
    pub fn without(&self, puzzle: &Puzzle, clues: &[Clue]) -> Allowed {
        let mut allowed = allowed(puzzle);
        for clue in clues {
            allowed[self.cell(clue.cell())] |= match clue {
                Clue::Given(..) => u16::MAX >> (16 - self.side),
                _ => 1 << (clue.digit() - 1),
            };
        }
        allowed
    }

    /// The cells that `symmetry` takes `square` to, in reading order.
    pub fn images(&self, square: Cell, symmetry: Symmetry) -> Vec<Cell> {
        let (mut images, end) = (vec![square], self.side as u8 + 1);
        for at in 0..3 {
            let (r, c) = (images[at].row(), images[at].column());
            let (r, c) = match symmetry {
                Symmetry::Rotational => (end - r, end - c),
                Symmetry::Quarter => (end - c, r),
                Symmetry::Mirror => (r, end - c),
                Symmetry::Flip => (end - r, c),
                Symmetry::Diagonal => (c, r),
                _ => (r, c),
            };
            images.extend(Cell::new(r, c));
        }
        images.sort();
        images.dedup();
        images
    }

    /// The clues of `puzzle`, in the groups of `symmetry`.
    pub fn groups(&self, puzzle: &Puzzle, symmetry: Symmetry) -> Vec<Vec<Clue>> {
        let all = clues(puzzle);
        let group = |clue: &Clue| {
            let images = self.images(clue.cell(), symmetry);
            let belongs = |it: &&Clue| {
                images.contains(&it.cell())
                    && (puzzle.marks().is_none() || it.digit() == clue.digit())
            };
            all.iter().filter(belongs).copied().collect()
        };
        let mut groups: Vec<Vec<Clue>> = all.iter().map(group).collect();
        groups.sort();
        groups.dedup();
        groups
    }

    /// The groups without which `puzzle` has one solution.
    pub fn spare(&self, puzzle: &Puzzle, symmetry: Symmetry) -> Vec<Vec<Clue>> {
        let groups = self.groups(puzzle, symmetry).into_iter();
        groups.filter(|group| self.solutions(&self.without(puzzle, group)) == 1).collect()
    }
}

pub fn allowed(puzzle: &Puzzle) -> Allowed {
    puzzle.size().all_cells().map(|square| puzzle.allowed(square).bits()).collect()
}

pub fn clues(puzzle: &Puzzle) -> Vec<Clue> {
    let digits = 1..=puzzle.size().side() as u8;
    let all =
        puzzle.size().all_cells().flat_map(|square| digits.clone().map(move |it| (square, it)));
    let as_clue = |(square, digit)| match puzzle.marks() {
        Some(_) => {
            (!puzzle.allowed(square).contains(digit)).then_some(Clue::Exclusion(square, digit))
        }
        None => (puzzle.givens().get(square) == digit).then_some(Clue::Given(square, digit)),
    };
    all.filter_map(as_clue).collect()
}
