//! The puzzles of a benchmark, as another process gets them.

use std::fmt::Write;

use numplace::{Puzzle, Regions, RuleChoice, Rules};

/// What stands for the rules of puzzles that differ in them.
const MIXED: &str = "mixed";

/// The rules of `puzzles` as a report names them. `choice` is that of their solver.
pub fn rules_name(puzzles: &[Puzzle], choice: RuleChoice) -> &'static str {
    match choice {
        RuleChoice::Auto => "auto",
        _ => shared_rules(puzzles).map_or(MIXED, Rules::name),
    }
}

/// The name for several inputs together, given that of each.
pub fn joint_rules_name(mut names: impl Iterator<Item = &'static str>) -> &'static str {
    names.next().filter(|&first| names.all(|name| name == first)).unwrap_or(MIXED)
}

/// Whether [`rules_name`] could give `text`.
pub fn is_rules_name(text: &str) -> bool {
    text == MIXED || text.parse::<RuleChoice>().is_ok() || text.parse::<Rules>().is_ok()
}

pub(super) fn shared_rules(puzzles: &[Puzzle]) -> Option<Rules> {
    let rules: Rules = puzzles.first()?.rules();
    puzzles.iter().all(|puzzle| puzzle.rules() == rules).then_some(rules)
}

/// A line for each puzzle, with `|` and its regions after a jigsaw. Where that cannot say all, it
/// is CSV with the columns `puzzle`, `rules` and `regions`.
pub(super) fn file_text(puzzles: &[Puzzle]) -> String {
    let fits_a_line = |it: &Puzzle| it.marks().is_none() || it.geometry().regions().is_none();
    let is_table = shared_rules(puzzles).is_none() || !puzzles.iter().all(fits_a_line);
    let mut text = String::from(if is_table { "puzzle,rules,regions\n" } else { "" });
    for puzzle in puzzles {
        let regions: Option<String> = puzzle.geometry().regions().map(Regions::to_string);
        let written = match regions {
            _ if is_table => {
                writeln!(text, "{puzzle},{},{}", puzzle.rules(), regions.unwrap_or_default())
            }
            Some(regions) => writeln!(text, "{puzzle}|{regions}"),
            None => writeln!(text, "{puzzle}"),
        };
        written.expect("writing to memory cannot fail");
    }
    text
}
