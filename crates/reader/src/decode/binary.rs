//! Telling files that are not text from those that are.

use std::fmt;

use memchr::memmem;

/// How much of a source may be needed to tell.
const REACH: usize = 1024;

/// A line with cells shows a puzzle file only if it is short. A puzzle and its answer take 163
/// bytes.
const LONGEST_PUZZLE_LINE: usize = 200;

/// What a source's first bytes show.
pub(crate) enum Opening {
    Text,
    Binary(Binary),
    TooShort,
}

/// Bytes that are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Packaged(Packaging),
    Other(&'static str),
}

/// A kind of file that may hold puzzles, but that the reader cannot open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packaging {
    name: &'static str,
    remedy: &'static str,
}

const fn packaged(name: &'static str, remedy: &'static str) -> Binary {
    Binary::Packaged(Packaging { name, remedy })
}

const ZIP: &[u8] = b"PK\x03\x04";

/// A signature, a mark that must also stand near the start, and the kind. The first match counts.
const KINDS: &[(&[u8], &[u8], Binary)] = &[
    (b"\x1f\x8b", b"", packaged("gzip inside gzip", "unpack it with gunzip")),
    (b"BZh", b"1AY&SY", packaged("a bzip2-compressed file", "unpack it with bunzip2")),
    (b"\xfd7zXZ", b"", packaged("an xz-compressed file", "unpack it with unxz")),
    (b"\x28\xb5\x2f\xfd", b"", packaged("a zstd-compressed file", "unpack it with unzstd")),
    (b"7z\xbc\xaf", b"", packaged("a compressed 7z archive", "unpack it with 7z")),
    (b"", b"\0ustar", packaged("a tar archive", "unpack it with tar")),
    (
        ZIP,
        b".npy",
        packaged("a NumPy npz archive", "write its arrays with numpy.savetxt(fmt='%d')"),
    ),
    (ZIP, b"xl/", packaged("an xlsx workbook", "save the sheet as CSV")),
    (ZIP, b".xml", packaged("a zip of XML, such as an xlsx workbook", "save the sheet as CSV")),
    (ZIP, b"", packaged("a compressed zip archive", "unzip it, or save a workbook as CSV")),
    (b"\xd0\xcf\x11\xe0", b"", packaged("a binary Office document", "save the sheet as CSV")),
    (b"PAR1", b"", packaged("a binary Parquet table", "export it as CSV")),
    (b"ARROW1\0", b"", packaged("a binary Arrow table", "export it as CSV")),
    (b"SQLite format 3\0", b"", packaged("an SQLite database", "export the table as CSV")),
    (b"\x93NUMPY", b"", packaged("a NumPy npy array", "write it with numpy.savetxt(fmt='%d')")),
    (b"%PDF-", b"", Binary::Other("a PDF document")),
    (b"\x89PNG", b"", Binary::Other("a binary PNG image")),
    (b"\xff\xd8\xff", b"", Binary::Other("a binary JPEG image")),
    (b"GIF8", b"", Binary::Other("a binary GIF image")),
    (b"\x7fELF", b"", Binary::Other("a binary program")),
];

/// Judges a source by its `head`. More bytes never change the judgement.
///
/// A clean first line settles it at once, because its writer may be waiting for an answer.
pub(crate) fn sniff(head: &[u8], at_end: bool) -> Opening {
    let head = &head[..head.len().min(REACH)];
    let is_control = |byte: &u8| *byte < b' ' && !b"\t\x0c\x1b".contains(byte);
    let head = match head.iter().position(is_control) {
        Some(end) if matches!(head[end], b'\n' | b'\r') => &head[..end],
        _ if head.len() < REACH && !at_end => return Opening::TooShort,
        _ => head,
    };
    let is_kind = |(signature, mark, _): &&(&[u8], &[u8], Binary)| {
        head.starts_with(signature) && memmem::find(head, mark).is_some()
    };
    if let Some(&(_, _, kind)) = KINDS.iter().find(is_kind) {
        return Opening::Binary(kind);
    }
    // Comments may hold any bytes, and so may the damage in a file of puzzles.
    let lines = || head.split(|&byte| byte == b'\n');
    let has_nul = |line: &[u8]| line.iter().find(|byte| b";#\0".contains(byte)) == Some(&0);
    let has_cells = |line: &[u8]| {
        line.len() < LONGEST_PUZZLE_LINE && !line.contains(&0) && has_run_of_cells(line)
    };
    if head.contains(&0) && lines().any(has_nul) && !lines().any(has_cells) {
        return Opening::Binary(Binary::Other("a binary file"));
    }
    Opening::Text
}

/// Whether `bytes` have a stretch that could be a row of a puzzle in an 8-bit encoding.
pub(super) fn has_run_of_cells(bytes: &[u8]) -> bool {
    let in_row = |byte: &u8| b"0123456789 .,;|-_*xX\t".contains(byte);
    bytes.split(|byte| !in_row(byte)).any(|run| run.len() >= 9)
}

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Packaged(packaging) => packaging.fmt(f),
            Self::Other(name) => write!(f, "this seems to be {name}, not puzzle text"),
        }
    }
}

impl fmt::Display for Packaging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this seems to be {}; {}", self.name, self.remedy)
    }
}
