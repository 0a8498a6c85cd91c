//! Dealing a book's puzzles onto pages, so that every page number is known before any is written.

use std::collections::HashSet;
use std::ops::Range;

use numplace::Puzzle;

use super::BookDesign;
use super::chapters::BookPuzzle;
use super::paper::{self, CONTENTS_LINE, GAP, LINE, Paper};
use crate::report::puzzles::drawing::Kind;

pub(super) const RULES_HEADING: &str = "How to play";
pub(super) const ANSWERS_HEADING: &str = "Answers";

pub(super) enum Page<'a> {
    Title,
    /// Headings, each with its page number.
    Contents(Vec<(String, usize)>),
    /// An example of each kind of puzzle that the page explains.
    Rules(Vec<&'a Puzzle>),
    Puzzles(Grids),
    Answers(Grids),
}

/// The grids on one page.
pub(super) struct Grids {
    /// Their places in the book.
    pub(super) places: Range<usize>,
    /// How many a full page holds. The last page of a chapter may have fewer, of the same size.
    pub(super) room: usize,
}

pub(super) struct Pagination<'a> {
    pub(super) puzzles: &'a [BookPuzzle],
    /// The first is page 1.
    pub(super) pages: Vec<Page<'a>>,
    /// For each puzzle, the number of the page that has its answer.
    pub(super) answer_pages: Vec<usize>,
    /// The width of the pictures beside the rules.
    pub(super) picture_width: f64,
}

impl<'a> Pagination<'a> {
    /// `puzzles` must be in the order of their chapters.
    pub(super) fn new(design: &BookDesign, puzzles: &'a [BookPuzzle]) -> Self {
        let paper: Paper = design.paper;
        let examples: Vec<&Puzzle> = examples(puzzles);
        let picture_width: f64 = paper::picture_width(examples.len());
        let mut parts: Vec<(String, Vec<Page<'a>>)> = Vec::new();
        parts.push((RULES_HEADING.to_owned(), rules_pages(&examples, picture_width, paper)));
        for places in runs(puzzles, BookPuzzle::shares_chapter_with) {
            let chapter = puzzles[places.start].chapter();
            let room = design.per_page.unwrap_or(paper.puzzles_per_page(chapter.kind.size));
            parts.push((chapter.name(), deal(places, room).map(Page::Puzzles).collect()));
        }
        let room = |it: &BookPuzzle| paper.answers_per_page(it.chapter().kind.size);
        let answers = runs(puzzles, |one, next| room(one) == room(next))
            .flat_map(|places| deal(places.clone(), room(&puzzles[places.start])));
        parts.push((ANSWERS_HEADING.to_owned(), answers.map(Page::Answers).collect()));

        let mut pages: Vec<Page<'a>> = vec![Page::Title];
        // With the rules and the answers, a book of one chapter has three parts.
        if parts.len() > 3 {
            pages.extend(contents_pages(&parts, paper));
        }
        pages.extend(parts.into_iter().flat_map(|(_, pages)| pages));

        let mut answer_pages: Vec<usize> = Vec::new();
        for (number, page) in (1..).zip(&pages) {
            if let Page::Answers(grids) = page {
                answer_pages.resize(grids.places.end, number);
            }
        }
        Self { puzzles, pages, answer_pages, picture_width }
    }
}

/// The places of each run of neighbours that belong together.
fn runs(
    puzzles: &[BookPuzzle],
    belong_together: impl FnMut(&BookPuzzle, &BookPuzzle) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    puzzles.chunk_by(belong_together).scan(0, |end: &mut usize, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}

fn deal(places: Range<usize>, room: usize) -> impl Iterator<Item = Grids> {
    let end: usize = places.end;
    places.step_by(room).map(move |start| Grids { places: start..end.min(start + room), room })
}

/// The first puzzle of each kind.
fn examples(puzzles: &[BookPuzzle]) -> Vec<&Puzzle> {
    let mut seen: HashSet<Kind> = HashSet::new();
    puzzles.iter().map(|it| &it.puzzle).filter(|it| seen.insert(Kind::of(it))).collect()
}

fn rules_pages<'a>(examples: &[&'a Puzzle], picture: f64, paper: Paper) -> Vec<Page<'a>> {
    let (mut pages, mut room): (Vec<Vec<&Puzzle>>, f64) = (Vec::new(), 0.0);
    for &puzzle in examples {
        let (kind, width) = (Kind::of(puzzle), paper.least_text_width() - picture - GAP);
        let text = [kind.name(), kind.how_to_play()].map(|it| paper::height_of_text(&it, width));
        let height: f64 = GAP + picture.max(text[0] + LINE + text[1]);
        if height > room {
            pages.push(Vec::new());
            room = paper.body_height();
        }
        room -= height;
        pages.last_mut().into_iter().for_each(|page| page.push(puzzle));
    }
    pages.into_iter().map(Page::Rules).collect()
}

/// The table of contents, which stands between the title page and the `parts`.
fn contents_pages<'a>(parts: &[(String, Vec<Page<'_>>)], paper: Paper) -> Vec<Page<'a>> {
    let lines_per_page = ((paper.body_height() - GAP) / CONTENTS_LINE) as usize;
    let mut next_page: usize = 2 + parts.len().div_ceil(lines_per_page);
    let mut lines: Vec<(String, usize)> = Vec::new();
    for (heading, pages) in parts {
        lines.push((heading.clone(), next_page));
        next_page += pages.len();
    }
    lines.chunks(lines_per_page).map(|lines| Page::Contents(lines.to_vec())).collect()
}
