//! gzip, UTF-16 and binary files, however they are cut.

use std::io::{Read, Write};

use fastrand::Rng;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::reading::{Trickle, read};
use crate::support::{EXAMPLE, minimal_puzzles, numplace};

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn gzip_may_have_several_members() {
    let puzzles = minimal_puzzles(3000);
    let text = puzzles.join("\n");
    let packed = [gzip(&text[..1000]), gzip(""), gzip(&text[1000..])].concat();
    assert_eq!(read(&packed[..]), puzzles);
    assert_eq!(read(packed[..1].chain(Trickle(&packed[1..], Rng::with_seed(1)))), puzzles);
}

#[test]
fn cut_gzip_gives_its_whole_records_and_then_an_error() {
    let puzzles = minimal_puzzles(40);
    let objects: Vec<_> = puzzles.iter().map(|it| format!("{{\"puzzle\":\"{it}\"}}")).collect();
    let grids: String = puzzles.iter().map(|puzzle| numplace(puzzle)).collect();
    for text in [puzzles.join("\n") + "\n", grids, format!("[{}]", objects.join(","))] {
        let (packed, mut most) = (gzip(text), 0);
        for length in (2..packed.len()).step_by(3) {
            let mut entries = read(&packed[..length]);
            assert_eq!(entries.pop().unwrap(), "!the gzip data is cut short");
            assert_eq!(entries, puzzles[..entries.len().max(most)]);
            most = entries.len();
        }
        assert_eq!(most, puzzles.len());
    }
}

#[test]
fn a_wrong_checksum_is_an_error_after_the_records() {
    let mut packed = gzip(format!("{EXAMPLE}\n"));
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_eq!(
        read(&packed[..]),
        [EXAMPLE, "!the gzip data is corrupt, or has something after it"]
    );
}

#[test]
fn the_line_limit_holds_after_unpacking() {
    let packed = [gzip(vec![b'1'; 1 << 20]).repeat(9), gzip(format!("\n{EXAMPLE}"))].concat();
    assert_eq!(read(&packed[..]), ["!line 1: the line is longer than 8 MiB", EXAMPLE]);
}

#[test]
fn no_cut_changes_what_a_source_is() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let title = "「上」「上」「上」「上」「上」「上」😀\n";
    let sources = [
        (format!("\0junk\n{EXAMPLE}\n").into_bytes(), true),
        (utf16(&format!("\u{feff}{title}{title}{}", EXAMPLE.replace('.', "－"))), true),
        (format!("PK\x03\x04\n{EXAMPLE}\n").into_bytes(), false),
        (b"abcdefgh\0\x01\nijk\n\0".to_vec(), false),
    ];
    for (bytes, has_puzzle) in sources {
        let whole = read(&bytes[..]);
        assert_eq!(whole.last().unwrap() == EXAMPLE, has_puzzle, "{whole:?}");
        for cut in 1..bytes.len() {
            assert_eq!(read(bytes[..cut].chain(&bytes[cut..])), whole, "cut at {cut}");
        }
    }
}
