//! The notations of cages, their conflicts, and mending a killer.

use numplace_core::{
    Board, CageError, Cages, Conflict, Geometry, GeometryError, Minimality, Outcome, Puzzle,
    Regions, Rules, Size, Solver, Symmetry,
};

use crate::{Draft, all_grids, board, plain, support};

fn killer(givens: &str, cages: &str) -> Puzzle {
    let puzzle = plain(givens, Rules::Classic);
    puzzle.with_cages(Cages::parse(puzzle.size(), cages).unwrap()).unwrap()
}

#[test]
fn every_spelling_of_some_cages_is_the_same_value() {
    for text in [
        "16:r1c1,r1c2 0:r9c9",
        "0:R9C9 16:r1c2,r1c1",
        "16: r1c1 r1c2\r\n0: r9c9\r\n",
        " 16 : r1c1, r1c2; 0 :r9c9;",
    ] {
        let cages = Cages::parse(Size::NINE, text).unwrap();
        assert_eq!(cages.to_string(), "16:r1c1,r1c2 0:r9c9");
        assert_eq!(format!("{:#}", cages[0]), "16: r1c1 r1c2");
        assert_eq!([cages[0].sum(), cages[1].sum()], [Some(16), None]);
    }
}

#[test]
fn damaged_cages_are_refused_with_their_cause() {
    for (text, message) in [
        ("3:r1c1,r1c1", "the cage of 3 has r1c1 twice"),
        ("3:r1c1,r7c1", "the cage of 3 has \"r7c1\", which is not a cell from r1c1 to r6c6"),
        ("3:r0c1", "the cage of 3 has \"r0c1\", which is not a cell from r1c1 to r6c6"),
        ("3:r1c1 4 r1c2", "the cage of 3 has \"4\", which is not a cell from r1c1 to r6c6"),
        ("3: 4:r1c1", "the cage of 3 has no cells"),
        ("3:", "the cage of 3 has no cells"),
    ] {
        assert_eq!(Cages::parse(Size::new(6).unwrap(), text).unwrap_err().to_string(), message);
    }
    for text in ["r1c1,r1c2", ":r1c1", "-3:r1c1", "99999:r1c1", "3:r1c1:r1c2", "3=r1c1", "é:"] {
        assert!(Cages::parse(Size::NINE, text).is_err(), "{text}");
    }
    let many = |count| Cages::parse(Size::NINE, &"3:r1c1,r1c2 ".repeat(count));
    assert_eq!(many(Cages::MOST).unwrap().len(), Cages::MOST);
    assert_eq!(many(Cages::MOST + 1), Err(CageError::TooMany));
}

#[test]
fn cages_stay_with_their_puzzle() {
    assert_eq!(Geometry::new(Size::NINE, "killer".parse().unwrap()), Err(GeometryError::NoCages));
    let puzzle = killer("1...............", "3:r1c1,r1c2");
    let crossed = puzzle.with_rules(Rules::Diagonal).unwrap();
    assert_eq!((puzzle.rules().name(), crossed.rules().name()), ("killer", "diagonal+killer"));
    assert_eq!(crossed.geometry().cages(), puzzle.geometry().cages());
    assert!(!crossed.geometry().allows_relabelling());
    assert!(puzzle.with_cages(Cages::parse(Size::NINE, "3:r9c9").unwrap()).is_err());

    let regions = Regions::new(Size::MIN, b"aaacacccbbddbbdd").ok();
    let both = Geometry::from_parts(
        Size::MIN,
        Rules::Classic,
        regions,
        puzzle.geometry().cages().cloned(),
    );
    let both = Puzzle::new(both.unwrap(), puzzle.givens().clone()).unwrap();
    assert_eq!(both.rules().name(), "jigsaw+killer");
    assert_eq!(both.whole().to_string(), "1...............|1113133322442244 3:r1c1,r1c2");
}

#[test]
fn the_forums_code_holds_a_puzzle_whole_or_not_at_all() {
    let puzzle = killer(support::EMPTY, "16:r1c1,r1c2 4:r1c4,r2c1");
    let code = puzzle.forum_code().unwrap();
    assert!(
        code.starts_with("3x3::k:4096:4096:2:1027:4:5:6:7:8:1027:10:") && code.ends_with(":80:")
    );
    assert_eq!(Puzzle::from_forum_code(&code), Ok(puzzle.clone()));
    let crossed = puzzle.with_rules(Rules::Diagonal).unwrap();
    assert_eq!(crossed.forum_code(), Some(code.replace("::", ":d:")));
    assert_eq!(Puzzle::from_forum_code(&code.replace("::", ":d:")), Ok(crossed));

    for too_much in [
        killer(support::EXAMPLE, "16:r1c1,r1c2"),
        killer(support::EMPTY, "0:r1c1,r1c2"),
        killer(support::EMPTY, "256:r1c1,r1c2"),
        killer(support::EMPTY, "3:r1c1,r1c2 4:r1c2,r1c3"),
        killer(&".".repeat(16), "3:r1c1,r1c2"),
        puzzle.with_rules("windoku".parse().unwrap()).unwrap(),
        plain(support::EMPTY, Rules::Classic),
    ] {
        assert_eq!(too_much.forum_code(), None, "{too_much:?}");
    }

    let damaged = |from, to| Puzzle::from_forum_code(&code.replacen(from, to, 1)).unwrap_err();
    assert_eq!(damaged("3x3", "2x3"), CageError::CodeStart);
    assert_eq!(damaged(":80:", ":"), CageError::CodeLength(80));
    assert!(matches!(damaged(":2:", ":x:"), CageError::CodeNumber(..)));
    assert!(matches!(damaged("4096", "3840"), CageError::CodeSums(..)));
}

