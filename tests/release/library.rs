//! The Rust examples of the README and the crate guide of `2d7e26f`, as they stood there.

#[test]
fn solve_count_and_list() -> Result<(), numplace::ParseGridError> {
    use numplace::{Count, Grid, Outcome, Rules, Solver};

    let puzzle: Grid =
        "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
            .parse()?;

    let Outcome::Unique(solution) = Solver::new(Rules::Diagonal).solve(&puzzle) else {
        panic!("the puzzle is proper");
    };
    assert!(solution.to_string().starts_with("978254361"));

    let classic = Solver::new(Rules::Classic);
    assert_eq!(classic.count(&puzzle, None), Count::Exact(234));
    assert!(matches!(classic.solve_any(&puzzle), Outcome::Solved(_)));
    assert!(classic.solutions(&puzzle).take(10).is_sorted());
    Ok(())
}

#[test]
fn solve_a_batch_on_your_own_pool() -> Result<(), rayon::ThreadPoolBuildError> {
    use numplace::{Grid, Outcome, Rules, Solver};

    let puzzles = vec![Grid::EMPTY; 100];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    let outcomes = pool.install(|| Solver::new(Rules::Classic).solve_batch(&puzzles));
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Multiple(_))));
    Ok(())
}

#[test]
fn choose_the_rules_for_each_puzzle_and_see_the_cost() -> Result<(), Box<dyn std::error::Error>> {
    use numplace::{RuleChoice, Rules, Solver};
    let puzzle: numplace::Grid =
        "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
            .parse()?;

    for solved in Solver::from(RuleChoice::Auto).measured().solve_batch(&[puzzle]) {
        assert_eq!(solved.rules, Rules::Diagonal);
        println!(
            "{:?}: {} guesses in {:?}",
            solved.value,
            solved.effort.guesses,
            solved.effort.time()
        );
    }
    Ok(())
}

#[test]
fn check_minimality_and_answers() -> Result<(), Box<dyn std::error::Error>> {
    use numplace::{Minimality, Solver, Symmetry, WrongAnswer};
    let puzzle: numplace::Grid =
        "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
            .parse()?;

    let solver = Solver::default();
    let Minimality::Spare(cell) = solver.minimality(&puzzle, Symmetry::None) else { panic!() };
    assert_eq!(cell.to_string(), "r1c8");
    assert!(matches!(solver.verify(&puzzle, &puzzle), Err(WrongAnswer::Blank(_))));
    Ok(())
}

#[test]
fn generate_rate_and_explain() -> Result<(), Box<dyn std::error::Error>> {
    use numplace::{Generator, Level, Rater, Rules};

    let generator = Generator::new(Rules::Classic, 7).difficulty(Level::Hard.ratings());
    let puzzle = generator.generate(0)?.puzzle;

    let rater = Rater::new(Rules::Classic);
    assert_eq!(rater.rate(&puzzle)?.rating.level(), Level::Hard);
    for step in rater.explain(&puzzle)?.take(3) {
        println!("{} {}: {step}", step.rating(), step.technique());
    }
    Ok(())
}

#[test]
fn find_equivalent_puzzles() -> Result<(), Box<dyn std::error::Error>> {
    use numplace::{Rules, Transform};
    let puzzle: numplace::Grid =
        "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
            .parse()?;

    let form = puzzle.canonical(Rules::Classic);
    assert_eq!(puzzle.scrambled(Rules::Classic, 1).canonical(Rules::Classic), form);
    assert_eq!(Transform::to_canonical(&puzzle, Rules::Classic).inverse().apply(&form), puzzle);
    Ok(())
}

#[test]
fn cancel_from_another_thread() {
    use numplace::{Cancel, Count, Grid, Solver};

    let cancel = Cancel::new();
    let solver = Solver::default().cancel_on(&cancel);
    let endless = std::thread::spawn(move || solver.count(&Grid::EMPTY, None));
    cancel.cancel();
    assert!(matches!(endless.join(), Ok(Count::AtLeast(_))));
}

#[test]
fn edit_and_print_a_grid() -> Result<(), Box<dyn std::error::Error>> {
    use numplace::{Cell, Grid, Rules};

    let (mut grid, rules): (Grid, Rules) = (Grid::EMPTY, "x".parse()?);
    let diagonal = rules.units().last().expect("there are 29");
    for cell in diagonal.cells() {
        grid.set(cell, 5)?;
    }
    assert_eq!(Cell::new(1, 9).map(|cell| grid.get(cell)), Some(5));
    assert!(!grid.is_full() && !grid.is_valid(rules));
    println!("{}\n{}", grid.framed(), grid.numplace());
    Ok(())
}

#[test]
fn stream_records_from_any_reader() -> Result<(), numplace::ReadError> {
    use numplace::{MalformedKind, ReadError, Reader};

    let text = "\
....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.
....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4
";
    for entry in Reader::new(text.as_bytes()) {
        match entry {
            Ok(record) => assert_eq!((record.line(), record.puzzle().clues()), (1, 28)),
            Err(ReadError::Malformed(damage)) => {
                assert_eq!(damage.kind(), MalformedKind::Shape);
                assert_eq!(damage.to_string(), "line 2: 80 cells, where a puzzle has 81");
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

mod readme {
    use numplace::{Grid, ReadError, Reader, Rules, Solver};

    #[test]
    fn main() -> Result<(), ReadError> {
        let puzzles: Vec<Grid> = Reader::new(std::fs::File::open("data/stream.txt")?)
            .map(|record| Ok(*record?.puzzle()))
            .collect::<Result<_, ReadError>>()?;
        for outcome in Solver::new(Rules::Diagonal).solve_batch(&puzzles) {
            println!("{outcome:?}");
        }
        Ok(())
    }
}
