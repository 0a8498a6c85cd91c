//! The entry points that run on a back end.

use std::time::Duration;

use numplace::{
    Backend, Cancel, Count, Generator, Grid, Minimality, Outcome, RuleChoice, Rules, Settings,
    Solver, Symmetry,
};

use crate::{CLASSIC, EXAMPLE, EXAMPLE_SOLUTION, grid};

pub fn solver(choice: impl Into<RuleChoice>, backend: Backend) -> Solver {
    Solver::with_settings(Settings { choice: choice.into(), backend, ..Settings::default() })
}

pub fn solve(backend: Backend) {
    let (puzzle, solution) = (grid(EXAMPLE), grid(EXAMPLE_SOLUTION));
    let diagonal = solver(Rules::Diagonal, backend);
    assert_eq!(diagonal.solve(&puzzle), Outcome::Unique(solution));
    assert_eq!(diagonal.solve_any(&puzzle), Outcome::Solved(solution));
    assert_eq!(diagonal.solve_batch(&vec![puzzle; 300]), vec![Outcome::Unique(solution); 300]);
    assert_eq!(diagonal.solve_any_batch(&[puzzle; 40]), [Outcome::Solved(solution); 40]);
    assert_eq!(diagonal.verify(&puzzle, &solution), Ok(()));
    assert!(matches!(diagonal.solve(&grid(CLASSIC)), Outcome::Conflict(_)));

    let chosen = solver(RuleChoice::Auto, backend).measured().solve_batch(&[puzzle, grid(CLASSIC)]);
    assert_eq!([chosen[0].rules, chosen[1].rules], [Rules::Diagonal, Rules::Classic]);
    assert!(matches!(chosen[1].value, Outcome::Unique(_)) && chosen[1].effort.work > 0);

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(diagonal.cancel_on(&cancel).solve(&puzzle), Outcome::Cancelled);
}

/// These grids outlast the lanes, and so reach the deepest calls.
pub fn escalate(backend: Backend) {
    let [unsolvable, ambiguous, smallest] = [
        "....32.......1..............7......2.....6..336.2....4...5.........7...5...3.....",
        ".8............5......4.1...9.1..4...........9......42....3................7.9....",
        "184236597276985314395471682921654738468723159753819426619342875832567941547198263",
    ]
    .map(grid);
    let outcomes = solver(Rules::Diagonal, backend).solve_batch(&[unsolvable, ambiguous]);
    assert_eq!(outcomes, [Outcome::Unsolvable, Outcome::Multiple(smallest)]);
}

pub fn count(backend: Backend) {
    let sixteen_clues =
        grid(".......................2.3......3.2...1.4......5....6..3......4.7..8...962...7...");
    let classic = solver(Rules::Classic, backend);
    assert_eq!(classic.count(&grid(EXAMPLE), Some(100)), Count::AtLeast(100));
    let counts = classic.count_batch(&[grid(EXAMPLE), sixteen_clues], None);
    assert_eq!(counts, [Count::Exact(234), Count::Exact(17_204)]);
    let hurried = classic.timeout(Duration::from_millis(1));
    assert!(matches!(hurried.count(&Grid::EMPTY, None), Count::AtLeast(_)));
}

pub fn list(backend: Backend) {
    let (puzzle, classic) = (grid(EXAMPLE), solver(Rules::Classic, backend));
    let solutions: Vec<Grid> = classic.solutions(&puzzle).collect();
    assert_eq!(solutions.len(), 234);
    assert!(solutions.is_sorted_by(|a, b| a < b) && solutions.contains(&grid(EXAMPLE_SOLUTION)));
    assert_eq!(classic.solve(&puzzle), Outcome::Multiple(solutions[0]));
}

pub fn generate(backend: Backend) {
    for (rules, symmetry) in
        [(Rules::Diagonal, Symmetry::None), (Rules::Classic, Symmetry::Rotational)]
    {
        let generator = Generator::new(rules, 7).symmetry(symmetry).backend(backend);
        let made = generator.generate(1).unwrap();
        assert_eq!(generator.generate_batch(0..2).unwrap()[1], made);

        let solver = solver(rules, backend);
        assert_eq!(solver.solve(&made.puzzle), Outcome::Unique(made.solution.clone()));
        assert_eq!(solver.minimality(&made.puzzle, symmetry), Minimality::Minimal);
        let others =
            solver.minimality_batch(&[grid(&made.solution.to_string()), Grid::EMPTY], symmetry);
        assert!(matches!(others[..], [Minimality::Spare(_), Minimality::Improper]));
    }
}
