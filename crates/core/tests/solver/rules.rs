//! Naming rules, and choosing between diagonal and classic ones.

use numplace_core::{Count, Goal, Grid, Outcome, Puzzle, RuleChoice, Rules, Solver};

use crate::{Draft, all_differ, all_grids, board, plain, support};

#[test]
fn names_are_read_in_any_case_and_with_any_joints() {
    for (name, spellings) in [
        ("classic", &["Classic", "standard", " NORMAL "][..]),
        ("anti-knight", &["antiknight", "Anti Knight", "ANTI_KNIGHT"]),
        ("diagonal+centre-dot", &["CenterDot + X", "x+standard+centre_dot"]),
    ] {
        for spelling in spellings {
            assert_eq!(spelling.parse().map(Rules::name), Ok(name));
        }
    }
    for unknown in ["", "-", "thermo", "x+", "anti"] {
        assert!(unknown.parse::<Rules>().is_err(), "{unknown}");
    }
    assert_eq!("Auto".parse(), Ok(RuleChoice::Auto));
}

#[test]
fn a_grid_gets_any_rules_of_the_solver() {
    let grid: Grid = support::EXAMPLE.parse().unwrap();
    for name in ["classic", "diagonal", "anti-king", "asterisk", "jigsaw", "killer"] {
        let rules: Rules = name.parse().unwrap();
        let counted = Solver::new(rules).measured().count(&grid, None);
        let classic: Vec<Grid> = Solver::new(Rules::Classic).solutions(&grid).collect();
        let valid = classic.iter().filter(|solution| solution.is_valid(rules)).count();
        assert_eq!((counted.value, counted.rules), (Count::Exact(valid as u64), rules));
    }
}

#[test]
fn auto_takes_classic_rules_only_for_exactly_one_solution() {
    let (mut random, grids) = (fastrand::Rng::with_seed(4), all_grids());
    let auto = Solver::from(RuleChoice::Auto);
    let (mut puzzles, mut expected, mut seen) = (Vec::<Puzzle>::new(), Vec::new(), [0; 3]);
    for _ in 0..400 {
        let grid = &grids[random.usize(..grids.len())];
        let givens: Vec<u8> =
            grid.iter().map(|&it| if random.u8(..3) == 0 { it } else { 0 }).collect();
        let puzzle = plain(&board(&givens).to_string(), Rules::Diagonal);
        let classic = Draft { givens, cages: Vec::new() }.solutions(&grids);
        let mut diagonal = classic.clone();
        diagonal.retain(|it| {
            [[0, 5, 10, 15], [3, 6, 9, 12]].iter().all(|cells| all_differ(it.digits(), cells))
        });
        assert_eq!(Solver::default().only_classic(&puzzle).is_some(), diagonal.is_empty());

        seen[if diagonal.is_empty() { classic.len().min(2) } else { 0 }] += 1;
        let (rules, solutions) = match (diagonal.len(), classic.len()) {
            (0, 1) => (Rules::Classic, classic.clone()),
            _ => (Rules::Diagonal, diagonal),
        };
        assert_eq!(auto.settle(&puzzle).rules(), rules);
        assert_eq!(Vec::from_iter(auto.solutions(&puzzle)), solutions);
        assert_eq!(auto.count(&puzzle, None), Count::Exact(solutions.len() as u64));
        assert_eq!(matches!(auto.solve_any(&puzzle), Outcome::Solved(_)), !solutions.is_empty());
        assert_eq!(auto.verify(&puzzle, &classic[0]).is_ok(), solutions.contains(&classic[0]));
        puzzles.push(puzzle);
        expected.push((rules, solutions.first().cloned()));
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    let solved = auto.measured().solve_batch(&puzzles);
    assert_eq!(
        Vec::from_iter(solved.iter().map(|it| (it.rules, it.value.solution().cloned()))),
        expected
    );
}

#[test]
fn a_puzzle_that_fails_under_any_rules_suits_none() {
    let broken = plain("11..............", Rules::Diagonal);
    let classic = plain("1..4..1..1..4..1", Rules::Classic);
    assert_eq!(Solver::default().only_classic_batch(&[broken, classic]), [None; 2]);
}

#[test]
fn no_puzzles_give_no_results() {
    let quantum = std::time::Duration::MAX;
    for solver in [Solver::default(), Solver::from(RuleChoice::Auto)] {
        assert!(solver.only_classic_batch::<Grid>(&[]).is_empty());
        assert!(solver.search_some::<Grid>(quantum, &[], Goal::Verdict).is_empty());
        assert!(solver.search_some::<Puzzle>(quantum, &[], Goal::Verdict).is_empty());
    }
}
