//! The formats for print: `svg`, and `html`, a book with no script and no outside resource.
//!
//! Chapters and page references depend on all the puzzles, so a book is written at the end:
//! `layout` deals its puzzles onto pages, and this file writes those.

mod drawing;
mod kind;
mod layout;

use std::collections::HashSet;

use drawing::{Escaped, View};
pub use drawing::{can_draw, write_svg};
use kind::Kind;
pub use kind::{Language, Wording};
use layout::{Arrangement, Grids, Layout, Page};
pub use layout::{BookPuzzle, Design, Paper, PaperTooSmall};
use numplace::{Board, Puzzle, Rules, Status};
use textwrap::core::display_width;

use super::units::{Amount, Grouped};

/// A title or a heading of more letters is set smaller, so that it fits on the smallest paper. Words
/// of more letters than the last leave no room for a picture on the title page.
const LONG_TITLE: usize = 48;
const LONG_HEADING: usize = 38;
const LONG_COVER: usize = 200;

/// The answers and the canonical forms of a book's puzzles so far.
#[derive(Default)]
pub struct Repeats {
    answers: HashSet<Board>,
    forms: HashSet<(Board, Rules)>,
}

impl Repeats {
    /// Adds a puzzle, unless an earlier one has its answer or is equivalent. Returns whether it is new.
    pub fn admit(&mut self, puzzle: &Puzzle, answer: &Board) -> bool {
        let form = || puzzle.canonical_transform().ok()?.apply(puzzle.givens());
        !self.answers.contains(answer)
            && form().is_none_or(|form| self.forms.insert((form, puzzle.rules())))
            && self.answers.insert(answer.clone())
    }
}

/// Gives the book to `write`, a page at a time. Returns what its maker should be told.
pub fn write_book(
    design: &Design,
    mut puzzles: Vec<BookPuzzle>,
    write: impl Fn(&[u8]),
) -> Result<Vec<String>, PaperTooSmall> {
    layout::gather(&mut puzzles);
    let layout = Layout::new(design, &puzzles)?;
    let mut out: Vec<u8> = Vec::new();
    layout.write_head(&mut out);
    for (number, (heading, page)) in (1..).zip(&layout.pages) {
        layout.write_page(number, heading, page, &mut out);
        write(&out);
        out.clear();
    }
    write(b"</body>\n</html>\n");

    let thinned = |&(kind, room): &(Kind, usize)| {
        let name: String = kind.name(Language::English);
        format!("{name} gets {room} to a page, since more would need type below 7 pt")
    };
    let mut notices: Vec<String> = layout.thinned.iter().map(thinned).collect();
    let mut seen = Repeats::default();
    let mut repeats = (design.first_number..).zip(&puzzles).filter(|(_, it)| {
        it.solution.as_ref().is_some_and(|answer| !seen.admit(&it.puzzle, answer))
    });
    if let Some((first, _)) = repeats.next() {
        notices.push(format!(
            "No. {first} has the answer of an earlier puzzle, or is equivalent to one; the book has {}",
            Amount(1 + repeats.count() as u64, "such repeat")
        ));
    }
    Ok(notices)
}

