//! Reading a report: CSV, TSV or JSON Lines, with or without a header, or several of them joined.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};

use numplace::{
    Board, Cages, DigitSet, Geometry, Grid, Puzzle, Rating, Regions, Rules, Size, Solver, Status,
};
use numplace::{RawRow, RowReader};

/// The columns that follow `source,line,index,puzzle,clues,rules,status` in the default reports of
/// `solve` and `check`, `count`, `rate` and `enumerate`.
const DEFAULT_ENDINGS: [&str; 4] = [
    "solution,engine,timing,guesses,time_ns,detail",
    "count,exact,engine,timing,guesses,time_ns,detail",
    "rating,level,technique,time_ns,detail",
    "number,solution,cut,detail",
];

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: {1}")]
    Row(u64, String),
    #[error("this is no CSV or JSON Lines report: it has no puzzle column")]
    NoReport,
}

#[derive(Debug, Default)]
pub struct LoadedReport {
    pub rows: Vec<ReportRow>,
    /// The columns that any row has. A row that lacks one of them counts as blank there.
    pub columns: PresentColumns,
    /// The rows of records that were malformed or unreadable.
    pub without_puzzle: u64,
    /// The timing modes that occur.
    pub timings: BTreeSet<String>,
}

impl LoadedReport {
    /// Reads a report. Given a `size`, it refuses a puzzle of any other.
    pub fn load(file: impl Read, size: Option<Size>) -> Result<Self, LoadError> {
        let (mut rows, mut report) = (RowReader::new(file), Self::default());
        let mut current: Option<ColumnPlaces> = None;
        while let Some(RawRow { line, values, keys }) = rows.next_row()? {
            let header: Option<ColumnPlaces> = keys.is_none().then(|| as_header(&values)).flatten();
            let layout: Option<ColumnPlaces> = match &keys {
                Some(keys) => ColumnPlaces::new(keys),
                None => header
                    .or(current.filter(|it| it.width == values.len()))
                    .or_else(|| headless(&values)),
            };
            let layout = layout.ok_or_else(|| match (current, &keys) {
                (None, _) => LoadError::NoReport,
                (Some(_), Some(_)) => LoadError::Row(line, "the object has no puzzle".into()),
                (Some(ColumnPlaces { width, .. }), None) => {
                    let cause = format!(
                        "the rows above have {width} fields, and this has {}",
                        values.len()
                    );
                    LoadError::Row(line, cause)
                }
            })?;
            (current, report.columns) = (Some(layout), report.columns.union(layout.columns()));
            if header.is_none() {
                let text = |column: ComparedColumn| layout.text(&values, column);
                report.add(text, size).map_err(|cause| LoadError::Row(line, cause))?;
            }
        }
        current.map(|_| report).ok_or(LoadError::NoReport)
    }

    fn add<'a>(
        &mut self,
        text: impl Fn(ComparedColumn) -> &'a str,
        size: Option<Size>,
    ) -> Result<(), String> {
        let place = u32::try_from(self.rows.len()).map_err(|_| "too many rows")?;
        let Some(row) = ReportRow::parse(&text, place, size)? else {
            self.without_puzzle += 1;
            return Ok(());
        };
        self.rows.push(row);
        let timing: &str = text(ComparedColumn::Timing);
        if !timing.is_empty() && !self.timings.contains(timing) {
            self.timings.insert(timing.escape_debug().to_string());
        }
        Ok(())
    }
}

/// The layout that `fields` name, unless they are a row of data whose source is called `puzzle`.
fn as_header(fields: &[String]) -> Option<ColumnPlaces> {
    let is_data =
        |field: &String| field.parse::<Status>().is_ok() || Givens::parse(field).is_some();
    ColumnPlaces::new(fields).filter(|_| !fields.iter().any(is_data))
}

/// The layout of the default report that `fields` could be a row of.
fn headless(fields: &[String]) -> Option<ColumnPlaces> {
    fields.get(6)?.parse::<Status>().ok()?;
    let start = "source,line,index,puzzle,clues,rules,status".split(',');
    let mut layouts =
        DEFAULT_ENDINGS.iter().map(|end| start.clone().chain(end.split(',')).collect());
    ColumnPlaces::new(&layouts.find(|names: &Vec<&str>| names.len() == fields.len())?)
}

