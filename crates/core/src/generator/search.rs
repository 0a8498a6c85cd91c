//! The generator's own small search, for questions that it may have to give up on.
//!
//! Where the engine gives up depends on how it is tuned, and a seed's puzzles must not. They depend
//! on every deduction and guess that is made here instead, so none of these may change.

use super::generated::GenerateError;
use super::links::{Candidates, Census, Links, Sum};
use crate::cancel::Cancel;
use crate::canonical::Random;
use crate::geometry::Size;
use crate::puzzle::{Board, DigitSet};

/// What a search found.
pub(super) enum Found {
    Solution(Board),
    NoSolution,
    GaveUp,
}

/// Which digits of a cell a guess chooses from, at random.
#[derive(Clone, Copy)]
pub(super) enum Guessing {
    /// All of them, so that no kind of grid is favoured.
    Even,
    /// Those that take the fewest candidates from other cells. Under some tight rules this finds a
    /// grid a hundred times sooner, and under others later.
    Gentle,
}

/// Backtracking with naked and hidden singles, and the combinations of any sums.
pub(super) struct BoundedSearch<'a> {
    pub(super) random: &'a mut Random,
    /// The positions that all searches so far have looked at.
    pub(super) steps: u64,
    cancel: &'a Cancel,
    /// For each unit, one more than the contradictions that it has shown. Guesses go where these
    /// are many, so each search profits from the ones before it.
    weights: [u64; 1 << u8::BITS],
    /// The cells that are down to one candidate, which their peers have yet to lose.
    singles: Vec<u8>,
}

/// A cell or a digit has no place left.
struct Contradiction;

impl<'a> BoundedSearch<'a> {
    pub(super) fn new(random: &'a mut Random, cancel: &'a Cancel) -> Self {
        Self { random, steps: 0, cancel, weights: [1; _], singles: Vec::new() }
    }

    /// Looks for a solution within `candidates`, for up to `patience` steps.
    pub(super) fn solve(
        &mut self,
        links: &Links,
        mut candidates: Candidates,
        guessing: Guessing,
        patience: u64,
    ) -> Result<Found, GenerateError> {
        let size: Size = links.size;
        self.singles.clear();
        let singles = (0..size.cells()).filter(|&cell| candidates[cell].is_power_of_two());
        self.singles.extend(singles.map(|cell| cell as u8));

        let mut alternatives: Vec<(Candidates, usize, u16)> = Vec::new();
        for _ in 0..patience {
            if self.cancel.is_cancelled() {
                return Err(GenerateError::Cancelled);
            }
            self.steps += 1;
            if candidates[..size.cells()].contains(&0)
                || self.deduce(links, &mut candidates).is_err()
            {
                let Some((earlier, cell, rest)) = alternatives.pop() else {
                    return Ok(Found::NoSolution);
                };
                candidates = earlier;
                self.singles.clear();
                self.narrow(&mut candidates, cell, rest);
            } else if let Some(cell) = self.tightest_cell(links, &candidates) {
                let choices: u16 = match guessing {
                    Guessing::Even => candidates[cell],
                    Guessing::Gentle => gentlest(links, &candidates, cell),
                };
                let digit: u16 = one_of(choices, self.random);
                alternatives.push((candidates, cell, candidates[cell] ^ digit));
                self.narrow(&mut candidates, cell, digit);
            } else {
                let digits = candidates.map(|it| DigitSet::from_bits(it).single().unwrap_or(0));
                return Ok(Found::Solution(Board::from_padded(size, &digits)));
            }
        }
        Ok(Found::GaveUp)
    }

    /// Whether `patience` steps for each of `cells` show that it can hold only its digit in
    /// `solution`.
    pub(super) fn forces(
        &mut self,
        links: &Links,
        mut candidates: Candidates,
        cells: &[usize],
        solution: &Board,
        patience: u64,
    ) -> Result<bool, GenerateError> {
        for &cell in cells {
            let digit: u16 = DigitSet::only(solution.digits()[cell]).bits();
            candidates[cell] &= !digit;
            let found: Found = self.solve(links, candidates, Guessing::Even, patience)?;
            if !matches!(found, Found::NoSolution) {
                return Ok(false);
            }
            candidates[cell] = digit;
        }
        Ok(true)
    }

    /// The first open cell with the fewest candidates for the weight of its units.
    fn tightest_cell(&self, links: &Links, candidates: &Candidates) -> Option<usize> {
        let mut best: Option<(usize, u64, u64)> = None;
        for (cell, units) in links.units_of.iter().enumerate() {
            if candidates[cell].is_power_of_two() {
                continue;
            }
            let count: u64 = candidates[cell].count_ones().into();
            let weight: u64 = units.iter().map(|&unit| self.weights[usize::from(unit)]).sum();
            if best.is_none_or(|(_, fewest, heaviest)| count * heaviest < fewest * weight) {
                best = Some((cell, count, weight));
            }
        }
        best.map(|(cell, ..)| cell)
    }

