//! The `html` format: a book to print, with a title page, rules, chapters and answers.
//!
//! Chapters and page references depend on all the puzzles, so a book gathers them and is written
//! at the end: `chapters` orders them, `pagination` deals them onto pages, and `html` writes those.

mod chapters;
mod html;
mod pagination;
mod paper;

use std::sync::Mutex;

pub use chapters::BookPuzzle;
use pagination::Pagination;
pub use paper::Paper;

use crate::sync::lock;

/// How every release starts and ends a book. A walk knows a book by these.
pub(super) const START: &str = "<!DOCTYPE html>\n<html lang=\"en\" class=\"numplace\">\n";
pub(super) const END: &str = "</html>\n";

/// What the user chooses. The texts are as typed, and are escaped when they are written.
pub struct BookDesign {
    pub title: String,
    pub author: Option<String>,
    pub paper: Paper,
    /// The puzzles on a page. If `None`, the paper and the size of the puzzles decide.
    pub per_page: Option<usize>,
    /// The number that is printed with the first puzzle.
    pub first_number: u64,
}

pub struct Book {
    design: BookDesign,
    /// Each puzzle with its place in the output. Many threads add them, in any order.
    puzzles: Mutex<Vec<(u64, BookPuzzle)>>,
}

impl Book {
    pub fn new(design: BookDesign) -> Self {
        Self { design, puzzles: Mutex::default() }
    }

    pub(super) fn add(&self, place: u64, puzzle: BookPuzzle) {
        lock(&self.puzzles).push((place, puzzle));
    }

    /// Gives the whole book to `write`, a page at a time.
    pub fn write(&self, write: impl Fn(&[u8])) {
        let mut placed: Vec<(u64, BookPuzzle)> = std::mem::take(&mut lock(&self.puzzles));
        placed.sort_unstable_by_key(|&(place, _)| place);
        let mut puzzles: Vec<BookPuzzle> = placed.into_iter().map(|(_, puzzle)| puzzle).collect();
        chapters::gather(&mut puzzles);
        html::write(&self.design, &Pagination::new(&self.design, &puzzles), write);
    }
}
