//! Whether a step's conclusion follows from its own cells and links, without the solution.

use numplace_core::Technique::*;
use numplace_core::{Candidate, Cell, Link, Step};

use crate::notes::Notes;

pub fn is_proved(step: &Step, notes: &Notes) -> bool {
    match step.links() {
        [] => {
            step.placements().iter().all(|&placed| pattern_places(step, placed, notes))
                && step.removals().iter().all(|&victim| pattern_removes(step, victim, notes))
        }
        branches => branches.iter().all(|it| is_sound(it, notes)) && chains_conclude(step, notes),
    }
}

fn pattern_places(step: &Step, placed: Candidate, notes: &Notes) -> bool {
    // The removals that a direct step thinks of, and does not make.
    let mut imagined = notes.clone();
    for victim in numplace_core::Size::NINE.all_cells().flat_map(|cell| notes.in_cell(cell)) {
        let is_gone = match step.technique() {
            DirectPointing | DirectClaiming => is_locked_out(step.cells(), victim, notes),
            DirectHiddenPair | DirectHiddenTriple => is_crowded_out(step.cells(), victim, notes),
            _ => false,
        };
        if is_gone {
            imagined.remove(victim);
        }
    }
    let groups = imagined.groups_of(placed);
    let is_last = |unit: &Vec<Cell>| {
        unit.iter().filter(|&&cell| notes.grid.get(cell) == 0).eq([&placed.cell])
    };
    match step.technique() {
        LastCell => notes.units.iter().any(is_last) && groups[0] == [placed],
        NakedSingle => groups[0] == [placed],
        HiddenSingle if step.rating().tenths() == 12 => groups[3] == [placed],
        _ => groups[1..].contains(&vec![placed]),
    }
}

fn pattern_removes(step: &Step, victim: Candidate, notes: &Notes) -> bool {
    let cells = step.cells();
    let count_in = |unit: &Vec<Cell>| cells.iter().filter(|cell| unit.contains(cell)).count();
    match step.technique() {
        Pointing | Claiming | Intersection => is_locked_out(cells, victim, notes),
        HiddenPair | HiddenTriple | HiddenQuad => is_crowded_out(cells, victim, notes),
        XWing | Swordfish | Jellyfish => {
            let (rows, columns) = (&notes.units[..9], &notes.units[9..18]);
            is_fished_out(cells, victim, [rows, columns], notes)
                || is_fished_out(cells, victim, [columns, rows], notes)
        }
        // These rest on uniqueness, so only the solution can confirm their removals.
        UniqueLoop => notes.units.iter().all(|unit| matches!(count_in(unit), 0 | 2)),
        BivalueUniversalGrave => numplace_core::Size::NINE
            .all_cells()
            .all(|cell| cells.contains(&cell) || notes.in_cell(cell).len() <= 2),
        _ => !notes.can_fill(cells, &[victim]),
    }
}

/// Whether `victim` sees every place of its digit in a unit that holds `cells`.
fn is_locked_out(cells: &[Cell], victim: Candidate, notes: &Notes) -> bool {
    units_holding(cells, notes).any(|unit| {
        notes.in_unit(unit, victim.digit).into_iter().all(|place| notes.clash(place, victim))
    })
}

/// Whether `victim` is in one of `cells`, and as many other digits need them all.
fn is_crowded_out(cells: &[Cell], victim: Candidate, notes: &Notes) -> bool {
    cells.contains(&victim.cell)
        && units_holding(cells, notes).any(|unit| {
            let others = (1..=9).filter(|&digit| digit != victim.digit);
            others.filter(|&digit| is_confined(digit, unit, cells, notes)).count() == cells.len()
        })
}

/// Whether `cells` must hold the victim's digit on as many base lines as they have cover lines.
fn is_fished_out(
    cells: &[Cell],
    victim: Candidate,
    lines: [&[Vec<Cell>]; 2],
    notes: &Notes,
) -> bool {
    let touches = |line: &&Vec<Cell>| cells.iter().any(|cell| line.contains(cell));
    let [bases, covers] = lines.map(|lines| lines.iter().filter(touches).collect::<Vec<_>>());
    bases.len() == covers.len()
        && bases.iter().all(|line| is_confined(victim.digit, line, cells, notes))
        && covers.iter().any(|line| line.contains(&victim.cell))
        && !cells.contains(&victim.cell)
}

fn is_confined(digit: u8, unit: &[Cell], cells: &[Cell], notes: &Notes) -> bool {
    notes.in_unit(unit, digit).iter().all(|place| cells.contains(&place.cell))
}

fn units_holding<'a>(cells: &[Cell], notes: &'a Notes) -> impl Iterator<Item = &'a Vec<Cell>> {
    notes.units.iter().filter(|unit| cells.iter().all(|cell| unit.contains(cell)))
}

/// Whether each link but the first follows from its premises, which come before it.
fn is_sound(branch: &[Link], notes: &Notes) -> bool {
    branch.iter().enumerate().skip(1).all(|(index, link)| {
        let premises: Vec<&Link> = link.premises.iter().map(|&at| &branch[..index][at]).collect();
        let gone = || premises.iter().filter(|it| !it.is_on).map(|it| it.candidate);
        let own = link.candidate;
        if let Some(nested) = &link.nested {
            let mut supposed = notes.clone();
            gone().for_each(|candidate| supposed.remove(candidate));
            let is_displaced = nested.placements().iter().any(|&placed| notes.clash(placed, own));
            !link.is_on
                && is_proved(nested, &supposed)
                && (is_displaced || nested.removals().contains(&own))
        } else if link.is_on {
            let is_spent = |other: &Candidate| *other == own || gone().any(|it| it == *other);
            notes.groups_of(own).iter().any(|group| group.iter().all(is_spent))
        } else {
            premises.iter().any(|premise| premise.is_on && notes.clash(premise.candidate, own))
        }
    })
}

/// Whether the starts and ends of sound branches prove the step's conclusion.
fn chains_conclude(step: &Step, notes: &Notes) -> bool {
    let fact = |link: &Link| (link.candidate, link.is_on);
    let opposite = |(candidate, is_on): (Candidate, bool)| (candidate, !is_on);
    let starts: Vec<_> = step.links().iter().map(|branch| fact(&branch[0])).collect();
    let ends: Vec<_> = step.links().iter().map(|branch| fact(branch.last().unwrap())).collect();
    if matches!(step.technique(), XCycle | YCycle | MixedCycle) {
        let sees = |victim, is_on| {
            step.links()[0].iter().any(|it| it.is_on == is_on && notes.clash(it.candidate, victim))
        };
        let mut victims = step.removals().iter();
        return starts == ends && victims.all(|&victim| sees(victim, true) && sees(victim, false));
    }
    let conclusion = match (step.placements(), step.removals()) {
        (&[placed], []) => (placed, true),
        ([], &[victim]) => (victim, false),
        _ => return false,
    };
    if starts.iter().all(|&start| start == opposite(conclusion)) {
        return ends == [conclusion] || ends == [ends[0], opposite(ends[0])];
    }
    let is_covered = |group: &Vec<Candidate>| group.iter().all(|&it| starts.contains(&(it, true)));
    let is_every_case = starts == [starts[0], opposite(starts[0])]
        || notes.groups_of(starts[0].0).iter().any(is_covered);
    is_every_case && ends.iter().all(|&end| end == conclusion)
}
