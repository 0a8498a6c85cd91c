//! The sentence of each kind of step.

use super::names::{Names, list};
use super::step::{Candidate, Link};
use crate::rating::deduction::{Argument, Deduction, Effect, Escape, Pattern, Reason, Shape};
use crate::rating::position::{Group, Table};
use crate::rating::technique::Technique;

/// The reason and the conclusion of a deduction that was found in `table` and has these `links`.
pub fn sentence(
    deduction: &Deduction,
    links: &[Vec<Link>],
    table: &Table,
    names: &Names,
) -> String {
    let reason = match deduction.reason {
        Reason::Pattern(pattern) => of_pattern(deduction, pattern, table, names),
        Reason::Cycle(_) => "The links of this loop are either all true or all false".to_owned(),
        Reason::Chain(_, mark) => {
            format!("Assuming that {} leads to its opposite", names.fact(mark.on()))
        }
        Reason::Forcing(_, Argument::Contradiction, fact) => {
            let clash = links.first().and_then(|branch| branch.last()).map(|link| link.candidate);
            let clash = clash
                .map(|Candidate { cell, digit }| format!("{cell} both {digit} and not {digit}"));
            format!(
                "Assuming that {} makes {}",
                names.fact(fact.opposite()),
                clash.unwrap_or_default()
            )
        }
        Reason::Forcing(_, Argument::EitherWay(mark), _) => {
            format!("The chains agree whether or not {}", names.fact(mark.on()))
        }
        Reason::Forcing(_, Argument::Cases(group @ Group::Cell(cell)), _) => {
            let digits = names.digits(table.left_in(group), "or");
            format!("The chains agree whether {} is {digits}", names.cell(cell.into()))
        }
        Reason::Forcing(_, Argument::Cases(group @ Group::Unit { unit, digit }), _) => {
            let places = names.cells(table.geometry.cells(unit.into(), table.left_in(group)), "or");
            let (digit, unit) = (names.digit(digit.into()), names.unit(unit.into()));
            format!("The chains agree whether the {digit} of {unit} is in {places}")
        }
    };
    format!("{reason}, so {}.", conclusion(&deduction.effect, names))
}

fn of_pattern(deduction: &Deduction, pattern: Pattern, table: &Table, names: &Names) -> String {
    let (all_cells, any_cell) =
        (names.cells(pattern.cells, "and"), names.cells(pattern.cells, "or"));
    let digits = names.digits(pattern.digits, "and");
    let placed = match deduction.effect {
        Effect::Place(mark) => names.digit(mark.digit()).to_string(),
        Effect::Remove(_) => String::new(),
    };
    let lock = |unit| format!("The {digits} of {} is in {any_cell}", names.unit(unit));
    let hidden = |unit| format!("In {}, {digits} fit only in {all_cells}", names.unit(unit));
    match pattern.shape {
        Shape::LastCell { unit } => format!("Only one cell of {} is empty", names.unit(unit)),
        Shape::HiddenSingle { unit } => {
            format!("In {}, {digits} has only one place", names.unit(unit))
        }
        Shape::NakedSingle => format!("Every other digit is ruled out of {all_cells}"),
        Shape::Lock { unit } => lock(unit),
        Shape::DirectLock { unit, single_in } => {
            format!("{}, which leaves {placed} one place in {}", lock(unit), names.unit(single_in))
        }
        Shape::NakedSet { unit } => {
            format!("In {}, {all_cells} hold {digits} between them", names.unit(unit))
        }
        Shape::HiddenSet { unit } => hidden(unit),
        Shape::DirectHiddenSet { unit } => {
            format!("{}, which leaves {placed} one place", hidden(unit))
        }
        Shape::Fish { bases, covers } => {
            format!("In {}, {digits} fits only in {}", names.units(bases), names.units(covers))
        }
        Shape::Wing { pivot } => {
            let choices = names.digits(table.digits[pivot], "or");
            let holders = pattern.cells & table.marks[pattern.digits.trailing_zeros() as usize];
            let (pivot, holders) = (names.cell(pivot), names.cells(holders, "or"));
            format!("Whether {pivot} is {choices}, the digit {digits} is in {holders}")
        }
        Shape::Deadly { exits, extras, escape } => {
            let danger = match deduction.technique {
                Technique::UniqueLoop => format!("{digits} could be swapped in {all_cells}"),
                _ => "every choice left would be between two".to_owned(),
            };
            let (exits, extras) = (names.cells(exits, "or"), names.digits(extras, "or"));
            let rest = of_escape(escape, names);
            format!("For one solution, {exits} must be {extras} (or else {danger}){rest}")
        }
        Shape::Aligned { victim, excluders } => {
            let others = names.cells(pattern.cells & !(1 << victim.cell()), "and");
            let (assumption, excluders) = (names.fact(victim.on()), names.cells(excluders, "or"));
            format!("If {assumption}, each way to fill {others} leaves no digit for {excluders}")
        }
    }
}

fn of_escape(escape: Escape, names: &Names) -> String {
    let set = |kind, unit, others, digits| {
        let (others, digits) = (names.cells(others, "and"), names.digits(digits, "and"));
        format!(", which with {others} makes a {kind} set of {digits} in {}", names.unit(unit))
    };
    match escape {
        Escape::Plain => String::new(),
        Escape::NakedSet { unit, others, digits } => set("naked", unit, others, digits),
        Escape::HiddenSet { unit, others, digits } => set("hidden", unit, others, digits),
        Escape::Lock { unit, digit } => {
            format!(", and the other holds the {} of {}", names.digit(digit), names.unit(unit))
        }
    }
}

/// Such as `r1c1 is 5`, or `r1c1 and r1c2 cannot be 5, and r3c3 cannot be 5 or 6`.
fn conclusion(effect: &Effect, names: &Names) -> String {
    let removals = match effect {
        Effect::Place(mark) => return names.fact(mark.on()),
        Effect::Remove(marks) => names.candidates(marks),
    };
    let mut clauses: Vec<(Vec<_>, Vec<u8>)> = Vec::new();
    for in_cell in removals.chunk_by(|one, other| one.cell == other.cell) {
        let digits = in_cell.iter().map(|candidate| candidate.digit).collect();
        match clauses.iter_mut().find(|(_, same)| *same == digits) {
            Some((cells, _)) => cells.push(in_cell[0].cell),
            None => clauses.push((vec![in_cell[0].cell], digits)),
        }
    }
    let clause = |(cells, digits): &(Vec<_>, Vec<u8>)| {
        format!("{} cannot be {}", list(cells, "and"), list(digits, "or"))
    };
    clauses.iter().map(clause).collect::<Vec<_>>().join(", and ")
}
