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
    packing: Packing,
}

enum Packing {
    Start,
    /// Only the first byte of the signature has come.
    HalfSignature,
    Plain,
    Packed(Box<Members>),
}

struct Members {
    input: Vec<u8>,
    unread: Range<usize>,
    stretch: Stretch,
}

/// What the unread input is part of.
enum Stretch {
    Member(Decompress),
    /// The padding after a member.
    Gap,
    /// A plain file that `cat` joined on after the last member.
    Plain,
    Corrupt,
}

impl<R> Gunzip<R> {
    /// Reads from `source`.
    pub fn new(source: R) -> Self {
        Self { source, packing: Packing::Start }
    }

    /// The source, before any decompression.
    pub fn source(&mut self) -> &mut R {
        &mut self.source
    }

    pub(super) fn is_packed(&self) -> bool {
        matches!(self.packing, Packing::Packed(_))
    }
}

impl<R: Read> Read for Gunzip<R> {
    /// The first `buffer` must have room for the signature.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let known = match &mut self.packing {
            Packing::Plain => return self.source.read(buffer),
            Packing::Packed(members) => return members.unpack(&mut self.source, buffer),
            Packing::Start => 0,
            Packing::HalfSignature => 1,
        };
        buffer[..known].copy_from_slice(&GZIP_SIGNATURE[..known]);
        let fresh = self.source.read(&mut buffer[known..])?;
        let head = &buffer[..known + fresh];
        self.packing = if head.starts_with(&GZIP_SIGNATURE) {
            Packing::Packed(Box::new(Members::new(head)))
        } else if fresh > 0 && GZIP_SIGNATURE.starts_with(head) {
            Packing::HalfSignature
        } else {
            self.packing = Packing::Plain;
            return Ok(head.len());
        };
        self.read(buffer)
    }
}

impl Members {
    fn new(head: &[u8]) -> Self {
        let mut input = head.to_vec();
        input.resize(head.len().max(INPUT_SIZE), 0);
        Self { input, unread: 0..head.len(), stretch: Stretch::Gap }
    }

    fn unpack(&mut self, source: &mut impl Read, output: &mut [u8]) -> io::Result<usize> {
        loop {
            let count: usize = self.advance(output)?;
            if count > 0 || output.is_empty() {
                return Ok(count);
            }
            if self.unread.is_empty() && !matches!(self.stretch, Stretch::Corrupt) {
                self.unread = 0..source.read(&mut self.input)?;
                match self.stretch {
                    _ if !self.unread.is_empty() => {}
                    Stretch::Member(_) => {
                        let message = "the gzip data is cut short";
                        return Err(io::Error::new(ErrorKind::UnexpectedEof, message));
                    }
                    _ => return Ok(0),
                }
            }
        }
    }

    /// Takes what it can of the current part, and returns the number of bytes put in `output`.
    fn advance(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let mut input: &[u8] = &self.input[self.unread.clone()];
        let (taken, given): (usize, usize) = match &mut self.stretch {
            Stretch::Corrupt => {
                return Err(io::Error::new(ErrorKind::InvalidData, "the gzip data is corrupt"));
            }
            Stretch::Plain => input.read(output).map(|count| (count, count))?,
            Stretch::Gap => {
                // Archivers pad a file with zeros.
                let zeros: usize = input.iter().take_while(|&&byte| byte == 0).count();
                self.stretch = match input.get(zeros) {
                    None => Stretch::Gap,
                    Some(&first) if first == GZIP_SIGNATURE[0] => {
                        Stretch::Member(Decompress::new_gzip(WINDOW_BITS))
                    }
                    Some(_) => Stretch::Plain,
                };
                (zeros, 0)
            }
            Stretch::Member(member) => {
                let before = (member.total_in(), member.total_out());
                let status = member.decompress(input, output, FlushDecompress::None);
                let counts = (member.total_in() - before.0, member.total_out() - before.1);
                match status {
                    Ok(Status::StreamEnd) => self.stretch = Stretch::Gap,
                    Ok(Status::Ok | Status::BufError) => {}
                    Err(_) => self.stretch = Stretch::Corrupt,
                }
                (counts.0 as usize, counts.1 as usize)
            }
        };
        self.unread.start += taken;
        Ok(given)
    }
}
