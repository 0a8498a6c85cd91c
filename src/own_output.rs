//! Recognising what numplace wrote, so that a walk skips it and a run may replace it.
//!
//! The rule: a file is ours if it opens with one of our headings, and every later line is another
//! heading or belongs under the last one. So a file stops being ours when someone adds to it.
//!
//! The shapes here are those of every release. Add to them, but remove none.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};

use numplace::Status;
use numplace::{RawRow, RowReader};

/// How the name of a file starts while it is being written.
pub const UNFINISHED_PREFIX: &str = ".numplace-";

/// The columns that `--columns` offers, apart from `input.NAME`: those that only a report has, and
/// the rest.
const REPORT_COLUMNS: &str = "engine timing guesses work time_ns cut";
const OTHER_COLUMNS: &str = "source line index puzzle clues rules regions cages status solution \
    count exact number rating level technique ep ed canonical answer detail";

/// The fixed columns of `explain`, `compare` and `bench`, and those that `bench` may add.
const FIXED_COLUMNS: [&str; 3] = [
    "source line index puzzle rules status step rating technique cells placements removals links \
     text detail",
    "puzzle rules change old_status new_status old_time_ns new_time_ns time_ratio old_work new_work",
    "source engine threads puzzles puzzles_per_second p50_ns p99_ns max_ns guesses_per_puzzle \
     timeouts puzzles_loaded runs min_puzzles_per_second max_puzzles_per_second spread_percent \
     version cpu backend rules timing first",
];
const ADDED_COLUMNS: &str = "answers speed";

/// The cells of the smallest board.
const FEWEST_CELLS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A report, a plot, or an empty file.
    #[default]
    Report,
    /// Results with nothing to mark them, as in the `line` format. They look like any list of full
    /// grids, so a walk reads them.
    BareResults,
    /// A book or a drawing.
    Puzzles,
}

/// What a file of ours holds.
#[derive(Debug, Default)]
pub struct OwnFile {
    pub kind: Kind,
    /// The source that its first row names.
    pub source: Option<String>,
    /// Its rows, apart from those of damaged or unreadable input.
    pub puzzles: u64,
    /// Those of them that have a solution.
    pub solved: u64,
    grids: DefaultHasher,
}

/// Whether a walk should pass over the file that starts with `head`.
pub fn is_report(head: &[u8]) -> bool {
    // Every report has one of these in its first line, and few files of puzzles do.
    let first_line: &[u8] = &head[..memchr::memchr(b'\n', head).unwrap_or(0)];
    if !first_line.iter().any(|byte| b",:<\t".contains(byte)) {
        return false;
    }
    // In UTF-16, a NUL completes the last line end.
    let last: usize = memchr::memrchr(b'\n', head).unwrap_or(0);
    let whole_lines: &[u8] = &head[..=last + usize::from(head.get(last + 1) == Some(&0))];
    matches!(OwnFile::read(whole_lines, u64::MAX), Ok(Some(own)) if own.kind != Kind::BareResults)
}

/// Whether a walk would skip a table whose header has these `names`.
pub fn is_report_table(names: &[&str]) -> bool {
    names.len() > 1 && Heading::of_columns(names).is_some_and(|it| it.kind() == Kind::Report)
}

impl OwnFile {
    /// Reads up to `most_lines` of `file`, and returns `None` at the first that is not ours.
    pub fn read(file: impl Read, most_lines: u64) -> io::Result<Option<Self>> {
        let (mut file, mut own) = (RowReader::new(file), Self::default());
        let head: &[u8] = file.peek()?;
        let first: &[u8] = &head[..memchr::memchr2(b'\r', b'\n', head).unwrap_or(head.len())];
        let first: String = String::from_utf8_lossy(first).replace('\u{feff}', "");
        let is_table: bool = Heading::of_line(&first).is_none();
        let (is_empty, mut heading) = (head.is_empty(), None);
        for _ in 0..most_lines {
            let fits: Option<bool> = match is_table {
                true => file.next_row()?.map(|row| own.add_row(&row, &mut heading)),
                false => file.next_line()?.map(|(_, line)| own.add_line(&line, &mut heading)),
            };
            match fits {
                Some(true) => {}
                Some(false) => return Ok(None),
                None => break,
            }
        }
        own.kind = heading.as_ref().map_or(Kind::Report, Heading::kind);
        Ok((is_empty || heading.is_some()).then_some(own))
    }