/// A column that `compare` reads. It passes over all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComparedColumn {
    Puzzle,
    Rules,
    Regions,
    Cages,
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
    const NAMES: [&str; 12] = [
        "puzzle", "rules", "regions", "cages", "status", "solution", "count", "exact", "rating",
        "timing", "time_ns", "work",
    ];

    /// The columns that must not change.
    pub const VERDICTS: [Self; 4] = [Self::Status, Self::Solution, Self::Count, Self::Rating];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Where each [`ComparedColumn`] is in a row.
#[derive(Clone, Copy)]
struct ColumnPlaces {
    places: [Option<usize>; ComparedColumn::NAMES.len()],
    /// The number of fields in a row.
    width: usize,
}

impl ColumnPlaces {
    /// The layout under a header of `names`, if they name a puzzle.
    fn new(names: &[impl AsRef<str>]) -> Option<Self> {
        let place = |wanted: &str| {
            names.iter().position(|name| name.as_ref().trim().eq_ignore_ascii_case(wanted))
        };
        place(ComparedColumn::Puzzle.name())?;
        Some(Self { places: ComparedColumn::NAMES.map(place), width: names.len() })
    }

    fn columns(&self) -> PresentColumns {
        PresentColumns(self.places.map(|place| place.is_some()))
    }

    /// The text in `column`, which is empty if the row has none.
    fn text<'a>(&self, row: &'a [String], column: ComparedColumn) -> &'a str {
        let field: Option<&String> = self.places[column as usize].and_then(|at| row.get(at));
        // `--excel` writes a grid as `="…"`.
        field.map_or("", |text| text.trim_matches(['=', '"']))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PresentColumns([bool; ComparedColumn::NAMES.len()]);

impl PresentColumns {
    pub fn contains(self, column: ComparedColumn) -> bool {
        self.0[column as usize]
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] || other.0[at]))
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] && other.0[at]))
    }
}

/// What a puzzle cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    #[default]
    Time,
    Work,
}

impl Measure {
    pub const fn column(self) -> ComparedColumn {
        match self {
            Self::Time => ComparedColumn::Time,
            Self::Work => ComparedColumn::Work,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time",
            Self::Work => "work",
        })
    }
}

/// What stands for an absent cost. An `Option` would take eight bytes more.
const NO_COST: u64 = u64::MAX;

/// One row, kept small so that two reports of millions fit in memory.
#[derive(Clone, Debug)]
pub struct ReportRow {
    pub(super) givens: Givens,
    layout: Option<Box<Layout>>,
    pub rules: Option<Rules>,
    pub status: Option<Status>,
    /// The row's place in its report.
    pub(super) place: u32,
    solution: Solution,
    /// The count as big-endian bytes, which keep its order and need no padding.
    count: Figure<[u8; 8]>,
    rating: Figure<Rating>,
    /// By [`Measure`].
    costs: [u64; 2],
}

