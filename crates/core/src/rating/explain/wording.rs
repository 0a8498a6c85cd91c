//! Turning a deduction into a step, in words and in the coordinates of the caller's puzzle.

use std::collections::BTreeSet;
use std::iter;
use std::sync::Arc;

use super::step::{Candidate, Link, Step};
use crate::canonical::Permutation;
use crate::geometry::Cell;
use crate::rating::chains::{self, Branch, Reasoner};
use crate::rating::deduction::{Argument, Deduction, Effect, Escape, Pattern, Reason, Shape};
use crate::rating::patterns::uniqueness;
use crate::rating::position::{
    Cells, Fact, Group, Mark, MarkTable, Marks, Nine, Topology, bits, cells,
};
use crate::rating::scale::Technique;

/// Works out the links of a deduction that was found in `table`, and puts it into words.
pub fn describe(
    deduction: &Deduction,
    table: &MarkTable,
    names: &Names,
    reasoner: &Reasoner,
) -> Step {
    let links = match deduction.reason {
        Reason::Pattern(_) => Vec::new(),
        Reason::Cycle(ref facts) => {
            vec![in_a_row(facts.iter().chain(facts.first()).copied(), names)]
        }
        Reason::Chain(links, mark) => {
            let chain = chains::shortest_chain(table, links, mark);
            vec![in_a_row(chain.into_iter().map(|(fact, _)| fact), names)]
        }
        Reason::Forcing(logic, argument, fact) => {
            let mut links = Vec::new();
            for (branch, ends) in chains::ends(table, (logic, argument, fact), reasoner) {
                links.extend(ends.into_iter().map(|end| leading_to(end, &branch, names, reasoner)));
            }
            links.sort_by_key(|branch| branch.first().map(|assumption| assumption.candidate));
            links
        }
    };
    let mut cells = match deduction.reason {
        Reason::Pattern(pattern) => names.cell_list(pattern.cells),
        _ => links.iter().flatten().map(|link| link.candidate.cell).collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    let (placements, removals) = match &deduction.effect {
        Effect::Place(mark) => (vec![names.candidate(*mark)], Vec::new()),
        Effect::Remove(marks) => (Vec::new(), names.candidates(marks)),
    };
    let sentence = sentence(deduction, &links, table, names);
    let Deduction { rating, technique, .. } = *deduction;
    Step { rating, technique, cells, placements, removals, links, sentence }
}

fn link(fact: Fact, premises: Vec<usize>, names: &Names) -> Link {
    Link { candidate: names.candidate(fact.mark), is_on: fact.is_on, premises, nested: None }
}

/// Links of which each follows from the one before.
fn in_a_row(facts: impl Iterator<Item = Fact>, names: &Names) -> Vec<Link> {
    let before = |index: usize| index.checked_sub(1).into_iter().collect();
    facts.enumerate().map(|(index, fact)| link(fact, before(index), names)).collect()
}

/// The links that lead to the node `end`. They are in depth-first order, so that as many as
/// possible follow from the one before.
fn leading_to(end: usize, branch: &Branch, names: &Names, reasoner: &Reasoner) -> Vec<Link> {
    let (mut links, mut indices) = (Vec::new(), vec![None; end + 1]);
    let mut pending = vec![end];
    while let Some(&node) = pending.last() {
        let mut parents = Vec::new();
        branch.for_each_parent(node, |parent| parents.push(parent));
        if let Some(&untold) = parents.iter().filter(|&&parent| indices[parent].is_none()).min() {
            pending.push(untold);
            continue;
        }
        let mut premises: Vec<usize> =
            parents.iter().filter_map(|&parent| indices[parent]).collect();
        premises.sort_unstable();
        let nested = branch.leap(node).map(|(leap, table)| describe(leap, table, names, reasoner));
        indices[node] = Some(links.len());
        links.push(Link {
            nested: nested.map(Box::new),
            ..link(branch.fact(node), premises, names)
        });
        pending.pop();
    }
    links
}

/// What the cells, digits and units of the canonical form are called in the caller's puzzle.
#[derive(Clone, Debug)]
pub struct Names {
    back: Permutation,
    topology: Arc<Topology>,
}

impl Names {
    pub fn new(back: Permutation, topology: Arc<Topology>) -> Self {
        Self { back, topology }
    }

    pub fn cell(&self, cell: usize) -> Cell {
        Cell::in_grid(self.back.cell(cell))
    }

    pub fn digit(&self, digit: usize) -> u8 {
        self.back.digit(digit as u8 + 1)
    }

    pub fn unit(&self, unit: usize) -> String {
        let Topology { names, masks, .. } = &*self.topology;
        let image: Vec<Cell> = self.cell_list(masks[unit]);
        if unit >= names.len() {
            let lines = |line: fn(Cell) -> u8| {
                list(&Vec::from_iter(BTreeSet::from_iter(image.iter().copied().map(line))), "and")
            };
            let (rows, columns) = (lines(Cell::row), lines(Cell::column));
            return format!("the hidden window (rows {rows}, columns {columns})");
        }
        let image: Cells = image.iter().map(|cell| 1 << cell.grid_index()).sum();
        // A region may have the cells of a line, so a unit that stays in place keeps its name.
        let mut choices = iter::once(unit).chain(0..names.len());
        names[choices.find(|&other| masks[other] == image).unwrap_or(unit)].to_string()
    }

    pub fn candidate(&self, mark: Mark) -> Candidate {
        Candidate { cell: self.cell(mark.cell()), digit: self.digit(mark.digit()) }
    }

    pub fn candidates(&self, marks: &Marks) -> Vec<Candidate> {
        sorted(marks.iter().map(|mark| self.candidate(mark)))
    }

    pub fn cell_list(&self, set: Cells) -> Vec<Cell> {
        sorted(cells(set).map(|cell| self.cell(cell)))
    }

    /// Such as `r1c1, r1c2 and r1c5`, with `word` for the "and".
    pub fn cells(&self, set: Cells, word: &str) -> String {
        list(&self.cell_list(set), word)
    }

    pub fn digits(&self, set: Nine, word: &str) -> String {
        list(&sorted(bits(set).map(|digit| self.digit(digit))), word)
    }

    pub fn units(&self, set: u32) -> String {
        list(&sorted(cells(set.into()).map(|unit| self.unit(unit))), "and")
    }

    /// Such as `r1c1 is not 5`.
    pub fn fact(&self, fact: Fact) -> String {
        let Candidate { cell, digit } = self.candidate(fact.mark);
        format!("{cell} is {}{digit}", if fact.is_on { "" } else { "not " })
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// The items with commas between them, but `word` before the last.
fn list(items: &[impl ToString], word: &str) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

/// The reason and the conclusion of a deduction that was found in `table` and has these `links`.
fn sentence(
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
                (danger.to_owned(), uniqueness::grave_extras(table).unwrap_or_default())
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
