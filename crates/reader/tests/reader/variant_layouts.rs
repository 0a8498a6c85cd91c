//! Writers for the layouts of jigsaws, pencil marks and other sizes.

use fastrand::Rng;

use crate::layouts::{Layout, grid, table};

const MAP: &str =
    "111112233411522223414522333414552333444456666777855696777885696788885996778899999";

/// Latin squares with about half of their cells blank. The first row has three clues or more.
pub fn sized_puzzles(rng: &mut Rng, side: usize, count: usize) -> Vec<String> {
    let mut puzzle = || {
        let mut digits: Vec<char> = "123456789ABCDEFG".chars().take(side).collect();
        rng.shuffle(&mut digits);
        let digit = |cell: usize| digits[(cell / side + cell % side) % side];
        let is_kept = |cell: usize, coin: bool| {
            cell < 3 || cell == 2 * side || (coin && !cell.is_multiple_of(3))
        };
        (0..side * side)
            .map(|cell| if is_kept(cell, rng.bool()) { digit(cell) } else { '.' })
            .collect()
    };
    (0..count).map(|_| puzzle()).collect()
}

fn pencil_marks(puzzle: &str) -> String {
    let candidates = |cell: char| "123456789".replace(|digit| cell != '.' && digit != cell, ".");
    puzzle.chars().map(candidates).collect()
}

fn each_row(puzzle: &str, write: impl Fn(&str) -> String) -> String {
    let side = puzzle.len().isqrt();
    (0..side).map(|row| write(&puzzle[row * side..][..side]) + "\n").collect()
}

fn numbers(cells: &str, blank: &str, glue: &str) -> String {
    let number = |cell: char| cell.to_digit(17).map_or(blank.to_owned(), |it| it.to_string());
    cells.chars().map(number).collect::<Vec<_>>().join(glue)
}

pub const VARIANT_LINES: &[Layout] = &[
    grid("jigsaw", |p, _| format!("{p}|{MAP}|\n")),
    grid("jigsaw with an id and a flag", |p, n| format!("{n} {p}|{MAP}|X\n")),
    grid("flag", |p, _| format!("{p}||H\n")),
    grid("pencil marks", |p, _| pencil_marks(p) + "\n"),
    table("jigsaw table", "regions,puzzle\n", |p, _| format!("{MAP},{p}\n")),
];

pub const SIZED: &[Layout] = &[
    grid("dots", |p, _| format!("{p}\n")),
    grid("id and zeros", |p, n| format!("{n} {}\n", p.replace('.', "0"))),
    grid("spaced line", |p, _| numbers(p, "0", " ") + "\n"),
    grid("packed rows", |p, _| each_row(p, str::to_owned)),
    grid("titled rows", |p, n| format!("Puzzle {n}\n{}", each_row(p, str::to_owned))),
    grid("numplace", |p, _| each_row(p, |row| row.replace('.', " ") + ";")),
    grid("spaced rows", |p, _| each_row(p, |row| numbers(row, ".", " "))),
    grid("markdown", |p, _| each_row(p, |row| format!("| {} |", numbers(row, " ", " | ")))),
    Layout {
        separators: &["\n"],
        ..grid("comma sheet", |p, _| each_row(p, |row| numbers(row, "", ",")))
    },
    Layout {
        separators: &["\n"],
        ..grid("tab sheet", |p, _| each_row(p, |row| numbers(row, "", "\t")))
    },
    grid("json", |p, n| format!("{{\"id\":{n},\"puzzle\":\"{p}\"}}\n")),
    grid("json array", |p, _| format!("[{}]\n", numbers(p, "0", ", "))),
    table("csv", "id,puzzle,note\n", |p, n| format!("{n},{p},\"a, b\"\n")),
];
