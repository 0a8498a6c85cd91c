//! Making killers, and refusing what does not apply to them.

use numplace_core::{
    Backend, Cancel, GenerateError, Generated, Level, NoSymmetries, Puzzle, Rater, Symmetry,
    Technique, Transform, Unrated,
};

use crate::generator;
use crate::oracle::{Allowed, Oracle, allowed};

/// Cells whose digits differ, and their sum.
type Sum = (Vec<usize>, usize);

const KINDS: [(usize, &str); 7] = [
    (4, "killer"),
    (5, "jigsaw+killer"),
    (6, "killer"),
    (6, "anti-knight+killer"),
    (9, "killer"),
    (9, "diagonal+killer"),
    (9, "jigsaw+killer"),
];

fn cages(puzzle: &Puzzle) -> Vec<Sum> {
    let cages = puzzle.geometry().cages().unwrap().iter();
    cages
        .map(|it| (it.indices().iter().map(|&at| at.into()).collect(), it.sum().unwrap().into()))
        .collect()
}

/// Adds to `seen` each way to fill `cells` with digits that are not `used`. Tells if there is one.
fn fill(cells: &[usize], sum: usize, used: u16, allowed: &Allowed, seen: &mut Allowed) -> bool {
    let [cell, rest @ ..] = cells else { return sum == 0 };
    let mut is_possible = false;
    for digit in 1..=sum.min(16) {
        let bit = 1 << (digit - 1);
        if allowed[*cell] & !used & bit != 0 && fill(rest, sum - digit, used | bit, allowed, seen) {
            (seen[*cell], is_possible) = (seen[*cell] | bit, true);
        }
    }
    is_possible
}

/// Applies singles, the cages' combinations, and the sums of what the cages leave of each unit.
fn deduce(oracle: &Oracle, cages: &[Sum], mut allowed: Allowed) -> Allowed {
    let mut sums = cages.to_vec();
    for unit in &oracle.units {
        let (mut rest, mut sum) = (unit.clone(), oracle.side * (oracle.side + 1) / 2);
        for (cells, own) in cages.iter().filter(|it| it.0.iter().all(|cell| unit.contains(cell))) {
            rest.retain(|cell| !cells.contains(cell));
            sum -= own;
        }
        sums.extend((rest.len() <= 4).then_some((rest, sum)));
    }
    loop {
        let before = allowed.clone();
        for cell in (0..allowed.len()).filter(|&cell| before[cell].is_power_of_two()) {
            oracle.peers[cell].iter().for_each(|&peer| allowed[peer] &= !before[cell]);
        }
        for (unit, bit) in oracle.units.iter().flat_map(|it| (0..16).map(move |at| (it, 1 << at))) {
            if let [&only] = Vec::from_iter(unit.iter().filter(|&&it| allowed[it] & bit != 0))[..] {
                allowed[only] = bit;
            }
        }
        for (cells, sum) in &sums {
            let mut seen = vec![0; allowed.len()];
            fill(cells, *sum, 0, &allowed, &mut seen);
            cells.iter().for_each(|&cell| allowed[cell] = seen[cell]);
        }
        if allowed == before || allowed.contains(&0) {
            return allowed;
        }
    }
}

fn solutions(oracle: &Oracle, cages: &[Sum], allowed: Allowed) -> Vec<Allowed> {
    let allowed = deduce(oracle, cages, allowed);
    let open = (0..allowed.len()).filter(|&cell| !allowed[cell].is_power_of_two());
    let Some(cell) = open.min_by_key(|&cell| allowed[cell].count_ones()) else {
        return vec![allowed];
    };
    let guess = |bit| [&allowed[..cell], &[bit], &allowed[cell + 1..]].concat();
    let bits = (0..16).map(|at| 1 << at).filter(|bit| allowed[cell] & bit != 0);
    bits.flat_map(|bit| solutions(oracle, cages, guess(bit))).collect()
}

