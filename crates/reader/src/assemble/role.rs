//! What a doubtful line can be, to judge by how the rows near it are written.

use super::window::Window;
use crate::classify::{Flaw, Marks, Row, Spacing, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Row,
    /// A blank row, a separator or a rule.
    RowOrSeparator,
    /// A row, or a number or a header above the grid.
    RowOrTitle,
    /// A damaged row, or a title.
    DamageOrTitle,
    /// A number that no whole grid of this layout has for a row.
    Title,
    /// A comment, a rule or a separator that is unlike the rows.
    Noise,
}

impl Role {
    /// The role of `row`, which would be number `index` from the start of `window`.
    pub(super) fn of(row: &Row, index: usize, window: &Window<'_>) -> Self {
        if !row.doubtful {
            return Self::Row;
        }
        let has_clues_in_sheet = |row: &Row| row.style == Style::Semicolons && !row.is_blank();
        let is_witness =
            |other: &&Row| other.line != row.line && (!other.doubtful || has_clues_in_sheet(other));
        let witnesses = || window.rows.iter().take(9).filter(is_witness);
        let kin_has = |test: &dyn Fn(&Row) -> bool| {
            witnesses().next().is_none() || witnesses().any(|it| it.is_kin(row) && test(it))
        };
        let (role, fits) = match row.flaw {
            Some(Flaw::Joined) => (Self::Row, index.is_multiple_of(9)),
            // It starts with `;`, so it may be a comment.
            _ if has_clues_in_sheet(row) && row.cells[0] == 0 => (Self::Row, kin_has(&|_| true)),
            Some(Flaw::Width(_)) if row.style == Style::Trimmed => return Self::Title,
            Some(_) => return Self::DamageOrTitle,
            None if !row.is_blank() => {
                let may_be_row = kin_has(&|_| true)
                    && (row.style != Style::Trimmed || witnesses().all(Row::may_be_trimmed));
                return if may_be_row { Self::RowOrTitle } else { Self::Title };
            }
            // An indented comment is a blank row only where the rows have their comments.
            None if row.semicolon > 0 => {
                let lines_up = |other: &Row| [9, other.semicolon].contains(&row.semicolon);
                (Self::RowOrSeparator, kin_has(&lines_up))
            }
            None => {
                let is_header = row.style == Style::Framed && row.marks == Marks::SPACE;
                let role = if is_header { Self::RowOrTitle } else { Self::RowOrSeparator };
                (role, kin_has(&|other| other.marks.resembles(row.marks)))
            }
        };
        if fits { role } else { Self::Noise }
    }
}

/// What a line that is no row adds to the spacing above the next.
pub(super) fn as_spacing(row: &Row) -> Spacing {
    let is_empty = matches!(row.style, Style::Compact | Style::Sheet)
        && row.is_blank()
        && row.marks == Marks::SPACE
        && row.semicolon == 0;
    let mut spacing = row.above;
    spacing.add(if is_empty { Spacing::EMPTY_LINE } else { Spacing::NOTE });
    spacing
}

/// Whether the first paragraph is all doubtful, and is no grid nor part of one.
pub(super) fn is_stray_paragraph(window: &Window<'_>) -> bool {
    let Some(paragraph) = window.paragraph(0).map(|length| &window.rows[..length]) else {
        return false;
    };
    let with_clues = || paragraph.iter().filter(|row| !row.is_blank());
    let is_band = paragraph.len() == 3 && window.rows.iter().take(9).any(|row| !row.doubtful);
    let is_double_spaced = (1..=9).all(|index| window.gap(index) > 0);
    let is_left_over = !window.is_fresh && with_clues().any(|row| row.style == Style::Semicolons);
    let is_grid = paragraph.len().is_multiple_of(9) || with_clues().count() >= 4;
    paragraph.iter().all(|row| row.doubtful)
        && !(is_band || is_double_spaced || is_left_over || is_grid)
}

/// The rows of a window without the noise between them.
pub(super) struct Lineup {
    pub(super) rows: Vec<Row>,
    pub(super) roles: Vec<Role>,
    /// The place of each in the window.
    pub(super) places: Vec<usize>,
    below: u8,
    is_fresh: bool,
}

impl Lineup {
    /// Lines up the rows of `window`. Those that pass `is_noise` go, whatever their role.
    pub(super) fn new(window: &Window<'_>, is_noise: impl Fn(usize, &Row) -> bool) -> Self {
        let count = window.rows.len();
        let (mut rows, mut roles) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut places, mut spacing) = (Vec::with_capacity(count), Spacing::default());
        for (place, row) in window.rows.iter().enumerate() {
            let role = Role::of(row, rows.len(), window);
            if role == Role::Noise || is_noise(place, row) {
                spacing.add(as_spacing(row));
                continue;
            }
            spacing.add(row.above);
            rows.push(Row { above: std::mem::take(&mut spacing), ..*row });
            roles.push(role);
            places.push(place);
        }
        let below = window.below.saturating_add(spacing.empty_lines);
        Self { rows, roles, places, below, is_fresh: window.is_fresh }
    }

    /// The rows from number `start` on.
    pub(super) fn window(&self, start: usize) -> Window<'_> {
        Window { rows: &self.rows[start..], below: self.below, is_fresh: self.is_fresh }
    }
}
