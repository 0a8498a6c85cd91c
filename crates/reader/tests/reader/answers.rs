//! Answers find their puzzles. Also the shorthand in which these tests write files.

use fastrand::Rng;
use numplace_reader::{ReadError, Reader, Record};

use crate::reading::Trickle;
use crate::support::{CLASSIC, EXAMPLE, EXAMPLE_SOLUTION, rows};

const OTHER_ANSWER: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

const GRIDS: [(&str, &str); 4] =
    [("P", EXAMPLE), ("Q", CLASSIC), ("S", EXAMPLE_SOLUTION), ("T", OTHER_ANSWER)];

/// Writes out the puzzles `P` and `Q` and the full grids `S` and `T`. `$P` is one line, `%P` nine
/// lines, `@P` 81 values and `&P` nine arrays.
pub fn expand(template: &str) -> String {
    let values =
        |cells: &str| cells.replace('.', "0").replace("", ",").trim_matches(',').to_owned();
    GRIDS.iter().fold(template.to_owned(), |text, (name, grid)| {
        let arrays: Vec<_> = rows(grid).map(|row| format!("[{}]", values(row))).collect();
        text.replace(&format!("${name}"), grid)
            .replace(&format!("%{name}"), &rows(grid).collect::<Vec<_>>().join("\n"))
            .replace(&format!("@{name}"), &values(grid))
            .replace(&format!("&{name}"), &format!("[{}]", arrays.join(",")))
    })
}

/// A record as `P`, with its answer as `PS`, with an illegible one as `P?`, or its error's kind.
pub fn shorthand(entries: impl Iterator<Item = Result<Record, ReadError>>) -> String {
    let name = |grid: String| GRIDS.iter().find(|it| it.1 == grid).map_or(grid, |it| it.0.into());
    let show = |entry| match entry {
        Ok::<Record, _>(record) => {
            let answer = record.answer().map(|answer| name(answer.to_string())).unwrap_or_default();
            let mark = if record.has_illegible_answer() { "?" } else { "" };
            format!("{}{answer}{mark}", name(record.puzzle().to_string()))
        }
        Err(ReadError::Malformed(damage)) => format!("{:?}@{}", damage.kind(), damage.line()),
        Err(_) => "Io".to_owned(),
    };
    entries.map(show).collect::<Vec<_>>().join(" ")
}

/// Checks each template with every line end, whole and in pieces.
pub fn assert_reads(cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (template, expected) in cases {
        for (seed, line_end) in (0..).zip(["\n", "\r\n", "\r"]) {
            let text = expand(template).replace('\n', line_end);
            let whole = shorthand(Reader::new(text.as_bytes()));
            let cut = shorthand(Reader::new(Trickle(text.as_bytes(), Rng::with_seed(seed))));
            if [&whole, &cut] != [expected; 2] {
                failures.push(format!("{template:?} gave {whole} and {cut}, not {expected}"));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_titled_answer_belongs_to_the_puzzle_above() {
    assert_reads(&[
        ("%P\n\nSolution\n%S\n\n%Q\n\nans\n%T\n", "PS QT"),
        ("%P\nDifficulty: easy\n解答\n%T\n", "PT"),
        ("%P\nSolution: $S\n$Q\nSolution:\n$T\n", "PS QT"),
        ("%P\n\n%S\n", "P S"),
        ("Solution\n%S\n", "S"),
        ("%P\nSolution\n%Q\n", "P Q"),
        // A book's answers are at the back, and the first is not the last puzzle's.
        ("Puzzle 1\n%Q\nPuzzle 2\n%P\nSolution 1\n%T\nSolution 2\n%S\n", "Q PS"),
    ]);
}

#[test]
fn answers_may_simply_follow() {
    for (template, expected) in [
        ("$P\n$S\n$Q\n$T\n", "PS QT"),
        ("%P\n\n%S\n\n%Q\n\n%T\n", "PS QT"),
        ("$P\n$Q\n$S\n$T\n", "P QS T"),
        ("$P.\n$S\n$Q\n$T\n", "Shape@1 QT"),
        ("$P,$S\n$T\n", "PS T"),
    ] {
        let text = expand(template);
        let reader = Reader::new(Trickle(text.as_bytes(), Rng::with_seed(1))).answers_follow();
        assert_eq!(shorthand(reader), expected, "{template}");
    }
}
