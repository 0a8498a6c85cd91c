//! Following explanations step by step.

use numplace_core::{Grid, Outcome, Puzzle, Rater, Rules, Solver, Step};

use crate::audit::is_proved;
use crate::notes::Notes;
use crate::{RULES, known, known_with, random_puzzles, rating};

/// Audits `step` and makes it, against the `solution` and by its own argument.
fn make(step: &Step, notes: &mut Notes, solution: &Grid) {
    let context = format!("{}\n{}: {step}", notes.grid, step.technique());
    assert!(is_proved(step, notes), "{context}");
    assert!(step.placements().is_empty() != step.removals().is_empty(), "{context}");
    for &victim in step.removals() {
        assert!(notes.has(victim) && solution.get(victim.cell) != victim.digit, "{context}");
        notes.remove(victim);
    }
    for &placed in step.placements() {
        assert_eq!(notes.grid.get(placed.cell), 0, "{context}");
        assert_eq!(solution.get(placed.cell), placed.digit, "{context}");
        notes.place(placed);
    }
}

/// Audits every step of `puzzle`, and holds its rating and its opening to them.
pub fn follow(puzzle: &Puzzle) -> Vec<Step> {
    let Outcome::Unique(solution) = Solver::default().solve(puzzle) else { panic!("{puzzle:?}") };
    let solution = solution.as_grid().unwrap();
    let (rater, mut notes) = (Rater::default(), Notes::new(puzzle));
    assert_eq!(puzzle.candidates(), Notes::with_units(puzzle, Vec::new()).candidates());
    let (mut explanation, mut steps) = (rater.explain(puzzle).unwrap(), Vec::new());
    while let Some(step) = explanation.next() {
        make(&step, &mut notes, solution);
        assert_eq!(explanation.candidates()[..], notes.candidates(), "{puzzle:?}");
        assert!(step.technique().ratings().contains(&step.rating()), "{step}");
        steps.push(step);
    }
    assert!(explanation.is_finished() && notes.grid == *solution, "{puzzle:?}");

    let hardest = steps.iter().rev().max_by_key(|step| step.rating()).unwrap();
    let difficulty = rater.rate(puzzle).unwrap();
    assert_eq!(hardest.rating(), difficulty.rating, "{puzzle:?}");
    assert_eq!(Some(hardest.technique()), difficulty.technique, "{puzzle:?}");

    let removing = steps.iter().take_while(|step| step.placements().is_empty()).count();
    let opening = rater.opening(puzzle).unwrap();
    assert_eq!(opening.first_step, steps[0].rating(), "{puzzle:?}");
    let to_placement = steps[..=removing].iter().map(Step::rating).max();
    assert_eq!(Some(opening.first_placement), to_placement, "{puzzle:?}");
    steps
}

#[test]
fn every_step_of_random_puzzles_is_proved_and_keeps_the_solution() {
    for rules in RULES {
        for grid in random_puzzles(rules, 1) {
            follow(&Puzzle::from_grid(grid, rules));
        }
    }
}

#[test]
fn every_step_of_a_puzzle_for_each_technique_is_proved() {
    for known in known().iter().filter(|known| known.rating < rating("11.0")) {
        follow(&Puzzle::from_grid(known.puzzle, known.rules));
    }
}

#[test]
#[ignore = "takes many seconds"]
fn every_step_at_the_top_of_the_scale_is_proved() {
    let known = known_with("nested dynamic chains");
    follow(&Puzzle::from_grid(known.puzzle, known.rules));
}

/// The first hardest step of the puzzle that is known for `technique`.
fn hardest_step(technique: &str) -> Step {
    let known = known_with(technique);
    let mut steps = Rater::new(known.rules).explain(&known.puzzle).unwrap();
    steps.find(|step| step.rating() == known.rating).unwrap()
}

#[test]
fn a_step_reads_as_a_sentence_with_any_links_below_it() {
    for example in include_str!("steps.txt").replace('\r', "").trim_end().split("\n\n") {
        let (technique, text) = example.split_once(": ").unwrap();
        assert_eq!(hardest_step(technique).to_string(), text);
    }
}

#[test]
fn the_audit_rejects_a_step_where_its_premises_do_not_hold() {
    for technique in ["naked single", "pointing", "x-wing", "xy-wing", "x chain", "dynamic chains"]
    {
        let notes = Notes::new(&Puzzle::from_grid(Grid::EMPTY, known_with(technique).rules));
        assert!(!is_proved(&hardest_step(technique), &notes), "{technique}");
    }
}

#[test]
fn a_batch_explains_as_single_calls_do() {
    let (rater, mut puzzles) = (Rater::new(Rules::Classic), random_puzzles(Rules::Classic, 2));
    puzzles.truncate(20);
    puzzles.insert(3, Grid::EMPTY);
    for (puzzle, in_batch) in puzzles.iter().zip(rater.explain_batch(&puzzles)) {
        assert_eq!(in_batch.map(Vec::from_iter), rater.explain(puzzle).map(Vec::from_iter));
    }
}
