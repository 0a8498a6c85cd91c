//! No bytes make the reader panic, hang, or give records out of order.

#![no_main]

use std::io::{self, Read};

use numplace::{InputFormat, Reader};

const FORMATS: [InputFormat; 8] = [
    InputFormat::Auto,
    InputFormat::Auto,
    InputFormat::Auto,
    InputFormat::Numplace,
    InputFormat::Line,
    InputFormat::Grid,
    InputFormat::Csv,
    InputFormat::Jsonl,
];

/// Gives its bytes in pieces of one size.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let format: InputFormat = FORMATS[usize::from(choice % 8)];
    let piece: usize = 37 << (choice >> 5);
    let mut last_line: u64 = 1;
    for entry in Reader::with_format(Pieces(text, piece), format) {
        match entry {
            Ok(record) => {
                assert!(record.line() >= last_line, "records are out of order");
                last_line = record.line();
            }
            Err(error) => assert!(error.to_string().starts_with("line ")),
        }
    }
});
