//! The ratings of whole puzzles.

use numplace_core::{
    Cell, Grid, Outcome, Rater, Rating, RuleChoice, Rules, Solver, Technique, Transform,
};

use crate::{RULES, known, known_with, random_puzzles, rating};

fn solution_of(puzzle: &Grid, rules: Rules) -> Grid {
    let Outcome::Unique(solution) = Solver::new(rules).solve(puzzle) else { panic!("{puzzle}") };
    solution
}

#[test]
fn each_technique_rates_as_in_sudoku_explainer() {
    for known in known() {
        let difficulty = Rater::new(known.rules).rate(&known.puzzle).unwrap();
        let found = (difficulty.rating, difficulty.technique.map(Technique::name));
        assert_eq!(found, (known.rating, Some(known.technique)), "{}", known.puzzle);
        assert!(difficulty.is_exact);
    }
}

#[test]
fn equivalent_puzzles_have_one_difficulty() {
    for rules in RULES {
        let (rater, mut puzzles) = (Rater::new(rules), random_puzzles(rules, 3));
        let known =
            known().into_iter().filter(|it| it.rules == rules && it.rating < rating("10.9"));
        puzzles.extend(known.map(|known| known.puzzle));
        for (seed, puzzle) in (0..).zip(&puzzles) {
            let difficulty = rater.rate(puzzle).unwrap();
            for number in 0..3 {
                let twin = Transform::random(rules, seed, number).apply(puzzle);
                assert_eq!(rater.rate(&twin), Ok(difficulty), "{puzzle} and {twin}");
            }
        }
    }
}

#[test]
fn a_full_grid_has_no_step_and_one_empty_cell_is_a_last_cell() {
    let known = known_with("hidden single");
    let (rater, mut grid) = (Rater::new(known.rules), solution_of(&known.puzzle, known.rules));
    let full = rater.rate(&grid).unwrap();
    assert_eq!((full.rating, full.technique), (Rating::MIN, None));
    let mut explanation = rater.explain(&grid).unwrap();
    assert!(explanation.is_finished() && explanation.next().is_none());

    grid.set(Cell::new(4, 7).unwrap(), 0).unwrap();
    let nearly = rater.rate(&grid).unwrap();
    assert_eq!((nearly.rating, nearly.technique), (rating("1.0"), Some(Technique::LastCell)));
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    let rater = Rater::new(Rules::Classic);
    let outcome = |start: &str| {
        let puzzle: Grid = format!("{start:.<81}").parse().unwrap();
        let unrated = rater.rate(&puzzle).unwrap_err();
        assert_eq!(rater.explain(&puzzle).unwrap_err(), unrated);
        let numplace_core::Unrated::Outcome(outcome) = &unrated else { panic!("{unrated}") };
        (outcome.clone().map(|it| *it.as_grid().unwrap()), unrated.to_string())
    };
    assert!(matches!(outcome(""), (Outcome::Multiple(_), why) if why.contains("several")));
    assert!(matches!(outcome("11"), (Outcome::Conflict(_), why) if why.contains("no solution")));
    assert_eq!(outcome("12345678.........9").0, Outcome::Unsolvable);
}

#[test]
fn automatic_rules_are_those_that_the_puzzle_was_solved_under() {
    let (auto, solver) = (Rater::from(RuleChoice::Auto), Solver::from(RuleChoice::Auto).measured());
    for known in known().iter().filter(|known| known.rating < rating("8.0")) {
        let rules = solver.solve(&known.puzzle).rules;
        assert_eq!(auto.explain(&known.puzzle).unwrap().rules(), rules);
        assert_eq!(auto.rate(&known.puzzle), Rater::new(rules).rate(&known.puzzle));
    }
}

#[test]
fn a_batch_rates_as_single_calls_do() {
    let (rater, mut puzzles) = (Rater::new(Rules::Classic), random_puzzles(Rules::Classic, 4));
    puzzles.insert(3, Grid::EMPTY);
    let singly: Vec<_> = puzzles.iter().map(|puzzle| rater.rate(puzzle)).collect();
    assert_eq!(rater.rate_batch(&puzzles), singly);
    assert_eq!(rater.rate_batch::<Grid>(&[]), []);
}
