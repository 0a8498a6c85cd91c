//! Cutting a stream into blocks.

use std::io::{self, ErrorKind, Read};

use super::encoding::{Decoder, Encoding};
use super::gzip::Gunzip;

/// Small enough that a block and all that is made from it stay in a core's own cache.
pub const BLOCK_SIZE: usize = 128 << 10;

/// A stream, unpacked and cut after line ends where it has them. Any cut would read the same, but
/// a block of whole lines can be scanned before the one ahead of it.
pub struct Blocks<R> {
    source: Gunzip<R>,
    /// The decoder of the encoding that the user named, if any.
    decoder: Option<Decoder>,
    /// The start of a line whose end has not arrived.
    carry: Vec<u8>,
    /// The end or the failure of the source, kept until the last block has been given out.
    end: Option<io::Result<()>>,
    is_drained: bool,
}

impl<R: Read> Blocks<R> {
    /// Reads from `source`, which may be compressed.
    pub fn new(source: R, encoding: Option<Encoding>) -> Self {
        let (source, decoder) = (Gunzip::new(source), encoding.map(Decoder::new));
        Self { source, decoder, carry: Vec::new(), end: None, is_drained: false }
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        self.decoder = Some(Decoder::new(encoding));
    }

    /// The source, before any decompression.
    pub fn source(&mut self) -> &mut R {
        self.source.source()
    }

    /// Whether the last read took all that the source had, so that another may have to wait.
    pub fn is_drained(&self) -> bool {
        self.is_drained
    }

    /// The next block of about `size` bytes, or `None` at the end. It reads once, so it waits only
    /// while the source has nothing at all to give.
    pub fn read(&mut self, size: usize) -> io::Result<Option<Vec<u8>>> {
        if let Some(end) = self.end.take() {
            return end.map(|()| None);
        }
        let mut bytes = std::mem::take(&mut self.carry);
        let carried = bytes.len();
        bytes.resize(carried + size, 0);
        let result = loop {
            match self.source.read(&mut bytes[carried..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result,
            }
        };
        let count = *result.as_ref().unwrap_or(&0);
        bytes.truncate(carried + count);
        if let (Some(decoder), Ok(_)) = (&mut self.decoder, &result) {
            let text: String = decoder.decode(&bytes.split_off(carried));
            bytes.extend_from_slice(text.as_bytes());
        }
        self.is_drained = count < size && !self.source.is_packed();
        match result {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                self.carry = bytes;
                return Err(error);
            }
            Ok(0) | Err(_) => self.end = Some(result.map(drop)),
            Ok(_) => self.carry = bytes.split_off(whole_lines(&bytes)),
        }
        Ok(Some(bytes))
    }
}

/// The length of the whole lines in `bytes`, or all of it if none is known to end.
fn whole_lines(bytes: &[u8]) -> usize {
    match memchr::memrchr2(b'\n', b'\r', bytes) {
        // Before a NUL, it is only half of a line end in UTF-16.
        Some(last) if bytes.get(last + 1) != Some(&0) => last + 1,
        _ => bytes.len(),
    }
}