#[test]
fn an_impossible_cage_is_a_conflict_that_names_it() {
    for (givens, cages, message) in [
        (
            "",
            "8:r2c1,r2c2",
            "the cage of 8 at r2c1 has 2 cells, and no 2 different digits have that sum",
        ),
        ("", "5:r2c1", "the cage of 5 at r2c1 has one cell, and no digit is that high"),
        (
            "",
            "0:r1c1,r1c2,r1c3,r1c4,r2c1",
            "the cage at r1c1 has 5 cells, more than there are digits",
        ),
        ("2", "4:r1c1,r3c3", "the cage of 4 at r1c1 cannot get its sum: its givens add up to 2"),
        ("12", "4:r1c1,r1c2", "the cage of 4 at r1c1 adds up to 3"),
        ("2.....2", "0:r1c1,r2c3", "digit 2 is at both r1c1 and r2c3 in the cage at r1c1"),
    ] {
        let outcome = Solver::default().solve(&killer(&format!("{givens:.<16}"), cages));
        assert!(
            matches!(outcome, Outcome::Conflict(it) if it.to_string() == message),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_cage_is_a_conflict_exactly_if_no_digits_make_its_sum() {
    for size in [Size::MIN, Size::NINE, Size::MAX] {
        let side = size.side();
        // The first cell holds a 3, which is bit 2.
        let sum_of = |set: u32| (1..=16).filter(|digit| set >> (digit - 1) & 1 == 1).sum::<u16>();
        let sets = (0..1_u32 << side).filter(|set| set & 4 != 0);
        let possible: std::collections::HashSet<_> =
            sets.map(|set| (set.count_ones() as usize, sum_of(set))).collect();
        let puzzle = plain(&format!("3{}", ".".repeat(size.cells() - 1)), Rules::Classic);
        for (count, sum) in
            (1..=side + 1).flat_map(|count| (1..140).chain([u16::MAX]).map(move |sum| (count, sum)))
        {
            let cages = Cages::new(size, [(sum, size.all_cells().take(count))]).unwrap();
            let conflict: Option<Conflict> = puzzle.with_cages(cages).unwrap().conflict();
            assert_eq!(
                conflict.is_none(),
                possible.contains(&(count, sum)),
                "{count} cells, {sum}"
            );
        }
    }
}

#[test]
fn an_answer_must_fill_every_cage() {
    let (mut random, grids) = (fastrand::Rng::with_seed(1), all_grids());
    for draft in (0..100).map(|_| Draft::random(&mut random, &grids)) {
        let puzzle = draft.puzzle();
        for grid in &grids {
            let verdict = Solver::default().verify(&puzzle, &board(grid));
            assert_eq!(verdict.is_ok(), draft.allows(grid), "{puzzle:?} {grid:?}");
        }
    }
}

#[test]
fn a_killer_keeps_its_cages_while_its_givens_are_mended() {
    let (mut random, grids, solver) = (fastrand::Rng::with_seed(2), all_grids(), Solver::default());
    let (mut thinned, mut mended) = (0, 0);
    for draft in (0..300).map(|_| Draft::random(&mut random, &grids)) {
        let puzzle = draft.puzzle();
        let count = |edited: &Puzzle| {
            assert_eq!(edited.geometry(), puzzle.geometry());
            draft.with_givens(edited).solutions(&grids).len()
        };
        let spare = |puzzle: &Puzzle| {
            let is_spare = |&cell: &_| {
                let mut givens: Board = puzzle.givens().clone();
                givens.set(cell, 0).unwrap();
                givens != *puzzle.givens()
                    && count(&Puzzle::new(puzzle.geometry().clone(), givens).unwrap()) == 1
            };
            Size::MIN.all_cells().filter(is_spare).collect::<Vec<_>>()
        };
        for suggestion in solver.suggest(&puzzle, Symmetry::None).unwrap() {
            let left = count(&suggestion.apply(&puzzle));
            assert!(left > 0 && suggestion.is_unique == (left == 1), "{puzzle:?}: {suggestion}");
            mended += 1;
        }
        match solver.minimality(&puzzle, Symmetry::None) {
            Minimality::Spare(groups) => {
                assert_eq!(Vec::from_iter(groups.iter().map(|it| it[0].cell())), spare(&puzzle));
                let minimal = solver.minimise(&puzzle, Symmetry::None).unwrap();
                assert_eq!((count(&minimal), spare(&minimal)), (1, vec![]));
                thinned += 1;
            }
            Minimality::Minimal => assert_eq!((count(&puzzle), spare(&puzzle)), (1, vec![])),
            other => assert!(other == Minimality::Improper && count(&puzzle) != 1, "{puzzle:?}"),
        }
    }
    assert!(thinned > 20 && mended > 50, "{thinned} thinned, {mended} mended");
}
