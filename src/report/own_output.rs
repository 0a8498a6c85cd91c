//! Recognising numplace's own output, so that a walk skips it and a run may replace it.
//!
//! A page or a drawing has `class="numplace"` on its first element. Every line of a text report
//! follows a heading, `source:line  status`. A table is known by its columns. Each shape is defined
//! beside its writer.

use std::io::{self, Read};

use numplace::{Board, Rating, Reader};
use numplace_reader::stages::{self, RowReader};

use super::purpose::Purpose;
use super::table::Columns;
use super::{benchmark, comparison, lists, plot, puzzles, rows};
use crate::jobs::Status;

/// The aligned table of `bench` has no longer line, so a longer one was added by someone else.
const LONGEST_BENCHMARK_LINE: usize = 1024;

/// Whether the `line` format counts as our own. Its solutions look like any list of full grids.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BareResults {
    Own,
    Foreign,
}

/// Whether a walk should pass over the file that starts with `head`.
pub fn is_own_report(head: &[u8]) -> bool {
    // Every report has one of these in its first line, and few files of puzzles do.
    let first_line = &head[..memchr::memchr(b'\n', head).unwrap_or(0)];
    if !first_line.iter().any(|byte| b",:<\t".contains(byte)) {
        return false;
    }
    // In UTF-16, a NUL completes the last line end.
    let last: usize = memchr::memrchr(b'\n', head).unwrap_or(0);
    let whole_lines = &head[..=last + usize::from(head.get(last + 1) == Some(&0))];
    ending(head).is_some() || is_whole_report(whole_lines).unwrap_or(false)
}

/// Whether `file` is empty, or from start to end a report that a walk would skip.
pub fn is_whole_report(file: impl Read) -> io::Result<bool> {
    is_own(file, BareResults::Foreign)
}

/// As [`is_whole_report`], but the `line` format counts too. A file of puzzles never counts, even
/// if numplace made it.
pub fn is_own_output(file: impl Read) -> io::Result<bool> {
    is_own(file, BareResults::Own)
}

/// Whether a walk would skip a table with these `columns` and a header.
pub fn is_own_table(columns: &Columns) -> bool {
    let names: Vec<&str> = columns.iter().map(|column| column.key.name()).collect();
    names.len() > 1 && are_own_columns(&names)
}

/// If `head` starts a plot or a book, the line that ends it.
fn ending(head: &[u8]) -> Option<&'static str> {
    plot::is_plot(head).or_else(|| puzzles::is_book_or_drawing(head))
}

fn is_own(file: impl Read, bare_results: BareResults) -> io::Result<bool> {
    let mut file = RowReader::new(file);
    let head: &[u8] = file.peek()?;
    if let Some(end) = ending(head) {
        let has_no_end = all_lines(&mut file, |line| line != end.trim_end())?;
        return Ok(!has_no_end && file.next_line()?.is_none());
    }
    let first = &head[..memchr::memchr2(b'\r', b'\n', head).unwrap_or(head.len())];
    let first: &str = &String::from_utf8_lossy(first).replace('\u{feff}', "");
    if head.is_empty() {
        Ok(true)
    } else if is_heading(first) {
        let is_below_heading = |line: &str| rows::is_frame_line(line) || lists::is_step_line(line);
        all_lines(&mut file, |line| is_below_heading(line) || is_heading(line))
    } else if is_bare_result(first) {
        Ok(bare_results == BareResults::Own && all_lines(&mut file, is_bare_result)?)
    } else if benchmark::is_title(first) {
        // The other lines of a benchmark are names and numbers, of no fixed shape.
        let has_puzzle = |line: &str| Reader::new(line.as_bytes()).any(|entry| entry.is_ok());
        all_lines(&mut file, |line| line.len() < LONGEST_BENCHMARK_LINE && !has_puzzle(line))
    } else {
        is_table(&mut file)
    }
}

/// Reads up to the first line that does not fit.
fn all_lines(file: &mut RowReader<impl Read>, fits: impl Fn(&str) -> bool) -> io::Result<bool> {
    while let Some((_, line)) = file.next_line()? {
        if !fits(&line) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_heading(line: &str) -> bool {
    rows::is_text_row(line, lists::is_listed) || rows::is_problem_line(line)
}

/// Whether `line` is one of the `line` format: a solution, a status, a count or a rating.
fn is_bare_result(line: &str) -> bool {
    let number = line.strip_suffix('+').unwrap_or(line);
    // Nine digits could be a row of a puzzle.
    let is_count =
        number.parse::<u64>().is_ok_and(|it| it.to_string() == number && line.len() != 9);
    is_count
        || line.parse::<Board>().is_ok_and(|board| board.is_full())
        || Status::named(line).is_some()
        || number.parse::<Rating>().is_ok_and(|rating| rating.to_string() == number)
}

/// Whether a table with these columns is a report, whatever `--columns` chose.
fn are_own_columns(names: &[&str]) -> bool {
    let is_only_in_reports = |name: &&str| match *name {
        "engine" | "timing" | "guesses" | "work" | "time_ns" | "cut" => true,
        // People give their own puzzles a status too, and may call the puzzles `clues`.
        "status" => !names.iter().any(|name| ["puzzle", "clues"].contains(name)),
        _ => false,
    };
    let is_one_of = |columns: &[&str]| names.iter().all(|name| columns.contains(name));
    let is_all_of = |columns: &[&str]| names.len() == columns.len() && is_one_of(columns);
    (names.iter().all(|name| Columns::is_known(name)) && names.iter().any(is_only_in_reports))
        || benchmark::are_columns(names)
        || is_all_of(&comparison::COLUMNS)
        || is_all_of(&lists::STEP_KEYS)
}

/// Whether every row is a report's: in JSON Lines, under a header, or with the default columns.
fn is_table(file: &mut RowReader<impl Read>) -> io::Result<bool> {
    let (mut header, mut has_rows): (Option<Vec<String>>, bool) = (None, false);
    while let Some(stages::RawRow { values, keys, .. }) = file.next_row()? {
        let values: Vec<&str> = as_strs(&values);
        let fits = match (&keys, &header) {
            (Some(keys), _) => are_own_columns(&as_strs(keys)) && fits_under(keys, &values),
            (None, Some(names)) if fits_under(names, &values) => true,
            // Reports may have been joined, each with its header.
            (None, _) if are_own_columns(&values) => {
                header = Some(values.iter().map(|&name| name.to_owned()).collect());
                true
            }
            (None, _) => {
                Purpose::columns_of_headless(&values).is_some() || benchmark::is_row(&values)
            }
        };
        if !fits {
            return Ok(false);
        }
        has_rows = true;
    }
    Ok(has_rows)
}

fn fits_under(names: &[String], values: &[&str]) -> bool {
    let fits = |(name, value): (&String, &&str)| name != "status" || Status::named(value).is_some();
    names.len() == values.len() && names.iter().zip(values).all(fits)
}

fn as_strs(strings: &[String]) -> Vec<&str> {
    strings.iter().map(String::as_str).collect()
}
