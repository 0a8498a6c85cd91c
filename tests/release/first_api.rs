//! A program that uses the whole public API of commit 04826aa, and compiles against it too.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use numplace::{
    Cell, Conflict, Count, Grid, InputFormat, Malformed, Outcome, ParseGridError, ReadError,
    Reader, Record, Rules, Solver, Unit,
};

use crate::support::*;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// The compiler does this checking.
const _: fn() = || {
    fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn value<T: Copy + Eq>() {}
    fn key<T: Copy + Eq + Hash>() {}
    fn shown<T: Display>() {}
    fn ordered<T: Ord>() {}
    fn kept<T: Clone + Eq>() {}
    fn error<T: Error + Send + Sync + 'static>() {}
    fn movable<T: Debug + Send + Sync + Iterator<Item = Result<Record, ReadError>>>() {}
    let _ =
        [key::<Cell>, key::<Grid>, key::<Rules>, key::<Unit>, key::<Conflict>, key::<InputFormat>];
    let _ = [
        value::<Outcome>,
        value::<Count>,
        value::<ParseGridError>,
        kept::<Record>,
        kept::<Malformed>,
    ];
    let _ = [
        shown::<Cell>,
        shown::<Grid>,
        shown::<Rules>,
        shown::<Unit>,
        shown::<Conflict>,
        shown::<Count>,
    ];
    let _ = [shared::<Solver>, shared::<Outcome>, shared::<Record>, shared::<Malformed>];
    let _ = [
        ordered::<Cell>,
        ordered::<Grid>,
        movable::<Reader<&[u8]>>,
        movable::<Reader<std::fs::File>>,
    ];
    let _ = [error::<ParseGridError>, error::<ReadError>, error::<Malformed>];
    let _: [fn(_) -> ReadError; 1] = [<ReadError as From<Malformed>>::from];
};

#[test]
fn grids_parse_and_display() {
    const DIGITS: &[u8; 81] = Grid::EMPTY.digits();
    let puzzle = grid(EXAMPLE);
    assert_eq!((puzzle.clues(), puzzle.digits()[4], puzzle.to_string()), (28, 5, EXAMPLE.into()));
    assert_eq!(Grid::try_from(*DIGITS), Ok(grid(&"0".repeat(81))));
    assert_eq!(HashSet::from([puzzle, puzzle, Grid::EMPTY]).len(), 2);
    assert_eq!(EXAMPLE[1..].parse::<Grid>(), Err(ParseGridError::Length(80)));
    let Err(ParseGridError::Character(cell, '?')) = with_cell(EXAMPLE, 11, '?').parse::<Grid>()
    else {
        panic!("a stray character was accepted");
    };
    assert_eq!((cell.row(), cell.column(), cell.to_string()), (2, 3, "r2c3".into()));
    assert!(matches!(Grid::try_from([10; 81]), Err(ParseGridError::Value(_, 10))));
}

#[test]
fn the_solver_solves_and_counts() {
    let (solver, solution) =
        (Solver::default().timeout(Duration::from_secs(600)), grid(EXAMPLE_SOLUTION));
    assert_eq!((Rules::default(), Rules::Classic.to_string()), (Rules::Diagonal, "classic".into()));
    assert_eq!(solver.clone().solve(&grid(EXAMPLE)), Outcome::Unique(solution));
    assert_eq!(solver.solve_any(&grid(EXAMPLE)), Outcome::Solved(solution));
    assert_eq!(solver.solve(&grid(EXAMPLE)).solution(), Some(&solution));

    let outcomes: Vec<Outcome> =
        solver.solve_batch(&[Grid::EMPTY, grid(UNSOLVABLE), grid(CLASSIC)]);
    let [Outcome::Multiple(_), Outcome::Unsolvable, Outcome::Conflict(conflict)] = outcomes[..]
    else {
        panic!("{outcomes:?}");
    };
    let Conflict { digit, cells: [first, second], unit, .. } = conflict;
    assert_eq!((digit, first.row(), second.column(), unit), (5, 1, 8, Unit::MainDiagonal));
    assert_eq!(conflict.to_string(), "digit 5 is at both r1c1 and r8c8 in the main diagonal");
    let units = [Unit::Row(1), Unit::Column(2), Unit::Box(3), Unit::AntiDiagonal];
    assert_eq!(units.map(|it| it.to_string()), ["row 1", "column 2", "box 3", "the anti-diagonal"]);
    assert!(!outcomes.contains(&Outcome::Timeout));

    let classic = Solver::new(Rules::Classic);
    let counts = [None, Some(100)].map(|limit| classic.count(&grid(EXAMPLE), limit));
    let is_exact = |count: Count| match count {
        Count::Exact(_) => true,
        Count::AtLeast(_) => false,
    };
    assert_eq!((counts.map(is_exact), counts.map(Count::found)), ([true, false], [234, 100]));
    assert_eq!(counts.map(|count| count.to_string()), ["234", "100+"]);
}

#[test]
fn the_reader_yields_records_and_damage() {
    let text = format!("{EXAMPLE},{EXAMPLE_SOLUTION}\n{}\n", &EXAMPLE[1..]);
    let entries: Vec<Result<Record, ReadError>> = Reader::new(text.as_bytes()).collect();
    let [Ok(record), Err(ReadError::Malformed(damage))] = &entries[..] else {
        panic!("{entries:?}")
    };
    assert_eq!((record.line(), record.puzzle()), (1, &grid(EXAMPLE)));
    assert_eq!((record.answer(), damage.line()), (Some(&grid(EXAMPLE_SOLUTION)), 2));
    assert!(matches!(io::Error::other("").into(), ReadError::Io(_)));

    let layouts = [
        (InputFormat::default(), EXAMPLE.to_owned()),
        (InputFormat::Auto, numplace(EXAMPLE)),
        (InputFormat::Numplace, numplace(EXAMPLE)),
        (InputFormat::Line, EXAMPLE.to_owned()),
        (InputFormat::Grid, rows(EXAMPLE).collect::<Vec<_>>().join("\n")),
        (InputFormat::Csv, format!("id,puzzle\n1,{EXAMPLE}\n")),
        (InputFormat::Jsonl, format!("{{\"puzzle\":\"{EXAMPLE}\"}}\n")),
    ];
    for (format, text) in layouts {
        // A source need be neither `Send` nor `'static`.
        let mut source: Box<dyn io::Read> = Box::new(text.as_bytes());
        let read = Reader::with_format(&mut source, format).map(|record| *record.unwrap().puzzle());
        assert_eq!(read.collect::<Vec<_>>(), [grid(EXAMPLE)], "{format:?}");
    }
}
