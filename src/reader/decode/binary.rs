//! Telling files that are not text from those that are.

const SIGNATURES: [(&[u8], &str); 13] = [
    (b"\x1f\x8b", "a gzip-compressed file"),
    (b"BZh91AY", "a bzip2-compressed file"),
    (b"\xfd7zXZ", "an xz-compressed file"),
    (b"\x28\xb5\x2f\xfd", "a zstd-compressed file"),
    (b"7z\xbc\xaf", "a compressed 7z archive"),
    (b"PK\x03\x04", "a compressed zip archive or a workbook"),
    (b"\xd0\xcf\x11\xe0", "a binary Office document"),
    (b"PAR1", "a binary Parquet table"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a binary PNG image"),
    (b"\xff\xd8\xff", "a binary JPEG image"),
    (b"GIF8", "a binary GIF image"),
    (b"\x7fELF", "a binary program"),
];

/// How far into a source a NUL marks the whole of it as binary.
const REACH: usize = 1024;

/// What a source that starts with `head` seems to be, unless it is text.
pub(super) fn sniff(head: &[u8]) -> Option<&'static str> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Some(kind);
    }
    let head: &[u8] = &head[..head.len().min(REACH)];
    memchr::memchr(0, head)?;
    // Comments may hold any bytes, and so may the damage in a file of puzzles.
    let in_data = |line: &[u8]| line.iter().find(|byte| b";#\0".contains(byte)) == Some(&0);
    let is_binary: bool = head.split(|&byte| byte == b'\n').any(in_data)
        && !head
            .split_inclusive(|&byte| byte == b'\n')
            .any(|line| line.len() < 200 && !line.contains(&0) && super::has_run_of_cells(line));
    is_binary.then_some("a binary file")
}

/// A kind of file that may hold puzzles, but that the reader cannot open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packaging {
    name: &'static str,
    remedy: &'static str,
}

impl std::fmt::Display for Packaging {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "this seems to be {}; {}", self.name, self.remedy)
    }
}
