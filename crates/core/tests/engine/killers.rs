//! Killers with every kind of cage get the oracle's solutions from every search.

use std::time::Duration;

use fastrand::Rng;
use numplace_core::{
    Algorithm, Board, Cages, Cell, Count, Geometry, Outcome, Puzzle, Size, Solver,
};

use crate::geometries::{JIGSAW_5, JIGSAWS_6, empty, geometry};
use crate::oracle::{MOST, Oracle};
use crate::samples::{lane_solvers, on_threads, solver_with};

/// A killer by the forum member tarek, which takes hundreds of guesses.
const HARD: &str = "\
    22:r1c1,r1c2,r2c2,r2c3,r2c4 28:r1c3,r1c4,r1c5,r2c5,r2c6 17:r1c6,r1c7,r1c8,r2c7 \
    24:r1c9,r2c8,r2c9,r3c8,r4c8 22:r2c1,r3c1,r3c2,r4c1 24:r3c3,r3c4,r3c5,r3c6,r4c3 \
    23:r3c7,r4c5,r4c6,r4c7,r5c7 27:r3c9,r4c9,r5c8,r5c9,r6c8 20:r4c2,r5c1,r5c2,r6c1,r7c1 \
    33:r4c4,r5c4,r5c5,r5c6,r6c6 18:r5c3,r6c3,r6c4,r6c5,r7c3 25:r6c2,r7c2,r8c1,r8c2,r9c1 \
    18:r6c7,r7c4,r7c5,r7c6,r7c7 23:r6c9,r7c8,r7c9,r8c9 27:r8c3,r9c2,r9c3,r9c4 \
    30:r8c4,r8c5,r9c5,r9c6,r9c7 24:r8c6,r8c7,r8c8,r9c8,r9c9";
const HARD_SOLUTION: &str =
    "931685274572149386468732915724963158613578492895214637387421569256397841149856723";

fn with_cages(geometry: &Geometry, cages: &str) -> Puzzle {
    empty(geometry).with_cages(Cages::parse(geometry.size(), cages).unwrap()).unwrap()
}

/// A killer that `solution` solves, unless it has a wrong sum or a cage with a digit twice. Cages
/// may be missing, split, overlapping or without a sum.
fn draft(geometry: &Geometry, solution: &Board, rng: &mut Rng) -> Puzzle {
    let (size, digits) = (geometry.size(), solution.digits());
    let (side, mut cages, mut is_free) = (size.side(), Vec::new(), vec![true; size.cells()]);
    let (oddness, longest) = (rng.usize(..3), rng.usize(3..=side.min(9)));
    for first in 0..size.cells() {
        if !is_free[first] && rng.usize(..40) >= oddness {
            continue;
        }
        let mut cage = vec![first];
        for _ in 0..rng.usize(1..longest) {
            let near = cage[rng.usize(..cage.len())] + [1, side][rng.usize(..2)];
            let next = if rng.usize(..20) < oddness { rng.usize(..size.cells()) } else { near };
            if is_free.get(next) == Some(&true) && cage.iter().all(|&it| digits[it] != digits[next])
            {
                cage.push(next);
            }
        }
        cage.iter().for_each(|&cell| is_free[cell] = false);
        let sum: u16 = cage.iter().map(|&cell| u16::from(digits[cell])).sum();
        if rng.usize(..12) >= oddness {
            cages.push((if rng.usize(..12) < oddness { 0 } else { sum }, cage));
        }
    }
    match (rng.usize(..8), cages.last_mut()) {
        (0, Some((sum, _))) => *sum += 1,
        (1, _) => cages.push((0, rng.choose_multiple(0..size.cells(), 3))),
        _ => {}
    }
    let all: Vec<Cell> = size.all_cells().collect();
    let cells =
        |(sum, cage): (u16, Vec<usize>)| (sum, Vec::from_iter(cage.iter().map(|&it| all[it])));
    let cages = Cages::new(size, cages.into_iter().map(cells)).unwrap();
    let given_percent = [0, 0, 0, 0, 0, 0, 0, 15, 15, 20, 40, 40, 45, 50, 50, 55, 55][side];
    let given = |&digit: &u8| if rng.usize(..100) < given_percent { digit } else { 0 };
    let givens = Board::new(size, &Vec::from_iter(digits.iter().map(given))).unwrap();
    Puzzle::new(geometry.with_cages(cages).unwrap(), givens).unwrap()
}

fn cases() -> (Vec<Puzzle>, Vec<Vec<Board>>) {
    let (mut rng, mut cases) = (Rng::with_seed(9), Vec::new());
    for (rules, side, map, count) in [
        ("classic", 4, "", 150),
        ("diagonal", 4, "", 30),
        ("classic", 5, JIGSAW_5, 30),
        ("classic", 6, "", 100),
        ("anti-king", 6, "", 20),
        ("classic", 6, JIGSAWS_6[1], 20),
        ("classic", 9, "", 15),
        ("diagonal+windoku", 9, "", 10),
        ("classic", 12, "", 6),
        ("classic", 16, "", 6),
    ] {
        let geometry = geometry(rules, side, map);
        let solution = Solver::default().solve(&empty(&geometry)).solution().unwrap().clone();
        for _ in 0..count {
            let puzzle = draft(&geometry, &solution, &mut rng);
            cases
                .extend(Oracle::new(puzzle.geometry()).solutions(&puzzle).map(|all| (puzzle, all)));
        }
        assert_eq!(cases.last().map(|(puzzle, _)| puzzle.size().side()), Some(side));
    }
    cases.into_iter().unzip()
}

