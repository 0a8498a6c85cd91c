//! Each suggestion does what it says.

use numplace_core::{Board, Clue, DigitSet, Edit, Geometry, Puzzle, Solver, Suggestion, Symmetry};

use crate::oracle::{Allowed, Oracle, allowed, clues};
use crate::{SYMMETRIES, generator, samples, with_marks};

fn edited(oracle: &Oracle, draft: &Puzzle, edits: &[Edit]) -> Allowed {
    let removed = |edit: &Edit| if let Edit::Remove(clue) = *edit { Some(clue) } else { None };
    let mut allowed = oracle.without(draft, &edits.iter().filter_map(removed).collect::<Vec<_>>());
    for &edit in edits {
        if let Edit::Add(square, digit) | Edit::Change { cell: square, to: digit, .. } = edit {
            allowed[oracle.cell(square)] = 1 << (digit - 1);
        }
    }
    allowed
}

/// The suggestions for `draft`, each checked, with the unique ones first.
fn checked(oracle: &Oracle, draft: &Puzzle, symmetry: Symmetry) -> Vec<Suggestion> {
    let suggestions = Solver::default().suggest(draft, symmetry).unwrap();
    assert!(suggestions.is_sorted_by_key(|it| !it.is_unique));
    for suggestion in &suggestions {
        let after = edited(oracle, draft, &suggestion.edits);
        assert_eq!(allowed(&suggestion.apply(draft)), after);
        let expected = if suggestion.is_unique { 1 } else { 2 };
        assert_eq!(oracle.solutions(&after), expected, "{suggestion} in {draft:?}");
    }
    suggestions
}

fn with_givens(puzzle: &Puzzle, digits: &[u8]) -> Puzzle {
    Puzzle::new(puzzle.geometry().clone(), Board::new(puzzle.size(), digits).unwrap()).unwrap()
}

fn parsed(rules: &str, text: &str) -> Puzzle {
    let givens: Board = text.parse().unwrap();
    Puzzle::new(Geometry::new(givens.size(), rules.parse().unwrap()).unwrap(), givens).unwrap()
}

#[test]
fn every_clue_that_is_to_blame_is_named() {
    let mut random = fastrand::Rng::with_seed(1);
    for made in (0..3).flat_map(|seed| samples(seed, Symmetry::None, 4)) {
        let (oracle, mut digits) =
            (Oracle::new(&made.puzzle), made.puzzle.givens().digits().to_vec());
        assert_eq!(checked(&oracle, &made.puzzle, Symmetry::None), []);
        let blank =
            random.choice(Vec::from_iter((0..digits.len()).filter(|&it| digits[it] == 0))).unwrap();
        digits[blank] = made.solution.digits()[blank] % oracle.side as u8 + 1;
        let draft = with_givens(&made.puzzle, &digits);

        let mut expected = Vec::new();
        for clue in clues(&draft) {
            let solutions = |edit| oracle.solutions(&edited(&oracle, &draft, &[edit]));
            let (square, from) = (clue.cell(), clue.digit());
            let changes = (1..=oracle.side as u8).map(|to| Edit::Change { cell: square, from, to });
            expected.extend(Some(Edit::Remove(clue)).filter(|&it| solutions(it) > 0));
            expected.extend(changes.filter(|&it| solutions(it) == 1));
        }
        let found = checked(&oracle, &draft, Symmetry::None);
        assert!(found[0].is_unique && found.len() == expected.len(), "{draft:?}");
        assert!(
            expected.iter().all(|&edit| found.iter().any(|it| it.edits == [edit])),
            "{draft:?}"
        );
    }
}

