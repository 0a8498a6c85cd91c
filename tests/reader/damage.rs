//! Damage is refused, named, and kept to its own record.

use fastrand::Rng;

use crate::layouts::{GRIDS, LINES, random_puzzles};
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

fn assert_only_victim_changes(
    name: &str,
    text: &str,
    puzzles: &[String],
    victim: usize,
    must_refuse: bool,
) {
    let mut entries = read(text.as_bytes());
    assert_eq!(entries.len(), puzzles.len(), "{name}: {entries:#?}\n{text}");
    assert!(!must_refuse || entries[victim].starts_with('!'), "{name}: {entries:#?}\n{text}");
    entries[victim].clone_from(&puzzles[victim]);
    assert_eq!(entries, puzzles, "{name}:\n{text}");
}

#[test]
fn a_damaged_grid_changes_no_other() {
    let mut rng = Rng::with_seed(4);
    for layout in GRIDS {
        for _ in 0..150 {
            let count = rng.usize(1..7);
            let (puzzles, victim) = (random_puzzles(&mut rng, count), rng.usize(..count));
            let mut records = layout.records(&puzzles);
            let mut lines: Vec<String> =
                records[victim].split_inclusive('\n').map(str::to_owned).collect();
            let is_title = |line: &String| {
                line.starts_with(['G', 'N', 'P'])
                    || line.starts_with("--- ")
                    || line.starts_with("2024-")
                    || line.len() < 4
            };
            let has_clue = |at: &usize| {
                lines[*at].split("; ").next().unwrap().contains(char::is_numeric)
                    && !is_title(&lines[*at])
            };
            let row = rng.choice((0..lines.len()).filter(has_clue).collect::<Vec<_>>()).unwrap();

            // Where a blank can be nothing at all, a dropped clue is just another puzzle.
            let must_refuse = match rng.u8(..3) {
                0 => !lines.remove(row).is_empty(),
                1 => {
                    lines.insert(row, lines[row].clone());
                    // Nine rows and a blank one can also be a grid and a separator or a comment.
                    rows(&puzzles[victim]).all(|row| row != ".........")
                }
                _ => {
                    let end = lines[row].find("; ").unwrap_or(usize::MAX);
                    let Some(spoiled) = spoil_clue(&mut rng, &lines[row], |at| at < end) else {
                        continue;
                    };
                    lines[row] = spoiled;
                    lines[row].contains(['l', '?'])
                }
            };
            records[victim] = lines.concat();
            assert_only_victim_changes(
                layout.name,
                &layout.join(&records, "\n"),
                &puzzles,
                victim,
                must_refuse,
            );
        }
    }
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
            let must_refuse = layout.name != "81 fields"
                || !records[victim].contains(",,") && records[victim].len() != 161;
            assert_only_victim_changes(
                layout.name,
                &layout.join(&records, ""),
                &puzzles,
                victim,
                must_refuse,
            );
        }
    }
}

#[test]
fn a_missing_row_is_located_by_regular_comments() {
    let puzzles: Vec<String> = minimal_puzzles(8).into_iter().map(str::to_owned).collect();
    for victim in 0..8 {
        let record = |(at, puzzle): (usize, &String)| {
            format!("; no. {at}\n{}", &numplace(puzzle)[if at == victim { 11 } else { 0 }..])
        };
        let text: String = puzzles.iter().enumerate().map(record).collect();
        assert_only_victim_changes("commented", &text, &puzzles, victim, true);
    }
}

#[test]
fn damage_that_cannot_be_located_is_still_reported() {
    let stream: String = minimal_puzzles(3).into_iter().map(numplace).collect();
    let entries = read(&stream.as_bytes()[11..]);
    assert!(
        entries[2].starts_with("!line 19: 8 rows left over: a row is probably missing"),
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
            assert_eq!(entries.len(), count, "{entries:#?}");
            assert!(
                entries[1..].iter().all(|entry| entry.contains("no final newline")),
                "{entries:#?}"
            );
        }
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let grid = numplace(EXAMPLE);
    let dotted: String = rows(EXAMPLE).map(|row| format!("{row}\n")).collect();
    let pencil_row = "| 57 5789 79 | 6 3 1 | 2 789 4 |\n";
    let hexadoku: String = (0..16).map(|_| "1 . . A . 5 . . . G . . 2 . . C\n").collect();
    let cases: [(Vec<u8>, &str); 25] = [
        (EXAMPLE[1..].into(), "line 1: 80 cells"),
        (format!("# a\n{EXAMPLE}.").into(), "line 2: 82 cells"),
        (format!("{} ", &EXAMPLE[1..]).into(), "line 1: 80 cells"),
        (EXAMPLE.replacen('5', "x", 1).into(), "stray character 'x'"),
        (format!("{},{EXAMPLE_SOLUTION}", &EXAMPLE[..40]).into(), "40 cells"),
        (format!("{EXAMPLE}{}", &EXAMPLE[1..]).into(), "80 left over"),
        (grid.replace("236  1", "236\t1").into(), "line 3: a tab inside a row"),
        (grid.replace("236 ", "236  ").into(), "line 3: the row is too long"),
        (grid.replace("236 ", "236  ").replace(';', "").into(), "line 3: the row is too long"),
        (format!("1\n{}", &grid[11..]).into(), "line 2: the grid has 8 rows"),
        ("53..7.... 6..195... .98....6. 8...6...3".into(), "36 cells"),
        (format!("---------\n{}", dotted.replace('.', "-")).into(), "10 rows"),
        (
            format!("|  3   |   7   |       |\n{}", "| 5 3   |   7   |       |\n".repeat(8)).into(),
            "line 1: the row has",
        ),
        (grid.replace("236", "2x6").into(), "line 3: a stray x"),
        (dotted.replace("236..1.9.", "23681794").into(), "line 3: the row has 8 cells"),
        (pencil_row.repeat(9).into(), "pencil marks"),
        (("123456789".repeat(80) + "1.3......").into(), "pencil marks"),
        ("1..4\n.2..\n..3.\n4..1\n".into(), "4x4 board"),
        ("1..4.2....3.4..1".into(), "4x4 board"),
        ("1,,3,,5,\n".repeat(6).into(), "6x6 board"),
        (hexadoku.into(), "16x16 board"),
        ("4.3E+78,8.64371E+80".into(), "spreadsheet"),
        (b"\x1f\x8b\x08\0".into(), "gzip"),
        ((0..=255).cycle().step_by(7).take(5000).collect(), "binary"),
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
