//! The `csv` and `jsonl` formats: the same fields in two notations.
//!
//! A row must cost far less than the quarter of a microsecond in which a puzzle is solved. So only
//! text from users goes through the `csv` and `serde_json` crates, and a source's name only once.

use super::{Purpose, Report};
use crate::batch::Row;
use crate::engine::Count;
use crate::puzzle::Grid;
use crate::report::field::{self, Dialect};
use crate::report::problem::detail;
use crate::sources::SourceName;

const SOLVE_HEADER: &str =
    "source,line,index,puzzle,clues,rules,status,solution,engine,timing,guesses,time_ns,detail\r\n";
const COUNT_HEADER: &str = "source,line,index,puzzle,clues,rules,status,count,exact,engine,timing,guesses,time_ns,detail\r\n";

pub(super) fn csv_header(report: &Report) -> Vec<u8> {
    let header: &str = if report.purpose == Purpose::Count { COUNT_HEADER } else { SOLVE_HEADER };
    [report.dialect.preamble(), header.as_bytes()].concat()
}

pub(super) fn write_csv(report: &Report, rows: &[Row<'_>], out: &mut Vec<u8>) {
    write_rows(report, rows, &mut Fields { notation: Csv(report.dialect), out });
}

pub(super) fn write_jsonl(report: &Report, rows: &[Row<'_>], out: &mut Vec<u8>) {
    write_rows(report, rows, &mut Fields { notation: Json, out });
}

/// Writes `rows`, which are one or more of one source.
fn write_rows<N: Notation>(report: &Report, rows: &[Row<'_>], fields: &mut Fields<'_, N>) {
    let (engine, timing) = (report.engine.algorithm.name(), report.engine.timing().name());
    let opening: Vec<u8> = N::opening(rows[0].source);
    for row in rows {
        let (puzzle, verdict) = (row.content.ok().map(|(record, _)| &record.puzzle), row.verdict());
        fields.out.extend_from_slice(&opening);
        fields.number("line", row.line());
        fields.number("index", Some(row.index));
        fields.grid("puzzle", puzzle);
        fields.number("clues", puzzle.map(|puzzle| puzzle.clues() as u64));
        fields.word("rules", verdict.map(|verdict| verdict.rules.name()));
        fields.word("status", Some(row.status().name()));
        if report.purpose == Purpose::Count {
            fields.number("count", verdict.map(|verdict| verdict.count.found()));
            fields.flag("exact", verdict.map(|verdict| matches!(verdict.count, Count::Exact(_))));
        } else {
            fields.grid("solution", verdict.and_then(|verdict| verdict.solution.as_ref()));
        }
        fields.word("engine", verdict.and(Some(engine)));
        fields.word("timing", verdict.and(Some(timing)));
        fields.number("guesses", verdict.map(|verdict| verdict.effort.guesses));
        fields.number("time_ns", verdict.map(|verdict| verdict.effort.nanos));
        fields.put("detail", detail(row), |detail, out| N::text(&detail.to_string(), out));
        fields.out.extend_from_slice(N::CLOSING);
    }
}

trait Notation {
    const ABSENT: &'static [u8];
    const WORD_QUOTE: &'static [u8];
    const CLOSING: &'static [u8];

    /// The start of a row, up to and with its source.
    fn opening(source: &SourceName) -> Vec<u8>;
    /// What comes before any later field.
    fn key(name: &str, out: &mut Vec<u8>);
    fn text(text: &str, out: &mut Vec<u8>);
    /// What stands before and after a grid, if anything.
    fn grid_quotes(&self) -> Option<[&'static [u8]; 2]>;
}

struct Csv(Dialect);

impl Notation for Csv {
    const ABSENT: &'static [u8] = b"";
    const WORD_QUOTE: &'static [u8] = b"";
    const CLOSING: &'static [u8] = b"\r\n";

    fn opening(source: &SourceName) -> Vec<u8> {
        let mut opening: Vec<u8> = Vec::new();
        field::write_field(&mut opening, &field::source_cell(source));
        opening
    }

    #[inline]
    fn key(_: &str, out: &mut Vec<u8>) {
        out.push(b',');
    }

    fn text(text: &str, out: &mut Vec<u8>) {
        field::write_field(out, text);
    }

    fn grid_quotes(&self) -> Option<[&'static [u8]; 2]> {
        (self.0 == Dialect::Excel).then_some([br#""="""#, br#"""""#])
    }
}

struct Json;

impl Notation for Json {
    const ABSENT: &'static [u8] = b"null";
    const WORD_QUOTE: &'static [u8] = b"\"";
    const CLOSING: &'static [u8] = b"}\n";

    fn opening(source: &SourceName) -> Vec<u8> {
        let mut opening: Vec<u8> = br#"{"source":"#.to_vec();
        Self::text(source.unescaped(), &mut opening);
        opening
    }

    #[inline]
    fn key(name: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(b",\"");
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
    }

    fn text(text: &str, out: &mut Vec<u8>) {
        serde_json::to_writer(out, text).expect("writing to memory cannot fail");
    }

    fn grid_quotes(&self) -> Option<[&'static [u8]; 2]> {
        Some([Self::WORD_QUOTE; 2])
    }
}

struct Fields<'a, N> {
    notation: N,
    out: &'a mut Vec<u8>,
}

impl<N: Notation> Fields<'_, N> {
    #[inline(always)]
    fn put<T>(&mut self, name: &str, value: Option<T>, write: impl FnOnce(T, &mut Vec<u8>)) {
        N::key(name, self.out);
        match value {
            Some(value) => write(value, self.out),
            None => self.out.extend_from_slice(N::ABSENT),
        }
    }

    #[inline(always)]
    fn number(&mut self, name: &str, number: Option<u64>) {
        self.put(name, number, |number, out| {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        });
    }

    fn flag(&mut self, name: &str, flag: Option<bool>) {
        self.put(name, flag, |flag, out| {
            out.extend_from_slice(if flag { b"true" } else { b"false" })
        });
    }

    /// One of our own words, which need no escaping.
    #[inline(always)]
    fn word(&mut self, name: &str, word: Option<&str>) {
        self.put(name, word, |word, out| {
            out.extend_from_slice(N::WORD_QUOTE);
            out.extend_from_slice(word.as_bytes());
            out.extend_from_slice(N::WORD_QUOTE);
        });
    }

    #[inline(always)]
    fn grid(&mut self, name: &str, grid: Option<&Grid>) {
        let quotes: Option<[&[u8]; 2]> = self.notation.grid_quotes();
        self.put(name, grid, |grid, out| match quotes {
            None => out.extend_from_slice(&grid.to_ascii()),
            Some([open, close]) => {
                [open, &grid.to_ascii(), close].iter().for_each(|part| out.extend_from_slice(part))
            }
        });
    }
}
