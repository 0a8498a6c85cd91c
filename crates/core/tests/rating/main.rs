//! Ratings and explanations, against Sudoku Explainer's ratings and an audit of each step that
//! shares no code with the library.

mod audit;
mod explanations;
mod notes;
mod ratings;
mod scale;
mod stopping;
mod variants;

use numplace_core::{Generator, Grid, Level, Rating, Rules};

const RULES: [Rules; 2] = [Rules::Diagonal, Rules::Classic];

/// A puzzle with the rating that Sudoku Explainer gives it, and the technique of its hardest step.
struct Known {
    rules: Rules,
    puzzle: Grid,
    rating: Rating,
    technique: &'static str,
}

/// Puzzles for each technique that can be the hardest, from the easiest puzzle to the hardest. The
/// last three are from eleven's list of the hardest puzzles.
fn known() -> Vec<Known> {
    let read = |line: &'static str| {
        let fields: Vec<&str> = line.split('\t').collect();
        Known {
            rules: fields[0].parse().unwrap(),
            puzzle: fields[1].parse().unwrap(),
            rating: rating(fields[2]),
            technique: fields[3],
        }
    };
    include_str!("ratings.tsv").lines().skip(1).map(read).collect()
}

fn known_with(technique: &str) -> Known {
    known().into_iter().find(|known| known.technique == technique).unwrap()
}

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// Seeded puzzles of every level: some minimal ones, and more that were kept from being extreme.
fn random_puzzles(rules: Rules, seed: u64) -> Vec<Grid> {
    let minimal = Generator::new(rules, seed);
    let milder = minimal.clone().difficulty(Rating::MIN..=*Level::Expert.ratings().end());
    let batches = [minimal.generate_batch(0..12), milder.generate_batch(12..150)];
    batches
        .into_iter()
        .flat_map(Result::unwrap)
        .map(|made| *made.puzzle.givens().as_grid().unwrap())
        .collect()
}
