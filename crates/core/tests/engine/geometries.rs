//! Every rule, size and kind of puzzle gets the oracle's verdicts.

use fastrand::Rng;
use numplace_core::{
    Algorithm, Board, Count, DigitSet, Geometry, GeometryError, Outcome, Puzzle, Regions, Rule,
    RuleChoice, Size, Solver, WrongAnswer,
};

use crate::oracle::{MOST, Oracle, must_differ};
use crate::samples::{lane_solvers, on_threads, solver_with};

pub const JIGSAWS_6: [&str; 2] =
    ["111222111222333444333444555666555666", "111222141322332344133444555666555666"];
pub const JIGSAW_5: &str = "1141122232345134344255535";
const JIGSAW_9: &str =
    "112222333111222333111155363444255666444255366474555666477888999777888999777888999";

pub fn geometry(rules: &str, side: usize, regions: &str) -> Geometry {
    let (size, rules) = (Size::new(side).unwrap(), rules.parse().unwrap());
    match regions {
        "" => Geometry::new(size, rules).unwrap(),
        map => Geometry::jigsaw(Regions::new(size, map.as_bytes()).unwrap(), rules).unwrap(),
    }
}

fn geometries() -> Vec<Geometry> {
    let nine = "classic diagonal windoku percent disjoint asterisk centre-dot girandola anti-knight \
                anti-king diagonal+windoku windoku+disjoint anti-knight+anti-king";
    let sized = [
        ("classic", 4),
        ("diagonal", 4),
        ("anti-knight", 4),
        ("classic", 6),
        ("disjoint", 6),
        ("anti-king", 6),
        ("diagonal", 8),
        ("classic", 10),
        ("anti-king", 12),
        ("classic", 14),
        ("classic", 15),
        ("diagonal", 16),
    ];
    let jigsaws = [
        ("classic", 5, JIGSAW_5),
        ("classic", 6, JIGSAWS_6[0]),
        ("classic", 6, JIGSAWS_6[1]),
        ("diagonal", 9, JIGSAW_9),
    ];
    (nine.split_whitespace().map(|rules| geometry(rules, 9, "")))
        .chain(sized.map(|(rules, side)| geometry(rules, side, "")))
        .chain(jigsaws.map(|(rules, side, map)| geometry(rules, side, map)))
        .collect()
}

/// Parts of `solution`, as givens or as pencil marks. Some have a digit changed.
fn drafts(geometry: &Geometry, solution: &Board, rng: &mut Rng) -> Vec<Puzzle> {
    let size = geometry.size();
    let draft = |index: usize| {
        let kept_percent = rng.usize(..25) + if size.side() > 9 { 62 } else { 27 };
        let mut digits = solution.digits().to_vec();
        if index.is_multiple_of(3) {
            digits[rng.usize(..size.cells())] = rng.u8(1..=size.side() as u8);
        }
        if index % 4 == 1 {
            let noise = |&digit| DigitSet::only(digit).bits() | rng.u16(..) & rng.u16(..);
            let marks: Vec<DigitSet> = digits.iter().map(noise).map(DigitSet::from_bits).collect();
            return Puzzle::from_marks(geometry.clone(), &marks).unwrap();
        }
        digits.iter_mut().filter(|_| rng.usize(..100) >= kept_percent).for_each(|it| *it = 0);
        Puzzle::new(geometry.clone(), Board::new(size, &digits).unwrap()).unwrap()
    };
    (0..24).map(draft).collect()
}

pub fn empty(geometry: &Geometry) -> Puzzle {
    Puzzle::new(geometry.clone(), Board::empty(geometry.size())).unwrap()
}

