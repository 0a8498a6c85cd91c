//! The 3,359,232 symmetries of classic rules, searched a row at a time.
//!
//! The search keeps every [`Prefix`] that gives the smallest top rows, and extends them all by
//! one row. Nearly always a handful are left, because a prefix does not choose between columns
//! until a row tells them apart.

use super::columns::Row;
use super::prefix::Prefix;
use super::random::Random;
use super::smallest::Smallest;
use super::transform::{Mapping, Order};
use super::views::{View, Views};
use crate::engine::{Backend, ByteShuffle, Instructions, Kernel};
use crate::puzzle::Grid;

pub(super) fn random_symmetry(random: &mut Random) -> Mapping {
    Mapping::symmetry(random.below(2) == 1, random_order(random), random_order(random))
}

fn random_order(random: &mut Random) -> Order {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| random.shuffle(band));
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

pub(super) fn to_smallest(grid: &Grid) -> Mapping {
    Backend::default().run(&Views::of(grid))
}

impl Kernel for &Views {
    type Output = Mapping;

    #[inline(always)]
    fn run<I: Instructions>(self, instructions: I) -> Mapping {
        search(instructions.narrow(), self)
    }
}

#[inline(always)]
fn search(cpu: impl ByteShuffle, views: &Views) -> Mapping {
    let (mut prefixes, mut longer) = (Smallest::new(), Smallest::new());
    prefixes.items.extend([Prefix::new(false), Prefix::new(true)]);
    let mut promising: Smallest<(usize, usize)> = Smallest::new();
    for _ in 0..9 {
        for (index, prefix) in prefixes.items.iter().enumerate() {
            let view: &View = views.get(prefix.transposes);
            for row in view.next_rows(prefix) {
                // An outline cannot tell 1 2 1 from 1 2 3, so with repeats every row is tried.
                let outline =
                    if views.repeat_digits { 0 } else { prefix.outline(cpu, &view.rows[row]) };
                promising.offer(outline, (index, row));
            }
        }
        for &(index, row) in &promising.items {
            let prefix: &Prefix = &prefixes.items[index];
            let digits: &Row = &views.get(prefix.transposes).rows[row];
            prefix.extend(cpu, (row, digits), &mut longer);
        }
        std::mem::swap(&mut prefixes, &mut longer);
        promising.clear();
        longer.clear();
    }
    prefixes.items[0].to_transform()
}