fn check(solver: &Solver, puzzles: &[Puzzle], expected: &[Vec<Board>]) {
    let (outcomes, counts) = (solver.solve_batch(puzzles), solver.count_batch(puzzles, None));
    for (at, (puzzle, all)) in puzzles.iter().zip(expected).enumerate() {
        match (&outcomes[at], &all[..]) {
            (Outcome::Unique(found), [only]) if found == only => {}
            (Outcome::Multiple(found), [smallest, _, ..]) if found == smallest => {}
            (Outcome::Conflict(_) | Outcome::Unsolvable, []) => {}
            (outcome, _) => panic!("{outcome:?} for {puzzle:?} on {solver:?}, not {all:?}"),
        }
        assert_eq!(counts[at], Count::Exact(all.len() as u64), "{puzzle:?} on {solver:?}");
    }
}

#[test]
fn every_search_agrees_with_the_oracle() {
    let (puzzles, expected) = cases();
    for solutions in [0..=0, 1..=1, 2..=MOST] {
        assert!(expected.iter().filter(|all| solutions.contains(&all.len())).count() >= 30);
    }
    for solver in lane_solvers().iter().step_by(2).chain([&solver_with(Algorithm::Singles)]) {
        check(solver, &puzzles, &expected);
    }
    let small = puzzles.partition_point(|puzzle| puzzle.size().side() <= 6);
    check(&solver_with(Algorithm::Backtrack), &puzzles[..small], &expected[..small]);
    for (puzzle, all) in puzzles.iter().zip(&expected) {
        assert_eq!(Vec::from_iter(Solver::default().solutions(puzzle)), *all, "{puzzle:?}");
        let any = Solver::default().solve_any(puzzle);
        assert_eq!(any.solution().map(|it| all.contains(it)), all.first().map(|_| true));
    }
}

#[test]
fn a_hard_killer_takes_few_guesses() {
    let puzzle = with_cages(&geometry("classic", 9, ""), HARD);
    for solver in lane_solvers().iter().step_by(2) {
        let solved = solver.measured().solve(&puzzle);
        assert_eq!(solved.value, Outcome::Unique(HARD_SOLUTION.parse().unwrap()));
        // It must outlast the first try, which has eight guesses.
        assert!((9..20_000).contains(&solved.effort.guesses), "{:?}", solved.effort);
    }
}

/// Of the 30 ways to fill two cells of a row, two add up to 3 and six to 7. Any digits can be swapped
/// in the 8640 diagonal grids, so each way has as many.
#[test]
fn a_long_count_obeys_its_cage() {
    for (cage, ways) in [("3:r1c1,r1c2", 2), ("7:r6c5,r6c6", 6), ("0:r1c1,r1c2", 30)] {
        let puzzle = with_cages(&geometry("diagonal", 6, ""), cage);
        let count = on_threads(2, || Solver::default().count(&puzzle, None));
        assert_eq!(count, Count::Exact(8640 / 30 * ways), "{cage}");
    }
}

#[test]
fn impossible_cages_have_no_solution() {
    let (six, nine) = (geometry("classic", 6, ""), geometry("classic", 9, ""));
    for puzzle in [
        with_cages(&six, "0:r1c1,r1c2,r1c3,r1c4,r1c5,r1c6,r2c1"),
        with_cages(&six, "2:r1c1,r1c2"),
        with_cages(&six, "60000:r1c1,r1c2"),
        with_cages(&nine, "3:r1c1,r1c2 4:r1c3,r1c4"),
    ] {
        for algorithm in Algorithm::ALL {
            assert_eq!(solver_with(algorithm).count(&puzzle, None), Count::Exact(0), "{puzzle:?}");
        }
        assert_eq!(Solver::default().solutions(&puzzle).next(), None);
    }
    // Only the total of the whole board shows this typo.
    let typo = with_cages(&nine, &HARD.replacen("22:", "23:", 1));
    let solved = Solver::default().measured().solve(&typo);
    assert!(solved.value == Outcome::Unsolvable && solved.effort.guesses < 100, "{solved:?}");
}

#[test]
fn the_most_and_largest_cages_stop_at_the_timeout() {
    let (mut rng, cells) = (Rng::with_seed(10), Vec::from_iter(Size::MAX.all_cells()));
    let cage = |_| (rng.u16(60..76), rng.choose_multiple(cells.iter().copied(), 8));
    let cages = Cages::new(Size::MAX, (0..Cages::MOST).map(cage)).unwrap();
    let puzzle = empty(&geometry("classic", 16, "")).with_cages(cages).unwrap();
    for algorithm in Algorithm::ALL {
        let outcome = solver_with(algorithm).timeout(Duration::from_millis(20)).solve(&puzzle);
        assert!(matches!(outcome, Outcome::Timeout | Outcome::Unsolvable), "{outcome:?}");
    }
}
