//! Line ends, which may be LF, CRLF or CR.

/// The mark that may start a UTF-8 file, and so any line of files that were joined.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The bytes after the line end that `bytes` start with.
#[inline(always)]
pub(super) fn after_line_end(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..] => Some(after),
        _ => None,
    }
}

/// The first line and the bytes after its end, if it has one.
#[inline]
pub(super) fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, end) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes)?);
    Some((line, after_line_end(end)?))
}

/// The place of each line end. That of a CRLF is its CR's.
pub(super) fn line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[..=at].ends_with(b"\r\n"))
}
