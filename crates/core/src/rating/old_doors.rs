//! The calls that the command has yet to move from.

#![allow(missing_docs)]

use std::ops::RangeInclusive;

use super::{Difficulty, Explanation, Opening, Rater, Rating, Unrated};
use crate::{Board, NoSymmetries, Puzzle, Rules, Size, Transform};

impl Rater {
    pub fn check_size(size: Size) -> Result<(), Unrated> {
        Self::check(size, Rules::Classic)
    }
    pub fn rate_solved_puzzle(&self, puzzle: &Puzzle, solution: &Board) -> Option<Difficulty> {
        Some(self.solved(puzzle, solution).ok()?.rate())
    }
    pub fn rate_puzzle_within(
        &self,
        puzzle: &Puzzle,
        solution: &Board,
        ratings: &RangeInclusive<Rating>,
    ) -> Option<Difficulty> {
        self.solved(puzzle, solution).ok()?.rate_within(ratings)
    }
    pub fn rate_solved_opening(&self, puzzle: &Puzzle, solution: &Board) -> Option<Opening> {
        Some(self.solved(puzzle, solution).ok()?.opening())
    }
    pub fn explain_solved_puzzle(&self, puzzle: &Puzzle, solution: &Board) -> Option<Explanation> {
        Some(self.solved(puzzle, solution).ok()?.explain())
    }
}

impl Transform {
    pub fn canonical_for(puzzle: &Puzzle) -> Result<Self, NoSymmetries> {
        puzzle.canonical_transform()
    }
    pub fn random_for(puzzle: &Puzzle, seed: u64, number: u64) -> Result<Self, NoSymmetries> {
        puzzle.random_transform(seed, number)
    }
    pub fn apply_board(&self, board: &Board) -> Option<Board> {
        self.apply(board)
    }
    pub fn apply_puzzle(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        self.apply(puzzle)
    }
}
