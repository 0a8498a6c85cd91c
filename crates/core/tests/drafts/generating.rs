//! Puzzles under every rule and at every size.

use std::collections::HashSet;

use numplace_core::Backend;
use numplace_core::{
    Cancel, GenerateError, Generated, GeometryError, Level, Outcome, Puzzle, Rater, Rule, Size,
    Solver, Symmetry, Technique,
};

use crate::oracle::{Oracle, allowed, clues};
use crate::{KINDS, SYMMETRIES, generator};

/// Checks that the solution obeys the rules, and that the clues are its own and follow `symmetry`.
fn assert_fits(made: &Generated, symmetry: Symmetry) -> Oracle {
    let oracle = Oracle::new(&made.puzzle);
    let full = Puzzle::new(made.puzzle.geometry().clone(), made.solution.clone()).unwrap();
    assert!(made.solution.is_full() && oracle.solutions(&allowed(&full)) == 1, "{made:?}");
    for clue in clues(&made.puzzle) {
        assert_eq!(made.solution.get(clue.cell()), clue.digit(), "{made:?}");
        let images = oracle.images(clue.cell(), symmetry);
        assert!(images.iter().all(|&it| made.puzzle.givens().get(it) != 0), "{made:?}");
    }
    oracle
}

fn assert_proper(made: &Generated, symmetry: Symmetry) -> Oracle {
    let oracle = assert_fits(made, symmetry);
    assert_eq!(oracle.solutions(&allowed(&made.puzzle)), 1, "{made:?}");
    oracle
}

#[test]
fn small_puzzles_are_proper_symmetric_and_minimal() {
    let more = [(9, "centre-dot+girandola", 24), (9, "diagonal+anti-knight", 22)];
    for (seed, symmetry) in (0..).zip(SYMMETRIES) {
        for (side, rules, min_clues) in KINDS.into_iter().chain(more) {
            let generator = generator(side, rules, seed).symmetry(symmetry).min_clues(min_clues);
            let made = generator.generate(0).unwrap();
            assert_eq!((made.puzzle.size().side(), made.puzzle.rules().name()), (side, rules));
            let left = made.puzzle.givens().clues().checked_sub(min_clues).unwrap();
            let spare = assert_proper(&made, symmetry).spare(&made.puzzle, symmetry);
            assert!(spare.iter().all(|group| group.len() > left), "{made:?}");
        }
    }
}

#[test]
fn large_puzzles_are_proper_and_sparse() {
    let kinds = [(10, "anti-knight"), (11, "jigsaw"), (12, "disjoint"), (16, "diagonal")];
    for ((side, rules), symmetry) in kinds.into_iter().zip(SYMMETRIES) {
        let made = generator(side, rules, 1).symmetry(symmetry).generate(0).unwrap();
        assert_fits(&made, symmetry);
        assert!(made.puzzle.givens().clues() * 2 < side * side, "{made:?}");
        // These are beyond the backtracker, but the engine has no part in making them.
        assert_eq!(Solver::default().solve(&made.puzzle), Outcome::Unique(made.solution));
    }
}

#[test]
fn easy_at_other_sizes_means_that_hidden_singles_are_just_enough() {
    for (side, rules) in [(4, "classic"), (6, "anti-knight"), (7, "jigsaw"), (14, "diagonal")] {
        let generator = generator(side, rules, 2).symmetry(Symmetry::Rotational);
        let made = generator.min_clues(0).difficulty(Level::Easy.ratings()).generate(0).unwrap();
        let oracle = assert_fits(&made, Symmetry::Rotational);
        assert!(oracle.yields_to_hidden_singles(allowed(&made.puzzle)), "{made:?}");
        for group in oracle.groups(&made.puzzle, Symmetry::Rotational) {
            assert!(
                !oracle.yields_to_hidden_singles(oracle.without(&made.puzzle, &group)),
                "{made:?}"
            );
        }
    }
}

#[test]
fn easy_and_medium_keep_the_clues_of_a_newspaper() {
    use Level::{Easy, Medium};
    for (side, rules, level, clues) in [
        (9, "classic", Easy, 36),
        (9, "diagonal", Medium, 30),
        (9, "jigsaw", Medium, 30),
        (9, "anti-knight", Easy, 36),
        (4, "classic", Easy, 8),
        (6, "diagonal", Easy, 16),
        (16, "classic", Easy, 114),
    ] {
        let made = generator(side, rules, 1).difficulty(level.ratings()).generate(0).unwrap();
        assert!((clues..clues + 4).contains(&made.puzzle.givens().clues()), "{made:?}");
    }
    // These rules leave hardly any medium puzzle of 30 clues.
    let tight = generator(9, "diagonal+disjoint+windoku+anti-king", 1);
    let made = tight.difficulty(Medium.ratings()).generate(0).unwrap();
    assert_eq!(Rater::default().rate(&made.puzzle).unwrap().rating.level(), Medium);
    assert!(made.puzzle.givens().clues() < 30, "{made:?}");
}

#[test]
fn no_two_settings_of_a_seed_share_the_rows_of_their_solutions() {
    let mut generators = vec![generator(9, "classic", 1)];
    for plain in ["classic", "diagonal", "windoku", "anti-king"].map(|it| generator(9, it, 1)) {
        let [easy, medium] =
            [Level::Easy, Level::Medium].map(|it| plain.clone().difficulty(it.ratings()));
        generators.extend([30, 31].map(|clues| plain.clone().min_clues(clues)));
        generators.extend([Symmetry::Mirror, Symmetry::Flip].map(|it| plain.clone().symmetry(it)));
        generators.extend([0, 36].map(|clues| easy.clone().min_clues(clues)));
        generators.extend([&plain, &medium].map(|it| it.clone().technique(Technique::NakedSingle)));
        generators.extend([easy.clone().symmetry(Symmetry::Mirror), easy, medium]);
    }
    let solutions = generators.iter().map(|it| it.generate(0).unwrap().solution);
    // The fills start from the first row, and from the middle box.
    let starts = solutions.flat_map(|it| {
        let digits = it.digits();
        [digits[..9].to_vec(), [&digits[30..33], &digits[39..42], &digits[48..51]].concat()]
    });
    assert_eq!(starts.collect::<HashSet<_>>().len(), 2 * generators.len());
}

