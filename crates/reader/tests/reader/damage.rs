//! Damage is refused, named, and kept to its own record.

use fastrand::Rng;

use crate::layouts::{GRIDS, LINES, Layout, random_puzzles};
use crate::reading::read;
use crate::support::{EXAMPLE, EXAMPLE_SOLUTION, minimal_puzzles, numplace, rows};

/// Replaces, doubles or drops one clue. `is_cell` tells the bytes of the puzzle from the rest.
fn spoil_clue(rng: &mut Rng, text: &str, is_cell: impl Fn(usize) -> bool) -> Option<String> {
    let clues: Vec<usize> = text
        .match_indices(|c| ('1'..='9').contains(&c))
        .map(|(at, _)| at)
        .filter(|&at| is_cell(at))
        .collect();
    let at = rng.choice(clues)?;
    let replacement = rng.choice(["l", "?", "77", ""]).unwrap();
    Some(format!("{}{replacement}{}", &text[..at], &text[at + 1..]))
}

/// The victim must be refused or read fairly, and all other puzzles must be intact.
fn assert_only_victim_changes(
    name: &str,
    text: &str,
    puzzles: &[String],
    victim: usize,
    is_fair_reading: impl Fn(&str) -> bool,
) {
    let (mut entries, mut others) = (read(text.as_bytes()), puzzles.to_vec());
    assert_eq!(entries.len(), puzzles.len(), "{name}: {entries:?}\n{text}");
    let entry = entries.remove(victim);
    assert!(entry.starts_with('!') || is_fair_reading(&entry), "{name}: {entry}\n{text}");
    others.remove(victim);
    assert_eq!(entries, others, "{name}:\n{text}");
}

fn clues(text: &str) -> String {
    text.matches(|c| ('1'..='9').contains(&c)).collect()
}

/// The cells of a line, without its comment.
fn body(line: &str) -> &str {
    line.split("; ").next().unwrap()
}

/// A layout's lines for one puzzle, and the places of those that have clues, by row.
fn lines_of(layout: &Layout, puzzle: &str, number: usize) -> (Vec<String>, Vec<(usize, usize)>) {
    let lines = |puzzle: &str| -> Vec<String> {
        (layout.write)(puzzle, number).split_inclusive('\n').map(str::to_owned).collect()
    };
    let place = |row: usize| {
        let mut other = puzzle.to_owned();
        other.replace_range(9 * row..9 * row + 9, ".........");
        Some((row, std::iter::zip(lines(puzzle), lines(&other)).position(|(a, b)| a != b)?))
    };
    (lines(puzzle), (0..9).filter_map(place).collect())
}

