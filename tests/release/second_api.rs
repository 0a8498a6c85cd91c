//! A program that uses all that commit bea66b9 added to the public API, and compiles against it too.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use numplace::{
    Cancel, Candidate, Cell, Count, Difficulty, Effort, Explanation, GenerateError, Generated,
    Generator, Grid, InputFormat, Level, Link, MalformedKind, Measured, MeasuredSolver, Minimality,
    Outcome, ParseGridError, ParseNameError, ParseRatingError, Rater, Rating, ReadError, Reader,
    Record, RuleChoice, Rules, Solutions, Solver, Step, Symmetry, Technique, Transform, Unit,
    Unrated, WrongAnswer,
};

use crate::support::*;

const LONG: Duration = Duration::from_secs(600);

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn cell(row: u8, column: u8) -> Cell {
    Cell::new(row, column).unwrap()
}

fn grids(text: &str) -> Vec<Grid> {
    text.lines().map(grid).collect()
}

fn cancelled() -> Cancel {
    let cancel = Cancel::new();
    cancel.clone().cancel();
    cancel
}

/// The compiler does this checking.
const _: fn() = || {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn value<T: Copy + Debug + Eq + Send + Sync>() {}
    fn key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn ordered<T: Copy + Debug + Ord + Hash + Display>() {}
    fn kept<T: Clone + Debug + Eq + Display + Send + Sync>() {}
    fn preset<T: Default>() {}
    fn named<T: FromStr<Err = ParseNameError>>() {}
    fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
    fn lazy<T: FusedIterator<Item = I> + Clone + Debug + Send + Sync + 'static, I>() {}
    let _ = [shared::<Cancel>, shared::<Generator>, shared::<Rater>, shared::<MeasuredSolver>];
    let _ = [value::<Generated>, value::<Effort>, value::<Unrated>, value::<Measured<Outcome>>];
    let _ = [key::<RuleChoice>, key::<Symmetry>, key::<Transform>, key::<Difficulty>];
    let _ = [key::<Minimality>, key::<WrongAnswer>, key::<MalformedKind>];
    let _ = [ordered::<Rating>, ordered::<Level>, ordered::<Technique>, ordered::<Candidate>];
    let _ = [kept::<Step>, kept::<Link>, kept::<Difficulty>, kept::<RuleChoice>];
    let _ = [preset::<Cancel>, preset::<Rater>, preset::<Effort>, preset::<Symmetry>];
    let _ = [named::<Rules>, named::<RuleChoice>, named::<Symmetry>, named::<InputFormat>];
    let _ = [named::<Level>, error::<ParseNameError>, error::<ParseRatingError>];
    let _ = [error::<GenerateError>, error::<Unrated>, error::<WrongAnswer>];
    let _ = [lazy::<Solutions, Grid>, lazy::<Explanation, Step>];
    let _: fn(Rules) -> Solver = Solver::new;
    let _: fn(Rules) -> Rater = Rater::new;
    let _: fn(Rules, u64) -> Generator = Generator::new;
    let _: fn(&Grid, Rules) -> Grid = Grid::canonical;
    let _: fn(&Record) -> &Grid = Record::puzzle;
    let _: fn(Generator, RangeInclusive<Rating>) -> Generator = Generator::difficulty;
};

#[test]
fn grids_are_edited_and_printed() {
    const CORNER: Option<Cell> = Cell::new(9, 9);
    const INDEX: usize = CORNER.unwrap().index();
    const BLANK: u8 = Grid::EMPTY.get(CORNER.unwrap());
    assert_eq!((INDEX, BLANK, Cell::new(10, 1), Cell::all().last()), (80, 0, None, CORNER));

    let mut board = Grid::EMPTY;
    assert_eq!(board.set(cell(1, 1), 10), Err(ParseGridError::Value(cell(1, 1), 10)));
    Unit::AntiDiagonal.cells().for_each(|cell| board.set(cell, 5).unwrap());
    assert!(!board.is_full() && grid(EXAMPLE_SOLUTION).is_full());
    assert!(grid(CLASSIC).is_valid(Rules::Classic) && !grid(CLASSIC).is_valid(Rules::Diagonal));
    assert_eq!(board.conflict(Rules::Classic).map(|conflict| conflict.digit), Some(5));
    assert_eq!([Rules::Classic, Rules::Diagonal].map(|rules| rules.units().count()), [27, 29]);
    assert_eq!(grid(EXAMPLE).numplace().to_string(), numplace(EXAMPLE));
    let framed = grid(EXAMPLE).framed().to_string();
    assert_eq!(*Reader::new(framed.as_bytes()).next().unwrap().unwrap().puzzle(), grid(EXAMPLE));
}

