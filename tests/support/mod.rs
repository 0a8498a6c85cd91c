//! Known puzzles, and a check of solutions that shares no code with the library.

#![allow(dead_code, reason = "each test binary uses a part")]

pub const EXAMPLE: &str =
    "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.";
pub const EXAMPLE_SOLUTION: &str =
    "978254361541369728236871495692145873485736912713982654127498536364527189859613247";

/// Unique under classic rules, with clashing givens under diagonal ones.
pub const CLASSIC: &str =
    "5.........41..2..8......3...59.1....2...784.1.......3..7...6.....38...5..1.2...86";

/// No two givens clash, but the top right cell has no candidate.
pub const UNSOLVABLE: &str =
    "12345678.........9...............................................................";

pub const EMPTY: &str =
    ".................................................................................";

/// The first `count` of the project's minimal diagonal puzzles, over again if need be.
pub fn minimal_puzzles(count: usize) -> Vec<&'static str> {
    include_str!("../../data/minimal.txt").lines().cycle().take(count).collect()
}

/// The NumPlace format.
pub fn numplace(puzzle: &str) -> String {
    rows(puzzle).map(|row| row.replace('.', " ") + ";\n").collect()
}

pub fn rows(puzzle: &str) -> impl Iterator<Item = &str> {
    (0..9).map(move |row| &puzzle[row * 9..][..9])
}

pub fn with_cell(puzzle: &str, cell: usize, value: char) -> String {
    format!("{}{value}{}", &puzzle[..cell], &puzzle[cell + 1..])
}

pub fn is_solution(puzzle: &str, solution: &str, diagonals: bool) -> bool {
    let holds_all = |cell: &dyn Fn(usize) -> usize| {
        let mut digits: Vec<u8> = (0..9).map(|i| solution.as_bytes()[cell(i)]).collect();
        digits.sort_unstable();
        digits == b"123456789"
    };
    solution.len() == 81
        && puzzle.chars().zip(solution.chars()).all(|(clue, digit)| clue == '.' || clue == digit)
        && (0..9).all(|n| {
            holds_all(&|i| n * 9 + i)
                && holds_all(&|i| i * 9 + n)
                && holds_all(&|i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3)
        })
        && (!diagonals || holds_all(&|i| i * 10) && holds_all(&|i| i * 8 + 8))
}

/// Up to `limit` solutions, by plain backtracking at the tightest cell. If that is all of them,
/// they are in ascending order.
pub fn solutions(puzzle: &str, diagonals: bool, limit: usize) -> Vec<String> {
    let see = |a: usize, b: usize| {
        let ((r, c), (s, d)) = ((a / 9, a % 9), (b / 9, b % 9));
        let on_diagonal = (r == c && s == d) || (r + c == 8 && s + d == 8);
        r == s || c == d || (r / 3, c / 3) == (s / 3, d / 3) || (diagonals && on_diagonal)
    };
    let peers: Vec<Vec<usize>> =
        (0..81).map(|a| (0..81).filter(|&b| see(a, b)).collect()).collect();
    let (mut open, mut found) = (vec![puzzle.as_bytes().to_vec()], Vec::new());
    while let Some(grid) = open.pop().filter(|_| found.len() < limit) {
        let taken =
            |cell: usize| peers[cell].iter().fold(0_u64, |set, &it| set | 1 << grid[it]) >> b'1';
        match (0..81)
            .filter(|&cell| grid[cell] == b'.')
            .max_by_key(|&cell| taken(cell).count_ones())
        {
            None => found.push(String::from_utf8(grid).unwrap()),
            Some(cell) => {
                open.extend((0..9).filter(|digit| taken(cell) >> digit & 1 == 0).map(|digit| {
                    let mut next = grid.clone();
                    next[cell] = b'1' + digit;
                    next
                }))
            }
        }
    }
    found.sort();
    found
}

/// An equivalent under either rules: transposed, turned half round, and with its digits reversed.
pub fn disguised(grid: &str) -> String {
    let relabel = |cell: u8| if cell == b'.' { '.' } else { char::from(b'1' + b'9' - cell) };
    (0..81).map(|at| relabel(grid.as_bytes()[80 - (at % 9 * 9 + at / 9)])).collect()
}