fn for_damaged_grids(
    seed: u64,
    check: impl Fn(&mut Rng, &str, Vec<String>, [usize; 2], &Judge<'_>),
) {
    let mut rng = Rng::with_seed(seed);
    // Where rules look like blank rows, damage can leave another valid grid.
    for layout in GRIDS.iter().filter(|layout| layout.name != "ruled dashes") {
        for _ in 0..50 {
            let count = rng.usize(1..7);
            let (puzzles, victim) = (random_puzzles(&mut rng, count), rng.usize(..count));
            let (lines, places) = lines_of(layout, &puzzles[victim], victim + 1);
            let (row, at) = rng.choice(places).unwrap();
            check(&mut rng, &puzzles[victim], lines, [row, at], &|lines, is_fair_reading| {
                let mut records = layout.records(&puzzles);
                records[victim] = lines.concat();
                let text = layout.join(&records, "\n");
                assert_only_victim_changes(layout.name, &text, &puzzles, victim, is_fair_reading);
            });
        }
    }
}

/// Reads the victim's damaged lines among the other puzzles, given what a fair reading is.
type Judge<'a> = dyn Fn(&[String], &dyn Fn(&str) -> bool) + 'a;

#[test]
fn a_lost_row_changes_no_other_grid() {
    for_damaged_grids(4, |_, puzzle, mut lines, [row, at], judge| {
        lines.remove(at);
        // A blank header or a bare number above the grid may then be a ninth row.
        let top = if lines[0].starts_with("| | |") { "" } else { lines[0].trim() };
        let shifted = format!("{top:.<9}{}{}", &puzzle[..9 * row], &puzzle[9 * row + 9..]);
        judge(&lines, &|reading| reading == shifted);
    });
}

#[test]
fn a_doubled_row_changes_no_other_grid() {
    for_damaged_grids(8, |_, puzzle, mut lines, [row, at], judge| {
        lines.insert(at, lines[at].clone());
        let mut written: Vec<&str> = rows(puzzle).collect();
        written.insert(row, written[row]);
        // Nine rows and a blank one can also be a grid and a separator or a comment.
        let without = |blank: usize| [&written[..blank], &written[blank + 1..]].concat().concat();
        let blanks = || (0..10).filter(|&row| written[row] == ".........");
        judge(&lines, &|reading| blanks().any(|blank| reading == without(blank)));
    });
}

#[test]
fn a_spoiled_clue_changes_no_other_grid() {
    for_damaged_grids(9, |rng, puzzle, mut lines, [row, at], judge| {
        let end = body(&lines[at]).len();
        let Some(spoiled) = spoil_clue(rng, &lines[at], |place| place < end) else { return };
        let has_stray = spoiled.matches(['l', '?']).count() > lines[at].matches(['l', '?']).count();
        lines[at] = spoiled;
        // Where a blank is a space or nothing, the spoiled row may be a valid one.
        judge(&lines, &|reading| {
            let is_as_written = |(number, (read, own)): (usize, (&str, &str))| {
                if number == row { clues(read) == clues(body(&lines[at])) } else { read == own }
            };
            !has_stray && rows(reading).zip(rows(puzzle)).enumerate().all(is_as_written)
        });
    });
}

#[test]
fn a_damaged_line_changes_no_other() {
    let mut rng = Rng::with_seed(5);
    for layout in LINES {
        for _ in 0..100 {
            let (puzzles, victim) = (random_puzzles(&mut rng, 3), rng.usize(..3));
            let mut records = layout.records(&puzzles);
            // The puzzle's own bytes are those that differ when it is written with other digits.
            let other = (layout.write)(&puzzles[victim].replace(char::is_numeric, "?"), victim + 1);
            records[victim] =
                spoil_clue(&mut rng, &records[victim], |at| other.as_bytes()[at] == b'?').unwrap();
            // A field that has lost its clue is a blank.
            let fields = records[victim].trim_end().split(',');
            let cell = |field| if matches!(field, "" | "0") { "." } else { field };
            let as_fields: String = fields.map(cell).collect();
            let text = layout.join(&records, layout.separators[0]);
            assert_only_victim_changes(layout.name, &text, &puzzles, victim, |it| it == as_fields);
        }
    }
}

#[test]
fn damage_that_cannot_be_located_is_still_reported() {
    let stream: String = minimal_puzzles(3).into_iter().map(numplace).collect();
    let entries = read(&stream.as_bytes()[11..]);
    assert!(
        entries[1].starts_with("!line 10: 8 rows left over: a row is probably missing"),
        "{entries:?}"
    );
}

#[test]
fn files_joined_without_a_newline_never_pass() {
    for count in [2, 3, 10, 19] {
        for row_end in [";", ""] {
            let file = |puzzle: &str| {
                numplace(puzzle).replace(';', row_end).trim_end_matches('\n').to_owned()
            };
            let entries = read(
                minimal_puzzles(100)
                    .into_iter()
                    .filter(|puzzle| !puzzle.starts_with("........."))
                    .take(count)
                    .map(file)
                    .collect::<String>()
                    .as_bytes(),
            );
            assert!(entries.iter().all(|entry| entry.starts_with('!')), "{entries:#?}");
        }
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let grid = numplace(EXAMPLE);
    let dotted: String = rows(EXAMPLE).map(|row| format!("{row}\n")).collect();
    let pencil_row = "| 57 5789 79 | 6 3 1 | 2 789 4 |\n";
    let hexadoku: String = (0..16).map(|_| "1 . . A . 5 . . . G . . 2 . . C\n").collect();
    let cases: [(Vec<u8>, &str); 29] = [
        (EXAMPLE[1..].into(), "line 1: 80 cells"),
        (format!("# a\n{EXAMPLE}.").into(), "line 2: 82 cells"),
        (format!("{} ", &EXAMPLE[1..]).into(), "line 1: 80 cells"),
        (EXAMPLE.replacen('5', "x", 1).into(), "a stray x"),
        (format!("{},{EXAMPLE_SOLUTION}", &EXAMPLE[..40]).into(), "40 cells"),
        (format!("{EXAMPLE}{}", &EXAMPLE[1..]).into(), "161 cells"),
        (grid.replace("236  1", "236\t1").into(), "line 3: a tab inside a row"),
        (grid.replace("236 ", "236  ").into(), "line 3: the row is too long"),
        (grid.replace("236 ", "236  ").replace(';', "").into(), "line 3: the row is too long"),
        (format!("1\n{}", &grid[11..]).into(), "line 2: the grid has 8 rows"),
        ("53..7.... 6..195... .98....6. 8...6...3".into(), "36 cells"),
        (
            format!("|  3   |   7   |       |\n{}", "| 5 3   |   7   |       |\n".repeat(8)).into(),
            "line 1: the row has",
        ),
        (grid.replace("236", "2x6").into(), "line 3: a stray x"),
        (dotted.replace("236..1.9.", "23681794").into(), "line 3: the row has 8 cells"),
        (pencil_row.repeat(8).into(), "8 rows"),
        (("123456789".repeat(80) + "1.3.....").into(), "728 characters"),
        ("1..4\n.2..\n..3.\n4..1\n".into(), "4x4 board"),
        ("1..4.2....3.4..1".into(), "4x4 board"),
        ("1,,3,,5,\n".repeat(6).into(), "6x6 board"),
        (hexadoku.into(), "16x16 board"),
        ("4.3E+78,8.64371E+80".into(), "spreadsheet"),
        (b"\x1f\x8b\x08\0".into(), "gzip"),
        ((0..=255).cycle().step_by(7).take(5000).collect(), "binary"),
        ("https://puzz.link/p?sudoku/9/9/j5h6i1j2g236h1g9i214g8n9g2".into(), "puzz.link"),
        ("3x3x:d5b6c1d2a2_3_6b1a9c2_1_4a8h9a2b3_9_8a6b".into(), "Solo"),
        (format!(":0100:3:{EXAMPLE}::312 313:").into(), "HoDoKu"),
        (b"PK\x03\x04\x14\0xl/workbook.xml".into(), "save the sheet as CSV"),
        (b"\x93NUMPY\x01\0v\0{'descr': '<i8'}\n".into(), "numpy.savetxt"),
        ("Dear diary".into(), "no puzzle"),
    ];
    for (input, cause) in cases {
        let entries = read(&input[..]);
        assert!(
            matches!(&entries[..], [only] if only.starts_with('!') && only.contains(cause)),
            "{cause}: {entries:?}"
        );
    }
}

#[test]
fn text_in_a_bare_list_is_a_lost_puzzle() {
    let entries = read(format!("{EXAMPLE}\nN/A\n{EXAMPLE}\n2 puzzles in all\n").as_bytes());
    assert_eq!(
        entries,
        [EXAMPLE, "!line 2: text where a puzzle should be; start a comment with '#'", EXAMPLE]
    );
}

#[test]
fn a_form_that_is_not_read_gets_one_refusal() {
    let pattern = EXAMPLE.replace(char::is_numeric, "0");
    let cell = |(at, digit)| format!("{{\"x\":{},\"y\":{},\"n\":\"{digit}\"}}\n", at % 9, at / 9);
    for (text, cause) in [
        (format!("id,puzzle\n1,{pattern}\n"), "a pattern of clues"),
        (format!("{{\"puzzle\":\"{pattern}\"}}"), "a pattern of clues"),
        (EXAMPLE.chars().enumerate().map(cell).collect(), "an object for each cell"),
        (format!("id,puzzle\n1,{EXAMPLE}{}\n", ",".repeat(250_000)), "more than 250000 fields"),
        (r#"{"x":["31.2","2...",".21.",".32."]}"#.to_owned(), "4x4 board"),
        (r#"["3102200002100320"]"#.to_owned(), "4x4 board"),
        ("[[3 1 0 2]\n [2 0 0 0]\n [0 2 1 0]\n [0 3 2 0]]\n".to_owned(), "4x4 board"),
    ] {
        let entries = read(text.as_bytes());
        assert!(matches!(&entries[..], [only] if only.contains(cause)), "{cause}: {entries:?}");
    }
}