    /// Whether both files have the same grids and statuses, whatever their sources and times.
    pub fn has_results_of(&self, other: &Self) -> bool {
        self.grids.finish() == other.grids.finish()
    }

    /// Takes in a line of text, and says whether it is ours.
    fn add_line(&mut self, line: &str, heading: &mut Option<Heading>) -> bool {
        if heading.as_ref().is_some_and(|heading| heading.owns(line)) {
            // Earlier releases wrote no comments above a grid.
            if !line.starts_with(';') {
                self.grids.write(line.as_bytes());
            }
            if let Some(Heading::Page(_, end)) = heading {
                end.take_if(|end| *end == line);
            }
            return true;
        }
        let follows = |next: &Heading| heading.as_ref().is_none_or(|last| last.admits(next));
        let Some(next) = Heading::of_line(line).filter(follows) else { return false };
        if let Some((source, status, rest)) = split_text_row(line) {
            self.add_result(Some(source), Some(status), grids_in(rest));
        }
        *heading = Some(next);
        true
    }

    /// Takes in a row of a table, and says whether it is ours.
    fn add_row(&mut self, row: &RawRow, heading: &mut Option<Heading>) -> bool {
        let values: Vec<&str> = as_strs(&row.values);
        let keys: Option<Vec<&str>> = row.keys.as_deref().map(as_strs);
        let has_last_keys =
            matches!(heading, Some(Heading::Table(_, names)) if row.keys.as_ref() == Some(names));
        // Reports may have been joined, each with its header or with none.
        if !has_last_keys && let Some(next) = Heading::of_columns(keys.as_ref().unwrap_or(&values))
        {
            if heading.replace(next.clone()).is_some_and(|last| last.kind() != next.kind()) {
                return false;
            }
            if keys.is_none() {
                return true;
            }
        } else if keys.is_some() && !has_last_keys {
            return false;
        }
        let names: Vec<&str> = match heading {
            Some(Heading::Table(_, names)) if names.len() == values.len() => as_strs(names),
            _ if is_headless_row(&values) => {
                heading.get_or_insert(Heading::Table(Kind::Report, Vec::new()));
                Vec::new()
            }
            _ => return false,
        };
        let field = |name: &str| Some(values[names.iter().position(|it| *it == name)?]);
        let status: Option<Status> = field("status").and_then(|it| it.parse().ok());
        // Earlier releases wrote only a jigsaw's givens in the `puzzle` field.
        let grids =
            ["puzzle", "solution"].into_iter().filter_map(|it| field(it)?.split('|').next());
        self.add_result(field("source"), status, grids);
        match names[..] {
            _ if field("status").is_some() => status.is_some(),
            // Any line that was added to a single column has the right number of fields.
            [_] => values[0].is_empty() || is_bare_result(values[0]),
            _ => true,
        }
    }

    fn add_result<'a>(
        &mut self,
        source: Option<&str>,
        status: Option<Status>,
        grids: impl Iterator<Item = &'a str>,
    ) {
        self.source = self.source.take().or_else(|| source.map(str::to_owned));
        let mut grids = grids.filter(|grid| !grid.is_empty()).peekable();
        self.puzzles += u64::from(status.map_or(grids.peek().is_some(), |it| !it.is_bad_input()));
        self.solved +=
            u64::from(matches!(status, Some(Status::Unique | Status::Multiple | Status::Solved)));
        self.grids.write(status.map_or("", Status::name).as_bytes());
        grids.for_each(|grid| self.grids.write(grid.as_bytes()));
    }
}

