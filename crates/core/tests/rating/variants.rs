//! Other rules, regions and pencil marks.

use std::collections::BTreeMap;

use fastrand::Rng;
use numplace_core::{
    Board, Cell, DigitSet, Geometry, Outcome, Puzzle, Rater, Regions, Rule, RuleChoice, Rules,
    Size, Solver, Technique, Unrated,
};

use crate::explanations::follow;
use crate::{known, rating};

const REGIONS: &[u8] =
    b"111122333111222333112222333444555566444555666444556666777788999777888999778888999";

const RULE_SETS: [&str; 14] = [
    "windoku",
    "percent",
    "disjoint",
    "asterisk",
    "centre-dot",
    "girandola",
    "anti-knight",
    "anti-king",
    "jigsaw",
    "jigsaw+diagonal",
    "jigsaw+anti-king",
    "diagonal+anti-king",
    "windoku+disjoint+diagonal",
    "classic",
];

fn geometry(rules: &str) -> Geometry {
    let rules: Rules = rules.parse().unwrap();
    if rules.contains(Rule::Jigsaw) {
        Geometry::jigsaw(Regions::new(Size::NINE, REGIONS).unwrap(), rules).unwrap()
    } else {
        Geometry::new(Size::NINE, rules).unwrap()
    }
}

fn random_solution(geometry: &Geometry, random: &mut Rng) -> Board {
    let squares: Vec<Cell> = Size::NINE.all_cells().collect();
    let mut attempt = |_| {
        let mut givens = Board::empty(Size::NINE);
        (1..=6).for_each(|digit| givens.set(squares[random.usize(..81)], digit).unwrap());
        let puzzle = Puzzle::new(geometry.clone(), givens).unwrap();
        Solver::default().solve(&puzzle).solution().cloned()
    };
    (0..50).find_map(&mut attempt).unwrap_or_else(|| panic!("{geometry:?} has no grid"))
}

/// A proper puzzle of digits or of pencil marks, which is thinned in random order until it is
/// minimal or as hard as it may get.
fn random_puzzle(geometry: &Geometry, has_marks: bool, hardest: &str, random: &mut Rng) -> Puzzle {
    let solution = random_solution(geometry, random);
    let build = |marks: &[DigitSet]| {
        let puzzle = Puzzle::from_marks(geometry.clone(), marks).unwrap();
        if has_marks {
            puzzle
        } else {
            Puzzle::new(geometry.clone(), puzzle.givens().clone()).unwrap()
        }
    };
    let mut marks: Vec<DigitSet> = solution.digits().iter().map(|&it| DigitSet::only(it)).collect();
    let mut cells: Vec<usize> = (0..81).cycle().take(if has_marks { 162 } else { 81 }).collect();
    random.shuffle(&mut cells);
    let allowed = rating("0.0")..=rating(hardest);
    for cell in cells {
        let mut thinner = marks.clone();
        let more = if has_marks { random.u16(..) } else { u16::MAX };
        thinner[cell] = DigitSet::from_bits(marks[cell].bits() | more);
        let puzzle = build(&thinner);
        if matches!(Solver::default().solve(&puzzle), Outcome::Unique(_))
            && Rater::default().solved(&puzzle, &solution).unwrap().rate_within(&allowed).is_some()
        {
            marks = thinner;
        }
    }
    build(&marks)
}

/// Follows `count` puzzles of each rule set, and counts their steps by technique.
fn audit(count: usize, seed: u64) -> BTreeMap<Technique, usize> {
    let (mut random, mut used) = (Rng::with_seed(seed), BTreeMap::new());
    for geometry in RULE_SETS.map(geometry) {
        for number in 0..count {
            let hardest = ["6.2", "7.5", "8.9"][number % 3];
            let puzzle = random_puzzle(&geometry, number % 2 == 1, hardest, &mut random);
            follow(&puzzle).iter().for_each(|step| *used.entry(step.technique()).or_default() += 1);
        }
    }
    used
}

#[test]
fn every_step_is_proved_under_every_rule_and_with_pencil_marks() {
    let used = audit(3, 1);
    for technique in [Technique::Intersection, Technique::MixedChain, Technique::DynamicChains] {
        assert!(used.contains_key(&technique), "{technique} was never tried");
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_step_of_thousands_of_puzzles_is_proved() {
    println!("{:?}", audit(150, 2));
}

#[test]
fn equivalent_puzzles_have_one_difficulty_under_any_rules() {
    let (mut random, rater) = (Rng::with_seed(3), Rater::default());
    for rules in ["windoku", "disjoint", "girandola", "anti-king"] {
        let puzzle = random_puzzle(&geometry(rules), false, "8.9", &mut random);
        let twins: Vec<Puzzle> = (0..6).map(|seed| puzzle.scrambled(seed).unwrap()).collect();
        assert_eq!(rater.rate_batch(&twins), vec![rater.rate(&puzzle); 6]);
    }
}

#[test]
fn a_puzzle_rates_alike_as_a_grid_and_as_its_candidates() {
    for known in known().iter().filter(|known| known.rating < rating("9.0")) {
        let plain = Puzzle::from_grid(known.puzzle, known.rules);
        let allowed: Vec<DigitSet> = Size::NINE.all_cells().map(|it| plain.allowed(it)).collect();
        let marked = Puzzle::from_marks(plain.geometry().clone(), &allowed).unwrap();
        let expected = Ok(Rater::new(known.rules).rate(&known.puzzle).unwrap());
        assert_eq!(Rater::default().rate_batch(&[plain, marked]), [expected.clone(), expected]);
    }
}

#[test]
fn a_pasted_position_gets_a_step_that_it_has_not_made() {
    for known in known().iter().filter(|known| known.rating < rating("8.0")) {
        let mut steps = Rater::new(known.rules).explain(&known.puzzle).unwrap();
        // Stop after the hardest step, whose removals the digits alone would not tell.
        let hardest = steps.find(|step| step.rating() == known.rating).unwrap();
        let position = Puzzle::from_marks(known.rules.into(), &steps.candidates()).unwrap();
        if !position.givens().is_full() {
            assert!(!follow(&position).contains(&hardest), "{position:?}");
        }
    }
}

#[test]
fn automatic_rules_drop_only_the_diagonals() {
    let puzzle = random_puzzle(&geometry("windoku"), false, "6.2", &mut Rng::with_seed(4));
    let with_diagonals = puzzle.with_rules(puzzle.rules().with(Rule::Diagonal)).unwrap();
    assert!(Rater::default().rate(&with_diagonals).is_err());
    let auto = Rater::from(RuleChoice::Auto);
    assert_eq!(auto.rate(&with_diagonals), Rater::default().rate(&puzzle));
    assert_eq!(auto.explain(&with_diagonals).unwrap().rules(), puzzle.rules());
}

#[test]
fn another_size_or_an_improper_puzzle_is_refused_by_name() {
    let empty = |size| {
        Puzzle::new(Geometry::new(size, Rules::Classic).unwrap(), Board::empty(size)).unwrap()
    };
    let results = Rater::default().rate_batch(&[empty(Size::MAX), empty(Size::NINE)]);
    let [Err(large), Err(open)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(*large, Unrated::Size(Size::MAX));
    assert!(large.to_string().contains("16x16") && open.to_string().contains("several"));
}