impl ReportRow {
    /// The row that has this `text` in each column, unless it has no puzzle.
    fn parse<'a>(
        text: &impl Fn(ComparedColumn) -> &'a str,
        place: u32,
        size: Option<Size>,
    ) -> Result<Option<Self>, String> {
        let text = |column: ComparedColumn| text(column).trim();
        let [puzzle, solution] = [ComparedColumn::Puzzle, ComparedColumn::Solution].map(text);
        if [puzzle, solution].into_iter().any(is_rounded) {
            return Err("a grid has been rounded as a number; read the grids as text".into());
        }
        // Regions and cages have columns of their own, or follow the givens.
        let (grids, cages) =
            puzzle.split_once(' ').unwrap_or((puzzle, text(ComparedColumn::Cages)));
        let (givens, regions) =
            grids.split_once('|').unwrap_or((grids, text(ComparedColumn::Regions)));
        let Some((givens, found)) = field(givens, "puzzle", Givens::parse)? else {
            return if cages.is_empty() { Ok(None) } else { Err("cages with no puzzle".into()) };
        };
        let layout = Layout::new(found, regions, cages)?;
        if let Some(size) = size.filter(|&size| size != found) {
            return Err(format!("a puzzle of size {found}, where --size is {size}"));
        }
        let rules: Option<Rules> =
            field(text(ComparedColumn::Rules), "rule", |it| it.parse().ok())?;
        let status = field(text(ComparedColumn::Status), "status", |it| it.parse::<Status>().ok())?;
        let number = |column: ComparedColumn| field(text(column), "whole number", whole_number);
        let is_exact = field(text(ComparedColumn::Exact), "flag", flag)?.unwrap_or(true);
        let rating: &str = text(ComparedColumn::Rating);
        let parse_rating = |it: &str| it.trim_end_matches('+').parse::<Rating>().ok();
        let mut row = Self {
            givens,
            layout,
            rules,
            status,
            place,
            solution: Solution::new(solution),
            count: Figure::new(number(ComparedColumn::Count)?.map(u64::to_be_bytes), is_exact),
            rating: Figure::new(field(rating, "rating", parse_rating)?, !rating.ends_with('+')),
            costs: [number(ComparedColumn::Time)?, number(ComparedColumn::Work)?]
                .map(|it| it.unwrap_or(NO_COST)),
        };
        row.solution.is_any = status == Some(Status::Solved) && row.is_solved_by(solution);
        Ok(Some(row))
    }

    pub(super) fn regions(&self) -> Option<&[u8]> {
        Some(self.layout.as_ref()?.regions.as_ref()?.numbers())
    }

    pub(super) fn cages(&self) -> Option<&str> {
        self.layout.as_ref()?.cages.as_deref()
    }

    /// The whole puzzle, as a report's `puzzle` field has it.
    pub fn puzzle_text(&self) -> String {
        let regions = self.layout.iter().flat_map(|it| &it.regions).map(|it| format!("|{it}"));
        let cages = self.cages().map(|cages| format!(" {cages}"));
        regions.chain(cages).fold(self.givens.to_string(), |text, part| text + &part)
    }

    /// The puzzle under `rules`, unless it is in other symbols or lacks what the rules need.
    pub(super) fn puzzle(&self, rules: Rules) -> Option<Puzzle> {
        let text: String = self.givens.to_string();
        let size: Size = size_of(&text)?;
        let regions: Option<Regions> = self.layout.as_ref().and_then(|it| it.regions.clone());
        let cages: Option<Cages> = self.cages().and_then(|it| Cages::parse(size, it).ok());
        let geometry = Geometry::from_parts(size, rules, regions, cages);
        if text.len() == size.cells() {
            return Puzzle::new(geometry.ok()?, Board::parse(size, &text).ok()?).ok();
        }
        let marks = |cell: &[u8]| {
            (1..)
                .zip(cell)
                .filter(|(_, mark)| **mark == b'.')
                .fold(DigitSet::all(size), |set, (digit, _)| set.without(digit))
        };
        Puzzle::from_marks(
            geometry.ok()?,
            &Vec::from_iter(text.as_bytes().chunks(size.side()).map(marks)),
        )
        .ok()
    }

    fn is_solved_by(&self, solution: &str) -> bool {
        let puzzle: Option<Puzzle> = self.rules.and_then(|rules| self.puzzle(rules));
        let both = puzzle.zip(solution.parse::<Board>().ok());
        both.is_some_and(|(puzzle, solution)| Solver::default().verify(&puzzle, &solution).is_ok())
    }

    /// Whether the two rows cannot both be right, by their solutions, counts and ratings in `columns`.
    pub(super) fn contradicts(&self, other: &Self, columns: PresentColumns) -> bool {
        (columns.contains(ComparedColumn::Solution) && self.solution.contradicts(other.solution))
            || (columns.contains(ComparedColumn::Count) && self.count.contradicts(other.count))
            || (columns.contains(ComparedColumn::Rating) && self.rating.contradicts(other.rating))
    }

    pub fn cost(&self, measure: Measure) -> Option<u64> {
        Some(self.costs[measure as usize]).filter(|&cost| cost != NO_COST)
    }
}

/// The value of a field that may be empty. An error says that it is not of this `kind`.
fn field<T>(
    text: &str,
    kind: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    // A hundred characters show a whole grid.
    let misfit = || format!("{:?} is not a {kind}", text.chars().take(100).collect::<String>());
    (!text.is_empty()).then(|| parse(text).ok_or_else(misfit)).transpose()
}

/// pandas saves a column that has gaps as floats, such as `234.0`.
fn whole_number(text: &str) -> Option<u64> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// pandas saves `True`, a spreadsheet `TRUE`, and SQLite `1`.
fn flag(text: &str) -> Option<bool> {
    let number = whole_number(text).filter(|&number| number <= 1);
    number.map(|number| number == 1).or_else(|| text.to_ascii_lowercase().parse().ok())
}

