//! Spare clues are those without which the oracle finds one solution.

use std::time::Duration;

use numplace_core::{
    Board, Cancel, MendError, Minimality, Puzzle, RuleChoice, Rules, Solver, Symmetry,
};

use crate::oracle::{Oracle, allowed};
use crate::{SYMMETRIES, generator, samples, with_marks};

/// Proper puzzles of mixed kinds, of which the smallest also stand as pencil marks.
fn drafts(seed: u64, symmetry: Symmetry) -> Vec<Puzzle> {
    let (made, mut random) = (samples(seed, symmetry, 3), fastrand::Rng::with_seed(seed));
    let marked = made[..4].iter().map(|made| with_marks(made, &mut random));
    marked.chain(made.iter().map(|made| made.puzzle.clone())).collect()
}

#[test]
fn every_spare_group_is_listed() {
    for (seed, symmetry) in (0..).zip(SYMMETRIES) {
        // Half of the drafts do not follow the symmetry.
        let drafts = drafts(seed, if seed % 2 == 0 { symmetry } else { Symmetry::None });
        let expected = |draft| match Oracle::new(draft).spare(draft, symmetry) {
            spare if spare.is_empty() => Minimality::Minimal,
            spare => Minimality::Spare(spare),
        };
        let expected: Vec<_> = drafts.iter().map(expected).collect();
        assert!(expected.iter().any(|it| matches!(it, Minimality::Spare(_))));
        assert_eq!(Solver::default().minimality_batch(&drafts, symmetry), expected);
    }
}

#[test]
fn minimising_tries_the_groups_in_reading_order() {
    for (seed, symmetry) in (0..).zip([Symmetry::None, Symmetry::Rotational, Symmetry::Quarter]) {
        let drafts: Vec<Puzzle> = drafts(seed, symmetry).into_iter().take(12).collect();
        for (draft, found) in drafts.iter().zip(Solver::default().minimise_batch(&drafts, symmetry))
        {
            let (oracle, mut gone) = (Oracle::new(draft), Vec::new());
            let mut groups = oracle.groups(draft, symmetry);
            groups.sort_by_key(|it| (oracle.images(it[0].cell(), symmetry)[0], it[0].digit()));
            for group in groups {
                let more = [&gone[..], &group].concat();
                if oracle.solutions(&oracle.without(draft, &more)) == 1 {
                    gone = more;
                }
            }
            let found = found.unwrap();
            assert_eq!(allowed(&found), oracle.without(draft, &gone), "{draft:?}");
            assert_eq!(found.geometry(), draft.geometry());
            assert_eq!(Solver::default().minimality(&found, symmetry), Minimality::Minimal);
        }
    }
}

#[test]
fn auto_rules_are_settled_once_for_a_puzzle() {
    let classic = generator(6, "classic", 1).min_clues(20).generate(0).unwrap().puzzle;
    let (auto, diagonal) =
        (Solver::from(RuleChoice::Auto), classic.with_rules(Rules::Diagonal).unwrap());
    assert_eq!(Solver::default().minimise(&diagonal, Symmetry::None), Err(MendError::Improper));
    let expected = Solver::default().minimise(&classic, Symmetry::None);
    assert_eq!(auto.minimise(&diagonal, Symmetry::None), expected);

    let diagonal = generator(6, "diagonal", 1).min_clues(20).generate(0).unwrap().puzzle;
    let expected = Solver::default().minimise(&diagonal, Symmetry::None);
    assert_eq!(auto.minimise(&diagonal, Symmetry::None), expected);
}

#[test]
fn improper_and_stopped_puzzles_say_so() {
    let proper = generator(6, "jigsaw", 1).generate(0).unwrap().puzzle;
    let empty = Puzzle::new(proper.geometry().clone(), Board::empty(proper.size())).unwrap();
    assert_eq!(Solver::default().minimality(&empty, Symmetry::None), Minimality::Improper);

    let cancel = Cancel::new();
    cancel.cancel();
    let solver = Solver::default().cancel_on(&cancel);
    assert_eq!(solver.minimality(&proper, Symmetry::None), Minimality::Unfinished);
    assert_eq!(solver.minimise(&proper, Symmetry::None), Err(MendError::Unfinished));
    assert_eq!(solver.suggest(&empty, Symmetry::None), Err(MendError::Unfinished));
}

#[test]
fn a_timeout_stops_minimising() {
    let full = generator(6, "classic", 1).min_clues(36).generate(0).unwrap().puzzle;
    let solver = Solver::default().timeout(Duration::from_nanos(1));
    assert_eq!(solver.minimise(&full, Symmetry::None), Err(MendError::Unfinished));
}
