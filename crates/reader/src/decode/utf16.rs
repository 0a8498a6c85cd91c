//! Turning the UTF-16 stretches of a stream into UTF-8.
//!
//! `cat` joins files of any encodings, so the encoding may change at the start of any line. That
//! rules out the decoding readers of other crates, which decide once.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::binary::has_run_of_cells;

/// After so many bytes with no NUL, a line is judged. Japanese prose in UTF-16 can go long without
/// one.
const EVIDENCE: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Transcoder {
    mode: Mode,
    /// Whether the next byte is in the middle of a line.
    mid_line: bool,
    /// Bytes that cannot be converted until more arrive.
    held: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Undecided,
    Bytes,
    Utf16(&'static Encoding),
}

impl Transcoder {
    /// Whether the bytes so far end in an 8-bit encoding, with a whole line.
    pub(crate) fn is_idle(&self) -> bool {
        self.mode == Mode::Bytes && self.held.is_empty() && !self.mid_line
    }

    /// Converts as much as it can of what has come, of which `fresh` is the latest.
    pub(crate) fn convert<'a>(&mut self, fresh: &'a [u8], at_end: bool) -> Cow<'a, [u8]> {
        if self.mode == Mode::Undecided && self.held.is_empty() {
            self.mode = opening_mode(fresh, at_end);
        }
        if self.mode == Mode::Bytes
            && self.held.is_empty()
            && memchr::memchr(0xff, fresh).is_none()
            && !fresh.ends_with(&[0xfe])
        {
            self.mid_line = fresh.last().map_or(self.mid_line, |&last| !is_line_end(last.into()));
            return Cow::Borrowed(fresh);
        }
        let mut input = std::mem::take(&mut self.held);
        input.extend_from_slice(fresh);
        let (mut rest, mut output) = (&input[..], Vec::new());
        while !rest.is_empty()
            && let Some(used) = self.step(rest, at_end, &mut output)
        {
            rest = &rest[used..];
        }
        self.held = rest.to_vec();
        Cow::Owned(output)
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
                    // The second half of a surrogate pair may be yet to come.
                    None if units.len() < 2 => return None,
                    None => 2 * (units.len() - usize::from(ends_in_half(units, unit))),
                };
                output.extend(encoding.decode_without_bom_handling(&input[..used]).0.bytes());
            }
        }
        self.mid_line = line_end.is_none();
        Some(used)
    }
}

fn ends_in_half(units: &[[u8; 2]], unit: fn([u8; 2]) -> u16) -> bool {
    units.last().is_some_and(|&last| (0xd800..0xdc00).contains(&unit(last)))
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
    let window = &input[..input.len().min(EVIDENCE)];
    let nul = memchr::memchr(0, window);
    let before_nul = &window[..nul.unwrap_or(window.len())];
    let starts_next_file =
        |bytes: &[u8]| matches!(bytes, [b'\n' | b'\r', 0xff, 0xfe] | [b'\n' | b'\r', 0xfe, 0xff]);
    if has_run_of_cells(before_nul) || before_nul.windows(3).any(starts_next_file) {
        return Some(true);
    }
    // Full-width forms have the byte 0xff, which no 8-bit encoding of ours uses.
    let could_be_lines = !window.contains(&0xff) && memchr::memchr2(b'\n', b'\r', window).is_some();
    match nul {
        Some(_) => Some(false),
        None => (at_end || window.len() == EVIDENCE).then_some(could_be_lines),
    }
}
