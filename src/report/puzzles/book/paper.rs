//! Sizes of paper, and where things go on a page. Lengths are in millimetres.

use numplace::Size;

/// The margin at the top, the bottom and the outer edge.
const MARGIN: f64 = 12.0;

/// What a thin book's binding hides of the inner margin, and a thick book's.
const GUTTERS: (f64, f64) = (6.0, 12.0);

/// A thicker book opens less flat, so the gutter grows by a millimetre with this many pages.
const PAGES_PER_MILLIMETRE: usize = 100;

const HEADING: f64 = 9.0;
const FOOTER: f64 = 7.0;
const CAPTION: f64 = 5.0;

/// The height of a line of rules, and of a line in the table of contents.
pub(super) const LINE: f64 = 4.0;
pub(super) const CONTENTS_LINE: f64 = 7.0;

/// The width of a picture on the page of rules, and its width if there are so few kinds of puzzle
/// that large pictures fit on one page of any paper.
const PICTURES: (f64, f64) = (28.0, 52.0);
const FEW_KINDS: usize = 3;

/// The least space around a grid and its caption.
pub(super) const GAP: f64 = 4.0;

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

/// More than the average width of a character in a line of rules, even in a wide font.
const CHARACTER: f64 = 1.75;

/// Paper up to this wide takes half as many grids.
const WIDEST_SMALL_PAPER: f64 = 160.0;

/// A larger grid would have cells too small to write in, if it shared a page.
const LARGEST_SHARING_SIDE: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    #[default]
    #[value(name = "A4")]
    A4,
    #[value(name = "Letter")]
    Letter,
    #[value(name = "A5")]
    A5,
    #[value(name = "6x9")]
    SixByNine,
    // Letter, by the name that printers of books use.
    #[value(name = "8.5x11")]
    EightAndAHalfByEleven,
}

/// Equal grids in rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arrangement {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The width of each grid, rounded down to a tenth.
    pub(super) side: f64,
}

impl Paper {
    pub(super) const fn width_and_height(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter | Self::EightAndAHalfByEleven => (215.9, 279.4),
            Self::A5 => (148.0, 210.0),
            Self::SixByNine => (152.4, 228.6),
        }
    }

    fn is_small(self) -> bool {
        self.width_and_height().0 <= WIDEST_SMALL_PAPER
    }

    /// How many puzzles go on a page, unless the user says.
    pub(super) fn puzzles_per_page(self, size: Size) -> usize {
        match (size.side() <= LARGEST_SHARING_SIDE, self.is_small()) {
            (true, false) => 4,
            (true, true) => 2,
            (false, _) => 1,
        }
    }

    pub(super) fn answers_per_page(self, size: Size) -> usize {
        let on_small_paper: usize = if size.side() <= LARGEST_SHARING_SIDE { 6 } else { 2 };
        if self.is_small() { on_small_paper } else { 2 * on_small_paper }
    }

    /// The width between the margins, in a book with this `gutter`.
    pub(super) fn text_width(self, gutter: f64) -> f64 {
        self.width_and_height().0 - 2.0 * MARGIN - gutter
    }

    /// The width between the margins of the thickest book.
    pub(super) fn least_text_width(self) -> f64 {
        self.text_width(GUTTERS.1)
    }

    /// The height between a page's heading and its footer.
    pub(super) fn body_height(self) -> f64 {
        self.width_and_height().1 - 2.0 * MARGIN - HEADING - FOOTER
    }
}

/// What is added to the inner margin of a book with this many pages.
pub(super) fn gutter(pages: usize) -> f64 {
    (GUTTERS.0 + (pages / PAGES_PER_MILLIMETRE) as f64).min(GUTTERS.1)
}

pub(super) const fn picture_width(kinds: usize) -> f64 {
    if kinds <= FEW_KINDS { PICTURES.1 } else { PICTURES.0 }
}

/// The height to leave for `text` when it is set in lines of this `width`.
pub(super) fn height_of_text(text: &str, width: f64) -> f64 {
    (text.chars().count() as f64 * CHARACTER / width).ceil() * LINE
}

impl Arrangement {
    /// The arrangement of `count` grids in which they are largest.
    pub(super) fn filling(count: usize, width: f64, height: f64) -> Self {
        let in_columns = |columns: usize| {
            let rows: usize = count.div_ceil(columns);
            let widest = (width + GAP) / columns as f64 - GAP;
            let tallest = height / rows as f64 - CAPTION - GAP;
            Self { columns, rows, side: (widest.min(tallest) * 10.0).floor() / 10.0 }
        };
        let larger = |best: Self, next: Self| if next.side > best.side { next } else { best };
        (2..=count).map(in_columns).fold(in_columns(1), larger)
    }
}