#[test]
fn a_variant_can_be_made_at_each_level() {
    for rules in ["windoku", "jigsaw+diagonal", "anti-king"] {
        for level in &Level::ALL[..4] {
            let generator = generator(9, rules, 3).symmetry(Symmetry::Mirror).min_clues(18);
            let made = generator.difficulty(level.ratings()).generate(0).unwrap();
            assert_proper(&made, Symmetry::Mirror);
            let difficulty = Rater::default().rate(&made.puzzle).unwrap();
            assert_eq!((difficulty.rating.level(), Some(difficulty)), (*level, made.difficulty));
        }
    }
}

#[test]
fn a_technique_is_the_hardest_step() {
    for rules in ["classic", "disjoint"] {
        for technique in [Technique::NakedSingle, Technique::XWing, Technique::XyWing] {
            let made = generator(9, rules, 4).technique(technique).generate(0).unwrap();
            let hardest = Rater::default().rate(&made.puzzle).unwrap().technique;
            assert_eq!(hardest, Some(technique), "{made:?}");
        }
    }
}

#[test]
fn jigsaws_have_connected_regions_of_their_own() {
    for side in [5, 6, 9] {
        let made =
            generator(side, "jigsaw", 5).min_clues(side * side).generate_batch(0..5).unwrap();
        let maps: HashSet<_> =
            made.iter().map(|it| it.puzzle.geometry().regions().unwrap()).collect();
        assert_eq!(maps.len(), made.len());
        for map in maps.into_iter().map(|regions| regions.numbers()) {
            // Each cell takes the lowest label of those that it is joined to.
            let mut labels: Vec<usize> = (0..map.len()).collect();
            for (a, b) in (0..side * map.len())
                .map(|at| at % map.len())
                .flat_map(|a| [(a, a + 1), (a, a + side)])
            {
                if map.get(b) == Some(&map[a]) && (a / side == b / side || a % side == b % side) {
                    (labels[a], labels[b]) = (labels[a].min(labels[b]), labels[a].min(labels[b]));
                }
            }
            assert_eq!(labels.iter().collect::<HashSet<_>>().len(), side, "{map:?}");
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused_by_name() {
    let size = |side| Size::new(side).unwrap();
    let hard = Level::Hard.ratings();
    for (generator, error) in [
        (generator(6, "windoku", 0), GeometryError::NineOnly(Rule::Windoku, size(6)).into()),
        (generator(7, "classic", 0), GeometryError::NoBoxes(size(7)).into()),
        (generator(6, "classic", 0).difficulty(hard.clone()), GenerateError::NoScale(size(6))),
        (generator(16, "x", 0).technique(Technique::XWing), GenerateError::NoScale(size(16))),
        (
            generator(9, "x", 0).technique(Technique::Pointing).difficulty(hard),
            GenerateError::TechniqueOutOfRange(Technique::Pointing),
        ),
    ] {
        assert_eq!(generator.check(), Err(error.clone()));
        assert_eq!(generator.generate(0), Err(error));
    }
    for (side, rules) in [(4, "anti-king"), (9, "diagonal+windoku+anti-knight+anti-king")] {
        let error = GenerateError::NoGrid(size(side), rules.parse().unwrap());
        assert_eq!(generator(side, rules, 0).generate_batch(0..1000), Err(error));
    }
    let error = GenerateError::GridNotFound(size(4), "jigsaw+anti-king".parse().unwrap());
    assert_eq!(generator(4, "jigsaw+anti-king", 0).generate(0), Err(error));
}

#[test]
fn a_puzzle_depends_on_neither_its_batch_nor_the_back_end() {
    for (side, rules) in [(6, "jigsaw"), (9, "windoku")] {
        let batch = generator(side, rules, 6).generate_batch(0..20).unwrap();
        for backend in Backend::available() {
            assert_eq!(generator(side, rules, 6).backend(backend).generate(17).unwrap(), batch[17]);
        }
    }
}

#[test]
fn a_seed_keeps_its_puzzles() {
    for line in include_str!("seeds.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let plain = generator(fields[0].parse().unwrap(), fields[1], 7)
            .symmetry(fields[2].parse().unwrap());
        let generator = match (fields[3].parse::<Level>(), fields[3].parse::<Technique>()) {
            (Ok(level), _) => plain.difficulty(level.ratings()),
            (_, Ok(technique)) => plain.technique(technique),
            _ => plain,
        };
        let puzzle = generator.generate(0).unwrap().puzzle;
        let regions = puzzle.geometry().regions().map(|it| format!("|{it}")).unwrap_or_default();
        assert_eq!(format!("{puzzle}{regions}"), fields[4], "{line}");
    }
}

#[test]
fn every_way_of_drafting_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (side, rules) in [(6, "classic"), (9, "jigsaw"), (16, "classic")] {
        let generator = generator(side, rules, 0).cancel_on(&cancel);
        assert_eq!(generator.generate(0), Err(GenerateError::Cancelled));
        let easy = generator.difficulty(Level::Easy.ratings());
        assert_eq!(easy.generate(0), Err(GenerateError::Cancelled));
    }
}
