//! Where things go in a book: its chapters, its pages, and the grids on a page. Every page number
//! is known before any page is written. Lengths are in millimetres.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use numplace::{Board, Level, Puzzle, Size, Status};
use textwrap::core::display_width;

use super::drawing::{least_width, least_width_of_answer};
use super::kind::{Kind, Language, Wording};

/// The margin at the top, the bottom and the outer edge.
const MARGIN: f64 = 12.0;

/// What a thin book's binding hides of the inner margin, and a thick book's. A thicker book opens
/// less flat, so the gutter grows by a millimetre for every hundred pages.
const GUTTERS: (f64, f64) = (6.0, 12.0);

const HEADING: f64 = 9.0;
const FOOTER: f64 = 7.0;
const CAPTION: f64 = 5.0;

/// The height of a line of rules, and of a line in the table of contents.
const LINE: f64 = 4.4;
const CONTENTS_LINE: f64 = 7.0;

/// The least space around a grid and its caption.
const GAP: f64 = 4.0;

/// The lengths that the style sheet uses, by its names for them.
pub(super) const LENGTHS: [(&str, f64); 7] = [
    ("margin", MARGIN),
    ("heading", HEADING),
    ("footer", FOOTER),
    ("caption", CAPTION),
    ("line", LINE),
    ("contents-line", CONTENTS_LINE),
    ("gap", GAP),
];

/// More than the average width of a letter in a line of rules, even in a wide font.
const LETTER: f64 = 1.75;

/// The width of a small picture on the page of rules, and of a large one. So many large ones fit on
/// a page of any paper.
const PICTURES: (f64, f64) = (30.0, 52.0);
const FEW_KINDS: usize = 3;

/// Paper up to this wide takes half as many grids.
const WIDEST_SMALL_PAPER: f64 = 160.0;

/// A larger grid would have cells too small to write in, if it shared a page.
const LARGEST_SHARING_SIDE: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    #[default]
    #[value(name = "A4")]
    A4,
    #[value(name = "A5")]
    A5,
    // What Japanese printers mean by B5.
    #[value(name = "B5")]
    JisB5,
    #[value(name = "ISO-B5")]
    IsoB5,
    // Printers of books know it by its inches.
    #[value(name = "Letter", alias = "8.5x11")]
    Letter,
    #[value(name = "6x9")]
    SixByNine,
}

/// What the user chooses. The texts are as typed, and are escaped when they are written.
pub struct Design {
    pub title: Option<String>,
    pub author: Option<String>,
    pub wording: Wording,
    pub paper: Paper,
    /// The most puzzles on a page. If `None`, the paper and the size of the puzzles decide.
    pub per_page: Option<usize>,
    /// The number that is printed with the first puzzle.
    pub first_number: u64,
}

pub struct BookPuzzle {
    pub puzzle: Puzzle,
    pub solution: Option<Board>,
    /// `None` unless the puzzle can be rated and has exactly one solution.
    pub level: Option<Level>,
    /// The status, unless it is `unique`. It is printed, so that no proofreader misses it.
    pub flaw: Option<Status>,
}

/// Why a kind of puzzle cannot be printed.
#[derive(Debug, thiserror::Error)]
#[error("{0} would need type below 7 pt on this paper; choose a larger --paper")]
pub struct PaperTooSmall(String);

