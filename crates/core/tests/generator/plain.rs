//! Puzzles of any difficulty.

use numplace_core::{Cancel, GenerateError, Generator, Rules};

use crate::{RULES, SYMMETRIES, on_threads, oracle};

#[test]
fn puzzles_are_proper_symmetric_and_minimal() {
    for (seed, symmetry) in (0..).zip(SYMMETRIES) {
        // A backtracker is slow on diagonal puzzles with few clues.
        for (rules, min_clues, count) in [
            (Rules::Classic, 0, 8),
            (Rules::Classic, 31, 8),
            (Rules::Diagonal, 24, 8),
            (Rules::Diagonal, 0, 1),
        ] {
            let generator = Generator::new(rules, seed).symmetry(symmetry).min_clues(min_clues);
            for made in generator.generate_batch(0..count).unwrap() {
                assert!(made.puzzle.givens().clues() >= min_clues, "{made:?}");
                oracle::assert_proper(&made, rules, symmetry);
                oracle::assert_minimal(&made, rules, symmetry, min_clues);
            }
        }
    }
}

#[test]
fn too_many_clues_leave_the_grid_full() {
    for min_clues in [81, 82, usize::MAX] {
        let made = Generator::new(Rules::Diagonal, 1).min_clues(min_clues).generate(0).unwrap();
        assert_eq!(made.puzzle.givens(), &made.solution);
    }
}

#[test]
fn a_puzzle_depends_on_its_number_alone() {
    for rules in RULES {
        let generator = Generator::new(rules, 9);
        let batch = on_threads(1, || generator.generate_batch(0..520)).unwrap();
        assert_eq!(batch.len(), 520);
        assert_eq!(on_threads(3, || generator.generate_batch(480..520)).unwrap(), batch[480..]);
        assert_eq!(generator.generate(515), Ok(batch[515].clone()));
    }
}

#[test]
fn any_range_of_numbers_will_do() {
    let generator = Generator::new(Rules::Classic, 9);
    for (start, end) in [(0, 0), (5, 2), (u64::MAX, u64::MAX)] {
        assert_eq!(generator.generate_batch(start..end), Ok(Vec::new()));
    }
    let last = on_threads(2, || generator.generate_batch(u64::MAX - 3..u64::MAX)).unwrap();
    assert_eq!(last[2..], [generator.generate(u64::MAX - 1).unwrap()]);
    assert_ne!(generator.generate(u64::MAX), Ok(last[2].clone()));
}

#[test]
fn cancelling_ends_an_endless_batch() {
    let cancel = Cancel::new();
    let generator = Generator::new(Rules::Diagonal, 9).cancel_on(&cancel);
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| on_threads(2, || generator.generate_batch(0..u64::MAX)));
        assert!(generator.generate(0).is_ok());
        cancel.cancel();
        assert_eq!(endless.join().unwrap(), Err(GenerateError::Cancelled));
    });
    assert_eq!(generator.generate(0), Err(GenerateError::Cancelled));
}
