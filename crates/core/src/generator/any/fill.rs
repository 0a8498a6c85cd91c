//! Random full grids under any rules.

use super::links::Links;
use super::search::{BoundedSearch, Found, Guessing};
use crate::generator::GenerateError;
use crate::puzzle::Board;

/// The steps after which the search for a grid is given up, which take a few seconds. Up to
/// 10×10, they are enough to find a grid or to refute the rules, unless it is a jigsaw.
pub(super) const FILL_STEPS: u64 = 600_000;

/// The steps of a short run, for each cell. A fill that has gone astray takes longer to
/// back out of than to start again.
const SHORT_STEPS_A_CELL: u64 = 3;

/// Looks for a random full grid, for about `budget` steps.
pub(super) fn fill(
    search: &mut BoundedSearch<'_>,
    links: &Links,
    budget: u64,
) -> Result<Found, GenerateError> {
    // Any grid can be relabelled to have any order of digits in one unit. Fixing one near the
    // centre loses no grid, and spares a refutation from trying every order.
    let side: usize = links.size.side();
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    search.random.shuffle(&mut digits);
    let mut start = Board::empty(links.size);
    for (&cell, digit) in links.units[2 * side + side / 2].iter().zip(digits) {
        start.digits_mut()[usize::from(cell)] = digit;
    }

    let (end, candidates) = (search.steps + budget, links.candidates(&start));
    let short: u64 = SHORT_STEPS_A_CELL * links.size.cells() as u64;
    let (mut long, mut gentle_steps): (u64, u64) = (short, 0);
    while search.steps < end {
        // The two ways of guessing take turns, with equal shares of steps. Only a long run can
        // refute the rules, so each even one is longer than the last.
        let found: Found = if gentle_steps == 0 {
            long += long / 2;
            gentle_steps = long;
            search.solve(
                links,
                candidates,
                Guessing::Even,
                long.min(end - search.steps).max(short),
            )?
        } else {
            gentle_steps = gentle_steps.saturating_sub(short);
            search.solve(links, candidates, Guessing::Gentle, short)?
        };
        if !matches!(found, Found::GaveUp) {
            return Ok(found);
        }
    }
    Ok(Found::GaveUp)
}