/// The title page, the contents, or a page of one of the parts that they list.
pub(super) enum Page<'a> {
    Title,
    /// Headings, each with its page number.
    Contents(Vec<(String, usize)>),
    /// An example of each kind of puzzle that the page explains, and the width of its picture.
    Rules(Vec<(&'a Puzzle, f64)>),
    Puzzles(Grids),
    Answers(Grids),
}

/// The grids on one page.
pub(super) struct Grids {
    /// Their places in the book.
    pub(super) places: Range<usize>,
    /// How many a full page holds. The last page of a chapter may have fewer, of the same size.
    room: usize,
    /// The height that the page has for them.
    height: f64,
}

/// Equal grids in rows and columns.
pub(super) struct Arrangement {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The width of each grid, rounded down to a tenth.
    pub(super) side: f64,
}

pub(super) struct Layout<'a> {
    pub(super) design: &'a Design,
    pub(super) puzzles: &'a [BookPuzzle],
    /// Each with its heading. The first is page 1.
    pub(super) pages: Vec<(String, Page<'a>)>,
    /// For each puzzle, the number of the page that has its answer.
    pub(super) answer_pages: Vec<usize>,
    /// The kinds that get fewer puzzles on a page than the user asked for, and how many.
    pub(super) thinned: Vec<(Kind, usize)>,
}

impl Paper {
    pub(super) const fn width_and_height(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::A5 => (148.0, 210.0),
            Self::JisB5 => (182.0, 257.0),
            Self::IsoB5 => (176.0, 250.0),
            Self::Letter => (215.9, 279.4),
            Self::SixByNine => (152.4, 228.6),
        }
    }

    /// How many puzzles go on a page unless the user says, and how many answers.
    fn grids_per_page(self, size: Size) -> (usize, usize) {
        match (size.side() <= LARGEST_SHARING_SIDE, self.width_and_height().0 > WIDEST_SMALL_PAPER)
        {
            (true, true) => (4, 12),
            (true, false) => (2, 6),
            (false, true) => (1, 4),
            (false, false) => (1, 2),
        }
    }

    /// The width between the margins, in a book with this `gutter`.
    fn text_width(self, gutter: f64) -> f64 {
        self.width_and_height().0 - 2.0 * MARGIN - gutter
    }

    /// The height between a page's heading and its footer.
    fn body_height(self) -> f64 {
        self.width_and_height().1 - 2.0 * MARGIN - HEADING - FOOTER
    }

    /// The most grids, up to `wanted`, that are at least `side` wide when they share this `height`.
    fn room(self, wanted: usize, side: f64, height: f64) -> Option<usize> {
        let width: f64 = self.text_width(GUTTERS.1);
        (1..=wanted).rev().find(|&count| Arrangement::filling(count, width, height).side >= side)
    }
}

impl Arrangement {
    /// The arrangement of `count` grids in which they are largest.
    fn filling(count: usize, width: f64, height: f64) -> Self {
        let in_columns = |columns: usize| {
            let rows: usize = count.div_ceil(columns);
            let widest: f64 = (width + GAP) / columns as f64 - GAP;
            let tallest: f64 = height / rows as f64 - CAPTION - GAP;
            Self { columns, rows, side: (widest.min(tallest) * 10.0).floor() / 10.0 }
        };
        let larger = |best: Self, next: Self| if next.side > best.side { next } else { best };
        (2..=count).map(in_columns).fold(in_columns(1), larger)
    }
}

impl BookPuzzle {
    /// What the puzzles of one chapter have in common.
    fn chapter(&self) -> (Kind, Option<Level>) {
        (Kind::of(&self.puzzle), self.level)
    }
}

/// Brings each chapter's puzzles together.
///
/// If they are together already, the user has chosen an order, and it stays. Otherwise the kinds
/// come in the order of their first puzzles, each from its easiest level to its hardest.
pub(super) fn gather(puzzles: &mut [BookPuzzle]) {
    let mut begun: HashSet<(Kind, Option<Level>)> = HashSet::new();
    if runs(puzzles, BookPuzzle::chapter).all(|(chapter, _)| begun.insert(chapter)) {
        return;
    }
    let mut firsts: HashMap<Kind, usize> = HashMap::new();
    for (place, puzzle) in puzzles.iter().enumerate() {
        firsts.entry(puzzle.chapter().0).or_insert(place);
    }
    puzzles.sort_by_cached_key(|it| (firsts[&it.chapter().0], it.level.is_none(), it.level));
}

