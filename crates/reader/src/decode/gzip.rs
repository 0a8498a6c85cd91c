//! Unpacking a source that turns out to be gzip.
//!
//! flate2's own readers drop what they had unpacked when they meet damage, and wait for input
//! while they still hold output. So this drives its decompressor directly.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use flate2::{Decompress, FlushDecompress, Status};

/// The first bytes of every gzip member.
pub const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

const INPUT_SIZE: usize = 64 << 10;
const WINDOW_BITS: u8 = 15;

/// Gives a source's bytes, unpacked if need be. After `WouldBlock`, it can be read again.
pub struct Gunzip<R> {
    source: R,
    state: State,
}

enum State {
    Start,
    /// Only the first byte of the signature has come.
    HalfSignature,
    Plain,
    Packed(Box<Members>),
}

struct Members {
    input: Vec<u8>,
    unread: Range<usize>,
    /// `None` between two members.
    member: Option<Decompress>,
    is_corrupt: bool,
}

impl<R> Gunzip<R> {
    /// Reads from `source`.
    pub fn new(source: R) -> Self {
        Self { source, state: State::Start }
    }

    /// The source, before any decompression.
    pub fn source(&mut self) -> &mut R {
        &mut self.source
    }

    pub(super) fn is_packed(&self) -> bool {
        matches!(self.state, State::Packed(_))
    }
}

impl<R: Read> Read for Gunzip<R> {
    /// The first `buffer` must have room for the signature.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let known = match &mut self.state {
            State::Plain => return self.source.read(buffer),
            State::Packed(members) => return members.unpack(&mut self.source, buffer),
            State::Start => 0,
            State::HalfSignature => 1,
        };
        buffer[..known].copy_from_slice(&GZIP_SIGNATURE[..known]);
        let fresh = self.source.read(&mut buffer[known..])?;
        let head = &buffer[..known + fresh];
        self.state = if head.starts_with(&GZIP_SIGNATURE) {
            State::Packed(Box::new(Members::new(head)))
        } else if fresh > 0 && GZIP_SIGNATURE.starts_with(head) {
            State::HalfSignature
        } else {
            self.state = State::Plain;
            return Ok(head.len());
        };
        self.read(buffer)
    }
}

impl Members {
    fn new(head: &[u8]) -> Self {
        let mut input = head.to_vec();
        input.resize(head.len().max(INPUT_SIZE), 0);
        Self { input, unread: 0..head.len(), member: None, is_corrupt: false }
    }

    fn unpack(&mut self, source: &mut impl Read, output: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.is_corrupt {
                return Err(io::Error::new(ErrorKind::InvalidData, "the gzip data is corrupt"));
            }
            let count = self.inflate(output);
            if count > 0 || output.is_empty() {
                return Ok(count);
            }
            if self.unread.is_empty() && !self.is_corrupt {
                self.unread = 0..source.read(&mut self.input)?;
                match (self.unread.is_empty(), &self.member) {
                    (false, _) => {}
                    (true, None) => return Ok(0),
                    (true, Some(_)) => {
                        let message = "the gzip data is cut short";
                        return Err(io::Error::new(ErrorKind::UnexpectedEof, message));
                    }
                }
            }
        }
    }

    /// Unpacks what it can of the current member, and returns the number of bytes.
    fn inflate(&mut self, output: &mut [u8]) -> usize {
        if self.member.is_none() {
            // Archivers pad a file with zeros.
            let unread = &self.input[self.unread.clone()];
            self.unread.start += unread.iter().take_while(|&&byte| byte == 0).count();
            if self.unread.is_empty() {
                return 0;
            }
        }
        let member = self.member.get_or_insert_with(|| Decompress::new_gzip(WINDOW_BITS));
        let before = (member.total_in(), member.total_out());
        let input = &self.input[self.unread.clone()];
        let status = member.decompress(input, output, FlushDecompress::None);
        self.unread.start += (member.total_in() - before.0) as usize;
        let count = (member.total_out() - before.1) as usize;
        match status {
            Ok(Status::StreamEnd) => self.member = None,
            Ok(Status::Ok | Status::BufError) => {}
            Err(_) => self.is_corrupt = true,
        }
        count
    }
}
