//! What a doubtful line can be, to judge by how the rows near it are written.

use super::window::Window;
use crate::classify::{BlankKinds, Flaw, Row, Spacing, Style};

/// So many lines with clues in one paragraph are a damaged grid, though each could be a title.
const ROWS_OF_A_DAMAGED_GRID: usize = 4;

/// What a line in the queue can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineRole {
    Row,
    /// A blank row, a separator or a border: `,,,,,,,,` among the rows of a sheet.
    RowOrSeparator,
    /// A row, or a number or a header above the grid: `12` among trimmed rows.
    RowOrTitle,
    /// A damaged row, or a title: `No. 12`.
    DamageOrTitle,
    /// A number that cannot be a row of this layout: `12` among rows with dots.
    Title,
    /// A comment, a border or a separator that is unlike the rows: `---------` among rows with
    /// dots.
    Noise,
}

impl LineRole {
    /// The role of `row`. If it is a row, it is number `index` from the start of `window`.
    pub(super) fn of(row: &Row, index: usize, window: &Window<'_>) -> Self {
        if !row.doubtful {
            return Self::Row;
        }
        // A row of a sheet with semicolons is doubtful whenever its first cell is blank.
        let is_sheet_row = |row: &Row| row.style == Style::Semicolons && !row.is_blank();
        let is_sure =
            |other: &&Row| other.line != row.line && (!other.doubtful || is_sheet_row(other));
        let sure_rows = || window.rows.iter().take(9).filter(is_sure);
        // Whether a sure row of the same layout passes `test`. With no sure row, anything may be.
        let is_like_a_sure_row = |test: &dyn Fn(&Row) -> bool| {
            sure_rows().next().is_none() || sure_rows().any(|it| it.has_layout_of(row) && test(it))
        };
        let (role, fits): (Self, bool) = match row.flaw {
            // A second file can only start where a grid starts. Elsewhere this was a comment.
            Some(Flaw::Joined) => (Self::Row, index.is_multiple_of(9)),
            // It starts with `;`, so among other layouts it is a comment.
            _ if is_sheet_row(row) && row.cells[0] == 0 => {
                (Self::Row, is_like_a_sure_row(&|_| true))
            }
            Some(Flaw::Width(_)) if row.style == Style::Trimmed => return Self::Title,
            Some(_) => return Self::DamageOrTitle,
            None if !row.is_blank() => {
                let may_be_row: bool = is_like_a_sure_row(&|_| true)
                    && (row.style != Style::Trimmed || sure_rows().all(Row::may_be_trimmed));
                return if may_be_row { Self::RowOrTitle } else { Self::Title };
            }
            // An indented comment can be a blank row only if its `;` lines up with those of the
            // rows.
            None if row.semicolon > 0 => {
                let lines_up = |other: &Row| [9, other.semicolon].contains(&row.semicolon);
                (Self::RowOrSeparator, is_like_a_sure_row(&lines_up))
            }
            None => {
                let may_be_markdown_header =
                    row.style == Style::Framed && row.blanks == BlankKinds::SPACE;
                let role =
                    if may_be_markdown_header { Self::RowOrTitle } else { Self::RowOrSeparator };
                (role, is_like_a_sure_row(&|other| other.blanks.resembles(row.blanks)))
            }
        };
        if fits { role } else { Self::Noise }
    }
}

/// The spacing that a line which proved to be no row leaves above the next row.
pub(super) fn as_spacing(row: &Row) -> Spacing {
    let is_empty: bool = matches!(row.style, Style::Compact | Style::Sheet)
        && row.is_blank()
        && row.blanks == BlankKinds::SPACE
        && row.semicolon == 0;
    let mut spacing: Spacing = row.above;
    spacing.add(if is_empty { Spacing::EMPTY_LINE } else { Spacing::BORDER });
    spacing
}

/// Whether the first paragraph has only doubtful lines, and is neither a grid nor part of one.
pub(super) fn is_stray_paragraph(window: &Window<'_>) -> bool {
    let Some(paragraph) = window.paragraph(0).map(|length| &window.rows[..length]) else {
        return false;
    };
    let with_clues = || paragraph.iter().filter(|row| !row.is_blank());
    let is_band = paragraph.len() == 3 && window.rows.iter().take(9).any(|row| !row.doubtful);
    let is_double_spaced: bool = (1..=9).all(|index| window.gap(index) > 0);
    let is_left_over = !window.starts_run && with_clues().any(|row| row.style == Style::Semicolons);
    let is_grid =
        paragraph.len().is_multiple_of(9) || with_clues().count() >= ROWS_OF_A_DAMAGED_GRID;
    paragraph.iter().all(|row| row.doubtful)
        && !(is_band || is_double_spaced || is_left_over || is_grid)
}

/// The lines of a window that are not noise, each with its role.
pub(super) struct JudgedRows {
    pub(super) rows: Vec<Row>,
    pub(super) roles: Vec<LineRole>,
    /// The index of each in the window.
    pub(super) places: Vec<usize>,
    below: u8,
    starts_run: bool,
}

impl JudgedRows {
    /// Judges the lines of `window`. Any for which `is_noise` holds is left out, whatever its role.
    pub(super) fn new(window: &Window<'_>, is_noise: impl Fn(usize, &Row) -> bool) -> Self {
        let count: usize = window.rows.len();
        let (mut rows, mut roles) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut places, mut spacing) = (Vec::with_capacity(count), Spacing::default());
        for (place, row) in window.rows.iter().enumerate() {
            let role = LineRole::of(row, rows.len(), window);
            if role == LineRole::Noise || is_noise(place, row) {
                spacing.add(as_spacing(row));
                continue;
            }
            spacing.add(row.above);
            rows.push(Row { above: std::mem::take(&mut spacing), ..*row });
            roles.push(role);
            places.push(place);
        }
        let below: u8 = window.below.saturating_add(spacing.empty_lines);
        Self { rows, roles, places, below, starts_run: window.starts_run }
    }

    /// The rows from number `start` on.
    pub(super) fn window(&self, start: usize) -> Window<'_> {
        Window { rows: &self.rows[start..], below: self.below, starts_run: self.starts_run }
    }
}
