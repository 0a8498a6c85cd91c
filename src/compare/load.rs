//! Reading a report: CSV, TSV or JSON Lines, compressed or not, with or without its header.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use numplace::{Grid, Rules};
use serde_json::value::RawValue;

use super::row::{NO_COST, ReportRow, ResultColumn, pack};
use crate::jobs::Status;

/// The columns that bear on a comparison.
const USED: [&str; 10] = [
    "puzzle", "rules", "status", "solution", "count", "exact", "rating", "timing", "time_ns",
    "work",
];

/// The text in each of the [`USED`] columns. An absent value is empty.
type Texts<'a> = [&'a str; USED.len()];

/// The columns of a report that has no header, if the given row could be its first.
pub type Headless = fn(&[&str]) -> Option<Vec<&'static str>>;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("line {0}: {1}")]
    Row(u64, String),
    #[error("this is no CSV or JSON Lines report: it has no puzzle column")]
    NoReport,
}

#[derive(Debug, Default)]
pub struct LoadedReport {
    pub rows: Vec<ReportRow>,
    /// The rows of records that were malformed or unreadable.
    pub without_puzzle: u64,
    /// The timing modes that occur.
    pub timings: BTreeSet<String>,
}

impl LoadedReport {
    pub fn load(file: impl Read, headless: Headless) -> Result<Self, LoadError> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut content: Box<dyn BufRead> = match file.fill_buf()?.starts_with(b"\x1f\x8b") {
            true => Box::new(BufReader::new(MultiGzDecoder::new(file))),
            false => Box::new(file),
        };
        let head: &[u8] = content.fill_buf()?;
        let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let occurrences = |wanted: u8| memchr::memchr_iter(wanted, first_line).count();
        let delimiter = if occurrences(b'\t') > occurrences(b',') { b'\t' } else { b',' };
        let mut report = Self::default();
        match first_line.starts_with(b"{\"") {
            true => report.add_objects(content)?,
            false => report.add_table(content, delimiter, headless)?,
        }
        Ok(report)
    }

    fn add_objects(&mut self, content: impl BufRead) -> Result<(), LoadError> {
        for (number, line) in (1..).zip(content.lines()) {
            let line = line?;
            if line.trim().is_empty() {
                continue;
            }
            let object: BTreeMap<Cow<'_, str>, &RawValue> = serde_json::from_str(&line)
                .map_err(|error| LoadError::Row(number, format!("invalid JSON: {error}")))?;
            object.get("puzzle").ok_or(LoadError::NoReport)?;
            // None of the values that are used has an escape in it.
            let text = |name: &str| object.get(name).map(|it| it.get()).filter(|&it| it != "null");
            let texts = USED.map(|name| text(name).unwrap_or_default().trim_matches('"'));
            self.add(texts).map_err(|cause| LoadError::Row(number, cause))?;
        }
        Ok(())
    }

    fn add_table(
        &mut self,
        content: impl Read,
        delimiter: u8,
        headless: Headless,
    ) -> Result<(), LoadError> {
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.has_headers(false).delimiter(delimiter).from_reader(content);
        let mut row = csv::StringRecord::new();
        reader.read_record(&mut row)?;
        let header = row.clone();
        let first: Vec<&str> = header.iter().collect();
        let (names, has_header) = headless(&first).map_or((first, true), |names| (names, false));
        let places = USED.map(|name| names.iter().position(|&known| known == name));
        places[0].ok_or(LoadError::NoReport)?;
        loop {
            // Joining reports may repeat the header.
            if !(has_header && row == header) {
                // `--excel` writes a grid as `="…"`.
                let texts = places.map(|at| at.map_or("", |at| row[at].trim_matches(['=', '"'])));
                let line = row.position().map_or(0, csv::Position::line);
                self.add(texts).map_err(|cause| LoadError::Row(line, cause))?;
            }
            if !reader.read_record(&mut row)? {
                return Ok(());
            }
        }
    }

    fn add(&mut self, texts: Texts<'_>) -> Result<(), String> {
        let [puzzle, rules, status, solution, count, exact, rating, timing, time, work] = texts;
        let Some(puzzle) = parse(puzzle, "puzzle", |text| text.parse::<Grid>().ok())? else {
            self.without_puzzle += 1;
            return Ok(());
        };
        let status = parse(status, "status", Status::named)?;
        // pandas saves a column that has gaps as floats.
        let cost = |text: &str| {
            parse(text, "whole number", |text| text.trim_end_matches(".0").parse::<u64>().ok())
        };
        // Which solution comes first, and how far a count or a rating got in its time, is chance.
        let results = [
            (ResultColumn::Count, count, exact == "true"),
            (ResultColumn::Solution, solution, status != Some(Status::Solved)),
            (ResultColumn::Rating, rating, !rating.ends_with('+')),
        ];
        let result = results.into_iter().find(|&(_, text, is_sure)| is_sure && !text.is_empty());
        if !timing.is_empty() && !self.timings.contains(timing) {
            self.timings.insert(timing.escape_debug().to_string());
        }
        self.rows.push(ReportRow {
            cells: pack(&puzzle),
            rules: parse(rules, "rule set", |text| text.parse::<Rules>().ok())?,
            status,
            result_column: result.map(|it| it.0),
            place: u32::try_from(self.rows.len()).map_err(|_| "too many rows")?,
            result_hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(result.map(|it| it.1)),
            costs: [cost(time)?.unwrap_or(NO_COST), cost(work)?.unwrap_or(NO_COST)],
        });
        Ok(())
    }
}

/// The value of a field that may be empty.
fn parse<T>(
    text: &str,
    kind: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    let misfit = || format!("{:?} is not a {kind}", text.chars().take(100).collect::<String>());
    (!text.is_empty()).then(|| parse(text).ok_or_else(misfit)).transpose()
}