fn as_allowed(made: &Generated) -> Allowed {
    made.solution.digits().iter().map(|digit| 1 << (digit - 1)).collect()
}

#[test]
fn killers_have_one_solution_no_givens_and_small_connected_cages() {
    for (side, rules) in KINDS {
        for made in generator(side, rules, 1).generate_batch(0..3).unwrap() {
            let (oracle, cages) = (Oracle::new(&made.puzzle), cages(&made.puzzle));
            assert_eq!(
                (made.puzzle.givens().clues(), made.puzzle.rules()),
                (0, rules.parse().unwrap())
            );
            assert_eq!(solutions(&oracle, &cages, allowed(&made.puzzle)), [as_allowed(&made)]);

            let mut covered: Vec<usize> = cages.iter().flat_map(|it| it.0.clone()).collect();
            covered.sort_unstable();
            assert!(covered.into_iter().eq(0..side * side), "{made:?}");
            let usual = cages.iter().filter(|it| (2..=5).contains(&it.0.len())).count();
            assert!(usual * 10 >= cages.len() * 8, "{made:?}");
            for (cells, _) in &cages {
                let touch = |a: usize, b: usize| {
                    (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1
                };
                let mut reached = vec![cells[0]];
                for _ in cells {
                    let near = cells.iter().filter(|&&a| reached.iter().any(|&b| touch(a, b)));
                    reached = near.copied().collect();
                }
                assert_eq!(reached, *cells, "{made:?}");
            }
        }
    }
}

#[test]
fn an_easy_killer_needs_no_guess() {
    for (side, rules) in KINDS.into_iter().chain([(12, "killer")]) {
        let easy = generator(side, rules, 2).difficulty(Level::Easy.ratings());
        assert_eq!(easy.levels(), [Level::Easy]);
        for made in easy.generate_batch(0..2).unwrap() {
            let (oracle, cages) = (Oracle::new(&made.puzzle), cages(&made.puzzle));
            assert_eq!(deduce(&oracle, &cages, allowed(&made.puzzle)), as_allowed(&made));
        }
    }
}

#[test]
fn a_killer_depends_on_neither_its_batch_nor_the_back_end() {
    let killers = generator(6, "killer", 3);
    let batch = killers.generate_batch(0..8).unwrap();
    for backend in Backend::available() {
        assert_eq!(killers.clone().backend(backend).generate(5).unwrap(), batch[5]);
    }
    assert_ne!(generator(6, "classic", 3).generate(5).unwrap().solution, batch[5].solution);
}

#[test]
fn what_does_not_apply_to_a_killer_is_refused_by_name() {
    let killers = generator(9, "killer", 4);
    for (generator, name) in [
        (killers.clone().difficulty(Level::Medium.ratings()), "only difficulty is easy"),
        (killers.clone().technique(Technique::HiddenSingle), "techniques"),
        (killers.clone().symmetry(Symmetry::Mirror), "a symmetry"),
        (killers.clone().min_clues(1), "number of clues"),
        (killers.clone().pattern("X".repeat(81).parse().unwrap()), "a pattern"),
    ] {
        let error = generator.check().unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("killer"), "{error}");
    }

    let (Generated { puzzle, solution, .. }, rater) =
        (killers.generate(0).unwrap(), Rater::default());
    assert_eq!(rater.rate(&puzzle), Err(Unrated::Killer));
    assert_eq!(rater.opening_batch(&[&puzzle]), [Err(Unrated::Killer)]);
    assert_eq!(rater.explain(&puzzle).err(), Some(Unrated::Killer));
    assert_eq!(rater.solved(&puzzle, &solution).err(), Some(Unrated::Killer));
    assert_eq!(puzzle.canonical(), Err(NoSymmetries::Killer));
    assert_eq!(puzzle.scrambled(1), Err(NoSymmetries::Killer));
    assert_eq!(Transform::random(puzzle.rules(), 1, 0).apply(&puzzle), None);

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(killers.cancel_on(&cancel).generate(0), Err(GenerateError::Cancelled));
}
