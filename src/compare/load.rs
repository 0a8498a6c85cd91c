//! Reading a report: CSV, TSV or JSON Lines, with or without a header, or several of them joined.

use std::collections::BTreeSet;
use std::io::{self, Read};

use numplace::Size;
use numplace_reader::stages::{RawRow, RowReader};

use super::columns::{ColumnPlaces, ColumnSet, ComparedColumn};
use super::key::PuzzleKey;
use super::row::ReportRow;
use crate::jobs::Status;

/// The columns of a report that has no header, if the given row could be one of its rows.
pub type Headless = fn(&[&str]) -> Option<Vec<&'static str>>;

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
    pub columns: ColumnSet,
    /// The rows of records that were malformed or unreadable.
    pub without_puzzle: u64,
    /// The timing modes that occur.
    pub timings: BTreeSet<String>,
}

impl LoadedReport {
    /// Reads a report. Given a `size`, it refuses a puzzle of any other.
    pub fn load(
        file: impl Read,
        headless: Headless,
        size: Option<Size>,
    ) -> Result<Self, LoadError> {
        let (mut rows, mut report) = (RowReader::new(file), Self::default());
        let mut current: Option<ColumnPlaces> = None;
        while let Some(RawRow { line, values, keys }) = rows.next_row()? {
            let header: Option<ColumnPlaces> = keys.is_none().then(|| as_header(&values)).flatten();
            let layout: Option<ColumnPlaces> = match &keys {
                Some(keys) => ColumnPlaces::new(keys),
                None => header.or(current.filter(|it| it.width == values.len())).or_else(|| {
                    let fields: Vec<&str> = values.iter().map(String::as_str).collect();
                    ColumnPlaces::new(&headless(&fields)?)
                }),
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
        |field: &String| Status::named(field).is_some() || PuzzleKey::parse(field).is_some();
    ColumnPlaces::new(fields).filter(|_| !fields.iter().any(is_data))
}