#[test]
fn names_parse() {
    assert_eq!(["x", "classic"].map(str::parse), [Ok(Rules::Diagonal), Ok(Rules::Classic)]);
    assert_eq!("auto".parse(), Ok(RuleChoice::Auto));
    assert_eq!("classic".parse(), Ok(RuleChoice::Fixed(Rules::Classic)));
    assert_eq!(RuleChoice::default(), Rules::Diagonal.into());
    assert_eq!(RuleChoice::Auto.to_string(), "auto");
    assert!("killer".parse::<Rules>().unwrap_err().to_string().contains("killer"));
    assert_eq!("jsonl".parse(), Ok(InputFormat::Jsonl));
    let symmetries = [
        (Symmetry::None, "none"),
        (Symmetry::Rotational, "rotational rotate180 rotate 180"),
        (Symmetry::Quarter, "quarter rotate90 90"),
        (Symmetry::Mirror, "mirror"),
        (Symmetry::Flip, "flip"),
        (Symmetry::Diagonal, "diagonal"),
    ];
    for (symmetry, names) in symmetries {
        names.split(' ').for_each(|name| assert_eq!(name.parse(), Ok(symmetry)));
    }
}

#[test]
fn the_solver_lists_measures_and_verifies() {
    let (puzzle, solution) = (grid(EXAMPLE), grid(EXAMPLE_SOLUTION));
    let (diagonal, classic) = (Solver::default(), Solver::new(Rules::Classic));
    assert_eq!(diagonal.solve_any_batch(&[puzzle]), [Outcome::Solved(solution)]);
    assert_eq!(classic.count_batch(&[puzzle], None), [Count::Exact(234)]);
    assert_eq!(diagonal.clone().cancel_on(&cancelled()).solve(&puzzle), Outcome::Cancelled);
    assert!(cancelled().is_cancelled() && !Cancel::default().is_cancelled());

    let mut list = classic.solutions(&puzzle);
    let found: Vec<String> = list.by_ref().map(|solution| solution.to_string()).collect();
    assert_eq!(found, solutions(EXAMPLE, false, 999));
    assert_eq!((list.is_finished(), list.rules()), (true, Rules::Classic));

    let auto: MeasuredSolver = Solver::from(RuleChoice::Auto).measured();
    let Measured { value, rules, mut effort, .. } = auto.solve(&puzzle);
    assert_eq!((value, rules), (Outcome::Unique(solution), Rules::Diagonal));
    let (_, work): (u64, u64) = (effort.guesses, effort.work);
    effort += effort;
    assert!(work > 0 && effort.work == 2 * work && effort.time() < LONG);
    assert_eq!(auto.solve_batch(&[grid(CLASSIC)])[0].rules, Rules::Classic);
    assert_eq!(auto.solve_any(&puzzle).value, auto.solve_any_batch(&[puzzle])[0].value);
    assert_eq!(auto.count(&puzzle, None).value, auto.count_batch(&[puzzle], Some(2))[0].value);

    assert_eq!(diagonal.minimality(&puzzle, Symmetry::None), Minimality::Spare(cell(1, 8)));
    let others = [grid(minimal_puzzles(1)[0]), Grid::EMPTY];
    let verdicts = diagonal.minimality_batch(&others, Symmetry::None);
    assert_eq!(verdicts, [Minimality::Minimal, Minimality::Improper]);
    let stopped = diagonal.clone().cancel_on(&cancelled());
    assert_eq!(stopped.minimality(&puzzle, Symmetry::None), Minimality::Unfinished);

    let verify =
        |at, digit| diagonal.verify(&puzzle, &grid(&with_cell(EXAMPLE_SOLUTION, at, digit)));
    assert_eq!(verify(0, '9'), Ok(()));
    assert_eq!(verify(0, '.'), Err(WrongAnswer::Blank(cell(1, 1))));
    let changed = WrongAnswer::ChangedClue { cell: cell(1, 5), clue: 5, digit: 1 };
    assert_eq!(verify(4, '1'), Err(changed));
    assert!(matches!(verify(0, '7'), Err(WrongAnswer::Conflict(conflict)) if conflict.digit == 7));
}

