//! The entry points that take a [`Puzzle`], of any rules and size.

use numplace::{
    Answer, Backend, Board, Cages, Checks, Count, Generator, Geometry, Minimality, Outcome, Puzzle,
    Rater, Reader, Rules, Size, Solver, Status, Symmetry,
};

use crate::searches::solver;

fn generated(rules: &str, side: usize) -> (Puzzle, Board) {
    let size = Size::new(side).unwrap();
    let generator = Generator::new(rules.parse().unwrap(), 7).size(size);
    let made = generator.min_clues(size.cells() / 2).generate(0).unwrap();
    (made.puzzle, made.solution)
}

pub fn solve(backend: Backend) {
    let solver = solver(Rules::Diagonal, backend);
    for (rules, side) in [("classic", 4), ("jigsaw", 7), ("anti-knight", 9), ("classic", 16)] {
        let (puzzle, solution) = generated(rules, side);
        let outcomes = solver.solve_batch(&vec![puzzle.clone(); 40]);
        assert_eq!(outcomes, vec![Outcome::Unique(solution.clone()); 40]);
        assert_eq!(solver.count(&puzzle, None), Count::Exact(1));
        assert_eq!(solver.solutions(&puzzle).collect::<Vec<_>>(), [solution]);
    }
    // The smallest solution of an empty board of the largest size takes the deepest calls.
    let geometry = Geometry::new(Size::MAX, Rules::Classic).unwrap();
    let empty = Puzzle::new(geometry, Board::empty(Size::MAX)).unwrap();
    assert!(matches!(solver.solve(&empty), Outcome::Multiple(_)));
}

pub fn solve_killers(backend: Backend) {
    let solver = solver(Rules::Diagonal, backend);
    for side in [4, 9, 16] {
        let (puzzle, solution) = generated("classic", side);
        let cells: Vec<_> = puzzle.size().all_cells().collect();
        let runs = cells.chunks(side).flat_map(|row| row.chunks(3));
        let cages =
            runs.map(|run| (run.iter().map(|&it| u16::from(solution.get(it))).sum(), run.to_vec()));
        let killer = puzzle.with_cages(Cages::new(puzzle.size(), cages).unwrap()).unwrap();
        assert_eq!(solver.solve_batch(&[&killer; 3]), vec![Outcome::Unique(solution.clone()); 3]);
        let checked = solver.check(&killer, &Answer::from(solution), &Checks::default());
        assert_eq!(checked.status(), Status::Unique);
    }
}

pub fn mend() {
    let (solver, (puzzle, _)) = (Solver::default(), generated("diagonal", 6));
    let minimal = solver.minimise(&puzzle, Symmetry::None).unwrap();
    assert_eq!(solver.minimality(&minimal, Symmetry::None), Minimality::Minimal);
    let draft = minimal.with_rules(Rules::Classic).unwrap();
    let mended = solver.suggest(&draft, Symmetry::None).unwrap()[0].apply(&draft);
    assert!(matches!(solver.solve(&mended), Outcome::Unique(_)));
}

pub fn rate_scramble_and_read() {
    let ((puzzle, _), rater) = (generated("windoku", 9), Rater::default());
    let disguise = puzzle.scrambled(7).unwrap();
    assert_eq!(disguise.canonical(), puzzle.canonical());
    let hardest = rater.explain(&puzzle).unwrap().map(|step| step.rating()).max();
    assert_eq!(hardest, Some(rater.rate(&disguise).unwrap().rating));

    let text = format!("{puzzle}||H\n");
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record.as_puzzle(), &puzzle);
}