/// A line that only numplace writes. It decides what may stand below it.
#[derive(Clone)]
enum Heading {
    /// `source:line  status`, above any frames.
    Row,
    /// A row of `explain` or `check`, which may also have indented steps or suggestions.
    Explained,
    /// The title of `bench` or `compare`.
    Measurements,
    /// A line of the `line` format.
    BareResult,
    /// The first line of a book, whose next line must bear our mark.
    Doctype,
    /// An element with our class, and the tag that closes it unless that has been read.
    Page(Kind, Option<&'static str>),
    /// A table's header, or the keys of a JSON object.
    Table(Kind, Vec<String>),
}

impl Heading {
    fn of_line(line: &str) -> Option<Self> {
        let is_marked = |tag: &str| line.starts_with(tag) && line.contains(" class=\"numplace");
        Some(if line == "<!DOCTYPE html>" {
            Self::Doctype
        } else if is_marked("<html ") {
            Self::Page(Kind::Puzzles, Some("</html>"))
        } else if is_marked("<svg ") {
            let is_drawing: bool = line.contains("numplace-puzzle");
            Self::Page(if is_drawing { Kind::Puzzles } else { Kind::Report }, Some("</svg>"))
        } else if let Some((_, status, rest)) = split_text_row(line) {
            let is_explained =
                rest.starts_with("solving path") || line.contains(&format!(": {status}"));
            if is_explained { Self::Explained } else { Self::Row }
        } else if (line.starts_with("numplace ") && line.contains(", median of "))
            || (line.starts_with("old: ") && line.contains(", ") && line.contains(" puzzle"))
        {
            Self::Measurements
        } else {
            is_bare_result(line).then_some(Self::BareResult)?
        })
    }

    fn of_columns(names: &[&str]) -> Option<Self> {
        let is_in = |list: &str, name: &str| list.split(' ').any(|known| known == name);
        let is_copied = |name: &&str| name.starts_with("input.");
        let is_known = |name: &&str| {
            is_in(OTHER_COLUMNS, name) || is_in(REPORT_COLUMNS, name) || is_copied(name)
        };
        let is_all_of = |list: &&str| {
            list.split(' ').all(|name| names.contains(&name))
                && names.iter().all(|name| is_in(list, name) || is_in(ADDED_COLUMNS, name))
        };
        let has_any = |list: &str| names.iter().any(|name| is_in(list, name));
        // People give their own puzzles a status too, and may call the puzzles `clues`.
        let has_puzzles: bool = has_any("puzzle clues cages");
        let kind: Kind = if FIXED_COLUMNS.iter().any(is_all_of) {
            Kind::Report
        } else if names.is_empty() || !names.iter().all(is_known) {
            return None;
        } else if has_any(REPORT_COLUMNS) || (has_any("status") && !has_puzzles) {
            Kind::Report
        } else if has_puzzles || has_any("canonical") || names.iter().any(is_copied) {
            return None;
        } else {
            Kind::BareResults
        };
        Some(Self::Table(kind, names.iter().map(|&name| name.to_owned()).collect()))
    }

    fn kind(&self) -> Kind {
        match *self {
            Self::Page(kind, _) | Self::Table(kind, _) => kind,
            Self::BareResult | Self::Doctype => Kind::BareResults,
            Self::Row | Self::Explained | Self::Measurements => Kind::Report,
        }
    }

