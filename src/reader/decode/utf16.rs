//! Turning the UTF-16 stretches of a stream into UTF-8.
//!
//! `cat` joins files of any encodings, so the encoding may change at the start of any line. That
//! rules out the decoding readers of other crates, which decide once.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// How many bytes with no NUL it may take to tell 8-bit text from a long line of UTF-16 prose.
const EVIDENCE: usize = 4096;

#[derive(Default)]
pub(super) struct Transcoder {
    mode: Mode,
    /// Whether the next byte is in the middle of a line.
    mid_line: bool,
    /// Bytes that cannot be converted until more arrive.
    held: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Undecided,
    Bytes,
    Utf16(&'static Encoding),
}

impl Transcoder {
    /// Converts `bytes[from..]` in place.
    pub(super) fn convert(&mut self, bytes: &mut Vec<u8>, from: usize, at_end: bool) {
        let fresh: &[u8] = &bytes[from..];
        if self.mode == Mode::Undecided && self.held.is_empty() {
            self.mode = opening_mode(fresh, at_end);
        }
        if self.mode == Mode::Bytes
            && self.held.is_empty()
            && memchr::memchr(0xff, fresh).is_none()
            && !fresh.ends_with(&[0xfe])
        {
            self.mid_line = fresh.last().map_or(self.mid_line, |&last| !is_line_end(last.into()));
            return;
        }
        let mut input: Vec<u8> = std::mem::take(&mut self.held);
        input.extend(bytes.drain(from..));
        let mut rest: &[u8] = &input;
        while !rest.is_empty()
            && let Some(used) = self.step(rest, at_end, bytes)
        {
            rest = &rest[used..];
        }
        self.held = rest.to_vec();
    }

    /// Converts up to one line and returns the bytes used, or `None` if it needs more.
    fn step(&mut self, input: &[u8], at_end: bool, output: &mut Vec<u8>) -> Option<usize> {
        if self.mode == Mode::Undecided {
            self.mode = opening_mode(input, at_end);
        }
        if !self.mid_line {
            match input {
                [0xff, 0xfe, ..] => self.mode = Mode::Utf16(UTF_16LE),
                [0xfe, 0xff, ..] => self.mode = Mode::Utf16(UTF_16BE),
                [0xfe | 0xff] if !at_end => return None,
                _ if matches!(self.mode, Mode::Utf16(_)) && is_eight_bit(input, at_end)? => {
                    self.mode = Mode::Bytes;
                }
                _ => {}
            }
        }
        let line_end: Option<usize>;
        let used: usize;
        match self.mode {
            Mode::Undecided => return None,
            Mode::Bytes => {
                line_end = memchr::memchr2(b'\n', b'\r', input);
                used = line_end.map_or(input.len(), |end| end + 1);
                output.extend_from_slice(&input[..used]);
            }
            Mode::Utf16(encoding) => {
                let unit =
                    if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
                let units: &[[u8; 2]] = input.as_chunks().0;
                line_end = units.iter().position(|&pair| is_line_end(unit(pair)));
                used = match line_end {
                    Some(end) => 2 * (end + 1),
                    None if at_end => input.len(),
                    None if units.is_empty() => return None,
                    None => 2 * units.len(),
                };
                output.extend(encoding.decode_without_bom_handling(&input[..used]).0.bytes());
            }
        }
        self.mid_line = line_end.is_none();
        Some(used)
    }
}

fn is_line_end(unit: u16) -> bool {
    unit == u16::from(b'\n') || unit == u16::from(b'\r')
}

/// With no byte order mark, UTF-16 shows in the NULs of its first characters.
fn opening_mode(head: &[u8], at_end: bool) -> Mode {
    match head {
        [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Mode::Utf16(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Mode::Utf16(UTF_16BE),
        _ if head.len() < 6 && !at_end => Mode::Undecided,
        _ => Mode::Bytes,
    }
}

/// Whether the line at the start of `input` is no longer UTF-16, or `None` if it is too soon to
/// say. A UTF-16 line has a NUL by its end at the latest.
fn is_eight_bit(input: &[u8], at_end: bool) -> Option<bool> {
    let window: &[u8] = &input[..input.len().min(EVIDENCE)];
    let nul: Option<usize> = memchr::memchr(0, window);
    let before_nul: &[u8] = &window[..nul.unwrap_or(window.len())];
    let line_ends: usize = memchr::memchr2_iter(b'\n', b'\r', before_nul).count();
    if line_ends >= 5 || super::has_run_of_cells(before_nul) {
        return Some(true);
    }
    (nul.is_some() || at_end || window.len() == EVIDENCE).then_some(false)
}