#[test]
fn equivalents_are_those_of_the_command() {
    let puzzles = grids(include_str!("bea66b9/classic.txt"));
    let forms = grids(include_str!("bea66b9/puzzles/canonical-classic.line"));
    let (rules, puzzle) = (Rules::Classic, puzzles[0]);
    assert_eq!(Grid::canonical_batch(&puzzles, rules), forms);
    assert_eq!(puzzle.scrambled(rules, 1).canonical(rules), forms[0]);
    assert_eq!(Transform::to_canonical(&puzzle, rules).inverse().apply(&forms[0]), puzzle);

    let table = include_str!("bea66b9/puzzles/scramble-classic.csv");
    let scrambled: Vec<Grid> = table.lines().skip(1).map(|row| grid(&row[..81])).collect();
    assert_eq!(Grid::scrambled_batch(&puzzles, rules, u64::MAX), scrambled);
    let transform = Transform::random(rules, u64::MAX, 0);
    for cell in Cell::all() {
        assert_eq!(scrambled[0].get(transform.cell(cell)), transform.digit(puzzle.get(cell)));
    }
    assert!(transform.unit(Unit::Row(1)).cells().any(|it| it == transform.cell(cell(1, 1))));
}

#[test]
fn the_generator_keeps_its_seeds() {
    let hard = Generator::new(Rules::Diagonal, 1).difficulty(Level::Hard.ratings());
    let made: Vec<Generated> = hard.generate_batch(0..2).unwrap();
    let expected = grids(include_str!("bea66b9/puzzles/hard-diagonal.line"));
    assert_eq!([made[0].puzzle, made[1].puzzle], expected[..2]);
    let Generated { puzzle, solution, difficulty, .. } = made[1];
    assert_eq!(Solver::default().solve(&puzzle), Outcome::Unique(solution));
    assert_eq!(difficulty, Rater::default().rate(&puzzle).ok());

    let plain = Generator::new(Rules::Classic, 7).symmetry(Symmetry::Quarter).min_clues(30);
    assert_eq!(
        plain.generate(0).unwrap().puzzle,
        grid("..63.8.5.7..49.8...83...6.99......47.7..3..6.16......56.7...49...1.69..8.2.5.41..")
    );
    assert_eq!(plain.cancel_on(&cancelled()).generate(0), Err(GenerateError::Cancelled));
    assert!(GenerateError::NotFound(Level::Easy.ratings()).to_string().contains("1.6"));
}

#[test]
fn the_scale_keeps_its_names() {
    const TENTHS: Option<Rating> = Rating::from_tenths(62);
    let rating: Rating = "6.2".parse().unwrap();
    assert_eq!((Some(rating), rating.level()), (TENTHS, Level::Hard));
    assert_eq!([Rating::MIN, Rating::MAX].map(|it| it.to_string()), ["0.0", "11.9"]);
    assert_eq!(Level::ALL.map(|level| level.ratings().end().tenths()), [16, 31, 64, 75, 119]);
    for level in Level::ALL {
        // With no wildcard, a new level would not compile.
        let name = match level {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Expert => "expert",
            Level::Extreme => "extreme",
        };
        assert_eq!((level.name(), name.parse()), (name, Ok(level)));
    }

    use Technique::*;
    #[rustfmt::skip]
    let techniques = [
        LastCell, HiddenSingle, DirectPointing, DirectClaiming, DirectHiddenPair, NakedSingle,
        DirectHiddenTriple, Pointing, Claiming, Intersection, NakedPair, XWing, HiddenPair,
        NakedTriple, Swordfish, HiddenTriple, XyWing, XyzWing, UniqueLoop, NakedQuad, Jellyfish,
        HiddenQuad, BivalueUniversalGrave, AlignedPairExclusion, XCycle, YCycle, XChain, MixedCycle,
        MixedChain, AlignedTripleExclusion, Nishio, CellForcingChains, UnitForcingChains,
        DynamicChains, DynamicChainsPlusPatterns, NestedChains, NestedForcingChains,
        NestedDynamicChains,
    ];
    assert!(techniques.is_sorted());
    assert_eq!(techniques.iter().filter(|technique| technique.is_single()).count(), 3);
    for technique in techniques {
        let letters = technique.name().replace([' ', '-'], "");
        assert_eq!(letters, format!("{technique:?}").to_lowercase());
    }
    assert_eq!([XyWing, XChain].map(|it| it.to_string()), ["xy-wing", "x chain"]);
}

