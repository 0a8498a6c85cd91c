//! The choice of a guess in a hard classic node, which foresees hidden singles.
//!
//! Such a node has few cells with two candidates, so no guess sets off many naked singles. But a
//! guess also takes a digit's places away from units in which the digit has only two or three.
//! Each candidate gets a *weight* for that, and a cell scores the weights of all the candidates
//! that its own would remove. This costs three times as much as the plain [`guess`](super::guess).
//!
//! The three bands are scored side by side, so a *place* here is a row and a column of a band.

use std::ops::{Add, BitAnd, BitOr};

use super::board::{TILE, riffle};
use super::vector::{Vector, others, unrolled};
use crate::engine::backend::WordInstructions;
use crate::engine::node::{Digits, SMALL};
use crate::geometry::CELLS;

const PLACES: usize = CELLS / 3;

/// The places, rounded up to whole vectors.
const PADDED_PLACES: usize = PLACES.next_multiple_of(BLOCKS * TILE);

/// The weight of any candidate. It gains 2 if its digit has just two places in one of its units,
/// and 1 if it has just three in one.
const BASE_WEIGHT: u32 = 2;

/// A cell with three candidates leaves one more branch to search, and must score this much more.
const THIRD_BRANCH: u16 = 30;

/// A cell's *key* has its cost above its place, so that the least key names the best cell.
const PLACE_BITS: u8 = 5;

/// A cost starts from this, so that no score can take it below zero.
const HIGHEST_SCORE: u16 = BLOCKS as u16 * 255;

/// The cost of a cell that is filled or has over three candidates. One digit scores at most 63, so a
/// filled cell is never chosen.
const UNFIT: u16 = 1023;

/// A block with the candidates and then the key of one place in each band, and two spare lanes.
type Place = [u16; TILE];

/// A tally for each place, by row and column.
type Band<I> = [[Tally<I>; 9]; 3];

/// The cell where a guess promises the smallest tree. Some cell must have two or three candidates.
#[inline(always)]
pub(super) fn most_promising<I: WordInstructions>(
    instructions: I,
    node: &[Digits; SMALL],
) -> usize {
    let none: Vector<I> = Vector::zero(instructions);
    let places: [Place; PADDED_PLACES] = by_place(none, node);
    let mut scores: [Vector<I>; PLACES] = [none; PLACES];
    for first_block in (0..BLOCKS).step_by(Vector::<I>::LANES / TILE) {
        let mut candidates: Band<I> = [[Tally::zero(none); 9]; 3];
        unrolled!(for (ROW, COLUMN) in 3 x 9 {
            let cells: Vector<I> = none.repeat_block(&places[ROW * 9 + COLUMN]);
            candidates[ROW][COLUMN] = Tally::of_candidates(cells, first_block);
        });
        add_scores(&candidates, &mut scores);
    }

    let mut least: Vector<I> = none.constant(UNFIT << PLACE_BITS);
    for (place, score) in places.iter().zip(scores) {
        least = least.min(none.repeat_block(place).saturating_sub(score.add_blocks()));
    }
    let best_in = |band: usize| u32::from(least.lanes()[2 * band + 1]) << 2 | band as u32;
    let best = best_in(0).min(best_in(1)).min(best_in(2)) as usize;
    best % 4 * PLACES + best / 4 % (1 << PLACE_BITS)
}

/// Gives each cell its key, before its score, and puts the bands side by side.
#[inline(always)]
fn by_place<I: WordInstructions>(
    none: Vector<I>,
    node: &[Digits; SMALL],
) -> [Place; PADDED_PLACES] {
    const NUMBERS: [u16; PADDED_PLACES] = {
        let (mut numbers, mut place) = ([0; PADDED_PLACES], 0);
        while place < numbers.len() {
            (numbers[place], place) = (place as u16, place + 1);
        }
        numbers
    };
    let mut places: [Place; PADDED_PLACES] = [[0; TILE]; PADDED_PLACES];
    for (index, places) in places.chunks_exact_mut(Vector::<I>::LANES).enumerate() {
        let mut tile: [Vector<I>; TILE] = [none; TILE];
        unrolled!(for BAND in 0..3 {
            let digits: Vector<I> = none.load(&node[BAND * PLACES..], index);
            (tile[2 * BAND], tile[2 * BAND + 1]) =
                (digits, costs(digits) | none.load(&NUMBERS, index));
        });
        for (offset, vector) in riffle(riffle(riffle(tile))).iter().enumerate() {
            for (block, place) in vector.lanes().as_chunks::<TILE>().0.iter().enumerate() {
                places[block * TILE + offset] = *place;
            }
        }
    }
    places
}

