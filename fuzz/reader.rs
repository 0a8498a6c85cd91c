//! No bytes make the reader panic, hang, give records out of order, or depend on how they are cut.

#![no_main]

use std::io::{self, Read};

use numplace::{Grid, InputFormat, Reader};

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

/// The line and the puzzle of each record, or its error.
fn read(source: impl Read, format: InputFormat) -> Vec<Result<(u64, Grid), String>> {
    Reader::with_format(source, format)
        .map(|entry| entry.map(|it| (it.line(), *it.puzzle())).map_err(|error| error.to_string()))
        // A puzzle on one line does not wait for the first answer of a source.
        .filter(|entry| !entry.as_ref().is_err_and(|error| error.contains("does not solve")))
        .collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let format = FORMATS[usize::from(choice % 8)];
    let entries = read(text, format);
    assert!(entries.iter().flatten().is_sorted_by_key(|(line, _)| line), "out of order");
    assert_eq!(read(Pieces(text, 5 << (choice >> 5)), format), entries);
});
