//! Without a chosen size, a board of another size gets one refusal that names its size.

use fastrand::Rng;

use crate::reading::read;

type Board = Vec<Vec<usize>>;

/// A Latin square with about half of its cells blank. Its first row has a blank and all large digits.
fn board(rng: &mut Rng, side: usize) -> Board {
    let mut digits: Vec<usize> = (1..=side).collect();
    rng.shuffle(&mut digits);
    let mut cell = |row: usize, column: usize| match digits[(row + column) % side] {
        digit if row == 0 => digit * usize::from(digit > 1),
        digit => digit * usize::from(rng.bool()),
    };
    (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect()).collect()
}

fn symbols(cells: &[usize], blank: &str, between: &str) -> String {
    let symbol =
        |&digit: &usize| if digit == 0 { blank } else { &"_123456789ABCDEFG"[digit..=digit] };
    cells.iter().map(symbol).collect::<Vec<_>>().join(between)
}

fn numbers(cells: &[usize], blank: &str, between: &str) -> String {
    let number = |&digit: &usize| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    cells.iter().map(number).collect::<Vec<_>>().join(between)
}

#[test]
fn each_board_is_refused_once_by_its_size() {
    let rows: [fn(&[usize]) -> String; 8] = [
        |row| symbols(row, ".", ""),
        |row| symbols(row, "0", ""),
        |row| symbols(row, " ", "") + ";",
        |row| symbols(row, ".", " "),
        |row| format!("| {} | {} |", symbols(&row[..2], ".", " "), symbols(&row[2..], ".", " ")),
        |row| numbers(row, "0", " "),
        |row| numbers(row, "", ","),
        |row| format!("{row:?},"),
    ];
    let lines: [fn(&[usize]) -> String; 4] = [
        |cells| symbols(cells, ".", ""),
        |cells| symbols(cells, "0", ""),
        |cells| numbers(cells, "0", " "),
        |cells| format!("id7,{}", symbols(cells, ".", "")),
    ];
    let mut rng = Rng::with_seed(1);
    let mut failures = Vec::new();
    for side in (4..=16).filter(|&side| side != 9) {
        for separator in ["\n", "Next puzzle\n"] {
            let boards = [(); 3].map(|()| board(&mut rng, side));
            let in_rows = |write: fn(&[usize]) -> String| {
                boards
                    .each_ref()
                    .map(|board| board.iter().map(|row| write(row) + "\n").collect::<String>())
            };
            let in_lines = |write: fn(&[usize]) -> String| {
                boards.each_ref().map(|board| write(&board.concat()) + "\n")
            };
            for texts in rows.map(in_rows).into_iter().chain(lines.map(in_lines)) {
                let text = texts.join(separator);
                let entries = read(text.as_bytes());
                let names_size = |entry: &String| {
                    entry.contains(&format!(" {side}x{side} board; read it with --size {side}"))
                };
                if entries.len() != 3 || !entries.iter().all(names_size) {
                    failures.push(format!("{text}{entries:?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_board_in_the_letters_of_a_word_is_told_its_symbols() {
    let entries = read(&b"Word Sudoku\n..DR\n...W\n.O..\n....\n"[..]);
    assert!(matches!(&entries[..], [only] if only.contains("--symbols DORW")), "{entries:?}");
}