    /// Whether `line` may stand below this heading.
    fn owns(&self, line: &str) -> bool {
        let has_word: bool =
            line.as_bytes().windows(2).any(|it| it.iter().all(u8::is_ascii_lowercase));
        let is_frame = || line.starts_with(['+', '|']) && line.ends_with(['+', '|']) && !has_word;
        let is_cage = || line.split_once(": ").is_some_and(|it| it.1.split(' ').all(is_cell));
        match self {
            Self::Explained if line.starts_with("  ") => line.contains(char::is_lowercase),
            Self::Row | Self::Explained => {
                let is_comment = ["; rules: ", "; regions: "].iter().any(|it| line.starts_with(it));
                matches!(line, "" | "ans") || is_frame() || is_comment || is_cage()
            }
            // They quote a puzzle only in a note or in a list.
            Self::Measurements if grids_in(line).next().is_some() => {
                line.starts_with('(') || line.starts_with("  ")
            }
            Self::Measurements => line.is_empty() || line.contains(char::is_alphabetic),
            Self::Page(_, end) => end.is_some(),
            Self::BareResult | Self::Doctype | Self::Table(..) => false,
        }
    }

    /// Whether `next` may be the heading after this one.
    fn admits(&self, next: &Self) -> bool {
        match self {
            Self::Doctype => matches!(next, Self::Page(..)),
            Self::Page(..) => false,
            _ => self.kind() == next.kind(),
        }
    }
}

/// The source, the status and the rest of `source:line  status  …` or `source:line: status: …`.
fn split_text_row(line: &str) -> Option<(&str, Status, &str)> {
    // A source's name may hold the gap too, so every split is tried.
    let mut splits = ["  ", ": "].into_iter().flat_map(|gap| line.match_indices(gap));
    splits.find_map(|(at, gap)| {
        let (place, rest) = (&line[..at], &line[at + gap.len()..]);
        let (status, rest) = rest.split_once(gap).unwrap_or((rest, ""));
        let status: Status = status.parse().ok()?;
        match place.rsplit_once(':') {
            _ if status == Status::Unreadable => Some((place, status, rest)),
            Some((source, line)) if line.parse::<u64>().is_ok() => Some((source, status, rest)),
            _ => None,
        }
    })
}

/// Whether `row` is one of a default report, or of `bench`, under `--no-header`.
fn is_headless_row(row: &[&str]) -> bool {
    let is_of_puzzle = matches!(row, [_source, _line, index, _puzzle, _clues, _rules, status, _, ..]
        if index.parse::<u64>().is_ok() && status.parse::<Status>().is_ok());
    let is_of_bench =
        matches!(row.get(19..21), Some(["shared" | "isolated" | "process", "true" | "false"]));
    is_of_puzzle || is_of_bench
}

/// Whether `line` is a solution, a status, a count or a rating.
fn is_bare_result(line: &str) -> bool {
    let number: &str = line.strip_suffix('+').unwrap_or(line);
    let is_rating = number.parse::<f32>().is_ok_and(|it| it < 20.0 && format!("{it:.1}") == number);
    // Nine digits could be a row of a puzzle.
    let is_count =
        number.parse::<u64>().is_ok_and(|it| it.to_string() == number && line.len() != 9);
    is_rating || is_count || is_full_grid(line) || line.parse::<Status>().is_ok()
}

/// Whether `word` has each of N symbols N times, as a solution does in any alphabet.
fn is_full_grid(word: &str) -> bool {
    let mut counts: [usize; 256] = [0; 256];
    word.bytes().for_each(|symbol| counts[usize::from(symbol)] += 1);
    word.len() >= FEWEST_CELLS
        && !word.contains(['.', ' ', ',', '\t'])
        && counts.iter().all(|&count| count == 0 || count * count == word.len())
}

/// The runs of cells in `text` that are long enough for a board.
fn grids_in(text: &str) -> impl Iterator<Item = &str> {
    let is_cell = |it: char| it == '.' || it.is_ascii_digit() || it.is_ascii_uppercase();
    text.split(move |it| !is_cell(it)).filter(|run| run.len() >= FEWEST_CELLS)
}

fn is_cell(name: &str) -> bool {
    let place = name.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    place.is_some_and(|(row, column)| row.parse::<u8>().is_ok() && column.parse::<u8>().is_ok())
}

fn as_strs(strings: &[String]) -> Vec<&str> {
    strings.iter().map(String::as_str).collect()
}
