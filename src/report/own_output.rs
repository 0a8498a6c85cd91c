//! Knowing numplace's own output by its exact shape. Each shape is defined beside its writer.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use numplace::{Grid, Rating};
use serde_json::{Map, Value};

use super::purpose::Purpose;
use super::table::Columns;
use super::{benchmark, comparison, lists, plot, puzzles, rows};
use crate::jobs::Status;

/// No line of a report is longer, unless it copies a huge field.
const LONGEST_LINE: u64 = 1 << 20;

/// Why it matters whether a file is ours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// A walk must still read lists of full grids.
    Skip,
    Replace,
}

/// Whether a walk should pass over the file that starts with `head`.
pub fn is_own_report(head: &[u8]) -> bool {
    // Every report has one of these in its first line, and few files of puzzles do.
    let first_line = &head[..memchr::memchr(b'\n', head).unwrap_or(0)];
    if !first_line.iter().any(|byte| b",:<\t".contains(byte)) {
        return false;
    }
    let whole_lines = &head[..=memchr::memrchr(b'\n', head).unwrap_or(0)];
    ending(head).is_some() || has_own_lines(whole_lines, Question::Skip).unwrap_or(false)
}

/// Whether `file` is empty, or from start to end something that numplace wrote and could write
/// again. Puzzles never are, even if numplace made them.
pub fn is_own_output(file: impl Read) -> io::Result<bool> {
    let mut file = BufReader::new(file);
    let mut content: Box<dyn BufRead> = match file.fill_buf()?.starts_with(b"\x1f\x8b") {
        true => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        false => Box::new(file),
    };
    let Some(end) = ending(content.fill_buf()?) else {
        return has_own_lines(content, Question::Replace);
    };
    let mut lines = lines(content);
    Ok(lines.any(|line| line.is_ok_and(|line| line == end.trim_end())) && lines.next().is_none())
}

/// If `head` starts a plot or a book, the line that ends it.
fn ending(head: &[u8]) -> Option<&'static str> {
    plot::is_plot(head).or_else(|| puzzles::is_book_or_drawing(head))
}

fn lines(mut content: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    std::iter::from_fn(move || {
        let mut line = String::new();
        match content.by_ref().take(LONGEST_LINE).read_line(&mut line) {
            Ok(0) => None,
            read => Some(read.map(|_| line.trim_end_matches(['\r', '\n']).to_owned())),
        }
    })
}

fn has_own_lines(mut content: impl BufRead, question: Question) -> io::Result<bool> {
    let head = String::from_utf8_lossy(content.fill_buf()?);
    let Some(first) = head.lines().next() else { return Ok(true) };
    let is_row = |line: &str| rows::is_text_row(line, lists::is_listed);
    let fits: &dyn Fn(&str) -> bool = if is_object(first) {
        &is_object
    } else if is_row(first) || rows::is_problem_line(first) {
        &|line| {
            is_row(line)
                || rows::is_frame_line(line)
                || rows::is_problem_line(line)
                || lists::is_step_line(line)
        }
    } else if question == Question::Replace && is_bare_result(first) {
        &is_bare_result
    } else if benchmark::is_title(first) {
        // Its other lines are names and numbers, of no fixed shape.
        &|line| {
            line.len() < 1024 && numplace::Reader::new(line.as_bytes()).flatten().next().is_none()
        }
    } else {
        let delimiter =
            if first.matches('\t').count() > first.matches(',').count() { b'\t' } else { b',' };
        return Ok(is_table(content, delimiter));
    };
    for line in lines(content) {
        if !fits(&line?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `line` is one of the `line` format: a solution, a status, a count or a rating.
fn is_bare_result(line: &str) -> bool {
    let number = line.strip_suffix('+').unwrap_or(line);
    // Nine digits could be a row of a puzzle.
    let is_count =
        number.parse::<u64>().is_ok_and(|it| it.to_string() == number && line.len() != 9);
    is_count
        || line.parse::<Grid>().is_ok_and(|grid| grid.is_full())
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

fn is_object(line: &str) -> bool {
    line.starts_with("{\"")
        && serde_json::from_str::<Map<String, Value>>(line).is_ok_and(|object| {
            are_own_columns(&object.keys().map(String::as_str).collect::<Vec<_>>())
                && object
                    .get("status")
                    .is_none_or(|it| it.as_str().and_then(Status::named).is_some())
        })
}

fn is_table(content: impl Read, delimiter: u8) -> bool {
    let mut reader = csv::ReaderBuilder::new();
    let mut rows =
        reader.has_headers(false).delimiter(delimiter).from_reader(content).into_records();
    let Some(Ok(first)) = rows.next() else { return false };
    let first: Vec<&str> = first.iter().collect();
    let names: Vec<&str> = match Purpose::columns_of_headless(&first) {
        Some(defaults) => defaults,
        None if benchmark::is_row(&first) => benchmark::COLUMNS.into(),
        None if are_own_columns(&first) => first,
        None => return false,
    };
    let status: Option<usize> = names.iter().position(|&name| name == "status");
    // The parser refuses a row with another number of fields.
    let mut misfits = rows.skip_while(|row| {
        row.as_ref().is_ok_and(|row| status.is_none_or(|at| Status::named(&row[at]).is_some()))
    });
    misfits.next().is_none()
}
