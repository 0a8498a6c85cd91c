//! The law of leftovers, which clause learning takes very long to find by itself.
//!
//! Some neighbouring rows of a jigsaw hold each digit as often as the same number of regions do. So
//! the cells of the rows that lie outside those regions hold the same digits as the cells of the
//! regions that lie outside the rows. The same goes for columns.

use std::cmp::Reverse;
use std::ops::Range;

use crate::geometry::Regions;

/// Two sets of cells that hold the same digits.
pub(super) type Leftovers = [Vec<usize>; 2];

/// The leftovers of each run of rows and of columns, unless they are as large as a unit and so say
/// little.
pub(super) fn leftovers(regions: &Regions) -> Vec<Leftovers> {
    let side: usize = regions.size().side();
    let runs = (0..side).flat_map(|first| (first + 1..side).map(move |end| first..end));
    let both_ways = runs.flat_map(|lines| {
        [
            of_lines(regions, &lines, |cell| cell / side),
            of_lines(regions, &lines, |cell| cell % side),
        ]
    });
    both_ways.filter(|[inside, _]| (1..side).contains(&inside.len())).collect()
}

/// The leftovers of `lines`, against the regions that overlap them the most.
fn of_lines(
    regions: &Regions,
    lines: &Range<usize>,
    line_of: impl Fn(usize) -> usize,
) -> Leftovers {
    let (numbers, size) = (regions.numbers(), regions.size());
    let in_lines = |cell: &usize| lines.contains(&line_of(*cell));
    let overlap =
        |number: u8| (0..size.cells()).filter(in_lines).filter(|&it| numbers[it] == number).count();
    let mut closest: Vec<u8> = (1..=size.side() as u8).collect();
    closest.sort_by_cached_key(|&number| Reverse(overlap(number)));
    closest.truncate(lines.len());
    let differing = (0..size.cells()).filter(|it| in_lines(it) != closest.contains(&numbers[*it]));
    differing.partition(in_lines).into()
}
