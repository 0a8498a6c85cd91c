//! Wings and aligned exclusion: every way to fill a few cells rules out the same mark.
//!
//! The *excluders* of two or three aligned cells see them all, and have no more digits than there are
//! cells. A way to fill the cells fails if it repeats a digit between peers or leaves an excluder
//! with none. Given two excluders or more, a mark goes if every way that uses it fails.

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{
    Cells, Group, Mark, MarkTable, Marks, bits, cells, count, has_several,
};
use crate::rating::scale::Technique::{self, AlignedPairExclusion, AlignedTripleExclusion};

/// XY-wing: a cell with x and y sees one with x and z, and one with y and z. So z leaves every
/// cell that sees both wings.
pub fn xy(table: &MarkTable, findings: &mut Findings) {
    wing(table, Technique::XyWing, table.marks.cells_with::<2>(), findings);
}

/// XYZ-wing: as an XY-wing, but the pivot has z too, so a cell must see all three to lose it.
pub fn xyz(table: &MarkTable, findings: &mut Findings) {
    wing(table, Technique::XyzWing, table.marks.cells_with::<3>(), findings);
}

fn wing(table: &MarkTable, technique: Technique, pivots: Cells, findings: &mut Findings) {
    let bivalue = table.marks.cells_with::<2>();
    for pivot in cells(pivots) {
        let own = table.digits[pivot];
        // A wing has all of the pivot's digits but one.
        let (mut lacking_any, mut lacking_several) = (0, 0);
        for digit in bits(own) {
            lacking_several |= lacking_any & !table.marks[digit];
            lacking_any |= !table.marks[digit];
        }
        let mut wings =
            cells(bivalue & table.topology.peers[pivot] & lacking_any & !lacking_several);
        while let Some(first) = wings.next() {
            for second in wings.clone() {
                let (one, other) = (table.digits[first], table.digits[second]);
                let shared = one & other;
                if count(shared) == 1 && own & !shared == one ^ other {
                    let cells = 1 << pivot | 1 << first | 1 << second;
                    let places = table.marks[shared.trailing_zeros() as usize];
                    let victims = places & table.topology.seeing(places & cells);
                    let pattern = Pattern { shape: Shape::Wing { pivot }, cells, digits: shared };
                    let effect = Effect::Remove(Marks::product(victims, shared));
                    findings.offer(Deduction::pattern(technique, effect, pattern));
                }
            }
        }
    }
}

/// Aligned pair exclusion, of some of the `wrong` marks.
pub fn aligned_pair(table: &MarkTable, wrong: &Marks, findings: &mut Findings) {
    let (peers, small) = (table.topology.peers, table.marks.cells_with::<2>());
    for victim in wrong.iter() {
        let excluders = small & peers[victim.cell()] & table.marks[victim.digit()];
        if has_several(excluders)
            && let Some(other) = cells(stranded(table, [victim], excluders)).next()
        {
            let excluders = excluders & peers[other];
            findings.offer(exclusion(table, AlignedPairExclusion, victim, 1 << other, excluders));
        }
    }
}

/// Aligned triple exclusion, of some of the `wrong` marks. One of the cells has at most three
/// digits, and sees another.
pub fn aligned_triple(table: &MarkTable, wrong: &Marks, findings: &mut Findings) {
    let (peers, right) = (table.topology.peers, table.marks - *wrong);
    let small = table.marks.cells_with::<2>() | table.marks.cells_with::<3>();
    for victim in wrong.iter() {
        let find_with = |second: usize| {
            let excluders = small & peers[victim.cell()] & peers[second];
            cells(thirds(table, victim, second, excluders)).find_map(|third| {
                let (others, excluders) = (1 << second | 1 << third, excluders & peers[third]);
                let trio = others | 1 << victim.cell();
                (has_several(excluders) && cells(trio & small).any(|cell| peers[cell] & trio != 0))
                    .then(|| exclusion(table, AlignedTripleExclusion, victim, others, excluders))
            })
        };
        if let Some(deduction) = cells(seconds(table, victim, &right, small)).find_map(find_with) {
            findings.offer(deduction);
        }
    }
}

