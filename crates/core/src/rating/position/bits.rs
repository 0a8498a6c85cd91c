//! Small sets, as the bits of a number.

use std::iter;
use std::ops::Range;

/// A set of cells.
pub type Cells = u128;

/// A set of units.
pub type Units = u64;

/// The set of the units in `range`.
pub const fn unit_set(range: Range<usize>) -> Units {
    (1 << range.end) - (1 << range.start)
}

/// A set of digits, or of the spots along a unit.
pub type Nine = u16;

pub const ALL_NINE: Nine = 0x1ff;

pub fn cells(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let cell = (set != 0).then(|| first_cell(set))?;
        set &= set - 1;
        Some(cell)
    })
}

/// The first cell of a set that is not empty.
pub const fn first_cell(set: Cells) -> usize {
    set.trailing_zeros() as usize
}

pub const fn has_several(set: Cells) -> bool {
    set & set.wrapping_sub(1) != 0
}

pub fn units(set: Units) -> impl Iterator<Item = usize> {
    cells(set.into())
}

pub fn bits(mut set: Nine) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// The size of a set. The baseline x86-64 has no instruction for it, so it is looked up.
pub fn count(set: Nine) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut set) = ([0; 512], 0);
        while set < counts.len() {
            counts[set] = set.count_ones() as u8;
            set += 1;
        }
        counts
    };
    COUNTS[usize::from(set) % COUNTS.len()].into()
}

/// Visits each choice of `size` of the `sets` that have `size` members between them, and two or
/// more each. `visit` is given the indices of the chosen sets, and their union.
#[inline(always)]
pub fn subsets(sets: &[Nine; 9], size: usize, mut visit: impl FnMut(Nine, Nine)) {
    if size == 2 {
        return twins(sets, visit);
    }
    let fits = |index: usize| Nine::from((2..=size).contains(&count(sets[index])));
    let choices = (0..9).fold(0, |choices, index| choices | fits(index) << index);
    if count(choices) >= size {
        extend_subset(sets, size, choices, (0, 0), &mut visit);
    }
}

/// [`subsets`] of size 2, which nested chains ask for all the time: two equal sets of two.
#[inline(always)]
fn twins(sets: &[Nine; 9], mut visit: impl FnMut(Nine, Nine)) {
    let mut pairs: Nine =
        (0..9).rfold(0, |all, index| all * 2 + Nine::from(count(sets[index]) == 2));
    while pairs & pairs.wrapping_sub(1) != 0 {
        let first = pairs.trailing_zeros() as usize;
        pairs &= pairs - 1;
        for second in bits(pairs).filter(|&second| sets[second] == sets[first]) {
            visit(1 << first | 1 << second, sets[first]);
        }
    }
}

fn extend_subset(
    sets: &[Nine; 9],
    size: usize,
    mut choices: Nine,
    (chosen, union): (Nine, Nine),
    visit: &mut impl FnMut(Nine, Nine),
) {
    let missing = size - count(chosen);
    while count(choices) >= missing {
        let index = choices.trailing_zeros() as usize;
        choices &= choices - 1;
        let (chosen, union) = (chosen | 1 << index, union | sets[index]);
        if missing == 1 && count(union) == size {
            visit(chosen, union);
        } else if missing > 1 && count(union) <= size {
            extend_subset(sets, size, choices, (chosen, union), visit);
        }
    }
}