/// Whether `text` is what a spreadsheet makes of a grid, such as `9.78E+80`.
fn is_rounded(text: &str) -> bool {
    text.contains('+') && text.parse::<f64>().is_ok()
}

/// A puzzle's givens or pencil marks, whichever blanks and case of letters the report used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Givens {
    /// A 9×9 grid at two cells a byte.
    Packed([u8; 41]),
    Text(Box<str>),
}

impl Givens {
    /// The symbols may be any, so `0` is a blank only where `.` is not.
    fn parse(text: &str) -> Option<(Self, Size)> {
        let (size, blank) = (size_of(text)?, if text.contains('.') { b'.' } else { b'0' });
        let cells: &[u8] = text.as_bytes();
        if cells.len() == 81 && cells.iter().all(|&it| it == blank || matches!(it, b'1'..=b'9')) {
            let digit = |cell: usize| cells.get(cell).map_or(0, |it| it.saturating_sub(b'0'));
            let pairs = std::array::from_fn(|byte| digit(2 * byte) << 4 | digit(2 * byte + 1));
            return Some((Self::Packed(pairs), size));
        }
        let is_valid: bool = cells.iter().all(|&it| it == b'.' || it.is_ascii_alphanumeric());
        is_valid.then(|| {
            (Self::Text(text.to_ascii_uppercase().replace(char::from(blank), ".").into()), size)
        })
    }
}

/// A report has a character for each cell, or for pencil marks one for each digit of each cell.
fn size_of(givens: &str) -> Option<Size> {
    let sizes = || (Size::MIN.side()..=Size::MAX.side()).filter_map(Size::new);
    let with_marks = || sizes().find(|size| size.cells() * size.side() == givens.len());
    sizes().find(|size| size.cells() == givens.len()).or_else(with_marks)
}

impl fmt::Display for Givens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Packed(pairs) => {
                let digit = |cell: usize| pairs[cell / 2] >> (4 - cell % 2 * 4) & 0xf;
                Grid::try_from(std::array::from_fn(digit)).map_or(Err(fmt::Error), |it| it.fmt(f))
            }
        }
    }
}

/// A jigsaw's regions and a killer's cages, however the report labelled or ordered them.
#[derive(Clone, Debug)]
struct Layout {
    regions: Option<Regions>,
    /// As numplace writes them.
    cages: Option<String>,
}

impl Layout {
    fn new(size: Size, regions: &str, cages: &str) -> Result<Option<Box<Self>>, String> {
        let regions =
            field(regions, "map of regions", |it| Regions::new(size, it.as_bytes()).ok())?;
        let cages =
            field(cages, "list of cages", |it| Some(Cages::parse(size, it).ok()?.to_string()))?;
        Ok((regions.is_some() || cages.is_some()).then(|| Box::new(Self { regions, cages })))
    }
}

/// A count or a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Figure<T> {
    Blank,
    Exact(T),
    /// How far the search got within its limit or its time.
    AtLeast(T),
}

impl<T: Copy + Ord> Figure<T> {
    fn new(value: Option<T>, is_exact: bool) -> Self {
        value.map_or(Self::Blank, if is_exact { Self::Exact } else { Self::AtLeast })
    }

    fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::AtLeast(_), Self::AtLeast(_)) => false,
            (Self::Exact(value), Self::AtLeast(least))
            | (Self::AtLeast(least), Self::Exact(value)) => value < least,
            _ => self != other,
        }
    }
}

/// A solution, of which only a hash is kept.
#[derive(Clone, Copy, Debug)]
struct Solution {
    /// As bytes, which need no padding in a row.
    hash: [u8; 8],
    /// Whether it came from `--first` and has been verified. Which solution comes first is chance.
    is_any: bool,
}

impl Solution {
    /// `text` may be empty or no grid at all, and then equals only the same text.
    fn new(text: &str) -> Self {
        let hash: u64 =
            BuildHasherDefault::<DefaultHasher>::new().hash_one(text.to_ascii_uppercase());
        Self { hash: hash.to_le_bytes(), is_any: false }
    }

    fn contradicts(self, other: Self) -> bool {
        self.hash != other.hash && !(self.is_any && other.is_any)
    }
}