/// Some cells of which one is in any triple that excludes `victim`.
///
/// One way to fill the other two cells is with their `right` digits. That fails only through a peer
/// that rightly holds the victim's digit: it is one of them, or they take its other digits.
fn seconds(table: &MarkTable, victim: Mark, right: &Marks, small: Cells) -> Cells {
    let peers = table.topology.peers;
    let holders = right[victim.digit()] & peers[victim.cell()];
    let takers = |holder: usize| {
        let others = table.digits[holder] & !(1 << victim.digit());
        right[others.trailing_zeros() as usize] & peers[holder]
    };
    cells(holders & small).fold(holders, |all, holder| all | takers(holder)) & !(1 << victim.cell())
}

/// The cells that cannot be filled together with `victim` and the cell `second`.
fn thirds(table: &MarkTable, victim: Mark, second: usize, excluders: Cells) -> Cells {
    let is_peer = table.topology.peers[victim.cell()] >> second & 1 == 1;
    let mut thirds = if has_several(excluders) { table.empty } else { 0 };
    for mark in table.members(Group::cell(second)) {
        if thirds != 0 && !(is_peer && mark.digit() == victim.digit()) {
            thirds &= stranded(table, [victim, mark], excluders);
        }
    }
    thirds
}

/// The further cells in which every digit fails, once the `chosen` marks are on. Each of the
/// `excluders` sees those marks, and counts for the cells that it sees too.
fn stranded<const N: usize>(table: &MarkTable, chosen: [Mark; N], excluders: Cells) -> Cells {
    let peers = table.topology.peers;
    let (mut left, mut further, mut taken, mut hopeless) = (table.marks, table.empty, 0, 0);
    for mark in chosen {
        left[mark.digit()] &= !peers[mark.cell()];
        further &= !(1 << mark.cell());
        taken |= 1 << mark.digit();
    }
    for excluder in cells(excluders) {
        let digits = table.digits[excluder] & !taken;
        match count(digits) {
            0 => hopeless |= peers[excluder],
            1 => left[digits.trailing_zeros() as usize] &= !peers[excluder],
            _ => {}
        }
    }
    further & (hopeless | !left.cells())
}

/// The removal of `victim`, with those of the `excluders` that it and the `others` could empty.
fn exclusion(
    table: &MarkTable,
    technique: Technique,
    victim: Mark,
    others: Cells,
    excluders: Cells,
) -> Deduction {
    let digits = table.digits_in(others) | 1 << victim.digit();
    let is_at_risk = |&excluder: &usize| table.digits[excluder] & !digits == 0;
    let excluders: Cells = cells(excluders).filter(is_at_risk).map(|cell| 1 << cell).sum();
    let shape = Shape::Aligned { victim, excluders };
    let pattern = Pattern { shape, cells: others | excluders | 1 << victim.cell(), digits };
    Deduction::pattern(technique, victim.off().into(), pattern)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::patterns::sketch::Sketch;

    #[test]
    fn an_xy_wing_clears_what_sees_both_wings() {
        let sketch = Sketch::classic("3456789 r1c1, 2456789 r1c5, 1456789 r2c2");
        sketch.removes(xy, "3 r1c23, 3 r2c456");
    }

    #[test]
    fn an_xyz_wing_clears_what_sees_the_pivot_too() {
        let sketch = Sketch::classic("456789 r1c1, 2456789 r1c5, 1456789 r2c2");
        sketch.removes(xyz, "3 r1c23");
    }

    #[test]
    fn a_pair_excludes_a_digit_that_strands_the_other_cell() {
        let sketch = Sketch::classic("1456789 r5c5, 3456789 r1c5, 2456789 r5c1");
        let find = |table: &MarkTable, findings: &mut Findings| {
            aligned_pair(table, &table.marks, findings)
        };
        sketch.removes(find, "1 r1c1");
    }
}
