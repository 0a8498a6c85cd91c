//! Making and mending puzzles of any rules and size, against a backtracker that shares no code with
//! the library.

mod generating;
mod killers;
mod minimising;
mod oracle;
mod patterns;
mod suggesting;

use numplace_core::{DigitSet, Generated, Generator, Puzzle, Size, Symmetry};

const SYMMETRIES: [Symmetry; 6] = [
    Symmetry::None,
    Symmetry::Rotational,
    Symmetry::Quarter,
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::Diagonal,
];

/// Sizes and rules, with enough clues for the backtracker to be quick.
const KINDS: [(usize, &str, usize); 12] = [
    (4, "classic", 0),
    (4, "jigsaw+diagonal", 0),
    (5, "jigsaw", 0),
    (6, "diagonal", 0),
    (6, "anti-knight", 0),
    (7, "jigsaw+anti-king", 12),
    (8, "disjoint", 16),
    (9, "classic", 0),
    (9, "diagonal", 24),
    (9, "jigsaw", 28),
    (9, "windoku+anti-king", 22),
    (9, "percent+asterisk", 24),
];

fn generator(side: usize, rules: &str, seed: u64) -> Generator {
    Generator::new(rules.parse().unwrap(), seed).size(Size::new(side).unwrap())
}

/// A proper puzzle of each kind, with at least `extra` more clues than the kind needs.
fn samples(seed: u64, symmetry: Symmetry, extra: usize) -> Vec<Generated> {
    let make = |&(side, rules, clues): &(usize, &str, usize)| {
        let generator = generator(side, rules, seed).symmetry(symmetry);
        generator.min_clues(clues.max(2 * side - 4) + extra).generate(0).unwrap()
    };
    KINDS.iter().map(make).collect()
}

/// The puzzle as pencil marks, in which a blank has its digit and some random others.
fn with_marks(made: &Generated, random: &mut fastrand::Rng) -> Puzzle {
    let marks = made.puzzle.size().all_cells().map(|square| {
        let some = DigitSet::only(made.solution.get(square)).bits() | random.u16(..);
        DigitSet::from_bits(made.puzzle.allowed(square).bits() & some)
    });
    Puzzle::from_marks(made.puzzle.geometry().clone(), &marks.collect::<Vec<_>>()).unwrap()
}