/// The cost of cells with `digits`, before their scores, in the units of a key.
#[inline(always)]
fn costs<I: WordInstructions>(digits: Vector<I>) -> Vector<I> {
    let second: Vector<I> = digits.without_lowest();
    let third: Vector<I> = second.without_lowest();
    let unfit: Vector<I> = digits.constant(UNFIT << PLACE_BITS);
    let branches: Vector<I> = digits.constant(THIRD_BRANCH << PLACE_BITS).where_any(third);
    let cost: Vector<I> = digits.constant(HIGHEST_SCORE << PLACE_BITS) + branches;
    cost | unfit.where_zero(second) | unfit.where_any(third.without_lowest())
}

/// Adds what the digits of `candidates` score at each place, in the units of a key.
#[inline(always)]
fn add_scores<I: WordInstructions>(candidates: &Band<I>, scores: &mut [Vector<I>; PLACES]) {
    let counts: Sums<I> = Sums::of(candidates);
    let [mut masks, mut weights, mut scarce] = [*candidates; 3];
    unrolled!(for (ROW, COLUMN) in 3 x 9 {
        let in_row: Tally<I> = counts.across[ROW][0] + counts.across[ROW][1] + counts.across[ROW][2];
        let in_column: Tally<I> = counts.down[COLUMN] + counts.down[COLUMN].in_other_bands();
        let bonus = in_row.scarcity() | counts.boxes[COLUMN / 3].scarcity() | in_column.scarcity();
        masks[ROW][COLUMN] = candidates[ROW][COLUMN].to_mask();
        weights[ROW][COLUMN] = (bonus + bonus.constant(BASE_WEIGHT)) & masks[ROW][COLUMN];
        scarce[ROW][COLUMN] = bonus;
    });

    let sums: Sums<I> = Sums::of(&weights);
    let score_bits: Vector<I> = scores[0].word_by_block(&[0xff << (16 + PLACE_BITS); BLOCKS]);
    unrolled!(for (ROW, COLUMN) in 3 x 9 {
        let [first, second] = const { others(COLUMN / 3) };
        let in_band = sums.boxes[COLUMN / 3] + (sums.across[ROW][first] + sums.across[ROW][second]);
        // A guess also removes the cell's other digits. One with two places is left with one.
        let own: Tally<I> = scarce[ROW][COLUMN] & in_band.constant(2);
        let removed: Tally<I> = in_band + sums.down[COLUMN].in_other_bands() + own + own;
        let total: Vector<I> = (removed & masks[ROW][COLUMN]).total();
        let score: &mut Vector<I> = &mut scores[ROW * 9 + COLUMN];
        *score = *score + (total.shift_words_right(8 - PLACE_BITS) & score_bits);
    });
}

/// The sums of some tallies over the parts of a band.
struct Sums<I: WordInstructions> {
    /// Over the three cells of each row in each box.
    across: [[Tally<I>; 3]; 3],
    /// Over the three cells of each column.
    down: [Tally<I>; 9],
    boxes: [Tally<I>; 3],
}

impl<I: WordInstructions> Sums<I> {
    #[inline(always)]
    fn of(band: &Band<I>) -> Self {
        let any: Tally<I> = band[0][0];
        let mut sums = Self { across: [[any; 3]; 3], down: [any; 9], boxes: [any; 3] };
        unrolled!(for (BOX, LINE) in 3 x 3 {
            let (row, column) = (&band[LINE], BOX * 3 + LINE);
            sums.across[LINE][BOX] = row[BOX * 3] + row[BOX * 3 + 1] + row[BOX * 3 + 2];
            sums.down[column] = band[0][column] + band[1][column] + band[2][column];
        });
        unrolled!(for BOX in 0..3 {
            sums.boxes[BOX] = sums.across[0][BOX] + sums.across[1][BOX] + sums.across[2][BOX];
        });
        sums
    }
}

