//! Values keep their stored form, and damaged ones are refused.

use numplace_core::{
    Board, Cages, Cell, Conflict, DigitSet, Edit, Generated, Geometry, Grid, Minimality, Outcome,
    Puzzle, Rater, Regions, Rules, Size, Solver, SpareClues, Status, Symmetry, Technique,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

#[path = "../../../tests/support/mod.rs"]
mod support;

#[track_caller]
fn stored_as<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T, form: Value) {
    assert_eq!(to_value(&value).unwrap(), form);
    assert_eq!(from_value::<T>(form).unwrap(), value);
}

#[test]
fn values_with_a_notation_are_stored_as_text() {
    stored_as(support::EXAMPLE.parse::<Grid>().unwrap(), json!(support::EXAMPLE));
    stored_as(Cell::new(4, 7).unwrap(), json!("r4c7"));
    stored_as("hyper+x".parse::<Rules>().unwrap(), json!("diagonal+windoku"));
    stored_as(Symmetry::Rotational, json!("rotational"));
    stored_as(Technique::XWing, json!("x-wing"));
    stored_as(Status::WrongAnswer, json!("wrong-answer"));
    stored_as(Size::MAX, json!(16));
    assert!(from_value::<Grid>(json!("123")).is_err());
    assert!(from_value::<Cell>(json!("r17c1")).is_err());
    assert!(from_value::<Size>(json!(17)).is_err());
}

#[test]
fn results_are_stored_under_their_statuses() {
    let (solver, example) = (Solver::default(), support::EXAMPLE.parse::<Grid>().unwrap());
    stored_as(solver.solve(&example), json!({"unique": support::EXAMPLE_SOLUTION}));
    stored_as(solver.count(&example, None), json!({"exact": 1}));
    let twins = support::with_cell(&support::with_cell(support::EMPTY, 0, '5'), 1, '5');
    let clash =
        json!({"repeat": {"digit": 5, "cells": ["r1c1", "r1c2"], "cause": {"unit": {"row": 1}}}});
    stored_as(solver.solve(&twins.parse::<Grid>().unwrap()), json!({"conflict": clash}));

    let measured = solver.measured().solve(&example);
    stored_as(measured, to_value(measured).unwrap());
    let difficulty = Rater::new(Rules::Diagonal).rate(&example).unwrap();
    stored_as(difficulty, to_value(difficulty).unwrap());
}

#[test]
fn a_puzzle_keeps_its_rules_regions_and_marks() {
    let (map, givens) = ("1112132233423444", "1..............2");
    let regions = Regions::new(Size::MIN, map.as_bytes()).unwrap();
    let geometry = Geometry::jigsaw(regions, Rules::Classic).unwrap();
    let puzzle = Puzzle::new(geometry.clone(), givens.parse::<Board>().unwrap()).unwrap();
    stored_as(puzzle, json!({"rules": "jigsaw", "regions": map, "puzzle": givens, "marks": null}));

    let marked = Puzzle::from_marks(geometry, &[DigitSet::from_iter([1, 3]); 16]).unwrap();
    let form = json!({"rules": "jigsaw", "regions": map, "puzzle": ".".repeat(16), "marks": vec![[1, 3]; 16]});
    stored_as(marked, form);
    assert!(from_value::<Puzzle>(json!({"rules": "jigsaw", "puzzle": givens})).is_err());
}

#[test]
fn a_suggestion_is_stored_as_its_edits() {
    let draft: Board = "2234341221434321".parse().unwrap();
    let draft = Puzzle::new(Geometry::new(Size::MIN, Rules::Classic).unwrap(), draft).unwrap();
    let suggestions = Solver::default().suggest(&draft, Symmetry::None).unwrap();
    let change = json!({"change": {"cell": "r1c1", "from": 2, "to": 1}});
    stored_as(suggestions[1].clone(), json!({"edits": [change], "is_unique": true}));
}

#[test]
fn a_killer_keeps_its_cages() {
    let cages = Cages::parse(Size::NINE, "30:r1c1,r1c2 0:r9c9").unwrap();
    let killer = Puzzle::from_grid(Grid::EMPTY, Rules::Classic).with_cages(cages).unwrap();
    let whole = format!("{} 30:r1c1,r1c2 0:r9c9", support::EMPTY);
    let conflict = killer.conflict().unwrap();
    stored_as(conflict, to_value(conflict).unwrap());
    stored_as(killer, json!({"rules": "killer", "regions": null, "puzzle": whole, "marks": null}));
    assert!(from_value::<Puzzle>(json!({"rules": "killer", "puzzle": support::EMPTY})).is_err());
    assert!(from_value::<Puzzle>(json!({"rules": "classic", "puzzle": whole})).is_err());
}

#[test]
fn the_forms_of_earlier_releases_still_load() {
    let message = "digit 5 is at both r1c1 and r1c2 in row 1";
    let of_grid = json!({"digit": 5, "cells": ["r1c1", "r1c2"], "unit": {"row": 1}});
    let of_puzzle = json!({"digit": 5, "squares": ["r1c1", "r1c2"], "cause": {"unit": {"row": 1}}});
    for form in [of_grid, of_puzzle] {
        let conflict: Conflict = from_value(form.clone()).unwrap();
        assert_eq!(conflict.to_string(), message);
        assert_eq!(
            from_value::<Outcome>(json!({"conflict": form})).unwrap(),
            Outcome::Conflict(conflict)
        );
    }
    let cell = Cell::new(1, 8).unwrap();
    let change = from_value::<Edit>(json!({"change": {"square": "r1c8", "from": 2, "to": 1}}));
    assert_eq!(change.unwrap(), Edit::Change { cell, from: 2, to: 1 });
    stored_as(Minimality::Spare(cell), json!({"spare": "r1c8"}));
    from_value::<Minimality<SpareClues>>(json!({"spare": [[{"given": ["r1c8", 6]}]]})).unwrap();

    for rules in [Rules::Diagonal, Rules::Classic] {
        let made = numplace_core::Generator::new(rules, 1).generate(0).unwrap();
        let grids = json!({"puzzle": made.puzzle.to_string(), "solution": made.solution, "difficulty": null});
        assert_eq!(from_value::<Generated>(grids).unwrap(), made);
        stored_as(made.clone(), to_value(made).unwrap());
    }
}
