//! A fast batch solver for Sudoku: diagonal (Sudoku-X), classic, killer, and other rules and sizes.
//!
//! A [`Grid`] is the 81 digits of a 9×9 puzzle, and gets the [`Rules`] of the solver. A [`Puzzle`]
//! carries its own size, rules, regions, cages and pencil marks. The same calls take either, and a
//! solution is a `Grid` or a [`Board`] to match.
//!
//! [`Solver`], [`Rater`] and [`Generator`] hold only their settings. A `_batch` call takes a slice,
//! and runs on the current rayon pool.
//!
//! # Solve, count and list
//!
//! ```
//! use numplace::{Count, Grid, Outcome, Rules, Solver};
//!
//! let puzzle: Grid =
//!     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4."
//!         .parse()?;
//!
//! let Outcome::Unique(solution) = Solver::new(Rules::Diagonal).solve(&puzzle) else {
//!     panic!("the puzzle is proper");
//! };
//! assert!(solution.to_string().starts_with("978254361"));
//!
//! let classic = Solver::new(Rules::Classic);
//! assert_eq!(classic.count(&puzzle, None), Count::Exact(234));
//! assert!(matches!(classic.solve_any(&puzzle), Outcome::Solved(_)));
//! assert!(classic.solutions(&puzzle).take(10).is_sorted());
//! # Ok::<(), numplace::ParseGridError>(())
//! ```
//!
//! # Solve a batch on your own pool
//!
//! Puzzles in a batch share the CPU's vector lanes, so a batch is several times faster than a loop.
//!
//! ```
//! use numplace::{Grid, Outcome, Rules, Solver};
//!
//! let puzzles = vec![Grid::EMPTY; 100];
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
//! let outcomes = pool.install(|| Solver::new(Rules::Classic).solve_batch(&puzzles));
//! assert!(outcomes.iter().all(|outcome| matches!(outcome, Outcome::Multiple(_))));
//! # Ok::<(), rayon::ThreadPoolBuildError>(())
//! ```
//!
//! # Choose the rules for each puzzle, and see the cost
//!
//! ```
//! use numplace::{RuleChoice, Rules, Solver};
//! # let puzzle: numplace::Grid =
//! #     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.".parse()?;
//!
//! for solved in Solver::from(RuleChoice::Auto).measured().solve_batch(&[puzzle]) {
//!     assert_eq!(solved.rules, Rules::Diagonal);
//!     println!("{:?}: {} guesses in {:?}", solved.value, solved.effort.guesses, solved.effort.time());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Check minimality and answers
//!
//! ```
//! use numplace::{Minimality, Solver, Symmetry, WrongAnswer};
//! # let puzzle: numplace::Grid =
//! #     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.".parse()?;
//!
//! let solver = Solver::default();
//! let Minimality::Spare(cell) = solver.minimality(&puzzle, Symmetry::None) else { panic!() };
//! assert_eq!(cell.to_string(), "r1c8");
//! assert!(matches!(solver.verify(&puzzle, &puzzle), Err(WrongAnswer::Blank(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::check`] does all that `numplace check` does, and gives its [`Status`] and its remarks.
//! [`Solver::suggest`] says how to mend a draft, and [`Solver::minimise`] removes its spare clues.
//!
//! # Generate, rate and explain
//!
//! ```
//! use numplace::{Generator, Level, Rater, Rules};
//!
//! let generator = Generator::new(Rules::Classic, 7).difficulty(Level::Hard.ratings());
//! let puzzle = generator.generate(0)?.puzzle;
//!
//! let rater = Rater::new(Rules::Classic);
//! assert_eq!(rater.rate(&puzzle)?.rating.level(), Level::Hard);
//! for step in rater.explain(&puzzle)?.take(3) {
//!     println!("{} {}: {step}", step.rating(), step.technique());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Find equivalent puzzles
//!
//! ```
//! use numplace::{Rules, Transform};
//! # let puzzle: numplace::Grid =
//! #     "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.".parse()?;
//!
//! let form = puzzle.canonical(Rules::Classic);
//! assert_eq!(puzzle.scrambled(Rules::Classic, 1).canonical(Rules::Classic), form);
//! assert_eq!(Transform::to_canonical(&puzzle, Rules::Classic).inverse().apply(&form), puzzle);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Use other rules and sizes
//!
//! ```
//! use numplace::{Generator, Geometry, Outcome, Puzzle, Regions, Size, Solver};
//!
//! let size = Size::new(4).expect("4 to 16 are sizes");
//! let geometry = Geometry::jigsaw(Regions::new(size, b"aaacacccbbddbbdd")?, "jigsaw".parse()?)?;
//! let jigsaw = Puzzle::new(geometry, "..43...1.2......".parse()?)?;
//! let windoku = Generator::new("windoku".parse()?, 7).generate(0)?;
//!
//! let outcomes = Solver::default().solve_batch(&[jigsaw, windoku.puzzle]);
//! assert_eq!(outcomes[0], Outcome::Unique("2143342112344312".parse()?));
//! assert_eq!(outcomes[1], Outcome::Unique(windoku.solution));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve a killer
//!
//! ```
//! use numplace::{Board, Cages, Geometry, Outcome, Puzzle, Rules, Size, Solver};
//!
//! let size = Size::new(4).expect("4 to 16 are sizes");
//! let cages = Cages::parse(size, "3:r1c2,r1c3 4:r1c4,r2c4 7:r2c3,r3c3 3:r4c3,r4c4")?;
//! let geometry = Geometry::new(size, Rules::Classic)?.with_cages(cages)?;
//! let killer = Puzzle::new(geometry, Board::empty(size))?;
//! assert_eq!(Solver::default().solve(&killer), Outcome::Unique("4123234112343412".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Cancel from another thread
//!
//! ```
//! use numplace::{Cancel, Count, Grid, Solver};
//!
//! let cancel = Cancel::new();
//! let solver = Solver::default().cancel_on(&cancel);
//! let endless = std::thread::spawn(move || solver.count(&Grid::EMPTY, None));
//! cancel.cancel();
//! assert!(matches!(endless.join(), Ok(Count::AtLeast(_))));
//! ```
//!
//! # Edit and print a grid
//!
//! ```
//! use numplace::{Cell, Grid, Rules};
//!
//! let (mut grid, rules): (Grid, Rules) = (Grid::EMPTY, "x".parse()?);
//! let diagonal = rules.units().last().expect("there are 29");
//! for cell in diagonal.cells() {
//!     grid.set(cell, 5)?;
//! }
//! assert_eq!(Cell::new(1, 9).map(|cell| grid.get(cell)), Some(5));
//! assert!(!grid.is_full() && !grid.is_valid(rules));
//! println!("{}\n{}", grid.framed(), grid.numplace());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Stream records from any reader
//!
//! ```
//! use numplace::{MalformedKind, ReadError, Reader};
//!
//! let text = "\
//! ....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.
//! ....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4
//! ";
//! for entry in Reader::new(text.as_bytes()) {
//!     match entry {
//!         Ok(record) => assert_eq!((record.line(), record.puzzle().clues()), (1, 28)),
//!         Err(ReadError::Malformed(damage)) => {
//!             assert_eq!(damage.kind(), MalformedKind::Shape);
//!             assert_eq!(damage.to_string(), "line 2: 80 cells, where a puzzle has 81");
//!         }
//!         Err(failure) => return Err(failure),
//!     }
//! }
//! # Ok::<(), ReadError>(())
//! ```
//!
//! [`Record::as_puzzle`] gives any puzzle whole, with its rules, regions, cages and pencil marks.
//! [`Reader::size`] reads other sizes, and [`Reader::take_notices`] tells of what may be a puzzle
//! but was not read as one. [`Chunks`] and [`Assembler`] read one source on several threads.
//!
//! # Compare and time searches
//!
//! [`Solver::with_settings`] chooses an [`Algorithm`], a [`Backend`] and a [`Timing`].
//! [`Solver::search_some`] and [`schedule`] are for a program that shares out the work itself.
//!
//! # Features
//!
//! The default feature `cli` builds the `numplace` command. Turn it off to depend on the library
//! alone. The feature `serde` makes grids, rules and results serialisable.
//!
//! A program that reads no files can depend on `numplace-core` instead. That crate has all of this
//! one but the [`Reader`], and compiles no JSON, CSV or gzip code.

pub use numplace_core::*;
pub use numplace_reader::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