#[test]
fn the_rater_rates_and_explains() {
    let (puzzle, rater) = (grid(EXAMPLE), Rater::new(Rules::Diagonal).timeout(LONG));
    let Difficulty { rating, technique, is_exact, .. } = rater.rate(&puzzle).unwrap();
    assert_eq!((rating.tenths(), technique, is_exact), (26, Some(Technique::Pointing), true));
    let [Ok(_), Err(unrated)] = rater.rate_batch(&[puzzle, grid(UNSOLVABLE)])[..] else { panic!() };
    assert_eq!(unrated.outcome(), Outcome::Unsolvable);
    assert!(matches!(rater.explain_batch(&[puzzle, Grid::EMPTY])[..], [Ok(_), Err(_)]));
    let stopped = rater.clone().cancel_on(&cancelled());
    assert_eq!(stopped.rate(&puzzle).map_err(|it| it.outcome()), Err(Outcome::Cancelled));

    let first: Step = rater.explain(&puzzle).unwrap().next().unwrap();
    assert_eq!((first.rating().tenths(), first.technique()), (12, Technique::HiddenSingle));
    assert_eq!(first.placements(), [Candidate { cell: cell(4, 9), digit: 3 }]);
    assert_eq!((first.cells(), first.removals()), (&[cell(4, 9)][..], &[][..]));
    assert_eq!(first.to_string(), "The 3 of box 6 fits in only one cell, so r4c9 is 3.");

    let expert = grids(include_str!("bea66b9/puzzles/expert-classic.line"))[0];
    let mut path: Explanation = Rater::from(RuleChoice::Auto).explain(&expert).unwrap();
    let hardest = path.by_ref().max_by_key(Step::rating).unwrap();
    assert_eq!((path.is_finished(), path.rules()), (true, Rules::Classic));
    let chains: &[Vec<Link>] = hardest.links();
    let Link { candidate, is_on, premises, nested, .. } = chains[0][1].clone();
    let _: (Cell, u8, Option<Box<Step>>) = (candidate.cell, candidate.digit, nested);
    assert_eq!((is_on, premises), (!chains[0][0].is_on, vec![0_usize]));
}

#[test]
fn records_have_fields_and_damage_has_kinds() {
    let table = format!("id,puzzle,solution\n007,{EXAMPLE},{}\n", &EXAMPLE_SOLUTION[1..]);
    let record: Record = Reader::new(table.as_bytes()).next().unwrap().unwrap();
    assert_eq!((record.field("id"), record.fields().next()), (Some("007"), Some(("id", "007"))));
    assert!(record.has_illegible_answer() && record.answer().is_none());

    let pair = format!("{EXAMPLE}\n{EXAMPLE_SOLUTION}\n");
    let record = Reader::new(pair.as_bytes()).answers_follow().next().unwrap().unwrap();
    assert_eq!(record.answer(), Some(&grid(EXAMPLE_SOLUTION)));

    let kind = |text: &str| match Reader::new(text.as_bytes()).next() {
        Some(Err(ReadError::Malformed(damage))) => damage.kind(),
        other => panic!("{other:?}"),
    };
    assert_eq!(kind(&EXAMPLE[1..]), MalformedKind::Shape);
    assert_eq!(kind(&with_cell(EXAMPLE, 11, 'q')), MalformedKind::Cell);
    let _ = [MalformedKind::NoPuzzle, MalformedKind::Syntax];
    let _ = [MalformedKind::Unsupported, MalformedKind::Limit];
}