impl<'a> Layout<'a> {
    /// `puzzles` must be [gathered](gather).
    pub(super) fn new(
        design: &'a Design,
        puzzles: &'a [BookPuzzle],
    ) -> Result<Self, PaperTooSmall> {
        let (paper, language) = (design.paper, design.wording.language);
        let heading = |english: &str, japanese: &str| language.pick(english, japanese).to_owned();
        let mut parts = vec![(heading("How to play", "遊び方"), rules_pages(design, puzzles))];
        let mut thinned: Vec<(Kind, usize)> = Vec::new();
        for ((kind, level), places) in runs(puzzles, BookPuzzle::chapter) {
            let rules: String = kind.rules_in_brief(design.wording);
            let height = paper.body_height() - height_of_text(&rules, paper.text_width(GUTTERS.1));
            let wanted: usize = design.per_page.unwrap_or(paper.grids_per_page(kind.size).0);
            let room: usize = (paper.room(wanted, least_width(kind), height))
                .ok_or_else(|| PaperTooSmall(kind.name(Language::English)))?;
            if design.per_page > Some(room) && !thinned.contains(&(kind, room)) {
                thinned.push((kind, room));
            }
            let level =
                level.map(|it| heading(": ", "　") + language.level(it)).unwrap_or_default();
            parts.push((kind.name(language) + &level, deal(places, room, height, Page::Puzzles)));
        }
        let room = |it: &BookPuzzle| {
            let size: Size = it.puzzle.size();
            paper.room(
                paper.grids_per_page(size).1,
                least_width_of_answer(size),
                paper.body_height(),
            )
        };
        let answers = runs(puzzles, room).flat_map(|(room, places)| {
            deal(places, room.unwrap_or(1), paper.body_height(), Page::Answers)
        });
        parts.push((heading("Answers", "解答"), answers.collect()));

        // With the rules and the answers, a book of one chapter has three parts.
        if parts.len() > 3 {
            parts.insert(0, (heading("Contents", "目次"), contents_pages(&parts, paper)));
        }
        let mut pages: Vec<(String, Page<'a>)> = vec![(String::new(), Page::Title)];
        let mut answer_pages: Vec<usize> = Vec::new();
        for (heading, part) in parts {
            for page in part {
                if let Page::Answers(grids) = &page {
                    answer_pages.resize(grids.places.end, pages.len() + 1);
                }
                pages.push((heading.clone(), page));
            }
        }
        Ok(Self { design, puzzles, pages, answer_pages, thinned })
    }

    /// What is added to the inner margin.
    pub(super) fn gutter(&self) -> f64 {
        (GUTTERS.0 + (self.pages.len() / 100) as f64).min(GUTTERS.1)
    }

    pub(super) fn text_width(&self) -> f64 {
        self.design.paper.text_width(self.gutter())
    }

    pub(super) fn arrange(&self, grids: &Grids) -> Arrangement {
        Arrangement::filling(grids.room, self.text_width(), grids.height)
    }
}

/// Each run of neighbours with the same `key`: the key, and their places.
fn runs<K: PartialEq>(
    puzzles: &[BookPuzzle],
    key: impl Fn(&BookPuzzle) -> K + Copy,
) -> impl Iterator<Item = (K, Range<usize>)> {
    puzzles.chunk_by(move |one, next| key(one) == key(next)).scan(0, move |end: &mut usize, run| {
        *end += run.len();
        Some((key(&run[0]), *end - run.len()..*end))
    })
}

fn deal<'a>(
    places: Range<usize>,
    room: usize,
    height: f64,
    page: fn(Grids) -> Page<'a>,
) -> Vec<Page<'a>> {
    let end: usize = places.end;
    let grids = |start: usize| Grids { places: start..end.min(start + room), room, height };
    places.step_by(room).map(grids).map(page).collect()
}

/// The height to leave for `text` when it is set in lines of this `width`.
fn height_of_text(text: &str, width: f64) -> f64 {
    (display_width(text) as f64 * LETTER / width).ceil() * LINE
}

/// The pages that explain each kind, with its first puzzle as the example.
fn rules_pages<'a>(design: &Design, puzzles: &'a [BookPuzzle]) -> Vec<Page<'a>> {
    let mut kinds: HashSet<Kind> = HashSet::new();
    let examples: Vec<&Puzzle> =
        puzzles.iter().map(|it| &it.puzzle).filter(|it| kinds.insert(Kind::of(it))).collect();
    let (mut pages, mut room): (Vec<Vec<(&Puzzle, f64)>>, f64) = (Vec::new(), 0.0);
    for example in examples {
        let kind = Kind::of(example);
        let has_detail: bool = kind.is_killer() || kind.size.side() > LARGEST_SHARING_SIDE;
        let picture = if has_detail || kinds.len() <= FEW_KINDS { PICTURES.1 } else { PICTURES.0 };
        let width: f64 = design.paper.text_width(GUTTERS.1) - picture - GAP;
        let texts = [kind.name(design.wording.language), kind.how_to_play(design.wording)];
        let [name, rules] = texts.map(|text| height_of_text(&text, width));
        let height: f64 = GAP + picture.max(name + LINE + rules);
        if height > room {
            pages.push(Vec::new());
            room = design.paper.body_height();
        }
        room -= height;
        pages.last_mut().into_iter().for_each(|page| page.push((example, picture)));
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
