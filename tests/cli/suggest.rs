//! `check --suggest`: each suggestion does what it says, by the tests' own solver.

use crate::run::{feed, lines};
use crate::support::*;

/// `puzzle` after a suggestion such as `change 5 at r1c1 to 3` or `add 3 at r1c2, 4 at r9c8`.
fn follow(puzzle: &str, suggestion: &str) -> String {
    let (verb, edits) = suggestion.split_once(' ').unwrap();
    edits.split(", ").fold(puzzle.to_owned(), |puzzle, edit| {
        let words: Vec<&[u8]> = edit.split(' ').map(str::as_bytes).collect();
        let cell = usize::from(words[2][1] - b'1') * 9 + usize::from(words[2][3] - b'1');
        let value = match verb {
            "add" => words[0][0],
            "change" => words[4][0],
            _ => b'.',
        };
        with_cell(&puzzle, cell, value.into())
    })
}

/// Each suggestion for `puzzle`, and whether it promises a unique solution.
fn suggestions(flags: &str, puzzle: &str) -> Vec<(String, bool)> {
    let ran = feed(&format!("check --suggest -f csv {flags}"), &lines(&[puzzle])).exits(1);
    let detail =
        ran.column("detail")[0].replace("it stays unique if you", "for a unique solution,");
    let lists = detail.split("; ").filter_map(|part| part.strip_prefix("for ")?.split_once(", "));
    let mended = lists.flat_map(|(result, list)| {
        list.split(" or ").map(move |it| (follow(puzzle, it), result == "a unique solution"))
    });
    mended.collect()
}

#[test]
fn every_suggestion_does_what_it_says() {
    let (conflict, unsolvable) = (with_cell(EXAMPLE, 0, '5'), with_cell(EXAMPLE, 0, '4'));
    let ambiguous = format!("{}{}", &EMPTY[..27], &EXAMPLE[27..]);
    for (flags, puzzle) in [
        ("", &*conflict),
        ("", &unsolvable),
        ("", &ambiguous),
        ("--symmetry rotational", &ambiguous),
    ] {
        let found = suggestions(flags, puzzle);
        assert!(found[0].1 && found.is_sorted_by_key(|it| !it.1), "{puzzle}");
        for (mended, is_unique) in found {
            assert_eq!(
                solutions(&mended, true, 2).len(),
                if is_unique { 1 } else { 2 },
                "{mended}"
            );
        }
    }
}

#[test]
fn every_spare_clue_is_suggested() {
    let without = (0..81).map(|cell| with_cell(EXAMPLE, cell, '.')).filter(|it| it != EXAMPLE);
    let proper = without.filter(|it| solutions(it, true, 2).len() == 1).map(|it| (it, true));
    assert_eq!(suggestions("--minimal", EXAMPLE), proper.collect::<Vec<_>>());
    assert_eq!(feed("check --suggest", EXAMPLE).exits(0).stdout, "");
    feed("check --symmetry rotational", EXAMPLE).exits(2);
}

#[test]
fn a_grid_marks_the_cells_to_mend() {
    let ran = feed("check --suggest -f grid", &with_cell(EXAMPLE, 0, '5')).exits(1);
    assert!(ran.stdout.contains("\n  for a unique solution, remove 5 at r1c1\n"), "{ran:?}");
    assert!(ran.stdout.contains("+\n|<5>"), "{ran:?}");
}