/// Puzzles of every geometry in random order, each with all of its solutions.
fn cases() -> (Vec<Puzzle>, Vec<Vec<Board>>) {
    let (mut rng, mut cases) = (Rng::with_seed(7), Vec::new());
    for geometry in geometries() {
        let oracle = Oracle::new(&geometry);
        let outcome = Solver::default().solve_any(&empty(&geometry));
        let solution = outcome.solution().unwrap_or_else(|| panic!("no grid for {geometry:?}"));
        let full = Puzzle::new(geometry.clone(), solution.clone()).unwrap();
        assert_eq!(oracle.solutions(&full), Some(vec![solution.clone()]), "{geometry:?}");
        let judged = |puzzle: Puzzle| oracle.solutions(&puzzle).map(|all| (puzzle, all));
        cases.extend(drafts(&geometry, solution, &mut rng).into_iter().filter_map(judged));
    }
    rng.shuffle(&mut cases);
    cases.into_iter().unzip()
}

fn check_verdicts(solver: &Solver, puzzles: &[Puzzle], expected: &[Vec<Board>]) {
    let outcomes = solver.solve_batch(puzzles);
    assert_eq!(outcomes.len(), puzzles.len());
    for ((outcome, all), puzzle) in outcomes.into_iter().zip(expected).zip(puzzles) {
        let (digits, size) = (puzzle.givens().digits(), puzzle.size());
        match (outcome, &all[..]) {
            (Outcome::Unique(found), [only]) if found == *only => {}
            (Outcome::Multiple(found), [smallest, _, ..]) if found == *smallest => {}
            (Outcome::Conflict(clash), []) => {
                let numplace_core::Conflict::Repeat { digit, .. } = clash else {
                    panic!("{clash}")
                };
                let [a, b] = [clash.cells()[0], clash.cells()[1]]
                    .map(|square| size.index_of(square).unwrap());
                assert!(must_differ(puzzle.geometry(), a, b), "{clash} in {puzzle:?}");
                assert_eq!([digits[a], digits[b]], [digit; 2]);
            }
            (Outcome::Unsolvable, []) => {
                let mut pairs = (0..digits.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
                let is_twin = |a: usize, b: usize| digits[a] != 0 && digits[a] == digits[b];
                assert!(!pairs.any(|(a, b)| is_twin(a, b) && must_differ(puzzle.geometry(), a, b)));
            }
            (outcome, _) => panic!("{outcome:?} for {puzzle:?} on {solver:?}, not {all:?}"),
        }
    }
}

#[test]
fn every_search_agrees_with_the_oracle_in_a_batch_of_mixed_rules() {
    let (puzzles, expected) = cases();
    for solutions in [0..=0, 1..=1, 2..=MOST] {
        assert!(expected.iter().filter(|all| solutions.contains(&all.len())).count() >= 50);
    }
    let counts: Vec<Count> = expected.iter().map(|all| Count::Exact(all.len() as u64)).collect();
    let mut proper_work = Vec::new();
    for solver in lane_solvers() {
        check_verdicts(&solver, &puzzles, &expected);
        let counted = solver.measured().count_batch(&puzzles, None);
        assert_eq!(counted.iter().map(|it| it.value).collect::<Vec<_>>(), counts);
        let proper = counted.iter().filter(|it| it.value.found() < 2);
        proper_work.push(proper.map(|it| it.effort.work).collect::<Vec<_>>());
    }
    assert!(proper_work.iter().all(|work| *work == proper_work[0]));
    check_verdicts(&solver_with(Algorithm::Singles), &puzzles, &expected);

    let solver = Solver::default();
    for (puzzle, all) in puzzles.iter().zip(&expected) {
        assert_eq!(solver.solutions(puzzle).collect::<Vec<_>>(), *all, "{puzzle:?}");
        assert!(all.iter().all(|solution| solver.verify(puzzle, solution).is_ok()));
    }
    let is_small = |(puzzle, _): &(Puzzle, Vec<Board>)| puzzle.size().side() < 8;
    let (small, expected): (Vec<_>, Vec<_>) =
        puzzles.into_iter().zip(expected).filter(is_small).unzip();
    check_verdicts(&solver_with(Algorithm::Backtrack), &small, &expected);
}

#[test]
fn peers_follow_the_definitions() {
    for geometry in geometries() {
        let (size, oracle) = (geometry.size(), Oracle::new(&geometry));
        for (square, expected) in size.all_cells().zip(oracle.peers) {
            let peers = geometry.peers(square).into_iter().flat_map(|peer| size.index_of(peer));
            assert_eq!(peers.collect::<Vec<_>>(), expected, "{square} in {geometry:?}");
        }
    }
}

#[test]
fn empty_boards_have_their_known_counts() {
    let count = |rules, side| Solver::default().count(&empty(&geometry(rules, side, "")), None);
    assert_eq!(count("classic", 4), Count::Exact(288));
    assert_eq!(on_threads(2, || count("diagonal", 6)), Count::Exact(8640));
    let gridless = empty(&geometry("diagonal+windoku+anti-knight+anti-king", 9, ""));
    assert_eq!(Solver::default().solve(&gridless), Outcome::Unsolvable);
}

/// Such boards outlast the lanes' budget, so this tests the learning search and its shortcuts.
#[test]
fn sparse_boards_get_the_first_solution_of_their_list() {
    let geometries = [
        geometry("anti-knight", 9, ""),
        geometry("windoku", 9, JIGSAW_9),
        geometry("classic", 9, JIGSAW_9),
    ];
    let mut rng = Rng::with_seed(8);
    for geometry in geometries.iter().cycle().take(12) {
        let mut digits = [0; 81];
        (0..rng.usize(..5)).for_each(|_| digits[rng.usize(..81)] = rng.u8(1..=9));
        let puzzle =
            Puzzle::new(geometry.clone(), Board::new(Size::NINE, &digits).unwrap()).unwrap();
        let first = Solver::default().solutions(&puzzle).next();
        assert_eq!(Solver::default().solve(&puzzle).solution(), first.as_ref(), "{puzzle:?}");
    }
}

#[test]
fn a_cell_without_candidates_has_no_solution() {
    let mut marks = [DigitSet::all(Size::NINE); 81];
    marks[40] = DigitSet::EMPTY;
    for rules in ["classic", "windoku"] {
        let puzzle = Puzzle::from_marks(geometry(rules, 9, ""), &marks).unwrap();
        for algorithm in [Algorithm::Simd, Algorithm::Singles] {
            let outcome = solver_with(algorithm).solve(&puzzle);
            assert_eq!(outcome, Outcome::Unsolvable);
        }
    }
}

#[test]
fn auto_drops_only_the_diagonals() {
    let givens: Board = "31.22....21..32.".parse().unwrap();
    let puzzle = Puzzle::new(geometry("diagonal", 4, ""), givens).unwrap();
    let auto = Solver::from(RuleChoice::Auto);
    let solved = auto.measured().solve(&puzzle);
    assert_eq!(solved.rules.name(), "classic");
    let solution = solved.value.solution().unwrap();
    assert_eq!(auto.verify(&puzzle, solution), Ok(()));
    assert!(matches!(Solver::default().verify(&puzzle, solution), Err(WrongAnswer::Conflict(_))));
    assert_eq!(auto.solutions(&puzzle).next().as_ref(), Some(solution));
}

#[test]
fn a_knights_move_is_named_and_impossible_geometries_are_refused() {
    let givens = Board::parse(Size::NINE, &format!("..7{}7{}", ".".repeat(10), ".".repeat(67)));
    let puzzle = Puzzle::new(geometry("anti-knight", 9, ""), givens.unwrap()).unwrap();
    let clash = puzzle.conflict().unwrap().to_string();
    assert_eq!(clash, "digit 7 is at both r1c3 and r2c5, a knight's move apart");

    let (five, six) = (Size::new(5).unwrap(), Size::new(6).unwrap());
    let new = |size, rules: &str| Geometry::new(size, rules.parse().unwrap()).unwrap_err();
    assert_eq!(new(six, "hyper"), GeometryError::NineOnly(Rule::Windoku, six));
    assert_eq!(new(five, "classic"), GeometryError::NoBoxes(five));
    assert_eq!(new(six, "jigsaw"), GeometryError::NoRegions);
    let lopsided = Regions::new(Size::MIN, b"1112112233443344").unwrap_err();
    assert_eq!(lopsided.to_string(), "the region of r1c1 has 5 cells, where it needs 4");
}
