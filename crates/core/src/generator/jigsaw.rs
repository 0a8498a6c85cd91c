//! Random connected regions, with a grid that fits them.
//!
//! Most maps of a large board have no solution, and proving that is slow. So the map starts from
//! compact regions that have a grid, and changes by two cells at a time. A change stays only if the
//! grid can be mended to fit it.

use super::generated::GenerateError;
use super::links::{Links, neighbours};
use super::search::{BoundedSearch, FILL_STEPS, Found, Guessing, fill};
use crate::canonical::Random;
use crate::geometry::Size;
use crate::puzzle::Board;

/// The changes that a round tries, for each cell. They move most borders of a 9×9 map.
const TRADES_A_CELL: usize = 3;

/// A round may end where it began, and is then repeated. Some rules allow no other map nearby.
const MOST_ROUNDS: usize = 8;

/// How many random pairs of cells are looked at to find one that can be traded.
const PAIRS_A_TRADE: usize = 64;

/// How many digits are laid anew to mend a grid. With fewer there is seldom a way, and with more
/// it is slow to find.
const DIGITS_RELAID: usize = 6;

/// The steps allowed for mending a grid, and for filling any map but the first.
const MENDING_STEPS: u64 = 64;

/// Drawing a map takes about as long as this many steps.
const STEPS_A_MAP: u64 = 8;

/// Adds regions to `links`, and gives a grid for them unless none was found.
pub(super) fn draw_regions(
    search: &mut BoundedSearch<'_>,
    links: &mut Links,
) -> Result<Option<Board>, GenerateError> {
    snake(links.size).chunks(links.size.side()).for_each(|region| links.add_unit(region));
    let Some(mut grid) = first_grid(search, links)? else { return Ok(None) };
    let first_map: Vec<Option<u8>> = labels(links);
    for _ in 0..MOST_ROUNDS {
        for _ in 0..TRADES_A_CELL * links.size.cells() {
            let Some([a, b]) = trade(links, search.random) else { continue };
            match mended(search, links, &grid, [a, b])? {
                Some(mended) => grid = mended,
                None => links.trade_regions(a, b),
            }
        }
        if labels(links) != first_map {
            break;
        }
    }
    Ok(Some(grid))
}

/// The region of each cell, named by its first cell in reading order.
pub(super) fn labels(links: &Links) -> Vec<Option<u8>> {
    let first_of = |region: u8| links.units[usize::from(region)].iter().copied().min();
    (0..links.size.cells()).map(|cell| first_of(links.region_of(cell))).collect()
}

/// A path through all cells that winds along bands of rows. Cut into regions, it gives the boxes
/// if the size has any.
fn snake(size: Size) -> Vec<usize> {
    let side: usize = size.side();
    let height: usize = size.box_shape().map_or(side.isqrt(), |(rows, _)| rows);
    let reflect = |turn: usize, at: usize| if turn.is_multiple_of(2) { at } else { side - 1 - at };
    let mut cells: Vec<usize> = (0..size.cells()).collect();
    cells.sort_by_key(|cell| {
        let (row, band) = (cell / side, cell / side / height);
        let along: usize = reflect(band, cell % side);
        (band, along, reflect(along, row))
    });
    cells
}

/// A grid for the map as it is, or else for the first of some random changes to it that has one.
fn first_grid(
    search: &mut BoundedSearch<'_>,
    links: &mut Links,
) -> Result<Option<Board>, GenerateError> {
    let (end, mut budget) = (search.steps + FILL_STEPS, FILL_STEPS / 2);
    while search.steps < end {
        if let Found::Solution(grid) = fill(search, links, budget)? {
            return Ok(Some(grid));
        }
        trade(links, search.random);
        (search.steps, budget) = (search.steps + STEPS_A_MAP, MENDING_STEPS);
    }
    Ok(None)
}

/// Trades two random cells of neighbouring regions, such that both regions keep a good shape.
fn trade(links: &mut Links, random: &mut Random) -> Option<[usize; 2]> {
    let size: Size = links.size;
    (0..PAIRS_A_TRADE).find_map(|_| {
        let a: usize = random.below(size.cells());
        let own: u8 = links.region_of(a);
        let other: u8 = links.region_of(neighbours(size, a)[random.below(4)]?);
        let touches_own = |&cell: &usize| {
            neighbours(size, cell)
                .into_iter()
                .flatten()
                .any(|it| it != a && links.region_of(it) == own)
        };
        if other == own {
            return None;
        }
        let members = links.units[usize::from(other)].iter().map(|&cell| usize::from(cell));
        let border: Vec<usize> = members.filter(touches_own).collect();
        let b: usize = *border.get(random.below(border.len()))?;
        links.trade_regions(a, b);
        if has_good_shape(links, a) && has_good_shape(links, b) {
            return Some([a, b]);
        }
        links.trade_regions(a, b);
        None
    })
}

/// Whether the region of `start` is connected, and is more than a row or a column over again.
fn has_good_shape(links: &Links, start: usize) -> bool {
    let (side, region) = (links.size.side(), links.region_of(start));
    let (mut reached, mut visited): (Vec<usize>, usize) = (vec![start], 0);
    while let Some(&cell) = reached.get(visited) {
        visited += 1;
        for next in neighbours(links.size, cell).into_iter().flatten() {
            if links.region_of(next) == region && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    reached.len() == side
        && reached.iter().any(|cell| cell / side != start / side)
        && reached.iter().any(|cell| cell % side != start % side)
}

/// A grid for the map in which `traded` have changed regions. It has their digits and a few others
/// in new places.
fn mended(
    search: &mut BoundedSearch<'_>,
    links: &Links,
    grid: &Board,
    traded: [usize; 2],
) -> Result<Option<Board>, GenerateError> {
    let mut relaid: Vec<u8> = (1..=links.size.side() as u8).collect();
    search.random.shuffle(&mut relaid);
    relaid.sort_by_key(|&digit| traded.iter().all(|&cell| grid.digits()[cell] != digit));
    relaid.truncate(DIGITS_RELAID);
    let mut rest: Board = grid.clone();
    rest.digits_mut().iter_mut().filter(|digit| relaid.contains(digit)).for_each(|it| *it = 0);
    Ok(match search.solve(links, links.candidates(&rest), Guessing::Even, MENDING_STEPS)? {
        Found::Solution(mended) => Some(mended),
        Found::NoSolution | Found::GaveUp => None,
    })
}
