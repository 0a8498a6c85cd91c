//! The sentence of each kind of step.

use super::names::{Names, list};
use super::step::{Candidate, Link};
use crate::geometry::Cell;
use crate::rating::deduction::{Argument, Deduction, Effect, Escape, Pattern, Reason, Shape};
use crate::rating::patterns::grave;
use crate::rating::position::{Fact, Group, MarkTable, Marks};
use crate::rating::technique::Technique;

/// The reason and the conclusion of a deduction that was found in `table` and has these `links`.
pub fn sentence(
    deduction: &Deduction,
    links: &[Vec<Link>],
    table: &MarkTable,
    names: &Names,
) -> String {
    let reason = match deduction.reason {
        Reason::Pattern(pattern) => of_pattern(deduction, pattern, table, names),
        Reason::Cycle(_) => "The links of this loop are either all true or all false".to_owned(),
        Reason::Chain(_, mark) => {
            format!("Assuming that {} leads to its opposite", names.fact(mark.on()))
        }
        Reason::Forcing(_, argument, fact) => of_argument(argument, fact, links, table, names),
    };
    let conclusion = match &deduction.effect {
        Effect::Place(mark) => names.fact(mark.on()),
        Effect::Remove(marks) => clauses(marks, "cannot be", "and", names),
    };
    format!("{reason}, so {conclusion}.")
}

fn of_argument(
    argument: Argument,
    fact: Fact,
    links: &[Vec<Link>],
    table: &MarkTable,
    names: &Names,
) -> String {
    let cases = match argument {
        Argument::Contradiction => {
            let clash = links.iter().find_map(|branch| branch.last()).map(|link| link.candidate);
            let Candidate { cell, digit } = clash.unwrap_or(names.candidate(fact.mark));
            let assumption = names.fact(fact.opposite());
            return format!("Assuming that {assumption} makes {cell} both {digit} and not {digit}");
        }
        Argument::EitherWay(mark) => format!("or not {}", names.fact(mark.on())),
        Argument::Cases(group @ Group::Cell(cell)) => {
            format!("{} is {}", names.cell(cell.into()), names.digits(table.left_in(group), "or"))
        }
        Argument::Cases(group @ Group::Unit { unit, digit }) => {
            let places = names.cells(table.topology.cells(unit.into(), table.left_in(group)), "or");
            let (digit, unit) = (names.digit(digit.into()), names.unit(unit.into()));
            format!("the {digit} of {unit} is in {places}")
        }
    };
    format!("Whether {cases}, the same thing follows")
}

fn of_pattern(deduction: &Deduction, pattern: Pattern, table: &MarkTable, names: &Names) -> String {
    let (cells, digits) = (names.cells(pattern.cells, "and"), names.digits(pattern.digits, "and"));
    let placed = match deduction.effect {
        Effect::Place(mark) => names.digit(mark.digit()).to_string(),
        Effect::Remove(_) => String::new(),
    };
    let of_unit = |unit| format!("The {digits} of {}", names.unit(unit));
    let lock = |unit| format!("{} is in {}", of_unit(unit), names.cells(pattern.cells, "or"));
    let hidden = |unit| format!("{} fit only in {cells}", of_unit(unit));
    match pattern.shape {
        Shape::LastCell { unit } => format!("Only one cell of {} is empty", names.unit(unit)),
        Shape::HiddenSingle { unit } => format!("{} fits in only one cell", of_unit(unit)),
        Shape::NakedSingle => format!("Every other digit is ruled out of {cells}"),
        Shape::Lock { unit } => lock(unit),
        Shape::DirectLock { unit, single_in } => {
            let single_in = names.unit(single_in);
            format!("{}, which leaves one cell for the {placed} of {single_in}", lock(unit))
        }
        Shape::NakedSet { unit } => {
            format!("In {}, {cells} hold {digits} between them", names.unit(unit))
        }
        Shape::HiddenSet { unit } => hidden(unit),
        Shape::DirectHiddenSet { unit } => {
            format!("{}, which leaves one cell for its {placed}", hidden(unit))
        }
        Shape::Fish { bases, covers } => {
            format!("The {digits}s of {} fit only in {}", names.units(bases), names.units(covers))
        }
        Shape::Wing { pivot } => {
            let choices = names.digits(table.digits[pivot], "or");
            let holders = pattern.cells & table.marks[pattern.digits.trailing_zeros() as usize];
            let (pivot, holders) = (names.cell(pivot), names.cells(holders, "or"));
            format!("Whether {pivot} is {choices}, there is a {digits} in {holders}")
        }
        Shape::Deadly { exits, escape } => {
            let (danger, extras) = if deduction.technique == Technique::UniqueLoop {
                let extras = Marks::product(exits, table.digits_in(exits) & !pattern.digits);
                (format!("Swapping {digits} in {cells} would give a second solution"), extras)
            } else {
                let danger =
                    "Every choice left would be between two, which never has one solution,";
                (danger.to_owned(), grave::extra_marks(table).unwrap_or_default())
            };
            let way_out = clauses(&(extras & table.marks), "is", "or", names);
            format!("{danger} unless {way_out}{}", of_escape(escape, names))
        }
        Shape::Aligned { victim, excluders } => {
            let others = names.cells(pattern.cells & !excluders & !(1 << victim.cell()), "and");
            let (assumption, excluders) = (names.fact(victim.on()), names.cells(excluders, "or"));
            format!("If {assumption}, each way to fill {others} leaves no digit for {excluders}")
        }
    }
}

fn of_escape(escape: Escape, names: &Names) -> String {
    let set = |kind, unit, others, digits| {
        let (others, digits) = (names.cells(others, "and"), names.digits(digits, "and"));
        format!("; with {others} that makes a {kind} set of {digits} in {}", names.unit(unit))
    };
    match escape {
        Escape::Plain => String::new(),
        Escape::NakedSet { unit, others, digits } => set("naked", unit, others, digits),
        Escape::HiddenSet { unit, others, digits } => set("hidden", unit, others, digits),
        Escape::Lock { unit, digit } => {
            let (digit, unit) = (names.digit(digit), names.unit(unit));
            format!("; the other of those cells holds the {digit} of {unit}")
        }
    }
}

/// Such as `r1c1 and r1c2 cannot be 5, and r3c3 cannot be 5 or 6`, with `verb` for the "cannot be"
/// and `word` for the "and".
fn clauses(marks: &Marks, verb: &str, word: &str, names: &Names) -> String {
    let mut alike: Vec<(Vec<Cell>, Vec<u8>)> = Vec::new();
    for in_cell in names.candidates(marks).chunk_by(|one, other| one.cell == other.cell) {
        let digits = in_cell.iter().map(|candidate| candidate.digit).collect();
        match alike.iter_mut().find(|(_, same)| *same == digits) {
            Some((cells, _)) => cells.push(in_cell[0].cell),
            None => alike.push((vec![in_cell[0].cell], digits)),
        }
    }
    let clause = |(cells, digits): &(Vec<Cell>, Vec<u8>)| {
        format!("{} {verb} {}", list(cells, word), list(digits, "or"))
    };
    let mut clauses: Vec<String> = alike.iter().map(clause).collect();
    if let [_, .., last] = &mut clauses[..] {
        *last = format!("{word} {last}");
    }
    clauses.join(", ")
}