impl Layout<'_> {
    fn language(&self) -> Language {
        self.design.wording.language
    }

    fn title(&self) -> &str {
        self.design.title.as_deref().unwrap_or(self.language().pick("Sudoku", "ナンプレ"))
    }

    fn draw(&self, puzzle: &Puzzle, view: View<'_>, width: f64, out: &mut Vec<u8>) {
        drawing::draw(puzzle, view, width, self.design.wording.style, out);
    }

    fn write_head(&self, out: &mut Vec<u8>) {
        let (width, height) = self.design.paper.width_and_height();
        let (language, title) = (self.language().pick("en", "ja"), Escaped(self.title()));
        // A walk knows a book by this class.
        append!(out, "<!DOCTYPE html>\n<html lang=\"{language}\" class=\"numplace\">\n");
        append!(out, "<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n");
        append!(out, "@page {{ size: {width}mm {height}mm; margin: 0; }}\n:root {{");
        let own = [("width", width), ("height", height), ("gutter", self.gutter())];
        for (name, length) in own.into_iter().chain(layout::LENGTHS) {
            append!(out, " --{name}: {length}mm;");
        }
        append!(out, " }}\n{}</style>\n</head>\n<body>\n", include_str!("book.css"));
    }

    fn write_page(&self, number: usize, heading: &str, page: &Page<'_>, out: &mut Vec<u8>) {
        if let Page::Title = page {
            return self.write_title_page(out);
        }
        append!(out, "<section><h2{}>{heading}</h2>", class_if_longer(heading, LONG_HEADING));
        match page {
            Page::Title => {}
            Page::Contents(lines) => {
                append!(out, "<ul class=\"contents\">\n");
                for (heading, page) in lines {
                    append!(out, "<li><span>{heading}</span><small></small><b>{page}</b></li>\n");
                }
                append!(out, "</ul>");
            }
            Page::Rules(examples) => self.write_rules(examples, out),
            Page::Puzzles(grids) => {
                let kind = Kind::of(&self.puzzles[grids.places.start].puzzle);
                let rules: String = kind.rules_in_brief(self.design.wording);
                append!(out, "<p class=\"rules\">{}</p>", Escaped(&rules));
                self.write_grids(grids, false, out);
            }
            Page::Answers(grids) => self.write_grids(grids, true, out),
        }
        let title = Escaped(self.title());
        append!(
            out,
            "<footer><span dir=\"auto\">{title}</span><b>{number}</b></footer></section>\n"
        );
    }

    fn write_title_page(&self, out: &mut Vec<u8>) {
        let (title, author) = (self.title(), self.design.author.as_deref());
        let class: &str = class_if_longer(title, LONG_TITLE);
        append!(out, "<section class=\"cover\"><h1{class} dir=\"auto\">{}</h1>", Escaped(title));
        if let Some(author) = author {
            append!(out, "<p dir=\"auto\">{}</p>", Escaped(author));
        }
        let has_room: bool = display_width(title) + author.map_or(0, display_width) <= LONG_COVER;
        if let Some(BookPuzzle { puzzle, .. }) = self.puzzles.first().filter(|_| has_room) {
            let width: f64 = 0.58 * self.text_width();
            let is_legible: bool = width >= drawing::least_width(Kind::of(puzzle));
            self.draw(puzzle, if is_legible { View::Puzzle } else { View::Rules }, width, out);
        }
        let count = self.puzzles.len() as u64;
        let count: String = self.language().pick(
            format!("{}, with answers", Amount(count, "puzzle")),
            format!("全{}問・解答つき", Grouped(count)),
        );
        append!(out, "<p>{count}</p></section>\n");
    }

    fn write_rules(&self, examples: &[(&Puzzle, f64)], out: &mut Vec<u8>) {
        for &(example, width) in examples {
            let kind = Kind::of(example);
            let (name, rules) = (kind.name(self.language()), kind.how_to_play(self.design.wording));
            append!(out, "<article>");
            self.draw(example, View::Rules, width, out);
            let rules = Escaped(&rules);
            append!(out, "<div><h3>{name}</h3><p class=\"rules\">{rules}</p></div></article>\n");
        }
    }

    fn write_grids(&self, grids: &Grids, are_answers: bool, out: &mut Vec<u8>) {
        let (language, Arrangement { columns, rows, side }) =
            (self.language(), self.arrange(grids));
        let style = format!("--columns: {columns}; --rows: {rows}; --side: {side:.1}mm");
        append!(out, "<div class=\"grids\" style=\"{style}\">\n");
        for place in grids.places.clone() {
            let BookPuzzle { puzzle, solution, flaw, .. } = &self.puzzles[place];
            let (number, page) =
                (self.design.first_number + place as u64, self.answer_pages[place]);
            let view: View<'_> = match solution {
                _ if !are_answers => View::Puzzle,
                Some(solution) => View::Answer(solution),
                None => View::Answer(puzzle.givens()),
            };
            append!(out, "<figure>");
            self.draw(puzzle, view, side, out);
            let number: String = language.pick(format!("No. {number}"), format!("第{number}問"));
            append!(out, "<figcaption><b>{number}</b>");
            if let Some(flaw) = flaw {
                append!(out, "<i>{}</i>", language.pick(flaw.name(), japanese_flaw(*flaw)));
            } else if !are_answers {
                let (before, after) = language.pick(("Answer on page ", ""), ("答えは", "ページ"));
                append!(out, "<span>{before}{page}{after}</span>");
            }
            append!(out, "</figcaption></figure>\n");
        }
        append!(out, "</div>");
    }
}

fn class_if_longer(text: &str, letters: usize) -> &'static str {
    if display_width(text) > letters { " class=\"long\"" } else { "" }
}

const fn japanese_flaw(status: Status) -> &'static str {
    match status {
        Status::Multiple => "解が複数",
        Status::Unsolvable | Status::Conflict => "解なし",
        _ => "未確認",
    }
}
