//! No bytes make the reader panic, hang, give records out of order, or depend on how they are cut.
//!
//! The last two bytes of an input choose the reader's options, and the rest is the source.

#![no_main]

use std::io::{self, Read};

use numplace::{InputFormat, Puzzle, Reader, Record, Rule, Rules, Size};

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

/// 5×5 has no boxes, and a row of 16×16 is as long as a whole 4×4.
const SIDES: [usize; 8] = [9, 9, 9, 4, 4, 5, 6, 16];

/// Gives its bytes in pieces of one size.
struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::by_ref(&mut self.0).take(self.1).read(buffer)
    }
}

/// A reader with the options that the bits of two bytes choose. If `more` is 0, it has none.
fn reader<R: Read>(source: R, [more, format]: [u8; 2]) -> Reader<R> {
    let reader: Reader<R> = Reader::with_format(source, FORMATS[usize::from(format % 8)]);
    if more == 0 {
        return reader;
    }
    let reader = reader.size(Size::new(SIDES[usize::from(more % 8)]).expect("a size"));
    let reader = match more >> 3 & 3 {
        1 => reader.rules(Rules::Classic.with(Rule::Jigsaw)),
        2 => reader.rules(Rules::Classic.with(Rule::Windoku)),
        3 => reader.rules(Rules::Classic.with(Rule::Killer)),
        _ => reader,
    };
    let reader = match more >> 5 {
        1 => reader.puzzle_field("x"),
        2 => reader.answer_field("y"),
        3 => reader.puzzle_field("1.x").answer_field("0"),
        4 => reader.encoding("shift_jis".parse().expect("a label")),
        5 => reader.symbols("0123456789ABCDEF".parse().expect("symbols")),
        6 => reader.symbols("ABCD".parse().expect("symbols")),
        _ => reader,
    };
    if format & 8 == 0 { reader } else { reader.answers_follow() }
}

/// The line and the puzzle of each record, or its error.
fn read(source: impl Read, options: [u8; 2]) -> Vec<Result<(u64, Puzzle), String>> {
    let describe = |record: Record| (record.line(), record.as_puzzle().clone());
    reader(source, options)
        .map(|entry| entry.map(describe).map_err(|error| error.to_string()))
        .collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((text, &options)) = data.split_last_chunk::<2>() else { return };
    let entries = read(text, options);
    assert!(entries.iter().flatten().is_sorted_by_key(|(line, _)| line), "out of order");
    assert_eq!(read(Pieces(text, 5 << (options[1] >> 5)), options), entries);
});
