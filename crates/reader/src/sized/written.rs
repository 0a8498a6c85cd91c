//! One board as it was written, before its neighbours show whether it is a puzzle, a map or an
//! answer.

use numplace_core::{Board, Regions, Size};

use super::cells::Cells;
use super::row::{are_cells, characters};
use super::value::other_size;
use crate::draft::{Clues, Draft};
use crate::malformed::{Cause, Confidence};
use crate::options::ReadOptions;
use crate::regions::{as_map, read_map};
use crate::variant_word::VariantWord;

/// A board of text, in each of the ways in which it can be read.
#[derive(Debug)]
pub(crate) struct WrittenBoard {
    /// The line on which it starts.
    pub(crate) line: u64,
    /// The line of its damage, if it has any.
    pub(super) damage_line: u64,
    pub(super) as_puzzle: Result<Draft, (Cause, Confidence)>,
    /// `None` if the board is unlike a map. A damaged map counts only where the rules need one.
    pub(super) as_map: Option<Result<Regions, Cause>>,
}

impl WrittenBoard {
    /// The board of these `cells`, which start on `line`.
    pub(super) fn new(line: u64, size: Size, cells: &[&str], options: &ReadOptions) -> Self {
        let board: Result<Board, Cause> = match cells.len() == size.cells() {
            true => Cells::board_of(size, cells),
            false => Err(Cause::BoardCells(cells.len(), size)),
        };
        // An answer has as many cells of each digit as a map has, but no two side by side.
        let is_like_map =
            || cells.windows(2).filter(|pair| pair[0] == pair[1]).count() >= size.side();
        let as_map = match options.rules.needs_regions() {
            true => is_like_map().then(|| read_map(size, &cells.join(" "))),
            false => board.as_ref().ok().and_then(as_map).map(Ok),
        };
        let confidence = Confidence::high_if(cells.len().abs_diff(size.cells()) <= size.side());
        let draft = board.map(|board| Draft::new(Clues::Givens(board)));
        Self { line, damage_line: line, as_puzzle: draft.map_err(|it| (it, confidence)), as_map }
    }

    /// A damaged board that starts on `line`.
    pub(super) fn damaged(line: u64, cause: Cause, confidence: Confidence) -> Self {
        Self { line, damage_line: line, as_puzzle: Err((cause, confidence)), as_map: None }
    }

    /// A sound board that is no map.
    pub(super) fn of_clues(line: u64, clues: Clues) -> Self {
        Self { line, damage_line: line, as_puzzle: Ok(Draft::new(clues)), as_map: None }
    }

    /// The board of a word `givens|regions|flags`.
    pub(super) fn of_variant(
        line: u64,
        word: &VariantWord<'_>,
        options: &ReadOptions,
    ) -> Option<Self> {
        let givens: Self = Self::of_word(line, word.givens, options)?;
        let describe = |draft: Draft| word.draft(draft.clues).map_err(|it| (it, Confidence::High));
        Some(Self { as_puzzle: givens.as_puzzle.and_then(describe), as_map: None, ..givens })
    }

    /// The board in one word of `givens` or pencil marks. A word that is too short for a board, or
    /// has too many other characters, is none.
    pub(super) fn of_word(line: u64, givens: &str, options: &ReadOptions) -> Option<Self> {
        let sizes = options.sizes;
        if givens.len() < sizes.fewest_cells() {
            return None;
        }
        if let Some(marks) = sizes.iter().find_map(|it| Clues::read_marks(it, givens.as_bytes())) {
            return Some(Self::of_clues(line, marks));
        }
        let cells: Vec<&str> = characters(givens).collect();
        if !are_cells(&cells, sizes) && !are_labels(&cells, options) {
            return None;
        }
        Some(match other_size(givens, sizes) {
            Some((cause, confidence)) => Self::damaged(line, cause, confidence),
            None => Self::new(line, sizes.nearest(cells.len(), Size::cells), &cells, options),
        })
    }

    /// The digits, if the board has no rules of its own and is full enough to be an answer.
    pub(super) fn as_answer(&self) -> Option<&Board> {
        match &self.as_puzzle {
            Ok(Draft { clues: clues @ Clues::Givens(board), rules: None, .. }) => {
                (!clues.is_puzzle()).then_some(board)
            }
            _ => None,
        }
    }

    /// Whether the board is a sound puzzle with blanks, and so neither a map nor an answer.
    pub(crate) fn is_puzzle(&self) -> bool {
        !matches!(self.as_map, Some(Ok(_)))
            && self.as_puzzle.as_ref().is_ok_and(|draft| draft.clues.is_puzzle())
    }
}

/// Whether `cells` are a row or a whole map in the first letters of the alphabet, under the jigsaw
/// rule.
pub(super) fn are_labels(cells: &[&str], options: &ReadOptions) -> bool {
    let fits = |size: Size| {
        let letters = b'A'..b'A' + size.side() as u8;
        let is_label = |cell: &&str| match cell.as_bytes() {
            [label] => letters.contains(&label.to_ascii_uppercase()),
            _ => false,
        };
        (cells.len() == size.side() || cells.len() == size.cells()) && cells.iter().all(is_label)
    };
    options.rules.needs_regions() && options.sizes.iter().any(fits)
}