/// The blocks that the nine digits take.
const BLOCKS: usize = 2;

/// 1 in every field of a word.
const ONES: u32 = 0x0104_1041;

/// For each block, the digits that it holds.
const DIGITS: [u32; BLOCKS] = [0b0_0001_1111, 0b1_1110_0000];

/// For each block, the factor that lays copies of its digits side by side, so that one digit of
/// each copy falls on the lowest bit of a field.
const SPREAD: [u32; BLOCKS] = [0x10_8421, 0x1_0842];

/// A small number for each digit of three cells, one in each band, as a single vector.
///
/// A 32-bit word holds the numbers of up to five digits of one cell, in fields of six bits. A block
/// has a word for each band, and one to spare. The nine digits take two blocks:
///
/// ```text
///   band 0      band 1      band 2      spare       band 0      band 1      band 2      spare
/// [ 1 2 3 4 5 | 1 2 3 4 5 | 1 2 3 4 5 | .       ] [ . 6 7 8 9 | . 6 7 8 9 | . 6 7 8 9 | .       ]
/// ```
///
/// A back end with one block in a vector takes the two in turn. A field that passes 63 spills
/// into the next. That is rare, and only makes for a worse guess.
#[derive(Clone, Copy)]
struct Tally<I: WordInstructions>(Vector<I>);

impl<I: WordInstructions> Tally<I> {
    #[inline(always)]
    fn zero(none: Vector<I>) -> Self {
        Self(none)
    }

    /// 1 for each candidate, in the blocks from `first_block` on. Every block of `cells` has the
    /// candidates of a cell in the low half of each word.
    #[inline(always)]
    fn of_candidates(cells: Vector<I>, first_block: usize) -> Self {
        let digits: Vector<I> = cells & cells.word_by_block(&DIGITS[first_block..]);
        let copies: Vector<I> = digits.multiply_words(cells.word_by_block(&SPREAD[first_block..]));
        Self(copies) & Self(cells).constant(1)
    }

    /// `number` for every digit.
    #[inline(always)]
    fn constant(self, number: u32) -> Self {
        Self(self.0.word_by_block(&[number * ONES; BLOCKS]))
    }

    /// Turns each 1 into a field with all bits set.
    #[inline(always)]
    fn to_mask(self) -> Self {
        Self(self.0.multiply_words(self.0.word_by_block(&[0b11_1111; BLOCKS])))
    }

    /// For each band, the sum over the two others.
    #[inline(always)]
    fn in_other_bands(self) -> Self {
        Self(self.0.rotate_words()) + Self(self.0.rotate_words().rotate_words())
    }

    /// Turns each 2 into 2, each 3 into 1, and any other number up to 9 into 0.
    #[inline(always)]
    fn scarcity(self) -> Self {
        let (twos, fours) = (self.0.shift_words_right(1), self.0.shift_words_right(2));
        let is_two_or_three: Self = Self(twos.without(fours)) & self.constant(1);
        is_two_or_three + Self(is_two_or_three.0.without(self.0))
    }

    /// The sum of each word's fields, in the word's top eight bits. The other bits mean nothing.
    #[inline(always)]
    fn total(self) -> Vector<I> {
        // Neighbours are added first, in fields twice as wide. A product then adds up those three.
        const WIDE_ONES: u32 = 0x0100_1001;
        let even: Vector<I> = self.0.word_by_block(&[0b11_1111 * WIDE_ONES; BLOCKS]);
        let wide: Vector<I> = (self.0 & even).add_words(self.0.shift_words_right(6) & even);
        wide.multiply_words(self.0.word_by_block(&[WIDE_ONES; BLOCKS]))
    }
}

impl<I: WordInstructions> Add for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.add_words(other.0))
    }
}

impl<I: WordInstructions> BitAnd for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<I: WordInstructions> BitOr for Tally<I> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