    #[inline]
    fn narrow(&mut self, candidates: &mut Candidates, cell: usize, digits: u16) {
        candidates[cell] = digits;
        if digits.is_power_of_two() {
            self.singles.push(cell as u8);
        }
    }

    /// Places singles and narrows sums until nothing changes.
    fn deduce(&mut self, links: &Links, candidates: &mut Candidates) -> Result<(), Contradiction> {
        loop {
            while let Some(cell) = self.singles.pop().map(usize::from) {
                for unit in links.units_of[cell].iter().map(|&unit| usize::from(unit)) {
                    self.exclude(candidates, cell, &links.units[unit])
                        .inspect_err(|_| self.weights[unit] += 1)?;
                }
                self.exclude(candidates, cell, &links.partners[cell])?;
            }
            for (unit, cells) in links.units.iter().enumerate() {
                self.place_hidden(candidates, cells).inspect_err(|_| self.weights[unit] += 1)?;
            }
            if !self.singles.is_empty() {
                continue;
            }
            let mut has_changed: bool = false;
            for sum in &links.sums {
                has_changed |= self.combine(candidates, sum)?;
            }
            if !has_changed {
                return Ok(());
            }
        }
    }

    /// Keeps in the cells of `sum` the digits of those combinations that they can still hold, less
    /// any that another of them has placed. Tells whether that removes a candidate.
    fn combine(&mut self, candidates: &mut Candidates, sum: &Sum) -> Result<bool, Contradiction> {
        let sets = sum.cells.iter().map(|&cell| candidates[usize::from(cell)]);
        let union: u16 = sets.clone().fold(0, |all, set| all | set);
        let placed: u16 =
            sets.clone().filter(|set| set.is_power_of_two()).fold(0, |all, set| all | set);
        let fits =
            |&&digits: &&u16| digits & !union == 0 && sets.clone().all(|set| set & digits != 0);
        let possible: u16 =
            sum.combinations.iter().filter(fits).fold(0, |all, digits| all | digits);
        let mut has_changed: bool = false;
        for cell in sum.cells.iter().map(|&cell| usize::from(cell)) {
            let taken: u16 = if candidates[cell].is_power_of_two() { 0 } else { placed };
            match candidates[cell] & possible & !taken {
                0 => return Err(Contradiction),
                rest if rest == candidates[cell] => {}
                rest => {
                    self.narrow(candidates, cell, rest);
                    has_changed = true;
                }
            }
        }
        Ok(has_changed)
    }

    /// Takes the one candidate of `cell` from the others of `peers`.
    #[inline]
    fn exclude(
        &mut self,
        candidates: &mut Candidates,
        cell: usize,
        peers: &[u8],
    ) -> Result<(), Contradiction> {
        let digit: u16 = candidates[cell];
        for peer in peers.iter().map(|&peer| usize::from(peer)) {
            if candidates[peer] & digit != 0 && peer != cell {
                match candidates[peer] ^ digit {
                    0 => return Err(Contradiction),
                    rest => self.narrow(candidates, peer, rest),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn place_hidden(
        &mut self,
        candidates: &mut Candidates,
        unit: &[u8],
    ) -> Result<(), Contradiction> {
        let census = Census::of(unit, candidates);
        if (census.once.count_ones() as usize) < unit.len() {
            return Err(Contradiction);
        }
        for cell in unit.iter().map(|&cell| usize::from(cell)) {
            match candidates[cell] & census.once_only() {
                0 => {}
                hidden if !hidden.is_power_of_two() => return Err(Contradiction),
                hidden if hidden != candidates[cell] => self.narrow(candidates, cell, hidden),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Those digits of `cell` that the fewest of its peers would lose.
fn gentlest(links: &Links, candidates: &Candidates, cell: usize) -> u16 {
    let units = links.units_of[cell].iter().map(|&unit| &links.units[usize::from(unit)]);
    let peers = units.chain([&links.partners[cell]]).flatten();
    let losses = |digit: u8| {
        let digit: u16 = DigitSet::only(digit).bits();
        peers.clone().filter(|&&peer| candidates[usize::from(peer)] & digit != 0).count()
    };
    let all: Vec<(usize, u8)> =
        DigitSet::from_bits(candidates[cell]).iter().map(|digit| (losses(digit), digit)).collect();
    let fewest: Option<usize> = all.iter().map(|&(lost, _)| lost).min();
    let gentlest = all.iter().filter(|&&(lost, _)| Some(lost) == fewest);
    gentlest.map(|&(_, digit)| digit).collect::<DigitSet>().bits()
}

/// A random one of `digits`, as a set.
pub(super) fn one_of(digits: u16, random: &mut Random) -> u16 {
    let skipped: usize = random.below(digits.count_ones() as usize);
    1 << (0..skipped).fold(digits, |rest, _| rest & (rest - 1)).trailing_zeros()
}

/// The steps after which the search for a grid is given up, which take a few seconds. Up to
/// 10×10, they are enough to find a grid or to refute the rules, unless it is a jigsaw.
pub(super) const FILL_STEPS: u64 = 600_000;

/// The steps of a short run, for each cell. Starting again is quicker than backing out of a fill
/// that has gone astray.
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
