//! A book's pages as HTML, with no script and no outside resource.

use numplace::Puzzle;

use super::chapters::BookPuzzle;
use super::pagination::{ANSWERS_HEADING, Grids, Page, Pagination, RULES_HEADING};
use super::paper::{self, Arrangement};
use super::{BookDesign, END, START};
use crate::report::Amount;
use crate::report::puzzles::drawing::{self, Escaped, Kind};

/// A title or a heading of more characters is set smaller, so that it fits on the smallest paper.
const LONG_TITLE: usize = 60;
const LONG_HEADING: usize = 40;

struct Pages<'a> {
    design: &'a BookDesign,
    pagination: &'a Pagination<'a>,
    gutter: f64,
}

/// Gives the book to `write`, a page at a time.
pub(super) fn write(design: &BookDesign, pagination: &Pagination<'_>, write: impl Fn(&[u8])) {
    let pages = Pages { design, pagination, gutter: paper::gutter(pagination.pages.len()) };
    let mut out: Vec<u8> = Vec::new();
    pages.write_head(&mut out);
    for (number, page) in (1..).zip(&pagination.pages) {
        pages.write_page(number, page, &mut out);
        write(&out);
        out.clear();
    }
    write(format!("</body>\n{END}").as_bytes());
}

impl Pages<'_> {
    fn write_head(&self, out: &mut Vec<u8>) {
        let (width, height) = self.design.paper.width_and_height();
        append!(out, "{START}<head>\n<meta charset=\"utf-8\">\n");
        append!(out, "<title>{}</title>\n<style>\n", Escaped(&self.design.title));
        append!(out, "@page {{ size: {width}mm {height}mm; margin: 0; }}\n:root {{");
        let own = [
            ("width", width),
            ("height", height),
            ("gutter", self.gutter),
            ("picture", self.pagination.picture_width),
        ];
        for (name, length) in own.into_iter().chain(paper::LENGTHS) {
            append!(out, " --{name}: {length}mm;");
        }
        append!(out, " }}\n{}</style>\n</head>\n<body>\n", include_str!("book.css"));
    }

    fn write_page(&self, number: usize, page: &Page<'_>, out: &mut Vec<u8>) {
        match page {
            Page::Title => return self.write_title_page(out),
            Page::Contents(lines) => write_contents(lines, out),
            Page::Rules(examples) => write_rules(examples, out),
            Page::Puzzles(grids) => self.write_puzzles(grids, out),
            Page::Answers(grids) => self.write_answers(grids, out),
        }
        let title = Escaped(&self.design.title);
        append!(
            out,
            "<footer><span dir=\"auto\">{title}</span><b>{number}</b></footer></section>\n"
        );
    }

    fn write_title_page(&self, out: &mut Vec<u8>) {
        let BookDesign { title, author, .. } = self.design;
        let class = class_if_longer(title, LONG_TITLE);
        append!(out, "<section class=\"cover\"><h1{class} dir=\"auto\">{}</h1>", Escaped(title));
        if let Some(author) = author {
            append!(out, "<p dir=\"auto\">{}</p>", Escaped(author));
        }
        if let Some(first) = self.pagination.puzzles.first() {
            drawing::draw(&first.puzzle, None, out);
        }
        let count = Amount(self.pagination.puzzles.len() as u64, "puzzle");
        append!(out, "<p>{count}, with answers</p></section>\n");
    }

    fn write_puzzles(&self, grids: &Grids, out: &mut Vec<u8>) {
        let chapter = self.pagination.puzzles[grids.places.start].chapter();
        let rules: String = chapter.kind.rules_in_brief();
        start_page(&chapter.name(), out);
        append!(out, "<p class=\"rules\">{rules}</p>");
        let taken: f64 = paper::height_of_text(&rules, self.width());
        self.write_grids(grids, taken, out, |place, it, out| {
            drawing::draw(&it.puzzle, None, out);
            let flaw: String = it.flaw.map(|flaw| format!("<i>{flaw}</i>")).unwrap_or_default();
            format!("{flaw}<span>Answer on page {}</span>", self.pagination.answer_pages[place])
        });
    }

    fn write_answers(&self, grids: &Grids, out: &mut Vec<u8>) {
        start_page(ANSWERS_HEADING, out);
        self.write_grids(grids, 0.0, out, |_, it, out| {
            drawing::draw(&it.puzzle, it.solution.as_ref(), out);
            if it.solution.is_some() { String::new() } else { "<i>no solution</i>".to_owned() }
        });
    }

    /// Fills the page below the height that is `taken`. `draw` appends one grid, and returns what
    /// follows its number in the caption.
    fn write_grids(
        &self,
        grids: &Grids,
        taken: f64,
        out: &mut Vec<u8>,
        draw: impl Fn(usize, &BookPuzzle, &mut Vec<u8>) -> String,
    ) {
        let height: f64 = self.design.paper.body_height() - taken;
        let Arrangement { columns, rows, side } =
            Arrangement::filling(grids.room, self.width(), height);
        let style = format!("--columns: {columns}; --rows: {rows}; --side: {side:.1}mm");
        append!(out, "<div class=\"grids\" style=\"{style}\">\n");
        for place in grids.places.clone() {
            append!(out, "<figure>");
            let caption: String = draw(place, &self.pagination.puzzles[place], out);
            let number: u64 = self.design.first_number + place as u64;
            append!(out, "<figcaption><b>No. {number}</b>{caption}</figcaption></figure>\n");
        }
        append!(out, "</div>");
    }

    fn width(&self) -> f64 {
        self.design.paper.text_width(self.gutter)
    }
}

fn start_page(heading: &str, out: &mut Vec<u8>) {
    append!(out, "<section><h2{}>{heading}</h2>", class_if_longer(heading, LONG_HEADING));
}

fn class_if_longer(text: &str, characters: usize) -> &'static str {
    if text.chars().count() > characters { " class=\"long\"" } else { "" }
}

fn write_contents(lines: &[(String, usize)], out: &mut Vec<u8>) {
    start_page("Contents", out);
    append!(out, "<ul class=\"contents\">\n");
    for (heading, page) in lines {
        append!(out, "<li><span>{heading}</span><small></small><b>{page}</b></li>\n");
    }
    append!(out, "</ul>");
}

fn write_rules(examples: &[&Puzzle], out: &mut Vec<u8>) {
    start_page(RULES_HEADING, out);
    for example in examples {
        let kind = Kind::of(example);
        append!(out, "<article>");
        drawing::draw_rules(example.geometry(), out);
        let (name, rules) = (kind.name(), kind.how_to_play());
        append!(out, "<div><h3>{name}</h3><p class=\"rules\">{rules}</p></div></article>\n");
    }
}
