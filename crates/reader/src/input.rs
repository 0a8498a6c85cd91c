//! Bytes to text.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;
use memchr::memmem;

use crate::message::{Cause, Packaging};
use crate::options::Encoding;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";

/// A source as UTF-8, if it has a byte order mark or an encoding is named. Other bytes pass through.
pub(crate) type Decoded<R> = DecodeReaderBytes<Unpacked<R>, Vec<u8>>;

pub(crate) fn decode<R: Read>(source: R, encoding: Option<Encoding>) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding.map(|encoding| encoding.0))
        .bom_override(true)
        .utf8_passthru(encoding.is_none())
        .strip_bom(true)
        .build(Unpacked::Unread(Some(source)))
}

/// Whether [`decode`] would change a source that starts with `head`.
pub(crate) fn needs_decoding(head: &[u8], encoding: Option<Encoding>) -> bool {
    encoding.is_some() || head.starts_with(GZIP) || encoding_rs::Encoding::for_bom(head).is_some()
}

type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// A source, unpacked if it is gzip.
pub(crate) enum Unpacked<R> {
    Unread(Option<R>),
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) => source.read(buffer),
            Self::Gzip(source) => source.read(buffer).map_err(|error| match error.kind() {
                ErrorKind::UnexpectedEof => {
                    io::Error::new(error.kind(), "the gzip data is cut short")
                }
                ErrorKind::InvalidInput | ErrorKind::InvalidData => io::Error::new(
                    error.kind(),
                    "the gzip data is corrupt, or has something after it",
                ),
                _ => error,
            }),
            Self::Unread(source) => {
                let (Some(mut source), mut head) = (source.take(), Vec::new()) else {
                    return Ok(0);
                };
                source.by_ref().take(GZIP.len() as u64).read_to_end(&mut head)?;
                *self = match head == GZIP {
                    true => {
                        Self::Gzip(Box::new(MultiGzDecoder::new(Cursor::new(head).chain(source))))
                    }
                    false => Self::Plain(Cursor::new(head).chain(source)),
                };
                self.read(buffer)
            }
        }
    }
}

const fn packaged(name: &'static str, remedy: &'static str) -> Packaging {
    Packaging { name, remedy }
}

/// A signature, a mark that must also stand near the start, and the kind. The first match counts.
const PACKAGINGS: &[(&[u8], &[u8], Packaging)] = &[
    (GZIP, b"", packaged("gzip inside gzip", "unpack it with gunzip")),
    (b"BZh", b"1AY&SY", packaged("a bzip2-compressed file", "unpack it with bunzip2")),
    (b"\xfd7zXZ", b"", packaged("an xz-compressed file", "unpack it with unxz")),
    (b"\x28\xb5\x2f\xfd", b"", packaged("a zstd-compressed file", "unpack it with unzstd")),
    (b"7z\xbc\xaf", b"", packaged("a compressed 7z archive", "unpack it with 7z")),
    (b"", b"\0ustar", packaged("a tar archive", "unpack it with tar")),
    (ZIP, b".npy", packaged("a NumPy npz archive", "write it with numpy.savetxt(fmt='%d')")),
    (ZIP, b"xl/", packaged("an xlsx workbook", "save the sheet as CSV")),
    (ZIP, b".xml", packaged("a zip of XML, such as an xlsx workbook", "save the sheet as CSV")),
    (ZIP, b"", packaged("a compressed zip archive", "unzip it, or save a workbook as CSV")),
    (b"\xd0\xcf\x11\xe0", b"", packaged("a binary Office document", "save the sheet as CSV")),
    (b"PAR1", b"", packaged("a binary Parquet table", "export it as CSV")),
    (b"ARROW1\0", b"", packaged("a binary Arrow table", "export it as CSV")),
    (b"SQLite format 3\0", b"", packaged("an SQLite database", "export the table as CSV")),
    (b"\x93NUMPY", b"", packaged("a NumPy npy array", "write it with numpy.savetxt(fmt='%d')")),
];

const BINARIES: [(&[u8], &str); 5] = [
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a binary PNG image"),
    (b"\xff\xd8\xff", "a binary JPEG image"),
    (b"GIF8", "a binary GIF image"),
    (b"\x7fELF", "a binary program"),
];

/// What kind of file starts with `head`, if a signature shows that it is no text.
pub(crate) fn signature(head: &[u8]) -> Option<Cause> {
    let is_packaged = |(start, mark, _): &&(&[u8], &[u8], Packaging)| {
        head.starts_with(start) && memmem::find(head, mark).is_some()
    };
    let binary = || BINARIES.iter().find(|it| head.starts_with(it.0)).map(|it| Cause::Binary(it.1));
    PACKAGINGS.iter().find(is_packaged).map(|it| Cause::Packaged(&it.2)).or_else(binary)
}

/// Whether `head`, which has a NUL, is like UTF-16 with no byte order mark: its NULs stand alone,
/// and beside each line end or in nearly every character.
pub(crate) fn is_like_utf16(head: &[u8]) -> bool {
    let has = |pair: &[u8]| memmem::find(head, pair).is_some();
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=26);
    let nuls: usize = memchr::memchr_iter(0, head).count();
    !has(b"\0\0\0")
        && (3 * nuls > head.len() && 20 * head.iter().filter(is_control).count() < head.len()
            || (has(b"\n\0") || has(b"\0\n"))
                && 4 * memchr::memchr2_iter(0xff, 0x30, head).count() > head.len())
}
