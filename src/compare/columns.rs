//! The columns of a report that bear on a comparison.

/// A column that `compare` reads. It passes over all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComparedColumn {
    Puzzle,
    Rules,
    Regions,
    Status,
    Solution,
    Count,
    Exact,
    Rating,
    Timing,
    Time,
    Work,
}

impl ComparedColumn {
    /// In the order of the variants.
    pub(super) const NAMES: [&str; 11] = [
        "puzzle", "rules", "regions", "status", "solution", "count", "exact", "rating", "timing",
        "time_ns", "work",
    ];

    /// The columns that must not change.
    pub const VERDICTS: [Self; 4] = [Self::Status, Self::Solution, Self::Count, Self::Rating];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Where each [`ComparedColumn`] is in a row.
#[derive(Clone, Copy)]
pub(super) struct ColumnPlaces {
    places: [Option<usize>; ComparedColumn::NAMES.len()],
    /// The number of fields in a row.
    pub(super) width: usize,
}

impl ColumnPlaces {
    /// The layout under a header of `names`, if they name a puzzle.
    pub(super) fn new(names: &[impl AsRef<str>]) -> Option<Self> {
        let place = |wanted: &str| {
            names.iter().position(|name| name.as_ref().trim().eq_ignore_ascii_case(wanted))
        };
        place(ComparedColumn::Puzzle.name())?;
        Some(Self { places: ComparedColumn::NAMES.map(place), width: names.len() })
    }

    pub(super) fn columns(&self) -> ColumnSet {
        ColumnSet(self.places.map(|place| place.is_some()))
    }

    /// The text in `column`, which is empty if the row has none.
    pub(super) fn text<'a>(&self, row: &'a [String], column: ComparedColumn) -> &'a str {
        let field: Option<&String> = self.places[column as usize].and_then(|at| row.get(at));
        // `--excel` writes a grid as `="…"`.
        field.map_or("", |text| text.trim_matches(['=', '"']))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ColumnSet([bool; ComparedColumn::NAMES.len()]);

impl ColumnSet {
    pub fn contains(self, column: ComparedColumn) -> bool {
        self.0[column as usize]
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] || other.0[at]))
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] && other.0[at]))
    }
}
