//! One row of a grid, with what the assembler needs to judge it beside its neighbours.

use super::blanks::BlankKinds;
use super::cell::cell_value;
use super::tolerance::NEARLY_A_ROW;
use crate::malformed::Confidence;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) cells: [u8; 9],
    pub(crate) style: Style,
    pub(crate) blanks: BlankKinds,
    /// What stands between this row and the one before.
    pub(crate) above: Spacing,
    /// The column of the row's `;`, counted from 0, or 0 if it has none.
    pub(crate) semicolon: u8,
    /// Whether the line could as well be a title, a border, a comment or a separator.
    pub(crate) doubtful: bool,
    /// The side of another board of which this could be a row, or else 0.
    pub(crate) side: u8,
    pub(crate) flaw: Option<Flaw>,
}

/// How a row is laid out. The rows of one grid agree in this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Nine characters.
    Compact,
    /// Fewer, since an editor trimmed the trailing spaces. It mixes with `Compact`.
    Trimmed,
    /// Nine characters and then spaces, with no comment after them. That is an error unless other
    /// rows of the grid are padded too.
    Overhanging,
    /// The wrong number of cells, with enough blanks to be part of a puzzle: `5..3.....1.8`.
    Fragment,
    /// The wrong number of cells, which could also be an id or a time: `20240131120000`.
    Number,
    /// Sixteen cells with no digit above 4: a whole 4×4 board, or a row of a 16×16 one.
    SmallBoard(Confidence),
    /// Indented, or with spaces between the cells.
    Spaced,
    Framed,
    /// In brackets, braces or quotes.
    Enclosed,
    Sheet,
    /// A sheet with a delimiter after the ninth cell too.
    Terminated,
    /// A sheet whose delimiter also starts comments.
    Semicolons,
}

impl Style {
    pub(crate) fn is_sheet(self) -> bool {
        matches!(self, Self::Sheet | Self::Terminated | Self::Semicolons)
    }
}

/// What is wrong with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Width(u16),
    Stray(char),
    WideCell,
    /// Its cells hold candidates. The row's `cells` have a bit for each of 1 to 8, and `nines` has
    /// a bit for each cell that may be 9.
    PencilMarks {
        nines: u16,
    },
    /// A digit is in Markdown's bold or italics.
    Emphasis,
    /// The row stands at the end of another row's line.
    Joined,
}

/// The lines that stand between two rows, and are certainly no rows themselves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spacing {
    pub(crate) empty_lines: u8,
    /// Twice the number of borders, plus one if there is a comment. One byte keeps a [`Row`] small.
    others: u8,
}

impl Spacing {
    const NONE: Self = Self { empty_lines: 0, others: 0 };
    pub(crate) const EMPTY_LINE: Self = Self { empty_lines: 1, others: 0 };
    pub(crate) const COMMENT: Self = Self { empty_lines: 0, others: 1 };
    pub(crate) const BORDER: Self = Self { empty_lines: 0, others: 2 };

    pub(crate) fn add(&mut self, other: Self) {
        self.empty_lines = self.empty_lines.saturating_add(other.empty_lines);
        let borders: u8 = (self.borders() + other.borders()).min(u8::MAX / 2);
        self.others = 2 * borders + u8::from(self.has_comment() | other.has_comment());
    }

    pub(crate) fn borders(self) -> u8 {
        self.others / 2
    }

    pub(crate) fn has_comment(self) -> bool {
        self.others % 2 == 1
    }

    pub(crate) fn has_comment_or_border(self) -> bool {
        self.others > 0
    }
}

impl Row {
    pub(crate) const fn blank(style: Style) -> Self {
        let above = Spacing::NONE;
        let blanks = BlankKinds::NONE;
        Self {
            line: 0,
            cells: [0; 9],
            style,
            blanks,
            above,
            semicolon: 0,
            doubtful: false,
            side: 0,
            flaw: None,
        }
    }

    /// The row with these cells, flawed unless they are nine and all are digits or blanks.
    pub(crate) fn new(style: Style, cells: impl IntoIterator<Item = char>) -> Self {
        let (mut row, mut width) = (Self::blank(style), 0_u16);
        for character in cells {
            match (cell_value(character), row.cells.get_mut(usize::from(width))) {
                (None, _) => row.flaw = row.flaw.or(Some(Flaw::Stray(character))),
                (Some(value), Some(cell)) => {
                    (*cell, row.blanks) = (value, row.blanks | BlankKinds::of(character))
                }
                (Some(_), None) => {}
            }
            width = width.saturating_add(1);
        }
        // A stray explains a row that is a little too long or short better than its width does.
        if width != 9
            && row.flaw != Some(Flaw::Stray('\t'))
            && (row.flaw.is_none() || usize::from(width) > *NEARLY_A_ROW.end())
        {
            row.flaw = Some(Flaw::Width(width));
        }
        row
    }

    pub(crate) fn flawed(style: Style, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..Self::blank(style) }
    }

    pub(crate) fn doubtful_if(self, doubtful: bool) -> Self {
        Self { doubtful, ..self }
    }

    pub(crate) fn clues(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != 0).count()
    }

    pub(crate) fn has_pencil_marks(&self) -> bool {
        matches!(self.flaw, Some(Flaw::PencilMarks { .. }))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.cells == [0; 9] && self.flaw.is_none()
    }

    /// Whether the line could be a border, such as `---------`.
    pub(crate) fn is_border(&self) -> bool {
        self.doubtful && self.is_blank() && self.blanks.are_all(BlankKinds::RARE)
    }

    /// Whether the row counts up from 0 or 1, as a header may.
    pub(super) fn numbers_the_columns(&self) -> bool {
        self.blanks != BlankKinds::SPACE && self.cells.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }

    /// Whether an editor may have trimmed spaces from its end.
    pub(crate) fn may_be_trimmed(&self) -> bool {
        (self.style == Style::Trimmed || (self.style == Style::Compact && self.cells[8] != 0))
            && self.semicolon == 0
            && !self.blanks.overlaps(BlankKinds::USUAL | BlankKinds::RARE)
    }

    /// Whether the row is a fair sample of its file's layout: it has clues, and is neither damaged
    /// nor a bare number.
    pub(crate) fn shows_layout(&self) -> bool {
        let is_sure: bool = !self.doubtful || self.style == Style::Semicolons;
        is_sure && self.flaw.is_none() && self.cells != [0; 9]
    }

    /// Whether two rows are laid out alike.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let family = |style: Style| match style {
            Style::Trimmed | Style::Overhanging | Style::Fragment | Style::Number => Style::Compact,
            _ => style,
        };
        family(self.style) == family(other.style)
    }
}