#[test]
fn a_wrongly_erased_candidate_is_allowed_again() {
    let mut random = fastrand::Rng::with_seed(2);
    for made in &samples(0, Symmetry::None, 4)[..8] {
        let (oracle, size) = (Oracle::new(&made.puzzle), made.puzzle.size());
        let square = size.all_cells().nth(random.usize(..size.cells())).unwrap();
        let mut marks = with_marks(made, &mut random).marks().unwrap().to_vec();
        marks[oracle.cell(square)] = marks[oracle.cell(square)].without(made.solution.get(square));
        let draft = Puzzle::from_marks(made.puzzle.geometry().clone(), &marks).unwrap();
        let right = Suggestion::removing(&[Clue::Exclusion(square, made.solution.get(square))]);
        assert!(checked(&oracle, &draft, Symmetry::None).contains(&right), "{draft:?}");
    }
}

#[test]
fn several_wrong_clues_are_removed_together() {
    let made = generator(9, "windoku", 3).min_clues(81).generate(0).unwrap();
    let oracle = Oracle::new(&made.puzzle);
    for (blanks, wrong) in [(25, &[30, 70][..]), (25, &[30, 50, 70]), (0, &[30, 70])] {
        let mut digits = made.solution.digits().to_vec();
        digits[..blanks].fill(0);
        wrong.iter().for_each(|&cell| digits[cell] = digits[cell] % 9 + 1);
        let found = checked(&oracle, &with_givens(&made.puzzle, &digits), Symmetry::None);
        assert!(
            !found.is_empty() && found.iter().all(|it| it.edits.len() == wrong.len()),
            "{found:?}"
        );
    }
}

#[test]
fn rules_with_no_grid_cannot_be_mended() {
    let draft = parsed("anti-king", "12..............");
    assert_eq!(Solver::default().suggest(&draft, Symmetry::None), Ok(Vec::new()));
}

#[test]
fn added_clues_are_symmetric_and_all_needed() {
    for (seed, symmetry) in (0..).zip(SYMMETRIES) {
        for made in &samples(seed, symmetry, 0)[..8] {
            let (oracle, mut digits) =
                (Oracle::new(&made.puzzle), made.puzzle.givens().digits().to_vec());
            for clue in oracle.groups(&made.puzzle, symmetry).iter().step_by(3).flatten() {
                digits[oracle.cell(clue.cell())] = 0;
            }
            let draft = with_givens(&made.puzzle, &digits);
            let found = checked(&oracle, &draft, symmetry);
            assert_eq!(found.len(), oracle.solutions(&allowed(&draft)) - 1);
            let edits = found.first().map_or(&[][..], |it| &it.edits);
            let square =
                |edit: &Edit| if let Edit::Add(it, _) = *edit { it } else { panic!("{edit:?}") };
            for edit in edits {
                let images = oracle.images(square(edit), symmetry);
                let (group, rest): (Vec<Edit>, Vec<Edit>) =
                    edits.iter().partition(|it| images.contains(&square(it)));
                assert_eq!(group.len(), images.len(), "{draft:?}");
                assert_eq!(oracle.solutions(&edited(&oracle, &draft, &rest)), 2, "{draft:?}");
            }
        }
    }
}

#[test]
fn one_clue_is_added_where_one_is_enough() {
    let made = generator(6, "jigsaw", 4).generate(0).unwrap();
    let oracle = Oracle::new(&made.puzzle);
    for clue in clues(&made.puzzle) {
        let marks = oracle.without(&made.puzzle, &[clue]).into_iter().map(DigitSet::from_bits);
        let draft =
            Puzzle::from_marks(made.puzzle.geometry().clone(), &marks.collect::<Vec<_>>()).unwrap();
        assert_eq!(checked(&oracle, &draft, Symmetry::None)[0].edits.len(), 1, "{draft:?}");
    }
}

#[test]
fn suggestions_read_as_instructions() {
    let words = |text: &str| {
        let found = Solver::default().suggest(&parsed("classic", text), Symmetry::None);
        found.unwrap().iter().map(Suggestion::to_string).collect::<Vec<_>>()
    };
    assert_eq!(words("2234341221434321"), ["remove 2 at r1c1", "change 2 at r1c1 to 1"]);
    assert_eq!(words("2234341221434322"), ["remove 2 at r1c1, 2 at r4c4"]);
    assert_eq!(words("..343412..434321"), ["add 1 at r1c1"]);
}
