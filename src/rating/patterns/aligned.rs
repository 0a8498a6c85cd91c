//! Aligned exclusion.
//!
//! The *excluders* of two or three cells see them all, and have no more digits than there are
//! cells. A way to fill the cells fails if it repeats a digit between peers or leaves an excluder
//! with none. Given two excluders or more, a digit goes if every way that uses it fails.

use crate::rating::deduction::{Deduction, Effect, Findings, Pattern, Shape};
use crate::rating::position::{Cells, Marks, Nine, Table, bits, cells, count, has_several};
use crate::rating::technique::Technique;

/// Aligned pair exclusion.
pub fn pair(table: &Table, findings: &mut Findings) {
    let (peers, small) = (table.geometry.peers, table.marks.cells_with::<2>());
    for first in cells(table.empty) {
        let excluders = small & peers[first] & sharing_a_digit(table, first);
        for second in cells(seeing_two(table, excluders) & after(first)) {
            let excluders = excluders & peers[second];
            let mut choices = table.digits[second];
            // A digit of the first cell that is in no excluder leaves the second all its choices.
            cells(excluders).for_each(|excluder| choices &= !table.digits[excluder]);
            let first_choices = table.digits[first] & !table.digits_in(excluders);
            if count(choices) <= 1 || count(first_choices) <= 1 {
                exclude(
                    table,
                    Technique::AlignedPairExclusion,
                    [first, second],
                    excluders,
                    findings,
                );
            }
        }
    }
}

/// Aligned triple exclusion. One of the cells has at most three digits, and sees another.
pub fn triple(table: &Table, findings: &mut Findings) {
    let peers = table.geometry.peers;
    let small = table.marks.cells_with::<2>() | table.marks.cells_with::<3>();
    for first in cells(table.empty) {
        for second in cells(seeing_two(table, small & peers[first]) & after(first)) {
            let excluders = small & peers[first] & peers[second];
            for third in cells(seeing_two(table, excluders) & after(second)) {
                let (trio, set) = ([first, second, third], 1 << first | 1 << second | 1 << third);
                let digits = table.digits[first] | table.digits[second] | table.digits[third];
                let excluders = excluders & peers[third];
                if cells(excluders).any(|excluder| table.digits[excluder] & !digits == 0)
                    && cells(set & small).any(|cell| peers[cell] & set != 0)
                {
                    exclude(table, Technique::AlignedTripleExclusion, trio, excluders, findings);
                }
            }
        }
    }
}

fn after(cell: usize) -> Cells {
    Cells::MAX << (cell + 1)
}

fn sharing_a_digit(table: &Table, cell: usize) -> Cells {
    bits(table.digits[cell]).fold(0, |all, digit| all | table.marks[digit])
}

/// The empty cells that see two or more of `set`.
fn seeing_two(table: &Table, set: Cells) -> Cells {
    if !has_several(set) {
        return 0;
    }
    let (mut once, mut twice) = (0, 0);
    for cell in cells(set) {
        twice |= once & table.geometry.peers[cell];
        once |= table.geometry.peers[cell];
    }
    twice & table.empty
}

fn exclude<const N: usize>(
    table: &Table,
    technique: Technique,
    aligned: [usize; N],
    excluders: Cells,
    findings: &mut Findings,
) {
    let workable = workable_digits(table, aligned, excluders);
    if aligned.map(|cell| table.digits[cell]) == workable {
        return;
    }
    let mut victims = Marks::default();
    for (cell, workable) in aligned.into_iter().zip(workable) {
        victims = victims | Marks::product(1 << cell, table.digits[cell] & !workable);
    }
    let cells = aligned.iter().map(|cell| 1 << cell).sum();
    let pattern = Pattern { shape: Shape::Aligned { excluders }, cells, digits: victims.digits() };
    findings.offer(Deduction::pattern(technique, Effect::Remove(victims), pattern));
}

/// The digits of each cell that are in some way to fill them all. The last cell's are tried at once.
fn workable_digits<const N: usize>(
    table: &Table,
    aligned: [usize; N],
    excluders: Cells,
) -> [Nine; N] {
    // In a pair, the first cell doubles as the middle one.
    let [first, middle, last] = [aligned[0], aligned[N - 2], aligned[N - 1]];
    let barred = |from: usize, digit: Nine, to: usize| {
        if table.geometry.peers[from] >> to & 1 == 1 { digit } else { 0 }
    };
    let mut workable = [0; N];
    for x in bits(table.digits[first]).map(|digit| 1 << digit) {
        let middles = if N == 2 { x } else { table.digits[middle] & !barred(first, x, middle) };
        for y in bits(middles).map(|digit| 1 << digit) {
            let mut lasts = table.digits[last] & !barred(first, x, last) & !barred(middle, y, last);
            for excluder in cells(excluders) {
                match table.digits[excluder] & !(x | y) {
                    0 => lasts = 0,
                    left if count(left) == 1 => lasts &= !left,
                    _ => {}
                }
            }
            if lasts != 0 {
                workable[0] |= x;
                workable[N - 2] |= y;
                workable[N - 1] |= lasts;
            }
        }
    }
    workable
}
